//! Enters digits by whichever method the app is seen to answer.

use puzzled_desktop::{Action, Key};
use puzzled_vision::glyph::Glyph;

use super::Stop;
use super::cursor::Cursor;
use super::pointing::Pointing;
use super::probe::{Found, Probe};
use super::watch::Watch;
use crate::profiles::{Method, Profile};

/// How often the arrow keys may go astray before a play turns to the mouse.
const ARROW_FAILURES: u32 = 2;

/// Digits for one cell.
#[derive(Clone, Debug)]
pub struct Entry {
    pub cell: usize,
    pub text: String,
    /// The cell holds another digit now.
    pub replaces: bool,
}

impl Entry {
    /// A text field keeps its old digit unless it is deleted, on either side of the caret.
    pub const ERASE: [Action; 2] = [Action::Key(Key::Backspace), Action::Key(Key::Delete)];

    pub fn keys(&self) -> impl Iterator<Item = Action> {
        let digits = self.text.bytes().map(|digit| Action::Key(Key::Digit(digit - b'0')));
        Self::ERASE.into_iter().filter(|_| self.replaces).chain(digits)
    }

    /// The entry as one digit from 1 to 9, which is all that a number pad offers.
    pub fn digit(&self) -> Option<u8> {
        self.text.parse().ok().filter(|digit| (1..=9).contains(digit))
    }

    pub fn is_among(&self, others: &[Self]) -> bool {
        others.iter().any(|other| other.cell == self.cell && other.text == self.text)
    }
}

/// A way to enter digits that a probe has found.
pub enum Grip {
    Arrows(Box<Cursor>),
    Pointing(Pointing),
}

/// What one step of a grip did.
pub struct Step {
    /// How many entries were sent.
    pub sent: usize,
    /// The ink of the last one's cell just before, where it was seen.
    pub before: Option<Glyph>,
    /// Whether the app answered as expected. If not, the board is read before anything else.
    pub as_expected: bool,
}

impl Step {
    pub const STUCK: Self = Self { sent: 0, before: None, as_expected: false };
}

pub struct Typist {
    probe: Probe,
    batch: usize,
    grip: Option<Grip>,
    method: Option<Method>,
    arrow_failures: u32,
    before_last_entry: Option<Glyph>,
}

impl Typist {
    /// `habit` is what worked in this window before.
    pub fn new(profile: &Profile, habit: Option<Method>) -> Self {
        let probe = Probe::new(profile.entry, habit);
        Self {
            probe,
            batch: profile.batch(),
            grip: None,
            method: None,
            arrow_failures: 0,
            before_last_entry: None,
        }
    }

    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// A digit that may have gone elsewhere than to the board is not typed twice.
    pub fn may_retry(&self) -> bool {
        self.method != Some(Method::Click) || self.probe.saw_keys_work
    }

    pub fn before_last_entry(&self) -> Option<Glyph> {
        self.before_last_entry.clone()
    }

    /// The keyboard may have gone elsewhere, so it must be seen to reach the board again.
    pub fn forget_cursor(&mut self) {
        if matches!(self.method, Some(Method::Arrows | Method::Click)) {
            self.grip = None;
        }
    }

    /// Enters the `round` for as long as the app keeps up, and returns what was sent. A probe may
    /// have to enter another of the `remaining` instead, which are in the order of play.
    pub fn enter(
        &mut self,
        watch: &mut Watch<'_>,
        round: &[Entry],
        remaining: &[Entry],
    ) -> Result<Vec<Entry>, Stop> {
        let ahead = remaining.iter().find(|entry| !entry.is_among(round)).map(|entry| entry.cell);
        let grip = match &mut self.grip {
            Some(grip) => grip,
            None => {
                let Found { grip, sent } = self.probe.run(watch, &round[0], remaining)?;
                let method = match &grip {
                    Grip::Arrows(_) => Method::Arrows,
                    Grip::Pointing(pointing) => pointing.method(),
                };
                tracing::debug!(?method, "probed the board");
                self.method = Some(method);
                let grip = self.grip.insert(grip);
                if let Some((entry, before)) = sent {
                    self.before_last_entry = Some(before);
                    return Ok(vec![entry]);
                }
                grip
            }
        };
        let mut round = round.to_vec();
        if self.method == Some(Method::DigitFirst) {
            round.sort_by_key(Entry::digit);
        }
        let mut sent = 0;
        while sent < round.len() {
            let step = match grip {
                Grip::Arrows(cursor) => cursor.enter(watch, &round[sent..], self.batch, ahead)?,
                Grip::Pointing(pointing) => {
                    pointing.enter(watch, &round[sent], sent + 1 < round.len())?
                }
            };
            sent += step.sent;
            if step.sent > 0 {
                self.before_last_entry = step.before;
            }
            if !step.as_expected {
                // Another click would take the keyboard back from wherever the user has put it.
                if !watch.abilities()?.sees_focus {
                    return Err(Stop::Failed(
                        "stopped because the board no longer answers; it may have lost the focus"
                            .into(),
                    ));
                }
                self.arrow_failures += u32::from(self.method == Some(Method::Arrows));
                self.probe.avoid_arrows = self.arrow_failures >= ARROW_FAILURES;
                self.forget_cursor();
                break;
            }
        }
        round.truncate(sent);
        Ok(round)
    }

    /// Says that the last entry that was sent did not land.
    pub fn missed(&mut self) {
        if let Some(Grip::Pointing(pointing)) = &mut self.grip {
            pointing.missed();
        }
    }

    /// Empties the cell that was just entered, where the keyboard is what entered it.
    pub fn erase(&mut self, watch: &mut Watch<'_>, cell: usize) -> Result<(), Stop> {
        let is_selected = match &mut self.grip {
            Some(Grip::Arrows(cursor)) => cursor.go_to(watch, cell, false)?.is_some(),
            Some(Grip::Pointing(Pointing::Type(selection))) => {
                selection.select(watch, cell)?.is_some()
            }
            _ => false,
        };
        if is_selected { watch.send(&Entry::ERASE) } else { Ok(()) }
    }
}
