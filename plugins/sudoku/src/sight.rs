//! Finds the grids of a frame that may be sudokus.

use puzzled_sdk::{Frame, Quad};
use puzzled_vision::{Beyond, Grid, Shape, survey};

use crate::board::Layout;
use crate::{cages, jigsaw};

/// The most grids that one frame may send to the digit model.
const MOST_GRIDS: usize = 6;

/// The side of the smallest board, in pixels.
const SMALLEST_BOARD: usize = 90;

/// A grid, which may or may not be a sudoku.
pub struct Sighting {
    pub grid: Grid,
    pub kind: Kind,
}

/// What a grid's lines make of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Boxed(Layout),
    /// A 9×9 grid with no visible boxes. Keypads and tables are everywhere, so a smaller one
    /// does not count.
    Unboxed,
    Killer,
    Jigsaw,
    CutOff,
}

impl Kind {
    /// `None` for a grid that cannot be played.
    pub const fn layout(self) -> Option<Layout> {
        match self {
            Self::Boxed(layout) => Some(layout),
            Self::Unboxed => Some(Layout::CLASSIC),
            Self::Killer | Self::Jigsaw | Self::CutOff => None,
        }
    }

    pub const fn confidence(self) -> f32 {
        match self {
            Self::Boxed(_) => 0.95,
            Self::Killer | Self::Jigsaw | Self::CutOff => 0.6,
            Self::Unboxed => 0.4,
        }
    }
}

/// The grids in a frame that may be a sudoku or a part of one, the largest first.
pub fn sightings(frame: Frame<'_>) -> Vec<Sighting> {
    let shapes = [9, 6, 4].map(Shape::square);
    let kind = |grid: &Grid| variant(frame, grid).or_else(|| plain(frame, grid));
    let is_wanted = |grid: &Grid| plain(frame, grid).or_else(|| variant(frame, grid)).is_some();
    let found = survey(frame, SMALLEST_BOARD, &shapes, is_wanted);
    let whole =
        found.wanted.into_iter().filter_map(|grid| Some(Sighting { kind: kind(&grid)?, grid }));
    let others = found.others.into_iter().filter_map(|grid| {
        let kind = is_cut_off(frame, &grid).then_some(Kind::CutOff);
        Some(Sighting { kind: kind.or_else(|| variant(frame, &grid))?, grid })
    });
    whole.chain(others).take(MOST_GRIDS).collect()
}

const fn box_shape(layout: Layout) -> Shape {
    Shape { rows: layout.box_rows, columns: layout.box_columns }
}

fn plain(frame: Frame<'_>, grid: &Grid) -> Option<Kind> {
    let fits = |layout: &Layout| grid.shape() == Shape::square(layout.side());
    let shows = |layout: &Layout| grid.shows_boxes(frame, box_shape(*layout));
    match Layout::ALL.into_iter().filter(fits).find(shows) {
        None => fits(&Layout::CLASSIC).then_some(Kind::Unboxed),
        Some(layout) if layout != Layout::CLASSIC && is_sliver(frame, grid) => None,
        Some(layout) => Some(Kind::Boxed(layout)),
    }
}

/// Whether a grid ends on no side, as the middle of a large board does when it fills the view.
fn is_sliver(frame: Frame<'_>, grid: &Grid) -> bool {
    let sides = grid.beyond(frame);
    sides.as_flattened().contains(&Beyond::Lines) && !sides.as_flattened().contains(&Beyond::Margin)
}

fn variant(frame: Frame<'_>, grid: &Grid) -> Option<Kind> {
    let Shape { rows, columns } = grid.shape();
    if rows != columns || !(4..=9).contains(&rows) {
        None
    } else if cages::are_drawn(frame, &grid.cells().map(Quad::from).collect::<Vec<_>>()) {
        Some(Kind::Killer)
    } else {
        jigsaw::is_drawn(frame, grid).then_some(Kind::Jigsaw)
    }
}

/// Whether a grid has a sudoku's boxes, but too few rows or columns.
fn is_cut_off(frame: Frame<'_>, grid: &Grid) -> bool {
    let Shape { rows, columns } = grid.shape();
    let is_open = grid.beyond(frame).map(|ends| ends != [Beyond::Margin; 2]);
    Layout::ALL.into_iter().any(|layout| {
        let (side, counts) = (layout.side(), [rows, columns]);
        if rows.max(columns) > side || rows.min(columns) == side {
            return false;
        }
        let has_boxes = grid.shows_part_of_boxes(frame, box_shape(layout));
        // A toolbar may hide the rest just at a line, so this much needs no open side.
        let is_plainly_sudoku = rows.max(columns) >= 6 && has_boxes == [true; 2];
        let periods = [layout.box_rows, layout.box_columns];
        let fits = |axis: usize| {
            let is_one_band = counts[axis] <= periods[axis] && counts[1 - axis] >= side.min(6);
            (has_boxes[axis] || is_one_band) && (counts[axis] == side || is_open[axis])
        };
        is_plainly_sudoku || (fits(0) && fits(1))
    })
}
