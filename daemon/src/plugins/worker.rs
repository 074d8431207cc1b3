//! A worker process: one plugin, and nothing else to lose if it crashes.

use std::time::Instant;

use anyhow::{Result, bail};
use puzzled_ipc::{FrameTicket, SharedFrame, channel, child};
use puzzled_sdk::Error;
use puzzled_sdk::loaded::{LoadedPlugin, Play};

use super::host::WorkerHost;
use super::protocol::{DEADLINE, FromWorker, ToWorker};

/// The worker's main function. It returns when the daemon goes.
pub fn serve() -> Result<()> {
    // A plugin that hangs would never notice the closed channel.
    child::die_with_parent()?;
    let daemon = channel::adopt()?;
    let Ok(ToWorker::Load { source, cache }) = channel::receive(&daemon) else {
        bail!("a worker is started by puzzled itself");
    };
    let plugin = match source.load() {
        Ok(plugin) => plugin,
        Err(error) => {
            return Ok(channel::send(&daemon, &FromWorker::Failed(format!("{error:#}")))?);
        }
    };
    crate::memory::release_start_up_pages();
    let mut answer = FromWorker::Done;
    let (mut play, mut detected) = (None, None);
    while let Ok(order) = channel::send(&daemon, &answer).and_then(|()| channel::receive(&daemon)) {
        let host = WorkerHost {
            daemon: &daemon,
            cache: &cache,
            settings: &source.settings,
            deadline: Instant::now() + DEADLINE,
        };
        answer = obey(order, plugin, &mut play, &mut detected, &host)
            .unwrap_or_else(|error| FromWorker::Failed(error.to_string()));
    }
    Ok(())
}

/// `detected` keeps a claimed frame mapped for the plan that follows, since mapping one takes as long
/// as a pass over its pixels.
fn obey(
    order: ToWorker,
    plugin: LoadedPlugin,
    play: &mut Option<Play>,
    detected: &mut Option<(FrameTicket, SharedFrame)>,
    host: &WorkerHost<'_>,
) -> Result<FromWorker, Error> {
    let mapped = detected.take();
    match (order, play) {
        (ToWorker::Detect { options, frame }, play) => {
            *play = None;
            let play = play.insert(plugin.begin(&serde_json::from_str(&options)?)?);
            let pixels = SharedFrame::open(frame)?;
            let confidence = play.detect(pixels.frame(), host)?;
            *detected = (confidence > 0.0).then_some((frame, pixels));
            Ok(FromWorker::Confidence(confidence))
        }
        (ToWorker::Plan(frame), Some(play)) => {
            let pixels = match mapped {
                Some((ticket, pixels)) if ticket == frame => pixels,
                _ => SharedFrame::open(frame)?,
            };
            let plan = play.plan(pixels.frame(), host)?;
            Ok(FromWorker::Plan(serde_json::to_string(&plan)?))
        }
        (ToWorker::Sent(count), Some(play)) => {
            play.sent(count);
            Ok(FromWorker::Done)
        }
        _ => Err("an order came out of turn".into()),
    }
}
