//! Divides an outline evenly, which finds a board whose digits are too few to show their rows.

use puzzled_sdk::Frame;

use super::axes::Lattice;
use super::axis::Axis;
use super::marks::Mark;
use super::{Found, groups};
use crate::regions::Region;
use crate::{Basis, Shape};

/// The heights that a digit may have, as parts of the pitch.
const DIGIT: std::ops::Range<f32> = 0.28..0.85;

/// The ways to divide `outline` that put a line between the boxes, and marks in the middle of cells.
pub(super) fn divide(
    frame: Frame<'_>,
    outline: Region,
    marks: &[Mark],
    shapes: &[Shape],
) -> Vec<Found> {
    let inside: Vec<&Mark> =
        marks.iter().filter(|mark| outline.mostly_covers(mark.region())).collect();
    let divided = |shape: Shape, boxes: Shape| {
        let x = Axis::filling(outline.x, shape.columns, boxes.columns);
        let y = Axis::filling(outline.y, shape.rows, boxes.rows);
        let digits = inside.iter().filter(|mark| {
            DIGIT.contains(&(mark.height() as f32 / y.pitch))
                && mark.width() as f32 <= x.pitch * 0.8
        });
        let is_centred =
            |mark: &&&Mark| x.cell(mark.centre(0)).and(y.cell(mark.centre(1))).is_some();
        let support = digits.clone().filter(is_centred).count();
        let fewest = (groups::FEWEST - 1).max(shape.rows * shape.columns / 7);
        let lattice = Lattice([x, y]);
        if support < fewest || support * 2 < digits.count() || !lattice.boxes_run_through(frame)? {
            return None;
        }
        let grid = lattice
            .grid(frame, [x.pitch * 0.88, y.pitch * 0.88])?
            .inferred(Basis::Outlines, Some(boxes));
        Some(Found { grid, is_cut_close: false, support })
    };
    let layouts = shapes.iter().flat_map(|&shape| shape.boxes().map(move |boxes| (shape, boxes)));
    layouts.filter_map(|(shape, boxes)| divided(shape, boxes)).collect()
}
