//! One worker for each plugin, and the choice among their claims to a frame.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use futures_util::future::join_all;
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{DigitOdds, Plan, Rect, Status};
use puzzled_vision::glyph::Glyph;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout_at};

use super::Digits;
use super::connection::Worker;
use super::protocol::ToWorker;
use super::{Catalog, Source};
use crate::home::Home;
use crate::models::Models;
use crate::play::Reader;
use crate::profiles::Profile;
use crate::report::Stopwatch;

/// A play waits for a worker only until it is this old; after that it goes on without it.
const START_UP: Duration = Duration::from_secs(3);

/// A plugin that is this sure plans while the others are still looking.
const LIKELY_WINNER: f32 = 0.9;

/// A plugin's reading of a frame.
pub struct Claim {
    /// `None` when no plugin sees its puzzle.
    pub plugin: Option<String>,
    pub plan: Plan,
}

/// Its methods block, so they run off the runtime's own thread.
pub struct Pool {
    runtime: Handle,
    slots: Vec<Slot>,
    reader: RefCell<Digits>,
    /// The part of each frame that the plugins of this play may see.
    region: Option<Rect>,
}

impl Pool {
    /// Starts the workers in the background, and loads the digit model meanwhile.
    pub fn start(catalog: Catalog, home: &Home) -> Result<Self> {
        let slots = catalog
            .0
            .into_iter()
            .map(|source| Slot::start(home.cache.join(&source.name), source))
            .collect();
        Ok(Self {
            runtime: Handle::current(),
            slots,
            region: None,
            reader: RefCell::new(Digits::load(Models(home.models.clone()))?),
        })
    }

    /// Starts a worker for each plugin that is new or changed, and drops those that have gone.
    /// One that does not load leaves its old worker in place, and the cause is returned.
    pub fn update(&mut self, catalog: Catalog, home: &Home) -> Vec<String> {
        let (mut old, mut faults) = (std::mem::take(&mut self.slots), Vec::new());
        for source in catalog.0 {
            let earlier = old.extract_if(.., |slot| slot.source.name == source.name).next();
            if earlier.as_ref().is_some_and(|slot| slot.source == source) {
                self.slots.extend(earlier);
                continue;
            }
            let mut slot = Slot::start(home.cache.join(&source.name), source);
            let fault = self.runtime.block_on(slot.worker()).err();
            faults.extend(
                fault.as_ref().map(|cause| {
                    format!("the {} plugin cannot be used: {cause}", slot.source.name)
                }),
            );
            self.slots.push(earlier.filter(|_| fault.is_some()).unwrap_or(slot));
        }
        faults
    }

    pub fn digits(&mut self) -> &mut Digits {
        self.reader.get_mut()
    }

    /// Each plugin, with the reason why it cannot be used, if any.
    pub fn survey(&mut self) -> Vec<(Source, Option<String>)> {
        let slots = self.slots.iter_mut();
        slots
            .map(|slot| {
                (
                    slot.source.clone(),
                    self.runtime.block_on(slot.worker()).err().map(|error| error.to_string()),
                )
            })
            .collect()
    }

    /// Begins a play in every plugin, or in the profile's own, and returns the best claim: a playable
    /// one beats a refusal, and then the more confident wins. A tentative one beats only less
    /// confident ones.
    pub fn claim(
        &mut self,
        frame: &SharedFrame,
        profile: &Profile,
        clock: &mut Stopwatch,
    ) -> Result<Claim> {
        let Self { runtime, slots, reader, region } = self;
        if let Err(error) = reader.get_mut().refresh() {
            tracing::warn!("{error:#}");
        }
        *region = profile.region(frame.frame().bounds());
        let (only, options, masked) =
            (profile.plugin.as_deref(), &profile.options(), mask(frame, *region)?);
        let frame = masked.as_ref().unwrap_or(frame);
        let reader = &*reader;
        let asked = slots
            .iter_mut()
            .filter(|slot| only.is_none_or(|name| slot.source.name.eq_ignore_ascii_case(name)));
        let detecting = Cell::new(Some(&mut *clock));
        let end_detection = || detecting.take().map(|clock| clock.lap("detect"));
        let detections = runtime.block_on(join_all(asked.map(|slot| async {
            let confidence =
                slot.run(async |worker| worker.detect(frame, options, reader).await).await;
            let mut plan = None;
            if confidence.as_ref().is_ok_and(|confidence| *confidence >= LIKELY_WINNER) {
                end_detection();
                plan = Some(slot.run(async |worker| worker.plan(frame, reader).await).await);
            }
            (slot, confidence, plan)
        })));
        end_detection();
        if let (Some(name), true) = (only, detections.is_empty()) {
            return Err(anyhow!(
                "there is no plugin named {name:?}; `puzzled plugin list` shows them"
            ));
        }

        let mut failure = None;
        let mut working = 0;
        let mut claimants = Vec::new();
        for (slot, confidence, plan) in detections {
            match confidence {
                Ok(confidence) if confidence > 0.0 => claimants.push((slot, confidence, plan)),
                Ok(_) => working += 1,
                Err(error) => failure = Some(error),
            }
        }
        claimants.sort_by(|a, b| b.1.total_cmp(&a.1));

        let message = Some("no puzzle is showing; bring the whole board into view".into());
        let mut best = Claim { plugin: None, plan: Plan { message, ..Plan::default() } };
        for (slot, _, plan) in claimants {
            let ask =
                || runtime.block_on(slot.run(async |worker| worker.plan(frame, reader).await));
            let plan = match plan.unwrap_or_else(ask) {
                Ok(plan) => plan,
                Err(error) => {
                    (failure, working) = (Some(error), 0);
                    continue;
                }
            };
            working += 1;
            let playable = plan.status == Status::Solvable;
            if (playable && !plan.tentative)
                || (best.plugin.is_none() && plan.status != Status::NoPuzzle)
            {
                best = Claim { plugin: Some(slot.source.name.clone()), plan };
            }
            if playable {
                break;
            }
        }
        clock.lap("plan");
        // "No puzzle" would mislead when it is only that no plugin could look.
        failure.filter(|_| best.plugin.is_none() && working == 0).map_or(Ok(best), Err)
    }
}

/// A copy that is flat outside the region, so that a plugin's places are still the window's.
fn mask(frame: &SharedFrame, region: Option<Rect>) -> Result<Option<SharedFrame>> {
    let (Some(region), frame) = (region, frame.frame()) else { return Ok(None) };
    let ground = frame.row(region.y as usize)[region.x as usize];
    let columns = region.x as usize..region.right() as usize;
    let masked = SharedFrame::filled_by(frame.width(), frame.height(), |mut file| {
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
pub struct Claimant<'a> {
    pub pool: &'a mut Pool,
    pub plugin: &'a str,
}

impl Reader for Claimant<'_> {
    fn plan(&mut self, frame: &SharedFrame) -> Result<Plan> {
        let Pool { runtime, slots, reader, region } = self.pool;
        let masked = mask(frame, *region)?;
        let frame = masked.as_ref().unwrap_or(frame);
        let slot = Slot::named(slots, self.plugin)?;
        runtime.block_on(slot.run(async |worker| worker.plan(frame, reader).await))
    }

    fn sent(&mut self, count: usize) -> Result<()> {
        let Pool { runtime, slots, .. } = self.pool;
        let slot = Slot::named(slots, self.plugin)?;
        runtime.block_on(slot.run(async |worker| worker.tell(&ToWorker::Sent(count)).await))
    }

    fn digits(&mut self, glyphs: &[Glyph]) -> Result<Vec<DigitOdds>> {
        self.pool.reader.get_mut().read(glyphs)
    }
}

struct Slot {
    source: Source,
    cache: PathBuf,
    state: State,
}

enum State {
    Starting { task: JoinHandle<Result<Worker>>, due: Instant },
    Ready(Box<Worker>),
    Rejected(String),
}

impl State {
    fn starting(source: &Source, cache: &Path) -> Self {
        let task = tokio::spawn(Worker::start(source.clone(), cache.into()));
        Self::Starting { task, due: Instant::now() + START_UP }
    }
}

impl Slot {
    fn start(cache: PathBuf, source: Source) -> Self {
        Self { state: State::starting(&source, &cache), source, cache }
    }

    fn named<'a>(slots: &'a mut [Self], name: &str) -> Result<&'a mut Self> {
        slots.iter_mut().find(|slot| slot.source.name == name).context("the plugin has gone")
    }

    async fn worker(&mut self) -> Result<&mut Worker> {
        if let State::Ready(worker) = &mut self.state
            && worker.has_exited()
        {
            self.state = State::starting(&self.source, &self.cache);
        }
        if let State::Starting { task, due } = &mut self.state
            && let Ok(started) = timeout_at(*due, task).await
        {
            self.state = match started.map_err(Into::into).flatten() {
                Ok(worker) => State::Ready(Box::new(worker)),
                Err(error) => State::Rejected(format!("{error:#}")),
            };
        }
        match &mut self.state {
            State::Ready(worker) => Ok(worker),
            State::Starting { .. } => Err(anyhow!("it is still starting")),
            State::Rejected(cause) => Err(anyhow!("{cause}")),
        }
    }

    /// Runs `work` on the worker, and replaces a worker that fails.
    async fn run<T>(&mut self, work: impl AsyncFnOnce(&mut Worker) -> Result<T>) -> Result<T> {
        let result = match self.worker().await {
            Ok(worker) => work(worker).await,
            Err(error) => Err(error),
        };
        if result.is_err() && matches!(self.state, State::Ready(_)) {
            self.state = State::starting(&self.source, &self.cache);
        }
        result
            .with_context(|| format!("the {} plugin failed", self.source.name))
            .inspect_err(|error| tracing::warn!("{error:#}"))
    }
}
