//! Puzzles from `qqwing`, which is the oracle.

use std::process::Command;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use crate::process::{run, stdout_of};

#[derive(Clone)]
pub struct Puzzle {
    /// 81 characters, with `.` for a blank.
    pub givens: String,
    pub solution: String,
}

impl Puzzle {
    pub fn fresh() -> Self {
        Self::new(
            stdout_of(Command::new("qqwing").args(["--generate", "1", "--one-line"])).unwrap(),
        )
    }

    /// The same for the same seed: one puzzle, with its digits renamed.
    pub fn seeded(seed: u64) -> Self {
        const GIVENS: &str =
            "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
        let mut names = *b"123456789";
        names.shuffle(&mut StdRng::seed_from_u64(seed));
        let rename =
            |cell: char| cell.to_digit(10).map_or(cell, |digit| names[digit as usize - 1].into());
        Self::new(GIVENS.chars().map(rename).collect())
    }

    fn new(givens: String) -> Self {
        let solved = run(
            Command::new("qqwing").args(["--solve", "--one-line"]),
            format!("{givens}\n").as_bytes(),
        );
        let solution = String::from_utf8(solved.stdout).unwrap().trim().to_owned();
        assert!(givens.len() == 81 && solution.len() == 81, "qqwing said {solution:?}");
        Self { givens, solution }
    }

    /// The same puzzle with all but `count` of its blanks filled, for tests that play many.
    pub fn with_blanks(&self, count: usize) -> Self {
        let blanks = self.givens.match_indices('.').map(|(cell, _)| cell);
        let kept: Vec<usize> = blanks.step_by(self.blanks() / count).take(count).collect();
        let cells = self.solution.char_indices();
        let givens = cells.map(|(cell, digit)| if kept.contains(&cell) { '.' } else { digit });
        Self { givens: givens.collect(), solution: self.solution.clone() }
    }

    pub fn blanks(&self) -> usize {
        self.givens.matches('.').count()
    }

    /// The givens with one more, which clashes with none of them but is not the solution's.
    pub fn without_solution(&self) -> String {
        let cells = self.givens.as_bytes();
        let sees = |a: usize, b: usize| {
            a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3)
        };
        let mut entries = (0..81)
            .filter(|cell| cells[*cell] == b'.')
            .flat_map(|cell| (b'1'..=b'9').map(move |digit| (cell, digit)));
        let fits = |&(cell, digit): &(usize, u8)| {
            digit != self.solution.as_bytes()[cell]
                && !(0..81).any(|other| sees(cell, other) && cells[other] == digit)
        };
        let (cell, digit) = entries.find(fits).unwrap();
        format!("{}{}{}", &self.givens[..cell], char::from(digit), &self.givens[cell + 1..])
    }

    /// The givens without any 1 or 2, so that those two can be swapped in the solution.
    pub fn with_many_solutions(&self) -> String {
        self.givens.replace(['1', '2'], ".")
    }
}
