//! Reading one board and playing it, for a press of the hotkey and for a collection alike.

use std::sync::atomic::AtomicBool;

use puzzled_desktop::{Action, Desktop, Interrupt, Manner, Window};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Rect, Status};

use super::{Engine, capture, show};
use crate::keep::Harvest;
use crate::play::{self, Acted, Actor, Pad, Play, Reading, Stepper, Stop, Typist, Watch};
use crate::plugins::{Claim, Claimant};
use crate::profiles::{Profile, Step};
use crate::report::{Outcome, Report, Stopwatch, counted};

/// One go at the board of one window.
pub struct Turn<'a> {
    pub window: Window,
    pub profile: Profile,
    manner: Manner,
    pub abort: &'a AtomicBool,
    pub report: Report,
    pub clock: Stopwatch,
}

/// A board, and the plugin that read it.
pub struct Sight {
    pub plugin: String,
    pub reading: Reading,
}

impl<'a> Turn<'a> {
    pub fn new(abort: &'a AtomicBool) -> Self {
        let report = Report { entered: Some(0), ..Report::default() };
        Self {
            window: Window::default(),
            profile: Profile::default(),
            manner: Manner::default(),
            abort,
            report,
            clock: Stopwatch::start(),
        }
    }

    /// For the dataset. It is never the window's title, which is private.
    pub fn site(&self) -> &str {
        self.report.site.as_ref().or(self.window.classes.last()).map_or("unknown", String::as_str)
    }
}

impl Engine {
    /// Gives a turn the window that has been begun, and its site where it has one.
    pub fn aim(
        &mut self,
        turn: &mut Turn<'_>,
        window: Window,
        site: Option<(&String, &Profile)>,
        is_unasked: bool,
    ) -> Result<(), Stop> {
        turn.window = window;
        turn.report.site = site.map(|(name, _)| name.clone());
        turn.profile = site.map(|(_, profile)| profile.clone()).unwrap_or_default();
        if !self.desktop.abilities()?.sees_window {
            turn.profile.fit_to_region();
        }
        turn.manner = Manner { pace: turn.profile.pace(), is_unasked };
        Ok(self.desktop.set_manner(turn.manner)?)
    }

    /// Captures the window and asks the plugins. The report takes on what they say.
    pub fn look(&mut self, turn: &mut Turn<'_>) -> Result<Option<Sight>, Stop> {
        let frame = capture(&mut self.desktop)?;
        turn.clock.lap("capture");
        let Turn { profile, clock, report, .. } = turn;
        let Claim { plugin, plan } = self.plugins.claim(&frame, profile, clock)?;
        report.describe(plugin.as_deref(), &plan);
        Ok(plugin.map(|plugin| Sight { plugin, reading: Reading { frame, plan } }))
    }

    /// Moves the pointer off the board, where its arrow could pass for ink, and looks again.
    pub fn look_past_pointer(
        &mut self,
        turn: &mut Turn<'_>,
        sight: Sight,
    ) -> Result<Option<Sight>, Stop> {
        if matches!(sight.reading.plan.status, Status::NoPuzzle | Status::Solved) {
            return Ok(Some(sight));
        }
        let hover = [Action::Hover(play::resting_place(sight.reading.surroundings()))];
        let moved = match self.desktop.send(&hover) {
            Err(Interrupt::Disturbed) => self.desktop.send(&hover),
            other => other,
        };
        match moved {
            // That corner is covered, which the next look may refuse.
            Ok(()) | Err(Interrupt::OutsideTarget) => self.look(turn),
            Err(stop) => Err(stop.into()),
        }
    }

    /// A cover may hide givens, or show a board that is not this window's.
    pub fn refuses_covered(&mut self, turn: &mut Turn<'_>, sight: &Sight) -> Result<bool, Stop> {
        let Reading { frame, plan } = &sight.reading;
        let board = plan.bounds.and_then(|board| board.intersection(frame.frame().bounds()));
        let Some(board) = board.filter(|_| plan.status != Status::Solved) else { return Ok(false) };
        let is_covered = self.desktop.is_covered(board)?;
        if is_covered {
            turn.report.status = Outcome::Read(Status::Unsure);
            turn.report.message = Some(
                "a part of the board is under another window or off the screen; bring all of it into view".into(),
            );
        }
        Ok(is_covered)
    }

    /// Runs steps in the turn's window, which is the window `home` or one of its dialogs.
    pub fn take_steps(
        &mut self,
        turn: &Turn<'_>,
        steps: &[Step],
        home: (u64, Option<Rect>),
    ) -> Result<(), Stop> {
        if !steps.is_empty() && !self.desktop.abilities()?.sees_window {
            return Err(Stop::Failed(
                "a profile's steps need the window's place, which this desktop does not tell; remove them".into(),
            ));
        }
        Stepper::new(
            &mut self.desktop,
            &turn.window,
            home,
            self.settings.play,
            turn.manner,
            turn.abort,
        )
        .run(steps)
    }

    /// Plays a solvable board, between the profile's steps. Returns its cells if it got solved.
    pub fn perform(
        &mut self,
        turn: &mut Turn<'_>,
        mut sight: Sight,
        hint: bool,
    ) -> Result<Option<Harvest>, Stop> {
        if !turn.profile.steps.before.is_empty() {
            self.take_steps(
                turn,
                &turn.profile.steps.before,
                (turn.window.id, sight.reading.plan.bounds),
            )?;
            turn.clock.lap("before");
            let again = self.look(turn)?;
            let Some(again) = again.filter(|again| again.reading.plan.status == Status::Solvable)
            else {
                return Ok(None);
            };
            sight = again;
        }
        let home = (turn.window.id, sight.reading.plan.bounds);
        let harvest = self.make_moves(turn, sight, hint)?;
        if harvest.is_some() && !turn.profile.steps.after.is_empty() {
            // The board is solved, whatever becomes of these.
            if let Err(stop) = self.take_steps(turn, &turn.profile.steps.after, home) {
                let solved = turn.report.message.take().unwrap_or_default();
                turn.report.message =
                    Some(format!("{solved}, but the `after` steps failed: {stop}"));
            }
            turn.clock.lap("after");
        }
        Ok(harvest)
    }

    fn make_moves(
        &mut self,
        turn: &mut Turn<'_>,
        sight: Sight,
        hint: bool,
    ) -> Result<Option<Harvest>, Stop> {
        let Sight { plugin, reading: mut opening } = sight;
        let Turn { window, profile, abort, report, clock, .. } = turn;
        let mut reader = Claimant { pool: &mut self.plugins, plugin: &plugin };
        let patience = self.settings.play.response;

        if !opening.plan.moves.is_empty() && !play::is_entries(&opening.plan) {
            let harvest = Harvest::solved(&opening, None);
            let matched = report.site.is_some().then_some(&*profile);
            let mut actor = Actor::new(&mut self.desktop, &mut reader, matched, patience, abort);
            let acted = actor.run(opening, hint);
            clock.lap("act");
            report.played = Some(actor.played);
            report.message = Some(format!("made {}", counted(actor.played, "move")));
            match acted? {
                Acted::Solvable(reading) => opening = reading,
                Acted::Solved(reading) => {
                    report.status = Outcome::Read(Status::Solved);
                    report.board = reading.map_or(report.board.take(), |last| last.plan.board);
                    return Ok(Some(harvest));
                }
            }
            report.board = opening.plan.board.clone();
            if hint {
                return Ok(None);
            }
        }
        if opening.plan.moves.is_empty() {
            report.message = opening.plan.message.clone();
            return show::answer(&mut self.desktop, &opening, report).map(|()| None);
        }

        let watch = Watch::new(&mut self.desktop, &mut reader, &opening, profile, patience, abort);
        let mut play = Play::new(watch, Typist::new(profile, self.habits.recall(window)), &opening);
        let result = play.run(hint);
        clock.lap("enter");
        report.entered = Some(play.entered());
        report.entry = play.method();
        report.board = play.latest().plan.board.clone();
        self.habits.note(window, play.method());
        let status = result?;
        report.status = Outcome::Read(status);
        report.message = Some(format!("entered {}", counted(play.entered(), "cell")));
        Ok((status == Status::Solved)
            .then(|| Harvest::solved(&opening, play.into_verified().as_ref())))
    }

    /// Types the digits up to `highest` into blanks. Returns the window then, and each digit's cell.
    pub fn teach(
        &mut self,
        turn: &Turn<'_>,
        sight: &Sight,
        highest: u8,
    ) -> Result<(SharedFrame, Vec<usize>), Stop> {
        let typist = Typist::new(&turn.profile, self.habits.recall(&turn.window));
        self.watching(turn, sight, |watch| play::teach(watch, typist, highest))
    }

    /// Whether a number pad with plain digits is beside the board.
    pub fn sees_pad(&mut self, turn: &Turn<'_>, sight: &Sight) -> Result<bool, Stop> {
        self.watching(turn, sight, |mut watch| Ok(Pad::beside_board(&mut watch)?.is_some()))
    }

    fn watching<T>(
        &mut self,
        turn: &Turn<'_>,
        sight: &Sight,
        work: impl FnOnce(Watch<'_>) -> T,
    ) -> T {
        let mut reader = Claimant { pool: &mut self.plugins, plugin: &sight.plugin };
        let patience = self.settings.play.response;
        work(Watch::new(
            &mut self.desktop,
            &mut reader,
            &sight.reading,
            &turn.profile,
            patience,
            turn.abort,
        ))
    }
}
