//! Twiddle, from the Debian package `sgt-puzzles`.

use super::sgt;
use crate::process::Running;
use crate::screen::Screen;

pub struct Twiddle {
    _process: Running,
}

impl Twiddle {
    /// `game` is one of the app's own game ids, such as `4x4n3#1` or `3x3n2:4,1,3,5,2,6,7,8,9`.
    pub fn with_game(screen: &Screen, game: &str) -> Self {
        let process = Running::quietly(screen.command("sgt-twiddle").arg(game));
        screen.await_window("Twiddle");
        Self { _process: process }
    }

    /// The tiles, row by row. One that has a facing ends in `^`, `>`, `v` or `<`.
    pub fn tiles(&self, screen: &Screen) -> Vec<String> {
        sgt::copy(screen, 8).split_whitespace().map(String::from).collect()
    }

    pub fn is_solved(&self, screen: &Screen) -> bool {
        let tiles = self.tiles(screen);
        let numbers = tiles.iter().map(|tile| tile.trim_end_matches('^').parse::<u32>().ok());
        numbers.collect::<Option<Vec<_>>>().is_some_and(|numbers| numbers.is_sorted())
    }

    /// Whether the app's own history holds just this many moves: Undo has that many to take back.
    pub fn has_made(&self, screen: &Screen, moves: usize) -> bool {
        let undo = |count: usize| {
            screen.press(vec!["u"; count].join(" ").as_str());
            self.tiles(screen)
        };
        let [second, first, beyond] = [moves - 1, 1, 1].map(undo);
        second != first && first == beyond
    }
}
