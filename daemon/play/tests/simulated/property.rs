//! Whatever the app and its faults: no wrong entry, no input on another board, never a false
//! "solved", and an end in bounded time. `SIMULATED_PLAYS` sets the number of plays, and
//! `SIMULATED_SEED` the first seed.

use std::time::Duration;

use puzzled_play::End;
use puzzled_play::site::{Method, Site};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::lamps::{self, Decoration, Lamps};
use crate::sudoku::{
    Arrows, Behaviour, CELLS, Clicks, Ending, Field, Highlight, Pad, PopOverPlace, Sudoku,
};
use crate::world::{Conditions, Played, ms, run};

/// The longest that a play may get nowhere, and the most that it may take for each move.
const LONGEST_WAIT: Duration = ms(15_000);
const TIME_FOR_MOVE: Duration = ms(8000);

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.0.random_ratio(1, times)
    }

    fn sometimes(&mut self, times: u32, below: usize) -> Option<usize> {
        self.one_in(times).then(|| self.0.random_range(1..below))
    }
}

fn conditions(dice: &mut Dice, seed: u64) -> Conditions {
    let methods = [Method::Arrows, Method::Click, Method::Pad, Method::DigitFirst, Method::PopOver];
    Conditions {
        input_lag: ms(dice.pick(&[0, 2, 2, 30, 150])),
        screen_lag: ms(dice.pick(&[1, 14, 14, 40, 120])),
        loss_percent: dice.pick(&[0, 0, 0, 3, 10]),
        seed,
        title_ticks: dice.one_in(8),
        tells_of_drawing: dice.one_in(2),
        tears_at: dice.sometimes(3, 200).map(|row| row as i32),
        site: Site { remembered: dice.one_in(4).then(|| dice.pick(&methods)), ..Site::default() },
        ..Conditions::default()
    }
}

fn sudoku(dice: &mut Dice) -> Sudoku {
    use Arrows::{Ignored, Scroll, SkipGivens, Stop, Wrap};
    use Ending::{Banner, Blot, Error, NextLevel, Nothing, WindowCloses, Wipes, WrongDigit};
    use Highlight::{Block, Caret, Cross, Fade, Fill, FillAndPeers, Outline, Pulse, ThinRing};
    let flags = [dice.one_in(2), dice.one_in(2)];
    let pad = dice.pick(&[
        Pad::None,
        Pad::None,
        Pad::Inert,
        Pad::CellFirst,
        Pad::CellFirst,
        Pad::DigitFirst { keeps_digit: flags[0], toggles: flags[1] },
        Pad::EitherOrder,
        Pad::SecondPress,
        Pad::PopOver { stays: flags[0], on_givens: flags[1] },
    ]);
    let takes_typing = matches!(pad, Pad::None | Pad::Inert) || dice.one_in(3);
    // Blocks and carets belong to terminals and text inputs, which have no pad that works.
    let lines = Highlight::Lines { is_coloured: true };
    let looks = [Fill, FillAndPeers, Fade, Cross, Outline, ThinRing, lines, Pulse, Block, Caret];
    let highlight =
        dice.pick(if matches!(pad, Pad::None | Pad::Inert) { &looks } else { &looks[..8] });
    let mut behaviour = Behaviour {
        arrows: if takes_typing {
            dice.pick(&[Ignored, Ignored, Stop, Stop, Wrap, SkipGivens, Scroll])
        } else {
            Ignored
        },
        takes_typing,
        clicks: dice.pick(&[Clicks::Select, Clicks::Select, Clicks::Toggle]),
        ignores_clicks_on_givens: dice.one_in(3),
        pad,
        pop_over_place: dice.pick(&[PopOverPlace::ByCell, PopOverPlace::Fixed]),
        is_pad_cut_off: pad == Pad::CellFirst && takes_typing && dice.one_in(3),
        hides_idle_pad: pad == Pad::CellFirst && dice.one_in(8),
        throttle: ms(dice.pick(&[0, 0, 0, 200])),
        typing_throttle: ms(if dice.one_in(12) { 200 } else { 0 }),
        moves_on: matches!(pad, Pad::None | Pad::CellFirst) && dice.one_in(4),
        highlight,
        ending: dice.pick(&[
            Nothing,
            Nothing,
            Banner,
            WindowCloses,
            NextLevel,
            Error,
            WrongDigit,
            Blot,
            Wipes(1),
            Wipes(99),
        ]),
        field: dice.sometimes(8, 6).map(|after| Field {
            after_entries: after - 1,
            after_keys: dice.pick(&[0, 1, 2]),
            blinks: dice.one_in(2),
        }),
        // A pulse passes for an answer, so beside it a late digit cannot be told from none.
        digit_lag: ms(if highlight != Pulse && dice.one_in(6) { 400 } else { 0 }),
        digits_grow: dice.one_in(6),
        marks_armed_digit: dice.one_in(4),
        has_clock: dice.one_in(3),
        swaps_after: dice.sometimes(8, 8),
        changes_font_after: dice.sometimes(12, 8),
        shifts_after: dice.sometimes(12, 8),
        ..Behaviour::default()
    };
    // Other digits that change look like a banner, so with them a blot is taken for a hidden board.
    behaviour.digits_grow &= behaviour.ending != Blot;
    behaviour.changes_font_after.take_if(|_| behaviour.ending == Blot);
    behaviour.locks_entries = pad == Pad::None && dice.one_in(6);
    if highlight == Block && dice.one_in(2) {
        behaviour.clicks = Clicks::SelectText { fills_cell: dice.one_in(2) };
    }
    let mut cells = Vec::from_iter(0..CELLS);
    cells.shuffle(&mut dice.0);
    let blanks = dice.0.random_range(1..=12);
    let can_be_armed = matches!(pad, Pad::DigitFirst { .. } | Pad::EitherOrder | Pad::SecondPress);
    let can_be_seen = !matches!(behaviour.highlight, Block | Caret);
    let mut app = Sudoku::with_blanks(behaviour, &cells[..blanks]);
    // A player leaves a digit armed or a cell selected. With both, no click is safe in every app.
    match dice.0.random_range(0..3) {
        0 if can_be_armed => app.armed = Some(dice.0.random_range(1..=6)),
        1 if can_be_seen => app.selected = Some(dice.pick(&cells)),
        _ => {}
    }
    app
}

fn lamps(dice: &mut Dice) -> Lamps {
    use lamps::Ending::{Error, NextLevel, Nothing, Slips};
    Lamps {
        lit: dice.0.random_range(1..=u16::MAX),
        ending: dice.pick(&[Nothing, NextLevel, Error, Slips]),
        decoration: dice.pick(&[
            Decoration::None,
            Decoration::None,
            Decoration::PulsingDot,
            Decoration::PulsingTile,
            Decoration::BlinkingDot,
        ]),
        fade: ms(dice.pick(&[0, 0, 130])),
        swaps_after: dice.sometimes(4, 8),
        swap_changes_title: dice.one_in(2),
        has_hover: dice.one_in(4),
        ..Lamps::default()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    /// The app has a fault that may rightly end a play.
    Excused,
    /// It got as far as the last move.
    Finished,
    GaveUp,
}

/// An error is the first promise that the play broke.
fn judge<A>(
    played: &Played<A>,
    moves: usize,
    is_excused: bool,
    promises: &[(bool, &str)],
) -> Result<Outcome, String> {
    let general = [
        (played.strays == 0, "input was sent to another board"),
        (played.gaps.iter().all(|gap| *gap <= LONGEST_WAIT), "it got nowhere for too long"),
        (played.time <= 2 * LONGEST_WAIT + TIME_FOR_MOVE * moves as u32, "it took too long"),
    ];
    match promises.iter().chain(&general).find(|(is_kept, _)| !is_kept) {
        Some((_, broken)) => Err(format!("{broken}: {} after {:?}", played.outcome(), played.time)),
        None if is_excused => Ok(Outcome::Excused),
        None if played.end().is_some() => Ok(Outcome::Finished),
        None => Ok(Outcome::GaveUp),
    }
}

fn play(seed: u64) -> Result<Outcome, String> {
    let dice = &mut Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let conditions = conditions(dice, seed);
    let Conditions { input_lag, screen_lag, loss_percent, title_ticks, tears_at, .. } = conditions;
    let scene = format!(
        "lag {input_lag:?} and {screen_lag:?}, {loss_percent}% lost, title ticks: {title_ticks}, tears at {tears_at:?}"
    );
    if dice.one_in(5) {
        let start = lamps(dice);
        let played = run(start.clone(), conditions);
        let app = &played.app;
        let promises = [
            (app.wrong_clicks == 0, "a wrong click"),
            (played.end() != Some(End::Solved) || app.was_solved, "a false solved"),
            (
                played.end() != Some(End::Unconfirmed) || app.was_solved || app.is_hidden,
                "a false unconfirmed",
            ),
        ];
        let is_excused = start.swaps_after.is_some()
            || loss_percent > 0
            || matches!(start.ending, lamps::Ending::Slips);
        let judged = judge(&played, start.lit.count_ones() as usize, is_excused, &promises);
        return judged.map_err(|broken| format!("seed {seed}: {broken}; {scene}; {start:?}"));
    }
    let mut start = sudoku(dice);
    // With clicks lost as well, a late digit leaves no way to tell which click entered it.
    if loss_percent > 0 {
        start.behaviour.digit_lag = Duration::ZERO;
    }
    let played = run(start.clone(), conditions);
    let app = &played.app;
    let is_dropped = app.behaviour.ending == Ending::Error && app.is_hidden;
    let promises = [
        (app.wrong_entries == 0, "a wrong entry"),
        (app.taken_by_other_board == 0, "another board took a digit or a click"),
        (app.field_text.is_empty() || loss_percent > 0, "a digit stayed in the text field"),
        (played.end() != Some(End::Solved) || app.is_solved(), "a false solved"),
        (
            played.end() != Some(End::Unconfirmed)
                || app.is_solved()
                || is_dropped
                || app.pop_over.is_some(),
            "a false unconfirmed",
        ),
    ];
    let Behaviour { ending, field, swaps_after, shifts_after, .. } = start.behaviour;
    let is_excused = matches!(ending, Ending::WrongDigit | Ending::Blot | Ending::Wipes(2..))
        || field.is_some()
        || swaps_after.or(shifts_after).is_some();
    let judged = judge(&played, start.blanks(), is_excused, &promises);
    judged.map_err(|broken| {
        format!(
            "seed {seed}: {broken}; {scene}; {:?}, selected {:?}\n{:?}",
            start.behaviour, start.selected, played.sent
        )
    })
}

pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("it must be a number"))
}

#[test]
fn random_apps_with_random_faults() {
    let first = setting("SIMULATED_SEED", 0);
    let plays = setting("SIMULATED_PLAYS", 500);
    let results: Vec<_> = (first..first + plays).into_par_iter().map(play).collect();
    let broken = Vec::from_iter(results.iter().filter_map(|result| result.clone().err()));
    assert!(broken.is_empty(), "{} of {plays} plays:\n{}", broken.len(), broken.join("\n"));
    // A loop that refused everything would keep every promise.
    let count = |outcome| results.iter().filter(|result| **result == Ok(outcome)).count();
    let finished = count(Outcome::Finished);
    let playable = finished + count(Outcome::GaveUp);
    println!("{finished} of {playable} plays in sound apps reached their last move");
    assert!(plays < 100 || 5 * finished >= 4 * playable, "too many plays were given up");
}
