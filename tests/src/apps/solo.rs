//! Solo, from the Debian package `sgt-puzzles`.

use std::process::Stdio;

use super::App;
use crate::process::{Running, stdout_of};
use crate::screen::Screen;
use crate::{wait_for, wait_until};

pub struct Solo {
    window: u32,
    _process: Running,
}

impl Solo {
    /// `game` is one of the app's own game ids, such as `2x3#1`.
    pub fn with_game(screen: &Screen, game: &str) -> Self {
        let process = Running::quietly(screen.command("sgt-solo").arg(game));
        Self { window: screen.await_window("Solo"), _process: process }
    }

    /// Has the app fill in its own solution.
    pub fn solve_itself(&self, screen: &Screen) {
        screen.press("ctrl+alt+s");
        screen.await_painted(self.window);
    }

    /// The board, from the app's Game > Copy.
    pub fn board(&self, screen: &Screen) -> String {
        let clipboard =
            || stdout_of(screen.command("xclip").args(["-out", "-selection", "clipboard"]));
        // Take the clipboard first, so that an earlier copy cannot be mistaken for this one.
        let marker = screen.home().join("marker");
        std::fs::write(&marker, "stale").unwrap();
        let mut own = screen.command("xclip");
        let _owner = Running::start(
            own.args(["-quiet", "-selection", "clipboard"])
                .arg(marker)
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        wait_until("the clipboard", || clipboard().as_deref() == Some("stale"));

        let without_menu = screen.visible_windows();
        // A pointer over the menu would move its highlight.
        screen.xdotool("mousemove 0 0 key F10");
        wait_until("the Game menu", || screen.visible_windows() > without_menu);
        screen.press(&format!("Down Home {}Return", "Down ".repeat(9)));
        let text = wait_for("Game > Copy", || clipboard().filter(|text| text != "stale"));
        wait_until("the menu to close", || screen.visible_windows() == without_menu);
        text.chars().filter(|cell| matches!(cell, '.' | '1'..='9')).collect()
    }
}

/// Solo's game description: `a` is one blank, and `_` parts two digits.
fn description(givens: &str) -> String {
    let cells: Vec<&str> = givens.split_inclusive(|_| true).collect();
    let runs = cells.chunk_by(|a, b| (*a == ".") == (*b == "."));
    runs.map(|run| if run[0] == "." { "a".repeat(run.len()) } else { run.join("_") }).collect()
}

impl App for Solo {
    fn open(screen: &Screen, givens: &str) -> Self {
        Self::with_game(screen, &format!("3x3:{}", description(givens)))
    }

    fn window(&self) -> u32 {
        self.window
    }

    fn holds(&mut self, screen: &Screen, solution: &str) -> bool {
        self.board(screen) == solution
    }
}
