//! One press of the hotkey, from start to finish: target, capture, profile, claim, play, store.

mod show;

use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use puzzled_desktop::process::DesktopProcess;
use puzzled_desktop::{Desktop, Interrupt};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Status, exit};
use serde::{Deserialize, Serialize};

use crate::dataset::{self, Dataset, LabelSource, Sighting, Stage};
use crate::home::Home;
use crate::play::{self, Acted, Actor, Habits, Play, Reading, Stop, Typist, Watch};
use crate::plugins::{Catalog, Claim, Claimant, Pool};
use crate::profiles::{Profile, Profiles};
use crate::report::{Outcome, Report, Stopwatch, counted};
use crate::settings::{Settings, Timeouts};
use show::Consent;

pub const NO_WINDOW: &str = "no window has the focus; click on the puzzle's window first";

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayRequest {
    pub hint: bool,
    pub dry_run: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Played {
    pub report: Report,
    pub exit_status: u8,
}

impl From<Report> for Played {
    fn from(report: Report) -> Self {
        Self { exit_status: report.exit_status(), report }
    }
}

/// Its methods block, so they run off the runtime's own thread.
pub struct Engine {
    desktop: DesktopProcess,
    plugins: Pool,
    profiles: Profiles,
    habits: Habits,
    consent: Consent,
    timeouts: Timeouts,
    dataset: PathBuf,
}

pub fn start_desktop(
    settings: &Settings,
    grab_hotkeys: bool,
) -> Result<(DesktopProcess, UnixStream)> {
    Ok(DesktopProcess::start(
        crate::child_command("desktop-worker")?,
        &settings.hotkeys,
        grab_hotkeys,
    )?)
}

/// Captures the target. A title that changes meanwhile matters only once there is a plan.
pub fn capture(desktop: &mut impl Desktop) -> Result<SharedFrame, Interrupt> {
    match desktop.capture() {
        Err(Interrupt::Disturbed) => desktop.capture(),
        other => other,
    }
}

impl Engine {
    /// Also returns the stream of hotkey presses.
    pub fn start(
        home: &Home,
        settings: &Settings,
        grab_hotkeys: bool,
    ) -> Result<(Self, UnixStream)> {
        let profiles = Profiles::load(&home.sites)?;
        let (desktop, triggers) = start_desktop(settings, grab_hotkeys)?;
        let plugins = Pool::start(Catalog::scan(home, &settings.plugins), &home.cache)?;
        Ok((
            Self {
                desktop,
                plugins,
                profiles,
                habits: Habits::default(),
                consent: Consent::default(),
                timeouts: settings.play,
                dataset: home.dataset.clone(),
            },
            triggers,
        ))
    }

    pub fn play(&mut self, request: PlayRequest, abort: &AtomicBool) -> Played {
        let mut clock = Stopwatch::start();
        let mut report = Report { entered: Some(0), ..Report::default() };
        // A bug in one play must not leave the daemon without its engine.
        let result = catch_unwind(AssertUnwindSafe(|| {
            self.attempt(request, abort, &mut report, &mut clock)
        }))
        .unwrap_or_else(|_| {
            Err(Stop::Failed("an internal error ended the play; the log has the details".into()))
        });
        self.desktop.end();
        report.ms = clock.finish();
        let Err(stop) = result else { return report.into() };
        let is_environment = matches!(stop, Stop::Guard(Interrupt::Broken(_)));
        report.status = if is_environment || matches!(stop, Stop::Failed(_)) {
            Outcome::Failed
        } else {
            Outcome::Aborted
        };
        report.message = Some(stop.to_string());
        Played {
            report,
            exit_status: if is_environment { exit::ENVIRONMENT } else { exit::REFUSED },
        }
    }

    fn attempt(
        &mut self,
        request: PlayRequest,
        abort: &AtomicBool,
        report: &mut Report,
        clock: &mut Stopwatch,
    ) -> Result<(), Stop> {
        let Some(window) = self.desktop.begin(self.timeouts.release)? else {
            (report.status, report.message) =
                (Outcome::Read(Status::NoPuzzle), Some(NO_WINDOW.into()));
            return Ok(());
        };
        clock.lap("release");
        let frame = capture(&mut self.desktop)?;
        clock.lap("capture");

        let (site, matched) = self.profiles.matching(&window).unzip();
        let no_profile = Profile::default();
        let profile = matched.unwrap_or(&no_profile);
        report.site = site.cloned();
        let Claim { plugin, plan } =
            self.plugins.claim(&frame, profile.plugin.as_deref(), &profile.options(), clock)?;
        report.describe(plugin.as_deref(), &plan);
        let Some(plugin) = plugin.filter(|_| plan.status == Status::Solvable && !request.dry_run)
        else {
            return Ok(());
        };

        if request.hint && play::replaces_entries(&plan) {
            // The plugin's message names the wrong entries, and that is the hint.
            return Ok(());
        }

        let mut opening = Reading { frame, plan };
        if opening.plan.tentative
            && matched.is_none()
            && !self.consent.is_given(&window, &opening.plan)
        {
            let question =
                format!("this looks like a {plugin} puzzle; press the key again to play it");
            report.message = Some(question);
            return show::answer(&mut self.desktop, &opening, report);
        }
        let mut reader = Claimant { pool: &mut self.plugins, plugin: &plugin };
        if !opening.plan.moves.is_empty() && !play::is_entries(&opening.plan) {
            let patience = self.timeouts.response;
            let mut actor = Actor::new(&mut self.desktop, &mut reader, matched, patience, abort);
            let acted = actor.run(opening, request.hint);
            clock.lap("act");
            report.played = Some(actor.played);
            report.message = Some(format!("made {}", counted(actor.played, "move")));
            match acted? {
                Acted::Solvable(reading) => opening = reading,
                Acted::Solved(reading) => {
                    report.status = Outcome::Read(Status::Solved);
                    report.board = reading.map_or(report.board.take(), |last| last.plan.board);
                    return Ok(());
                }
            }
            report.board = opening.plan.board.clone();
            if request.hint {
                return Ok(());
            }
        }
        if opening.plan.moves.is_empty() {
            report.message = opening.plan.message.clone();
            return show::answer(&mut self.desktop, &opening, report);
        }

        let watch =
            Watch::new(&mut self.desktop, &mut reader, &opening, self.timeouts.response, abort);
        let mut play =
            Play::new(watch, Typist::new(profile, self.habits.recall(&window)), &opening);
        let result = play.run(request.hint);
        clock.lap("enter");
        report.entered = Some(play.entered());
        report.entry = play.method();
        report.board = play.latest().plan.board.clone();
        self.habits.note(&window, play.method());
        let status = result?;
        report.status = Outcome::Read(status);
        report.message = Some(format!("entered {}", counted(play.entered(), "cell")));

        if status == Status::Solved {
            let site = site.or(window.classes.last()).map_or("unknown", String::as_str);
            let sightings = sightings(&opening, play.verified());
            let board = dataset::Board {
                site,
                plugin: &plugin,
                text: opening.plan.board.as_deref(),
                sightings,
            };
            if let Err(error) =
                Dataset::open(&self.dataset).and_then(|mut dataset| dataset.store(&board))
            {
                tracing::warn!("the board's cells were not stored: {error:#}");
            }
            clock.lap("store");
        }
        Ok(())
    }
}

/// Every cell of the last verified frame. That frame has at most one blank, so the cells that we
/// filled are also taken as they were at first.
fn sightings<'a>(opening: &'a Reading, verified: &'a Reading) -> Vec<Sighting<'a>> {
    let mut sightings = Vec::new();
    for (before, cell) in opening.plan.cells.iter().zip(&verified.plan.cells) {
        let typed = before.label != cell.label;
        let source = if typed { LabelSource::Typed } else { LabelSource::Solved };
        sightings.push(Sighting {
            frame: verified.frame.frame(),
            cell,
            stage: Stage::Verified,
            source,
        });
        if typed {
            let frame = opening.frame.frame();
            sightings.push(Sighting {
                frame,
                cell: before,
                stage: Stage::Opening,
                source: LabelSource::Solved,
            });
        }
    }
    sightings
}
