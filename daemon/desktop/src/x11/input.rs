//! Keys and clicks, through `enigo`.

use enigo::{Coordinate, Direction, Enigo, InputError, Keyboard, Mouse, Settings};
use puzzled_sdk::Point;
use x11rb::protocol::xproto::{ConnectionExt, Keycode};

use super::X11;
use super::keymap::{Keymap, Stroke};
use crate::traits::{Input, Result};
use crate::{Button, Chord, DesktopError, Key};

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

    fn has_key(&self, key: Key) -> bool {
        self.keymap.stroke(key.into()).is_some()
    }

    /// Sends key codes: given a character that needs Shift, `enigo` would remap a key instead,
    /// which races with the app.
    fn tap(&mut self, chord: Chord) -> Result<()> {
        let missing =
            || DesktopError("the keyboard layout lacks a key that is needed; switch layout".into());
        let Stroke { key, held } = self.keymap.stroke(chord).ok_or_else(missing)?;
        let mut send = |key: Keycode, direction| self.enigo.raw(key.into(), direction);
        let tapped = held
            .iter()
            .try_for_each(|modifier| send(*modifier, Direction::Press))
            .and_then(|()| send(key, Direction::Click));
        held.iter().rev().try_for_each(|modifier| send(*modifier, Direction::Release))?;
        Ok(tapped?)
    }

    fn click(&mut self, button: Button) -> Result<()> {
        let button = match button {
            Button::Left => enigo::Button::Left,
            Button::Middle => enigo::Button::Middle,
            Button::Right => enigo::Button::Right,
            Button::WheelUp => enigo::Button::ScrollUp,
            Button::WheelDown => enigo::Button::ScrollDown,
        };
        Ok(self.enigo.button(button, Direction::Click)?)
    }

    fn hold(&mut self, is_down: bool) -> Result<()> {
        let direction = if is_down { Direction::Press } else { Direction::Release };
        Ok(self.enigo.button(enigo::Button::Left, direction)?)
    }

    fn move_pointer(&mut self, to: Point) -> Result<()> {
        Ok(self.enigo.move_mouse(to.x, to.y, Coordinate::Abs)?)
    }

    fn pointer(&self) -> Result<Point> {
        let pointer = self.connection.query_pointer(self.root)?.reply()?;
        Ok(Point { x: pointer.root_x.into(), y: pointer.root_y.into() })
    }
}
