//! The calendar page in Chromium. "Solved" is the page's own verdict.

use puzzled_tests::apps::Browser;
use puzzled_tests::process::Running;
use puzzled_tests::product::{HOTKEY, Puzzled};
use puzzled_tests::recorder::Recorder;
use puzzled_tests::screen::Screen;
use puzzled_tests::wait_for;
use serde_json::{Value, json};

struct Table {
    _daemon: Running,
    browser: Browser,
    puzzled: Puzzled,
    screen: Screen,
}

impl Table {
    /// `profile` replaces the page's own.
    fn open(profile: Option<&str>) -> Self {
        let screen = Screen::start();
        let browser = Browser::visit(&screen, "calendar.html");
        let puzzled = Puzzled::on(&screen);
        if let Some(profile) = profile {
            puzzled.write("sites/practice-calendar.toml", profile);
        }
        Self { _daemon: puzzled.start_daemon(), browser, puzzled, screen }
    }

    /// Loads the page, presses a hotkey, and returns the daemon's report and the page's state.
    fn play(&mut self, query: &str, keys: &str) -> (Value, Value) {
        self.browser.navigate(&self.screen, &format!("calendar.html?{query}"));
        (self.puzzled.play_by(&self.screen, keys), self.browser.state())
    }

    /// Every drag must count: one for each loose piece, and two for each that is in the way.
    #[track_caller]
    fn assert_solves(&mut self, query: &str, drags: u64) {
        let (report, _) = self.play(query, HOTKEY);
        assert_eq!(report["status"], "solved", "{query}: {report}");
        // A piece shows in its place before a busy page has taken the drop.
        let state = wait_for("the last drop", || {
            Some(self.browser.state()).filter(|state| state["drags"].as_u64() >= Some(drags))
        });
        assert_eq!(state["showing"], state["open"], "{query}");
        let verdict = json!([state["solved"], state["drags"], state["misses"]]);
        assert_eq!(verdict, json!([true, drags, 0]), "{query}");
    }
}

#[test]
fn both_boards_are_solved_from_empty_and_from_half_played() {
    let mut table = Table::open(None);
    table.assert_solves("board=classic&date=2026-10-06", 8);
    table.assert_solves("board=weekday&date=2026-04-06", 10);
    table.assert_solves(
        "board=classic&date=2026-01-25&look=blocks&placed=.EEEEG/FEHHGG/FFHHG/F.H.G/F",
        4,
    );
    table.assert_solves(
        "board=weekday&date=2026-01-25&look=glass&placed=.IIIJJ/AIFFFJ/AIEFFJJ/AEE/AE/.E",
        5,
    );
}

#[test]
fn an_unmarked_board_gets_today_and_a_piece_in_the_way_comes_off() {
    let mut table = Table::open(None);
    let (report, state) = table.play("look=plain", "ctrl+alt+h");
    assert_eq!((&report["open"], &state["drags"]), (&state["open"], &json!(1)), "{report}");
    // This piece shuts in the cell 30.
    table.assert_solves("date=2026-01-25&placed=/////AAA/A.A", 9);
}

#[test]
fn without_gestures_the_solution_is_shown_and_nothing_is_sent() {
    let mut table = Table::open(Some("[match]\nclass = 'some other app'"));
    let recorder = Recorder::start(&table.screen);
    table.browser.navigate(&table.screen, "calendar.html?date=2026-03-09");
    let report = table.puzzled.run(&["play", "--json"]).json();
    let seen = json!([report["plugin"], report["status"], report["shown"], report["open"]]);
    assert_eq!(seen, json!(["calendar", "solvable", true, ["Mar", "9"]]), "{report}");
    assert!(recorder.presses().is_empty());
}
