//! Tells pencil marks on coloured discs or squares, and badges, from digits.
//!
//! Two discs that touch look like an 8 to the model. But they are solid where a digit has strokes,
//! and they do not stand where the board's digits do.

use std::ops::Range;

use puzzled_sdk::Frame;
use puzzled_vision::glyph::{Glyph, SIDE};

use super::bars;
use super::evidence::Evidence;
use super::ink::{self, Ink, Pixels};
use super::style::{CellStyle, distance};

/// The side of the square that fits in the smallest patch, in pixels of a glyph.
const SMALLEST: usize = 6;

/// Lower cells have no room for a mark on a patch, and blur makes their digits solid. In pixels.
const LOWEST_CELL: usize = 28;

/// Inks that are nearer are one colour.
const SAME_INK: i32 = 32;

/// The most digits whose strokes are measured for comparison.
const COMPARED: usize = 7;

/// How far a digit may fall short of the others at its top or bottom, as a share of the cell.
const SLACK: f32 = 0.05;

/// A patch with room for a digit is this many times as high as one.
const ROOMY: f32 = 1.15;

/// How far such a patch may lie from the middle of the digits, as a share of the cell.
const OFF_CENTRE: f32 = 0.1;

/// The pixels of a glyph, each way, that a patch in the middle of the cell covers.
const MIDDLE: Range<usize> = 11..SIDE - 11;

/// Makes a blank of each cell that has a patch, and nothing that may be a digit.
pub fn weigh(cells: &mut [Evidence], pictures: &[Frame<'_>]) {
    if pictures.iter().all(|picture| picture.height() < LOWEST_CELL) {
        return;
    }
    let inks =
        cells.iter().filter(|cell| cell.is_sure_digit()).filter_map(|cell| cell.ink.as_ref());
    let Some(line) = DigitLine::of(inks) else { return };
    let is_suspect = |&index: &usize| {
        let cell = &cells[index];
        let is_odd = |ink: &Ink| !line.is_covered_by(&ink.rows()) || ink.height >= line.roomy();
        !cell.is_sure() || cell.is_sure_digit() && cell.ink.as_ref().is_some_and(is_odd)
    };
    let (suspects, others): (Vec<usize>, Vec<usize>) = (0..cells.len()).partition(is_suspect);
    let patched = suspects.into_iter().filter_map(|index| {
        let strokes = bare_strokes(pictures[index]);
        let is_bare = !strokes.iter().any(|stroke| line.may_be_digit(stroke));
        let side = thickest(&strokes);
        let is_solid = strokes.iter().any(|stroke| largest_square(*stroke) >= SMALLEST);
        (is_bare && side >= SMALLEST).then_some((index, side, is_solid))
    });
    let mut patched: Vec<(usize, usize, bool)> = patched.collect();
    if patched.is_empty() {
        return;
    }
    let digits = others.into_iter().filter(|&index| cells[index].is_sure_digit());
    // The counters of a small, bold character fill in as a mark on a disc does.
    let ink_of = |index: usize| CellStyle::of(pictures[index]).ink;
    let inks = Vec::from_iter(digits.clone().map(ink_of));
    patched.retain(|&(index, _, is_solid)| {
        let own = ink_of(index);
        is_solid || inks.iter().all(|&other| distance(own, other) > SAME_INK)
    });
    let digits = digits.take(COMPARED);
    let mut sides: Vec<usize> =
        digits.map(|index| thickest(&ink::pale_strokes(&Glyph::cut(pictures[index])))).collect();
    sides.sort_unstable();
    let Some(usual) = sides.get(sides.len() / 3) else { return };
    for (index, ..) in patched.into_iter().filter(|(_, side, _)| side * 2 >= usual * 3) {
        cells[index].lean_to(0, 1.0);
    }
}

/// A caret or an underline that touches a small 8 would make it as tall as two discs.
fn bare_strokes(picture: Frame<'_>) -> Vec<Pixels> {
    let erased = bars::erase(picture);
    let bared = erased
        .as_ref()
        .and_then(|pixels| Frame::new(pixels.as_flattened(), picture.width(), picture.height()));
    ink::pale_strokes(&Glyph::cut(bared.unwrap_or(picture)))
}

/// The heights in a cell that most of the board's digits cover.
struct DigitLine(Range<f32>);

impl DigitLine {
    fn of<'a>(digits: impl Iterator<Item = &'a Ink>) -> Option<Self> {
        let (mut tops, mut bottoms): (Vec<f32>, Vec<f32>) =
            digits.map(Ink::rows).map(|rows| (rows.start, rows.end)).unzip();
        tops.sort_by(f32::total_cmp);
        bottoms.sort_by(f32::total_cmp);
        // Old-style figures reach up or down, so only what two in three share counts.
        let count = tops.len();
        (count >= 3).then(|| Self(tops[count * 2 / 3]..bottoms[count / 3]))
    }

    fn roomy(&self) -> f32 {
        ROOMY * (self.0.end - self.0.start)
    }

    fn is_covered_by(&self, rows: &Range<f32>) -> bool {
        rows.start <= self.0.start + SLACK && rows.end >= self.0.end - SLACK
    }

    /// Whether it may be a digit, or a disc with one on it.
    fn may_be_digit(&self, stroke: &Pixels) -> bool {
        let [columns, rows] = ink::spans(stroke);
        let width = columns.end - columns.start;
        let height = rows.end - rows.start;
        if !self.is_covered_by(&rows) || columns.start > 0.6 || columns.end < 0.4 {
            return false;
        }
        if thickness(&middle_of(stroke)) < SMALLEST {
            return true;
        }
        if height < self.roomy() {
            // A bold 8 is solid too, but not as round as a badge.
            return width < 0.9 * height;
        }
        let sideways = columns.start.midpoint(columns.end) - 0.5;
        let downwards = rows.start.midpoint(rows.end) - self.0.start.midpoint(self.0.end);
        sideways.abs().max(downwards.abs()) <= OFF_CENTRE && (0.6..1.4).contains(&(width / height))
    }
}

fn middle_of(stroke: &Pixels) -> Pixels {
    let columns = MIDDLE.fold(0, |bits, x| bits | 1 << x);
    std::array::from_fn(|y| if MIDDLE.contains(&y) { stroke[y] & columns } else { 0 })
}

fn thickest(strokes: &[Pixels]) -> usize {
    strokes.iter().map(thickness).max().unwrap_or(0)
}

/// The side of the largest square within a stroke, once a mark in the paper's colour is filled in.
fn thickness(stroke: &Pixels) -> usize {
    // Growing adds a pixel at each side.
    largest_square(ink::grown(stroke)).saturating_sub(2)
}

fn largest_square(stroke: Pixels) -> usize {
    let shrunk = |pixels: &Pixels| {
        let narrow = pixels.map(|row| row & row >> 1);
        Some(std::array::from_fn(|y| narrow[y] & narrow.get(y + 1).unwrap_or(&0)))
    };
    let steps = std::iter::successors(Some(stroke), shrunk);
    steps.take_while(|pixels| *pixels != [0; SIDE]).count()
}
