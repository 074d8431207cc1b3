//! Entry by a click on the cell, and then on a key of the pad that opens.

mod habit;
mod run;

use std::time::Duration;

use puzzled_input::{Action, Key};
use puzzled_sdk::Point;

use super::round::{Landing, Round};
use super::{Answer, EntryDriver};
use crate::Stop;
use crate::guard::{BoardGuard, Intact, resting_place};
use crate::intent::Entry;
use crate::number_pad::{AwaitedPad, NumberPad};
use crate::site::Method;
use crate::view::View;
use habit::Habit;
use run::Opened;

#[derive(Default)]
pub struct PopOverDriver {
    /// The pop-over that was last used, while it may be open.
    open: Option<NumberPad>,
    /// It has been seen to outlast a digit.
    stays_open: bool,
    /// A cell that no click can change.
    given: Option<usize>,
    habit: Habit,
    /// It has been seen beside its digit, if only while it fades out, or a run has gone astray.
    avoids_runs: bool,
}

impl PopOverDriver {
    pub fn new(given: Option<usize>) -> Self {
        Self { given, ..Self::default() }
    }

    /// Presses the entry's key in a pop-over that a click on its cell has opened.
    pub fn press(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        entry: &Entry,
        pad: NumberPad,
        before: &View,
    ) -> Result<Answer, Stop> {
        let key = entry.digit().and_then(|digit| pad.key(digit));
        let hides_cell = pad.extent().intersection(guard.cells()[entry.cell].rect).is_some();
        let is_apart = is_apart(guard, &pad, entry.cell);
        self.note_open(guard, pad);
        let Some(key) = key else { return Ok(Answer::Doubtful) };
        guard.click(key.centre(), Intact::Partly)?;
        round.note_sent(entry);
        // The last digit may bring the next game, which must not get the click that closes.
        self.stays_open &= !round.waiting.is_empty();
        let limit = if hides_cell { guard.timeouts.overdue() } else { guard.timeouts.response() };
        let mut landing = round.await_landing(guard, entry, before, limit)?;
        if hides_cell && landing != Landing::Landed {
            round.marked = None;
            // Its keys pass for new ink in the cell, so the press may not have shown yet.
            self.closes_within(guard, guard.timeouts.optional())?;
            self.uncover(guard)?;
            landing = round.await_landing(guard, entry, before, guard.timeouts.after_overdue())?;
        }
        let may_be_fixed = is_apart && landing == Landing::Landed && !round.waiting.is_empty();
        if may_be_fixed && !self.await_closed(guard)? {
            // It is an ordinary pad, which the app shows once a cell is selected.
            self.open = None;
            return Ok(Answer::OutOfStep);
        }
        Ok(landing.answer())
    }

    fn note_open(&mut self, guard: &mut BoardGuard<'_>, pad: NumberPad) {
        guard.pop_over = Some(pad.extent());
        self.open = Some(pad);
    }

    fn await_closed(&mut self, guard: &mut BoardGuard<'_>) -> Result<bool, Stop> {
        if self.closes_within(guard, Duration::ZERO)? {
            return Ok(true);
        }
        self.avoids_runs = true;
        let limit = if self.stays_open { Duration::ZERO } else { guard.timeouts.overdue() };
        let is_closed = self.closes_within(guard, limit)?;
        self.stays_open |= !is_closed;
        Ok(is_closed)
    }

    fn closes_within(&mut self, guard: &mut BoardGuard<'_>, limit: Duration) -> Result<bool, Stop> {
        let Some(pad) = &self.open else { return Ok(true) };
        let closed = guard.poll(limit, |guard| Ok((!pad.is_showing(guard)?).then_some(())))?;
        self.open.take_if(|_| closed.is_some());
        Ok(closed.is_some())
    }

    /// Tries a click beside the board, a click on a given, and Esc.
    fn close(&mut self, guard: &mut BoardGuard<'_>) -> Result<(), Stop> {
        let Some(extent) = self.open.as_ref().map(NumberPad::extent) else { return Ok(()) };
        let area = guard.area();
        let corners = [resting_place(area), Point { x: area.x, y: area.y }];
        let beside = corners.into_iter().find(|at| !extent.contains(*at));
        let given = self.given.map(|cell| guard.cells()[cell].rect.centre());
        for at in beside.into_iter().chain(given.filter(|at| !extent.contains(*at))) {
            let without = guard.capture_window()?;
            guard.click(at, Intact::Partly)?;
            if self.closes_within(guard, guard.timeouts.optional())? {
                // Some open on a given too.
                self.open = AwaitedPad::anywhere(&without, None).within(guard, Duration::ZERO)?;
                if self.open.is_none() {
                    return Ok(());
                }
                break;
            }
        }
        guard.send(&[Action::Key(Key::Esc)], Intact::Partly)?;
        self.closes_within(guard, guard.timeouts.optional()).map(drop)
    }
}

/// Whether the pad has opened off the board, and not next to the cell.
fn is_apart(guard: &BoardGuard<'_>, pad: &NumberPad, cell: usize) -> bool {
    let rect = guard.cells()[cell].rect;
    let is_next_to_cell = pad.extent().intersection(rect.inset(-rect.height)).is_some();
    !is_next_to_cell && !pad.has_key_in(guard.area())
}

impl EntryDriver for PopOverDriver {
    fn method(&self) -> Method {
        Method::PopOver
    }

    fn enter(&mut self, guard: &mut BoardGuard<'_>, round: &mut Round) -> Result<Answer, Stop> {
        self.await_closed(guard)?;
        let extent = self.open.as_ref().map(NumberPad::extent).unwrap_or_default();
        let is_clear =
            |entry: &&Entry| extent.intersection(guard.cells()[entry.cell].rect).is_none();
        let Some(entry) = round.waiting.iter().find(is_clear).cloned() else {
            self.close(guard)?;
            return match self.open {
                Some(_) => Err(Stop::unplayable("the pop-over does not close after a digit")),
                None => Ok(Answer::AsExpected),
            };
        };
        let cleared = guard.until_uncovered(entry.cell, guard.timeouts.animation())?;
        let Some(before) = cleared else { return Ok(Answer::Doubtful) };
        let middle = guard.cells()[entry.cell].rect.centre();
        let expected = self.habit.expected(middle);
        let mut incomplete = None;
        // A first click may only close the last pop-over.
        for _ in 0..2 {
            let without = guard.capture_window()?;
            let needed = if self.open.is_some() { Intact::Partly } else { Intact::Mostly };
            guard.click(middle, needed)?;
            guard.let_app_answer()?;
            let digit = entry.digit();
            let awaited = AwaitedPad { without: &without, digit, expected: expected.as_ref() };
            if let Some(pad) = awaited.within(guard, guard.timeouts.overdue())? {
                self.habit.note(&pad, middle);
                return self.press_in_run(guard, round, Opened { entry, pad, before }, &without);
            }
            let opened = AwaitedPad::anywhere(&without, None).within(guard, Duration::ZERO)?;
            let lacks_key = |pad: &NumberPad| digit.is_some_and(|digit| !pad.has(digit));
            incomplete = opened.filter(lacks_key).or(incomplete);
            self.closes_within(guard, Duration::ZERO)?;
        }
        let Some(pad) = incomplete else { return Ok(Answer::OutOfStep) };
        self.note_open(guard, pad);
        self.uncover(guard)?;
        Err(Stop::Unplayable(format!(
            "the pop-over shows no key for {}; if it runs off the window, zoom out and try again",
            entry.text
        )))
    }

    fn uncover(&mut self, guard: &mut BoardGuard<'_>) -> Result<(), Stop> {
        if self.await_closed(guard)? { Ok(()) } else { self.close(guard) }
    }

    fn survives_interruption(&self) -> bool {
        true
    }
}
