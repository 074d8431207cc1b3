//! Adds a board and its cells.

use std::collections::HashSet;

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, params};

use crate::{Dataset, ImageId, Label, Picture, Source, used_bytes};

/// A site may have this many distinct blanks, and one more for each [`DIGITS_PER_BLANK`] digits.
const FREE_BLANKS: u32 = 24;
const DIGITS_PER_BLANK: u32 = 3;

pub struct Board<'a> {
    pub site: &'a str,
    pub plugin: &'a str,
    /// `solved`, or the status of a board that was only read.
    pub outcome: &'a str,
    /// As it was first seen.
    pub text: Option<&'a str>,
    pub sightings: Vec<Sighting>,
}

/// One cell as it looked at one stage of the play.
pub struct Sighting {
    pub picture: Picture,
    pub stage: Stage,
    pub row: u16,
    pub column: u16,
    /// Without one, it is not stored.
    pub labels: Vec<Label>,
    /// Whether anything is drawn in it. A model may take an unknown digit for a blank.
    pub has_ink: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Before any input.
    Opening,
    /// The last frame that was read back.
    Verified,
}

#[derive(Debug, Default)]
pub struct Stored {
    /// The images that were not there before.
    pub new_images: Vec<ImageId>,
    /// The same board was the site's latest, so only its labels were added.
    pub is_repeat: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the dataset has reached its limit of {} MB; raise dataset.max_mb, or delete cells with `puzzled dataset review`", .0 / 1_000_000)]
pub struct Full(u64);

impl Full {
    pub(crate) fn check(database: &Connection, max_bytes: u64) -> Result<()> {
        if used_bytes(database)? >= max_bytes { Err(Self(max_bytes).into()) } else { Ok(()) }
    }
}

impl Sighting {
    fn is_surely_blank(&self) -> bool {
        let best = self.labels.iter().max_by_key(|label| label.source);
        best.is_some_and(|best| best.class == 0 && (best.source >= Source::Rules || !self.has_ink))
    }
}

impl Dataset {
    /// Stores all of the board or none of it.
    pub fn store(&mut self, board: &Board<'_>) -> Result<Stored> {
        let max_bytes = self.max_bytes;
        let database = self.write()?;
        Full::check(&database, max_bytes)?;
        let mut stored = Stored::default();
        let mut seen = Vec::new();
        let mut room_for_blanks = None;
        for sighting in board.sightings.iter().filter(|sighting| !sighting.labels.is_empty()) {
            let image = match sighting.picture.find(&database)? {
                Some(image) => image,
                None => {
                    if sighting.is_surely_blank() {
                        let room =
                            room_for_blanks.map_or_else(|| room(&database, board.site), Ok)?;
                        room_for_blanks = Some(room.saturating_sub(1));
                        if room == 0 {
                            continue;
                        }
                    }
                    let image = sighting.picture.add(&database, board.site)?;
                    stored.new_images.push(image);
                    image
                }
            };
            sighting.labels.iter().try_for_each(|label| label.add(&database, image))?;
            seen.push((sighting, image));
        }

        stored.is_repeat = is_latest(&database, board, &seen)?;
        if !stored.is_repeat {
            database.execute(
                "INSERT INTO boards (uid, site, plugin, played_at, outcome, text)
                 VALUES (lower(hex(randomblob(16))), ?, ?, unixepoch(), ?, ?)",
                params![board.site, board.plugin, board.outcome, board.text],
            )?;
            let id = database.last_insert_rowid();
            for (Sighting { stage, row, column, .. }, image) in seen {
                let stage = if *stage == Stage::Opening { "opening" } else { "verified" };
                add_sighting(&database, id, stage, (*row, *column), image)?;
            }
        }
        database.commit()?;
        Ok(stored)
    }
}

pub(crate) fn add_sighting(
    database: &Connection,
    board: i64,
    stage: &str,
    (row, column): (u16, u16),
    image: ImageId,
) -> Result<()> {
    database
        .prepare_cached("INSERT OR IGNORE INTO sightings (board_id, stage, row, col, image_id) VALUES (?, ?, ?, ?, ?)")?
        .execute(params![board, stage, row, column, image])?;
    Ok(())
}

/// How many more distinct blanks the site may have.
fn room(database: &Connection, site: &str) -> Result<u32> {
    let (blanks, all): (u32, u32) = database.query_row(
        "SELECT (SELECT count(*) FROM cells WHERE site = ?1 AND label = 0),
                (SELECT count(*) FROM cells WHERE site = ?1)",
        [site],
        |row| Ok((row.get(0)?, row.get(1)?)),
    )?;
    Ok((FREE_BLANKS + (all - blanks) / DIGITS_PER_BLANK).saturating_sub(blanks))
}

/// A second press on a refused board must not count it twice, nor put it on both sides of a split.
fn is_latest(
    database: &Connection,
    board: &Board<'_>,
    seen: &[(&Sighting, ImageId)],
) -> Result<bool> {
    let latest: Option<i64> = database
        .query_row(
            "SELECT id FROM boards WHERE id = (SELECT max(id) FROM boards WHERE site = ?)
             AND outcome = ? AND outcome != 'solved' AND text IS ?",
            params![board.site, board.outcome, board.text],
            |row| row.get(0),
        )
        .optional()?;
    let Some(latest) = latest else { return Ok(false) };
    let earlier: HashSet<(u16, u16, ImageId)> = database
        .prepare_cached("SELECT row, col, image_id FROM sightings WHERE board_id = ?")?
        .query_map([latest], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?
        .collect::<Result<_, _>>()?;
    Ok(seen.iter().all(|(cell, image)| earlier.contains(&(cell.row, cell.column, *image))))
}
