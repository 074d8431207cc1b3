//! Times the hotkey in `sgt-solo` on a 1920×1080 screen, beside `xdotool` typing the known answer.
//! Input times are the X server's own.

use std::time::Instant;

use clap::Parser;
use puzzled_tests::apps::{App, Solo};
use puzzled_tests::product::{HOTKEY, Puzzled};
use puzzled_tests::puzzle::Puzzle;
use puzzled_tests::recorder::{Input, Recorder, key};
use puzzled_tests::screen::{Geometry, Screen};

#[derive(Parser)]
struct Arguments {
    /// Fresh boards for each window size
    #[arg(long, default_value_t = 15)]
    boards: usize,
}

fn main() {
    let boards = Arguments::parse().boards;
    let screen = Screen::start();
    let puzzled = Puzzled::on(&screen);
    let _daemon = puzzled.start_daemon();
    let recorder = Recorder::start(&screen);
    println!(
        "| Window | Release to first input | Press to verified board | `xdotool`, first to last key |\n|---|---|---|---|"
    );
    let full_screen = Geometry { x: 0, y: 0, width: 1918, height: 1054 };
    for (name, geometry) in [("default size", None), ("full screen", Some(full_screen))] {
        let open = |puzzle: &Puzzle| {
            let solo = Solo::open(&screen, &puzzle.givens);
            geometry.inspect(|geometry| screen.place(solo.window(), *geometry));
            recorder.take();
            solo
        };
        let mut columns = [const { Vec::new() }; 3];
        for _ in 0..boards {
            let puzzle = Puzzle::fresh();
            let mut solo = open(&puzzle);
            let earlier = puzzled.plays();
            let pressed = Instant::now();
            screen.press(HOTKEY);
            assert_eq!(puzzled.await_play(earlier + 1)["status"], "solved");
            columns[1].push(pressed.elapsed().as_millis() as u32);
            let events = recorder.take();
            let is_hotkey = |input| matches!(input, Input::KeyUp(key::CTRL | key::ALT | key::P));
            let released = events.iter().rposition(|event| is_hotkey(event.input)).unwrap();
            columns[0].push(events[released + 1].time - events[released].time);
            assert!(solo.holds(&screen, &puzzle.solution));
            drop(solo);

            let mut solo = open(&puzzle);
            screen.press(&format!("--delay 0 {}", known_answer(&puzzle)));
            let events = recorder.take();
            columns[2].push(events[events.len() - 1].time - events[0].time);
            assert!(solo.holds(&screen, &puzzle.solution));
        }
        println!("| {name} | {} |", columns.map(summary).join(" | "));
    }
}

/// Arrow keys and digits, in a snake from the top left.
fn known_answer(puzzle: &Puzzle) -> String {
    let mut keys = vec!["Left"];
    for row in 0..9 {
        for step in 0..9 {
            let cell = row * 9 + if row % 2 == 0 { step } else { 8 - step };
            if &puzzle.givens[cell..=cell] == "." {
                keys.push(&puzzle.solution[cell..=cell]);
            }
            keys.push(if step == 8 { "Down" } else { ["Right", "Left"][row % 2] });
        }
    }
    keys.join(" ")
}

fn summary(mut ms: Vec<u32>) -> String {
    ms.sort_unstable();
    format!("{} ms ({} to {})", ms[ms.len() / 2], ms[0], ms[ms.len() - 1])
}
