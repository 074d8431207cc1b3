//! Lines to puzzles: gathers rows into grids.

use puzzled_sudoku_solver::Digits;

use super::fault::{Failure, Fault};
use super::syntax::{self, Line, Row};
use crate::board::SIDE;

#[derive(Default)]
pub struct Puzzles {
    /// The rows of the unfinished grid, each with its line number.
    rows: Vec<(u64, Row)>,
    /// Whether an empty line followed the first of those rows.
    double_spaced: bool,
    any_found: bool,
}

impl Puzzles {
    /// Returns the puzzle that this line holds or completes.
    pub fn take_line(&mut self, number: u64, text: &str) -> Result<Option<Digits>, Failure> {
        let puzzle = match syntax::classify(text).map_err(|fault| Failure::Line(number, fault))? {
            Line::Decoration => None,
            Line::Empty => {
                // Anywhere else, an empty line shows a grid that lost a row. Reading on would
                // borrow a row from the next grid.
                self.double_spaced |= self.rows.len() == 1;
                if !self.double_spaced && !self.rows.len().is_multiple_of(3) {
                    self.end_grid()?;
                }
                None
            }
            Line::Title => self.end_grid().map(|()| None)?,
            Line::Puzzle(digits) => self.end_grid().map(|()| Some(digits))?,
            Line::Row(row) => self.take_row(number, row),
        };
        self.any_found |= puzzle.is_some();
        Ok(puzzle)
    }

    /// Checks that the input held a puzzle and did not stop within one.
    pub fn finish(mut self) -> Result<(), Failure> {
        self.end_grid()?;
        if self.any_found { Ok(()) } else { Err(Failure::NoPuzzle) }
    }

    fn take_row(&mut self, number: u64, row: Row) -> Option<Digits> {
        self.rows.push((number, row));
        let mut certain_rows = self.rows.iter().filter(|(_, row)| !row.may_be_decoration());
        if let Some(blank) = certain_rows.find_map(|(_, row)| row.blank) {
            self.rows.retain(|(_, row)| !row.may_be_decoration() || row.blank == Some(blank));
        }
        if self.rows.len() < SIDE {
            return None;
        }
        let digits = std::array::from_fn(|cell| self.rows[cell / SIDE].1.digits[cell % SIDE]);
        let is_decoration = self.is_only_decoration();
        self.start_grid();
        (!is_decoration).then_some(digits)
    }

    fn end_grid(&mut self) -> Result<(), Failure> {
        if !self.is_only_decoration() {
            return Err(Failure::Line(self.rows[0].0, Fault::MissingRows(self.rows.len())));
        }
        self.start_grid();
        Ok(())
    }

    fn start_grid(&mut self) {
        self.rows.clear();
        self.double_spaced = false;
    }

    fn is_only_decoration(&self) -> bool {
        self.rows.iter().all(|(_, row)| row.may_be_decoration())
    }
}
