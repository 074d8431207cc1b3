//! What the daemon and a worker say to each other. After each order the worker may ask for
//! services, and then gives one answer.

use std::path::PathBuf;
use std::time::Duration;

use puzzled_ipc::FrameTicket;
use puzzled_sdk::DigitOdds;
use serde::{Deserialize, Serialize};

use super::Source;

/// How long a plugin has for one frame.
pub const DEADLINE: Duration = Duration::from_secs(10);

/// The most cells in a plan, and in one request to read digits.
pub const MAX_CELLS: usize = 1024;

#[derive(Serialize, Deserialize)]
pub enum ToWorker {
    Load {
        source: Source,
        cache: PathBuf,
    },
    /// Begins a play, with its options as JSON, and detects in its first frame.
    Detect {
        options: String,
        frame: FrameTicket,
    },
    Plan(FrameTicket),
    /// How many moves of the latest plan went out.
    Sent(usize),
    /// The reply to [`FromWorker::ReadDigits`].
    Digits(Result<Vec<DigitOdds>, String>),
}

#[derive(Serialize, Deserialize)]
pub enum FromWorker {
    /// Glyphs, one after another.
    ReadDigits(Vec<u8>),
    Log {
        level: u32,
        message: String,
    },
    /// The answer to an order that has no result.
    Done,
    Confidence(f32),
    /// As JSON.
    Plan(String),
    Failed(String),
}
