//! Hears from the server when and where the screen is drawn on (the DAMAGE extension), so that a
//! play looks at once, and leaves the processor to the app until then.

use std::time::{Duration, Instant};

use puzzled_sdk::Rect;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::damage::{self, ConnectionExt as _, Damage, ReportLevel};
use x11rb::protocol::xproto::{Rectangle, Window};
use x11rb::rust_connection::RustConnection;

use crate::traits::Result;

pub struct Drawing {
    root: Window,
    id: Damage,
    /// The part of the screen that is heard of. An idle daemon hears of none.
    area: Option<Rect>,
    is_drawn_since_wait: bool,
    /// The bounds of what has been drawn since they were last taken.
    drawn: Option<Rect>,
}

impl Drawing {
    /// `None` when the server lacks the extension.
    pub fn offered_by(connection: &RustConnection, root: Window) -> Option<Self> {
        connection.extension_information(damage::X11_EXTENSION_NAME).ok()??;
        connection.damage_query_version(1, 1).ok()?.reply().ok()?;
        let id = connection.generate_id().ok()?;
        Some(Self { root, id, area: None, is_drawn_since_wait: false, drawn: None })
    }

    /// Returns once `area` has been drawn on since the last return, or after `limit`.
    pub fn wait(&mut self, connection: &RustConnection, area: Rect, limit: Duration) -> Result<()> {
        let deadline = Instant::now() + limit;
        loop {
            self.hear(connection, area)?;
            let left = deadline.saturating_duration_since(Instant::now());
            if std::mem::take(&mut self.is_drawn_since_wait) || left.is_zero() {
                return Ok(());
            }
            let socket = PollFd::new(connection.stream(), PollFlags::IN);
            // A signal only ends it early, and the next read tells of a lost connection.
            let _ = poll(&mut [socket], Some(&Timespec::try_from(left).unwrap_or_default()));
        }
    }

    /// The bounds of what has been drawn in `area` since the last call.
    pub fn take(&mut self, connection: &RustConnection, area: Rect) -> Result<Option<Rect>> {
        self.hear(connection, area)?;
        Ok(self.drawn.take())
    }

    pub fn stop(&mut self, connection: &RustConnection) -> Result<()> {
        if self.area.take().is_some() {
            connection.damage_destroy(self.id)?.check()?;
            while connection.poll_for_event()?.is_some() {}
        }
        Ok(())
    }

    fn hear(&mut self, connection: &RustConnection, area: Rect) -> Result<()> {
        if self.area.is_none() {
            connection.damage_create(self.id, self.root, ReportLevel::RAW_RECTANGLES)?.check()?;
        }
        if self.area.replace(area) != Some(area) {
            self.drawn = None;
            self.note(area);
        }
        while let Some(event) = connection.poll_for_event()? {
            let Event::DamageNotify(notice) = event else { continue };
            let Rectangle { x, y, width, height } = notice.area;
            let part = Rect::new(x.into(), y.into(), width.into(), height.into());
            part.intersection(area).into_iter().for_each(|part| self.note(part));
        }
        Ok(())
    }

    fn note(&mut self, part: Rect) {
        self.is_drawn_since_wait = true;
        self.drawn = Some(self.drawn.map_or(part, |drawn| drawn.union(part)));
    }
}
