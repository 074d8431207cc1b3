//! A sudoku in `xterm`, whose only cursor is the terminal's.

use std::fs;

use puzzled_tests::process::Running;
use puzzled_tests::product::Puzzled;
use puzzled_tests::puzzle::Puzzle;
use puzzled_tests::screen::Screen;
use puzzled_tests::wait_until;

use crate::page::assert_report;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/terminal_sudoku.py");

#[test]
fn it_is_played_with_no_wrong_entry() {
    assert_played(None);
}

#[test]
fn clicks_that_only_select_text_give_way_to_the_arrow_keys() {
    assert_played(Some("plugin = 'sudoku'\nentry = 'click'\n[match]\nclass = 'xterm'"));
}

fn assert_played(profile: Option<&str>) {
    let screen = Screen::start();
    let puzzle = Puzzle::seeded(4);
    let entries = screen.home().join("entries");
    let mut xterm = screen.command("xterm");
    xterm.env("LC_ALL", "C.UTF-8").args(["-T", "Grid", "-fa", "DejaVu Sans Mono", "-fs", "14"]);
    // So that the probe's two clicks in one cell make a double click, as in other terminals.
    xterm.args(["-mc", "450"]);
    let _xterm =
        Running::quietly(xterm.args(["-e", "python3", GAME, &puzzle.givens]).arg(&entries));
    wait_until("the game in xterm", || entries.exists());
    screen.await_window("Grid");

    let puzzled = Puzzled::on(&screen);
    if let Some(profile) = profile {
        puzzled.write("sites/grid.toml", profile);
    }
    let report = puzzled.run(&["play", "--json"]).json();
    assert_report(&report, "solved", "entered");
    assert_eq!(report["site"].is_string(), profile.is_some());
    assert_eq!(report["entry"], "arrows");
    let mut made = Vec::from_iter(fs::read_to_string(&entries).unwrap().lines().map(String::from));
    let blanks = puzzle.givens.match_indices('.');
    let mut wanted =
        Vec::from_iter(blanks.map(|(cell, _)| format!("{cell} {}", &puzzle.solution[cell..=cell])));
    made.sort();
    wanted.sort();
    assert_eq!(made, wanted);
}
