//! Fills cells, a round at a time, and gives up on an app that does not take them.
//!
//! The first digit goes alone, so that a wrong guess about the app costs one cell.

use std::collections::HashMap;

use puzzled_vision::glyph::Glyph;

use super::round::{Round, shown_digit};
use super::{Answer, EntryDriver, route};
use crate::guard::BoardGuard;
use crate::ink::{has_new_mark, same_content};
use crate::intent::{Entry, Intent, cell_name, entries};
use crate::probe::Probe;
use crate::site::Method;
use crate::view::View;
use crate::{Goal, Reading, Stop};

/// Undisturbed rounds in a row that may enter nothing.
const MAX_FRUITLESS_ROUNDS: u32 = 4;
/// How many entries the app may take away again.
const MAX_REPAIRS: usize = 2;
/// A wrong last digit changes one cell beside its own, at most. A banner changes more.
const MOST_CELLS_SPOILT: usize = 1;

const NO_TWO_DIGITS: &str =
    "the board does not take a two-digit number from the keyboard; bring its number pad into view";

#[derive(Default)]
pub struct Entries {
    probe: Probe,
    driver: Option<Box<dyn EntryDriver>>,
    method: Option<Method>,
    /// Those that have been seen on the board, by a driver or by the plugin.
    entered: Vec<Entry>,
    /// The cells that the plugin has asked to be filled, and whether it has seen them filled.
    asked: HashMap<usize, bool>,
    marked: Option<(Entry, Glyph)>,
    trusts_any_ink: bool,
    has_tried_leaving_notes: bool,
    has_scrolled: bool,
    repairs: usize,
    fruitless_rounds: u32,
}

impl Entries {
    pub fn entered(&self) -> &[Entry] {
        &self.entered
    }

    /// The cells that were filled and read back; all of them, if the board `is_full`.
    pub fn count(&self, is_full: bool) -> usize {
        self.asked.values().filter(|is_filled| is_full || **is_filled).count()
    }

    /// The entry method, once it has been seen to work.
    pub fn method(&self, is_full: bool) -> Option<Method> {
        self.method.filter(|_| self.count(is_full) > 0)
    }

    /// Whether the last round's own keys may have moved the board.
    pub fn has_scrolled(&self) -> bool {
        self.has_scrolled
    }

    /// Whether the cells that were right have changed, as they do under a banner or a dialog.
    pub fn is_sweeping(last: &Reading, new: &Reading) -> bool {
        let targets = entries(&last.plan);
        let cells = last.plan.cells.iter().enumerate();
        let others = cells.filter(|(cell, _)| targets.iter().all(|entry| entry.cell != *cell));
        let changed = others.filter(|(index, cell)| {
            // The board may have shifted.
            let place = new.plan.cells.get(*index).unwrap_or(cell).rect;
            let crops = last.image.frame().crop(cell.rect).zip(new.image.frame().crop(place));
            !crops.is_some_and(|(then, now)| same_content(then, now))
        });
        changed.take(MOST_CELLS_SPOILT + 1).count() > MOST_CELLS_SPOILT
    }

    pub fn send_round(
        &mut self,
        guard: &mut BoardGuard<'_>,
        goal: Goal,
        sent: &mut Vec<Intent>,
    ) -> Result<(), Stop> {
        let mut waiting = entries(&guard.reading().plan);
        self.asked.extend(waiting.iter().map(|entry| (entry.cell, false)));
        if goal == Goal::Solve {
            waiting.sort_by_key(|entry| route::snake_order(&guard.cells()[entry.cell]));
        }
        let quota = if self.count(false) == 0 { 1 } else { (waiting.len() - 1).max(1) };
        let mut round = Round::new(waiting, quota);
        round.is_hint = goal == Goal::Hint;
        round.trusts_any_ink = self.trusts_any_ink;
        let result = self.enter(guard, &mut round);
        sent.extend(round.sent.into_iter().map(Intent::Set));
        self.entered.extend(round.landed);
        self.marked = round.marked;
        result
    }

    /// Enters the round for as long as the app keeps up.
    pub fn enter(&mut self, guard: &mut BoardGuard<'_>, round: &mut Round) -> Result<(), Stop> {
        let result = self.drive(guard, round);
        self.has_scrolled = std::mem::take(&mut self.probe.has_moved_view);
        if let (Err(_), Some(driver)) = (&result, &self.driver) {
            self.has_scrolled = driver.may_have_scrolled();
            if self.has_scrolled {
                self.probe.avoid_arrows();
            }
            self.driver.take_if(|driver| !driver.survives_interruption());
        }
        result
    }

    fn drive(&mut self, guard: &mut BoardGuard<'_>, round: &mut Round) -> Result<(), Stop> {
        let mut answer = Answer::AsExpected;
        let driver = match &mut self.driver {
            Some(driver) => driver,
            None => {
                answer = self.probe.run(guard, round, &mut self.driver)?;
                self.driver.as_mut().expect("a probe that succeeds leaves a driver")
            }
        };
        self.method = Some(driver.method());
        while answer == Answer::AsExpected && round.room() > 0 {
            answer = driver.enter(guard, round)?;
            if answer == Answer::AsExpected && round.has_lost_entry(&guard.look()?) {
                answer = Answer::Doubtful;
            }
            if let Some(successor) = driver.successor() {
                *driver = successor;
            }
        }
        self.method = Some(driver.method());
        driver.uncover(guard)?;
        if let Some(cell) = half_typed_cell(guard, round)? {
            driver.clear(guard, cell)?;
            return Err(Stop::unplayable(NO_TWO_DIGITS));
        }
        if answer == Answer::OutOfStep {
            // Another click would take the keyboard back from wherever the user has put it.
            if !guard.sees_focus {
                let cause =
                    "stopped because the board no longer answers; it may have lost the focus";
                return Err(Stop::Failed(cause.into()));
            }
            self.probe.note_out_of_step(driver.method());
            self.driver = None;
        }
        Ok(())
    }

    /// Learns from the reading that the guard has just accepted, and ends a play that is stuck.
    pub fn review(
        &mut self,
        guard: &mut BoardGuard<'_>,
        last: &Reading,
        sent: &[Intent],
        was_disturbed: bool,
    ) -> Result<(), Stop> {
        let left = entries(&guard.reading().plan);
        let name = |entry: &Entry| cell_name(&last.plan.cells[entry.cell]);
        let vanished = Vec::from_iter(self.entered.extract_if(.., |entry| left.contains(entry)));
        self.repairs += usize::from(!vanished.is_empty());
        if let Some(entry) = vanished.first().filter(|_| self.repairs > MAX_REPAIRS) {
            let cause = format!("the app keeps emptying cells, and {} is empty", name(entry));
            return Err(Stop::Failed(cause));
        }
        let filled =
            Vec::from_iter(entries(&last.plan).into_iter().filter(|entry| !left.contains(entry)));
        self.asked.extend(filled.iter().map(|entry| (entry.cell, true)));
        self.asked.extend(left.iter().map(|entry| (entry.cell, false)));
        if filled.iter().any(|entry| !self.entered.contains(entry)) {
            guard.note_progress();
        }
        self.entered.retain(|entry| !filled.contains(entry));
        self.entered.extend(filled.iter().cloned());
        if was_disturbed {
            self.driver.take_if(|driver| !driver.survives_interruption());
        }
        match self.marked.take() {
            Some((entry, _)) if filled.contains(&entry) => self.trusts_any_ink = true,
            Some((entry, unmarked)) => return self.take_back_note(guard, entry, &unmarked),
            None => {}
        }

        if !filled.is_empty() {
            self.fruitless_rounds = 0;
            return Ok(());
        }
        let waited = guard.since_progress();
        if was_disturbed && sent.is_empty() {
            return if waited < guard.timeouts.no_progress() {
                Ok(())
            } else {
                Err(Stop::restless())
            };
        }
        self.fruitless_rounds += 1;
        let is_overdue = waited >= guard.timeouts.no_progress();
        if self.fruitless_rounds < MAX_FRUITLESS_ROUNDS && !is_overdue {
            return Ok(());
        }
        let stuck = sent.iter().filter_map(Intent::entry).chain(&left).next();
        let stuck = stuck.map_or("a cell".into(), name);
        Err(Stop::Unplayable(format!(
            "the board does not take the digit for {stuck}; if it can be played by hand, make a profile with `puzzled site new`"
        )))
    }

    /// An entry left ink that the plugin takes for a blank. In most apps the same digit again
    /// removes a pencil mark, and in some a click on the cell then ends their notes mode.
    fn take_back_note(
        &mut self,
        guard: &mut BoardGuard<'_>,
        entry: Entry,
        unmarked: &Glyph,
    ) -> Result<(), Stop> {
        let cell = entry.cell;
        let is_unmarked = |view: &View| !has_new_mark(&view.glyph(cell), unmarked);
        if is_unmarked(&guard.look()?) {
            return Ok(());
        }
        let mut again = Round::new(vec![entry], 1);
        self.enter(guard, &mut again)?;
        if !again.landed.is_empty() {
            return Ok(());
        }
        let is_removed = guard.until(guard.timeouts.optional(), is_unmarked)?.is_some();
        if let Some(driver) = self.driver.as_mut().filter(|_| !is_removed) {
            driver.clear(guard, cell)?;
        }
        if self.method != Some(Method::Arrows) || self.has_tried_leaving_notes {
            return Err(Stop::notes_mode());
        }
        self.has_tried_leaving_notes = true;
        self.driver = None;
        let before = guard.still()?;
        guard.click_cell(cell)?;
        guard.until(guard.timeouts.optional(), |view| !view.same_pixels(&before))?;
        guard.still()?;
        let image = guard.capture_window()?;
        guard.accept(Reading { image, plan: guard.reading().plan.clone() }.into());
        guard.note_progress();
        Ok(())
    }
}

/// The cell in which the app has kept only one digit of a two-digit number.
fn half_typed_cell(guard: &mut BoardGuard<'_>, round: &Round) -> Result<Option<usize>, Stop> {
    let Some((entry, _)) = round.marked.as_ref().filter(|(entry, _)| entry.text.len() > 1) else {
        return Ok(None);
    };
    let glyph = guard.still()?.glyph(entry.cell);
    let shown = shown_digit(guard, &glyph)?;
    let is_half = (1..=9).contains(&shown) && entry.text.contains(char::from(b'0' + shown));
    Ok((is_half && entry.digit().is_some()).then_some(entry.cell))
}
