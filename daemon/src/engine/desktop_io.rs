//! The real desktop and the real clock, as the play loop takes them.

use std::time::{Duration, Instant};

use puzzled_desktop::{Action, Desktop, InputStyle, Interrupt};
use puzzled_play::{Focus, Image, Io};
use puzzled_sdk::Rect;

use super::AbortSwitch;

pub struct DesktopIo<'a> {
    pub desktop: &'a mut dyn Desktop,
    pub abort: &'a AbortSwitch,
    /// The site's own window.
    pub site_window: u64,
    pub style: InputStyle,
    /// How long a held key is waited for.
    pub release: Duration,
    pub started: Instant,
}

impl DesktopIo<'_> {
    fn desktop(&mut self) -> Result<&mut dyn Desktop, Interrupt> {
        if self.abort.is_set() { Err(Interrupt::Aborted) } else { Ok(self.desktop) }
    }
}

impl Io for DesktopIo<'_> {
    fn capture(&mut self, area: Rect) -> Result<Image, Interrupt> {
        self.desktop()?.glance(area).map(Image::new)
    }

    fn await_drawing(&mut self, limit: Duration) -> Result<bool, Interrupt> {
        self.desktop()?.await_drawing(limit)
    }

    fn changes(&mut self, ignored: Rect) -> Result<Vec<Rect>, Interrupt> {
        self.desktop()?.changes(ignored)
    }

    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt> {
        self.desktop()?.send(actions)
    }

    fn is_covered(&mut self, area: Rect) -> Result<bool, Interrupt> {
        self.desktop()?.is_covered(area)
    }

    fn is_user_busy(&mut self) -> Result<bool, Interrupt> {
        self.desktop()?.is_user_busy()
    }

    fn follow_focus(&mut self) -> Result<Option<Focus>, Interrupt> {
        let release = self.release;
        let Some(window) = self.desktop()?.begin(release)? else { return Ok(None) };
        let is_dialog = window.parent == Some(self.site_window);
        if !is_dialog && window.id != self.site_window {
            return Ok(None);
        }
        self.desktop.set_input_style(self.style)?;
        Ok(Some(Focus { window: window.frame(), is_dialog }))
    }

    fn menus(&mut self) -> Result<Vec<Rect>, Interrupt> {
        self.desktop()?.menus()
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}
