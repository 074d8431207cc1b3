//! What the screen shows, through `xcap`. Monitors are captured, not the window itself, so that a
//! covered board looks covered.

use puzzled_ipc::SharedFrame;
use puzzled_sdk::Rect;
use x11rb::connection::Connection;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder};
use xcap::image::{RgbaImage, imageops};
use xcap::{Monitor, XCapError};

use super::X11;
use crate::DesktopError;
use crate::traits::{Result, Screen};

impl From<XCapError> for DesktopError {
    fn from(error: XCapError) -> Self {
        Self(format!("cannot capture the screen: {error}"))
    }
}

impl Screen for X11 {
    fn capture(&self, area: Rect) -> Result<SharedFrame> {
        // xcap divides a monitor's geometry by the text scale, so RandR gives the real one.
        let layout = self.connection.randr_get_monitors(self.root, true)?.reply()?.monitors;
        let mut picture = RgbaImage::new(area.width as u32, area.height as u32);
        for monitor in Monitor::all()? {
            let output = monitor.id()?;
            let Some(info) = layout.iter().find(|info| info.outputs.contains(&output)) else {
                continue;
            };
            let place =
                Rect::new(info.x.into(), info.y.into(), info.width.into(), info.height.into());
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

    /// xcap opens a dozen connections for each capture, which is too slow to poll.
    fn glance(&self, area: Rect) -> Result<SharedFrame> {
        let (x, y, width, height) =
            (area.x as i16, area.y as i16, area.width as u16, area.height as u16);
        let mut image = self
            .connection
            .get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, u32::MAX)?
            .reply()?;
        let is_bgra = image.depth == 24
            && image.data.len() == usize::from(width) * usize::from(height) * 4
            && self.connection.setup().image_byte_order == ImageOrder::LSB_FIRST;
        if !is_bgra {
            return self.capture(area);
        }
        for pixel in image.data.as_chunks_mut().0 {
            *pixel = (u32::from_be_bytes(*pixel) >> 8 | 0xff00_0000).to_le_bytes();
        }
        share(&image.data, area)
    }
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
