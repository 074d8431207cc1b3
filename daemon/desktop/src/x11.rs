//! The X11 backend. Each trait is implemented in the module of its name.

mod grab;
mod input;
mod keymap;
mod overlay;
mod pixels;
mod screen;
mod user;
mod windows;

use enigo::Enigo;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::xproto;
use x11rb::rust_connection::RustConnection;

use crate::DesktopError;
use crate::backend::{OnPress, Setup};
use crate::notification::Notifier;
use crate::traits::Result;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        WM_STATE,
        _NET_WM_NAME,
        _NET_WM_PID,
    }
}

pub struct X11 {
    connection: RustConnection,
    root: xproto::Window,
    atoms: Atoms,
    enigo: Enigo,
    keymap: keymap::Keymap,
    listener: user::Listener,
    segment: Option<pixels::Segment>,
    overlay: overlay::Slot,
    notifier: Notifier,
}

impl X11 {
    pub fn open(Setup { hotkeys, grabs }: Setup, on_press: OnPress) -> Result<Self> {
        let (connection, root) = connect()?;
        if connection.extension_information("XWAYLAND")?.is_some() {
            return Err(DesktopError(
                "this is a Wayland desktop, which puzzled cannot see or type on; log in with an X11 (Xorg) session".into(),
            ));
        }
        for extension in ["XTEST", "RECORD", "RANDR"] {
            if connection.extension_information(extension)?.is_none() {
                return Err(DesktopError(format!(
                    "the X server lacks the {extension} extension; enable it"
                )));
            }
        }
        if !grabs.is_empty() {
            grab::grab_hotkeys(grabs.clone(), on_press)?;
        }
        let listener = user::Listener::start(hotkeys, grabs);
        let atoms = Atoms::new(&connection)?.reply()?;
        let keymap = keymap::Keymap::read(&connection)?;
        Ok(Self {
            enigo: input::open()?,
            connection,
            root,
            atoms,
            keymap,
            listener,
            segment: pixels::Segment::attach(),
            overlay: Default::default(),
            notifier: Default::default(),
        })
    }
}

fn connect() -> Result<(RustConnection, xproto::Window)> {
    let (connection, screen) = x11rb::connect(None).map_err(|error| {
        DesktopError(match std::env::var("DISPLAY") {
            Ok(name) if !name.is_empty() => {
                format!(
                    "cannot open the display {name} ({error}); set DISPLAY to a running X11 desktop"
                )
            }
            _ => "there is no display; run this inside an X11 desktop, or set DISPLAY".into(),
        })
    })?;
    let root = connection.setup().roots[screen].root;
    Ok((connection, root))
}

impl From<ConnectionError> for DesktopError {
    fn from(error: ConnectionError) -> Self {
        Self(format!("the connection to the display was lost ({error})"))
    }
}

impl From<ReplyError> for DesktopError {
    fn from(error: ReplyError) -> Self {
        match error {
            ReplyError::ConnectionError(error) => error.into(),
            ReplyError::X11Error(error) => {
                let request = error.request_name.unwrap_or("a request");
                Self(format!("the X server refused {request} ({:?})", error.error_kind))
            }
        }
    }
}
