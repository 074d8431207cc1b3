//! `puzzled run`: turns hotkeys and control requests into plays, one at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
use puzzled_desktop::Trigger;
use puzzled_ipc::channel;
use tokio::net::UnixStream;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::spawn_blocking;

use crate::control::{Connection, DaemonStatus, Request, Server};
use crate::engine::{Engine, PlayRequest, Played};
use crate::home::Home;
use crate::report::{Outcome, Report};
use crate::settings::Settings;

enum Event {
    Hotkey(Trigger),
    Request(Request, Connection),
    Finished(Box<Engine>, Box<Played>, Option<Connection>),
    Signal,
    /// The daemon cannot go on.
    Fatal(anyhow::Error),
}

struct Daemon {
    /// A play takes the engine with it, so a second one cannot start.
    engine: Option<Box<Engine>>,
    abort: Arc<AtomicBool>,
    status: DaemonStatus,
    events: UnboundedSender<Event>,
    awaiting_abort: Vec<Connection>,
    awaiting_stop: Vec<Connection>,
    /// Set once the daemon is to end, which it does when no play is running.
    ending: Option<Result<()>>,
}

pub async fn run(home: Home, settings: Settings) -> Result<()> {
    let lock = home.lock()?;
    let (events, mut inbox) = mpsc::unbounded_channel();
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signals, events) = (signal(kind)?, events.clone());
        tokio::spawn(async move {
            while signals.recv().await.is_some() && events.send(Event::Signal).is_ok() {}
        });
    }
    let (engine_home, hotkeys) = (home.clone(), settings.hotkeys.clone());
    let (engine, triggers) =
        spawn_blocking(move || Engine::start(&engine_home, &settings, true)).await??;
    triggers.set_nonblocking(true)?;
    tokio::spawn(forward_hotkeys(UnixStream::from_std(triggers)?, events.clone()));
    // Bound last, so that `status` succeeds only once the hotkeys are live.
    let server = Server::bind(&home, &lock)?;
    tracing::info!(
        "ready: {} solves, {} plays one step, {} stops",
        hotkeys.play,
        hotkeys.hint,
        hotkeys.abort
    );

    let mut daemon = Daemon {
        engine: Some(Box::new(engine)),
        abort: Arc::default(),
        status: DaemonStatus { pid: std::process::id(), ..DaemonStatus::default() },
        events,
        awaiting_abort: Vec::new(),
        awaiting_stop: Vec::new(),
        ending: None,
    };
    while daemon.ending.is_none() || daemon.status.playing {
        tokio::select! {
            Some(event) = inbox.recv() => daemon.handle(event).await,
            Ok(client) = server.accept() => drop(tokio::spawn(forward_request(client, daemon.events.clone()))),
        }
    }
    drop((daemon.engine, server, lock));
    for mut client in daemon.awaiting_stop {
        let _ = client.send(&()).await;
    }
    daemon.ending.unwrap_or(Ok(()))
}

async fn forward_hotkeys(mut triggers: UnixStream, events: UnboundedSender<Event>) {
    while let Ok(trigger) = channel::receive_async(&mut triggers).await {
        let _ = events.send(Event::Hotkey(trigger));
    }
    let _ = events
        .send(Event::Fatal(anyhow!("the display has gone; start puzzled again once it is back")));
}

async fn forward_request(mut client: Connection, events: UnboundedSender<Event>) {
    match client.receive().await {
        Ok(request) => drop(events.send(Event::Request(request, client))),
        Err(error) => tracing::debug!("ignored a control request: {error:#}"),
    }
}

impl Daemon {
    async fn handle(&mut self, event: Event) {
        match event {
            Event::Hotkey(trigger) => {
                self.play(PlayRequest { hint: trigger == Trigger::Hint, dry_run: false }, None)
                    .await;
            }
            Event::Request(Request::Play(request), client) => {
                self.play(request, Some(client)).await
            }
            Event::Request(Request::Status, mut client) => drop(client.send(&self.status).await),
            Event::Request(Request::Abort, client) if self.status.playing => {
                self.abort.store(true, Ordering::Relaxed);
                self.awaiting_abort.push(client);
            }
            Event::Request(Request::Abort, mut client) => drop(client.send(&false).await),
            Event::Request(Request::Stop, client) => {
                self.awaiting_stop.push(client);
                self.end(Ok(()));
            }
            Event::Signal => self.end(Ok(())),
            Event::Fatal(error) => self.end(Err(error)),
            Event::Finished(engine, played, client) => self.finish(engine, &played, client).await,
        }
    }

    fn end(&mut self, result: Result<()>) {
        self.abort.store(true, Ordering::Relaxed);
        self.ending.get_or_insert(result);
    }

    async fn play(&mut self, request: PlayRequest, client: Option<Connection>) {
        let Some(mut engine) = self.engine.take() else {
            if let Some(mut client) = client {
                let busy = Report::stopped(Outcome::Failed, "a play is already running");
                let _ = client.send(&Played::from(busy)).await;
            }
            return;
        };
        self.status.playing = true;
        self.abort.store(false, Ordering::Relaxed);
        let (abort, events) = (self.abort.clone(), self.events.clone());
        spawn_blocking(move || {
            let played = engine.play(request, &abort);
            let _ = events.send(Event::Finished(engine, Box::new(played), client));
        });
    }

    async fn finish(&mut self, engine: Box<Engine>, played: &Played, client: Option<Connection>) {
        tracing::info!(ms = %played.report.ms.get("total").unwrap_or_default(), "{}", played.report.headline());
        self.engine = Some(engine);
        self.status.playing = false;
        self.status.plays += 1;
        self.status.last = Some(played.report.clone());
        if let Some(mut client) = client {
            let _ = client.send(played).await;
        }
        for mut client in self.awaiting_abort.drain(..) {
            let _ = client.send(&true).await;
        }
    }
}
