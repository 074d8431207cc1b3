//! The guard's checks before input.

use puzzled_input::{Action, Button, Interrupt};
use puzzled_sdk::Point;

use super::{Board, BoardGuard, CheckedView, Intact, resting_place};
use crate::Stop;
use crate::ink::{InkChange, has_new_mark, ink_change};
use crate::view::View;

/// A table's border counts as a part of the cell beside it, which would show a hover.
const THICK_BORDER: i32 = 5;

impl BoardGuard<'_> {
    /// Sends the actions, if this much of the board is in place and nothing has disturbed it.
    pub fn send(&mut self, actions: &[Action], needed: Intact) -> Result<(), Stop> {
        let is_enough = |look: &CheckedView| look.intact >= Some(needed);
        if !self.fresh_look().is_some_and(is_enough) {
            let grace = self.timeouts.hidden_by_flash();
            let enough = self.poll(grace, |guard| Ok(is_enough(guard.refresh()?).then_some(())))?;
            enough.ok_or(Stop::BoardChanged)?;
        }
        self.outlast_disturbance()?;
        match (self.transmit(actions), actions) {
            // A single action that is refused has not gone out.
            (Err(Stop::Interrupted(Interrupt::Disturbed)), [_]) => {
                self.outlast_disturbance()?;
                self.transmit(actions)
            }
            (sent, _) => sent,
        }
    }

    /// Whether every landmark is in place, but for those under a pop-over.
    pub fn is_whole(&mut self) -> Result<bool, Stop> {
        let view = self.look()?;
        Ok(self.missing_landmarks(&view) == Some(0))
    }

    /// Whether more has happened to the landmarks since `before` than a caret or a highlight does.
    pub fn shows_banner(&self, view: &View, before: &View) -> bool {
        !view.same_pixels(before)
            && self.missing_landmarks(view) > self.missing_landmarks(before).map(|count| count + 1)
    }

    pub(super) fn missing_landmarks(&self, view: &View) -> Option<usize> {
        let Board { reading, landmarks, .. } = &self.board;
        landmarks.as_ref().map(|all| all.missing(reading, view, self.pop_over))
    }

    /// A new title may be another tab's, or only a clock. It is a clock if the board, with all its
    /// landmarks, stays as it is for a moment. Any other case is for the plugin to judge.
    fn outlast_disturbance(&mut self) -> Result<(), Stop> {
        if !self.is_disturbed {
            return Ok(());
        }
        let before = self.look()?;
        let is_whole = self.is_whole()?;
        let has_changed = |view: &View| {
            let is_no_caret = |cell: &usize| {
                ink_change(&view.glyph(*cell), &before.glyph(*cell)) != InkChange::Caret
            };
            !view.same_pixels(&before) && view.redrawn_cells(&before).iter().any(is_no_caret)
        };
        if !is_whole || self.until(self.timeouts.after_disturbance(), has_changed)?.is_some() {
            return Err(Interrupt::Disturbed.into());
        }
        let after = self.look()?;
        let is_kept = |cell: usize| !has_new_mark(&after.glyph(cell), &before.glyph(cell));
        self.is_disturbed = !(0..self.cells().len()).all(is_kept);
        if self.is_disturbed { Err(Interrupt::Disturbed.into()) } else { Ok(()) }
    }

    /// Undoes an input that has opened a menu, turned a page or scrolled the board away. It is the
    /// one input that goes out with no board in view.
    pub fn put_back(&mut self, arrow: Action) -> Result<(), Stop> {
        match self.transmit(&[arrow]) {
            // The other page's title is news to the desktop, once.
            Err(Stop::Interrupted(Interrupt::Disturbed)) => self.transmit(&[arrow]),
            other => other,
        }
    }

    fn transmit(&mut self, actions: &[Action]) -> Result<(), Stop> {
        // An abort is heard only between requests, and at a slow pace a batch takes seconds.
        let at_once = if self.site.pace.is_zero() { usize::MAX } else { 1 };
        let sent = actions.chunks(at_once).try_for_each(|some| self.io.send(some));
        self.last_sent = self.now();
        if actions.iter().any(Action::has_key) {
            self.last_key = Some(self.last_sent);
        }
        if actions.iter().any(|action| matches!(action, Action::Click { .. })) {
            self.last_click = Some(self.last_sent);
        }
        tracing::trace!(actions = actions.len(), "sent");
        self.is_disturbed |= sent == Err(Interrupt::Disturbed);
        Ok(sent?)
    }

    /// Whether the cell has a mark that the last reading did not, such as a pop-over's key.
    pub fn is_overdrawn(&self, view: &View, cell: usize) -> bool {
        self.board.reading.glyph(cell).is_some_and(|read| has_new_mark(&view.glyph(cell), &read))
    }

    /// Whether the cell has a text caret that the last reading did not, and so holds the keyboard.
    pub fn has_caret(&self, view: &View, cell: usize) -> bool {
        let read = self.board.reading.glyph(cell);
        read.is_some_and(|read| ink_change(&view.glyph(cell), &read) == InkChange::Caret)
    }

    pub fn click_cell(&mut self, cell: usize) -> Result<(), Stop> {
        self.click(self.cells()[cell].rect.centre(), Intact::Mostly)
    }

    pub fn click(&mut self, at: Point, needed: Intact) -> Result<(), Stop> {
        self.send(&[self.click_action(at)], needed)
    }

    /// The pointer then rests off the cells, so that a hover is not taken for a selection.
    pub fn click_action(&self, at: Point) -> Action {
        let clear = self.area().inset(-THICK_BORDER).intersection(self.board.reading.window());
        let rest = resting_place(clear.unwrap_or(self.area()));
        Action::Click { at, button: Button::Left, count: 1, rest }
    }
}
