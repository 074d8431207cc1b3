//! Which physical key gives which symbol in the current layout.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, Keycode, Keysym};

use crate::hotkey::MainKey;
use crate::traits::Result;
use crate::{Chord, Key};

pub struct Keymap {
    first: Keycode,
    symbols_per_key: usize,
    symbols: Vec<Keysym>,
    /// Every key that is Shift, Ctrl, Alt, a lock or the like.
    pub modifiers: Vec<Keycode>,
}

/// A key, and the modifiers to hold with it.
pub struct Stroke {
    pub key: Keycode,
    pub held: Vec<Keycode>,
}

impl Keymap {
    pub fn read(connection: &impl Connection) -> Result<Self> {
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let keys = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let mut modifiers = connection.get_modifier_mapping()?.reply()?.keycodes;
        modifiers.retain(|key| *key != 0);
        let symbols_per_key = usize::from(keys.keysyms_per_keycode).max(1);
        Ok(Self { first, symbols_per_key, symbols: keys.keysyms, modifiers })
    }

    /// Columns 0 and 1 are the first layout without and with Shift; 2 and 3 are the second.
    fn keys_with(&self, symbol: Keysym, column: usize) -> Vec<Keycode> {
        let keys = (self.first..=Keycode::MAX).zip(self.symbols.chunks(self.symbols_per_key));
        keys.filter(|(_, symbols)| symbols.get(column) == Some(&symbol))
            .map(|(key, _)| key)
            .collect()
    }

    /// Every key for a hotkey's symbol, from the first layout that has it.
    pub fn keys_for(&self, key: MainKey) -> Vec<Keycode> {
        let symbol = match key {
            MainKey::Letter(letter) => letter.into(),
            MainKey::Function(number) => 0xffbd + Keysym::from(number),
            MainKey::Esc => 0xff1b,
            MainKey::Space => 0x20,
            MainKey::Pause => 0xff13,
        };
        let mut by_column = (0..self.symbols_per_key).map(|column| self.keys_with(symbol, column));
        by_column.find(|keys| !keys.is_empty()).unwrap_or_default()
    }

    pub fn stroke(&self, Chord { key, ctrl, shift }: Chord) -> Option<Stroke> {
        const LEFT_SHIFT: Keysym = 0xffe1;
        const LEFT_CTRL: Keysym = 0xffe3;
        let symbol = match key {
            Key::Left => 0xff51,
            Key::Up => 0xff52,
            Key::Right => 0xff53,
            Key::Down => 0xff54,
            Key::Backspace => 0xff08,
            Key::Delete => 0xffff,
            Key::Space => 0x20,
            Key::Enter => 0xff0d,
            Key::Tab => 0xff09,
            Key::Esc => 0xff1b,
            Key::Function(number) => 0xffbd + Keysym::from(number),
            Key::Digit(digit) => char::from_digit(digit.into(), 10)?.into(),
            Key::Character(character) => character.into(),
        };
        let first_with = |symbol, column| self.keys_with(symbol, column).first().copied();
        let (key, shift) = match first_with(symbol, 0) {
            Some(key) => (key, shift),
            None => (first_with(symbol, 1)?, true),
        };
        let wanted = [(ctrl, LEFT_CTRL), (shift, LEFT_SHIFT)].into_iter().filter(|(is, _)| *is);
        let held = wanted.map(|(_, symbol)| first_with(symbol, 0)).collect::<Option<_>>()?;
        Some(Stroke { key, held })
    }
}
