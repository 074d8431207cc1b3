//! A sudoku solver on bitboards, which also proves its solution unique.
//!
//! ```
//! use puzzled_sudoku_solver::{Answer, solve};
//! assert_eq!(solve(&[0; 81]), Answer::Many);
//! ```

#![warn(missing_docs)]

mod band;
mod candidates;

use candidates::{Candidates, Contradiction};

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

/// Solves a board. One that holds a value above 9 has no solution.
pub fn solve(board: &Digits) -> Answer {
    let mut answer = Answer::None;
    if let Ok(candidates) = Candidates::new(board) {
        search(candidates, &mut answer);
    }
    answer
}

/// Adds the solutions within `candidates` to `answer`, and stops at the second.
fn search(mut candidates: Candidates, answer: &mut Answer) {
    while *answer != Answer::Many {
        match candidates.deduce() {
            Err(Contradiction) => return,
            Ok(Some(guess)) => {
                let mut trial = candidates;
                trial.place(guess);
                search(trial, answer);
                candidates.rule_out(guess);
            }
            Ok(None) if *answer == Answer::None => {
                *answer = Answer::Unique(candidates.digits());
                return;
            }
            Ok(None) => *answer = Answer::Many,
        }
    }
}
