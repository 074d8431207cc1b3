//! The entries of one round, and what became of each.

use std::time::Duration;

use puzzled_input::{Action, Key};
use puzzled_vision::glyph::Glyph;

use super::Answer;
use crate::Stop;
use crate::guard::BoardGuard;
use crate::ink::{BLANK, has_new_mark, same_ink};
use crate::intent::Entry;
use crate::view::View;

/// A text field keeps its old digit unless it is deleted, on either side of the caret.
pub const ERASE: [Action; 2] = [Action::Key(Key::Backspace), Action::Key(Key::Delete)];

/// Ink that stays the same this long has its final shape.
const GROWN: Duration = Duration::from_millis(120);

/// What an entry did to its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Landed,
    /// There is other ink: a pencil mark, another digit, or one that the model cannot read.
    Other,
    /// The board has been covered, or stopped by a dialog, so it cannot be told.
    Hidden,
    Nothing,
}

impl Landing {
    pub fn answer(self) -> Answer {
        if self == Self::Landed { Answer::AsExpected } else { Answer::Doubtful }
    }
}

pub struct Round {
    /// Every entry that remains, in the order of play.
    pub waiting: Vec<Entry>,
    /// How many of them this round may send.
    quota: usize,
    /// The first is the one that the user asked for, so another is taken only for safety.
    pub is_hint: bool,
    pub sent: Vec<Entry>,
    pub landed: Vec<Entry>,
    /// The latest entry that left other ink, with its cell's ink before it.
    pub marked: Option<(Entry, Glyph)>,
    /// The model cannot read the app's entries, so any new ink counts as the digit.
    pub trusts_any_ink: bool,
}

impl Round {
    pub fn new(waiting: Vec<Entry>, quota: usize) -> Self {
        Self {
            waiting,
            quota,
            is_hint: false,
            sent: Vec::new(),
            landed: Vec::new(),
            marked: None,
            trusts_any_ink: false,
        }
    }

    pub fn room(&self) -> usize {
        self.quota.saturating_sub(self.sent.len()).min(self.waiting.len())
    }

    /// Call it as soon as the input is out, since any later look may end the round.
    pub fn note_sent(&mut self, entry: &Entry) {
        if self.waiting.contains(entry) {
            self.waiting.retain(|other| other != entry);
            self.sent.push(entry.clone());
        }
    }

    /// For input that turned out not to be the one that enters.
    pub fn note_unsent(&mut self, entry: &Entry) {
        if self.sent.pop_if(|last| last == entry).is_some() {
            self.waiting.insert(0, entry.clone());
        }
    }

    /// Whether the digit before the latest has gone again, as it does in an app that rejects it.
    pub fn has_lost_entry(&self, view: &View) -> bool {
        self.landed.iter().rev().nth(1).is_some_and(|entry| !view.glyph(entry.cell).has_ink())
    }

    /// Waits for an entry to show in its cell, which was as in `before`.
    pub fn await_landing(
        &mut self,
        guard: &mut BoardGuard<'_>,
        entry: &Entry,
        before: &View,
        limit: Duration,
    ) -> Result<Landing, Stop> {
        let old = before.glyph(entry.cell);
        guard.await_redraw(entry.cell, before)?;
        let mut judged = before.clone();
        let mut deadline = guard.now() + limit;
        let mut grown_by = deadline;
        let mut landing = Landing::Nothing;
        let expects_banner = self.waiting.is_empty();
        loop {
            let left = deadline.saturating_sub(guard.now());
            let is_redrawn = |view: &View| {
                !view.pixels_of(entry.cell).rows().eq(judged.pixels_of(entry.cell).rows())
            };
            let redrawn = if expects_banner {
                guard.until_or_banner(left, before, is_redrawn)?
            } else {
                guard.until(left, is_redrawn)?
            };
            let Some(view) = redrawn else { break };
            let glyph = view.glyph(entry.cell);
            if self.reads_as(guard, entry, &glyph, &old)? {
                self.landed.push(entry.clone());
                guard.note_progress();
                return Ok(Landing::Landed);
            } else if landing == Landing::Nothing && has_new_mark(&glyph, &old) {
                landing = Landing::Other;
                grown_by = guard.now() + guard.timeouts.animation();
            }
            if landing == Landing::Other {
                // The digit may still be growing into place, for as long as the cell keeps changing.
                deadline = grown_by.min(guard.now() + GROWN);
            }
            if guard.now() >= deadline {
                break;
            }
            judged = view;
        }
        if landing == Landing::Other {
            self.marked = Some((entry.clone(), old));
        } else if expects_banner {
            let view = guard.look()?;
            if guard.shows_banner(&view, before) || guard.shows_dialog()? {
                landing = Landing::Hidden;
            }
        }
        Ok(landing)
    }

    /// The models know numbers up to 16; for a higher one any new ink will do.
    fn reads_as(
        &self,
        guard: &mut BoardGuard<'_>,
        entry: &Entry,
        glyph: &Glyph,
        old: &Glyph,
    ) -> Result<bool, Stop> {
        Ok(match entry.digit().filter(|_| !self.trusts_any_ink) {
            // The model takes a caret for a 1.
            Some(1) if !has_new_mark(glyph, old) && !old.has_ink() => false,
            Some(digit) => shown_digit(guard, glyph)? == digit,
            None => has_new_mark(glyph, old),
        })
    }
}

/// 0 for a blank or for pencil marks.
pub fn shown_digit(guard: &mut BoardGuard<'_>, glyph: &Glyph) -> Result<u8, Stop> {
    if !glyph.has_ink() {
        return Ok(0);
    }
    Ok(guard.digits(std::slice::from_ref(glyph))?[0].0)
}

/// The keys that put an entry in the selected cell, in place of any digit that the player left there.
pub fn keys_for(guard: &mut BoardGuard<'_>, entry: &Entry) -> Result<Vec<Action>, Stop> {
    // A text input keeps the case that is typed.
    let keeps_case = entry.text.contains(char::is_uppercase) && {
        let view = guard.look()?;
        guard.has_caret(&view, entry.cell)
    };
    let opening = guard.opening();
    let is_digit_shaped = |glyph: &Glyph| has_new_mark(glyph, &BLANK);
    let Some(glyph) = opening.glyph(entry.cell).filter(is_digit_shaped) else {
        return Ok(entry.keys(keeps_case).collect());
    };
    let mut givens = (0..opening.plan.cells.len()).filter(|cell| opening.plan.cells[*cell].fixed);
    let holds_digit = shown_digit(guard, &glyph)? != 0
        || givens.any(|cell| opening.glyph(cell).is_some_and(|given| same_ink(&given, &glyph)));
    Ok(ERASE.into_iter().filter(|_| holds_digit).chain(entry.keys(keeps_case)).collect())
}
