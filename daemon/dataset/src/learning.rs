//! What training, measuring and ranking read and write.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use rusqlite::{Connection, OptionalExtension, Params, params};

use crate::{Dataset, Label, Source};

pub type ImageId = i64;

/// The `confidence` of an image that has not been ranked since its label last changed.
const UNRANKED: f64 = 2.0;

/// One board in this many is held out.
const HELD_OUT_EVERY: usize = 5;

/// An image, under its most trusted label.
#[derive(Clone, Debug)]
pub struct Example {
    pub id: ImageId,
    pub site: String,
    pub label: Label,
    /// Its group of look-alikes, once it has been ranked.
    pub look: Option<i64>,
}

pub struct Rank {
    /// As it was when it was ranked.
    pub example: Example,
    pub confidence: f32,
    pub guess: u8,
    pub look: i64,
}

/// The images whose labels are fit to learn from. One that is on boards of both kinds is in both.
#[derive(Default)]
pub struct Split {
    pub training: Vec<Example>,
    /// Each with the number of its sightings on held-out boards.
    pub held_out: Vec<(Example, u32)>,
    pub training_boards: usize,
    pub held_out_boards: usize,
    /// Images left out, because only the model or Tesseract has labelled them.
    pub unverified: usize,
}

pub(crate) fn stored_png(database: &Connection, image: ImageId) -> Result<Option<Vec<u8>>> {
    let mut query = database.prepare_cached("SELECT png FROM images WHERE id = ?")?;
    Ok(query.query_row([image], |row| row.get(0)).optional()?)
}

fn examples(database: &Connection, clause: &str, values: impl Params) -> Result<Vec<Example>> {
    let mut query = database.prepare_cached(&format!(
        "SELECT image_id, site, source, label, look FROM cells {clause}"
    ))?;
    let rows = query.query_map(values, |row| {
        let label = Label::new(row.get(2)?, row.get(3)?);
        Ok(Example { id: row.get(0)?, site: row.get(1)?, label, look: row.get(4)? })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Every fifth of a series, or the last of a shorter one. What has been trained on stays so as the
/// series grows, which matters because each model starts from the one before.
fn is_held_out(index: usize, length: usize) -> bool {
    index % HELD_OUT_EVERY == HELD_OUT_EVERY - 1
        || (index > 0 && index + 1 == length && length < HELD_OUT_EVERY)
}

impl Dataset {
    /// Splits each site's boards 80/20. An image that was imported without a board stands for one,
    /// among the others of its site and class.
    pub fn split(&mut self) -> Result<Split> {
        let snapshot = self.database.transaction()?;
        let mut split = Split::default();
        let mut series: BTreeMap<String, Vec<i64>> = BTreeMap::new();
        let mut boards = snapshot.prepare("SELECT site, id FROM boards ORDER BY id")?;
        for board in boards.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))? {
            let (site, id) = board?;
            series.entry(site).or_default().push(id);
        }
        let mut held_out = HashSet::new();
        for boards in series.values() {
            let chosen = (0..boards.len()).filter(|index| is_held_out(*index, boards.len()));
            held_out.extend(chosen.map(|index| boards[index]));
        }
        split.held_out_boards = held_out.len();
        split.training_boards = series.values().map(Vec::len).sum::<usize>() - held_out.len();

        // For each image, its sightings on training boards and on held-out ones.
        let mut seen: HashMap<ImageId, [u32; 2]> = HashMap::new();
        let mut sightings = snapshot.prepare("SELECT image_id, board_id FROM sightings")?;
        for sighting in sightings.query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)?)))? {
            let (image, board) = sighting?;
            seen.entry(image).or_default()[usize::from(held_out.contains(&board))] += 1;
        }

        let mut loose: BTreeMap<(String, u8), Vec<Example>> = BTreeMap::new();
        for example in examples(&snapshot, "ORDER BY image_id", [])? {
            match seen.get(&example.id) {
                _ if example.label.source < Source::Rules => split.unverified += 1,
                None => loose
                    .entry((example.site.clone(), example.label.class))
                    .or_default()
                    .push(example),
                Some(&[training, held_out]) => {
                    split.training.extend((training > 0).then(|| example.clone()));
                    split.held_out.extend((held_out > 0).then_some((example, held_out)));
                }
            }
        }
        for alike in loose.into_values() {
            let length = alike.len();
            for (index, example) in alike.into_iter().enumerate() {
                if is_held_out(index, length) {
                    split.held_out.push((example, 1));
                } else {
                    split.training.push(example);
                }
            }
        }
        Ok(split)
    }

    /// The site's newest images whose labels are, or are not, [trusted](Source::is_trusted).
    pub fn newest(&self, site: &str, trusted: bool, limit: usize) -> Result<Vec<Example>> {
        let clause = "WHERE site = ? AND (source IN (SELECT name FROM sources WHERE trust >=
                          (SELECT trust FROM sources WHERE name = ?))) = ?
                      ORDER BY image_id DESC LIMIT ?";
        examples(&self.database, clause, params![site, Source::Solved, trusted, limit])
    }

    /// Gives each image a label, in place of what that source said before.
    pub fn set_labels(&mut self, labels: &[(ImageId, Label)]) -> Result<()> {
        let database = self.write()?;
        for (image, label) in labels {
            if database.prepare_cached("SELECT 1 FROM cells WHERE image_id = ?")?.exists([image])? {
                label.set(&database, *image)?;
            }
        }
        Ok(database.commit()?)
    }

    pub fn count_unranked(&self) -> Result<u64> {
        let query = "SELECT count(*) FROM cells WHERE confidence = ?";
        Ok(self.database.query_row(query, [UNRANKED], |row| row.get(0))?)
    }

    /// No group of look-alikes has a higher number.
    pub fn last_look(&self) -> Result<i64> {
        Ok(self
            .database
            .query_row("SELECT coalesce(max(look), 0) FROM cells", [], |row| row.get(0))?)
    }

    pub fn unranked(&self, limit: usize) -> Result<Vec<Example>> {
        examples(
            &self.database,
            "WHERE confidence = ? ORDER BY image_id LIMIT ?",
            params![UNRANKED, limit],
        )
    }

    /// The newest ranked images of a site, for new ones to be judged beside.
    pub fn ranked(&self, site: &str, limit: usize) -> Result<Vec<Example>> {
        let clause = "NOT INDEXED WHERE site = ? AND confidence < ? ORDER BY image_id DESC LIMIT ?";
        examples(&self.database, clause, params![site, UNRANKED, limit])
    }

    /// An image whose label has changed meanwhile keeps what that change gave it.
    pub fn set_ranks(&mut self, ranks: &[Rank]) -> Result<()> {
        let database = self.write()?;
        for Rank { example, confidence, guess, look } in ranks {
            database
                .prepare_cached(
                    "UPDATE cells SET confidence = ?, guess = ?, look = ?
                     WHERE image_id = ? AND label = ? AND confidence = ?",
                )?
                .execute(params![
                    confidence.clamp(0.0, 1.0),
                    guess,
                    look,
                    example.id,
                    example.label.class,
                    UNRANKED
                ])?;
        }
        Ok(database.commit()?)
    }
}
