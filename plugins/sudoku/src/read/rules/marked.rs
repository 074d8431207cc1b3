//! A second opinion on the cells of a variant, from a model that knows its lines and sums.
//!
//! Painting those out may take a part of the digit with them, or leave scraps. This model sees the
//! cell as it is.

use std::sync::LazyLock;

use puzzled_model::network::Network;
use puzzled_model::onnx;
use puzzled_sdk::{Frame, Rect};
use puzzled_vision::glyph::Glyph;

use crate::read::cells::evidence::{Evidence, LEGIBLE, SURE};
use crate::read::cells::ink::Ink;
use crate::read::cells::markings::Markings;
use crate::read::symbols::widen;

static MODEL: LazyLock<Network> = LazyLock::new(|| {
    onnx::decode(include_bytes!("../../../../../data/marked.onnx"))
        .expect("the trainer wrote the shipped model")
});

// The odds that are left for a reading that one of the two rules out.
/// Where the first opinion is no sure digit, cleaning may have spoilt one.
const SPOILT: f32 = 0.03;
const UNFORESEEN: f32 = 0.002;

/// Weighs the cells that a line crosses, the doubtful ones, those whose ink is in pieces, and the
/// digits that may have lost a corner with their sum.
pub fn weigh(markings: &Markings, shown: &[(Frame<'_>, Rect)], cells: &mut [Evidence]) {
    let meets_sum = |index: usize, ink: &Ink| {
        let Rect { width, height, .. } = shown[index].1;
        let left = width as f32 / 2.0 + (ink.place - 0.5 - ink.width / 2.0) * height as f32;
        let top = ink.rows().start * height as f32;
        let reaches = |sum: Rect| left as i32 <= sum.right() && top as i32 <= sum.bottom();
        markings.sum_in(index).is_some_and(reaches)
    };
    let is_asked = |&index: &usize| {
        let is_crossed = markings.lines.iter().any(|line| line.cell == index);
        let cell = &cells[index];
        let is_suspect = |ink: &Ink| {
            is_crossed || cell.likeliest() != 0 && (ink.strokes > 1 || meets_sum(index, ink))
        };
        !cell.is_sure() || cell.ink.as_ref().is_some_and(is_suspect)
    };
    let asked = Vec::from_iter((0..cells.len()).filter(is_asked));
    if asked.is_empty() {
        return;
    }
    let glyphs = Vec::from_iter(asked.iter().map(|&index| Glyph::cut(shown[index].0)));
    for (index, opinion) in asked.into_iter().zip(MODEL.classify(&glyphs)) {
        let own = cells[index].odds;
        let floor = if cells[index].is_sure_digit() { UNFORESEEN } else { SPOILT };
        let both: [f32; 10] =
            std::array::from_fn(|digit| (own[digit] + floor) * (opinion[digit] + UNFORESEEN));
        // Ink that neither knows is no likelier for the two agreeing on its least unlikely reading.
        if own.iter().chain(&opinion).all(|&odds| odds < LEGIBLE) {
            continue;
        }
        let whole: f32 = both.iter().sum();
        cells[index].odds = widen(both.map(|odds| odds / whole));
    }
}

/// How many of these cells surely show a digit, whatever else is drawn in them.
pub fn count_digits<'a>(cells: impl Iterator<Item = Frame<'a>>) -> usize {
    let glyphs = Vec::from_iter(cells.map(Glyph::cut).filter(Glyph::has_ink));
    if glyphs.is_empty() {
        return 0;
    }
    MODEL.classify(&glyphs).iter().filter(|odds| odds[1..].iter().any(|&odds| odds >= SURE)).count()
}
