//! Plans that are shown over the window, and not played.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use puzzled_desktop::{Desktop, Window};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Frame, Plan, Rect};

use crate::home::Home;
use crate::overlay;
use crate::play::{Reading, Stop};
use crate::report::Report;

/// How long a second press counts as the answer to the first.
const ANSWER_TIME: Duration = Duration::from_secs(60);
/// Room for an outline around the board.
const MARGIN: i32 = 6;

/// Draws the plan's shapes over the board, with the report's message under them.
pub fn answer(
    desktop: &mut impl Desktop,
    reading: &Reading,
    report: &mut Report,
) -> Result<(), Stop> {
    let Reading { frame, plan } = reading;
    let frame = frame.frame();
    let drawn = plan.shapes.iter().flat_map(overlay::quads).map(|quad| quad.bounds());
    let area = drawn.chain(plan.bounds).reduce(Rect::union);
    let area = area.and_then(|area| area.inset(-MARGIN).intersection(frame.bounds()));
    let area = area.unwrap_or(frame.bounds());

    let pixels = overlay::draw(frame, &plan.shapes);
    let whole = Frame::new(&pixels, frame.width(), frame.height());
    let part = whole.and_then(|whole| whole.crop(area)).context("the drawing changed size")?;
    let part: Vec<u8> = part.rows().flatten().flatten().copied().collect();
    let picture = SharedFrame::new(&part, area.width as usize, area.height as usize)
        .context("cannot share the picture")?;
    desktop.show(&picture, area, report.message.as_deref().unwrap_or("the solution"))?;
    report.shown = true;
    Ok(())
}

/// Remembers, as a hash in a file, the tentative board that the user was last asked about. So a
/// second `puzzled play` answers the first, with or without a daemon.
pub struct Consent(pub Home);

impl Consent {
    /// Whether this is the second press for the same board in the same window.
    pub fn is_given(&self, window: &Window, plan: &Plan) -> anyhow::Result<bool> {
        const NAME: &str = "asked";
        let board = BuildHasherDefault::<DefaultHasher>::new()
            .hash_one((window.id, &plan.board))
            .to_string();
        let path = self.0.runtime.join(NAME);
        let age = fs::metadata(&path)
            .and_then(|file| file.modified())
            .ok()
            .and_then(|asked| asked.elapsed().ok());
        let is_given =
            age.is_some_and(|age| age < ANSWER_TIME) && fs::read_to_string(&path)? == board;
        self.0.runtime_file(NAME)?.write_all(if is_given { b"" } else { board.as_bytes() })?;
        Ok(is_given)
    }
}
