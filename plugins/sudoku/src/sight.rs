//! Finds the grids of a frame that may be sudokus.

use puzzled_sdk::Frame;
use puzzled_vision::{Grid, Shape, survey};

use crate::board::Layout;

/// The most grids that one frame may send to the digit model.
const MOST_GRIDS: usize = 6;

/// The side of the smallest board, in pixels.
const SMALLEST_BOARD: usize = 90;

/// A grid, which may or may not be a sudoku.
pub struct Sighting {
    pub grid: Grid,
    pub layout: Layout,
    pub has_boxes: bool,
}

/// The grids of a sudoku's size in a frame, the largest first.
pub fn sightings(frame: Frame<'_>) -> Vec<Sighting> {
    let shapes = [9, 6, 4].map(Shape::square);
    let found = survey(frame, SMALLEST_BOARD, &shapes, |grid| sighting(frame, grid).is_some());
    found.wanted.iter().filter_map(|grid| sighting(frame, grid)).take(MOST_GRIDS).collect()
}

/// Keypads and tables are everywhere, so only a 9×9 grid may do without visible boxes.
fn sighting(frame: Frame<'_>, grid: &Grid) -> Option<Sighting> {
    let fits = |layout: &Layout| grid.shape() == Shape::square(layout.side());
    let shows = |layout: &Layout| {
        grid.shows_boxes(frame, Shape { rows: layout.box_rows, columns: layout.box_columns })
    };
    let boxed = Layout::ALL.into_iter().filter(fits).find(shows);
    let layout = boxed.or(Some(Layout::CLASSIC).filter(fits))?;
    Some(Sighting { grid: grid.clone(), layout, has_boxes: boxed.is_some() })
}
