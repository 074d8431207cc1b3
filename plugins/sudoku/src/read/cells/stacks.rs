//! Tells a killer's crowded pencil marks from digits.
//!
//! A sum leaves them so little room that they run together, and a column of three looks like a 1.
//! There may be no digit on the board to measure them against.

use std::ops::Range;

use puzzled_sdk::Frame;
use puzzled_sdk::colour::distance;

use super::evidence::Evidence;
use super::ink::Ink;
use crate::read::rules::sheet::{paper, percentile};

/// Fewer cells with marks do not show where marks stand.
const FEWEST_MARKED: usize = 3;

/// Fewer digits do not show what one looks like, so any in pieces is in doubt.
const FEWEST_DIGITS: usize = 3;

/// How far marks may stray beyond the others, as a share of the cell.
const SLACK: f32 = 0.04;

/// Ink under this share of a cell's height is no digit beside two that are [`TALLER`] times as high.
const LOW: f32 = 0.36;
const TALLER: f32 = 1.25;

/// Makes a blank of ink that stands where the marks do, and is not one whole digit.
pub fn weigh(cells: &mut [Evidence], pictures: &[Frame<'_>]) {
    let Some(rows) = rows_of_marks(cells) else { return };
    let digits = cells.iter().filter(|cell| cell.is_sure_digit());
    let mut heights = Vec::from_iter(digits.filter_map(|cell| Some(cell.ink.as_ref()?.height)));
    heights.sort_by(|one, other| other.total_cmp(one));
    let digit_height = heights.get(1).copied().unwrap_or(0.0);
    for (cell, &picture) in cells.iter_mut().zip(pictures) {
        let Some(ink) = cell.ink.as_ref().filter(|_| cell.odds_of(0) < 1.0) else { continue };
        let is_among_marks = rows.start <= ink.rows().start && ink.rows().end <= rows.end;
        let is_small = ink.height < LOW && TALLER * ink.height <= digit_height;
        let is_no_digit = || {
            let is_in_pieces = !cell.is_sure() && ink.strokes > 1;
            cell.likeliest() == 0 || is_small || is_in_pieces || gaps(picture, ink) >= 2
        };
        if is_among_marks && is_no_digit() {
            cell.lean_to(0, 1.0);
        } else if ink.strokes > 1 && heights.len() < FEWEST_DIGITS {
            cell.lean_to(0, 0.5);
        }
    }
}

fn rows_of_marks(cells: &[Evidence]) -> Option<Range<f32>> {
    let blanks = cells.iter().filter(|cell| cell.is_sure_blank());
    let rows = Vec::from_iter(blanks.filter_map(|cell| Some(cell.ink.as_ref()?.rows())));
    let top = percentile(rows.iter().map(|rows| rows.start), 10);
    let bottom = percentile(rows.iter().map(|rows| rows.end), 90);
    (rows.len() >= FEWEST_MARKED).then_some(top - SLACK..bottom + SLACK)
}

/// How often the ink fades from one row of pixels to the next and comes back. Every row of a digit
/// has a stroke, and the glyph that the model sees is too coarse to show this.
fn gaps(picture: Frame<'_>, ink: &Ink) -> usize {
    const FADED_PERCENT: u32 = 55;
    let paper = paper(picture, picture.bounds());
    let pixels = |share: f32| (share * picture.height() as f32) as usize;
    let strongest = |y: usize| {
        let contrast = |&[red, green, blue, _]: &[u8; 4]| distance([red, green, blue], paper);
        picture.row(y).iter().map(contrast).max().map_or(0, u32::from)
    };
    let rows = pixels(ink.rows().start)..pixels(ink.rows().end).min(picture.height());
    let levels = Vec::from_iter(rows.map(strongest));
    let usual = percentile(levels.iter().copied(), 70);
    let is_inked = |level: &u32| level * 100 >= usual * FADED_PERCENT;
    let runs = levels.chunk_by(|one, other| is_inked(one) == is_inked(other));
    runs.filter(|run| is_inked(&run[0])).count().saturating_sub(1)
}
