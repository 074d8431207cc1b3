//! The solver's answers, replayed and measured by a simulator that shares no code with it.

mod any_board;
mod rotating_sudoku;
mod shortest;
mod simulator;

use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use puzzled_rotation_solver::{Goal, Method, Outcome, Puzzle, Rules, Solver};

use simulator::Grid;

/// No test is to depend on the clock.
const NO_LIMIT: Duration = Duration::MAX;
const BOTH_WAYS: Rules = Rules { block: 2, clockwise_only: false };
const CLOCKWISE: Rules = Rules { block: 2, clockwise_only: true };

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn outcome(
    solver: &mut Solver,
    grid: &Grid,
    goal: &Goal,
    rules: Rules,
    method: Option<Method>,
) -> Outcome {
    let puzzle = Puzzle::new(grid.board(), goal.clone(), rules).unwrap();
    solver.solve(&puzzle, method, NO_LIMIT).outcome
}

/// The length of a solution that does reach the goal, and whether it is called the shortest.
#[track_caller]
fn checked(outcome: Outcome, grid: &Grid, goal: &Goal, rules: Rules) -> (usize, bool) {
    let Outcome::Solved { turns, optimal } = outcome else {
        panic!("{outcome:?} for {grid:?}, {rules:?}")
    };
    assert!(grid.replay(&turns, rules).meets(goal), "{grid:?} is not solved");
    (turns.len(), optimal)
}

#[track_caller]
fn solved(
    solver: &mut Solver,
    grid: &Grid,
    goal: &Goal,
    rules: Rules,
    method: Option<Method>,
) -> (usize, bool) {
    checked(outcome(solver, grid, goal, rules, method), grid, goal, rules)
}
