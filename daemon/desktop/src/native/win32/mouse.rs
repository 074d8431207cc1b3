//! The pointer. `enigo` moves it in shares of the main monitor, which miss pixels on the others.

use std::io;

use enigo::{Button, Direction, Enigo, InputResult, Mouse as _};
use puzzled_sdk::Point;
use windows_sys::Win32::Foundation::POINT;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_LBUTTON, VK_MBUTTON, VK_RBUTTON};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GetCursorPos, GetSystemMetrics, SM_SWAPBUTTON, SetCursorPos,
};

#[derive(Default)]
pub struct Mouse {}

impl Mouse {
    pub fn position() -> Option<Point> {
        let mut at = POINT::default();
        // SAFETY: `at` outlives the call.
        (unsafe { GetCursorPos(&mut at) } != 0).then_some(Point { x: at.x, y: at.y })
    }

    pub fn is_held() -> bool {
        [VK_LBUTTON, VK_MBUTTON, VK_RBUTTON].into_iter().any(super::keys::is_down)
    }

    pub fn move_to(&mut self, to: Point) -> io::Result<()> {
        // SAFETY: it takes any two numbers.
        if unsafe { SetCursorPos(to.x, to.y) } == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    }

    /// What is sent is the physical button, which a left-handed user has swapped.
    pub fn press(&mut self, enigo: &mut Enigo, button: Button, is_down: bool) -> InputResult<()> {
        // SAFETY: it takes a constant.
        let button = match (button, unsafe { GetSystemMetrics(SM_SWAPBUTTON) } != 0) {
            (Button::Left, true) => Button::Right,
            (Button::Right, true) => Button::Left,
            _ => button,
        };
        enigo.button(button, if is_down { Direction::Press } else { Direction::Release })
    }
}
