//! Finds a pad that a click has opened.

use std::time::Duration;

use puzzled_sdk::Rect;

use super::{NumberPad, PadKey};
use crate::guard::BoardGuard;
use crate::view::same_pixels;
use crate::{Image, Stop};

/// The pad that a click should open.
#[derive(Clone, Copy)]
pub struct AwaitedPad<'a> {
    /// The window before the click.
    pub without: &'a Image,
    /// While a pad fades in, only some of its keys can be read. It counts once this is among them.
    pub digit: Option<u8>,
    /// Where the app's pop-overs have come to rest so far.
    pub expected: Option<&'a NumberPad>,
}

impl<'a> AwaitedPad<'a> {
    pub fn anywhere(without: &'a Image, digit: Option<u8>) -> Self {
        Self { without, digit, expected: None }
    }

    /// Waits for it to open and come to rest.
    pub fn within(
        self,
        guard: &mut BoardGuard<'_>,
        limit: Duration,
    ) -> Result<Option<NumberPad>, Stop> {
        let mut searched = self.without.clone();
        guard.poll(limit, |guard| {
            let now = guard.capture_window()?;
            let earlier = std::mem::replace(&mut searched, now.clone());
            if same_pixels(&earlier, &now) { Ok(None) } else { self.at_rest(guard, &now) }
        })
    }

    fn at_rest(self, guard: &mut BoardGuard<'_>, now: &Image) -> Result<Option<NumberPad>, Stop> {
        if let Some(expected) = self.expected {
            let pad = self.find(guard, now, expected.extent())?;
            if pad.as_ref().is_some_and(|pad| pad.lies_on(expected)) {
                return Ok(pad);
            }
        }
        let window = now.frame().bounds();
        let Some(change) = guard.motion.change(self.without.frame(), now.frame(), window) else {
            return Ok(None);
        };
        let near = change.bounds.inset(-guard.cells()[0].rect.height / 2);
        let Some(pad) = self.find(guard, now, near)? else { return Ok(None) };
        // A pad that is still sliding has left these places one refresh later.
        guard.sleep(guard.stillness() / 2);
        Ok((pad.keys_showing(guard)? == pad.0.len()).then_some(pad))
    }

    fn find(
        self,
        guard: &mut BoardGuard<'_>,
        now: &Image,
        near: Rect,
    ) -> Result<Option<NumberPad>, Stop> {
        // The last pop-over may have uncovered digits of the board.
        let read = guard.reading();
        let is_new =
            |key: &PadKey| !key.was_in(self.without.frame()) && !key.was_in(read.image.frame());
        let pad = NumberPad::find(guard, now.frame(), near, is_new)?;
        Ok(pad.filter(|pad| self.digit.is_none_or(|digit| pad.has(digit))))
    }
}
