//! Reads a printed board in a photo, where the screen finder fails.

use puzzled_sdk::{Error, Frame, Plan, Quad, Rect, Status};
use puzzled_vision::Shape;
use puzzled_vision::photo::{PhotoGrid, find_photo_grids, is_photographed};
use serde_json::Value;

use crate::board::Layout;
use crate::eye::Eye;
use crate::read::Reading;
use crate::solve::Refusal;
use crate::{cages, play};

/// The most grids that one photo may send to the digit model.
const MOST_GRIDS: usize = 3;

/// The share of a cell, at each side, that is taken to be line.
const LINE: f32 = 0.07;

/// The second look at a frame.
#[derive(Default)]
pub struct Fallback {
    /// What `detect` saw, for the `plan` that follows on the same frame.
    detected: Option<Vec<PhotoGrid>>,
}

impl Fallback {
    /// The confidence for a frame in which the screen finder saw no grid.
    pub fn detect(&mut self, frame: Frame<'_>) -> f32 {
        if self.detected.insert(grids(frame)).is_empty() { 0.0 } else { 0.8 }
    }

    /// A better plan than the screen's, or else the screen's. `seen` is the largest grid that the
    /// screen finder saw: where that is no photo, its verdict stands.
    pub fn improve(
        &mut self,
        screen: Plan,
        seen: Option<Rect>,
        frame: Frame<'_>,
        eye: &Eye<'_>,
    ) -> Result<Plan, Error> {
        let detected = self.detected.take();
        let is_drawn = |bounds| frame.crop(bounds).is_some_and(|board| !is_photographed(board));
        if seen.is_some_and(is_drawn) {
            return Ok(screen);
        }
        let grids = detected.unwrap_or_else(|| grids(frame));
        // Straight cuts through a bent grid leave lines in the cells, and a line reads as a 1.
        if has_solution(&screen) && grids.first().is_none_or(PhotoGrid::is_straight) {
            return Ok(screen);
        }
        // Of two boards the larger counts, whichever finder saw it.
        let screen_board = screen.bounds.filter(|_| seen.is_some() || has_solution(&screen));
        let is_outdone = |grid: &PhotoGrid| {
            let own = grid.bounds();
            screen_board
                .is_some_and(|other| other.intersection(own).is_none() && other.height > own.height)
        };
        for grid in grids.into_iter().filter(|grid| !is_outdone(grid)) {
            if let Some(plan) = plan_any_way_up(frame, grid, eye)? {
                return Ok(if is_better(&plan, &screen) { plan } else { screen });
            }
        }
        Ok(screen)
    }
}

/// The grids in a frame whose heavier lines mark the boxes of a sudoku.
fn grids(frame: Frame<'_>) -> Vec<PhotoGrid> {
    let grids = find_photo_grids(frame, &[9, 6, 4].map(Shape::square));
    grids.into_iter().filter(|grid| layout(grid).is_some()).take(MOST_GRIDS).collect()
}

/// The lines of a texture may seem bent, and pale or shaded digits on it are lost as paper.
fn is_better(photo: &Plan, screen: &Plan) -> bool {
    let [solution, screen_solution] =
        [photo, screen].map(|plan| plan.extra.get("solution").and_then(Value::as_str));
    if screen_solution.is_some() {
        return solution.is_some() && solution != screen_solution;
    }
    let (Some(solution), Some(read), Some(seen)) = (solution, &photo.board, &screen.board) else {
        return true;
    };
    let cells = read.bytes().zip(seen.bytes()).zip(solution.bytes());
    let only_seen = cells.filter(|&((read, seen), _)| read == b'.' && seen != b'.');
    let right = only_seen.clone().filter(|&((_, seen), wanted)| seen == wanted).count();
    right * 2 <= only_seen.count()
}

fn has_solution(plan: &Plan) -> bool {
    matches!(plan.status, Status::Solvable | Status::Solved)
}

/// Of the four ways up, the first that solves, or else the one with the most sure digits.
fn plan_any_way_up(
    frame: Frame<'_>,
    grid: PhotoGrid,
    eye: &Eye<'_>,
) -> Result<Option<Plan>, Error> {
    let mut refusals = Vec::new();
    for grid in std::iter::successors(Some(grid), |grid| Some(grid.turned())).take(4) {
        let Some(layout) = layout(&grid) else { continue };
        if cages::are_drawn(frame, &grid.quads().collect::<Vec<_>>()) {
            return Ok(Some(Plan {
                bounds: Some(grid.bounds()),
                ..play::refuse(&Refusal::Killer)
            }));
        }
        let pictures = grid.pictures(frame);
        let cells = pictures.iter().zip(grid.quads());
        let cells: Vec<_> =
            cells.map(|(picture, quad)| (picture.frame(), inside(quad, frame))).collect();
        let mut reading = Reading::new(layout, &cells, eye)?;
        reading.quads = grid.quads().map(|quad| quad.inset(LINE)).collect();
        reading.shows_true_ink = false;
        let sure_digits =
            reading.digits.filled().filter(|&cell| reading.evidence[cell].is_sure()).count();
        if !reading.digits.is_in_range() || sure_digits < layout.fewest_clues() * 2 / 3 {
            continue;
        }
        let plan = play::judge(&mut reading);
        if has_solution(&plan) {
            return Ok(Some(plan));
        }
        refusals.push((sure_digits, plan));
    }
    Ok(refusals.into_iter().rev().max_by_key(|&(sure_digits, _)| sure_digits).map(|(_, plan)| plan))
}

fn layout(grid: &PhotoGrid) -> Option<Layout> {
    Layout::ALL.into_iter().find(|layout| {
        grid.shape() == Shape::square(layout.side())
            && grid.shows_boxes(Shape { rows: layout.box_rows, columns: layout.box_columns })
    })
}

/// The upright rectangle that stands for a cell.
fn inside(quad: Quad, frame: Frame<'_>) -> Rect {
    let inside = quad.inset(LINE).bounds();
    inside.intersection(frame.bounds()).unwrap_or(inside)
}
