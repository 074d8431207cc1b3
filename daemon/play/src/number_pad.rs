//! On-screen number pads, beside the board or in a pop-over: finding one, and its keys.

mod layout;
mod marks;
mod pop_over;

use std::rc::Rc;

use puzzled_sdk::{Frame, Rect};
use puzzled_vision::glyph::Glyph;

use crate::guard::BoardGuard;
use crate::ink::same_ink;
use crate::{Context, Reading, Stop};
pub use pop_over::AwaitedPad;

const MIN_PROBABILITY: f32 = 0.6;

/// A window with more lone marks than this is read only near the board.
const MAX_MARKS: usize = 300;

/// A key this near to its place is pressed as well there.
const SAME_PLACE: u32 = 2;

#[derive(Clone)]
pub struct NumberPad(Vec<PadKey>);

#[derive(Clone)]
struct PadKey {
    digit: u8,
    /// The digit's ink, in the window.
    rect: Rect,
    /// `None` where the profile vouches for the key.
    glyph: Option<Glyph>,
}

/// Whether a number pad with plain digits is beside a board that has cells.
pub fn has_number_pad(context: Context<'_>, reading: Rc<Reading>) -> Result<bool, Stop> {
    Ok(NumberPad::beside_board(&mut BoardGuard::new(context, reading))?.is_some())
}

impl NumberPad {
    /// The pad that the profile places, or else the one in the last reading.
    pub fn beside_board(guard: &mut BoardGuard<'_>) -> Result<Option<Self>, Stop> {
        let reading = guard.reading();
        let alphabet = guard.alphabet();
        let digits = alphabet.keys();
        // A pad that was placed for a 9×9 board says nothing of a larger one's.
        if guard.site.pad.is_empty() || !alphabet.is_plain() && guard.site.pad.len() != digits.len()
        {
            return Self::outside_board(guard, reading.image.frame());
        }
        let half = guard.cells()[0].rect.height / 6;
        let places = guard
            .site
            .pad
            .iter()
            .filter_map(|key| key.locate(reading.window(), reading.plan.bounds));
        let keys = digits.into_iter().zip(places).map(|(digit, at)| PadKey {
            digit,
            rect: Rect::new(at.x, at.y, 1, 1).inset(-half),
            glyph: None,
        });
        Ok(Some(Self(keys.collect())))
    }

    fn outside_board(guard: &mut BoardGuard<'_>, frame: Frame<'_>) -> Result<Option<Self>, Stop> {
        let board = guard.area();
        let near = board.inset(-board.width.max(board.height));
        Self::find(guard, frame, near, |key| board.intersection(key.rect).is_none())
    }

    pub fn has(&self, digit: u8) -> bool {
        self.key(digit).is_some()
    }

    pub fn key(&self, digit: u8) -> Option<Rect> {
        self.0.iter().find(|key| key.digit == digit).map(|key| key.rect)
    }

    pub fn has_key_in(&self, area: Rect) -> bool {
        self.0.iter().any(|key| area.intersection(key.rect).is_some())
    }

    pub fn shifted(&self, right: i32, down: i32) -> Self {
        let shifted = |key: &PadKey| PadKey { rect: key.rect.shifted(right, down), ..key.clone() };
        Self(self.0.iter().map(shifted).collect())
    }

    /// Whether it has all the `other` pad's keys, in their places.
    pub fn lies_on(&self, other: &Self) -> bool {
        other.0.iter().all(|key| {
            let wanted = key.rect.centre();
            let found = self.key(key.digit).map(Rect::centre);
            found.is_some_and(|at| {
                at.x.abs_diff(wanted.x).max(at.y.abs_diff(wanted.y)) <= SAME_PLACE
            })
        })
    }

    /// The keys, with room for the buttons around their digits.
    pub fn extent(&self) -> Rect {
        let keys = self.0.iter().map(|key| key.rect.inset(-key.rect.height * 3 / 2));
        keys.reduce(Rect::union).unwrap_or_default()
    }

    /// The digit of the one key that has another ground than all the others, as an armed key does.
    pub fn marked_digit(&self, window: Frame<'_>) -> Option<u8> {
        let ground = |key: &PadKey| window.colour(key.rect.inset(-key.rect.height / 3));
        let grounds = Vec::from_iter(self.0.iter().map(ground));
        let count = |colour| grounds.iter().filter(|other| **other == colour).count();
        let is_usual = |colour: &&_| count(**colour) + 1 == grounds.len();
        let usual = grounds.iter().find(is_usual)?;
        self.0.iter().zip(&grounds).find(|(_, ground)| *ground != usual).map(|(key, _)| key.digit)
    }

    pub fn is_showing(&self, guard: &mut BoardGuard<'_>) -> Result<bool, Stop> {
        Ok(2 * self.keys_showing(guard)? > self.0.len())
    }

    /// Where a digit's key is now: some pads close up as digits are used.
    pub fn locate(&mut self, guard: &mut BoardGuard<'_>, digit: u8) -> Result<Option<Rect>, Stop> {
        if let Some(key) = self.0.iter().find(|key| key.digit == digit)
            && Self(vec![key.clone()]).is_showing(guard)?
        {
            return Ok(Some(key.rect));
        }
        // A ripple or a fade may hide a key for a moment.
        let found = guard.poll(guard.timeouts.animation(), |guard| {
            guard.still()?;
            let image = guard.capture_window()?;
            let whole = Self::outside_board(guard, image.frame())?.filter(|pad| pad.has(digit));
            if whole.is_some() { Ok(whole) } else { self.remnant(guard, image.frame(), digit) }
        })?;
        Ok(found.and_then(|found| {
            *self = found;
            self.key(digit)
        }))
    }

    /// Two keys are too few to tell a pad by, but these are where this pad was, and of its size.
    fn remnant(
        &self,
        guard: &mut BoardGuard<'_>,
        frame: Frame<'_>,
        digit: u8,
    ) -> Result<Option<Self>, Stop> {
        let Some(height) = self.key(digit).map(|key| key.height) else { return Ok(None) };
        let board = guard.area();
        let is_alike = |key: &PadKey| {
            board.intersection(key.rect).is_none() && 5 * (key.rect.height - height).abs() <= height
        };
        let keys = Self::read_keys(guard, frame, self.extent(), is_alike)?;
        let is_alone = keys.iter().filter(|key| key.digit == digit).count() == 1;
        // The other keys keep their old places until they are needed, since those mark out the pad.
        let others = self.0.iter().filter(|key| key.digit != digit).cloned();
        let found = keys.into_iter().filter(|key| key.digit == digit);
        Ok(is_alone.then(|| Self(others.chain(found).collect())))
    }

    fn keys_showing(&self, guard: &mut BoardGuard<'_>) -> Result<usize, Stop> {
        let places = self.0.iter().map(|key| key.rect.inset(-1));
        let area =
            places.reduce(Rect::union).and_then(|all| all.intersection(guard.reading().window()));
        let Some(area) = area else { return Ok(0) };
        let pixels = guard.capture(area)?;
        let here = self.shifted(-area.x, -area.y);
        here.0.iter().map(|key| key.shows_in(guard, pixels.frame()).map(usize::from)).sum()
    }

    fn find(
        guard: &mut BoardGuard<'_>,
        frame: Frame<'_>,
        near: Rect,
        is_candidate: impl Fn(&PadKey) -> bool,
    ) -> Result<Option<Self>, Stop> {
        let mut keys = Self::read_keys(guard, frame, near, is_candidate)?;
        let digits = keys.iter().map(|key| (key.digit, key.rect));
        let Some(layout) = layout::best(digits.collect()) else { return Ok(None) };
        keys.retain(|key| layout.contains(&(key.digit, key.rect)));
        Ok(Some(Self(keys)))
    }

    /// The lone digits in a part of the window.
    fn read_keys(
        guard: &mut BoardGuard<'_>,
        frame: Frame<'_>,
        near: Rect,
        is_candidate: impl Fn(&PadKey) -> bool,
    ) -> Result<Vec<PadKey>, Stop> {
        let Some(near) = near.intersection(frame.bounds()) else { return Ok(Vec::new()) };
        let tallest = 2 * guard.cells()[0].rect.height;
        let find = if guard.alphabet().is_plain() { marks::find } else { marks::find_symbols };
        let found = frame.crop(near).map(|part| find(part, tallest)).unwrap_or_default();
        let key_at =
            |rect: Rect| Some(PadKey { digit: 0, rect, glyph: Some(marks::glyph(frame, rect)?) });
        let places = found.into_iter().map(|rect| rect.shifted(near.x, near.y));
        let mut keys = Vec::from_iter(places.filter_map(key_at).filter(is_candidate));
        let centre = guard.area().centre();
        keys.sort_by_key(|key| key.rect.x.abs_diff(centre.x).max(key.rect.y.abs_diff(centre.y)));
        keys.truncate(MAX_MARKS);
        let glyphs: Vec<Glyph> = keys.iter().filter_map(|key| key.glyph.clone()).collect();
        for (key, reading) in keys.iter_mut().zip(guard.digits(&glyphs)?) {
            key.digit = sure_digit(reading);
        }
        keys.retain(|key| key.digit != 0);
        Ok(keys)
    }
}

impl PadKey {
    fn was_in(&self, frame: Frame<'_>) -> bool {
        let then = marks::glyph(frame, self.rect);
        then.zip(self.glyph.as_ref()).is_some_and(|(then, now)| same_ink(&then, now))
    }

    /// A key that is picked or used up is often restyled, so the model has the last word.
    fn shows_in(&self, guard: &mut BoardGuard<'_>, frame: Frame<'_>) -> Result<bool, Stop> {
        let Some(own) = &self.glyph else { return Ok(true) };
        let Some(glyph) = marks::glyph(frame, self.rect) else { return Ok(false) };
        Ok(same_ink(&glyph, own) || sure_digit(guard.digits(&[glyph])?[0]) == self.digit)
    }
}

/// 0 for anything that is not clearly a digit.
fn sure_digit((digit, probability): (u8, f32)) -> u8 {
    if probability >= MIN_PROBABILITY { digit } else { 0 }
}
