//! A grid that has been found.

mod structure;

use puzzled_sdk::{Frame, Rect};

use crate::dividers::Dividers;
use crate::regions::Region;
use crate::span::{Span, median};

pub use structure::Beyond;

/// A size in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Cells from top to bottom.
    pub rows: usize,
    /// Cells from left to right.
    pub columns: usize,
}

impl Shape {
    /// As many rows as columns.
    pub const fn square(side: usize) -> Self {
        Self { rows: side, columns: side }
    }

    /// The boxes that tile this shape and hold as many cells as one of its rows.
    pub(crate) fn boxes(self) -> impl Iterator<Item = Self> {
        let fits = move |&rows: &usize| {
            self.rows.is_multiple_of(rows) && self.columns.is_multiple_of(rows)
        };
        (2..self.columns).filter(fits).map(move |rows| Self { rows, columns: self.columns / rows })
    }
}

/// Where the rows and columns of a grid lie in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: Vec<Span>,
    columns: Vec<Span>,
    /// The boxes, when the search itself had to make them out.
    boxes: Option<Shape>,
}

impl Grid {
    pub(crate) fn new(rows: &[Span], columns: &[Span]) -> Self {
        Self { rows: rows.to_vec(), columns: columns.to_vec(), boxes: None }
    }

    pub(crate) fn with_boxes(self, boxes: Option<Shape>) -> Self {
        Self { boxes, ..self }
    }

    pub(crate) const fn has_known_boxes(&self) -> bool {
        self.boxes.is_some()
    }

    pub(crate) fn region(&self) -> Region {
        Region { x: Span::around(&self.columns), y: Span::around(&self.rows) }
    }

    /// The pixels by which rows and columns stray from their usual size, beyond rounding.
    pub(crate) fn unevenness(&self) -> usize {
        let strays = |cells: &[Span]| -> usize {
            let usual = median(cells.iter().map(|cell| cell.len()));
            cells.iter().map(|cell| cell.len().abs_diff(usual).saturating_sub(1)).sum()
        };
        strays(&self.rows) + strays(&self.columns)
    }

    /// How many rows and columns it has.
    pub fn shape(&self) -> Shape {
        Shape { rows: self.rows.len(), columns: self.columns.len() }
    }

    /// The smallest rectangle that encloses every cell.
    pub fn bounds(&self) -> Rect {
        let Region { x, y } = self.region();
        rect(x, y)
    }

    /// The inside of each cell, without the lines, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Rect> {
        self.rows.iter().flat_map(|&y| self.columns.iter().map(move |&x| rect(x, y)))
    }

    /// Whether `frame` still shows dividers where this grid has them. It costs far less than a
    /// search, and holds when a pop-over hides a few cells.
    pub fn is_in_place(&self, frame: Frame<'_>) -> bool {
        self.dividers(frame).is_some_and(|axes| axes.iter().all(Dividers::are_visible))
    }

    /// Whether heavier lines, wider gaps or shading group the cells into boxes of this shape.
    pub fn shows_boxes(&self, frame: Frame<'_>, boxes: Shape) -> bool {
        if let Some(known) = self.boxes {
            return known == boxes;
        }
        self.dividers(frame).is_some_and(|[between_rows, between_columns]| {
            between_rows.stand_out_every(boxes.rows)
                && between_columns.stand_out_every(boxes.columns)
        })
    }

    pub(crate) fn dividers(&self, frame: Frame<'_>) -> Option<[Dividers; 2]> {
        frame.bounds().encloses(self.bounds()).then(|| {
            [
                Dividers::measure(&self.rows, &self.columns, |y, x| frame.rgb(x, y)),
                Dividers::measure(&self.columns, &self.rows, |x, y| frame.rgb(x, y)),
            ]
        })
    }
}

fn rect(x: Span, y: Span) -> Rect {
    Rect::new(x.start as i32, y.start as i32, x.len() as i32, y.len() as i32)
}
