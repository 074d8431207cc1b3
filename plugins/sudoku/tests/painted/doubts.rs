//! The model's odds, look-alikes and the rules together.

use super::*;
use crate::canvas::{Board, Cell, play};

fn puzzle() -> Board {
    Board::of(PUZZLE)
}

/// A digit in a font of its own, which has no look-alike.
fn odd(digit: u8) -> Cell {
    Cell { dot: 6, ..Cell::of(digit) }
}

#[test]
fn look_alikes_settle_a_doubtful_cell() {
    assert_reads(&play(&[&puzzle().with(0, Cell::of(5).read_as(5, 0, 40))]), PUZZLE);
}

#[test]
fn a_confident_reading_that_its_look_alikes_contradict_is_corrected() {
    assert_reads(&play(&[&puzzle().with(44, Cell::of(1).read_as(7, 0, 0))]), PUZZLE);
}

#[test]
fn the_rules_correct_a_cell_when_one_reading_alone_survives() {
    assert_reads(&play(&[&puzzle().with(0, odd(5).read_as(6, 5, 30))]), PUZZLE);
}

#[test]
fn a_cell_is_named_when_two_readings_survive_or_none() {
    let blank_or_right = puzzle().with(2, odd(4).read_as(0, 4, 40));
    assert_refused(&play(&[&blank_or_right]), Status::Unsure, "r1c3");
    let both_wrong = puzzle().with(2, odd(2).read_as(2, 7, 40));
    assert_refused(&play(&[&both_wrong]), Status::Unsure, "r1c3");
}

#[test]
fn a_wrong_digit_is_not_explained_away() {
    for cell in [Cell::of(2).read_as(2, 4, 30), odd(2).read_as(2, 0, 30), odd(1).read_as(1, 0, 5)] {
        assert_refused(&play(&[&puzzle().with(2, cell)]), Status::NoSolution, "no solution");
    }
}

#[test]
fn a_font_whose_every_one_is_read_as_seven_is_not_played_wrongly() {
    let misread = |percent| {
        let misread = |cell: Cell| cell.read_as(7, 1, percent);
        puzzle().restyled(|cell| if cell.shape == Some(1) { misread(cell) } else { cell })
    };
    assert_reads(&play(&[&misread(2)]), PUZZLE);
    assert_refused(&play(&[&misread(0)]), Status::Unsure, "cannot be read");
}

#[test]
fn small_ink_is_a_pencil_mark_in_every_frame() {
    let marked = puzzle().with(2, Cell { dot: 2, ..Cell::of(4) });
    assert_reads(&play(&[&marked]), PUZZLE);
    assert_reads(&play(&[&puzzle(), &marked]), PUZZLE);
}

#[test]
fn later_frames_bear_with_doubt_but_pass_nothing_wrong() {
    let then = |index, cell| play(&[&puzzle(), &puzzle().with(index, cell)]);
    assert!(!then(2, odd(4).read_as(4, 9, 25)).moves.contains(&enter(2)));
    assert_reads(&then(0, odd(5).read_as(6, 5, 40)), PUZZLE);
    let caret = Cell { has_caret: true, ..Cell::of(0) };
    assert_reads(&then(7, caret.read_as(1, 0, 0)), PUZZLE);
    assert_refused(&then(2, odd(9).read_as(9, 4, 25)), Status::Unsure, "r1c3");
    assert_refused(&then(2, Cell::of(9).read_as(4, 0, 0)), Status::Unsure, "r1c3");
}

#[test]
fn a_corrected_cell_stays_corrected() {
    let board = puzzle().with(0, odd(5).read_as(6, 5, 5));
    assert_reads(&play(&[&board, &board]), PUZZLE);
}

#[test]
fn a_faint_stain_is_blank_and_a_strong_one_is_refused() {
    let stained = |ink| puzzle().with(2, Cell { ink, ..odd(4) }.read_as(0, 4, 25));
    assert_reads(&play(&[&stained([225; 3])]), PUZZLE);
    assert_refused(&play(&[&stained([0; 3])]), Status::Unsure, "r1c3");
}

#[test]
fn pencil_marks_that_merge_into_a_digit_are_known_by_their_place() {
    let marked = puzzle().with(3, Cell { dot: 2, ..Cell::of(6) }.read_as(0, 6, 2));
    assert_reads(&play(&[&marked.clone().with(2, Cell { raised: 7, ..odd(2) })]), PUZZLE);
    assert_refused(&play(&[&marked.with(2, odd(2))]), Status::NoSolution, "no solution");
}
