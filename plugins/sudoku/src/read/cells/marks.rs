//! Tells pencil marks that pass for a digit by where they stand, and by their height.

use super::evidence::{ALIKE, Evidence, LOWER, digit_height};
use super::ink::Ink;

/// Pencil marks that touch are as tall as a digit, and may even look like one. But they seldom stand
/// where the board's digits do, and no other cell shows the same shape.
pub fn weigh_places(cells: &mut [Evidence]) {
    /// How far out of line a digit may be, beyond the spread of the others, as a share of a cell.
    const SLACK: f32 = 0.06;
    let digits = cells.iter().filter(|cell| cell.is_sure_digit());
    let mut levels: Vec<f32> = digits.filter_map(|cell| Some(cell.ink.as_ref()?.level)).collect();
    if levels.len() < 3 || !has_marks(cells) {
        return;
    }
    levels.sort_by(f32::total_cmp);
    let spare = levels.len().div_ceil(8);
    let usual = levels[spare] - SLACK..=levels[levels.len() - 1 - spare] + SLACK;
    for index in 0..cells.len() {
        let Some(Ink { level, strokes, .. }) = cells[index].ink else { continue };
        let is_unknown = cells[index].suggests_no_digit();
        if cells[index].is_sure_blank() || usual.contains(&level) && !(is_unknown && strokes > 1) {
            continue;
        }
        if !has_twin(cells, index) {
            cells[index].is_in_line = false;
            cells[index].lean_to(0, if is_unknown { 0.8 } else { 0.3 });
        }
    }
}

/// A column of pencil marks, such as 1, 4 and 7, is narrow and stands wholly to one side of where
/// the board's digits do.
pub fn weigh_side_columns(cells: &mut [Evidence]) {
    const ASIDE: f32 = 0.1;
    let digits = cells.iter().filter(|cell| cell.is_sure_digit());
    let mut places: Vec<f32> = digits.filter_map(|cell| Some(cell.ink.as_ref()?.place)).collect();
    if places.len() < 3 || !has_marks(cells) {
        return;
    }
    places.sort_by(f32::total_cmp);
    let usual = places[places.len() / 2];
    let is_side_column = |ink: &Ink| {
        let offset = (ink.place - usual).abs();
        ink.width * 2.0 < ink.height && offset > ASIDE.max(ink.width / 2.0)
    };
    for index in 0..cells.len() {
        let cell = &cells[index];
        // A real 1 is as narrow, and is left to the model.
        let is_suspect = cell.likeliest() > 1 && cell.ink.as_ref().is_some_and(is_side_column);
        if is_suspect && !has_twin(cells, index) {
            cells[index].is_in_line = false;
            cells[index].lean_to(0, 1.0);
        }
    }
}

/// The pencil mark in the middle of a cell is a 5. So where several 5s are lower than the other 5s,
/// and no other digit is, they are marks and no entries in a smaller font.
pub fn weigh_low_fives(cells: &mut [Evidence]) {
    const FEWEST: usize = 3;
    let Some(height) = digit_height(cells) else { return };
    let is_five = |cell: &&Evidence| cell.likeliest() == 5;
    let all_fives = cells.iter().filter(is_five).count();
    let is_low = |cell: &&mut Evidence| {
        cell.likeliest() != 0 && cell.ink.as_ref().is_some_and(|ink| ink.height < LOWER * height)
    };
    let (fives, others): (Vec<_>, Vec<_>) =
        cells.iter_mut().filter(is_low).partition(|cell| cell.likeliest() == 5);
    if (FEWEST..all_fives).contains(&fives.len()) && !others.iter().any(|cell| cell.is_sure()) {
        fives.into_iter().for_each(|cell| cell.lean_to(0, 1.0));
    }
}

fn has_marks(cells: &[Evidence]) -> bool {
    cells.iter().any(|cell| cell.is_sure_blank() && cell.ink.is_some())
}

/// Whether another cell surely shows a digit of the same shape.
fn has_twin(cells: &[Evidence], index: usize) -> bool {
    let mut others = cells.iter().enumerate().filter(|&(other, _)| other != index);
    others.any(|(_, other)| other.is_sure_digit() && cells[index].likeness(other) >= ALIKE)
}
