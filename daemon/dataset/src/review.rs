//! The review queue, and the user's answers to it.

use std::collections::BTreeMap;

use anyhow::Result;
use rusqlite::{Connection, named_params, params};
use serde::{Deserialize, Serialize};

use crate::learning::stored_png;
use crate::store::add_sighting;
use crate::{Dataset, ImageId, Label, Picture, Source};

/// Which part of the queue to show.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub label: Option<u8>,
    pub site: Option<String>,
    /// One tile, the most doubtful, stands for each group of look-alikes.
    pub grouped: bool,
    /// Starts behind the tile with this confidence and id.
    pub after: Option<(f64, ImageId)>,
}

#[derive(Debug, Serialize)]
pub struct Tile {
    pub id: ImageId,
    pub label: u8,
    pub source: Source,
    pub site: String,
    /// In `label`, out of sample. It is over 1 until the image is ranked.
    pub confidence: f64,
    pub guess: Option<u8>,
    /// The size of its group of look-alikes, where groups were asked for.
    pub group: u64,
}

#[derive(Debug, Deserialize)]
pub struct Change {
    pub ids: Vec<ImageId>,
    pub answer: Answer,
    /// Applies to their look-alikes as well.
    #[serde(default)]
    pub grouped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Label(u8),
    /// The label that each named image has now is right.
    Confirm,
    Delete,
}

/// What it takes to reverse a change.
pub struct Undo(Vec<Before>);

struct Before {
    /// By its pixels, since a deleted image's id may be given to another.
    png: Vec<u8>,
    site: String,
    labels: Vec<Label>,
    rank: (f64, Option<u8>, Option<i64>),
    /// Only a deletion keeps these.
    sightings: Option<Vec<Place>>,
}

type Place = (i64, String, u16, u16);

impl Undo {
    pub fn images(&self) -> usize {
        self.0.len()
    }
}

impl Dataset {
    /// Likely mislabels first.
    pub fn queue(&self, filter: &Filter, limit: usize) -> Result<Vec<Tile>> {
        // A clause is left out, rather than made true, so that SQLite picks the index for the rest.
        let same_kind = |table: &str| {
            let label = if filter.label.is_some() {
                format!("{table}.label = :label")
            } else {
                ":label IS NULL".into()
            };
            format!("{label} AND (:site IS NULL OR {table}.site = :site)")
        };
        let leads_group = format!(
            "(look IS NULL OR image_id = (SELECT image_id FROM cells other INDEXED BY cells_by_look
              WHERE other.look = cells.look AND {} ORDER BY confidence, image_id LIMIT 1))",
            same_kind("other")
        );
        let size = "max(1, (SELECT count(*) FROM cells other WHERE other.look = cells.look))";
        let (size, leads_group) =
            if filter.grouped { (size, &*leads_group) } else { ("1", "true") };
        let (confidence, id) = filter.after.unwrap_or((-1.0, 0));
        let mut query = self.database.prepare_cached(&format!(
            "SELECT image_id, label, source, site, confidence, guess, {size} FROM cells
             WHERE {} AND (confidence, image_id) > (:confidence, :id) AND {leads_group}
             ORDER BY confidence, image_id LIMIT :limit",
            same_kind("cells")
        ))?;
        let values = named_params! {
            ":label": filter.label, ":site": filter.site, ":confidence": confidence, ":id": id, ":limit": limit,
        };
        let tiles = query.query_map(values, |row| {
            Ok(Tile {
                id: row.get(0)?,
                label: row.get(1)?,
                source: row.get(2)?,
                site: row.get(3)?,
                confidence: row.get(4)?,
                guess: row.get(5)?,
                group: row.get(6)?,
            })
        })?;
        Ok(tiles.collect::<Result<_, _>>()?)
    }

    /// How many images each site has of each class.
    pub fn class_sizes(&self) -> Result<Vec<(String, u8, u64)>> {
        let mut query = self
            .database
            .prepare_cached("SELECT site, label, count(*) FROM cells GROUP BY site, label")?;
        let rows = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn png(&self, image: ImageId) -> Result<Option<Vec<u8>>> {
        stored_png(&self.database, image)
    }

    pub fn apply(&mut self, change: &Change) -> Result<Undo> {
        let database = self.write()?;
        // Each image, and the present label of the one that was named for it.
        let mut images: BTreeMap<ImageId, u8> = BTreeMap::new();
        for id in &change.ids {
            let mut group = database.prepare_cached(
                "SELECT image_id, label FROM cells WHERE image_id = ?1 UNION ALL
                 SELECT other.image_id, named.label FROM cells named JOIN cells other USING (look)
                 WHERE ?2 AND named.image_id = ?1",
            )?;
            let group = group
                .query_map(params![id, change.grouped], |row| Ok((row.get(0)?, row.get(1)?)))?;
            images.extend(group.collect::<Result<Vec<(ImageId, u8)>, _>>()?);
        }
        let mut undo = Vec::new();
        for (image, shown) in images {
            let before = Before::of(&database, image, change.answer == Answer::Delete)?;
            let look = before.rank.2;
            undo.push(before);
            let class = match change.answer {
                Answer::Label(class) => class,
                Answer::Confirm => shown,
                Answer::Delete => {
                    database.prepare_cached("DELETE FROM images WHERE id = ?")?.execute([image])?;
                    continue;
                }
            };
            Label::new(Source::Review, class).set(&database, image)?;
            // The user has looked, so it goes to the back of the queue.
            set_rank(&database, image, (1.0, Some(class), look))?;
        }
        database.commit()?;
        Ok(Undo(undo))
    }

    pub fn undo(&mut self, Undo(images): &Undo) -> Result<()> {
        let database = self.write()?;
        for Before { png, site, labels, rank, sightings } in images {
            let picture = Picture::from_png(png)?;
            let image =
                picture.find(&database)?.map_or_else(|| picture.add(&database, site), Ok)?;
            database
                .prepare_cached("DELETE FROM labels WHERE image_id = ? AND source = ?")?
                .execute(params![image, Source::Review])?;
            labels.iter().try_for_each(|label| label.add(&database, image))?;
            set_rank(&database, image, *rank)?;
            for (board, stage, row, column) in sightings.iter().flatten() {
                add_sighting(&database, *board, stage, (*row, *column), image)?;
            }
        }
        Ok(database.commit()?)
    }
}

impl Before {
    fn of(database: &Connection, image: ImageId, with_sightings: bool) -> Result<Self> {
        let (png, site, rank) = database
            .prepare_cached("SELECT png, site, confidence, guess, look FROM cells JOIN images ON id = image_id WHERE id = ?")?
            .query_row([image], |row| Ok((row.get(0)?, row.get(1)?, (row.get(2)?, row.get(3)?, row.get(4)?))))?;
        let mut seen = database
            .prepare_cached("SELECT board_id, stage, row, col FROM sightings WHERE image_id = ?")?;
        let seen = seen
            .query_map([image], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)))?;
        let sightings = with_sightings.then(|| seen.collect::<Result<_, _>>()).transpose()?;
        Ok(Self { png, site, labels: Label::all(database, image)?, rank, sightings })
    }
}

fn set_rank(
    database: &Connection,
    image: ImageId,
    (confidence, guess, look): (f64, Option<u8>, Option<i64>),
) -> Result<()> {
    database
        .prepare_cached("UPDATE cells SET confidence = ?, guess = ?, look = ? WHERE image_id = ?")?
        .execute(params![confidence, guess, look, image])?;
    Ok(())
}
