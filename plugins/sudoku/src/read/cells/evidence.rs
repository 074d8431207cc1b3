//! Weighs the model's odds for each cell against the other cells of the board.

use puzzled_sdk::Frame;

use super::ink::Ink;
use super::style::CellStyle;
use crate::board::{Layout, MAX_SIDE};
use crate::read::symbols::ValueOdds;

/// A cell whose likeliest reading is less probable than this is doubtful.
pub const SURE: f32 = 0.9;

/// Under these odds the model sees nothing that it knows: a pointer, a letter, a stain.
pub const LEGIBLE: f32 = 0.3;

/// From this likeness, two cells show the same character.
pub const TWIN: f32 = 0.985;

/// From this likeness, a cell is evidence about another.
pub(super) const ALIKE: f32 = 0.975;

/// Under this likeness, two cells show different characters or different fonts.
const UNLIKE: f32 = 0.85;

/// How much nearer a look-alike must be than any cell with another digit.
const CLEAR_LEAD: f32 = 0.02;

// Heights, as shares of the height of the board's digits.
const PENCIL_MARK: f32 = 0.6;
const PERHAPS_PENCIL_MARK: f32 = 0.68;
pub(super) const LOWER: f32 = 0.85;
const CARET: f32 = 1.2;
const FULL_SIZE: std::ops::RangeInclusive<f32> = 0.78..=1.3;

/// Ink that fills this share of a cell's height is no pencil mark, however large the digits are.
const TALLEST_PENCIL_MARK: f32 = 0.42;

/// Under this share of a cell's height, the model cannot tell a digit from a pencil mark.
pub const SMALLEST_DIGIT: f32 = 0.32;

/// All that the picture says about one cell.
#[derive(Clone)]
pub struct Evidence {
    pub odds: ValueOdds,
    pub ink: Option<Ink>,
    /// False for ink that stands higher or lower than the board's digits do.
    pub is_in_line: bool,
}

impl Evidence {
    pub fn new(ink: Option<Ink>, odds: ValueOdds) -> Self {
        Self { odds, ink, is_in_line: true }
    }

    /// For a cell that is known to show `digit`.
    pub fn certain(digit: u8) -> Self {
        Self::new(None, std::array::from_fn(|value| f32::from(value == usize::from(digit))))
    }

    pub fn likeliest(&self) -> u8 {
        let best = |best: (u8, f32), next: (u8, f32)| if next.1 > best.1 { next } else { best };
        (0..).zip(self.odds).fold((0, 0.0), best).0
    }

    pub fn odds_of(&self, digit: u8) -> f32 {
        self.odds[usize::from(digit)]
    }

    pub fn confidence(&self) -> f32 {
        self.odds_of(self.likeliest())
    }

    pub fn is_sure(&self) -> bool {
        self.confidence() >= SURE
    }

    pub fn is_sure_digit(&self) -> bool {
        self.is_sure() && self.likeliest() != 0
    }

    pub fn is_sure_blank(&self) -> bool {
        self.is_sure() && self.likeliest() == 0
    }

    pub fn suggests_no_digit(&self) -> bool {
        self.odds[1..].iter().all(|&odds| odds < LEGIBLE)
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        self.ink.as_ref().zip(other.ink.as_ref()).map_or(0.0, |(one, other)| one.likeness(other))
    }

    /// Whether it holds a stroke as tall as the board's digits.
    pub fn is_full_size(&self, digit_height: f32) -> bool {
        self.ink
            .as_ref()
            .is_some_and(|ink| FULL_SIZE.contains(&(ink.tallest_stroke / digit_height)))
    }

    pub fn towers_over(&self, digit_height: f32) -> bool {
        self.ink.as_ref().is_some_and(|ink| ink.tallest_stroke > CARET * digit_height)
    }

    /// Moves `share` of the probability to `digit`.
    pub fn lean_to(&mut self, digit: u8, share: f32) {
        self.odds = self.odds.map(|odds| odds * (1.0 - share));
        self.odds[usize::from(digit)] += share;
    }

    /// The model sees one cell at a time, so it cannot know how tall this board's digits are.
    pub fn weigh_size(&mut self, digit_height: f32) {
        let Some(Ink { height, tallest_stroke, utmost_height, width, .. }) = self.ink else {
            return;
        };
        // The model sees the pale parts of a digit too.
        let is_pale_digit = self.likeliest() != 0
            && !self.suggests_no_digit()
            && (TALLEST_PENCIL_MARK..CARET * digit_height).contains(&utmost_height);
        let height = if is_pale_digit { height.max(utmost_height) } else { height };
        let is_under =
            |height: f32, share: f32| height < TALLEST_PENCIL_MARK.min(share * digit_height);
        // A faint digit may fall into short strokes too, so those count only if the model agrees.
        let may_be_marks = is_under(tallest_stroke, PENCIL_MARK)
            && (self.likeliest() == 0 || self.suggests_no_digit());
        let is_small = height < SMALLEST_DIGIT && height < FULL_SIZE.start() * digit_height;
        let may_be_caret = height > CARET * digit_height && width * 5.0 < height;
        if is_under(height, PENCIL_MARK) || may_be_marks {
            self.lean_to(0, 1.0);
        } else if is_under(height, PERHAPS_PENCIL_MARK) || is_small || may_be_caret {
            self.lean_to(0, 0.5);
        } else if self.is_full_size(digit_height) && self.likeliest() > 1 && self.is_in_line {
            // Not for a 1, which a caret resembles in shape and in size.
            let blank = std::mem::take(&mut self.odds[0]);
            self.odds = self.odds.map(|odds| odds / (1.0 - blank));
        }
    }

    /// Beside tiny digits, pencil marks are only a little lower. The one that stands alone in the
    /// middle is most often a 5, which no font draws lower than its other digits.
    pub fn weigh_size_among_tiny_digits(&mut self, digit_height: f32) {
        if self.ink.as_ref().is_some_and(|ink| ink.height < LOWER * digit_height) {
            self.lean_to(0, if self.likeliest() == 5 { 1.0 } else { 0.5 });
        }
    }

    /// The digit of the `known` cell that this one clearly resembles most.
    pub fn look_alike<'a>(&self, known: impl Iterator<Item = (&'a Self, u8)>) -> Option<u8> {
        self.ink.as_ref()?;
        let mut nearest = [0.0_f32; MAX_SIDE + 1];
        for (other, digit) in known.filter(|&(_, digit)| digit != 0) {
            let nearest = &mut nearest[usize::from(digit)];
            *nearest = nearest.max(self.likeness(other));
        }
        let mut ranked: Vec<(u8, f32)> = (0..).zip(nearest).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        let [(digit, best), (_, second)] = [ranked[0], ranked[1]];
        // With no cell of its own digit to compare, a 3 would be taken for the nearest 8.
        let own = self.likeliest();
        let has_peer = own != 0 && own != digit && nearest[usize::from(own)] > 0.0;
        (best >= if has_peer { ALIKE } else { TWIN } && best - second >= CLEAR_LEAD)
            .then_some(digit)
    }
}

/// The height of the board's digits, as a share of a cell's. Lone pencil marks may be many, so it
/// is taken above the median.
pub fn digit_height(cells: &[Evidence]) -> Option<f32> {
    let digits = cells.iter().filter(|cell| cell.is_sure_digit());
    let mut heights: Vec<f32> = digits.filter_map(|cell| Some(cell.ink.as_ref()?.height)).collect();
    heights.sort_by(f32::total_cmp);
    (heights.len() >= 3).then(|| heights[heights.len() * 2 / 3])
}

/// A glyph is scaled to full contrast, so the model cannot tell the grain of a textured blank
/// from a stain. The board's digits show how strong real ink is.
pub fn weigh_faintness(cells: &mut [Evidence], pictures: &[Frame<'_>]) {
    const COMPARED: usize = 7;
    const FAINT_PERCENT: i32 = 35;
    let is_unknown = |cell: &Evidence| !cell.is_sure() && cell.suggests_no_digit();
    if !cells.iter().any(is_unknown) {
        return;
    }
    let digits = cells.iter().zip(pictures).filter(|(cell, _)| cell.is_sure_digit());
    let strengths = digits.take(COMPARED).map(|(_, &picture)| CellStyle::of(picture).strength());
    let Some(weakest) = strengths.min() else { return };
    for (cell, &picture) in cells.iter_mut().zip(pictures) {
        if is_unknown(cell) && CellStyle::of(picture).strength() * 100 < weakest * FAINT_PERCENT {
            cell.lean_to(0, 1.0);
        }
    }
}

/// Settles a doubtful cell that its look-alikes agree with, and unsettles one that they do not.
pub fn weigh_look_alikes(cells: &mut [Evidence]) {
    let sure: Vec<u8> =
        cells.iter().map(|cell| if cell.is_sure() { cell.likeliest() } else { 0 }).collect();
    let look_alike = |(index, cell): (usize, &Evidence)| {
        let others = cells.iter().zip(sure.iter().copied()).enumerate();
        cell.look_alike(others.filter(|&(other, _)| other != index).map(|(_, known)| known))
    };
    let weighed = |(index, cell): (usize, &Evidence)| {
        let mut weighed = cell.clone();
        match look_alike((index, cell)) {
            Some(digit) if digit == cell.likeliest() => {
                let alike = cells.iter().filter(|other| cell.likeness(other) >= ALIKE);
                let surest =
                    alike.max_by(|one, other| one.odds_of(digit).total_cmp(&other.odds_of(digit)));
                weighed.odds = surest.unwrap_or(cell).odds;
            }
            // The twin of a digit is no blank, unless it is a caret beside a bare 1.
            Some(digit) if digit != 1 && cell.likeliest() == 0 => weighed.lean_to(digit, 1.0),
            Some(digit) => weighed.lean_to(digit, 0.45),
            None => {}
        }
        weighed.odds
    };
    let odds: Vec<ValueOdds> = cells.iter().enumerate().map(weighed).collect();
    cells.iter_mut().zip(odds).for_each(|(cell, odds)| cell.odds = odds);
}

/// In a font whose every 1 is read as 7, the look-alikes all agree. What shows is a digit with two
/// shapes while another digit is missing, so either shape may be the missing digit.
pub fn weigh_missing_digits(cells: &mut [Evidence], layout: Layout) {
    /// The model's odds for the missing digit single out one shape when they differ this much.
    const TELLING: f32 = 20.0;
    let read: Vec<u8> = cells.iter().map(Evidence::likeliest).collect();
    for missing in layout.digits().filter(|digit| !read.contains(digit)) {
        for digit in layout.digits() {
            let alike = (0..cells.len()).filter(|&cell| read[cell] == digit);
            let alike: Vec<usize> = alike.filter(|&cell| cells[cell].ink.is_some()).collect();
            let odds = |cell: usize| cells[cell].odds_of(missing);
            let is_suspect = |&cell: &usize| {
                alike.iter().any(|&other| {
                    let likeness = cells[cell].likeness(&cells[other]);
                    likeness > 0.0 && likeness < UNLIKE && odds(cell) * TELLING >= odds(other)
                })
            };
            let suspects: Vec<usize> = alike.iter().copied().filter(is_suspect).collect();
            for cell in suspects {
                cells[cell].lean_to(missing, 0.2);
            }
        }
    }
}
