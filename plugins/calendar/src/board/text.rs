//! Text as people save it.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_BYTES: u64 = 64 << 10;

/// What may stand between cells, besides spaces.
pub const SEPARATORS: [char; 5] = [',', ';', '|', '，', '、'];

/// A file of UTF-8, or of UTF-16 with a byte order mark. Its lines come back ending in `\n`.
pub fn read(path: &str) -> io::Result<String> {
    // A path from the settings has not been through a shell.
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    let file = File::open(in_home.unwrap_or_else(|| PathBuf::from(path)))?;
    let mut text = String::new();
    let mut decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(file).take(MAX_BYTES);
    let outcome = decoded.read_to_string(&mut text);
    if decoded.limit() == 0 {
        return Err(io::Error::other(format!("it is over the limit of {} KiB", MAX_BYTES >> 10)));
    }
    outcome?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    fields.map(|field| field.trim_matches('"')).filter(|field| !field.is_empty())
}

pub const fn is_square(c: char) -> bool {
    matches!(c, '#' | 'X' | 'x' | '█' | '■')
}

pub const fn is_gap(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '–' | '—')
}
