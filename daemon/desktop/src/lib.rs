//! The one crate that knows the operating system.
//!
//! A backend implements the narrow [`traits`]. The [`Guard`] stands on them, and is the only
//! way to send input. [`process`] runs both in a child, which may die with the display.

mod abilities;
mod backend;
mod caption;
pub mod clipboard;
#[cfg(target_os = "linux")]
pub mod entry;
mod guard;
mod hotkey;
#[cfg(target_os = "linux")]
mod keysym;
#[cfg(not(target_os = "linux"))]
mod native;
/// The parts that call no system are tested on Linux too.
#[cfg(all(test, target_os = "linux"))]
#[allow(dead_code, reason = "the backend that uses them is left out")]
mod native {
    mod document;
    mod heard;
    mod mosaic;
    mod typing;
}
#[cfg(target_os = "linux")]
mod notification;
pub mod process;
pub mod traits;
pub mod tray;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

use std::time::Duration;

use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Point, Rect};
use serde::{Deserialize, Serialize};

pub use abilities::Abilities;
pub use backend::{Setup, WaylandSetup};
pub use guard::Guard;
pub use hotkey::{Hotkey, Hotkeys};
pub use puzzled_input::{Action, Button, Chord, Interrupt, Key};

/// Whether a message would be a notification that the user expects, and not a bare X11 banner.
pub fn has_notifications() -> bool {
    #[cfg(target_os = "linux")]
    return notification::is_served();
    #[cfg(not(target_os = "linux"))]
    true
}

/// The desktop as a play sees it: one target window, with all positions in its frame's pixels.
pub trait Desktop {
    /// It may change at [`begin`](Self::begin), where a desktop asks the user for permission.
    fn abilities(&mut self) -> Result<Abilities, Interrupt>;

    /// Waits for the user's keys to come up, then targets the focused window, if there is one.
    /// `release_timeout` bounds this wait and every later one for held keys.
    fn begin(&mut self, release_timeout: Duration) -> Result<Option<Window>, Interrupt>;

    /// What the screen shows of the whole target.
    fn capture(&mut self) -> Result<SharedFrame, Interrupt>;

    /// What the screen shows of a part of the target. Cheap enough to poll.
    fn glance(&mut self, area: Rect) -> Result<SharedFrame, Interrupt>;

    /// Waits, for at most `limit`, until the target has been drawn on since the last such wait
    /// or input. It is false, at once, where the desktop does not tell of drawing.
    fn await_drawing(&mut self, limit: Duration) -> Result<bool, Interrupt>;

    /// The runs of pixels outside `ignored`, each one row high and from the top, that have visibly
    /// changed since the last call in this play. It costs much less than a capture.
    fn changes(&mut self, ignored: Rect) -> Result<Vec<Rect>, Interrupt>;

    /// Whether a part of the target is under another window, or on no monitor.
    fn is_covered(&mut self, part: Rect) -> Result<bool, Interrupt>;

    /// Sends the actions in order, checking the guard before each.
    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt>;

    /// Sets how input is sent, until the next [`begin`](Self::begin).
    fn set_input_style(&mut self, style: InputStyle) -> Result<(), Interrupt>;

    /// Lays the opaque pixels of a picture over a part of the target, with a
    /// [caption](puzzled_text::Caption::new). Clicks pass through. It goes when the focus or the
    /// window moves, and when the next play begins.
    fn show(
        &mut self,
        picture: &SharedFrame,
        at: Rect,
        caption: &str,
        until: Until,
    ) -> Result<(), Interrupt>;

    /// Takes the picture away.
    fn hide(&mut self) -> Result<(), Interrupt>;

    /// Tells the user something, in the desktop's own way where it has one.
    fn notify(&mut self, title: &str, text: &str) -> Result<(), Interrupt>;

    /// The focused window, without making it the target or looking at it.
    fn presence(&mut self) -> Result<Presence, Interrupt>;

    /// The focused window's open menus, from the lowest, in its pixels. They may reach outside it.
    fn menus(&mut self) -> Result<Vec<Rect>, Interrupt>;

    /// A hash of some rows of a part of the focused window, if that is still the window `id`.
    fn fingerprint(&mut self, id: u64, part: Rect) -> Result<Option<u64>, Interrupt>;

    /// Where the user has left-clicked on the screen since the last call. Clicks are noted only
    /// after a call with `keep_on`, and keys never are.
    fn take_clicks(&mut self, keep_on: bool) -> Result<Vec<Point>, Interrupt>;

    /// Tries a capture, then input that changes nothing.
    fn self_test(&mut self) -> Result<[Result<(), DesktopError>; 2], Interrupt>;

    /// Whether the user has pressed anything since the last call, or since [`begin`](Self::begin).
    /// It needs no target, and looks at nothing.
    fn is_user_busy(&mut self) -> Result<bool, Interrupt>;

    /// Puts off the screen saver, as input would.
    fn stay_awake(&mut self) -> Result<(), Interrupt>;

    /// Lets go of the target, and puts the pointer back.
    fn end(&mut self);
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct InputStyle {
    /// The pause before each action.
    pub pace: Duration,
    /// The user did not ask for this play, so even a move of the mouse ends it.
    pub is_unasked: bool,
    /// The target's own open menus count as a part of it, as a profile's steps need.
    pub may_click_menus: bool,
}

/// What else takes a picture away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Until {
    AnyPress,
    /// The user types beside it.
    AbortKey,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Presence {
    pub window: Option<Window>,
    /// On the screen.
    pub pointer: Point,
    /// Since the last key, button or move of the pointer, ours too.
    pub idle: Duration,
}

/// An application's window.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub id: u64,
    pub title: String,
    /// The names that the application gives its windows, the most general last.
    pub classes: Vec<String>,
    /// The process that says it owns the window.
    pub pid: Option<u32>,
    /// The window whose dialog this is.
    pub parent: Option<u64>,
    /// The part of its content that is on the screen, in screen pixels.
    pub area: Rect,
}

impl Window {
    /// Its whole content, in the pixels of its frames.
    pub fn frame(&self) -> Rect {
        Rect { x: 0, y: 0, ..self.area }
    }

    /// A point of the screen in the pixels of its frames, if that is inside it.
    pub fn to_frame(&self, at: Point) -> Option<Point> {
        self.area.contains(at).then_some(Point { x: at.x - self.area.x, y: at.y - self.area.y })
    }

    /// The file name of its program.
    pub fn program(&self) -> Option<String> {
        #[cfg(target_os = "linux")]
        let path = std::fs::read_link(format!("/proc/{}/exe", self.pid?)).ok()?;
        #[cfg(not(target_os = "linux"))]
        let path = native::program(self.pid?)?;
        Some(path.file_name()?.to_string_lossy().into())
    }
}

/// The display, or a part of it, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct DesktopError(pub String);

impl From<DesktopError> for Interrupt {
    fn from(DesktopError(cause): DesktopError) -> Self {
        Self::Broken(cause)
    }
}
