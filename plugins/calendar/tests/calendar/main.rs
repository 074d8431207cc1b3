//! The plugin from outside: its command, and frames that are painted here.

mod board_files;
mod command;
mod screen;
mod site;

use puzzled_calendar::Calendar;
use puzzled_testkit::{Ran, TestHost};
use serde_json::Value;

trait Answer {
    fn json(&self) -> Value;
    fn assert_says(&self, code: u8, words: &str);
}

impl Answer for Ran {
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

fn solve_with(host: &TestHost, arguments: &[&str]) -> Ran {
    puzzled_testkit::command::<Calendar>(arguments, b"", host)
}

/// Runs `solve calendar` with arguments that have `|` between them.
fn solve(arguments: &str) -> Ran {
    let arguments: Vec<&str> = arguments.split('|').filter(|word| !word.is_empty()).collect();
    solve_with(&TestHost::default(), &arguments)
}
