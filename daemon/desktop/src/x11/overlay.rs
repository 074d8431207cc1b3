//! A picture above the target: a window with no frame, which never takes the focus.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use puzzled_sdk::{Frame, Rect};
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateGCAux, CreateWindowAux, ImageFormat, Rectangle, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;

use crate::DesktopError;
use crate::traits::Result;

const POLL: Duration = Duration::from_millis(50);
/// For the app to draw again what the picture hid.
const REPAINT: Duration = Duration::from_millis(200);

/// The server's built-in font, which needs no package.
const FONT: &[u8] = b"fixed";
const LETTER_WIDTH: u16 = 6;
const LINE_HEIGHT: u16 = 15;
const PADDING: u16 = 6;
const CAPTION_GROUND: u32 = 0x20_24_2c;

/// The window lives as long as its own connection, which a thread holds.
pub struct Overlay {
    close: Sender<()>,
    /// Says whether the picture was still up when it was closed.
    keeper: JoinHandle<bool>,
}

impl Overlay {
    pub fn open(
        picture: Frame<'_>,
        area: Rect,
        caption: &str,
        is_dismissed: impl Fn() -> bool + Send + 'static,
    ) -> Result<Self> {
        let (connection, root) = super::connect()?;
        put_up(&connection, root, picture, area, caption)
            .map_err(|error| DesktopError(format!("cannot show the picture: {error}")))?;
        let focus = move || Some(connection.get_input_focus().ok()?.reply().ok()?.focus);
        let target = focus();
        let (close, closed) = mpsc::channel();
        let keeper = thread::spawn(move || {
            while closed.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if is_dismissed() || focus() != target {
                    return false;
                }
            }
            true
        });
        Ok(Self { close, keeper })
    }

    pub fn close(self) {
        drop(self.close);
        if self.keeper.join().unwrap_or(false) {
            thread::sleep(REPAINT);
        }
    }
}

/// The picture is the window's background, so the server repaints it without us.
fn put_up(
    connection: &RustConnection,
    root: Window,
    picture: Frame<'_>,
    area: Rect,
    caption: &str,
) -> std::result::Result<(), ReplyOrIdError> {
    let depth = connection.get_geometry(root)?.reply()?.depth;
    let lines = wrap(caption, (area.width as u16).saturating_sub(2 * PADDING) / LETTER_WIDTH);
    let (width, top) = (picture.width() as u16, picture.height() as u16);
    let band = lines.len() as u16 * LINE_HEIGHT + 2 * PADDING;
    let [pixmap, font, pen, window] = [(); 4].map(|()| connection.generate_id());
    let (pixmap, font, pen, window) = (pixmap?, font?, pen?, window?);

    connection.create_pixmap(depth, pixmap, root, width, top + band)?;
    connection.open_font(font, FONT)?;
    let colours = CreateGCAux::new().font(font).foreground(0xff_ff_ff).background(CAPTION_GROUND);
    connection.create_gc(pen, pixmap, &colours)?;
    for (y, row) in (0..).zip(picture.rows()) {
        let row = row.iter().flat_map(|&[red, green, blue, _]| [blue, green, red, 255]);
        let row: Vec<u8> = row.collect();
        connection.put_image(ImageFormat::Z_PIXMAP, pixmap, pen, width, 1, 0, y, 0, depth, &row)?;
    }
    let ground = connection.generate_id()?;
    connection.create_gc(ground, pixmap, &CreateGCAux::new().foreground(CAPTION_GROUND))?;
    let below = Rectangle { x: 0, y: top as i16, width, height: band };
    connection.poly_fill_rectangle(pixmap, ground, &[below])?;
    for (number, line) in (1..).zip(&lines) {
        let baseline = top + PADDING + number * LINE_HEIGHT - 4;
        connection.image_text8(pixmap, pen, PADDING as i16, baseline as i16, line)?;
    }

    let look = CreateWindowAux::new().override_redirect(1).background_pixmap(pixmap);
    let (x, y, class) = (area.x as i16, area.y as i16, WindowClass::INPUT_OUTPUT);
    connection.create_window(depth, window, root, x, y, width, top + band, 0, class, 0, &look)?;
    Ok(connection.map_window(window)?.check()?)
}

/// Lines of Latin-1, which is all that the font has.
fn wrap(text: &str, letters: u16) -> Vec<Vec<u8>> {
    const MAX_LINES: usize = 12;
    let letters = usize::from(letters).clamp(1, 255);
    let mut lines: Vec<Vec<u8>> = Vec::new();
    for word in text.split_whitespace() {
        let word = word.chars().take(letters).map(|letter| u8::try_from(letter).unwrap_or(b'?'));
        let word: Vec<u8> = word.collect();
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= letters) {
            Some(line) => line.extend([b' '].into_iter().chain(word)),
            None => lines.push(word),
        }
    }
    lines.truncate(MAX_LINES);
    lines
}
