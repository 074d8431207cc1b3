//! The services lent to a plugin: from a worker, or in place for `puzzled solve`.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use puzzled_ipc::channel::{self, Channel};
use puzzled_sdk::{DigitOdds, Error, Frame, Grid, Host, Level, MAX_CELLS, Number, Options};
use puzzled_vision::glyph::{Glyph, measure_each};
use puzzled_vision::{every_grid, number};

use super::Digits;
use super::Source;
use super::protocol::{FromWorker, ToWorker};
use crate::home::Home;
use crate::models::Models;

const LONGEST_LOG_LINE: usize = 2000;

/// Asks the daemon for what it cannot do itself.
pub struct WorkerHost<'a> {
    pub daemon: &'a Channel,
    pub source: &'a Source,
    pub deadline: Instant,
}

impl Host for WorkerHost<'_> {
    fn read_digits(&self, cells: &[Frame<'_>]) -> Result<Vec<DigitOdds>, Error> {
        let glyphs = cut(cells)?.into_iter().flat_map(|glyph| glyph.0).collect();
        channel::send(self.daemon, &FromWorker::ReadDigits(glyphs))?;
        match channel::receive(self.daemon)? {
            ToWorker::Digits(odds) => Ok(odds?),
            _ => Err("the daemon did not answer with digits".into()),
        }
    }

    fn log(&self, level: Level, message: &str) {
        let _ = channel::send(
            self.daemon,
            &FromWorker::Log {
                level: level as u32,
                message: message.chars().take(LONGEST_LOG_LINE).collect(),
            },
        );
    }

    fn cache_dir(&self) -> Option<PathBuf> {
        cache_dir(self.source)
    }

    fn out_of_time(&self) -> bool {
        Instant::now() >= self.deadline
    }

    fn settings(&self) -> Options {
        serde_json::from_str(&self.source.settings).unwrap_or_default()
    }

    fn find_grids(&self, frame: Frame<'_>) -> Result<Vec<Grid>, Error> {
        Ok(every_grid(frame))
    }

    fn read_numbers(&self, cells: &[Frame<'_>]) -> Result<Vec<Number>, Error> {
        number::read_cells(cells, self)
    }
}

/// A command has no deadline, and loads the model only if it is asked for.
pub struct CommandHost {
    source: Source,
    models: Models,
    reader: RefCell<Option<Digits>>,
}

impl CommandHost {
    pub fn new(source: &Source, home: &Home) -> Self {
        Self {
            source: source.clone(),
            models: Models(home.models.clone()),
            reader: RefCell::new(None),
        }
    }
}

impl Host for CommandHost {
    fn read_digits(&self, cells: &[Frame<'_>]) -> Result<Vec<DigitOdds>, Error> {
        let mut slot = self.reader.borrow_mut();
        let reader = slot.take().map_or_else(|| Digits::load(self.models.clone()), Ok)?;
        Ok(slot.insert(reader).read(&cut(cells)?)?)
    }

    fn log(&self, level: Level, message: &str) {
        log(&self.source.name, level as u32, message);
    }

    fn cache_dir(&self) -> Option<PathBuf> {
        cache_dir(&self.source)
    }

    fn out_of_time(&self) -> bool {
        false
    }

    fn settings(&self) -> Options {
        serde_json::from_str(&self.source.settings).unwrap_or_default()
    }

    fn find_grids(&self, frame: Frame<'_>) -> Result<Vec<Grid>, Error> {
        Ok(every_grid(frame))
    }

    fn read_numbers(&self, cells: &[Frame<'_>]) -> Result<Vec<Number>, Error> {
        number::read_cells(cells, self)
    }
}

pub fn log(plugin: &str, level: u32, message: &str) {
    if level == Level::Warn as u32 {
        tracing::warn!("{plugin}: {message}");
    } else if level == Level::Info as u32 {
        tracing::info!("{plugin}: {message}");
    } else {
        tracing::debug!("{plugin}: {message}");
    }
}

fn cut(cells: &[Frame<'_>]) -> Result<Vec<Glyph>, Error> {
    if cells.len() > MAX_CELLS {
        return Err(format!("at most {MAX_CELLS} cells can be read in one batch").into());
    }
    Ok(measure_each(cells, Glyph::cut))
}

fn cache_dir(source: &Source) -> Option<PathBuf> {
    fs::create_dir_all(&source.cache).ok().map(|()| source.cache.clone())
}
