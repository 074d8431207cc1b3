//! Drives the real binary on real windows, under Xvfb with a window manager, sway or GNOME Shell.
//!
//! No test's verdict shares code with the product: puzzles and their solutions come from `qqwing`,
//! "solved" from each app's own state, and input is counted by the X server.

pub mod apps;
pub mod cells;
pub mod family;
pub mod gnome;
pub mod http;
pub mod plugins;
pub mod portal;
pub mod process;
pub mod product;
pub mod puzzle;
pub mod recorder;
pub mod screen;
pub mod services;
pub mod stage;
pub mod sway;

use std::thread::sleep;
use std::time::{Duration, Instant};

/// Polls until `probe` has a value. Panics, naming `what`, if a minute passes first.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(Instant::now() < deadline, "timed out waiting for {what}");
        sleep(Duration::from_millis(25));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}
