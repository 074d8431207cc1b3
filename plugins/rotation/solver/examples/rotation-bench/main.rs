//! Times the solver, and on 4×4 a plain IDA* beside it, whose lengths must agree.
//!
//! `cargo run --release -p puzzled-rotation-solver --example rotation-bench [-- FOLDER]`
//!
//! The folder holds `3x3.csv` (`state,clockwise_only,both_ways`) and `4x4.csv` (`state,both_ways`),
//! whose lengths are checked too. Without one, the states are dealt at random.

mod plain;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;
use puzzled_rotation_solver::boxes::{BoxMove, Digits, Form, arrange};
use puzzled_rotation_solver::{Board, Goal, Outcome, Puzzle, Rules, Solver};

const LIMIT: Duration = Duration::from_secs(600);

/// A state, with its known lengths: clockwise only, if there are two, and then both ways.
type Case = (Vec<u16>, Vec<usize>);

fn dealt(side: u16, kinds: u16, count: usize) -> Vec<Case> {
    let mut random = Rng::with_seed(1);
    let deal = |_| {
        let mut numbers: Vec<u16> = (0..side * side).map(|cell| cell % kinds + 1).collect();
        random.shuffle(&mut numbers);
        (numbers, Vec::new())
    };
    (0..count).map(deal).collect()
}

fn listed(file: &Path) -> Vec<Case> {
    let text = fs::read_to_string(file).unwrap_or_else(|why| panic!("{}: {why}", file.display()));
    let case = |line: &str| {
        let (state, lengths) = line.split_once(',').expect("a state, a comma and its lengths");
        let numbers = state.split_inclusive(|c| c == ' ' || !state.contains(' '));
        let numbers = numbers.map(|number| number.trim().parse().expect("a number"));
        (numbers.collect(), lengths.split(',').map(|it| it.parse().expect("a length")).collect())
    };
    text.lines().skip(1).map(case).collect()
}

/// Prints a row of the table, and returns each case's length and the mean time.
fn row<T>(name: &str, cases: &[T], mut solve: impl FnMut(&T) -> usize) -> (Vec<usize>, f64) {
    let timed = |case| {
        let start = Instant::now();
        (solve(case), start.elapsed().as_secs_f64() * 1000.0)
    };
    let (lengths, mut times): (Vec<usize>, Vec<f64>) = cases.iter().map(timed).unzip();
    times.sort_by(f64::total_cmp);
    let count = cases.len();
    let (mean, median, worst) =
        (times.iter().sum::<f64>() / count as f64, times[count / 2], times[count - 1]);
    let length = lengths.iter().sum::<usize>() as f64 / count as f64;
    println!("| {name} | {count} | {length:.1} | {mean:.3} | {median:.3} | {worst:.3} |");
    (lengths, mean)
}

fn length(solver: &mut Solver, (numbers, known): &Case, goal: Goal, clockwise_only: bool) -> usize {
    let board = Board::plain(numbers.len().isqrt(), numbers.iter().copied()).unwrap();
    let puzzle = Puzzle::new(board, goal, Rules { block: 2, clockwise_only }).unwrap();
    let Outcome::Solved { turns, optimal } = solver.solve(&puzzle, None, LIMIT).outcome else {
        panic!("{numbers:?} is not solved");
    };
    assert!(optimal || numbers.len() > 16, "{numbers:?} is not proved");
    let known = if clockwise_only { known.first() } else { known.last() };
    assert!(known.is_none_or(|&known| known == turns.len()), "{numbers:?} needs {known:?}");
    turns.len()
}

/// Sudokus with this many givens, and their boxes moved at random.
fn rotating_sudokus(givens: usize, form: Form) -> Vec<Digits> {
    let full = b"534678912672195348198342567859761423426853791713924856961537284287419635345286179";
    let mut random = Rng::with_seed(1);
    let deal = |_| {
        let mut board = full.map(|digit| digit - b'0');
        random.choose_multiple(0..81, 81 - givens).into_iter().for_each(|cell| board[cell] = 0);
        for place in 0..9 {
            board = BoxMove::Swap(place, random.usize(place..9)).applied(&board);
            for _ in 0..random.usize(..if form == Form::Free { 4 } else { 1 }) {
                board = BoxMove::Spin(place).applied(&board);
            }
        }
        board
    };
    (0..20).map(deal).collect()
}

fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().into()
}

fn main() {
    let [small, large] = match env::args_os().nth(1).map(PathBuf::from) {
        Some(folder) => ["3x3.csv", "4x4.csv"].map(|name| listed(&folder.join(name))),
        None => [dealt(3, 9, 300), dealt(4, 16, 50)],
    };
    let cache = tempfile::tempdir().unwrap();
    let fresh = || Solver::new(Some(cache.path().into()));
    let ordered = |solver: &mut Solver, case: &Case| length(solver, case, Goal::Ordered, false);
    let solver = &mut fresh();

    println!(
        "| Case | Boards | Mean moves | Mean ms | Median ms | Worst ms |\n|---|---|---|---|---|---|"
    );
    row("3×3, building its table", &small[..1], |case| ordered(solver, case));
    row("3×3", &small, |case| ordered(solver, case));
    length(solver, &small[0], Goal::Ordered, true);
    row("3×3, clockwise only", &small, |case| length(solver, case, Goal::Ordered, true));
    row("4×4, building its table", &large[..1], |case| ordered(&mut fresh(), case));
    row("4×4, opening the cached table for each", &large, |case| ordered(&mut fresh(), case));
    ordered(solver, &large[0]);
    let (ours, our_time) = row("4×4", &large, |case| ordered(solver, case));
    let our_memory = peak_memory();
    let peer = plain::Plain::new();
    let (theirs, their_time) = row("4×4, the plain IDA*", &large, |case| peer.length(&case.0));
    assert_eq!(ours, theirs, "the lengths differ");
    let their_memory = peak_memory();

    for side in [5, 6, 9] {
        row(&format!("{side}×{side} ordered"), &dealt(side, side * side, 10), |case| {
            ordered(solver, case)
        });
    }
    for side in [6, 9] {
        row(&format!("{side}×{side} latin"), &dealt(side, side, 10), |case| {
            length(solver, case, Goal::Latin, false)
        });
    }
    for (name, form) in [("free", Form::Free), ("four buttons", Form::Buttons)] {
        for givens in [22, 30, 40] {
            let name = format!("Rotating sudoku, {name}, {givens} givens");
            row(&name, &rotating_sudokus(givens, form), |board| {
                arrange(board, form, LIMIT).0.unwrap().moves.len()
            });
        }
    }
    println!(
        "\nOn 4×4 the solver is {:.1} times as fast as the plain IDA*.",
        their_time / our_time
    );
    println!(
        "Peak memory: {our_memory} for 4×4 with its table built, and {their_memory} with the peer's."
    );
}
