//! Finds, on one axis, the runs of equal spaces between lines.

use crate::edges::{EdgeMap, Evidence};
use crate::span::{Span, median};

/// The inside of the smallest cell, in pixels.
pub(crate) const SMALLEST_CELL: usize = 9;

/// JPEG and resampling leave echoes of a strong edge up to this many pixels from it.
const ECHO_REACH: usize = 7;

/// An echo is weaker than its edge by at least this factor.
const ECHO_FACTOR: usize = 4;

/// An edge with this much contrast is real, however strong its neighbour.
const LOUDEST_ECHO: usize = 11;

/// Runs of at least `fewest` equal cells within `across`, between edges that cover `along`.
///
/// Each run also holds the open space past either end, cut to the size of a cell: it is a cell
/// when the grid has no border, which the lines of the other axis decide.
pub(crate) fn runs(
    edges: &EdgeMap,
    along: Span,
    across: Span,
    evidence: Evidence,
    fewest: usize,
) -> Vec<Vec<Span>> {
    let spaces = spaces(edges, along, across, evidence);
    let mut runs: Vec<Vec<Span>> = Vec::new();
    for (index, seed) in spaces.iter().enumerate() {
        if runs.iter().any(|run| run.contains(seed)) {
            continue;
        }
        let mut run = follow(*seed, spaces[..index].iter().rev());
        run.reverse();
        run.push(*seed);
        run.extend(follow(*seed, spaces[index + 1..].iter()));
        if run.len() >= fewest {
            runs.push(run);
        }
    }
    runs.iter_mut().for_each(|run| open_ends(run, &spaces, across));
    runs
}

/// The spaces between edges that are wide enough for a cell.
fn spaces(edges: &EdgeMap, along: Span, across: Span, evidence: Evidence) -> Vec<Span> {
    let found = edges.lines(along, across, evidence);
    let mut cuts = vec![across.start];
    for (index, &(lane, strength)) in found.iter().enumerate() {
        let near = Span::new(index, index + 1).widened(ECHO_REACH, found.len());
        let is_echo = found[near.range()].iter().any(|&(source, source_strength)| {
            source.abs_diff(lane) <= ECHO_REACH && source_strength > strength * ECHO_FACTOR
        });
        if strength >= LOUDEST_ECHO || !is_echo {
            cuts.push(lane);
        }
    }
    cuts.push(across.end);
    let spaces = cuts.windows(2).map(|pair| Span::new(pair[0], pair[1]));
    spaces.filter(|space| space.len() >= SMALLEST_CELL).collect()
}

/// The widest line or gap between two cells of this size.
const fn widest_divider(cell: usize) -> usize {
    cell * 11 / 20
}

fn distance(one: Span, other: Span) -> usize {
    one.start.max(other.start) - one.end.min(other.end)
}

/// The cells like `seed` that follow it, one divider apart.
fn follow<'a>(seed: Span, spaces: impl Iterator<Item = &'a Span>) -> Vec<Span> {
    let widest = widest_divider(seed.len());
    let mut cells: Vec<Span> = Vec::new();
    for &space in spaces.filter(|space| space.len() > widest) {
        let alike = space.len().abs_diff(seed.len()) <= 2 + seed.len() / 7;
        if !alike || distance(*cells.last().unwrap_or(&seed), space) > widest {
            break;
        }
        cells.push(space);
    }
    cells
}

fn open_ends(run: &mut Vec<Span>, spaces: &[Span], across: Span) {
    let size = median(run.iter().map(|cell| cell.len()));
    // The side of the frame is no line, so a cell that reaches it may hold some margin.
    for cell in run.iter_mut().filter(|cell| cell.len() > size) {
        if cell.start == across.start {
            cell.start = cell.end - size;
        } else if cell.end == across.end {
            cell.end = cell.start + size;
        }
    }
    let whole = Span::around(run);
    let mut open = spaces.iter().filter(|space| {
        space.len() >= size
            && space.overlap(whole) == 0
            && distance(**space, whole) <= widest_divider(size)
    });
    if let Some(before) = open.clone().find(|space| space.end <= whole.start) {
        run.insert(0, Span::new(before.end - size, before.end));
    }
    if let Some(after) = open.find(|space| space.start >= whole.end) {
        run.push(Span::new(after.start, after.start + size));
    }
}
