//! What the screen shows. Monitors are captured, not the window itself, so that a
//! covered board looks covered.

use std::fmt::Display;
use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use puzzled_ipc::SharedFrame;
use puzzled_sdk::Rect;
use x11rb::connection::Connection;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo, Output};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder, ScreenSaver};
use xcap::image::{RgbaImage, imageops};
use xcap::{Monitor, XCapError};

use super::overlay::Overlay;
use super::{X11, pixels};
use crate::traits::{Result, RowVisitor, Screen};
use crate::{DesktopError, Until};

impl From<XCapError> for DesktopError {
    fn from(error: XCapError) -> Self {
        cannot_capture(error)
    }
}

impl Screen for X11 {
    fn fingerprint(&self, area: Rect) -> Result<u64> {
        const ROWS: i32 = 60;
        let request = |y: i32| {
            let x = area.x as i16;
            let width = area.width as u16;
            self.connection.get_image(
                ImageFormat::Z_PIXMAP,
                self.root,
                x,
                y as i16,
                width,
                1,
                u32::MAX,
            )
        };
        let rows: Vec<_> = (area.y..area.bottom())
            .step_by((area.height / ROWS).max(1) as usize)
            .map(request)
            .collect();
        let mut hasher = DefaultHasher::new();
        for row in rows {
            hasher.write(&row?.reply()?.data);
        }
        Ok(hasher.finish())
    }

    fn show(
        &mut self,
        picture: &SharedFrame,
        area: Rect,
        caption: &str,
        until: Until,
    ) -> Result<()> {
        let mut monitors = self.monitors()?.into_iter().map(|(place, _)| place);
        let monitor = monitors.find(|place| place.contains(area.centre()));
        let is_dismissed = self.listener.sentinel(until);
        let overlay = Overlay::picture(picture.frame(), area, caption, monitor, is_dismissed)?;
        self.overlay.replace(Some(overlay));
        Ok(())
    }

    fn notify(&mut self, title: &str, text: &str) {
        let slot = self.overlay.clone();
        let caption = format!("{title}\n{}", text.replace('\n', "; "));
        self.notifier.send(title, text, move || drop(slot.replace(Overlay::banner(&caption).ok())));
    }

    fn stay_awake(&self) -> Result<()> {
        Ok(self.connection.force_screen_saver(ScreenSaver::RESET)?.check()?)
    }

    fn hide(&mut self) {
        if let Some(overlay) = self.overlay.replace(None) {
            overlay.close();
        }
    }

    fn capture(&self, area: Rect) -> Result<SharedFrame> {
        if self.segment.is_some() { self.glance(area) } else { self.through_xcap(area) }
    }

    /// xcap opens several connections for each capture, which is too slow to poll.
    fn glance(&self, area: Rect) -> Result<SharedFrame> {
        match &self.segment {
            _ if self.portable_io || !self.is_bgra() => return self.through_xcap(area),
            Some(segment) => segment.capture(area),
            None => pixels::through_socket(&self.connection, self.root, area),
        }
        .map_err(cannot_capture)
    }

    fn scan(&self, area: Rect, visit: &mut RowVisitor<'_>) -> Result<()> {
        match self.segment.as_ref().filter(|_| self.is_bgra()) {
            Some(segment) => segment.scan(area, visit).map_err(cannot_capture),
            None => self.glance(area).map(|pixels| pixels.frame().rows().for_each(visit)),
        }
    }

    fn await_drawing(&mut self, area: Rect, limit: Duration) -> Result<bool> {
        let Some(drawing) = &mut self.drawing else { return Ok(false) };
        drawing.wait(&self.connection, area, limit)?;
        Ok(true)
    }

    fn take_drawn(&mut self, area: Rect) -> Result<Option<Rect>> {
        self.drawing.as_mut().map_or(Ok(None), |drawing| drawing.take(&self.connection, area))
    }
}

impl X11 {
    /// Each monitor's place and outputs. xcap divides a monitor's geometry by the text scale, so
    /// RandR gives the real one.
    pub(super) fn monitors(&self) -> Result<Vec<(Rect, Vec<Output>)>> {
        let monitors = self.connection.randr_get_monitors(self.root, true)?.reply()?.monitors;
        let place = |info: &MonitorInfo| {
            Rect::new(info.x.into(), info.y.into(), info.width.into(), info.height.into())
        };
        Ok(monitors.into_iter().map(|info| (place(&info), info.outputs)).collect())
    }

    fn through_xcap(&self, area: Rect) -> Result<SharedFrame> {
        let layout = self.monitors()?;
        let mut picture = RgbaImage::new(area.width as u32, area.height as u32);
        for monitor in Monitor::all()? {
            let output = monitor.id()?;
            let Some((place, _)) = layout.iter().find(|(_, outputs)| outputs.contains(&output))
            else {
                continue;
            };
            let Some(part) = place.intersection(area) else { continue };
            let pixels = capture_part(&monitor, part.shifted(-place.x, -place.y))?;
            if part == area {
                return share(&pixels, area);
            }
            imageops::replace(
                &mut picture,
                &pixels,
                (part.x - area.x).into(),
                (part.y - area.y).into(),
            );
        }
        share(&picture, area)
    }

    fn is_bgra(&self) -> bool {
        let setup = self.connection.setup();
        setup.image_byte_order == ImageOrder::LSB_FIRST
            && setup.roots.iter().all(|screen| screen.root_depth == 24)
            && setup
                .pixmap_formats
                .iter()
                .any(|format| (format.depth, format.bits_per_pixel) == (24, 32))
    }
}

fn cannot_capture(error: impl Display) -> DesktopError {
    DesktopError(format!("cannot capture the screen: {error}"))
}

fn capture_part(monitor: &Monitor, part: Rect) -> Result<RgbaImage> {
    let [x, y, width, height] = <[i32; 4]>::from(part).map(|value| value as u32);
    match monitor.capture_region(x, y, width, height) {
        // On a scaled screen, xcap checks real pixels against the divided size.
        Err(XCapError::InvalidCaptureRegion(_)) => {
            Ok(imageops::crop_imm(&monitor.capture_image()?, x, y, width, height).to_image())
        }
        other => Ok(other?),
    }
}

fn share(rgba: &[u8], area: Rect) -> Result<SharedFrame> {
    SharedFrame::new(rgba, area.width as usize, area.height as usize)
        .map_err(|error| DesktopError(format!("cannot hold the captured frame: {error}")))
}
