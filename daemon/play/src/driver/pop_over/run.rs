//! Clicks the next cell right behind a key, so that one frame shows the digit and the next pop-over.
//!
//! It does so only in an app whose pop-over is gone by the time that its digit shows, and only from
//! one cell to another that takes the same digit. Whichever click is lost or late, the pop-over
//! that is seen then belongs to one of the two, and the digit is right for both.

use super::PopOverDriver;
use crate::driver::Answer;
use crate::driver::round::{Landing, Round};
use crate::guard::{BoardGuard, Intact};
use crate::intent::Entry;
use crate::number_pad::{AwaitedPad, NumberPad};
use crate::view::View;
use crate::{Image, Stop};

/// An entry and its pop-over.
pub struct Opened {
    pub entry: Entry,
    pub pad: NumberPad,
    /// A view in which the entry's cell is as it was, and uncovered.
    pub before: View,
}

impl PopOverDriver {
    /// Makes an entry, and those that can follow it. `without` is the window with no pop-over.
    pub(super) fn press_in_run(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        mut opened: Opened,
        without: &Image,
    ) -> Result<Answer, Stop> {
        loop {
            let Opened { entry, pad, before } = opened;
            let key = entry.digit().and_then(|digit| pad.key(digit));
            let Some((key, next)) = key.zip(self.follower(guard, round, &entry, &pad)?) else {
                return self.press(guard, round, &entry, pad, &before);
            };
            let next_cell = guard.cells()[next.entry.cell].rect.centre();
            self.note_open(guard, pad);
            guard.click(key.centre(), Intact::Partly)?;
            round.note_sent(&entry);
            guard.click(next_cell, Intact::Partly)?;
            let limit = guard.timeouts.overdue();
            let landing = round.await_landing(guard, &entry, &before, limit)?;
            let awaited = AwaitedPad { without, digit: entry.digit(), expected: Some(&next.pad) };
            let found = awaited.within(guard, limit)?;
            match found {
                Some(pad)
                    if landing == Landing::Landed && !round.has_lost_entry(&guard.look()?) =>
                {
                    self.habit.note(&pad, next_cell);
                    opened = Opened { pad, ..next };
                }
                _ => {
                    self.avoids_runs = true;
                    found.into_iter().for_each(|pad| self.note_open(guard, pad));
                    return Ok(Answer::Doubtful);
                }
            }
        }
    }

    /// An entry of the same digit, with the pop-over that it should bring. Neither pop-over may lie
    /// on the other's cell: a click would press a key, or the digit would be hidden.
    fn follower(
        &self,
        guard: &mut BoardGuard<'_>,
        round: &Round,
        entry: &Entry,
        pad: &NumberPad,
    ) -> Result<Option<Opened>, Stop> {
        if self.avoids_runs || round.room() < 2 {
            return Ok(None);
        }
        let view = guard.look()?;
        let place = |entry: &Entry| guard.cells()[entry.cell].rect;
        let is_clear_of =
            |pad: &NumberPad, entry: &Entry| pad.extent().intersection(place(entry)).is_none();
        let mut alike = round.waiting.iter().filter(|it| it.text == entry.text && *it != entry);
        Ok(alike.find_map(|next| {
            let next_pad = self.habit.expected(place(next).centre())?;
            let can_follow = is_clear_of(pad, next)
                && is_clear_of(&next_pad, entry)
                && !guard.is_overdrawn(&view, next.cell);
            can_follow.then(|| Opened { entry: next.clone(), pad: next_pad, before: view.clone() })
        }))
    }
}
