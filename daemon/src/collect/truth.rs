//! A site's own account of its board.

use std::io::Read;
use std::net::IpAddr;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::http::Uri;
use puzzled_trainer::alike::Outline;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::play::Reading;

const PATIENCE: Duration = Duration::from_secs(5);
const MAX_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
#[schemars(with = "Written")]
pub enum Truth {
    Address(String),
    /// A program and its arguments. No shell sees them.
    Command(Vec<String>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "an address such as \"http://127.0.0.1:8000/board\", or a command such as [\"cat\", \"board.txt\"]"
)]
enum Written {
    Address(String),
    Command(Vec<String>),
}

impl TryFrom<Written> for Truth {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Address(address) => Self::at(&address),
            Written::Command(words) if words.is_empty() => {
                Err("the command needs a program".into())
            }
            Written::Command(words) => Ok(Self::Command(words)),
        }
    }
}

impl Truth {
    /// The address is put together again from its checked parts, so no parser can see another host.
    pub fn at(address: &str) -> Result<Self, String> {
        let on_loopback = || {
            let uri = address
                .trim()
                .parse::<Uri>()
                .ok()
                .filter(|uri| uri.scheme_str() == Some("http"))?;
            let host = uri.host()?.to_lowercase().replace("localhost", "127.0.0.1");
            host.trim_matches(['[', ']']).parse().ok().filter(IpAddr::is_loopback)?;
            Some(format!("http://{host}:{}{}", uri.port_u16().unwrap_or(80), uri.path_and_query()?))
        };
        on_loopback().map(Self::Address).ok_or_else(|| {
            format!("{address:?} is not an http:// address on this machine, such as http://127.0.0.1:8000/board; write a command as a list")
        })
    }

    pub fn ask(&self) -> Result<String> {
        match self {
            Self::Address(address) => {
                let request = minreq::get(address)
                    .with_timeout(PATIENCE.as_secs())
                    .with_follow_redirects(false);
                let reply =
                    request.send_lazy().with_context(|| format!("{address} does not answer"))?;
                ensure!(
                    reply.status_code == 200,
                    "{address} answers with status {}",
                    reply.status_code
                );
                text(reply)
            }
            Self::Command(words) => run(words).with_context(|| format!("`{}` failed", words[0])),
        }
    }
}

fn text(source: impl Read) -> Result<String> {
    let mut text = String::new();
    source.take(MAX_BYTES).read_to_string(&mut text)?;
    Ok(text)
}

fn run(words: &[String]) -> Result<String> {
    let mut child = Command::new(&words[0])
        .args(&words[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()?;
    let output = child.stdout.take().context("it has no output")?;
    let (sender, printed) = mpsc::channel();
    thread::spawn(move || sender.send(text(output)));
    let printed = printed.recv_timeout(PATIENCE);
    let _ = child.kill();
    child.wait()?;
    printed.ok().with_context(|| format!("it took over {} s", PATIENCE.as_secs()))?
}

/// The class of each of the reading's cells, if the text is of the board in the picture.
pub fn fit(text: &str, reading: &Reading) -> Result<Vec<u8>> {
    let cells = &reading.plan.cells;
    // A line with letters in it is a title.
    let rows = text.lines().filter(|line| !line.contains(char::is_alphabetic));
    let rows = if text.trim().lines().count() == 1 { text.to_owned() } else { rows.collect() };
    let class = |character| {
        if matches!(character, '.' | '_') { Some(0) } else { char::to_digit(character, 10) }
    };
    let classes: Vec<u8> = rows.chars().filter_map(class).map(|class| class as u8).collect();
    ensure!(
        classes.len() == cells.len(),
        "the truth has {} cells and the board has {}",
        classes.len(),
        cells.len()
    );

    let mut in_reading_order: Vec<usize> = (0..cells.len()).collect();
    in_reading_order.sort_by_key(|cell| (cells[*cell].row, cells[*cell].column));
    let mut truth = vec![0; cells.len()];
    for (cell, class) in in_reading_order.into_iter().zip(classes) {
        let outline = reading.glyph(cell).and_then(|glyph| Outline::of(&glyph));
        let shows_digit =
            cells[cell].label != Some(0) && outline.as_ref().is_some_and(Outline::is_digit_sized);
        let fits = if class == 0 { !shows_digit } else { outline.is_some() };
        ensure!(fits, "the truth is of another board than the one in view");
        truth[cell] = class;
    }
    Ok(truth)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_on_this_machine_are_taken() {
        let taken = |address| match Truth::at(address) {
            Ok(Truth::Address(address)) => Some(address),
            _ => None,
        };
        assert_eq!(taken("http://LocalHost:81/b?x=1").unwrap(), "http://127.0.0.1:81/b?x=1");
        assert_eq!(taken("http://[::1]").unwrap(), "http://[::1]:80/");
        for address in [
            "http://example.com/",
            "http://127.0.0.1@example.com/",
            "http://localhost.example.com/",
            "https://127.0.0.1/",
            "cat board.txt",
        ] {
            assert_eq!(taken(address), None, "{address}");
        }
    }
}
