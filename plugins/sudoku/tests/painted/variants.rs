//! Rules that are drawn, rules that a profile states, and rules that are not known.

use puzzled_sdk::{Plugin, Rect};
use puzzled_sudoku::Sudoku;
use puzzled_sudoku_solver::{House, Puzzle, Rule, generate};
use serde_json::json;

use super::*;
use crate::canvas::{BLACK, Board, Canvas, Colour, WHITE, plan_with, play_frames};

const GREY: Colour = [200; 3];

fn puzzle(rules: &[Rule]) -> Puzzle {
    generate(9, rules, 1).unwrap()
}

/// With a shade behind the puzzle's diagonals and windows.
fn shaded_cells(Puzzle { givens, .. }: &Puzzle) -> Board {
    let layout = givens.layout;
    let mut board = Board::of(&givens.text());
    for (index, cell) in board.0.iter_mut().enumerate() {
        if layout
            .houses_of(index)
            .any(|house| matches!(house, House::Diagonal(_) | House::Window(_)))
        {
            cell.paper = GREY;
        }
    }
    board
}

/// From the middle of one cell to that of another in its row, its column or a diagonal.
fn line(canvas: &mut Canvas, cells: [usize; 2], width: i32) {
    let [from, to] = cells.map(|cell| canvas.rect(cell).centre());
    for step in 0..(to.x - from.x).abs().max((to.y - from.y).abs()) {
        let x = from.x + step * (to.x - from.x).signum();
        let y = from.y + step * (to.y - from.y).signum();
        canvas.tint(Rect::new(x - width / 2, y - width / 2, width, width), GREY);
    }
}

#[test]
fn shaded_and_irregular_houses_are_read_from_the_picture() {
    use Rule::*;
    for rules in [&[Diagonal][..], &[Windoku], &[Jigsaw], &[Diagonal, Windoku], &[Diagonal, Jigsaw]]
    {
        let puzzle = puzzle(rules);
        let canvas =
            shaded_cells(&puzzle).paint_regions(|cell| puzzle.givens.layout.region_of(cell));
        let plan = play_frames(&[canvas.frame()]);
        assert_eq!(plan.status, Status::Solvable, "{rules:?}: {:?}", plan.message);
        assert_eq!(
            plan.extra["rules"],
            json!(Vec::from_iter(rules.iter().map(|rule| rule.name())))
        );
        assert_eq!(plan.extra["solution"], puzzle.solution.text());
    }
}

#[test]
fn a_highlight_in_the_colour_of_the_shade_hides_no_rule() {
    for rule in [Rule::Windoku, Rule::Diagonal] {
        let puzzle = puzzle(&[rule]);
        let mut board = shaded_cells(&puzzle);
        for (index, cell) in board.0.iter_mut().enumerate() {
            if index / 9 == 1 || index % 9 == 2 || index / 27 + index % 9 / 3 == 0 {
                cell.paper = cell.paper.map(|level| level - (WHITE[0] - GREY[0]));
            }
        }
        assert_eq!(play_frames(&[board.paint().frame()]).extra["rules"], json!([rule.name()]));
    }
}

#[test]
fn a_selection_in_the_colour_of_the_heavy_lines_hides_no_region() {
    let Puzzle { givens, solution } = puzzle(&[Rule::Jigsaw]);
    let region = |cell| givens.layout.region_of(cell);
    let is_at_rim = |&cell: &usize| givens[cell] == 0 && region(cell) != region(cell + 9);
    let selected = (30..70).find(is_at_rim).unwrap();
    let mut board = Board::of(&givens.text());
    board.0[selected].paper = [20; 3];
    let plan = play_frames(&[board.paint_regions(region).frame()]);
    assert_eq!(plan.extra["solution"], solution.text(), "{:?}", plan.message);
}

#[test]
fn tiles_that_all_differ_in_colour_state_no_rule() {
    let mut board = Board::of(PUZZLE);
    for (index, cell) in board.0.iter_mut().enumerate() {
        cell.paper = [37, 53, 71].map(|stride| 255 - (index * stride % 83) as u8 / 2);
    }
    assert_eq!(play_frames(&[board.paint().frame()]).extra["rules"], json!([]));
}

#[test]
fn a_chequered_board_has_diagonals_only_if_they_are_shaded_too() {
    for rules in [&[][..], &[Rule::Diagonal]] {
        for darker_parity in [0, 1] {
            let mut board = shaded_cells(&puzzle(rules));
            for cell in board.0.iter_mut().skip(darker_parity).step_by(2) {
                cell.paper = cell.paper.map(|level| level - 18);
            }
            let names = Vec::from_iter(rules.iter().map(|rule| rule.name()));
            assert_eq!(play_frames(&[board.paint().frame()]).extra["rules"], json!(names));
        }
    }
}

#[test]
fn an_undrawn_rule_counts_only_when_a_profile_states_it() {
    let Puzzle { givens, solution } = puzzle(&[Rule::Diagonal]);
    let classic =
        puzzled_sudoku_solver::Board::from_fn(puzzled_sudoku_solver::Layout::CLASSIC, |cell| {
            givens[cell]
        });
    let board = Board::of(&classic.text());
    assert_eq!(plan_with(json!({}), &board).extra["rules"], json!([]));
    let plan = plan_with(json!({"rules": ["diagonal"]}), &board);
    assert_eq!(plan.extra["rules"], json!(["diagonal"]));
    assert_eq!(plan.extra["solution"], solution.text());
}

#[test]
fn a_profile_cannot_state_cages() {
    let options = json!({"expected": true, "rules": ["killer"]});
    let error = Sudoku::begin(options.as_object().unwrap()).err().unwrap();
    assert!(error.to_string().contains("takes diagonal and windoku"), "{error}");
}

#[test]
fn lines_of_other_rules_are_refused_though_the_givens_have_one_solution() {
    for (cells, width) in [([5, 8], 14), ([2, 38], 2), ([5, 35], 2), ([0, 80], 2)] {
        let mut canvas = Board::of(PUZZLE).paint();
        line(&mut canvas, cells, width);
        assert_refused(&play_frames(&[canvas.frame()]), Status::Unsure, "rule that is not known");
    }
}

#[test]
fn dots_between_cells_are_refused() {
    let mut canvas = Board::of(PUZZLE).paint();
    for (cell, filling) in [(7, BLACK), (29, WHITE), (64, BLACK)] {
        let rect = canvas.rect(cell);
        let dot = Rect::new(rect.x - 6, rect.centre().y - 5, 11, 11);
        canvas.fill(dot, BLACK);
        canvas.fill(dot.inset(1), filling);
    }
    assert_refused(&play_frames(&[canvas.frame()]), Status::Unsure, "rule that is not known");
}

#[test]
fn no_grid_of_a_samurai_is_played() {
    let mut cells = vec!["."; 21 * 21];
    let mut is_used = [false; 21 * 21];
    for corner in [0, 12, 6 * 21 + 6, 12 * 21, 12 * 21 + 12] {
        for cell in 0..81 {
            let at = corner + cell / 9 * 21 + cell % 9;
            if !std::mem::replace(&mut is_used[at], true) {
                cells[at] = &PUZZLE[cell..=cell];
            }
        }
    }
    let mut canvas = Board::of(&cells.concat()).paint_regions(|cell| cell / 63 * 7 + cell % 21 / 3);
    let holes = [(9, 116), (189, 236), (204, 251), (324, 431)];
    for (first, last) in holes {
        let hole = canvas.rect(first).union(canvas.rect(last)).inset(2);
        let outside = |edge: i32, limit: i32| if edge.abs_diff(limit) < 50 { limit } else { edge };
        let whole = canvas.frame().bounds();
        let [x, y] = [hole.x, hole.y].map(|edge| outside(edge, 0));
        let [right, bottom] = [hole.right(), hole.bottom()].map(|edge| outside(edge, whole.width));
        canvas.fill(Rect::new(x, y, right - x, bottom - y), WHITE);
    }
    assert_refused(&play_frames(&[canvas.frame()]), Status::Unsure, "overlapping");
}
