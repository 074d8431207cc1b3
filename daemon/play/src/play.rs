//! The loop: a driver sends a round of moves, the plugin reads the board, and a verdict decides.
//!
//! The last move goes alone, after all the others have been read back, because apps cover a
//! solved board.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use puzzled_sdk::{MAX_MOVES, Status, Trial};

use crate::driver::{Entries, Moves};
use crate::guard::BoardGuard;
use crate::intent::{Intent, is_entries};
use crate::site::Method;
use crate::verdict::{Evidence, Verdict, is_finishing, is_trial, verdict};
use crate::{Context, Reading, Stop};

/// How often the moves may lead to the same board.
const MAX_VISITS: u32 = 4;
/// The same while the plugin tries gestures, most of which change nothing.
const MAX_TRIALS: u32 = 64;
/// Rounds in a row that a held key, a new title or a flicker may cut short before they send.
const MAX_EMPTY_ROUNDS: u32 = 25;
/// What a move changes may lie outside the board, so the plugin gets a look this often.
const LONGEST_BETWEEN_READINGS: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Solve,
    /// One move.
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The plugin has seen the solved board.
    Solved,
    /// Every other move was verified, and the app answered the last by hiding or replacing the board.
    Unconfirmed,
    Hinted,
    /// The latest plan has an answer to show, and no moves.
    NothingToPlay,
}

/// What a play did, however it ended.
pub struct Record {
    pub end: Result<End, Stop>,
    /// Cells that were filled.
    pub entered: usize,
    /// Clicks, drags and keys that went out for the plugin.
    pub played: usize,
    /// The entry method, if it was seen to work.
    pub method: Option<Method>,
    /// The last reading of this board.
    pub latest: Rc<Reading>,
    /// The last one that still had moves.
    pub verified: Rc<Reading>,
}

/// Plays a solvable board.
pub fn play(context: Context<'_>, opening: Rc<Reading>, goal: Goal) -> Record {
    let guard = BoardGuard::new(context, opening);
    let mut play = Play {
        entries: Entries::default(),
        moves: Moves::default(),
        guard,
        goal,
        solved: None,
        visits: HashMap::new(),
        empty_rounds: 0,
        has_gone_to_plan: false,
    };
    let end = play.run();
    let verified = play.guard.reading();
    let is_full = matches!(end, Ok(End::Solved | End::Unconfirmed));
    Record {
        entered: play.entries.count(is_full),
        played: play.moves.count(),
        method: play.entries.method(is_full),
        latest: play.solved.unwrap_or_else(|| verified.clone()),
        verified,
        end,
    }
}

struct Play<'a> {
    guard: BoardGuard<'a>,
    entries: Entries,
    moves: Moves,
    goal: Goal,
    solved: Option<Rc<Reading>>,
    visits: HashMap<Option<String>, u32>,
    empty_rounds: u32,
    /// A round has done what its plan said, so the plan's claim to finish the board has weight.
    has_gone_to_plan: bool,
}

impl Play<'_> {
    fn run(&mut self) -> Result<End, Stop> {
        loop {
            let last = self.guard.reading();
            if last.plan.moves.is_empty() {
                return Ok(End::NothingToPlay);
            }
            let mut sent = Vec::new();
            let judged = self.send_round(&last, &mut sent).and_then(|()| self.judge(&last, &sent));
            let is_finishing = is_finishing(&last.plan, &sent);
            let (verdict, reading) = match judged {
                Err(stop) if stop.is_window_gone() && is_finishing => return Ok(End::Unconfirmed),
                other => other?,
            };
            match verdict {
                Verdict::Solved => {
                    self.solved = Some(reading);
                    return Ok(End::Solved);
                }
                Verdict::Hidden if is_finishing => return Ok(End::Unconfirmed),
                Verdict::OtherBoard
                    if is_finishing
                        && self.has_gone_to_plan
                        && self.is_sweeping(&last, &reading) =>
                {
                    return Ok(End::Unconfirmed);
                }
                Verdict::Moved if self.entries.has_scrolled() => {}
                Verdict::Hidden | Verdict::Moved | Verdict::OtherBoard => {
                    return Err(Stop::BoardChanged);
                }
                Verdict::WrongEntry(cause) => return Err(Stop::Failed(cause)),
                Verdict::Stalled if !is_entries(&last.plan) => {
                    return Err(Stop::Failed("the board does not answer the moves".into()));
                }
                Verdict::Progress => self.has_gone_to_plan |= !sent.is_empty(),
                Verdict::Stalled | Verdict::Unforeseen | Verdict::Pending => {}
            }
            let has_hinted = self.go_on(&last, &sent, reading)?;
            if has_hinted && self.goal == Goal::Hint {
                return Ok(End::Hinted);
            }
        }
    }

    /// A driver ends its round at the first doubt, and the plugin then has the word.
    fn send_round(&mut self, last: &Reading, sent: &mut Vec<Intent>) -> Result<(), Stop> {
        let round = if is_entries(&last.plan) {
            self.entries.send_round(&mut self.guard, self.goal, sent)
        } else {
            self.moves.send_round(&mut self.guard, self.goal, sent)
        };
        tracing::debug!(sent = sent.len(), of = last.plan.moves.len(), ?round, "sent a round");
        match round {
            Err(stop) if !stop.is_doubt() => Err(stop),
            _ if sent.is_empty() || is_entries(&last.plan) => Ok(()),
            _ => self.guard.report_sent(sent.len()),
        }
    }

    /// Reads the board until a verdict has lasted as long as it must.
    fn judge(&mut self, last: &Reading, sent: &[Intent]) -> Result<(Verdict, Rc<Reading>), Stop> {
        let is_entries = is_entries(&last.plan);
        let started = self.guard.now();
        let mut has_waited_out_disturbance = false;
        let mut standing = None;
        let mut is_fading = false;
        loop {
            if self.guard.is_disturbed() && !has_waited_out_disturbance {
                self.wait(self.guard.timeouts.after_disturbance())?;
                has_waited_out_disturbance = true;
            }
            if !is_entries {
                self.moves.settle(&mut self.guard)?;
                self.moves.gestures.tidy(&mut self.guard)?;
            }
            let now = self.guard.now();
            let reading = self.guard.read()?;
            let is_late = now - started >= self.time_to_answer(last, &reading);
            let is_disturbed = self.guard.is_disturbed();
            if is_disturbed && !has_waited_out_disturbance {
                continue;
            }
            let is_sweeping = self.is_sweeping(last, &reading);
            let entered = self.entries.entered();
            let seen = Evidence { entered, is_disturbed, is_sweeping, is_late };
            let mut verdict = verdict(&last.plan, sent, &reading.plan, seen);
            let lacks_last_digit =
                is_entries && verdict == Verdict::Stalled && is_finishing(&last.plan, sent);
            if (verdict != Verdict::Solved && self.guard.is_covered()?)
                || (lacks_last_digit && self.guard.shows_dialog()?)
            {
                verdict = Verdict::Hidden;
            }
            tracing::debug!(?verdict, ?reading.plan.status, reading.plan.message, "read back");

            // The screen may lag the app by several moves, so a new board starts the wait anew.
            let board = reading.plan.board.clone().filter(|_| verdict != Verdict::Hidden);
            let outcome = (verdict.clone(), board);
            standing.take_if(|(earlier, _)| *earlier != outcome);
            let (_, since) = standing.get_or_insert((outcome, now));
            // A digit that fades from one colour to another is lost to sight on the way.
            let fade = if is_fading && verdict == Verdict::Stalled {
                self.guard.timeouts.animation()
            } else {
                Duration::ZERO
            };
            let left = self.must_last(&verdict, last, sent).max(fade).saturating_sub(now - *since);
            // A board that is hidden is slow to read, so its landmarks are watched instead.
            let is_hidden =
                is_entries && verdict == Verdict::Hidden && is_finishing(&last.plan, sent);
            let unspent = left.saturating_sub(self.guard.now() - now);
            // Giving up would hide the true cause.
            let is_last_word = matches!(verdict, Verdict::WrongEntry(_))
                && self.guard.gives_up_within(2 * LONGEST_BETWEEN_READINGS);
            let is_final = left.is_zero() || is_late || is_last_word;
            if is_final || (is_hidden && !self.guard.comes_back(unspent)?) {
                return Ok((verdict, Rc::new(reading)));
            }
            is_fading |= self.await_change(&reading, left.min(LONGEST_BETWEEN_READINGS))?;
        }
    }

    fn time_to_answer(&self, last: &Reading, new: &Reading) -> Duration {
        let is_brief = last.plan.trial().is_some_and(|trial| trial != Trial::Patient);
        if is_brief && new.plan.status == Status::Solvable {
            self.guard.timeouts.trial()
        } else {
            self.guard.timeouts.response()
        }
    }

    fn is_sweeping(&self, last: &Reading, new: &Reading) -> bool {
        if is_entries(&last.plan) {
            Entries::is_sweeping(last, new)
        } else {
            self.moves.is_sweeping(&self.guard, new)
        }
    }

    /// How long a verdict must stand before it is believed.
    fn must_last(&self, verdict: &Verdict, last: &Reading, sent: &[Intent]) -> Duration {
        let timeouts = self.guard.timeouts;
        let is_finishing = is_finishing(&last.plan, sent);
        match (verdict, is_entries(&last.plan)) {
            (Verdict::Solved | Verdict::Progress, _) => Duration::ZERO,
            (Verdict::Hidden, true) if is_finishing => timeouts.hidden_by_flash(),
            (Verdict::Hidden, false) if is_finishing => timeouts.hidden_by_move(),
            // The driver has already waited for each digit.
            (Verdict::Stalled, true) => timeouts.optional(),
            (Verdict::Unforeseen | Verdict::Moved | Verdict::OtherBoard, _) => timeouts.animation(),
            (Verdict::Pending | Verdict::Stalled | Verdict::Hidden | Verdict::WrongEntry(_), _) => {
                timeouts.response()
            }
        }
    }

    fn wait(&mut self, time: Duration) -> Result<(), Stop> {
        let area = self.guard.area();
        self.guard.poll(time, |guard| guard.capture(area).map(|_| None::<()>)).map(drop)
    }

    /// Returns whether more than a caret or a clock has changed.
    fn await_change(&mut self, reading: &Reading, limit: Duration) -> Result<bool, Stop> {
        let area = self.guard.area();
        let read = reading.image.frame().crop(area).expect("the window keeps its size");
        self.guard.sleep(self.guard.stillness() / 2);
        let changed = self.guard.poll(limit, |guard| {
            let now = guard.capture(area)?;
            Ok(guard.motion.change(read, now.frame(), area))
        });
        Ok(changed?.is_some_and(|change| !change.is_trivial))
    }

    /// Takes a reading of the same board. Returns whether a move has now been made.
    fn go_on(&mut self, last: &Reading, sent: &[Intent], new: Rc<Reading>) -> Result<bool, Stop> {
        self.empty_rounds = if sent.is_empty() { self.empty_rounds + 1 } else { 0 };
        if self.empty_rounds > MAX_EMPTY_ROUNDS {
            return Err(Stop::restless());
        }
        if is_entries(&last.plan) {
            let was_disturbed = self.guard.is_disturbed();
            self.guard.accept(new);
            self.entries.review(&mut self.guard, last, sent, was_disturbed)?;
            return Ok(self.entries.count(false) > 0);
        }
        self.guard.note_progress();
        self.moves.review(&mut self.guard, last, sent, &new);
        let visits = self.visits.entry(new.plan.board.clone()).or_default();
        *visits += u32::from(!sent.is_empty());
        let most = if is_trial(&last.plan, &new.plan) { MAX_TRIALS } else { MAX_VISITS };
        let only_prepares =
            last.plan.trial().is_some_and(|it| it == Trial::Preparing || new.plan.pending);
        self.guard.accept(new);
        if *visits > most || self.moves.count() >= MAX_MOVES {
            return Err(Stop::Failed("the moves make no progress".into()));
        }
        let is_whole = !only_prepares && !last.plan.is_joined(sent.len());
        Ok(is_whole && sent.iter().any(Intent::counts_as_hint))
    }
}
