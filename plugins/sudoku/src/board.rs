//! The cells and houses of a board, and their names.

use std::fmt;

use puzzled_sudoku_solver::Digits;

/// Cells in a row, a column or a box.
pub const SIDE: usize = 9;

/// Cells on the board.
pub const CELLS: usize = SIDE * SIDE;

/// The board in 81 characters, with `.` for a blank.
pub fn text(digits: &Digits) -> String {
    digits.iter().map(|&digit| if digit == 0 { '.' } else { char::from(b'0' + digit) }).collect()
}

/// A cell as players write it: `r3c7`.
pub fn cell_name(cell: usize) -> String {
    format!("r{}c{}", cell / SIDE + 1, cell % SIDE + 1)
}

/// Nine cells that must all differ, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum House {
    Row(usize),
    Column(usize),
    Box(usize),
}

impl House {
    /// The rows, then the columns, then the boxes.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Row, Self::Column, Self::Box].into_iter().flat_map(|kind| (0..SIDE).map(kind))
    }

    /// The box, the row and the column of a cell.
    pub const fn of(cell: usize) -> [Self; 3] {
        let (row, column) = (cell / SIDE, cell % SIDE);
        [Self::Box(row / 3 * 3 + column / 3), Self::Row(row), Self::Column(column)]
    }

    pub fn cells(self) -> [usize; SIDE] {
        std::array::from_fn(|place| match self {
            Self::Row(row) => row * SIDE + place,
            Self::Column(column) => place * SIDE + column,
            Self::Box(index) => (index / 3 * 3 + place / 3) * SIDE + index % 3 * 3 + place % 3,
        })
    }
}

impl fmt::Display for House {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(formatter, "row {}", index + 1),
            Self::Column(index) => write!(formatter, "column {}", index + 1),
            Self::Box(index) => write!(formatter, "box {}", index + 1),
        }
    }
}
