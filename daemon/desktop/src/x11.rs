//! The X11 backend. Each trait is implemented in the module of its name.

mod drawing;
mod grab;
mod input;
mod keymap;
mod layout;
mod overlay;
mod pixels;
mod popups;
mod screen;
mod user;
mod windows;

use std::cell::Cell;

use enigo::Enigo;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xkb::ConnectionExt as _;
use x11rb::protocol::xproto;
use x11rb::rust_connection::RustConnection;

use crate::backend::{OnPress, Setup};
use crate::notification::Notifier;
use crate::traits::{Result, Session};
use crate::{Abilities, DesktopError};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        WM_STATE,
        _NET_CLIENT_LIST_STACKING,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_TOOLTIP,
    }
}

pub struct X11 {
    connection: RustConnection,
    root: xproto::Window,
    atoms: Atoms,
    enigo: Enigo,
    layout: layout::Layout,
    /// The logical button that each physical one gives, from the first.
    buttons: Vec<u8>,
    focus: Cell<Option<windows::Focus>>,
    listener: user::Listener,
    segment: Option<pixels::Segment>,
    drawing: Option<drawing::Drawing>,
    overlay: overlay::Slot,
    notifier: Notifier,
    portable_io: bool,
}

/// What DISPLAY leads to.
pub enum Server {
    Missing,
    /// It sees and reaches only the X11 apps of a Wayland desktop.
    Xwayland,
    Own,
}

impl Server {
    pub fn at_display() -> Self {
        let Ok((connection, root)) = connect() else { return Self::Missing };
        let has_extension = matches!(connection.extension_information("XWAYLAND"), Ok(Some(_)));
        // Before version 23 only the names of its outputs tell.
        let first_output = || {
            let screen = connection.randr_get_screen_resources_current(root).ok()?.reply().ok()?;
            connection.randr_get_output_info(*screen.outputs.first()?, 0).ok()?.reply().ok()
        };
        match has_extension
            || first_output().is_some_and(|output| output.name.starts_with(b"XWAYLAND"))
        {
            true => Self::Xwayland,
            false => Self::Own,
        }
    }
}

impl X11 {
    pub fn open(setup: Setup, on_press: OnPress) -> Result<Self> {
        let (connection, root) = connect()?;
        for extension in ["XTEST", "RECORD", "RANDR", "XKEYBOARD"] {
            if connection.extension_information(extension)?.is_none() {
                return Err(DesktopError(format!(
                    "the X server lacks the {extension} extension; enable it"
                )));
            }
        }
        if !setup.grabs.is_empty() {
            grab::grab_hotkeys(setup.clone(), on_press)?;
        }
        let listener = user::Listener::start(setup.hotkeys, setup.grabs);
        let atoms = Atoms::new(&connection)?.reply()?;
        connection.xkb_use_extension(1, 0)?.reply()?;
        let layout = layout::Layout::read(&connection)?;
        let drawing = drawing::Drawing::offered_by(&connection, root);
        Ok(Self {
            enigo: input::open()?,
            connection,
            root,
            atoms,
            layout,
            buttons: Vec::new(),
            listener,
            focus: Cell::default(),
            segment: (!setup.portable_io).then(pixels::Segment::attach).flatten(),
            drawing: drawing.filter(|_| !setup.portable_io),
            portable_io: setup.portable_io,
            overlay: Default::default(),
            notifier: Default::default(),
        })
    }
}

impl Session for X11 {
    fn abilities(&self) -> Abilities {
        let display = std::env::var("DISPLAY").unwrap_or_default();
        let way = if self.portable_io { ", by xcap, enigo and rdev" } else { "" };
        Abilities::full(format!("X11 at {display}{way}"))
    }

    fn release(&mut self) {
        if let Some(drawing) = &mut self.drawing {
            // A lost connection fails the next request too.
            let _ = drawing.stop(&self.connection);
        }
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
            _ => {
                "there is no display; run this inside a desktop, or set DISPLAY or WAYLAND_DISPLAY"
                    .into()
            }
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
