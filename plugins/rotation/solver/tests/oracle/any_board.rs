//! A board that was shuffled from its goal is solved, whatever its size and its rules.

use proptest::prelude::*;
use puzzled_rotation_solver::{Goal, Method, Rules, Solver};

use crate::simulator::Grid;
use crate::{BOTH_WAYS, seeded, solved};

/// One of five kinds of goal, and a grid that meets it.
fn start(kind: usize, rows: usize, columns: usize, oriented: bool, block: usize) -> (Goal, Grid) {
    let filled =
        |number: &dyn Fn(usize, usize) -> usize| Grid::filled(rows, columns, oriented, number);
    match kind {
        0 => (Goal::Ordered, filled(&|r, c| r * columns + c)),
        1 => (Goal::Ordered, filled(&|r, c| (r * columns + c) / 3)),
        2 => (Goal::Rows, filled(&|r, _| rows - r)),
        3 => (Goal::Latin, filled(&|r, c| (r + c) % rows.max(columns))),
        _ => {
            let target = filled(&|r, c| (r * columns + c) % 23).shuffled(block, 40, 7);
            (Goal::Target(target.board()), target)
        }
    }
}

proptest! {
    // `PROPTEST_CASES` asks for a longer run.
    #![proptest_config(seeded(16))]

    #[test]
    fn any_size_and_goal_is_solved(
        (rows, columns, block) in (2..=9_usize, 2..=9_usize).prop_flat_map(|(rows, columns)| (Just(rows), Just(columns), 2..=rows.min(columns))),
        kind in 0..5_usize,
        oriented in prop::bool::weighted(0.3),
        clockwise_only in prop::bool::weighted(0.3),
        seed: u64,
    ) {
        let (goal, grid) = start(kind, rows, columns, oriented, block);
        let grid = grid.shuffled(block, 400, seed);
        solved(&mut Solver::new(None), &grid, &goal, Rules { block, clockwise_only }, None);
    }
}

#[test]
fn a_board_without_three_cycles_is_solved() {
    let (goal, grid) = start(3, 3, 4, true, 3);
    let rules = Rules { block: 3, clockwise_only: false };
    solved(&mut Solver::new(None), &grid.shuffled(3, 200, 1), &goal, rules, Some(Method::Macro));
}

#[test]
fn large_solutions_are_short_and_not_called_shortest() {
    for (kind, side, most) in [(0, 6, 75), (3, 9, 75)] {
        let (goal, grid) = start(kind, side, side, false, 2);
        let (length, optimal) =
            solved(&mut Solver::new(None), &grid.shuffled(2, 3000, 1), &goal, BOTH_WAYS, None);
        assert!(length <= most && !optimal, "{side}×{side}: {length}");
    }
}

#[test]
fn a_light_shuffle_of_a_large_board_is_undone_and_proved() {
    let mut grid = Grid::ordered(9, 9);
    [(0, 0), (4, 4), (7, 2)].into_iter().for_each(|(top, left)| grid.turn_clockwise(top, left, 2));
    assert_eq!(solved(&mut Solver::new(None), &grid, &Goal::Ordered, BOTH_WAYS, None), (3, true));
    assert_eq!(
        solved(&mut Solver::new(None), &grid, &Goal::Ordered, BOTH_WAYS, Some(Method::Greedy)),
        (3, false)
    );
}
