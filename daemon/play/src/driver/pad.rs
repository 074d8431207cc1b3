//! Entry by a number pad beside the board, in whichever order of clicks the app wants.

mod clicking;
mod suspects;

use puzzled_sdk::Cell;

use super::ahead::AfterDigit;
use super::click::ClickDriver;
use super::pace::Pace;
use super::round::{Landing, Round, shown_digit};
use super::selection::Selection;
use super::{Answer, EntryDriver, keyboard};
use crate::Stop;
use crate::alphabet::Alphabet;
use crate::guard::BoardGuard;
use crate::intent::Entry;
use crate::number_pad::NumberPad;
use crate::probe::Given;
use crate::probe::behaviours::{Behaviours, Click};
use crate::site::Method;
use crate::view::View;
use suspects::suspects;

/// Every behaviour has entered a digit after this many clicks, even with one of them lost.
const MOST_CLICKS: usize = 6;

pub struct PadDriver {
    pad: NumberPad,
    behaviours: Behaviours,
    alphabet: Alphabet,
    selection: Selection,
    after_digit: AfterDigit,
    /// A cell that no click can change.
    given: Option<usize>,
    /// The cells that looked selected at first, and that hold a digit of the player's.
    filled_suspects: Vec<(usize, u8)>,
    /// The entries that this driver has made.
    made: Vec<Entry>,
    keys_answer: bool,
    /// How many clicks on the given in a row have changed nothing.
    idle_given_clicks: u32,
    may_type: bool,
    leaves_to_keyboard: bool,
    pace: Pace,
    last_key: Option<u8>,
    /// The cell in which a click has put a text caret, so that it is quicker to type.
    pub text_input: Option<usize>,
}

impl PadDriver {
    pub fn new(
        guard: &mut BoardGuard<'_>,
        round: &Round,
        pad: NumberPad,
        given: Given,
        touched: &[usize],
        is_untouched: bool,
    ) -> Result<Self, Stop> {
        let view = guard.look()?;
        let is_waiting = |cell: usize| round.waiting.iter().any(|entry| entry.cell == cell);
        let suspects = suspects(guard, &view, given, touched, is_waiting);
        let mut filled_suspects = Vec::new();
        for cell in suspects.iter().copied().filter(|cell| !is_waiting(*cell)) {
            filled_suspects.push((cell, shown_digit(guard, &view.glyph(cell))?));
        }
        let marked = pad.marked_digit(guard.capture_window()?.frame());
        let alphabet = guard.alphabet();
        let is_digit_first = match guard.site.entry {
            Method::Pad => Some(false),
            Method::DigitFirst => Some(true),
            _ => None,
        };
        Ok(Self {
            pad,
            behaviours: Behaviours::new(
                &suspects,
                &alphabet.keys(),
                marked,
                is_digit_first,
                is_untouched,
            ),
            alphabet,
            selection: Selection::default(),
            after_digit: AfterDigit::default(),
            given: given.cell,
            filled_suspects,
            made: Vec::new(),
            may_type: is_untouched && is_digit_first.is_none(),
            keys_answer: marked.is_some(),
            idle_given_clicks: 0,
            leaves_to_keyboard: false,
            pace: Pace::default(),
            last_key: None,
            text_input: None,
        })
    }

    /// The cells that a click could reach, and that hold a digit already.
    fn filled_cells(&self, round: &Round) -> Vec<usize> {
        let is_kept = |cell: &usize| round.waiting.iter().all(|entry| entry.cell != *cell);
        let made = self.made.iter().map(|entry| entry.cell).filter(is_kept);
        self.filled_suspects.iter().map(|(cell, _)| *cell).chain(made).collect()
    }

    fn right_digit(&self, round: &Round, cell: usize) -> Option<u8> {
        let mut known = round.waiting.iter().chain(&round.sent).chain(&self.made);
        let filled = self.filled_suspects.iter().find(|(other, _)| *other == cell);
        known
            .find(|entry| entry.cell == cell)
            .and_then(Entry::digit)
            .or(filled.map(|(_, digit)| *digit))
    }

    /// An entry whose cell can be clicked without harm, for a probe that goes on without the pad.
    pub fn harmless_entry(&self, round: &Round) -> Option<Entry> {
        let right = |cell| self.right_digit(round, cell);
        let is_harmless =
            |entry: &&Entry| self.behaviours.is_harmless(Click::Cell(entry.cell), &right);
        round.waiting.iter().find(is_harmless).cloned()
    }

    /// The entries that can be made now, the best first.
    fn goals(&self, cells: &[Cell], round: &Round) -> Vec<Entry> {
        let mut goals = round.waiting.clone();
        goals.retain(|entry| entry.digit().is_some_and(|digit| self.pad.has(digit)));
        if round.is_hint {
            return goals;
        }
        // Until it is known whether the app moves on, each digit waits for the board to rest.
        goals.sort_by_key(|entry| !self.after_digit.would_show_at(cells, round, entry.cell));
        if self.made.is_empty() || self.behaviours.is_digit_first() {
            // An app that starts with a digit armed has 1, and one that counts clicks begins there.
            let armed = self.behaviours.armed().or(self.made.last().and_then(Entry::digit));
            goals.sort_by_key(|entry| (entry.digit() != armed, entry.digit()));
        } else {
            let selected = self.behaviours.selected();
            goals.sort_by_key(|entry| Some(entry.cell) != selected);
        }
        goals
    }

    /// A cell's own digit has toggled it off, so it is entered again before anything else; or it has
    /// just been entered again.
    fn restore(&mut self, cell: usize, goals: &mut Vec<Entry>) {
        goals.retain(|goal| goal.cell != cell);
        if let Some((_, digit)) =
            self.filled_suspects.extract_if(.., |(other, _)| *other == cell).next()
        {
            let entry = Entry { cell, text: self.alphabet.text(digit) };
            self.made.push(entry.clone());
            goals.insert(0, entry);
        }
    }

    fn prefers_typing(&self, guard: &mut BoardGuard<'_>, cell: usize) -> Result<bool, Stop> {
        let view = guard.look()?;
        Ok(self.may_type && self.made.is_empty() && guard.has_caret(&view, cell))
    }

    /// For keys that are out of view. Returns whether a driver that types is now to take over.
    fn may_try_typing(&mut self, guard: &mut BoardGuard<'_>) -> Result<bool, Stop> {
        let is_likely = self.may_type && self.selection.is_shown && self.behaviours.is_cell_first();
        self.leaves_to_keyboard = is_likely && !keyboard::caret_blinks_outside(guard)?;
        Ok(self.leaves_to_keyboard)
    }

    /// A digit that may still be on its way can leave no click harmless. Returns whether there was
    /// one, and the app's whole time to answer has passed without it.
    fn rule_out_late_digit(&mut self, guard: &mut BoardGuard<'_>) -> Result<bool, Stop> {
        let owed = self.behaviours.owed();
        let before = guard.look()?;
        if owed.is_empty() || owed.iter().any(|cell| guard.is_overdrawn(&before, *cell)) {
            return Ok(false);
        }
        let has_shown =
            |view: &View| view.redrawn_cells(&before).iter().any(|at| owed.contains(at));
        let is_ruled_out = guard.until(guard.timeouts.after_overdue(), has_shown)?.is_none();
        if is_ruled_out {
            self.behaviours.observe_nothing_late();
        }
        Ok(is_ruled_out)
    }

    /// Tells the behaviours where the screen shows the selection.
    fn observe_selection(&mut self, guard: &mut BoardGuard<'_>) -> Result<(), Stop> {
        let view = guard.look()?;
        let cells = guard.cells();
        if let Some(cell) = (0..cells.len()).find(|cell| self.selection.is_on(&view, *cell)) {
            self.behaviours.observe_selection((!cells[cell].fixed).then_some(cell));
        }
        Ok(())
    }
}

impl EntryDriver for PadDriver {
    fn method(&self) -> Method {
        if self.behaviours.is_digit_first() { Method::DigitFirst } else { Method::Pad }
    }

    fn successor(&self) -> Option<Box<dyn EntryDriver>> {
        let typist = || Box::new(ClickDriver::on_trial(self.selection, None)) as _;
        self.leaves_to_keyboard.then(typist)
    }

    /// `OutOfStep` when the clicks enter nothing, or none is harmless.
    fn enter(&mut self, guard: &mut BoardGuard<'_>, round: &mut Round) -> Result<Answer, Stop> {
        let mut goals = self.goals(guard.cells(), round);
        if let Some(lacking) = round.waiting.first().filter(|_| goals.is_empty()) {
            let digit = lacking.digit().unwrap_or(0);
            if self.pad.locate(guard, digit)?.is_none() {
                if self.may_try_typing(guard)? {
                    return Ok(Answer::AsExpected);
                }
                return Err(Stop::Unplayable(format!(
                    "the number pad shows no key for {}",
                    lacking.text
                )));
            }
            goals = self.goals(guard.cells(), round);
        }
        for _ in 0..MOST_CLICKS {
            let view = guard.look()?;
            let wishes =
                Vec::from_iter(goals.iter().map(|goal| (goal.cell, goal.digit().unwrap_or(0))));
            let right = |cell| self.right_digit(round, cell);
            let Some((index, click)) =
                self.behaviours.choose(&wishes, &right, self.given.is_some())
            else {
                if self.rule_out_late_digit(guard)? {
                    continue;
                }
                break;
            };
            goals[..=index].rotate_right(1);
            let goal = goals[0].clone();
            if click == Click::Cell(goal.cell) && guard.is_overdrawn(&view, goal.cell) {
                // Many apps answer a key that has no cell with a message.
                match guard.until_uncovered(goal.cell, guard.timeouts.hidden_by_message())? {
                    Some(_) => continue,
                    None => break,
                }
            }
            if let Click::Key(digit) = click
                && !self.pace.is_slowed()
                && self.behaviours.is_cell_first_on(goal.cell)
                && let Some(next) =
                    self.after_digit.next_cell(guard, round, self.selection, &goal, &view)
            {
                return self.press_and_select(guard, round, &goal, digit, next);
            }
            let filled = self.filled_cells(round);
            let clicked = self.click(guard, round, click, &goal);
            let Some((seen, before)) = clicked? else { break };
            tracing::trace!(?click, seen.put, seen.is_answered, "clicked");
            self.behaviours.observe(click, seen, |cell| filled.contains(&cell));
            let may_have_finished = seen.put.is_none() && round.waiting.is_empty();
            if may_have_finished && (!guard.is_whole()? || guard.shows_dialog()?) {
                // The last digit has brought a banner or a dialog, and its cell does not show it.
                return Ok(Answer::Doubtful);
            } else if seen.put != Some(goal.cell) {
                round.note_unsent(&goal);
            }
            match (seen.put, click) {
                _ if self.behaviours.is_empty() => return Ok(Answer::OutOfStep),
                (Some(cell), _) => {
                    let Some(entry) = round
                        .waiting
                        .iter()
                        .chain(&round.sent)
                        .find(|entry| entry.cell == cell)
                        .cloned()
                    else {
                        self.restore(cell, &mut goals);
                        continue;
                    };
                    round.note_sent(&entry);
                    self.made.push(entry.clone());
                    let limit = guard.timeouts.optional();
                    let landing = round.await_landing(guard, &entry, &before, limit)?;
                    if landing == Landing::Landed && matches!(click, Click::Key(_)) {
                        self.after_digit.watch(guard, round, cell, &before)?;
                    }
                    return Ok(landing.answer());
                }
                (None, Click::Given) if seen.is_answered => self.behaviours.observe_selection(None),
                (None, Click::Cell(cell)) if self.prefers_typing(guard, cell)? => {
                    self.text_input = Some(cell);
                    break;
                }
                (None, Click::Cell(_)) => self.observe_selection(guard)?,
                (None, _) => {}
            }
        }
        Ok(Answer::OutOfStep)
    }
}
