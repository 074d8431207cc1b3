//! The labelled cell images, in SQLite.

mod schema;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use puzzled_sdk::{Cell, Frame};
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};
use serde::Serialize;

use crate::picture;

/// A larger "cell" is too close to a screenshot to keep.
const MAX_CELL_SIDE: usize = 512;

pub struct Dataset(Connection);

/// A board that was solved.
pub struct Board<'a> {
    pub site: &'a str,
    pub plugin: &'a str,
    /// As it was when the play began.
    pub text: Option<&'a str>,
    pub sightings: Vec<Sighting<'a>>,
}

/// One cell as it looked at one stage of the play.
pub struct Sighting<'a> {
    pub frame: Frame<'a>,
    pub cell: &'a Cell,
    pub stage: Stage,
    pub source: LabelSource,
}

#[derive(Clone, Copy)]
pub enum Stage {
    /// Before any input.
    Opening,
    /// The last frame that was read back.
    Verified,
}

#[derive(Clone, Copy)]
pub enum LabelSource {
    /// We typed the digit and saw it land.
    Typed,
    /// The model read it, on a board that was then solved.
    Solved,
}

#[derive(Default, Serialize)]
pub struct Stats {
    /// Distinct images.
    pub cells: u32,
    /// Each image counts once, under its most trusted label.
    pub by_label: BTreeMap<u8, u32>,
    pub boards: u32,
    pub sightings: u32,
}

impl Dataset {
    pub fn open(path: &Path) -> Result<Self> {
        schema::open(path)
            .map(Self)
            .with_context(|| format!("cannot use the dataset {}", path.display()))
    }

    /// Stores all of the board or none of it.
    pub fn store(&mut self, board: &Board<'_>) -> Result<()> {
        let transaction = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute(
            "INSERT INTO boards (site, plugin, played_at, outcome, text) VALUES (?, ?, unixepoch(), 'solved', ?)",
            params![board.site, board.plugin, board.text],
        )?;
        let board_id = transaction.last_insert_rowid();
        for Sighting { frame, cell, stage, source } in &board.sightings {
            let crop = frame
                .crop(cell.rect)
                .filter(|crop| crop.width().max(crop.height()) <= MAX_CELL_SIDE);
            let (Some(crop), Some(label)) = (crop, cell.label) else { continue };
            let image_id = image_id(&transaction, crop)?;
            let stage = match stage {
                Stage::Opening => "opening",
                Stage::Verified => "verified",
            };
            let source = match source {
                LabelSource::Typed => "typed",
                LabelSource::Solved => "solved",
            };
            transaction
                .prepare_cached("INSERT INTO sightings (board_id, stage, row, col, image_id) VALUES (?, ?, ?, ?, ?)")?
                .execute(params![board_id, stage, cell.row, cell.column, image_id])?;
            transaction
                .prepare_cached(
                    "INSERT OR IGNORE INTO labels (image_id, source, label) VALUES (?, ?, ?)",
                )?
                .execute(params![image_id, source, label])?;
        }
        Ok(transaction.commit()?)
    }

    pub fn stats(&mut self) -> Result<Stats> {
        let snapshot = self.0.transaction()?;
        let count = |query| snapshot.query_row(query, [], |row| row.get(0));
        let by_label = snapshot
            .prepare(
                "SELECT label, count(*) FROM (
                     SELECT label, max(trust) FROM labels JOIN sources ON name = source GROUP BY image_id
                 ) GROUP BY label",
            )?
            .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<Result<_, _>>()?;
        Ok(Stats {
            cells: count("SELECT count(*) FROM images")?,
            by_label,
            boards: count("SELECT count(*) FROM boards")?,
            sightings: count("SELECT count(*) FROM sightings")?,
        })
    }
}

/// Adds the image unless the same pixels are already there.
fn image_id(transaction: &Transaction<'_>, crop: Frame<'_>) -> Result<i64> {
    let (width, height) = (crop.width() as u32, crop.height() as u32);
    let hash =
        blake3::Hasher::new().update(&width.to_le_bytes()).update(&picture::rgb(crop)).finalize();
    let mut find = transaction.prepare_cached("SELECT id FROM images WHERE hash = ?")?;
    if let Some(id) = find.query_row([hash.as_bytes()], |row| row.get(0)).optional()? {
        return Ok(id);
    }
    let mut add = transaction
        .prepare_cached("INSERT INTO images (hash, width, height, png) VALUES (?, ?, ?, ?)")?;
    Ok(add.insert(params![hash.as_bytes(), width, height, picture::png(crop)?])?)
}

#[cfg(test)]
mod tests {
    use puzzled_sdk::Rect;

    use super::*;

    #[test]
    fn an_image_is_stored_once_and_counted_under_its_most_trusted_label() {
        let folder = tempfile::tempdir().unwrap();
        let mut dataset = Dataset::open(&folder.path().join("dataset.db")).unwrap();
        let frame = Frame::new(&[9; 16], 2, 2).unwrap();
        for (label, source) in
            [(1, LabelSource::Solved), (7, LabelSource::Typed), (2, LabelSource::Solved)]
        {
            let cell = Cell {
                rect: Rect::new(0, 0, 1, 2),
                row: 0,
                column: 0,
                label: Some(label),
                fixed: false,
            };
            let sightings = vec![Sighting { frame, cell: &cell, stage: Stage::Verified, source }];
            dataset
                .store(&Board {
                    site: "'; DROP TABLE images; --",
                    plugin: "toy",
                    text: None,
                    sightings,
                })
                .unwrap();
        }
        let stats = dataset.stats().unwrap();
        assert_eq!((stats.cells, stats.boards, stats.sightings), (1, 3, 3));
        assert_eq!(stats.by_label, BTreeMap::from([(7, 1)]));
    }
}
