//! Board to answer, or to the reason why there is none.

use puzzled_sdk::Status;
use puzzled_sudoku_solver::{Answer, Digits};

use crate::board::{CELLS, House, cell_name};

/// Why a board is not played. The text is for the user.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{house} has two {digit}s ({} and {})", cell_name(cells[0]), cell_name(cells[1]))]
    Clash { house: House, digit: u8, cells: [usize; 2] },
    #[error("no solution exists, though no two digits clash; an entry may be wrong")]
    DeadEnd,
    #[error("{} shows {shown}, but the solution has {wanted} there", cell_name(*cell))]
    WrongEntry { cell: usize, shown: u8, wanted: u8 },
    #[error("the board has more than one solution, so any entry would be a guess")]
    ManySolutions,
    #[error("{} cannot be read with confidence; uncover the board or zoom in", some_cells(.0))]
    Unsure(Vec<usize>),
    #[error("no sudoku grid is in view")]
    NoGrid,
    #[error("the 9×9 grid in view has no 3×3 boxes and does not read as a sudoku")]
    OtherGrid,
    #[error("the board changed: it is no longer in view")]
    Gone,
    #[error("the board changed: {} no longer shows its {digit}", cell_name(*cell))]
    Changed { cell: usize, digit: u8 },
}

impl Refusal {
    pub const fn status(&self) -> Status {
        match self {
            Self::Clash { .. } | Self::DeadEnd | Self::WrongEntry { .. } => Status::NoSolution,
            Self::ManySolutions => Status::ManySolutions,
            Self::Unsure(_) => Status::Unsure,
            Self::NoGrid | Self::OtherGrid | Self::Gone | Self::Changed { .. } => Status::NoPuzzle,
        }
    }
}

fn some_cells(cells: &[usize]) -> String {
    const NAMED: usize = 3;
    let names: Vec<String> = cells.iter().take(NAMED).copied().map(cell_name).collect();
    match cells.len().saturating_sub(NAMED) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

/// The one solution of a board.
pub fn solve(board: &Digits) -> Result<Digits, Refusal> {
    match puzzled_sudoku_solver::solve(board) {
        Answer::Unique(solution) => Ok(solution),
        Answer::Many => Err(Refusal::ManySolutions),
        Answer::None => Err(clash(board).unwrap_or(Refusal::DeadEnd)),
    }
}

/// The status of a board that has one solution.
pub fn progress(board: &Digits) -> Status {
    if board.contains(&0) { Status::Solvable } else { Status::Solved }
}

/// The first digit of `board` that disagrees with `solution`.
pub fn wrong_entry(board: &Digits, solution: &Digits) -> Option<Refusal> {
    let cell = (0..CELLS).find(|&cell| board[cell] != 0 && board[cell] != solution[cell])?;
    Some(Refusal::WrongEntry { cell, shown: board[cell], wanted: solution[cell] })
}

fn clash(board: &Digits) -> Option<Refusal> {
    House::all().find_map(|house| {
        let mut seen_at = [None; 10];
        house.cells().into_iter().filter(|&cell| board[cell] != 0).find_map(|cell| {
            let digit = board[cell];
            let first = seen_at[usize::from(digit)].replace(cell)?;
            Some(Refusal::Clash { house, digit, cells: [first, cell] })
        })
    })
}
