//! Finds out how an app takes a digit, with the most harmless input first.
//!
//! 1. An arrow key, which enters nothing, unless there is a number pad and no cursor.
//! 2. A click on a given, which cannot change.
//! 3. A number pad: the arrow keys again, and then clicks that are harmless under every one of its [`behaviours`].
//! 4. A click on a blank, and then a pop-over, or typing once no text field has the keyboard.

pub mod behaviours;
pub mod cursor;
mod given;

use std::time::Duration;

use crate::Stop;
use crate::driver::arrows::ArrowDriver;
use crate::driver::click::ClickDriver;
use crate::driver::pad::PadDriver;
use crate::driver::pop_over::PopOverDriver;
use crate::driver::round::{Round, shown_digit};
use crate::driver::selection::Selection;
use crate::driver::{Answer, EntryDriver, keyboard};
use crate::guard::BoardGuard;
use crate::ink::{InkChange, has_new_mark, ink_change};
use crate::intent::{Entry, cell_name};
use crate::number_pad::{AwaitedPad, NumberPad};
use crate::site::Method;
use crate::view::View;
use cursor::{Cursor, CursorSearch};
pub use given::Given;

const NO_ARROWS: &str =
    "the board does not answer the arrow keys; click on it, or set entry = \"auto\" in its profile";
const NO_SAFE_CLICK: &str = "no click on the board or its number pad is sure to enter no wrong digit; click on a given, and try again";
const NO_SELECTION: &str =
    "the board shows no selection after a click or an arrow key, so no digit was typed";

/// Where a probe leaves the driver that it has found, even if an entry is then cut short.
pub type Found = Option<Box<dyn EntryDriver>>;

#[derive(Default)]
pub struct Probe {
    search: CursorSearch,
    /// The arrow keys move the view, so they are not pressed again.
    arrows_move_view: bool,
    has_used_pad: bool,
    typing_has_failed: bool,
    /// The method that was last in use in this play.
    last_method: Option<Method>,
    /// The latest run ended because its own key had moved the view.
    pub has_moved_view: bool,
}

impl Probe {
    pub fn avoid_arrows(&mut self) {
        self.arrows_move_view = true;
    }

    pub fn note_out_of_step(&mut self, method: Method) {
        self.search.has_lost_keys |= method == Method::Arrows;
        self.typing_has_failed |= method == Method::Click;
    }

    /// It may have to make the round's first entry, and returns the app's answer to that.
    pub fn run(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        found: &mut Found,
    ) -> Result<Answer, Stop> {
        let answer = self.explore(guard, round, found);
        let has_lost_board =
            found.is_none() && answer.as_ref().is_err_and(Stop::is_doubt) && guard.look().is_err();
        self.has_moved_view = has_lost_board && self.search.put_back(guard)?;
        self.arrows_move_view |= self.has_moved_view;
        self.search.forget_keys();
        self.last_method = found.as_ref().map(|driver| driver.method()).or(self.last_method);
        tracing::debug!(method = ?self.last_method, ?answer, "probed the board");
        answer
    }

    fn explore(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        found: &mut Found,
    ) -> Result<Answer, Stop> {
        let stated = guard.site.entry;
        let likely = self.last_method.or(guard.site.remembered);
        let is_known = stated != Method::Auto || likely.is_some();
        let prefers_arrows = match stated {
            Method::Auto if self.has_pad_for_symbols(guard, round)? => false,
            Method::Auto => {
                self.trusts_arrows(guard) && likely.is_none_or(|it| it == Method::Arrows)
            }
            _ => stated == Method::Arrows,
        };
        let before_keys = guard.look()?;
        let is_unselected = !is_known && !may_show_selection(guard)?;
        let early_pad = if is_unselected { self.find_pad(guard)? } else { None };
        // An arrow key that goes unanswered could select a cell late, and the pad would have to wait.
        let starts_with_click = early_pad.is_some();
        // In a region, only a click takes the keyboard from another window.
        if prefers_arrows && guard.sees_window && !starts_with_click {
            let tries = if is_known { 2 } else { 1 };
            let wait =
                if is_known { guard.timeouts.optional() } else { guard.timeouts.first_try() };
            if let Some(cursor) = self.find_cursor(guard, tries, wait)? {
                // A caret is lost at each blink, so text inputs are quicker by clicks.
                let view = guard.look()?;
                let is_caret = !cursor.has_tone() && guard.has_caret(&view, cursor.at);
                if !is_caret || stated == Method::Arrows || self.typing_has_failed {
                    *found = Some(Box::new(ArrowDriver::new(guard, cursor)));
                    return Ok(Answer::AsExpected);
                }
            }
        }
        let pad = if is_unselected { early_pad } else { self.find_pad(guard)? };
        let first_key = pad.as_ref().and(round.waiting.iter().filter_map(Entry::digit).min());
        let mut given = Given::choose(guard, &round.waiting[0], first_key)?;
        if matches!(stated, Method::Auto | Method::Arrows) {
            given.click(guard, &mut self.search)?;
        }
        if stated == Method::Arrows {
            return match self.find_arrows(guard, 2, guard.timeouts.overdue(), found)? {
                true => Ok(Answer::AsExpected),
                false => Err(no_keys(guard, NO_ARROWS)),
            };
        } else if stated == Method::PopOver {
            *found = Some(Box::new(PopOverDriver::new(given.cell)));
            return Ok(Answer::AsExpected);
        }

        // Some apps write any key into the selected cell, a given too. With no pad, a blank is
        // clicked next, and the keys can wait for that.
        let tries = if given.is_selected { 1 } else { 2 };
        if prefers_arrows
            && pad.is_some()
            && (given.is_answered || !guard.sees_window || is_known)
            && self.find_arrows(guard, tries, guard.timeouts.optional(), found)?
        {
            return Ok(Answer::AsExpected);
        }
        let mut target = first_target(round, is_known);
        if let Some(pad) = pad {
            // An app that has answered some keys may be slower than it has seemed.
            if !given.is_answered || self.search.has_changed_board {
                self.search.await_late_answers(guard)?;
            }
            self.search.forget_keys();
            let touched = given.take_back_selection(guard, &mut self.search, &before_keys)?;
            let mut driver =
                PadDriver::new(guard, round, pad, given, &touched, !self.has_used_pad)?;
            self.has_used_pad = true;
            let answer = driver.enter(guard, round)?;
            if let Some(cell) = driver.text_input {
                *found = Some(Box::new(ClickDriver::on_trial(Selection::toneless(), Some(cell))));
                return Ok(Answer::AsExpected);
            } else if answer != Answer::OutOfStep
                || stated != Method::Auto
                || !round.sent.is_empty()
            {
                *found = Some(Box::new(driver));
                return Ok(answer);
            }
            target = driver.harmless_entry(round).ok_or_else(|| Stop::unplayable(NO_SAFE_CLICK))?;
        }
        self.start_from_blank(guard, round, found, &target, given)
    }

    /// Once they have gone astray, the play turns to the mouse where it can.
    fn trusts_arrows(&self, guard: &BoardGuard<'_>) -> bool {
        guard.site.entry == Method::Auto && !self.search.has_lost_keys
    }

    /// A letter may be one of the app's shortcuts, and a second digit may replace the first. A key
    /// of a pad does what it shows.
    fn has_pad_for_symbols(&self, guard: &mut BoardGuard<'_>, round: &Round) -> Result<bool, Stop> {
        if guard.alphabet().is_plain() || self.last_method == Some(Method::Arrows) {
            return Ok(false);
        }
        let Some(pad) = self.find_pad(guard)? else { return Ok(false) };
        Ok(round.waiting.iter().all(|entry| entry.digit().is_some_and(|digit| pad.has(digit))))
    }

    fn find_pad(&self, guard: &mut BoardGuard<'_>) -> Result<Option<NumberPad>, Stop> {
        match guard.site.entry {
            Method::Pad | Method::DigitFirst => match NumberPad::beside_board(guard)? {
                None => Err(Stop::unplayable("no number pad is in view; scroll or zoom out")),
                pad => Ok(pad),
            },
            // In a region, digits beside the board may be another window's.
            Method::Auto
                if guard.sees_window
                    && (self.last_method != Some(Method::Click) || self.typing_has_failed) =>
            {
                NumberPad::beside_board(guard)
            }
            _ => Ok(None),
        }
    }

    /// Clicks the target's cell, and looks for a pop-over, then a cursor, then a plain selection.
    fn start_from_blank(
        &mut self,
        guard: &mut BoardGuard<'_>,
        round: &mut Round,
        found: &mut Found,
        target: &Entry,
        given: Given,
    ) -> Result<Answer, Stop> {
        let before = guard.look()?;
        if guard.is_overdrawn(&before, target.cell) {
            return Err(Stop::BoardChanged);
        }
        let without = guard.capture_window()?;
        let mut selection = Selection::default();
        let is_selected = selection.select_first(guard, target.cell)?;
        self.search.forget_keys();
        let awaited = AwaitedPad::anywhere(&without, target.digit());
        let mut pop_over = None;
        if guard.site.entry == Method::Auto {
            pop_over = awaited.within(guard, guard.stillness())?;
        }
        if pop_over.is_some() && given.cell.is_some() && !given.is_selected {
            // It may be the given's own, which shows late and is about to move.
            guard.until(guard.timeouts.after_disturbance(), |_| false)?;
            pop_over = awaited.within(guard, guard.timeouts.optional())?;
        }
        let mut take_pop_over = |guard: &mut BoardGuard<'_>, found: &mut Found, pad| {
            let mut driver = PopOverDriver::new(given.cell);
            let answer = driver.press(guard, round, target, pad, &before);
            *found = Some(Box::new(driver));
            answer
        };
        if let Some(pad) = pop_over {
            return take_pop_over(guard, found, pad);
        }
        let now = guard.look()?;
        refuse_entering_click(guard, target, &before, &now)?;

        if is_selected {
            self.search.note_all_answered();
        }
        // The arrow keys could move a selection that has no tone, and it would not be seen.
        let is_traceable = !is_selected || selection.is_on(&now, target.cell);
        // Clicks are as quick as arrow keys, but only those show that a region has the keyboard.
        let needs_keys =
            !is_selected || !guard.sees_window || guard.site.remembered == Some(Method::Arrows);
        let keys_work = needs_keys
            && is_traceable
            && self.find_arrows(guard, 2, guard.timeouts.optional(), found)?;
        if keys_work && (self.trusts_arrows(guard) || !is_selected) {
            return Ok(Answer::AsExpected);
        }
        *found = None;
        if !is_selected {
            return Err(no_keys(guard, NO_SELECTION));
        }
        let change = ink_change(&now.glyph(target.cell), &before.glyph(target.cell));
        let watches_for_caret = !keys_work && change != InkChange::Caret;
        if watches_for_caret && keyboard::caret_blinks_outside(guard)? {
            return Err(keyboard::held_by_text_field());
        }
        if is_traceable
            && selection.select(guard, target.cell, guard.timeouts.response())?.is_none()
        {
            return Err(Stop::BoardChanged);
        }
        // A slow app's answer to the given may have passed for the blank's, which has come by now.
        if watches_for_caret
            && guard.site.entry == Method::Auto
            && let Some(pad) = awaited.within(guard, Duration::ZERO)?
        {
            return take_pop_over(guard, found, pad);
        }
        if given.took_single_click || change == InkChange::Caret {
            *found = Some(Box::new(ClickDriver::new(selection, Some(target.cell))));
        } else if let Some(cell) = selection.select_another_singly(guard, target.cell, &before)? {
            let may_go_first = !round.is_hint || cell == round.waiting[0].cell;
            *found = Some(Box::new(ClickDriver::new(selection, may_go_first.then_some(cell))));
        } else if !self.find_arrows(guard, 2, guard.timeouts.overdue(), found)? {
            return Err(Stop::unplayable(NO_SELECTION));
        }
        Ok(Answer::AsExpected)
    }

    fn find_arrows(
        &mut self,
        guard: &mut BoardGuard<'_>,
        tries: usize,
        wait: Duration,
        found: &mut Found,
    ) -> Result<bool, Stop> {
        if let Some(cursor) = self.find_cursor(guard, tries, wait)? {
            *found = Some(Box::new(ArrowDriver::new(guard, cursor)));
        }
        Ok(found.is_some())
    }

    fn find_cursor(
        &mut self,
        guard: &mut BoardGuard<'_>,
        tries: usize,
        wait: Duration,
    ) -> Result<Option<Cursor>, Stop> {
        if self.arrows_move_view { Ok(None) } else { self.search.run(guard, tries, wait) }
    }
}

/// A board that has changed since it was read may be fading a selection in.
fn may_show_selection(guard: &mut BoardGuard<'_>) -> Result<bool, Stop> {
    let view = guard.look()?;
    let reading = guard.reading();
    let read = reading.image.frame().crop(guard.area());
    let is_as_read = read.is_some_and(|read| read.rows().eq(view.pixels().rows()));
    Ok(!is_as_read || (0..guard.cells().len()).any(|cell| view.stands_out(cell)))
}

/// Apps that count clicks, go by the spot, or start with a digit picked enter a 1 at the first click.
fn first_target(round: &Round, is_app_known: bool) -> Entry {
    let takes_one = round.waiting.iter().find(|entry| entry.digit() == Some(1));
    takes_one.filter(|_| !(round.is_hint && is_app_known)).unwrap_or(&round.waiting[0]).clone()
}

fn refuse_entering_click(
    guard: &mut BoardGuard<'_>,
    target: &Entry,
    before: &View,
    now: &View,
) -> Result<(), Stop> {
    let glyph = now.glyph(target.cell);
    if !has_new_mark(&glyph, &before.glyph(target.cell)) || shown_digit(guard, &glyph)? == 0 {
        return Ok(());
    }
    let cell = cell_name(&guard.cells()[target.cell]);
    Err(Stop::Unplayable(format!(
        "a click on {cell} entered a digit, and no number pad that chooses the digit is in view"
    )))
}

/// Names a text field as the cause, if one is seen to hold the keyboard.
fn no_keys(guard: &mut BoardGuard<'_>, otherwise: &str) -> Stop {
    match keyboard::caret_blinks_outside(guard) {
        Ok(true) => keyboard::held_by_text_field(),
        Ok(false) => Stop::unplayable(otherwise),
        Err(stop) => stop,
    }
}
