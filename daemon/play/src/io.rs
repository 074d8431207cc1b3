//! All that the loop needs from outside.

use std::rc::Rc;
use std::time::Duration;

use puzzled_input::{Action, Interrupt};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{DigitOdds, Plan, Rect, SymbolOdds};
use puzzled_vision::glyph::Glyph;

/// Captured pixels, cheap to clone.
pub type Image = Rc<SharedFrame>;

/// One target window, and the time. Places are in the window's pixels.
pub trait Io {
    /// What the screen shows of a part of the window. Cheap enough to poll.
    fn capture(&mut self, area: Rect) -> Result<Image, Interrupt>;

    /// Waits, for at most `limit`, until the window has been drawn on since the last such wait
    /// or input. It is false, at once, where the desktop does not tell of drawing.
    fn await_drawing(&mut self, _limit: Duration) -> Result<bool, Interrupt> {
        Ok(false)
    }

    /// The runs of pixels outside `ignored`, each one row high and from the top, that have visibly
    /// changed since the last call. The first call has none.
    fn changes(&mut self, ignored: Rect) -> Result<Vec<Rect>, Interrupt>;

    /// Sends the actions in order. After an error, any number of them may have gone out.
    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt>;

    /// Whether a part of the window is under another window, or on no monitor.
    fn is_covered(&mut self, area: Rect) -> Result<bool, Interrupt>;

    /// Whether the user has pressed anything since the last call.
    fn is_user_busy(&mut self) -> Result<bool, Interrupt>;

    /// Makes the focused window the target, if it is the site's window or one of its dialogs.
    fn follow_focus(&mut self) -> Result<Option<Focus>, Interrupt>;

    /// The target's open menus, from the lowest. They may reach outside it.
    fn menus(&mut self) -> Result<Vec<Rect>, Interrupt> {
        Ok(Vec::new())
    }

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    fn sleep(&mut self, time: Duration);
}

/// The window that steps are sent to.
#[derive(Clone, Copy)]
pub struct Focus {
    /// Its size, at the origin.
    pub window: Rect,
    pub is_dialog: bool,
}

/// The plugin that is being played, and the two models.
pub trait Reader {
    /// Shows the plugin a later frame.
    fn plan(&mut self, frame: &SharedFrame) -> anyhow::Result<Plan>;

    /// Tells the plugin how many moves of its latest plan went out.
    fn sent(&mut self, count: usize) -> anyhow::Result<()>;

    fn digits(&mut self, glyphs: &[Glyph]) -> anyhow::Result<Vec<DigitOdds>>;

    fn symbols(&mut self, glyphs: &[Glyph]) -> anyhow::Result<Vec<SymbolOdds>>;
}
