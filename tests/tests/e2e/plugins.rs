//! Plugins are real libraries, each in a worker process.

use std::fs;

use puzzled_tests::apps::{App, Solo};
use puzzled_tests::process::stdout_of;
use puzzled_tests::product::{HOTKEY, Puzzled};
use puzzled_tests::puzzle::Puzzle;
use puzzled_tests::screen::Screen;
use serde_json::json;

#[test]
fn the_library_beside_the_binary_is_used_and_the_linked_one_is_the_fallback() {
    let mut puzzled = Puzzled::headless();
    let bundled = puzzled.plugins();
    assert!(bundled.contains_key("sudoku"));
    for (name, plugin) in &bundled {
        let library = puzzled.binary.with_file_name(format!("libpuzzled_{name}.so"));
        assert_eq!(*plugin, json!({"name": name, "path": library, "error": null}));
    }

    let alone = puzzled.home.join("puzzled");
    // A copy made in this process could still be open in a child that another test is starting.
    stdout_of(std::process::Command::new("cp").arg(&puzzled.binary).arg(&alone)).unwrap();
    puzzled.binary = alone;
    let linked = puzzled.plugins();
    for name in bundled.keys() {
        assert_eq!(linked[name], json!({"name": name, "path": null, "error": null}));
    }
    let puzzle = Puzzle::seeded(8);
    assert_eq!(puzzled.run(&["solve", "sudoku", &puzzle.givens]).stdout.trim(), puzzle.solution);
}

#[test]
fn bad_plugins_are_named_and_the_hotkey_still_solves() {
    let (screen, puzzle) = (Screen::start(), Puzzle::seeded(8));
    let puzzled = Puzzled::on(&screen);
    puzzled.write("plugins/libpuzzled_junk.so", "not a library");
    let sources = [
        ("future", "const unsigned puzzled_plugin_future = 99;"),
        ("crash", "#include <stdio.h>
                   static void *begin(void) { puts(\"noise\"); fflush(stdout); __builtin_trap(); }
                   const struct { unsigned version; void *(*begin)(void); } puzzled_plugin_crash = {1, begin};"),
    ];
    for (name, source) in sources {
        let library = puzzled.home.join(format!("plugins/libpuzzled_{name}.so"));
        let source = puzzled.write("plugin.c", source);
        stdout_of(screen.command("cc").args(["-shared", "-fPIC", &source, "-o"]).arg(library))
            .unwrap();
    }
    let listed = puzzled.plugins();
    for (name, cause) in [("future", "ABI 99"), ("junk", "not a loadable library")] {
        assert!(listed[name]["error"].to_string().contains(cause), "{listed:?}");
    }

    // With no profile, every plugin is asked.
    puzzled.write("sites/sgt-solo.toml", "[match]\nclass = 'some other app'");
    let mut solo = Solo::open(&screen, &puzzle.givens);
    let daemon = puzzled.start_daemon();
    assert_eq!(puzzled.play_by(&screen, HOTKEY)["status"], "solved");
    assert!(solo.holds(&screen, &puzzle.solution));
    assert!(puzzled.log().contains("the crash plugin failed: its process ended"));
    let mapped = fs::read_to_string(format!("/proc/{}/maps", daemon.0.id())).unwrap();
    assert!(!mapped.contains("libpuzzled_"), "a plugin is loaded in the daemon itself");
}
