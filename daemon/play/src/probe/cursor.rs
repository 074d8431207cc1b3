//! Finds the cursor that the arrow keys move, and follows it.

use std::time::Duration;

use puzzled_input::{Action, Key};
use puzzled_sdk::Cell;

use crate::Stop;
use crate::driver::route::{distance, is_beside};
use crate::guard::{BoardGuard, Intact};
use crate::view::{Tone, View};

pub struct Cursor {
    /// `None` for a cursor inside its cell, such as a terminal's block, which shows only by the
    /// cells that it leaves and reaches.
    tone: Option<Tone>,
    /// Only the cell that it is on comes this near to its tone. 0 where that is not known.
    within: u32,
    pub at: usize,
}

impl Cursor {
    /// The cell that it is on `now`, if that is another than `before`.
    pub fn moved_to(&self, before: &View, now: &View) -> Option<usize> {
        let Some(tone) = self.tone else {
            let mut reached = now.redrawn_cells(before);
            reached.retain(|cell| *cell != self.at);
            return reached.first().copied().filter(|_| reached.len() == 1);
        };
        now.locate(tone).filter(|cell| *cell != self.at)
    }

    pub fn has_tone(&self) -> bool {
        self.tone.is_some()
    }

    pub fn is_unmoved(&self, view: &View) -> bool {
        self.tone.is_none_or(|tone| view.shows(tone, self.at))
    }

    /// Whether it has begun to fade in on the cell, which would take most of a digit's time to end.
    pub fn is_fading_in(&self, view: &View, cell: usize) -> bool {
        self.tone.is_some_and(|tone| view.tone(cell).distance(tone) < self.within)
    }

    /// The first view that shows it on `cell`.
    pub fn await_at(
        &mut self,
        guard: &mut BoardGuard<'_>,
        cell: usize,
        before: &View,
        limit: Duration,
    ) -> Result<Option<View>, Stop> {
        guard.await_redraw(cell, before)?;
        let can_fade_in = !self.is_fading_in(before, cell);
        let arrived = guard.until(limit, |view| {
            self.moved_to(before, view) == Some(cell)
                || (can_fade_in && self.is_fading_in(view, cell))
        })?;
        let Some(arrived) = arrived else { return Ok(None) };
        guard.note_answer();
        let whole = self.await_whole_move(guard, before, arrived)?;
        self.at = cell;
        Ok(Some(whole))
    }

    /// A view of all of the move that is first `seen`. Without a tone, a cell that is cleared a
    /// moment later would pass for the next one that the cursor reaches.
    pub fn await_whole_move(
        &self,
        guard: &mut BoardGuard<'_>,
        before: &View,
        seen: View,
    ) -> Result<View, Stop> {
        if self.has_tone() {
            return Ok(seen);
        }
        guard.await_redraw(self.at, before)?;
        guard.look_anew()
    }
}

/// Enough to make a cursor appear, and to get it away from either edge.
const MOST_KEYS: usize = 5;

#[derive(Default)]
pub struct CursorSearch {
    /// The last key that was not seen to move a cursor, and may have moved something else.
    last_key: Option<Key>,
    /// When the first input went out that may still be on its way.
    unanswered_since: Option<Duration>,
    pub has_lost_keys: bool,
    /// The board has changed after a key, whether or not that showed a cursor.
    pub has_changed_board: bool,
    /// A highlight has appeared in one frame, so its move need not be watched to its end.
    is_drawn_at_once: bool,
}

impl CursorSearch {
    pub fn note_unanswered(&mut self, sent_at: Duration) {
        self.unanswered_since.get_or_insert(sent_at);
    }

    /// Apps take input in order, so nothing before a click that has been answered is on its way.
    pub fn note_all_answered(&mut self) {
        self.unanswered_since = None;
    }

    /// Says that a highlight has appeared and come to rest.
    pub fn note_shown(&mut self, guard: &BoardGuard<'_>) {
        self.is_drawn_at_once = !guard.has_faded && !guard.pulses;
    }

    /// Gives a key that has not been answered the time to be, since it may yet select a cell.
    pub fn await_late_answers(&self, guard: &mut BoardGuard<'_>) -> Result<(), Stop> {
        if let Some(sent_at) = guard.last_key().filter(|_| self.unanswered_since.is_some()) {
            let due = sent_at + guard.timeouts.late_answer();
            guard.until(due.saturating_sub(guard.now()), |_| false)?;
        }
        Ok(())
    }

    /// Presses Left and Right, which do no harm in a text field, until a highlight is seen to move
    /// with them. That shows the cursor, and that
    /// the board holds the keyboard. It gives up if the first `tries` get no answer within `wait`.
    pub fn run(
        &mut self,
        guard: &mut BoardGuard<'_>,
        tries: usize,
        wait: Duration,
    ) -> Result<Option<Cursor>, Stop> {
        let mut before = guard.look()?;
        let mut is_answered = false;
        let mut key = Key::Right;
        for count in 0..MOST_KEYS {
            if count == tries && !is_answered {
                break;
            }
            guard.send(&[Action::Key(key)], Intact::Partly)?;
            self.last_key = Some(key);
            let sent_at = guard.now();
            let pulses = guard.pulses;
            let has_changed = |view: &View| {
                !view.same_pixels(&before)
                    && ((!pulses && view.recoloured(&before) > 0)
                        || !view.redrawn_cells(&before).is_empty())
            };
            let Some(first) = guard.until(wait, has_changed)? else {
                self.has_changed_board |= !pulses && !guard.look()?.same_pixels(&before);
                self.note_unanswered(sent_at);
                key = opposite(key);
                continue;
            };
            self.has_changed_board = true;
            let answered_at = guard.now();
            let is_final = self.is_drawn_at_once
                && self.unanswered_since.is_none()
                && has_moved_whole(guard.cells(), &before, key, &first);
            let after = if is_final { first } else { guard.still()? };
            // Where cells change by themselves, a change is no sign of a cursor.
            let moved = moved_cursor(guard.cells(), &before, key, &after);
            if let Some(mut cursor) = moved.filter(|cursor| cursor.tone.is_some() || !guard.pulses)
            {
                self.last_key = None;
                // A pulse or a glow may bring any cell near to the tone.
                if guard.pulses || !guard.has_faded || self.has_lost_keys {
                    cursor.within = 0;
                }
                guard.timeouts.note_answer(answered_at - sent_at);
                // The answer may be to the first unanswered input, and the later ones as late.
                if let Some(first) = self.unanswered_since.take() {
                    let lag = (answered_at - first).min(guard.timeouts.response());
                    guard.until((sent_at + lag * 5 / 4).saturating_sub(guard.now()), |_| false)?;
                    let rested = guard.still()?;
                    if let Some(cell) = cursor.moved_to(&after, &rested) {
                        guard.timeouts.note_answer(lag);
                        cursor.at = cell;
                    }
                }
                return Ok(Some(cursor));
            }
            // A caret that blinks or a cell that pulses changes with no key at all.
            let has_appeared =
                after.highlights(&before).iter().any(|cell| !before.stands_out(*cell));
            is_answered |= has_appeared || !after.redrawn_cells(&before).is_empty();
            if has_appeared {
                self.note_shown(guard);
            } else {
                if guard.pulses || after.recoloured(&before) < 2 {
                    self.note_unanswered(sent_at);
                }
                key = if count % 2 == 1 { opposite(key) } else { key };
            }
            before = after;
        }
        Ok(None)
    }

    /// Undoes the last key, for a board that has left its place since. Returns whether there was one.
    pub fn put_back(&mut self, guard: &mut BoardGuard<'_>) -> Result<bool, Stop> {
        let Some(key) = self.last_key.take() else { return Ok(false) };
        guard.put_back(Action::Key(opposite(key)))?;
        Ok(true)
    }

    /// The board has stayed in place long enough that no key can have moved it.
    pub fn forget_keys(&mut self) {
        self.last_key = None;
    }
}

fn opposite(key: Key) -> Key {
    if key == Key::Right { Key::Left } else { Key::Right }
}

/// Whether a highlight has left one cell, and shows in the same tone in another.
fn has_moved_whole(cells: &[Cell], before: &View, key: Key, after: &View) -> bool {
    let tone = moved_cursor(cells, before, key, after).and_then(|cursor| cursor.tone);
    tone.is_some_and(|tone| {
        before.locate(tone).is_some_and(|left| before.tone(left).resembles(tone))
    })
}

/// The cursor, if just one highlight or mark has moved in the key's direction.
fn moved_cursor(cells: &[Cell], before: &View, key: Key, after: &View) -> Option<Cursor> {
    let is_ahead = |from: usize, to: usize| distance(&cells[from], key, &cells[to]).is_some();
    let reached = after.highlights(before);
    let left = before.highlights(after);
    let mut moves =
        Vec::from_iter(left.iter().flat_map(|from| reached.iter().map(|to| (*from, *to))));
    // A pulse changes two cells too, but each keeps its own colour.
    moves.retain(|&(from, to)| {
        let tone = before.tone(from);
        is_ahead(from, to) && after.tone(to).distance(tone) < after.tone(from).distance(tone)
    });
    if moves.len() > 1 {
        moves.retain(|(from, to)| before.tone(*from).resembles(after.tone(*to)));
    }
    if let [(_, to)] = moves[..] {
        return Some(Cursor { tone: Some(after.tone(to)), within: after.beyond_peers(to), at: to });
    }
    let [one, other] = after.redrawn_cells(before)[..] else { return None };
    let (_, to) =
        [(one, other), (other, one)].into_iter().find(|&(from, to)| is_ahead(from, to))?;
    // Only a step to the next cell tells a move from a wrap around the edge.
    is_beside(&cells[one], &cells[other]).then_some(Cursor { tone: None, within: 0, at: to })
}
