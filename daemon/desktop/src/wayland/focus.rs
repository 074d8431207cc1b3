//! The target: a window on sway, and elsewhere the region of all monitors.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use puzzled_sdk::{Point, Rect};
use wayland_client::{Proxy, event_created_child};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_handle_v1::{
    Event, State, ZwlrForeignToplevelHandleV1,
};
use wayland_protocols_wlr::foreign_toplevel::v1::client::zwlr_foreign_toplevel_manager_v1::{
    EVT_TOPLEVEL_OPCODE, ZwlrForeignToplevelManagerV1,
};

use super::Wayland;
use super::client::{Client, Heard, on_event};
use super::link::Monitor;
use super::sway::Sway;
use crate::Window;
use crate::traits::{Result, Windows};

pub enum Focus {
    Sway(Sway),
    /// Which window is active, but not where. The list is followed only during a play.
    Listed {
        socket: PathBuf,
        client: Box<RefCell<Option<Client>>>,
    },
    Unseen,
}

/// Each window by its id, and whether it is active.
pub type Toplevels = HashMap<u32, (Window, bool)>;

impl Focus {
    pub fn best(socket: &Path, client: &Client) -> Self {
        match Sway::connect(socket) {
            Some(sway) => Self::Sway(sway),
            None if client.has::<ZwlrForeignToplevelManagerV1>() => {
                Self::Listed { socket: socket.into(), client: Box::default() }
            }
            None => Self::Unseen,
        }
    }

    pub fn follow(&mut self) -> Result<()> {
        if let Self::Listed { socket, client } = self {
            *client.get_mut() = Some(listing(socket)?);
        }
        Ok(())
    }

    pub fn rest(&mut self) {
        if let Self::Listed { client, .. } = self {
            client.take();
        }
    }
}

fn listing(socket: &Path) -> Result<Client> {
    let client = Client::connect(socket)?;
    client.bind::<ZwlrForeignToplevelManagerV1>(1..=1)?;
    Ok(client)
}

fn toplevels(socket: &Path, followed: &RefCell<Option<Client>>) -> Result<Toplevels> {
    let read = |client: &mut Client| client.sync().map(|()| client.heard.toplevels.clone());
    match &mut *followed.borrow_mut() {
        Some(client) => read(client),
        None => read(&mut listing(socket)?),
    }
}

/// What the monitor with the most of it shows of a logical rectangle.
fn largest_part(monitors: &[Monitor], logical: Rect) -> Option<Rect> {
    let parts = monitors.iter().filter_map(|monitor| monitor.to_pixels(logical));
    parts.max_by_key(|part| part.width * part.height)
}

impl Windows for Wayland {
    fn focused(&self) -> Result<Option<Window>> {
        let monitors = match self.monitors.is_empty() {
            true => &Client::connect(&self.socket)?.monitors()?,
            false => &self.monitors,
        };
        let region = monitors.iter().map(|monitor| monitor.place).reduce(Rect::union);
        let (window, area) = match &self.focus {
            Focus::Sway(sway) => {
                let window = sway.tree()?.focused();
                let area = window.as_ref().and_then(|window| largest_part(monitors, window.area));
                (window, area)
            }
            Focus::Listed { socket, client } => {
                let active =
                    toplevels(socket, client)?.into_values().find(|(_, is_active)| *is_active);
                (active.map(|(window, _)| window), region)
            }
            Focus::Unseen => (Some(Window::default()), region),
        };
        Ok(window.zip(area).map(|(window, area)| Window { area, ..window }))
    }

    fn exists(&self, id: u64) -> Result<bool> {
        Ok(match &self.focus {
            Focus::Sway(sway) => sway.tree()?.holds(id),
            Focus::Listed { socket, client } => {
                toplevels(socket, client)?.contains_key(&(id as u32))
            }
            Focus::Unseen => true,
        })
    }

    fn is_on_top_at(&self, id: u64, point: Point) -> Result<bool> {
        Ok(!self.is_covered(id, Rect::new(point.x, point.y, 1, 1))?)
    }

    /// In a region, what is seen is on top.
    fn is_covered(&self, id: u64, area: Rect) -> Result<bool> {
        let Some(monitor) = self.monitors.iter().find(|monitor| monitor.place.encloses(area))
        else {
            return Ok(true);
        };
        let Focus::Sway(sway) = &self.focus else { return Ok(false) };
        let mut covers = sway.tree()?.above(id).into_iter();
        Ok(covers.any(|cover| {
            monitor.to_pixels(cover).and_then(|cover| cover.intersection(area)).is_some()
        }))
    }
}

on_event!(
    ZwlrForeignToplevelManagerV1,
    (),
    |_, _, _, _| {},
    event_created_child!(Heard, ZwlrForeignToplevelManagerV1, [
        EVT_TOPLEVEL_OPCODE => (ZwlrForeignToplevelHandleV1, ())
    ]);
);

on_event!(ZwlrForeignToplevelHandleV1, (), |heard, handle, event, _| {
    let id = handle.id().protocol_id();
    let (window, is_active) = heard.toplevels.entry(id).or_default();
    window.id = id.into();
    match event {
        Event::Title { title } => window.title = title,
        Event::AppId { app_id } => window.classes = vec![app_id],
        Event::State { state } => {
            *is_active = state.as_chunks().0.contains(&u32::from(State::Activated).to_ne_bytes());
        }
        Event::Closed => drop(heard.toplevels.remove(&id)),
        _ => {}
    }
});
