//! Entry by arrow keys. A digit is typed only once the cursor is seen on its cell.
//!
//! Keys go out one at a time until the app is seen to stop on givens and to stay put after a
//! digit. Until then, a cursor that is seen on a cell could be only passing through it. After
//! that, each digit goes out with the arrows to the next cell, and one look shows both.

use std::time::Duration;

use puzzled_input::{Action, Key};

use super::ahead::AfterDigit;
use super::keyboard::{BLINK, Surroundings};
use super::round::{ERASE, Landing, Round, keys_for};
use super::{Answer, EntryDriver, route};
use crate::Stop;
use crate::guard::{BoardGuard, Intact};
use crate::intent::{Entry, entries};
use crate::probe::cursor::Cursor;
use crate::site::Method;
use crate::view::View;

/// By then, even a smooth scroll has moved the board from its place.
const SCROLL_SHOWS: Duration = Duration::from_millis(100);

pub struct ArrowDriver {
    cursor: Cursor,
    /// The cells that were filled when the driver began, which some apps' cursors pass over.
    is_filled: Vec<bool>,
    skips_filled: Option<bool>,
    after_digit: AfterDigit,
    /// When the first Up or Down was answered; `Duration::MAX` while it is on its way.
    first_upright: Option<Duration>,
    /// The board has stayed in its place for a while since then.
    keeps_page_still: bool,
    surroundings: Surroundings,
}

impl ArrowDriver {
    pub fn new(guard: &BoardGuard<'_>, cursor: Cursor) -> Self {
        let mut is_filled = vec![true; guard.cells().len()];
        entries(&guard.reading().plan).iter().for_each(|entry| is_filled[entry.cell] = false);
        Self {
            cursor,
            is_filled,
            skips_filled: None,
            after_digit: AfterDigit::default(),
            first_upright: None,
            keeps_page_still: false,
            surroundings: Surroundings::default(),
        }
    }

    /// Whether all the arrows from here to `goal` can go out at once.
    fn can_hurry(&self, guard: &BoardGuard<'_>, goal: usize) -> bool {
        let cells = guard.cells();
        let is_level = cells[self.cursor.at].row == cells[goal].row;
        guard.site.batch > 1
            || (self.skips_filled == Some(false) && (is_level || self.keeps_page_still))
    }

    /// Whether the arrows to `next` can go out behind a digit. A single one passes through no cell.
    fn can_move_on(&self, guard: &BoardGuard<'_>, next: usize) -> bool {
        let is_beside = route::is_beside(&guard.cells()[self.cursor.at], &guard.cells()[next]);
        self.after_digit.stays() && (is_beside || self.can_hurry(guard, next))
    }

    /// The view that shows the cursor at rest on `goal`, or `None` if the keys went astray.
    fn go_to(&mut self, guard: &mut BoardGuard<'_>, goal: usize) -> Result<Option<View>, Stop> {
        // Enough for any way round skipped cells; more means that the cursor goes in circles.
        for _ in 0..guard.cells().len() {
            let before = guard.look()?;
            self.keeps_page_still |=
                self.first_upright.is_some_and(|at| guard.now().saturating_sub(at) > SCROLL_SHOWS);
            if self.cursor.at == goal {
                let is_there = |view: &View| {
                    self.cursor.is_unmoved(view) || self.cursor.is_fading_in(view, goal)
                };
                return guard.until(guard.timeouts.response(), is_there);
            } else if self.can_hurry(guard, goal) {
                guard.send(&self.arrows(guard, self.cursor.at, goal), Intact::Partly)?;
                return self.cursor.await_at(guard, goal, &before, guard.timeouts.response());
            } else if !self.step_towards(guard, goal)? {
                break;
            }
        }
        Ok(None)
    }

    fn arrows(&self, guard: &BoardGuard<'_>, from: usize, to: usize) -> Vec<Action> {
        route::arrows(&guard.cells()[from], &guard.cells()[to]).collect()
    }

    /// Presses one key, and sees where it takes the cursor.
    fn step_towards(&mut self, guard: &mut BoardGuard<'_>, goal: usize) -> Result<bool, Stop> {
        // While it fades in, the cell that it has left could pass for the one that it reaches.
        let first = guard.look()?;
        let is_fading =
            !self.cursor.is_unmoved(&first) && self.cursor.is_fading_in(&first, self.cursor.at);
        let before = &if is_fading { guard.still()? } else { first };
        let stops_on = |cell: usize| !(self.skips_filled == Some(true) && self.is_filled[cell]);
        let from = self.cursor.at;
        let Some((key, expected)) = route::next_step(guard.cells(), from, goal, stops_on) else {
            return Ok(false);
        };
        guard.send(&[Action::Key(key)], Intact::Partly)?;
        let is_first_upright = matches!(key, Key::Up | Key::Down) && self.first_upright.is_none();
        if is_first_upright {
            self.first_upright = Some(Duration::MAX);
        }
        let onto_filled = self.is_filled[expected];
        let limit = if onto_filled { guard.timeouts.overdue() } else { guard.timeouts.response() };
        let reached = self.await_step(guard, before, onto_filled.then_some(expected), limit)?;
        if is_first_upright {
            self.first_upright = Some(guard.now());
        }
        match reached {
            Some(cell) => self.cursor.at = cell,
            // With no blank further on, a cursor that passes over givens stays where it is.
            None if onto_filled && self.skips_filled.is_none() => {}
            None => return Ok(false),
        }
        if onto_filled && self.cursor.at != expected {
            self.skips_filled = Some(true);
        } else if onto_filled
            && (guard.cells()[expected].fixed || !guard.cells().iter().any(|cell| cell.fixed))
        {
            self.skips_filled = Some(false);
        }
        Ok(true)
    }

    /// Where the cursor has gone. On a `filled` cell it may have another colour, or share it with
    /// equal digits, so there it is enough that it has left and the cell has changed.
    fn await_step(
        &self,
        guard: &mut BoardGuard<'_>,
        before: &View,
        filled: Option<usize>,
        limit: Duration,
    ) -> Result<Option<usize>, Stop> {
        let cursor = &self.cursor;
        let pulses = guard.pulses;
        let is_on_filled = |view: &View| {
            filled.filter(|cell| {
                view.differs_at(*cell, before, pulses) && view.differs_at(cursor.at, before, pulses)
            })
        };
        let reached = |view: &View| cursor.moved_to(before, view).or_else(|| is_on_filled(view));
        let Some(view) = guard.until(limit, |view| reached(view).is_some())? else {
            return Ok(None);
        };
        guard.note_answer();
        let view = cursor.await_whole_move(guard, before, view)?;
        if let Some(cell) = cursor.moved_to(before, &view) {
            return Ok(Some(cell));
        }
        Ok(reached(&guard.still()?))
    }

    /// Shows once more that the board holds the keyboard, by a step aside and back.
    fn step_aside_and_back(&mut self, guard: &mut BoardGuard<'_>) -> Result<Option<View>, Stop> {
        let cell = self.cursor.at;
        let cells = guard.cells();
        let beside = cells.iter().position(|other| route::is_beside(&cells[cell], other));
        let Some(beside) = beside else { return Ok(None) };
        if !self.step_towards(guard, beside)? || self.cursor.at == cell {
            return Ok(None);
        }
        self.go_to(guard, cell)
    }

    /// A batch is the profile's word that the keys behave plainly and that none is lost.
    fn type_batch(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        before: &View,
    ) -> Result<Answer, Stop> {
        let batch = round.waiting[..guard.site.batch.min(round.room())].to_vec();
        let mut keys = Vec::new();
        let mut at = self.cursor.at;
        for entry in &batch {
            keys.extend(self.arrows(guard, at, entry.cell));
            keys.extend(keys_for(guard, entry)?);
            at = entry.cell;
        }
        let next = round.waiting.get(batch.len()).map(|entry| entry.cell);
        keys.extend(next.into_iter().flat_map(|next| self.arrows(guard, at, next)));
        guard.send(&keys, Intact::Partly)?;
        batch.iter().for_each(|entry| round.note_sent(entry));
        let limit = guard.timeouts.response();
        match next {
            Some(next) if self.cursor.await_at(guard, next, before, limit)?.is_none() => {
                return Ok(Answer::OutOfStep);
            }
            Some(_) => {}
            None => self.cursor.at = at,
        }
        let last = batch.last().expect("the round has room");
        let limit = if next.is_some() { guard.timeouts.optional() } else { limit };
        Ok(round.await_landing(guard, last, before, limit)?.answer())
    }

    /// Types a digit together with the arrows to the `next` cell.
    fn type_and_move_on(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        entry: &Entry,
        next: usize,
        before: &View,
    ) -> Result<Answer, Stop> {
        let mut keys = keys_for(guard, entry)?;
        keys.extend(self.arrows(guard, entry.cell, next));
        guard.send(&keys, Intact::Partly)?;
        round.note_sent(entry);
        let mut arrived = self.cursor.await_at(guard, next, before, guard.timeouts.overdue())?;
        if arrived.is_none() {
            self.surroundings.take_back_stray_digit(guard, before, true)?;
            arrived = self.cursor.await_at(guard, next, before, guard.timeouts.after_overdue())?;
        }
        let landing = round.await_landing(guard, entry, before, guard.timeouts.optional())?;
        Ok(if arrived.is_some() { landing.answer() } else { Answer::OutOfStep })
    }

    /// Types a digit, and sees whether the cursor stays.
    fn type_alone(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        entry: &Entry,
        before: &View,
    ) -> Result<Answer, Stop> {
        let keys = keys_for(guard, entry)?;
        guard.send(&keys, Intact::Partly)?;
        round.note_sent(entry);
        let mut landing = round.await_landing(guard, entry, before, guard.timeouts.overdue())?;
        if landing == Landing::Nothing {
            self.surroundings.take_back_stray_digit(guard, before, false)?;
            landing = round.await_landing(guard, entry, before, guard.timeouts.after_overdue())?;
        }
        if landing == Landing::Nothing {
            return Ok(Answer::OutOfStep);
        } else if round.waiting.is_empty() || self.after_digit.stays() {
            return Ok(landing.answer());
        }
        if !self.cursor.has_tone() {
            // A caret may have moved on between two blinks.
            guard.until(BLINK, |view| self.cursor.moved_to(before, view).is_some())?;
        }
        let moved_to = self.cursor.moved_to(before, &guard.still()?);
        self.after_digit.note(guard.cells(), round, entry.cell, moved_to.is_some());
        self.cursor.at = moved_to.unwrap_or(self.cursor.at);
        Ok(landing.answer())
    }
}

impl EntryDriver for ArrowDriver {
    fn method(&self) -> Method {
        Method::Arrows
    }

    fn enter(&mut self, guard: &mut BoardGuard<'_>, round: &mut Round) -> Result<Answer, Stop> {
        if round.sent.is_empty() && !round.is_hint && guard.site.batch == 1 {
            route::start_at_nearer_end(guard.cells(), self.cursor.at, &mut round.waiting);
        }
        let entry = round.waiting[0].clone();
        let mut arrived = self.go_to(guard, entry.cell)?;
        if arrived.is_some()
            && guard.site.batch == 1
            && self.surroundings.may_have_taken_keyboard(guard)?
        {
            arrived = self.step_aside_and_back(guard)?;
        }
        let Some(before) = arrived else { return Ok(Answer::OutOfStep) };
        match round.waiting.get(1).map(|next| next.cell) {
            _ if guard.site.batch > 1 => self.type_batch(guard, round, &before),
            Some(next) if self.can_move_on(guard, next) => {
                self.type_and_move_on(guard, round, &entry, next, &before)
            }
            _ => self.type_alone(guard, round, &entry, &before),
        }
    }

    fn clear(&mut self, guard: &mut BoardGuard<'_>, cell: usize) -> Result<(), Stop> {
        match self.go_to(guard, cell)? {
            Some(_) => guard.send(&ERASE, Intact::Partly),
            None => Ok(()),
        }
    }

    fn may_have_scrolled(&self) -> bool {
        self.first_upright.is_some() && !self.keeps_page_still
    }
}
