//! Entry methods. A digit is typed only once its cell is seen to be selected.

use puzzled_desktop::{Action, Key};

use super::view::{Tone, View};
use super::watch::{Intact, Watch};
use super::{Stop, caret, route};
use crate::profiles::{Method, Profile};

/// Digits for one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub cell: usize,
    pub text: String,
}

impl Entry {
    fn keys(&self) -> impl Iterator<Item = Action> {
        self.text.bytes().map(|digit| Action::Key(Key::Digit(digit - b'0')))
    }
}

/// What a probe found out. It holds only while the board answers as expected.
#[derive(Clone, Copy, Debug)]
enum Grip {
    /// Arrow keys move a cursor of this tone, which they have taken to the cell `at`.
    Arrows { cursor: Tone, at: usize },
    /// A click selects a cell. Without a tone, the selection is only some change in the cell, and
    /// `selected` remembers the probe's own click.
    Clicks { cursor: Option<Tone>, selected: Option<usize> },
}

pub struct Typist {
    method: Method,
    batch: usize,
    grip: Option<Grip>,
    saw_keys_work: bool,
}

impl Typist {
    pub fn new(profile: &Profile) -> Self {
        Self { method: profile.entry, batch: profile.batch(), grip: None, saw_keys_work: false }
    }

    /// Whether a harmless key has been seen to reach the board.
    pub fn saw_keys_work(&self) -> bool {
        self.saw_keys_work
    }

    pub fn forget_cursor(&mut self) {
        self.grip = None;
    }

    /// Types the entries in order, for as long as the app keeps up, and returns how many.
    pub fn enter(&mut self, watch: &mut Watch<'_>, entries: &[Entry]) -> Result<usize, Stop> {
        let mut typed = 0;
        while let Some(next) = entries.get(typed) {
            let grip = match self.grip.take() {
                Some(grip) => grip,
                None if typed == 0 => self.probe(watch, next.cell)?,
                None => break,
            };
            let count = match grip {
                Grip::Arrows { cursor, at } => {
                    let batch = &entries[typed..entries.len().min(typed + self.batch)];
                    self.by_arrows(watch, cursor, at, batch)?
                }
                Grip::Clicks { cursor, selected } => {
                    self.by_click(watch, cursor, selected, next, typed + 1 < entries.len())?
                }
            };
            if count == 0 {
                break;
            }
            typed += count;
        }
        Ok(typed)
    }

    /// Selects `cell`, and makes sure, with no digit, that keys reach the board.
    fn probe(&mut self, watch: &mut Watch<'_>, cell: usize) -> Result<Grip, Stop> {
        let cursor = select_first(watch, cell)?;
        let arrows_work = match cursor {
            Some(cursor) => {
                // Where clicks can stand in, a slow answer costs nothing but speed.
                let limit =
                    if self.method == Method::Arrows { watch.patience } else { watch.patience / 3 };
                step_away_and_back(watch, cell, cursor, limit)?
            }
            None => false,
        };
        tracing::debug!(cursor_seen = cursor.is_some(), arrows_work, "probed the board");
        self.saw_keys_work |= arrows_work;
        match (cursor, self.method) {
            (Some(cursor), Method::Auto | Method::Arrows) if arrows_work => Ok(Grip::Arrows { cursor, at: cell }),
            (_, Method::Arrows) => Err(Stop::Failed(
                "the board does not answer the arrow keys; click on it, or set entry = \"click\" in its profile".into(),
            )),
            _ if !arrows_work && caret::blinks_outside_board(watch)? => {
                Err(Stop::Failed("a text field holds the keyboard; leave it, then try again".into()))
            }
            _ => Ok(Grip::Clicks { cursor, selected: Some(cell) }),
        }
    }

    fn by_arrows(
        &mut self,
        watch: &mut Watch<'_>,
        cursor: Tone,
        mut at: usize,
        batch: &[Entry],
    ) -> Result<usize, Stop> {
        let first = batch[0].cell;
        watch.send(&route::arrows(watch.cell(at), watch.cell(first)).collect::<Vec<_>>())?;
        if watch.until(watch.patience, Intact::Mostly, |view| view.shows(cursor, first))?.is_none()
        {
            tracing::debug!("the arrow keys did not take the cursor where they should");
            if self.method == Method::Auto {
                self.method = Method::Click;
            }
            return Ok(0);
        }
        at = first;
        let mut keys = Vec::new();
        for entry in batch {
            keys.extend(route::arrows(watch.cell(at), watch.cell(entry.cell)).chain(entry.keys()));
            at = entry.cell;
        }
        watch.send(&keys)?;
        self.grip = Some(Grip::Arrows { cursor, at });
        Ok(batch.len())
    }

    fn by_click(
        &mut self,
        watch: &mut Watch<'_>,
        cursor: Option<Tone>,
        selected: Option<usize>,
        entry: &Entry,
        more_follow: bool,
    ) -> Result<usize, Stop> {
        let cell = entry.cell;
        let before = match cursor {
            Some(_) => watch.now(Intact::Partly)?,
            None => watch.still(Intact::Partly)?,
        };
        let is_selected = |view: &View| match cursor {
            Some(cursor) => view.shows(cursor, cell),
            None => selected == Some(cell) || view.differs_at(cell, &before),
        };
        // Some apps take a click on the selected cell to mean "select nothing".
        if !is_selected(&before) {
            watch.click(cell)?;
        }
        let Some(view) = watch.until(watch.patience, Intact::Partly, is_selected)? else {
            return Ok(0);
        };
        watch.send(&entry.keys().collect::<Vec<_>>())?;
        // The next click must not overtake this digit either. If it never shows, the keyboard may
        // have gone elsewhere, so the grip is let go.
        if !more_follow || watch.await_ink_change(cell, &view.glyph(cell))? {
            self.grip = Some(Grip::Clicks { cursor, selected: None });
        }
        Ok(1)
    }
}

/// Clicks the first cell, which also takes the keyboard from an address bar, and returns the tone
/// of a selected cell if it has one of its own.
fn select_first(watch: &mut Watch<'_>, cell: usize) -> Result<Option<Tone>, Stop> {
    let mut before = watch.now(Intact::Mostly)?;
    if before.stands_out(cell) {
        // It may be selected already. Then a click changes nothing, or deselects it.
        let after = click_and_watch(watch, cell, &before, true)?.unwrap_or(before);
        if after.stands_out(cell) {
            return Ok(Some(after.tone(cell)));
        }
        before = after;
    }
    match click_and_watch(watch, cell, &before, false)? {
        Some(after) => Ok(after.stands_out(cell).then(|| after.tone(cell))),
        None => Err(Stop::Failed(
            "the board shows no selection after a click, so no digit was typed".into(),
        )),
    }
}

fn click_and_watch(
    watch: &mut Watch<'_>,
    cell: usize,
    before: &View,
    briefly: bool,
) -> Result<Option<View>, Stop> {
    watch.click(cell)?;
    let limit = if briefly { watch.patience / 15 } else { watch.patience };
    let changed = watch.until(limit, Intact::Partly, |view| view.differs_at(cell, before))?;
    changed.map(|_| watch.still(Intact::Partly)).transpose()
}

/// Left and Right do no harm in a text field, and only the board's own cursor comes back.
fn step_away_and_back(
    watch: &mut Watch<'_>,
    cell: usize,
    cursor: Tone,
    limit: std::time::Duration,
) -> Result<bool, Stop> {
    let (here, Some(beside)) = (watch.cell(cell), watch.beside(cell)) else { return Ok(false) };
    watch.send(&route::arrows(here, beside).collect::<Vec<_>>())?;
    if watch.until(limit, Intact::Partly, |view| !view.tone(cell).resembles(cursor))?.is_none() {
        return Ok(false);
    }
    watch.send(&route::arrows(beside, here).collect::<Vec<_>>())?;
    Ok(watch.until(limit, Intact::Partly, |view| view.tone(cell).resembles(cursor))?.is_some())
}
