//! Sees whether the diagonals or the windows have a colour, or a frame, of their own.

use puzzled_sdk::colour::distance;

use super::Diagonals;
use super::regions::{cell_of_own_colour, is_plainly_heavier, line_weight};
use super::sheet::{Sheet, Wall, percentile};
use crate::board::{House, Layout};

/// Papers that are nearer are one colour.
pub const SAME_PAPER: u8 = 5;

/// The cells of each window; none for a size that has no windows.
fn windows(layout: Layout) -> Vec<Vec<usize>> {
    let Ok(layout) = layout.with_windows() else { return Vec::new() };
    let windows = layout.houses().filter(|house| matches!(house, House::Window(_)));
    windows.map(|window| layout.cells_of(window).collect()).collect()
}

fn diagonals(side: usize) -> [Vec<usize>; 2] {
    [
        (0..side).map(|row| row * side + row).collect(),
        (0..side).map(|row| (row + 1) * (side - 1)).collect(),
    ]
}

/// Whether the windows are shaded, and which diagonals are.
///
/// A selection tints or hides the shade of some cells, so about half of them are enough.
pub fn read(sheet: &Sheet<'_>, layout: Layout) -> (bool, Diagonals) {
    let windows = windows(layout);
    let diagonals = diagonals(sheet.side);
    let in_window = |cell: &usize| windows.iter().any(|window| window.contains(cell));
    let on_diagonal = |cell: &usize| diagonals.iter().any(|diagonal| diagonal.contains(cell));
    let cells = 0..sheet.cells.len();
    let selected = cell_of_own_colour(sheet);

    // The one window of the smallest board lies on its diagonals.
    let is_telling = |cell: &usize| sheet.side == 4 || !on_diagonal(cell);
    let plain: Vec<usize> =
        cells.clone().filter(|cell| !in_window(cell) && is_telling(cell)).collect();
    let shares: Vec<f32> = (windows.iter())
        .map(|window| {
            share_apart(sheet, &Vec::from_iter(window.iter().copied().filter(is_telling)), &plain)
        })
        .collect();
    let has_windows = is_shaded(sheet, &shares, 0.1)
        || sheet.side >= 6 && steps_round(sheet, layout, selected, in_window, |_| true);

    let is_telling = |cell: &usize| !(has_windows && in_window(cell));
    let plain: Vec<usize> = cells.filter(|cell| !on_diagonal(cell) && is_telling(cell)).collect();
    let shares = diagonals.each_ref().map(|diagonal| {
        share_apart(sheet, &Vec::from_iter(diagonal.iter().copied().filter(is_telling)), &plain)
    });
    let has_both = is_shaded(sheet, &shares, 0.3)
        || steps_round(sheet, layout, selected, on_diagonal, is_telling);
    let diagonals = match shares {
        _ if has_both => Diagonals::Both,
        [0.0, 1.0] | [1.0, 0.0] if sheet.side >= 6 && !has_windows => Diagonals::One,
        _ => Diagonals::None,
    };
    (has_windows, diagonals)
}

/// Whether the colour takes the same step at most walls round the `inside` cells. It does so under
/// a highlight too, even where that gives plain cells the colour of shaded ones.
fn steps_round(
    sheet: &Sheet<'_>,
    layout: Layout,
    selected: Option<usize>,
    inside: impl Fn(&usize) -> bool,
    is_telling: impl Fn(&usize) -> bool,
) -> bool {
    /// The edges of highlighted lines, and shaded givens, reach about half.
    const ALIKE_PERCENT: usize = 66;
    const FEWEST_WALLS: usize = 16;
    /// The same without the edges of the houses that a selection may tint.
    const EVEN_ALIKE_PERCENT: usize = 88;
    const FEWEST_EVEN_WALLS: usize = 8;
    let cells = sheet.walls().map(|wall| wall.cells);
    let rim = cells
        .filter(|cells| cells.iter().all(&is_telling) && inside(&cells[0]) != inside(&cells[1]));
    let rim = Vec::from_iter(
        rim.map(|[one, other]| if inside(&one) { [one, other] } else { [other, one] }),
    );
    let outer = sheet.walls().map(|wall| wall.cells);
    let outer = Vec::from_iter(outer.filter(|cells| !cells.iter().any(&inside)));
    let beside_highlight = |selected: usize| {
        let is_peer = |cell| {
            layout.houses_of(cell).any(|house| layout.houses_of(selected).any(|it| it == house))
        };
        let is_even =
            |wall: &[usize; 2]| !wall.contains(&selected) && is_peer(wall[0]) == is_peer(wall[1]);
        let even = Vec::from_iter(rim.iter().copied().filter(is_even));
        even.len() >= FEWEST_EVEN_WALLS && steps_alike(sheet, &even, &outer, EVEN_ALIKE_PERCENT)
    };
    sheet.side >= 6 && rim.len() >= FEWEST_WALLS && steps_alike(sheet, &rim, &outer, ALIKE_PERCENT)
        || selected.is_some_and(beside_highlight)
}

/// Each wall of the `rim` has its inner cell first. A step that most `outer` walls take too is
/// that of a chequered board.
fn steps_alike(
    sheet: &Sheet<'_>,
    rim: &[[usize; 2]],
    outer: &[[usize; 2]],
    percent: usize,
) -> bool {
    const CHEQUERED_PERCENT: usize = 66;
    let step = |&[inner, outer]: &[usize; 2], channel: usize| {
        i32::from(sheet.papers[inner][channel]) - i32::from(sheet.papers[outer][channel])
    };
    let usual = [0, 1, 2].map(|channel| percentile(rim.iter().map(|wall| step(wall, channel)), 50));
    let size = usual.iter().map(|step| step.abs()).max().unwrap_or(0);
    let is_alike = |wall: &&[usize; 2]| {
        (0..3).all(|channel| 3 * (step(wall, channel) - usual[channel]).abs() <= 2 * size)
    };
    let mut alike = rim.iter().filter(is_alike);
    let either_way =
        |&&[one, other]: &&[usize; 2]| is_alike(&&[one, other]) || is_alike(&&[other, one]);
    let is_chequered =
        outer.iter().filter(either_way).count() * 100 > outer.len() * CHEQUERED_PERCENT;
    size > SAME_PAPER.into()
        && !is_chequered
        && alike.clone().count() * 100 >= rim.len() * percent
        && alike.any(|wall| !has_digit(sheet, wall[0]))
}

/// `shares` are those of each window or diagonal, and each needs the `least`.
fn is_shaded(sheet: &Sheet<'_>, shares: &[f32], least: f32) -> bool {
    // On the smallest board, a few highlighted cells could make the pattern by chance.
    let usual = if sheet.side == 4 { 0.7 } else { 0.55 };
    let mean = shares.iter().sum::<f32>() / shares.len() as f32;
    mean >= usual && shares.iter().all(|&share| share >= least)
}

/// The share of `cells` whose colour hardly any `plain` cell has. A colour that is only behind
/// digits marks givens or equal digits, so at least one such cell must be blank, if any is.
fn share_apart(sheet: &Sheet<'_>, cells: &[usize], plain: &[usize]) -> f32 {
    let strays = usize::from(sheet.side >= 6);
    let is_apart = |cell: usize, tolerance: u8| {
        let is_alike =
            |&&other: &&usize| distance(sheet.papers[cell], sheet.papers[other]) <= tolerance;
        plain.iter().filter(is_alike).nth(strays).is_none()
    };
    let mut apart: Vec<usize> = cells.to_vec();
    apart.retain(|&cell| is_apart(cell, SAME_PAPER));
    if !apart.is_empty() {
        let tolerance = grain(sheet, plain, strays).saturating_mul(2);
        apart.retain(|&cell| is_apart(cell, tolerance));
    }
    let may_be_givens = sheet.side < 9
        && apart.iter().all(|&cell| has_digit(sheet, cell))
        && !plain.iter().any(|&cell| has_digit(sheet, cell));
    if may_be_givens { 0.0 } else { apart.len() as f32 / cells.len().max(1) as f32 }
}

/// How far the colour of a plain cell usually lies from the nearest others, as it does on a texture.
fn grain(sheet: &Sheet<'_>, plain: &[usize], strays: usize) -> u8 {
    let nearest = |&cell: &usize| {
        let others = plain.iter().map(|&other| distance(sheet.papers[cell], sheet.papers[other]));
        let mut steps: Vec<u8> = others.collect();
        steps.sort_unstable();
        // The first is the cell's own.
        steps.get(1 + strays).copied().unwrap_or(0)
    };
    percentile(plain.iter().map(nearest), 60)
}

fn has_digit(sheet: &Sheet<'_>, cell: usize) -> bool {
    const INK: u8 = 48;
    let rect = sheet.cells[cell];
    (rect.width / 4..rect.width * 3 / 4).any(|x| sheet.contrast(cell, x, rect.height / 2) >= INK)
}

/// Whether the lines round the windows are heavier than the others that part no regions.
pub fn are_windows_framed(sheet: &Sheet<'_>, layout: Layout) -> bool {
    let windows = windows(layout);
    let window_of = |cell: usize| windows.iter().position(|window| window.contains(&cell));
    let is_minor = |wall: &Wall| layout.region_of(wall.cells[0]) == layout.region_of(wall.cells[1]);
    let (frames, others): (Vec<Wall>, Vec<Wall>) = (sheet.walls().filter(is_minor))
        .partition(|wall| window_of(wall.cells[0]) != window_of(wall.cells[1]));
    let weights = |walls: &[Wall], percent| {
        percentile(walls.iter().map(|&wall| line_weight(sheet, wall)), percent)
    };
    sheet.side >= 9
        && !frames.is_empty()
        && is_plainly_heavier(weights(&frames, 10) * 2 / 3, weights(&others, 90))
}
