//! Pixels to board.

use puzzled_sdk::{Cell, DigitOdds, Error, Frame, Host};
use puzzled_sudoku_solver::Digits;
use puzzled_vision::{Grid, Shape, find_grids};

use crate::board::{CELLS, SIDE};

/// A cell whose likeliest reading is less probable than this is not trusted.
const SURE: f32 = 0.9;

/// The most grids that one frame may send to the digit model.
const MOST_GRIDS: usize = 6;

/// A 9×9 grid, which may or may not be a sudoku.
pub struct Sighting {
    pub grid: Grid,
    pub has_boxes: bool,
}

/// The 9×9 grids in a frame, the largest first.
pub fn sightings(frame: Frame<'_>) -> Vec<Sighting> {
    let grids = find_grids(frame, Shape::square(SIDE)).into_iter().take(MOST_GRIDS);
    grids
        .map(|grid| Sighting { has_boxes: grid.shows_boxes(frame, Shape::square(3)), grid })
        .collect()
}

/// What the cells of a grid show.
pub struct Reading {
    pub grid: Grid,
    /// The likeliest digit of each cell.
    pub digits: Digits,
    probabilities: [f32; CELLS],
}

impl Reading {
    pub fn new(frame: Frame<'_>, grid: Grid, host: &dyn Host) -> Result<Self, Error> {
        let crops: Option<Vec<_>> = grid.cells().map(|cell| frame.crop(cell)).collect();
        let odds = host.read_digits(&crops.ok_or("the board lies outside the frame")?)?;
        let odds: [DigitOdds; CELLS] =
            odds.try_into().map_err(|_| "the digit model did not answer for every cell")?;
        let likeliest = odds.map(|odds| {
            (0..).zip(odds).fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
        });
        Ok(Self {
            grid,
            digits: likeliest.map(|(digit, _)| digit),
            probabilities: likeliest.map(|(_, probability)| probability),
        })
    }

    pub fn is_sure_of(&self, cell: usize) -> bool {
        self.probabilities[cell] >= SURE
    }

    /// The cells that are not trusted, the most doubtful first.
    pub fn doubts(&self) -> Vec<usize> {
        let mut cells: Vec<usize> = (0..CELLS).filter(|&cell| !self.is_sure_of(cell)).collect();
        cells.sort_by(|&one, &other| self.probabilities[one].total_cmp(&self.probabilities[other]));
        cells
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cell = |(index, rect)| Cell {
            rect,
            row: (index / SIDE) as u16,
            column: (index % SIDE) as u16,
            label: Some(self.digits[index]),
        };
        self.grid.cells().enumerate().map(cell).collect()
    }
}
