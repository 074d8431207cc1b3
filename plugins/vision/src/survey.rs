//! Searches a frame for grids, by their lines and by their contents.

use std::cmp::Reverse;
use std::panic::resume_unwind;
use std::thread;

use puzzled_sdk::Frame;

use crate::brightness::Brightness;
use crate::fit::Search;
use crate::lattice::{self, Found, Marks};
use crate::regions::Region;
use crate::ruler::SMALLEST_CELL;
use crate::{Grid, Shape};

/// Every grid of exactly this shape in the frame, the largest first.
///
/// A part of a larger grid does not count, and neither does a grid of fewer than three rows or
/// columns.
pub fn find_grids(frame: Frame<'_>, shape: Shape) -> Vec<Grid> {
    let fewest = shape.rows.min(shape.columns);
    let shortest = fewest.saturating_mul(SMALLEST_CELL + 1);
    if fewest < 3 {
        return Vec::new();
    }
    survey(frame, shortest, &[shape], |_| true).wanted
}

/// What one search of a frame found. Each list has the largest grid first.
#[derive(Default)]
pub struct Survey {
    /// The grids that have one of the shapes asked for, and were accepted.
    pub wanted: Vec<Grid>,
    /// When lines show none of those, the grids of any shape.
    pub others: Vec<Grid>,
}

/// Searches once for grids of several shapes, at least `shortest` pixels a side. Where two
/// accepted grids overlap, the earlier shape wins.
pub fn survey(
    frame: Frame<'_>,
    shortest: usize,
    shapes: &[Shape],
    accept: impl Fn(&Grid) -> bool,
) -> Survey {
    if frame.width().min(frame.height()) < shortest.max(SMALLEST_CELL) {
        return Survey::default();
    }
    // Lines and marks each take a pass over every pixel, and neither needs the other.
    let (mut search, mut wanted, marks) = thread::scope(|scope| {
        let marks = scope.spawn(|| Marks::of(frame));
        let mut search = Search::new(Brightness::of(frame), shortest);
        let wanted = search.grids(shapes, &accept);
        (search, wanted, marks.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    let mut lattices = lattices(frame, &marks, &wanted, shapes, &accept);
    if wanted.is_empty() && !lattices.iter().any(Found::is_certain) {
        // Smearing joins dashes, but also thickens ink, so it is only the fallback.
        let smeared = Brightness::of(frame).map(Brightness::smeared);
        wanted = Search::new(smeared, shortest).grids(shapes, &accept);
    }
    let mut others = if wanted.is_empty() { search.grids_of_any_shape() } else { Vec::new() };
    lattices.retain(|found| !others.iter().any(|other| is_part_of(found, other)));
    others.retain(|other| {
        !lattices
            .iter()
            .any(|found| found.is_certain() && found.grid.region().meets(other.region()))
    });
    lattices.into_iter().for_each(|found| add(frame, &mut wanted, found));
    wanted.sort_by_key(|grid| Reverse(grid.region().x.len() * grid.region().y.len()));
    Survey { wanted, others }
}

/// The grids that their contents show, apart from those that are `known` to be boxed and well cut.
fn lattices(
    frame: Frame<'_>,
    marks: &Marks,
    known: &[Grid],
    shapes: &[Shape],
    accept: impl Fn(&Grid) -> bool,
) -> Vec<Found> {
    let boxed: Vec<&Grid> = known.iter().filter(|grid| has_boxes(frame, grid)).collect();
    let is_known = |mark: Region| {
        boxed.iter().any(|grid| {
            let percent = mark.y.len() * 100 * grid.shape().rows / grid.region().y.len();
            grid.region().mostly_covers(mark) && !(24..36).contains(&percent)
        })
    };
    lattice::find(frame, marks, shapes, is_known, accept)
}

/// Whether the lines show that the lattice's cells go on, further than a number pad's would, or
/// that it is only a pattern among the contents of a larger grid.
fn is_part_of(found: &Found, ruled: &Grid) -> bool {
    let (part, whole) = (found.grid.shape(), ruled.shape());
    let pitch = |grid: &Grid| grid.region().y.len() / grid.shape().rows;
    let extra = whole.rows.saturating_sub(part.rows) + whole.columns.saturating_sub(part.columns);
    let is_alike = pitch(ruled).abs_diff(pitch(&found.grid)) * 4 < pitch(ruled);
    let is_pad = extra == 1 && found.grid.has_known_boxes();
    if !is_alike {
        return whole.rows.min(whole.columns) > 4
            && ruled.region().mostly_covers(found.grid.region());
    }
    extra > 0 && !is_pad && ruled.region().meets(found.grid.region())
}

/// A lattice replaces a grid of lines that marks no boxes, or whose cells dwarf its digits.
fn add(frame: Frame<'_>, grids: &mut Vec<Grid>, found: Found) {
    let meets = |other: &Grid| other.region().meets(found.grid.region());
    let gives_way = |other: &Grid| {
        let is_closer = found.is_cut_close && other.shape() == found.grid.shape();
        found.grid.region().mostly_covers(other.region())
            && (is_closer || found.is_certain() && !has_boxes(frame, other))
    };
    if grids.iter().filter(|other| meets(other)).all(gives_way) {
        grids.retain(|other| !meets(other));
        grids.push(found.grid);
    }
}

fn has_boxes(frame: Frame<'_>, grid: &Grid) -> bool {
    grid.shape().boxes().any(|boxes| grid.shows_boxes(frame, boxes))
}
