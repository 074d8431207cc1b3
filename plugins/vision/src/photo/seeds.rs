//! Finds patches of paper that ink encloses in the shape of a cell.

use std::ops::Range;

use super::grey::Grey;
use super::vector::{Pose, Vector};
use crate::span::Span;

/// Ink is darker than the mean of the pixels within this reach.
const REACH: usize = 6;
/// By at least this share of that mean.
const FAINTEST_INK: f32 = 0.02;
/// The side of the smallest cell that can be followed, in pixels.
const SMALLEST_CELL: usize = 9;

/// Paper without a break, in one row.
struct Run {
    y: usize,
    x: Range<usize>,
}

/// The likely cells, the largest last. On a screen, upright boxes are left to the other finder.
pub(super) fn enclosed_cells(grey: &Grey, is_screen: bool) -> Vec<Pose> {
    let runs = paper_runs(grey);
    let mut patches: Vec<(usize, &Run)> = patch_numbers(&runs).into_iter().zip(&runs).collect();
    patches.sort_by_key(|&(patch, _)| patch);
    let sizes = SMALLEST_CELL..grey.width.min(grey.height) / 3;
    let mut cells: Vec<Pose> = patches
        .chunk_by(|one, other| one.0 == other.0)
        .filter(|patch| sizes.contains(&(patch[patch.len() - 1].1.y - patch[0].1.y + 1)))
        .filter_map(|patch| as_cell(patch.iter().map(|&(_, run)| run), is_screen))
        .collect();
    cells.sort_by(|one, other| one.area().total_cmp(&other.area()));
    cells
}

fn paper_runs(grey: &Grey) -> Vec<Run> {
    const WINDOW: usize = 2 * REACH + 1;
    let Grey { width, height, .. } = *grey;
    let row = |y: usize| &grey.levels[y.saturating_sub(REACH).min(height - 1) * width..][..width];
    let mut columns = vec![0_u16; width + 2 * REACH];
    let mut sums = vec![0_u16; width];
    let mut is_paper = vec![0; width];
    let (mut spans, mut runs) = (Vec::new(), Vec::new());
    for entering in 0..height + 2 * REACH {
        for (sum, &level) in columns[REACH..].iter_mut().zip(row(entering)) {
            *sum += u16::from(level);
        }
        let Some(y) = entering.checked_sub(2 * REACH) else { continue };
        let (first, last) = (columns[REACH], columns[REACH + width - 1]);
        columns[..REACH].fill(first);
        columns[REACH + width..].fill(last);
        sums.fill(0);
        for shift in 0..WINDOW {
            sums.iter_mut().zip(&columns[shift..]).for_each(|(sum, column)| *sum += column);
        }
        let share = (1.0 - FAINTEST_INK) / (WINDOW * WINDOW) as f32;
        for ((is_paper, &level), &sum) in is_paper.iter_mut().zip(row(y + REACH)).zip(&sums) {
            *is_paper = u8::from(f32::from(level) >= f32::from(sum) * share);
        }
        Span::runs_of(&is_paper, 1, &mut spans);
        runs.extend(spans.iter().map(|span| Run { y, x: span.range() }));
        for (sum, &level) in columns[REACH..].iter_mut().zip(row(y)) {
            *sum -= u16::from(level);
        }
    }
    runs
}

/// For each run, a number that it shares with all the runs that it is connected to.
fn patch_numbers(runs: &[Run]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut run: usize) -> usize {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    }
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let mut above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[above].y + 1, runs[above].x.end) <= (run.y, run.x.start) {
            above += 1;
        }
        let touches = |&other: &usize| runs[other].y < run.y && runs[other].x.start < run.x.end;
        for other in (above..index).take_while(touches) {
            let roots = (root(&mut parents, other), root(&mut parents, index));
            parents[roots.0.max(roots.1)] = roots.0.min(roots.1);
        }
    }
    (0..runs.len()).map(|run| root(&mut parents, run)).collect()
}

/// The cell around a patch, if the patch is close to a parallelogram.
fn as_cell<'a>(runs: impl Iterator<Item = &'a Run>, must_tilt: bool) -> Option<Pose> {
    // Only the ends of each row count, which fills the hole that a digit leaves.
    let mut rows: Vec<[Vector; 2]> = Vec::new();
    for Run { y, x } in runs {
        let [start, end] = [x.start, x.end].map(|x| Vector::new(x as f32, *y as f32 + 0.5));
        match rows.last_mut() {
            Some(row) if row[0].y == start.y => row[1] = end,
            _ => rows.push([start, end]),
        }
    }
    let middle_rows = &rows[rows.len() / 6..rows.len() - rows.len() / 6];
    let is_upright = |end: usize| middle_rows.iter().all(|row| row[end].x == middle_rows[0][end].x);
    if must_tilt && (is_upright(0) || is_upright(1)) {
        return None;
    }
    let area: f32 = rows.iter().map(|[start, end]| end.x - start.x).sum();
    let outline = rows.as_flattened();
    let most = |score: &dyn Fn(Vector) -> f32| {
        outline.iter().copied().max_by(|&one, &other| score(one).total_cmp(&score(other)))
    };
    let middle = outline.iter().fold(Vector::default(), |sum, &point| sum + point)
        * (1.0 / outline.len() as f32);
    let a = most(&|point| (point - middle).length())?;
    let c = most(&|point| (point - a).length())?;
    let (b, d) =
        (most(&|point| (point - a).cross(c - a))?, most(&|point| (c - a).cross(point - a))?);

    let upright = (0..4)
        .map(|turn| Pose::of_cell(std::array::from_fn(|corner| [a, b, c, d][(corner + turn) % 4])))
        .max_by(|one, other| {
            let uprightness = |pose: &Pose| pose.right.x + pose.down.y;
            uprightness(one).total_cmp(&uprightness(other))
        })?;
    let is_cell = upright.is_plausible()
        && area >= (SMALLEST_CELL * SMALLEST_CELL) as f32
        && (0.85..1.25).contains(&(area / upright.area()))
        && (a + c - b - d).length() < 0.25 * area.sqrt();
    // The patch ends where the lines begin, and the cell in their middles.
    let growth = 1.06 + 2.5 / area.sqrt();
    is_cell.then_some(Pose {
        right: upright.right * growth,
        down: upright.down * growth,
        ..upright
    })
}
