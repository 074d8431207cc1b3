//! The desktop in a child process. Xlib ends its process when the display goes, and a child that
//! outlives a killed daemon still finishes the key press that it began.
//!
//! Requests and replies use the child's standard input; hotkeys come on its standard output.

use std::io;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use puzzled_ipc::channel::{self, Channel};
use puzzled_ipc::{FrameTicket, SharedFrame, child};
use puzzled_sdk::{Point, Rect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::backend::{self, Setup};
use crate::{
    Abilities, Action, Desktop, DesktopError, InputStyle, Interrupt, Presence, Until, Window,
};

#[derive(Serialize, Deserialize)]
enum Request {
    Open(Box<Setup>),
    Abilities,
    Begin(Duration),
    Capture,
    Glance(Rect),
    AwaitDrawing(Duration),
    Changes(Rect),
    IsCovered(Rect),
    Hide,
    Send(Vec<Action>),
    Show { picture: FrameTicket, at: Rect, caption: String, until: Until },
    SetInputStyle(InputStyle),
    Notify { title: String, text: String },
    Presence,
    Menus,
    Fingerprint(u64, Rect),
    TakeClicks(bool),
    SelfTest,
    IsUserBusy,
    StayAwake,
    End,
}

type SharedChild = Arc<Mutex<Child>>;

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Knows which child is being waited for, and since when. No call to a frozen display times out.
#[derive(Clone, Default)]
pub struct Watchdog(Arc<Mutex<Option<(SharedChild, Instant)>>>);

impl Watchdog {
    /// Ends a child that has left a request unanswered for this long, and so fails the request.
    pub fn end_if_unanswered(&self, limit: Duration) {
        if let Some((child, _)) =
            lock(&self.0).as_ref().filter(|(_, since)| since.elapsed() >= limit)
        {
            let _ = lock(child).kill();
        }
    }
}

/// The daemon's handle on the child.
pub struct DesktopProcess {
    child: SharedChild,
    watchdog: Watchdog,
    requests: Channel,
}

impl DesktopProcess {
    /// Starts `command`, which must call [`serve`]. It returns once the grabs are live. The
    /// stream carries the index of each one that is pressed, as a `usize`, and ends with the child.
    pub fn start(
        command: Command,
        setup: Setup,
        watchdog: Watchdog,
    ) -> Result<(Self, Channel), Interrupt> {
        let cannot_start =
            |error| DesktopError(format!("cannot start the desktop process: {error}"));
        let (requests, stdin) = channel::pair().map_err(cannot_start)?;
        let (triggers, stdout) = channel::pair().map_err(cannot_start)?;
        // Ctrl+C must not end it between a press and a release.
        let mut command = child::shielded(command);
        command.stdin(stdin).stdout(stdout);
        // With these set, xcap would capture another display than the one that gets the input.
        command.env_remove("WAYLAND_DISPLAY").env_remove("XDG_SESSION_TYPE");
        let child = command.spawn().map_err(cannot_start)?;
        drop(command);
        let desktop = Self { child: Arc::new(child.into()), watchdog, requests };
        desktop.ask::<()>(&Request::Open(Box::new(setup)))?;
        Ok((desktop, triggers))
    }

    /// Ends the child, which frees its hotkeys. No request is open, so no key is down.
    pub fn close(&mut self) {
        let mut child = lock(&self.child);
        let _ = child.kill();
        let _ = child.wait();
    }

    fn ask<T: DeserializeOwned>(&self, request: &Request) -> Result<T, Interrupt> {
        let reply = self.watched(|| {
            channel::send(&self.requests, request)?;
            channel::receive(&self.requests)
        });
        reply.map_err(|_| DesktopError("the connection to the display was lost".into()))?
    }

    fn ask_for_frame(&self, request: &Request) -> Result<SharedFrame, Interrupt> {
        self.ask::<()>(request)?;
        self.watched(|| SharedFrame::receive(&self.requests)).map_err(cannot_pass_frame)
    }

    fn watched<T>(&self, wait_for_child: impl FnOnce() -> T) -> T {
        *lock(&self.watchdog.0) = Some((self.child.clone(), Instant::now()));
        let result = wait_for_child();
        *lock(&self.watchdog.0) = None;
        result
    }
}

fn cannot_pass_frame(error: io::Error) -> Interrupt {
    DesktopError(format!("cannot pass a frame between processes: {error}")).into()
}

impl Desktop for DesktopProcess {
    fn abilities(&mut self) -> Result<Abilities, Interrupt> {
        self.ask(&Request::Abilities)
    }

    fn begin(&mut self, release_timeout: Duration) -> Result<Option<Window>, Interrupt> {
        self.ask(&Request::Begin(release_timeout))
    }

    fn capture(&mut self) -> Result<SharedFrame, Interrupt> {
        self.ask_for_frame(&Request::Capture)
    }

    fn glance(&mut self, area: Rect) -> Result<SharedFrame, Interrupt> {
        self.ask_for_frame(&Request::Glance(area))
    }

    fn await_drawing(&mut self, limit: Duration) -> Result<bool, Interrupt> {
        self.ask(&Request::AwaitDrawing(limit))
    }

    fn changes(&mut self, ignored: Rect) -> Result<Vec<Rect>, Interrupt> {
        self.ask(&Request::Changes(ignored))
    }

    fn is_covered(&mut self, part: Rect) -> Result<bool, Interrupt> {
        self.ask(&Request::IsCovered(part))
    }

    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt> {
        self.ask(&Request::Send(actions.to_vec()))
    }

    fn set_input_style(&mut self, style: InputStyle) -> Result<(), Interrupt> {
        self.ask(&Request::SetInputStyle(style))
    }

    fn show(
        &mut self,
        picture: &SharedFrame,
        at: Rect,
        caption: &str,
        until: Until,
    ) -> Result<(), Interrupt> {
        let picture = picture.ticket().map_err(cannot_pass_frame)?;
        self.ask(&Request::Show { picture, at, caption: caption.into(), until })
    }

    fn hide(&mut self) -> Result<(), Interrupt> {
        self.ask(&Request::Hide)
    }

    fn notify(&mut self, title: &str, text: &str) -> Result<(), Interrupt> {
        self.ask(&Request::Notify { title: title.into(), text: text.into() })
    }

    fn presence(&mut self) -> Result<Presence, Interrupt> {
        self.ask(&Request::Presence)
    }

    fn menus(&mut self) -> Result<Vec<Rect>, Interrupt> {
        self.ask(&Request::Menus)
    }

    fn fingerprint(&mut self, id: u64, part: Rect) -> Result<Option<u64>, Interrupt> {
        self.ask(&Request::Fingerprint(id, part))
    }

    fn take_clicks(&mut self, keep_on: bool) -> Result<Vec<Point>, Interrupt> {
        self.ask(&Request::TakeClicks(keep_on))
    }

    fn self_test(&mut self) -> Result<[Result<(), DesktopError>; 2], Interrupt> {
        self.ask(&Request::SelfTest)
    }

    fn is_user_busy(&mut self) -> Result<bool, Interrupt> {
        self.ask(&Request::IsUserBusy)
    }

    fn stay_awake(&mut self) -> Result<(), Interrupt> {
        self.ask(&Request::StayAwake)
    }

    fn end(&mut self) {
        let _ = self.ask::<()>(&Request::End);
    }
}

impl Drop for DesktopProcess {
    fn drop(&mut self) {
        self.close();
    }
}

/// The child's main function. It returns when the daemon goes.
pub fn serve() -> io::Result<()> {
    #[cfg(target_os = "macos")]
    return crate::native::macos::keep_main_thread(serve_daemon);
    #[cfg(not(target_os = "macos"))]
    serve_daemon()
}

fn serve_daemon() -> io::Result<()> {
    let daemon = channel::adopt()?;
    let Request::Open(setup) = channel::receive(&daemon)? else {
        return Err(io::Error::other("the first request must open the display"));
    };
    let opened = backend::open(*setup, |trigger| drop(channel::send(io::stdout(), &trigger)));
    channel::send(
        &daemon,
        &opened.as_ref().map(drop).map_err(|error| Interrupt::from(error.clone())),
    )?;
    let Ok(mut guard) = opened else { return Ok(()) };

    // Kept until the next request, by when the daemon has opened it.
    let mut lent: Option<SharedFrame> = None;
    while let Ok(request) = channel::receive(&daemon) {
        lent.take();
        let mut lend = |captured: Result<SharedFrame, Interrupt>| {
            channel::send(&daemon, &captured.as_ref().map(drop))?;
            captured.map_or(Ok(()), |frame| lent.insert(frame).send(&daemon))
        };
        let replied = match request {
            Request::Open(_) => return Err(io::Error::other("the display is already open")),
            Request::Abilities => channel::send(&daemon, &guard.abilities()),
            Request::IsCovered(part) => channel::send(&daemon, &guard.is_covered(part)),
            Request::AwaitDrawing(limit) => channel::send(&daemon, &guard.await_drawing(limit)),
            Request::Changes(ignored) => channel::send(&daemon, &guard.changes(ignored)),
            Request::Hide => channel::send(&daemon, &guard.hide()),
            Request::Begin(release_timeout) => {
                channel::send(&daemon, &guard.begin(release_timeout))
            }
            Request::Capture => lend(guard.capture()),
            Request::Glance(area) => lend(guard.glance(area)),
            Request::Send(actions) => channel::send(&daemon, &guard.send(&actions)),
            Request::Show { picture, at, caption, until } => channel::send(
                &daemon,
                &guard.show(&SharedFrame::open(picture)?, at, &caption, until),
            ),
            Request::SetInputStyle(style) => channel::send(&daemon, &guard.set_input_style(style)),
            Request::Notify { title, text } => channel::send(&daemon, &guard.notify(&title, &text)),
            Request::Presence => channel::send(&daemon, &guard.presence()),
            Request::Menus => channel::send(&daemon, &guard.menus()),
            Request::Fingerprint(id, part) => channel::send(&daemon, &guard.fingerprint(id, part)),
            Request::TakeClicks(keep_on) => channel::send(&daemon, &guard.take_clicks(keep_on)),
            Request::SelfTest => channel::send(&daemon, &guard.self_test()),
            Request::IsUserBusy => channel::send(&daemon, &guard.is_user_busy()),
            Request::StayAwake => channel::send(&daemon, &guard.stay_awake()),
            Request::End => {
                guard.end();
                channel::send(&daemon, &Ok::<(), Interrupt>(()))
            }
        };
        if replied.is_err() {
            break;
        }
    }
    guard.end();
    Ok(())
}
