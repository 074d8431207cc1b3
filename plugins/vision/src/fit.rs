//! Fits a grid of a given shape to each proposed region.

use std::cmp::Reverse;

use puzzled_sdk::Frame;

use crate::edges::{EdgeMap, Evidence, FAINT};
use crate::regions::{self, Region};
use crate::ruler::{self, SMALLEST_CELL};
use crate::span::{Span, median};
use crate::{Grid, Shape};

/// Tried in turn: for most boards; for cells crowded with ink; for noisy pictures; and for
/// broken lines and well-rounded tiles.
const ATTEMPTS: [Evidence; 4] = [
    Evidence { contrast: FAINT, percent_covered: 62 },
    Evidence { contrast: FAINT, percent_covered: 80 },
    Evidence { contrast: 4 * FAINT, percent_covered: 62 },
    Evidence { contrast: FAINT, percent_covered: 42 },
];

/// The most runs of cells to try on each axis of a region.
const MOST_RUNS: usize = 4;

/// Every grid of exactly this shape in the frame, the largest first.
///
/// A part of a larger grid does not count, and neither does a grid of fewer than three rows or
/// columns.
pub fn find_grids(frame: Frame<'_>, shape: Shape) -> Vec<Grid> {
    let fewest = shape.rows.min(shape.columns);
    let shortest = fewest.saturating_mul(SMALLEST_CELL + 1);
    if fewest < 3 || frame.width().min(frame.height()) < shortest {
        return Vec::new();
    }
    let (horizontal, vertical) = (EdgeMap::horizontal(frame), EdgeMap::vertical(frame));
    let regions = regions::propose(&horizontal, &vertical, shortest);
    let fitter = Fitter { horizontal, vertical, shape };
    let mut grids: Vec<Grid> = Vec::new();
    for region in regions {
        if grids.iter().any(|grid| mostly_covers(grid.region(), region)) {
            continue;
        }
        for rough in fitter.fit(region) {
            // A second fit, on the grid alone, makes its cells independent of the proposal.
            let refitted = fitter.fit(rough.region()).into_iter();
            for grid in refitted.filter(|grid| mostly_covers(grid.region(), rough.region())) {
                if !grids.iter().any(|known| mostly_covers(known.region(), grid.region())) {
                    grids.push(grid);
                }
            }
        }
    }
    grids.sort_by_key(|grid| Reverse(grid.region().x.len() * grid.region().y.len()));
    grids
}

fn mostly_covers(cover: Region, region: Region) -> bool {
    let shared = cover.x.overlap(region.x) * cover.y.overlap(region.y);
    shared * 10 >= region.x.len() * region.y.len() * 7
}

struct Fitter {
    horizontal: EdgeMap,
    vertical: EdgeMap,
    shape: Shape,
}

impl Fitter {
    fn fit(&self, region: Region) -> Vec<Grid> {
        let mut attempts = ATTEMPTS.iter().map(|&evidence| self.fit_with(region, evidence));
        attempts.find(|grids| !grids.is_empty()).unwrap_or_default()
    }

    fn fit_with(&self, region: Region, evidence: Evidence) -> Vec<Grid> {
        let runs = |edges: &EdgeMap, along, across: Span, count: usize| {
            // The margin shows whether the grid goes on past the region.
            let across = across.widened(across.len() * 5 / (2 * count), edges.lanes());
            let mut runs = ruler::runs(edges, along, across, evidence, (count - 2).max(2));
            runs.truncate(MOST_RUNS);
            runs
        };
        let row_runs = runs(&self.horizontal, region.x, region.y, self.shape.rows);
        if row_runs.is_empty() {
            return Vec::new();
        }
        let mut grids = Vec::new();
        for columns in runs(&self.vertical, region.y, region.x, self.shape.columns) {
            for rows in &row_runs {
                let all_rows = boards(rows, self.shape.rows, &self.vertical, &columns);
                for columns in boards(&columns, self.shape.columns, &self.horizontal, rows) {
                    grids.extend(all_rows.iter().map(|rows| Grid::new(rows, columns)));
                }
            }
        }
        grids
    }
}

/// The stretches of `run` that are `count` cells long, are crossed by the dividers of the other
/// axis, and do not go on.
fn boards<'a>(run: &'a [Span], count: usize, edges: &EdgeMap, other: &[Span]) -> Vec<&'a [Span]> {
    let mut boards = Vec::new();
    for ruled in run.split(|&cell| !is_crossed(cell, edges, other)) {
        let dividers: Vec<usize> = Span::between(ruled).map(Span::len).collect();
        for (first, cells) in ruled.windows(count).enumerate() {
            let inner = &dividers[first..first + count - 1];
            // A number pad adds a row or two, and may stand no further off than one box does
            // from the next. Anything larger must stand clear of every inner gap.
            let clearance = if ruled.len() <= count + 2 {
                2 * median(inner.iter().copied()) + 2
            } else {
                inner.iter().max().map_or(0, |widest| widest + widest / 2 + 2)
            };
            let outer = [first.checked_sub(1), Some(first + count - 1)];
            let mut outer = outer.into_iter().filter_map(|index| dividers.get(index?));
            if outer.all(|&width| width > clearance) {
                boards.push(cells);
            }
        }
    }
    boards
}

/// Whether most dividers between the cells of `other` run through both halves of `cell`.
fn is_crossed(cell: Span, edges: &EdgeMap, other: &[Span]) -> bool {
    const HALF_RULED: Evidence = Evidence { contrast: FAINT, percent_covered: 40 };
    let halves = [Span::new(cell.start, cell.at(5)), Span::new(cell.at(5), cell.end)];
    let crossing = Span::between(other).filter(|divider| {
        (divider.start..=divider.end)
            .any(|lane| halves.iter().all(|&half| HALF_RULED.is_met_by(edges.stretch(lane, half))))
    });
    crossing.count() * 2 > other.len() - 1
}
