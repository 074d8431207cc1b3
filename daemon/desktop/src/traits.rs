//! What a backend provides. All positions are physical screen pixels.

use std::time::Duration;

use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Point, Rect};

use crate::{Abilities, Button, Chord, DesktopError, Interrupt, Key, Until, Window};

pub type Result<T> = std::result::Result<T, DesktopError>;

pub type RowVisitor<'a> = dyn FnMut(&[[u8; 4]]) + 'a;

pub trait Session {
    fn abilities(&self) -> Abilities;

    /// Gets what a play needs and an idle desktop should not hold, such as a shared screen.
    fn acquire(&mut self) -> Result<()> {
        Ok(())
    }

    /// Gives that back.
    fn release(&mut self) {}
}

pub trait Screen {
    fn capture(&self, area: Rect) -> Result<SharedFrame>;

    /// The same pixels as [`capture`](Self::capture), by the cheapest way to poll them.
    fn glance(&self, area: Rect) -> Result<SharedFrame> {
        self.capture(area)
    }

    /// Visits the rows from the top. The three colours come first in a pixel, in any fixed order.
    fn scan(&self, area: Rect, visit: &mut RowVisitor<'_>) -> Result<()> {
        self.glance(area)?.frame().rows().for_each(visit);
        Ok(())
    }

    /// As [`Desktop::await_drawing`](crate::Desktop::await_drawing).
    fn await_drawing(&mut self, _area: Rect, _limit: Duration) -> Result<bool> {
        Ok(false)
    }

    /// The bounds of what is known to have been drawn in `area` since the last call.
    fn take_drawn(&mut self, _area: Rect) -> Result<Option<Rect>> {
        Ok(None)
    }

    /// A hash of every few rows.
    fn fingerprint(&self, area: Rect) -> Result<u64>;

    /// Puts a picture's opaque pixels above every window.
    fn show(
        &mut self,
        picture: &SharedFrame,
        area: Rect,
        caption: &str,
        until: Until,
    ) -> Result<()>;

    fn notify(&mut self, title: &str, text: &str);

    /// Takes the picture away, and gives what was under it time to be drawn again.
    fn hide(&mut self);

    fn stay_awake(&self) -> Result<()>;
}

pub trait Windows {
    /// The window that keys would go to.
    fn focused(&self) -> Result<Option<Window>>;

    fn exists(&self, id: u64) -> Result<bool>;

    /// Whether a click at `point` would reach that window.
    fn is_on_top_at(&self, id: u64, point: Point) -> Result<bool>;

    /// The ids and places of that window's open menus, from the lowest, where a backend can tell.
    fn menus(&self, _id: u64) -> Result<Vec<(u64, Rect)>> {
        Ok(Vec::new())
    }

    /// Whether any of `area` is hidden. Unless a backend knows better, a lattice of points tells.
    fn is_covered(&self, id: u64, area: Rect) -> Result<bool> {
        const STEPS: i32 = 8;
        for (across, down) in (0..=STEPS).flat_map(|x| (0..=STEPS).map(move |y| (x, y))) {
            let x = area.x + (area.width - 1) * across / STEPS;
            let y = area.y + (area.height - 1) * down / STEPS;
            if !self.is_on_top_at(id, Point { x, y })? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub trait Input {
    /// Reads the keyboard layout, which may have changed since the last play.
    fn prepare(&mut self) -> Result<()>;

    /// Whether the layout has the key.
    fn has_key(&self, key: Key) -> bool;

    fn tap(&mut self, chord: Chord) -> Result<()>;

    fn click(&mut self, button: Button) -> Result<()>;

    /// Presses or releases the left button.
    fn hold(&mut self, is_down: bool) -> Result<()>;

    /// Presses or releases the key that a [`Chord`] calls `ctrl`.
    fn hold_ctrl(&mut self, is_down: bool) -> Result<()>;

    fn move_pointer(&mut self, to: Point) -> Result<()>;

    /// Where the pointer is, as far as its events have been delivered.
    fn pointer(&self) -> Result<Point>;
}

/// What the user has done since [`User::watch`]. Which keys they pressed is never kept.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    /// The abort key was pressed.
    pub aborted: bool,
    /// A key, a button or the wheel was used, other than by us or for a hotkey.
    pub took_over: bool,
    /// A modifier, a hotkey's key or a mouse button is down now.
    pub holding: bool,
    /// One of those is a key.
    pub holding_key: bool,
}

pub trait User {
    /// Forgets all earlier activity.
    fn watch(&mut self) -> Result<()>;

    fn activity(&self) -> Result<Activity>;

    /// For a desktop whose [`activity`](Self::activity) cannot tell what is held: waits for the
    /// hotkey to come up, once before a play's first input. `Disturbed` asks for a new look.
    fn await_release(&mut self, _timeout: Duration) -> std::result::Result<(), Interrupt> {
        Ok(())
    }

    /// The time since any input.
    fn idle(&self) -> Duration;

    fn take_clicks(&mut self, keep_on: bool) -> Vec<Point>;

    /// Says that the next press, of this key or else of a button, is ours.
    fn expect_press(&mut self, key: Option<Key>);
}
