//! One worker for each plugin, and a play's way to ask them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{DigitOdds, Explanation, Options, Plan, Rect, SymbolOdds};
use puzzled_vision::glyph::Glyph;
use tokio::runtime::Handle;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::timeout;

use crate::Stopwatch;
use crate::connection::{Answer, Event};
use crate::contest::{Contender, Contest, NextStep, Stage};
use crate::library::LINKED_IN;
use crate::protocol::ToWorker;
use crate::supervisor::{Job, Supervisor};
use crate::{Catalog, Digits, Source};
use puzzled_config::home::Home;
use puzzled_config::profiles::Profile;
use puzzled_play::Reader;

/// A plugin's reading of a frame.
pub struct Claim {
    /// `None` when no plugin sees its puzzle.
    pub plugin: Option<String>,
    pub plan: Plan,
}

/// Its methods block, so they run off the runtime's own thread.
pub struct Pool {
    runtime: Handle,
    slots: Vec<Supervisor>,
    /// Faulty files whose earlier versions still serve. They are kept so as not to be tried again.
    held_back: Vec<Supervisor>,
    reader: Digits,
    /// The part of each frame that the plugins of this play may see.
    region: Option<Rect>,
    /// The plugin that made the latest claim.
    favourite: Option<String>,
    /// More than one for each core would slow the plugin that has found its puzzle.
    most_at_once: usize,
}

impl Pool {
    /// Starts the workers in the background, and loads the digit model meanwhile.
    pub fn start(catalog: Catalog, home: &Home) -> Result<Self> {
        let slots = catalog.0.into_iter().map(Supervisor::start).collect();
        let reader = Digits::load(&home.models)?;
        let most_at_once = std::thread::available_parallelism().map_or(0, usize::from).max(2);
        let runtime = Handle::current();
        Ok(Self {
            runtime,
            slots,
            held_back: Vec::new(),
            region: None,
            reader,
            favourite: None,
            most_at_once,
        })
    }

    /// Starts a worker for each plugin that is new or changed, and drops those that have gone. One that
    /// does not load leaves its old worker in place, and the cause is returned.
    pub fn update(&mut self, catalog: Catalog) -> Vec<String> {
        let mut old = std::mem::take(&mut self.slots);
        let mut faults = Vec::new();
        let mut tried = std::mem::take(&mut self.held_back);
        for source in catalog.0 {
            let earlier = old.extract_if(.., |slot| slot.source.name == source.name).next();
            // One of ours fails only for want of memory or the like, which may have passed.
            let earlier = earlier.filter(|slot| {
                slot.health().rejections.is_empty()
                    || (slot.source == source && !source.origin.is_ours())
            });
            if earlier.as_ref().is_some_and(|slot| slot.source == source) {
                self.slots.extend(earlier);
                continue;
            }
            let again = tried.extract_if(.., |slot| slot.source == source).next();
            let mut slot = again.unwrap_or_else(|| Supervisor::start(source));
            let fault = self.runtime.block_on(slot.rejections()).into_iter().next();
            let name = &slot.source.name;
            faults.extend(
                fault.iter().map(|cause| format!("the {name} plugin cannot be used: {cause}")),
            );
            match earlier.filter(|_| fault.is_some()) {
                Some(earlier) => {
                    self.slots.push(earlier);
                    self.held_back.push(slot);
                }
                None => self.slots.push(slot),
            }
        }
        faults
    }

    pub fn digits(&mut self) -> &mut Digits {
        &mut self.reader
    }

    /// Each plugin's file, with the reason why it cannot be used, if any, and then its fallback.
    pub fn survey(&mut self) -> Vec<(Source, Option<String>)> {
        let mut files = Vec::new();
        for slot in &mut self.slots {
            let causes =
                self.runtime.block_on(slot.rejections()).into_iter().map(Some).chain([None]);
            files.extend(slot.source.chain().cloned().zip(causes));
        }
        files
    }

    /// The plugins that kept failing, each with the cause.
    pub fn set_aside(&self) -> BTreeMap<String, String> {
        let aside = |slot: &Supervisor| Some((slot.source.name.clone(), slot.health().set_aside?));
        self.slots.iter().filter_map(aside).collect()
    }

    /// The lower, the likelier that the next frame shows this plugin's puzzle.
    fn rank(&self, slot: &Supervisor) -> (bool, usize) {
        let name = &slot.source.name;
        let place = LINKED_IN.iter().take_while(|(other, _)| other != name).count();
        (self.favourite.as_ref() != Some(name), place)
    }

    /// Begins a play in every plugin, or in the profile's own, and returns the best claim. The
    /// plugins get the profile's options, and those of the `press` that it does not set.
    pub fn claim(
        &mut self,
        frame: &SharedFrame,
        profile: &Profile,
        press: Options,
        clock: &mut Stopwatch,
    ) -> Result<Claim> {
        if let Err(error) = self.reader.refresh() {
            tracing::warn!("{error:#}");
        }
        self.region = profile.region(frame.frame().bounds());
        let masked = mask(frame, self.region)?;
        let only = profile.plugin.as_deref();
        let is_asked = |&at: &usize| {
            only.is_none_or(|name| self.slots[at].source.name.eq_ignore_ascii_case(name))
        };
        let asked: Vec<usize> = (0..self.slots.len()).filter(is_asked).collect();
        if let (Some(name), true) = (only, asked.is_empty()) {
            bail!("there is no plugin named {name:?}; `puzzled plugin list` shows them");
        }
        let mut options = press;
        options.extend(profile.options());
        let contest =
            self.hold_contest(&asked, masked.as_ref().unwrap_or(frame), &options, clock)?;

        let leader = contest.leader();
        let mut failures = Vec::new();
        let mut is_missed = false;
        for (at, Contender { stage, confidence, .. }) in contest.0.into_iter().enumerate() {
            match stage {
                Stage::Planned(plan) if leader == Some(at) => {
                    let plugin = Some(self.slots[asked[at]].source.name.clone());
                    self.favourite.clone_from(&plugin);
                    return Ok(Claim { plugin, plan: *plan });
                }
                Stage::Failed(error) => {
                    is_missed |= confidence > 0.0;
                    failures.push(format!("{error:#}"));
                }
                _ => {}
            }
        }
        // "No puzzle" would mislead when one was seen, or no plugin could look.
        if is_missed || failures.len() == asked.len() {
            bail!("{}", failures.join("; "));
        }
        let names = Vec::from_iter(asked.iter().map(|&at| self.slots[at].source.name.as_str()));
        failures.insert(0, format!("no puzzle is showing (looked for: {})", names.join(", ")));
        Ok(Claim {
            plugin: None,
            plan: Plan { message: Some(failures.join("; ")), ..Plan::default() },
        })
    }

    fn hold_contest(
        &mut self,
        asked: &[usize],
        frame: &SharedFrame,
        options: &Options,
        clock: &mut Stopwatch,
    ) -> Result<Contest> {
        let (asker, mut events) = unbounded_channel();
        let started = Instant::now();
        let job = |number, order| Job {
            order,
            frame: frame.frame().bounds(),
            number,
            asker: asker.clone(),
        };
        let mut contest = Contest(Vec::new());
        // Bundled plugins are quick, so they can take turns. The next is the last in this list.
        let mut queued = Vec::new();
        for (number, slot) in asked.iter().map(|&at| &self.slots[at]).enumerate() {
            let is_ours = slot.source.origin.is_ours();
            let detect = job(number, detection(frame, options)?);
            if is_ours {
                queued.push(detect)
            } else {
                slot.give(detect)
            }
            contest.0.push(Contender { is_ours, confidence: 0.0, stage: Stage::Detecting });
        }
        queued.sort_by_key(|job| Reverse(self.rank(&self.slots[asked[job.number]])));
        let mut stages = ["detect", "plan"].as_slice();
        loop {
            let limit = match contest.next() {
                NextStep::Wait(limit) => limit.saturating_sub(started.elapsed()),
                NextStep::AskForPlan(number) => {
                    if let [detect, _] = stages {
                        clock.lap(detect);
                        stages = &stages[1..];
                    }
                    contest.0[number].stage = Stage::Planning;
                    self.slots[asked[number]].give(job(number, ToWorker::Plan(frame.ticket()?)));
                    continue;
                }
            };
            while !limit.is_zero()
                && contest.ours_unanswered() - queued.len() < self.most_at_once
                && let Some(job) = queued.pop()
            {
                self.slots[asked[job.number]].give(job);
            }
            let Some((number, answer)) = self.await_answer(&mut events, limit) else { break };
            let contender = &mut contest.0[number];
            contender.stage = match answer {
                Ok(Answer::Confidence(confidence)) => {
                    contender.confidence = confidence;
                    Stage::Claimed
                }
                Ok(Answer::Plan(plan)) => Stage::Planned(plan),
                Ok(_) => unreachable!("an answer is checked against its order"),
                Err(error) => Stage::Failed(error),
            };
        }
        stages.iter().for_each(|stage| clock.lap(stage));
        Ok(contest)
    }

    /// Reads digits for the workers until one of them answers, or `limit` has passed.
    fn await_answer(
        &mut self,
        events: &mut UnboundedReceiver<Event>,
        limit: Duration,
    ) -> Option<(usize, Result<Answer>)> {
        let started = Instant::now();
        loop {
            let left = limit.checked_sub(started.elapsed()).filter(|left| !left.is_zero())?;
            match self.runtime.block_on(async { timeout(left, events.recv()).await }).ok()?? {
                Event::Answered(number, answer) => return Some((number, answer)),
                Event::ReadDigits(glyphs, reply) => {
                    let _ =
                        reply.send(self.reader.read(&glyphs).map_err(|error| format!("{error:#}")));
                }
                Event::ReadSymbols(glyphs, reply) => {
                    let odds = self.reader.read_symbols(&glyphs);
                    let _ = reply.send(odds.map_err(|error| format!("{error:#}")));
                }
            }
        }
    }
}

fn detection(frame: &SharedFrame, options: &Options) -> Result<ToWorker> {
    Ok(ToWorker::Detect { options: serde_json::to_string(options)?, frame: frame.ticket()? })
}

/// A copy that is flat outside the region, so that a plugin's places are still the window's.
fn mask(frame: &SharedFrame, region: Option<Rect>) -> Result<Option<SharedFrame>> {
    let (Some(region), frame) = (region, frame.frame()) else { return Ok(None) };
    let ground = frame.row(region.y as usize)[region.x as usize];
    let columns = region.x as usize..region.right() as usize;
    let masked = SharedFrame::filled_by(frame.width(), frame.height(), |file| {
        (0..).zip(frame.rows()).try_for_each(|(y, row)| {
            let mut line = vec![ground; row.len()];
            if (region.y..region.bottom()).contains(&y) {
                line[columns.clone()].copy_from_slice(&row[columns.clone()]);
            }
            file.write_all(line.as_flattened())
        })
    });
    Ok(Some(masked?))
}

/// The plugin whose claim is being played, and the digit model.
pub struct PlayingPlugin<'a> {
    pub pool: &'a mut Pool,
    pub plugin: &'a str,
}

impl PlayingPlugin<'_> {
    /// Begins a play in this plugin alone, and returns its confidence.
    pub fn detect(&mut self, frame: &SharedFrame, options: &Options) -> Result<f32> {
        match self.ask(detection(frame, options)?, Rect::default())? {
            Answer::Confidence(confidence) => Ok(confidence),
            _ => unreachable!("an answer is checked against its order"),
        }
    }

    /// For the frame of the latest plan, after `press` earlier presses on its position.
    pub fn explain(&mut self, frame: &SharedFrame, press: usize) -> Result<Option<Explanation>> {
        let masked = mask(frame, self.pool.region)?;
        let frame = masked.as_ref().unwrap_or(frame);
        let order = ToWorker::Explain { frame: frame.ticket()?, press };
        match self.ask(order, frame.frame().bounds())? {
            Answer::Explanation(explanation) => Ok(explanation.map(|boxed| *boxed)),
            _ => unreachable!("an answer is checked against its order"),
        }
    }

    fn ask(&mut self, order: ToWorker, frame: Rect) -> Result<Answer> {
        const GONE: &str = "the plugin has gone";
        let slot = self.pool.slots.iter().find(|slot| slot.source.name == self.plugin);
        let (asker, mut events) = unbounded_channel();
        slot.context(GONE)?.give(Job { order, frame, number: 0, asker });
        self.pool.await_answer(&mut events, Duration::MAX).context(GONE)?.1
    }
}

impl Reader for PlayingPlugin<'_> {
    fn plan(&mut self, frame: &SharedFrame) -> Result<Plan> {
        let masked = mask(frame, self.pool.region)?;
        let frame = masked.as_ref().unwrap_or(frame);
        match self.ask(ToWorker::Plan(frame.ticket()?), frame.frame().bounds())? {
            Answer::Plan(plan) => Ok(*plan),
            _ => unreachable!("an answer is checked against its order"),
        }
    }

    fn sent(&mut self, count: usize) -> Result<()> {
        self.ask(ToWorker::Sent(count), Rect::default()).map(drop)
    }

    fn digits(&mut self, glyphs: &[Glyph]) -> Result<Vec<DigitOdds>> {
        self.pool.reader.read(glyphs)
    }

    fn symbols(&mut self, glyphs: &[Glyph]) -> Result<Vec<SymbolOdds>> {
        self.pool.reader.read_symbols(glyphs)
    }
}
