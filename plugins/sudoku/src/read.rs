//! Pictures of cells to digits.

use puzzled_sdk::{Cell, Error, Frame, Host, Quad, Rect};
use puzzled_vision::Grid;

use crate::board::{Board, Layout, Place};

/// A cell whose likeliest reading is less probable than this is not trusted.
const SURE: f32 = 0.9;

/// What the cells of a board show.
pub struct Reading {
    /// The likeliest digit of each cell.
    pub digits: Board,
    /// Where to draw in each cell.
    pub quads: Vec<Quad>,
    rects: Vec<Rect>,
    probabilities: Vec<f32>,
}

impl Reading {
    /// Reads the picture of each cell, row by row. Its rectangle says where it lies in the frame.
    pub fn new(
        layout: Layout,
        cells: &[(Frame<'_>, Rect)],
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let (pictures, rects): (Vec<_>, Vec<_>) = cells.iter().copied().unzip();
        let odds = host.read_digits(&pictures)?;
        if odds.len() != layout.cells() {
            return Err("the digit model did not answer for every cell".into());
        }
        let likeliest = odds.iter().map(|&odds| {
            (0..).zip(odds).fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
        });
        let (digits, probabilities): (Vec<u8>, _) = likeliest.unzip();
        let quads = rects.iter().map(|&rect| rect.into()).collect();
        Ok(Self {
            digits: Board::from_fn(layout, |cell| digits[cell]),
            quads,
            rects,
            probabilities,
        })
    }

    pub fn of_grid(
        frame: Frame<'_>,
        grid: &Grid,
        layout: Layout,
        host: &dyn Host,
    ) -> Result<Self, Error> {
        let cells: Option<Vec<_>> =
            grid.cells().map(|cell| Some((frame.crop(cell)?, cell))).collect();
        Self::new(layout, &cells.ok_or("the board lies outside the frame")?, host)
    }

    pub fn is_sure_of(&self, cell: usize) -> bool {
        self.probabilities[cell] >= SURE
    }

    /// The cells that are not trusted, the most doubtful first.
    pub fn doubts(&self) -> Vec<Place> {
        let mut cells: Vec<usize> =
            (0..self.digits.len()).filter(|&cell| !self.is_sure_of(cell)).collect();
        cells.sort_by(|&one, &other| self.probabilities[one].total_cmp(&self.probabilities[other]));
        cells.into_iter().map(|cell| self.digits.layout.place(cell)).collect()
    }

    /// The smallest rectangle that encloses every cell.
    pub fn bounds(&self) -> Rect {
        let enclose = |one: Rect, other: Rect| {
            let (x, y) = (one.x.min(other.x), one.y.min(other.y));
            Rect::new(
                x,
                y,
                one.right().max(other.right()) - x,
                one.bottom().max(other.bottom()) - y,
            )
        };
        self.rects.iter().copied().reduce(enclose).unwrap_or_default()
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cell = |(index, &rect)| {
            let Place { row, column } = self.digits.layout.place(index);
            Cell { rect, row: row as u16, column: column as u16, label: Some(self.digits[index]) }
        };
        self.rects.iter().enumerate().map(cell).collect()
    }
}
