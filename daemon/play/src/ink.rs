//! Compares the ink of cells, with no model, so that it works in any font.

use std::ops::Range;

use puzzled_model::alike::Outline;
use puzzled_sdk::Frame;
use puzzled_vision::glyph::{Glyph, SIDE, middle};

use crate::Reading;

/// The least cosine between two glyphs of the same ink in the same place.
const SAME_INK: f64 = 0.85;
/// A glyph without the rim, where grid lines and outlines lie.
const INSIDE: Range<usize> = 3..SIDE - 3;
const CLEAR_OF_OUTLINE: Range<usize> = 6..SIDE - 6;
/// Where every digit has ink, and no ring around the cell has.
const CENTRE: Range<usize> = 9..SIDE - 9;
/// The least change of a pixel, of 255, that is ink coming or going.
const NEW_INK: u8 = 100;
const WIDEST_CARET: usize = 2;
const SHORTEST_CARET: usize = 8;
/// A board that keeps this share of an earlier one's ink is that board, played on.
const SAME_BOARD_PERCENT: usize = 80;

pub(crate) const BLANK: Glyph = Glyph([0; SIDE * SIDE]);

/// Whether two glyphs show the same shape, whatever its colour.
pub(crate) fn same_ink(a: &Glyph, b: &Glyph) -> bool {
    if !a.has_ink() || !b.has_ink() {
        return a.has_ink() == b.has_ink();
    }
    let dot = |a: &Glyph, b: &Glyph| {
        f64::from(a.0.iter().zip(&b.0).map(|(a, b)| u32::from(*a) * u32::from(*b)).sum::<u32>())
    };
    dot(a, b) >= SAME_INK * (dot(a, a) * dot(b, b)).sqrt()
}

/// Whether two pictures of a cell show the same in the middle, where no highlight draws.
pub(crate) fn same_content(a: Frame<'_>, b: Frame<'_>) -> bool {
    let [a, b] = [a, b].map(middle);
    a.rows().eq(b.rows()) || same_ink(&Glyph::cut(a), &Glyph::cut(b))
}

/// What has come or gone in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InkChange {
    None,
    /// A tall thin bar.
    Caret,
    /// A ring around the cell's middle.
    Ring,
    /// A digit, a pencil mark, or anything else.
    Mark,
}

pub(crate) fn ink_change(now: &Glyph, before: &Glyph) -> InkChange {
    // A terminal's cursor is no mark, whether it comes or goes.
    let [now, before] = [now, before].map(|glyph| if is_solid(glyph) { &BLANK } else { glyph });
    let differs =
        |x: usize, y: usize| has_come_or_gone(now.0[y * SIDE + x], before.0[y * SIDE + x]);
    let extent = |within: Range<usize>| {
        let columns = within.clone().filter(|x| within.clone().any(|y| differs(*x, y))).count();
        let rows = within.clone().filter(|y| within.clone().any(|x| differs(x, *y))).count();
        (columns, rows)
    };
    let (columns, rows) = extent(INSIDE);
    // A text input gets an outline along with its caret.
    let (inner_columns, inner_rows) = extent(CLEAR_OF_OUTLINE);
    if rows < 2 && columns <= WIDEST_CARET {
        InkChange::None
    } else if inner_columns <= WIDEST_CARET && inner_rows >= SHORTEST_CARET {
        InkChange::Caret
    } else if extent(CENTRE) == (0, 0) && columns.max(rows) > SIDE / 2 {
        InkChange::Ring
    } else {
        InkChange::Mark
    }
}

/// A glyph's darkest ink is full, so grey pencil marks grow fainter beside a black caret.
fn has_come_or_gone(one: u8, other: u8) -> bool {
    one.abs_diff(other) > NEW_INK && one.min(other) <= one.max(other) / 3
}

pub(crate) fn has_new_mark(now: &Glyph, before: &Glyph) -> bool {
    ink_change(now, before) == InkChange::Mark
}

/// Whether the ink is a filled block, as a terminal's cursor is. A badge has its digit for a hole.
fn is_solid(glyph: &Glyph) -> bool {
    const WIDER_THAN_STROKE: usize = 7;
    let is_ink = |x: usize, y: usize| glyph.0[y * SIDE + x] > NEW_INK;
    let has_hole = |y: usize| {
        let from_block = CLEAR_OF_OUTLINE.skip_while(|x| !is_ink(*x, y));
        from_block.skip_while(|x| is_ink(*x, y)).any(|x| is_ink(x, y))
    };
    let widths = CENTRE.map(|y| INSIDE.filter(|x| is_ink(*x, y)).count());
    let [least, most] = [widths.clone().min(), widths.max()].map(Option::unwrap_or_default);
    // Where it covers half of the cell, neither it nor the paper passes for the background.
    let is_all_ink =
        10 * glyph.0.iter().filter(|level| **level > NEW_INK).count() >= 9 * SIDE * SIDE;
    is_all_ink
        || (least >= WIDER_THAN_STROKE && most <= least + 1 && !CENTRE.into_iter().any(has_hole))
}

/// A board as it was once read, to know it again wherever it is and however far it is played.
pub struct KnownBoard {
    text: Option<String>,
    outlines: Vec<Option<Outline>>,
}

impl KnownBoard {
    pub fn of(reading: &Reading) -> Self {
        let outline = |cell| Outline::of(&reading.glyph(cell)?);
        let outlines = (0..reading.plan.cells.len()).map(outline).collect();
        Self { text: reading.plan.board.clone(), outlines }
    }

    /// Whether the plugin wrote both boards the same.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.text == other.text
    }

    /// Whether nearly all of this board's ink is still in place in a `later` one. The text cannot
    /// tell: in a font that is not understood, a mere highlight changes it.
    pub fn is_kept_in(&self, later: &Self) -> bool {
        let pairs = self.outlines.iter().zip(&later.outlines);
        let inked = pairs.filter_map(|(then, now)| then.as_ref().zip(now.as_ref()));
        let kept = inked.filter(|(then, now)| then.is_twin_of(now)).count();
        let all = self.outlines.iter().flatten().count();
        all > 0 && kept * 100 >= all * SAME_BOARD_PERCENT
    }
}

/// Whether a later picture of the whole window has the reading's ink in every cell.
pub fn still_shows(later: Frame<'_>, reading: &Reading) -> bool {
    reading.plan.cells.iter().all(|cell| {
        let crops = reading.image.frame().crop(cell.rect).zip(later.crop(cell.rect));
        crops.is_some_and(|(then, now)| same_content(then, now))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caret_is_seen_among_pencil_marks_that_pale_beside_it() {
        let marked = |level: u8, has_caret: bool| {
            Glyph(std::array::from_fn(|at| match (at % SIDE, at / SIDE) {
                (16, 8..24) if has_caret => 255,
                (8..13 | 19..24, 9..14) => level,
                _ => 0,
            }))
        };
        assert_eq!(ink_change(&marked(120, true), &marked(255, false)), InkChange::Caret);
        assert_eq!(ink_change(&marked(0, true), &marked(255, false)), InkChange::Mark);
    }

    #[test]
    fn a_block_is_no_mark_but_a_badge_with_an_even_stroke_is() {
        let drawn = |is_ink: fn(usize) -> bool| {
            Glyph(std::array::from_fn(|at| if is_ink(at % SIDE) { 255 } else { 0 }))
        };
        assert!(!has_new_mark(&drawn(|x| (7..21).contains(&x)), &BLANK));
        assert!(has_new_mark(&drawn(|x| (7..21).contains(&x) && !(12..15).contains(&x)), &BLANK));
    }
}
