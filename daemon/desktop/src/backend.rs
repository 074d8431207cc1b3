//! Chooses the backend for this system and session.
//!
//! A backend is a type that implements the [`traits`](crate::traits), and one `open` below
//! that puts it behind a [`Guard`]. Nothing else in the crate names a system.

use serde::{Deserialize, Serialize};

use crate::traits::Result;
use crate::{Desktop, Guard, Hotkey, Hotkeys};

/// What a backend is opened with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub hotkeys: Hotkeys,
    /// The keys to take from every app. There may be none.
    pub grabs: Vec<Hotkey>,
}

/// Called, from any thread, with the index of each of the grabs that is pressed.
pub type OnPress = fn(usize);

/// Returns once the grabs are live.
#[cfg(target_os = "linux")]
pub fn open(setup: Setup, on_press: OnPress) -> Result<Box<dyn Desktop>> {
    Ok(Box::new(Guard::new(crate::x11::X11::open(setup, on_press)?)))
}
