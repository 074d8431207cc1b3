//! Where the digit game's pop-over opens.

use std::time::Duration;

use puzzled_sdk::Point;

use super::{SIDE, Sudoku};

const WIDTH: i32 = 78;
/// From a click until the second frame after it, with the usual lag.
const UNTIL_PUSHED: Duration = Duration::from_millis(28);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PopOverPlace {
    /// Under its cell, or above it in the lower half.
    #[default]
    ByCell,
    /// In the middle of the board.
    Fixed,
    /// Under its cell. One that runs off the board shows there for a frame, and is pushed back.
    Pushed,
}

impl Sudoku {
    /// At rest.
    pub(super) fn pop_over_corner(&self, cell: usize) -> Point {
        let rect = self.cell_rect(cell);
        match self.behaviour.pop_over_place {
            PopOverPlace::ByCell => {
                let y = if cell / SIDE < 3 { rect.bottom() + 3 } else { rect.y - 55 };
                Point { x: (rect.x - 24).max(2), y }
            }
            PopOverPlace::Fixed => Point { x: 74, y: 91 },
            PopOverPlace::Pushed => {
                Point { x: rect.x.min(self.board_rect().right() - WIDTH), y: rect.bottom() + 3 }
            }
        }
    }

    /// How far to the right of its resting place it shows.
    pub(super) fn pop_over_offset(&self, now: Duration) -> i32 {
        let is_unpushed = self.behaviour.pop_over_place == PopOverPlace::Pushed
            && now < self.last_input + UNTIL_PUSHED;
        let offset = |cell| self.cell_rect(cell).x - self.pop_over_corner(cell).x;
        self.pop_over.filter(|_| is_unpushed).map_or(0, offset)
    }
}
