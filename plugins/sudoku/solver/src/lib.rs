//! A sudoku solver on bitboards, which also proves its solution unique.
//!
//! ```
//! use puzzled_sudoku_solver::{Answer, solve};
//! assert_eq!(solve(&[0; 81]), Answer::Many);
//! ```

#![warn(missing_docs)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod band;
mod candidates;
mod lanes;
mod search;

use lanes::Portable;
use search::search;

/// The cells of a board, row by row: 1 to 9, or 0 for a blank.
pub type Digits = [u8; 81];

/// How many ways there are to complete a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// There is none.
    None,
    /// There is exactly this one.
    Unique(Digits),
    /// There are at least two.
    Many,
}

/// Solves a board, with vector instructions where the processor has them. A board that holds a
/// value above 9 has no solution.
pub fn solve(board: &Digits) -> Answer {
    #[cfg(target_arch = "x86_64")]
    if let Some(answer) = avx2::solve(board) {
        return answer;
    }
    solve_portably(board)
}

/// The same search as [`solve`], with no more than every processor of this architecture has.
pub fn solve_portably(board: &Digits) -> Answer {
    search::<Portable>(board)
}
