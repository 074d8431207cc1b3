//! The probe's click on a given. It cannot change, so the click only takes the selection from the
//! other cells, and the keyboard from an address bar.

use super::cursor::CursorSearch;
use crate::Stop;
use crate::guard::BoardGuard;
use crate::intent::Entry;
use crate::view::View;

#[derive(Clone, Copy)]
pub struct Given {
    /// `None` on a board that has none.
    pub cell: Option<usize>,
    pub is_answered: bool,
    pub is_selected: bool,
    /// It has been selected by a click that was no half of a double click.
    pub took_single_click: bool,
}

impl Given {
    /// One that is not selected, from which Right stays on the board, and whose pop-over would not
    /// hide the first entry. Some apps let a pad overwrite a given, so above all it shows the `first_key`.
    pub fn choose(
        guard: &mut BoardGuard<'_>,
        entry: &Entry,
        first_key: Option<u8>,
    ) -> Result<Self, Stop> {
        let view = guard.look()?;
        let cells = guard.cells();
        let last_column = cells.iter().map(|cell| cell.column).max();
        let merit = |cell: &usize| {
            let distance = cells[*cell].row.abs_diff(cells[entry.cell].row);
            let shows_key = first_key.is_some() && cells[*cell].label == first_key;
            (shows_key, Some(cells[*cell].column) != last_column, distance)
        };
        let is_plain = |cell: &usize| !view.stands_out(*cell) && !guard.is_overdrawn(&view, *cell);
        let givens = (0..cells.len()).filter(|cell| cells[*cell].fixed);
        let cell = givens.filter(is_plain).max_by_key(merit);
        Ok(Self { cell, is_answered: false, is_selected: false, took_single_click: false })
    }

    pub fn click(
        &mut self,
        guard: &mut BoardGuard<'_>,
        search: &mut CursorSearch,
    ) -> Result<(), Stop> {
        let Some(cell) = self.cell else { return Ok(()) };
        let before = guard.look()?;
        let is_single = guard.time_to_single_click().is_zero();
        guard.click_cell(cell)?;
        let sent_at = guard.now();
        let pulses = guard.pulses;
        let wait = guard.timeouts.first_try();
        self.is_answered =
            guard.until(wait, |view| view.differs_at(cell, &before, pulses))?.is_some();
        if !self.is_answered {
            search.note_unanswered(sent_at);
            return Ok(());
        }
        guard.note_answer();
        self.is_selected = guard.still()?.stands_out(cell);
        if self.is_selected {
            self.took_single_click |= is_single;
            search.note_all_answered();
            search.note_shown(guard);
        }
        Ok(())
    }

    /// Arrow keys may have moved a selection that could not be followed, so the given is clicked
    /// again. If that is ignored and no selection shows, it returns the cells that have changed.
    pub fn take_back_selection(
        &mut self,
        guard: &mut BoardGuard<'_>,
        search: &mut CursorSearch,
        before_keys: &View,
    ) -> Result<Vec<usize>, Stop> {
        let view = guard.look()?;
        self.is_selected &= self.cell.is_some_and(|cell| view.stands_out(cell));
        if self.is_selected || !search.has_changed_board {
            return Ok(Vec::new());
        }
        self.click(guard, search)?;
        let has_changed = |cell: &usize| view.differs_at(*cell, before_keys, guard.pulses);
        let changed = Vec::from_iter((0..guard.cells().len()).filter(has_changed));
        let shows = changed.iter().any(|cell| view.stands_out(*cell) || view.is_crossed(*cell));
        Ok(if self.is_answered || shows { Vec::new() } else { changed })
    }
}
