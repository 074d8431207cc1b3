//! The forms in which images and boards leave the database and come back: a line of JSON each.

use serde::{Deserialize, Serialize};

use crate::Label;

/// The name that Hugging Face's `imagefolder` looks for.
pub const METADATA: &str = "metadata.jsonl";
pub const BOARDS: &str = "boards.jsonl";

#[derive(Serialize, Deserialize)]
pub struct ImageRecord {
    /// From the folder of the metadata file.
    pub file_name: String,
    /// For other programs. On import the folder decides.
    #[serde(skip_deserializing)]
    pub label: u8,
    pub site: Option<String>,
    #[serde(default)]
    pub labels: Vec<Label>,
}

#[derive(Serialize, Deserialize)]
pub struct BoardRecord {
    pub uid: String,
    pub site: String,
    pub plugin: String,
    pub played_at: i64,
    pub outcome: String,
    pub text: Option<String>,
    pub sightings: Vec<SightingRecord>,
}

#[derive(Serialize, Deserialize)]
pub struct SightingRecord {
    pub stage: String,
    pub row: u16,
    pub column: u16,
    /// The image's hash, which is also its file's name.
    pub image: String,
}
