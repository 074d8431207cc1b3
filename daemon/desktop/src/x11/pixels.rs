//! Copies a part of the screen into a frame, a band of rows at a time.
//!
//! A local server writes each band into memory that it shares with us (MIT-SHM). That memory stays
//! small, and in the processor's cache, whatever the size of the screen.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use puzzled_ipc::SharedFrame;
use puzzled_sdk::Rect;
use rustix::fs::{MemfdFlags, memfd_create};
use x11rb::connection::Connection;
use x11rb::cookie::Cookie;
use x11rb::protocol::shm::{self, ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, GetImageReply, ImageFormat, Window};
use x11rb::rust_connection::RustConnection;

use crate::traits::RowVisitor;

/// It holds a row of the widest screen that X11 allows.
const BAND_BYTES: usize = 1 << 18;

/// The server fills some bands while we convert another.
const BANDS_IN_FLIGHT: usize = 4;

/// Memory that the server can write to.
pub struct Segment {
    /// Its own, since an attempt to pass a file to a remote server can break a connection.
    connection: RustConnection,
    root: Window,
    id: Seg,
    file: File,
}

impl Segment {
    /// `None` when the server is remote, or lacks the extension.
    pub fn attach() -> Option<Self> {
        let (connection, root) = super::connect().ok()?;
        let file = File::from(memfd_create("puzzled-bands", MemfdFlags::CLOEXEC).ok()?);
        file.set_len((BANDS_IN_FLIGHT * BAND_BYTES) as u64).ok()?;
        let id = connection.generate_id().ok()?;
        connection.shm_attach_fd(id, file.try_clone().ok()?, false).ok()?.check().ok()?;
        Some(Self { connection, root, id, file })
    }

    pub fn capture(&self, area: Rect) -> io::Result<SharedFrame> {
        assemble(area, |take| self.fetch(area, take))
    }

    pub fn scan(&self, area: Rect, visit: &mut RowVisitor<'_>) -> io::Result<()> {
        self.fetch(area, &mut |band| {
            band.as_chunks().0.chunks_exact(area.width as usize).for_each(&mut *visit);
            Ok(())
        })
    }

    fn fetch(&self, area: Rect, take: &mut BandTaker<'_>) -> io::Result<()> {
        let offset = |slot: usize| (slot * BAND_BYTES) as u32;
        let request = |slot, Band { x, y, width, height }| {
            let root = self.root;
            let format = ImageFormat::Z_PIXMAP.into();
            let at = offset(slot);
            let cookie =
                self.connection.shm_get_image(root, x, y, width, height, !0, format, self.id, at);
            self.connection.flush().and(cookie).map_err(io::Error::other)
        };
        let receive = |slot, cookie: Cookie<'_, _, shm::GetImageReply>, pixels: &mut Vec<u8>| {
            pixels.resize(cookie.reply().map_err(io::Error::other)?.size as usize, 0);
            self.file.read_exact_at(pixels, offset(slot).into())
        };
        fetch_bands(area, request, receive, take)
    }
}

/// The way that works on any connection.
pub fn through_socket(
    connection: &RustConnection,
    root: Window,
    area: Rect,
) -> io::Result<SharedFrame> {
    let request = |_, Band { x, y, width, height }| {
        let cookie = connection.get_image(ImageFormat::Z_PIXMAP, root, x, y, width, height, !0);
        cookie.map_err(io::Error::other)
    };
    let receive = |_, cookie: Cookie<'_, _, GetImageReply>, pixels: &mut Vec<u8>| {
        *pixels = cookie.reply().map_err(io::Error::other)?.data;
        Ok(())
    };
    assemble(area, |take| fetch_bands(area, request, receive, take))
}

type BandTaker<'a> = dyn FnMut(&mut [u8]) -> io::Result<()> + 'a;

struct Band {
    x: i16,
    y: i16,
    width: u16,
    height: u16,
}

/// Asks for bands of BGRA ahead of receiving them. No two in flight have the same slot.
fn fetch_bands<Cookie>(
    area: Rect,
    request: impl Fn(usize, Band) -> io::Result<Cookie>,
    receive: impl Fn(usize, Cookie, &mut Vec<u8>) -> io::Result<()>,
    take: &mut BandTaker<'_>,
) -> io::Result<()> {
    let rows = (BAND_BYTES as i32 / 4 / area.width.max(1)).max(1);
    let tops = (area.y..area.bottom()).step_by(rows as usize);
    let mut requests = (0..BANDS_IN_FLIGHT).cycle().zip(tops).map(|(slot, top)| {
        let width = area.width as u16;
        let height = rows.min(area.bottom() - top) as u16;
        (slot, request(slot, Band { x: area.x as i16, y: top as i16, width, height }))
    });
    let mut in_flight: VecDeque<_> = requests.by_ref().take(BANDS_IN_FLIGHT).collect();
    let mut pixels = Vec::new();
    while let Some((slot, cookie)) = in_flight.pop_front() {
        receive(slot, cookie?, &mut pixels)?;
        in_flight.extend(requests.next());
        take(&mut pixels)?;
    }
    Ok(())
}

/// Makes an RGBA frame of the bands that `fetch` brings.
fn assemble(
    area: Rect,
    fetch: impl FnOnce(&mut BandTaker<'_>) -> io::Result<()>,
) -> io::Result<SharedFrame> {
    SharedFrame::filled_by(area.width as usize, area.height as usize, |frame| {
        fetch(&mut |band| {
            for pixel in band.as_chunks_mut().0 {
                let bgra = u32::from_le_bytes(*pixel);
                let rgba = bgra >> 16 & 0xff | bgra & 0xff00 | bgra << 16 | 0xff00_0000;
                *pixel = rgba.to_le_bytes();
            }
            frame.write_all(band)
        })
    })
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn bands_that_share_slots_make_the_whole_area_in_rgba() {
        let area = Rect::new(3, 5, 1000, 700);
        let slots = RefCell::new([const { Vec::new() }; BANDS_IN_FLIGHT]);
        let request = |slot: usize, Band { x, y, width, height }| {
            let row =
                |y: i16| (x..x + width as i16).map(move |x| [x as u8, y as u8, (y >> 8) as u8, 0]);
            let band = Vec::from_iter((y..y + height as i16).flat_map(row).flatten());
            assert!(band.len() <= BAND_BYTES);
            slots.borrow_mut()[slot] = band;
            Ok(())
        };
        let receive = |slot: usize, (), pixels: &mut Vec<u8>| {
            pixels.clone_from(&slots.borrow()[slot]);
            Ok(())
        };
        let shared = assemble(area, |take| fetch_bands(area, request, receive, take)).unwrap();
        for (y, row) in (area.y..).zip(shared.frame().rows()) {
            let expected = (area.x..area.right()).map(|x| [(y >> 8) as u8, y as u8, x as u8, 255]);
            assert!(expected.eq(row.iter().copied()), "row {y}");
        }
    }
}
