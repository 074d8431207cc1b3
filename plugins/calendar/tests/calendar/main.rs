//! The plugin from outside: its command, and frames that are painted here.

mod board_files;
mod command;
mod screen;
mod site;

use std::path::PathBuf;

use puzzled_calendar::Calendar;
use puzzled_sdk::{DigitOdds, Error, Frame, Host, Level, Options, Plugin, Streams};
use serde_json::Value;

/// A host with these settings, and no services.
#[derive(Default)]
struct Settings(Options);

impl Host for Settings {
    fn read_digits(&self, _: &[Frame<'_>]) -> Result<Vec<DigitOdds>, Error> {
        Err("this host reads no digits".into())
    }

    fn log(&self, _: Level, _: &str) {}

    fn cache_dir(&self) -> Option<PathBuf> {
        None
    }

    fn out_of_time(&self) -> bool {
        false
    }

    fn settings(&self) -> Options {
        self.0.clone()
    }
}

#[derive(Debug, PartialEq)]
struct Ran {
    code: u8,
    output: String,
    errors: String,
}

impl Ran {
    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.output).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    fn assert_says(&self, code: u8, words: &str) {
        let text = if code == 2 { &self.errors } else { &self.output };
        assert!(self.code == code && text.contains(words), "expected {words:?}: {self:?}");
    }
}

fn solve_with(settings: &Settings, arguments: &[&str]) -> Ran {
    let arguments: Vec<String> = arguments.iter().map(|&argument| argument.into()).collect();
    let (mut output, mut errors) = (Vec::new(), Vec::new());
    let streams =
        Streams { input: &mut std::io::empty(), output: &mut output, errors: &mut errors };
    let code = Calendar::command(&arguments, streams, settings);
    let [output, errors] = [output, errors].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code, output, errors }
}

/// Runs `solve calendar` with arguments that have `|` between them.
fn solve(arguments: &str) -> Ran {
    let arguments: Vec<&str> = arguments.split('|').filter(|word| !word.is_empty()).collect();
    solve_with(&Settings::default(), &arguments)
}
