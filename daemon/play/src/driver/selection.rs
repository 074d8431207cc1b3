//! Selects a cell with a click, and waits until the screen shows it.

use std::time::Duration;

use puzzled_sdk::Point;

use crate::Stop;
use crate::guard::{BoardGuard, Intact};
use crate::intent::entries;
use crate::view::{Tone, View};

/// How the app shows its selected cell.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    /// Without a tone of its own, a selection is any change in the cell.
    tone: Option<Tone>,
    /// The app has been seen to show one.
    pub is_shown: bool,
}

/// How far into a cell its first click goes, in tenths. Where the ninth of the cell that is clicked
/// chooses the digit, that is still the 1.
const FIRST_SPOT: i32 = 3;

impl Selection {
    /// For an app that has shown a selection only by a caret.
    pub fn toneless() -> Self {
        Self { tone: None, is_shown: true }
    }

    /// Makes the first click on a blank in an unknown app. Returns whether it was answered.
    pub fn select_first(&mut self, guard: &mut BoardGuard<'_>, cell: usize) -> Result<bool, Stop> {
        let rect = guard.cells()[cell].rect;
        let spot = Point {
            x: rect.x + rect.width * FIRST_SPOT / 10,
            y: rect.y + rect.height * FIRST_SPOT / 10,
        };
        let timeouts = guard.timeouts;
        // That spot may miss a small text input.
        Ok(self.select_at(guard, cell, spot, timeouts.optional())?.is_some()
            || self.select(guard, cell, timeouts.overdue())?.is_some())
    }

    /// Selects another cell than `selected` by a single click, and returns it. A double click
    /// selects text in a terminal, which looks like a selection and leaves the cursor where it is.
    pub fn select_another_singly(
        &mut self,
        guard: &mut BoardGuard<'_>,
        selected: usize,
        unclicked: &View,
    ) -> Result<Option<usize>, Stop> {
        let view = guard.look()?;
        let redrawn = view.redrawn_cells(unclicked);
        let to_fill = entries(&guard.reading().plan);
        let is_blank = |cell: usize| to_fill.iter().any(|entry| entry.cell == cell);
        let is_plain = |cell: usize| !view.stands_out(cell) && !redrawn.contains(&cell);
        let cells = (0..guard.cells().len()).filter(|cell| !guard.cells()[*cell].fixed);
        let others = cells.filter(|cell| *cell != selected && !guard.is_overdrawn(&view, *cell));
        // With no other cell to take it, a digit cannot go astray.
        let Some(other) = others.max_by_key(|cell| (is_blank(*cell), is_plain(*cell))) else {
            return Ok(Some(selected));
        };
        // The app may lose a click.
        for _ in 0..2 {
            guard.until(guard.time_to_single_click(), |_| false)?;
            if self.select(guard, other, guard.timeouts.overdue())?.is_some() {
                return Ok(Some(other));
            }
        }
        // Some apps lock a filled cell. In a terminal, those clicks would have cleared the selection.
        let has_stayed = guard.look()?.differs_at(selected, unclicked, guard.pulses);
        Ok((!is_blank(other) && has_stayed).then_some(selected))
    }

    pub fn has_tone(&self) -> bool {
        self.tone.is_some()
    }

    /// Whether the cell is known to be selected in this view.
    pub fn is_on(&self, view: &View, cell: usize) -> bool {
        self.tone.is_some_and(|tone| view.shows(tone, cell)) || view.is_crossed(cell)
    }

    /// A view to compare with after a click. Without a tone, a fade could pass for the answer.
    pub fn before_click(&self, guard: &mut BoardGuard<'_>) -> Result<View, Stop> {
        if self.tone.is_some() || (self.is_shown && !guard.has_faded) {
            guard.look()
        } else {
            guard.still()
        }
    }

    /// Waits for a click to select the cell, or for a view that `is_done` anyway.
    pub fn await_on(
        &mut self,
        guard: &mut BoardGuard<'_>,
        cell: usize,
        before: &View,
        limit: Duration,
        is_done: impl Fn(&View) -> bool,
    ) -> Result<Option<View>, Stop> {
        let pulses = guard.pulses;
        guard.await_redraw(cell, before)?;
        let has_changed = |view: &View| {
            view.differs_at(cell, before, pulses)
                || (view.is_crossed(cell) && !before.is_crossed(cell))
        };
        let Some(changed) = guard.until(limit, |view| has_changed(view) || is_done(view))? else {
            return Ok(None);
        };
        guard.note_answer();
        if self.is_on(&changed, cell) || is_done(&changed) {
            return Ok(Some(changed));
        }
        let Some(tone) = self.tone else {
            let view = if self.is_shown { changed } else { guard.still()? };
            // A click on the selected cell means "select nothing" to some apps.
            let is_deselected = before.stands_out(cell) && !view.stands_out(cell);
            if !self.is_shown && !is_deselected {
                self.tone = view.stands_out(cell).then(|| view.tone(cell));
                self.is_shown = true;
            }
            return Ok((!is_deselected || is_done(&view)).then_some(view));
        };
        let is_selected = |view: &View| self.is_on(view, cell) || is_done(view);
        let fade = limit.min(guard.timeouts.animation());
        let mut selected = guard.until(fade, is_selected)?;
        // While another cell is still selected, the click may only be late.
        if selected.is_none() && guard.look()?.locate(tone).is_some() {
            selected = guard.until(limit - fade, is_selected)?;
        }
        if selected.is_some() {
            return Ok(selected);
        }
        let view = guard.look()?;
        let is_selected = self.has_other_look(&view, cell);
        self.tone.take_if(|tone| view.locate(*tone).is_none());
        Ok(is_selected.then_some(view))
    }

    /// Whether a cell that was clicked stands out, with the usual tone nowhere. The look may differ
    /// from cell to cell, as it does over a shaded box.
    pub fn has_other_look(&self, view: &View, cell: usize) -> bool {
        self.tone.is_some_and(|tone| view.locate(tone).is_none()) && view.stands_out(cell)
    }

    /// The view that shows the cell selected, or `None` if no click brings that about.
    pub fn select(
        &mut self,
        guard: &mut BoardGuard<'_>,
        cell: usize,
        limit: Duration,
    ) -> Result<Option<View>, Stop> {
        self.select_at(guard, cell, guard.cells()[cell].rect.centre(), limit)
    }

    fn select_at(
        &mut self,
        guard: &mut BoardGuard<'_>,
        cell: usize,
        spot: Point,
        limit: Duration,
    ) -> Result<Option<View>, Stop> {
        let before = self.before_click(guard)?;
        if self.is_on(&before, cell) {
            return Ok(Some(before));
        }
        guard.click(spot, Intact::Mostly)?;
        let was_odd = before.stands_out(cell);
        let first_wait = if was_odd { guard.timeouts.optional() } else { limit };
        if let Some(view) = self.await_on(guard, cell, &before, first_wait, |_| false)? {
            return Ok(Some(view));
        }
        let after = guard.look()?;
        if !was_odd {
            Ok(None)
        } else if after.stands_out(cell) {
            // It was selected already, so the click changed nothing.
            self.tone = self.tone.or(Some(after.tone(cell)));
            self.is_shown = true;
            guard.until(limit, |view| self.is_on(view, cell))
        } else {
            guard.click(spot, Intact::Mostly)?;
            self.await_on(guard, cell, &after, limit, |_| false)
        }
    }
}
