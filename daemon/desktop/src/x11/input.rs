//! Keys and clicks, through `enigo`.

use enigo::{Button, Coordinate, Direction, Enigo, InputError, Keyboard, Mouse, Settings};
use puzzled_sdk::Point;
use x11rb::protocol::xproto::ConnectionExt;

use super::X11;
use super::keymap::{Keymap, Stroke};
use crate::traits::{Input, Result};
use crate::{DesktopError, Key};

pub fn open() -> Result<Enigo> {
    // The pace comes from watching the screen, not from pauses.
    Enigo::new(&Settings { linux_delay: 0, ..Settings::default() })
        .map_err(|error| DesktopError(format!("cannot send input to this display: {error}")))
}

impl From<InputError> for DesktopError {
    fn from(error: InputError) -> Self {
        Self(format!("cannot send input: {error}"))
    }
}

impl Input for X11 {
    fn prepare(&mut self) -> Result<()> {
        self.keymap = Keymap::read(&self.connection)?;
        Ok(())
    }

    /// Sends key codes: given a character that needs Shift, `enigo` would remap a key instead,
    /// which races with the app.
    fn tap(&mut self, key: Key) -> Result<()> {
        let missing = || {
            DesktopError("the keyboard layout lacks a digit or an arrow key; switch layout".into())
        };
        let Stroke { key, shift } = self.keymap.stroke(key).ok_or_else(missing)?;
        let Some(shift) = shift else {
            return Ok(self.enigo.raw(key.into(), Direction::Click)?);
        };
        self.enigo.raw(shift.into(), Direction::Press)?;
        let tapped = self.enigo.raw(key.into(), Direction::Click);
        self.enigo.raw(shift.into(), Direction::Release)?;
        Ok(tapped?)
    }

    fn click(&mut self) -> Result<()> {
        Ok(self.enigo.button(Button::Left, Direction::Click)?)
    }

    fn move_pointer(&mut self, to: Point) -> Result<()> {
        Ok(self.enigo.move_mouse(to.x, to.y, Coordinate::Abs)?)
    }

    fn pointer(&self) -> Result<Point> {
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        Ok(Point { x: pointer.root_x.into(), y: pointer.root_y.into() })
    }
}
