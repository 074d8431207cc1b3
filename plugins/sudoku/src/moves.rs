//! Answer to intents.

use puzzled_sdk::Move;
use puzzled_sudoku_solver::Digits;

use crate::board::{CELLS, House};

/// An entry for each blank. The first, which a hint plays, is the easiest to deduce.
pub fn entries(board: &Digits, solution: &Digits) -> Vec<Move> {
    let candidates: [u16; CELLS] = std::array::from_fn(|cell| candidates(board, cell));
    let mut blanks: Vec<usize> = (0..CELLS).filter(|&cell| board[cell] == 0).collect();
    blanks.sort_by_cached_key(|&cell| difficulty(&candidates, cell, solution[cell]));
    blanks.into_iter().map(|cell| Move::Enter { cell, text: solution[cell].to_string() }).collect()
}

/// How a person would find a cell's digit, the easiest way first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Difficulty {
    LastBlankInHouse,
    OnlyPlaceInBox,
    OnlyPlaceInLine,
    Candidates(u32),
}

fn difficulty(candidates: &[u16; CELLS], cell: usize, digit: u8) -> Difficulty {
    let is_alone = |digits: u16| {
        House::of(cell).map(|house| {
            house.cells().iter().all(|&other| other == cell || candidates[other] & digits == 0)
        })
    };
    match is_alone(1 << digit) {
        _ if is_alone(u16::MAX).contains(&true) => Difficulty::LastBlankInHouse,
        [true, _, _] => Difficulty::OnlyPlaceInBox,
        [_, true, _] | [_, _, true] => Difficulty::OnlyPlaceInLine,
        _ => Difficulty::Candidates(candidates[cell].count_ones()),
    }
}

/// Bit `n` is set when the cell is blank and sees no `n`.
fn candidates(board: &Digits, cell: usize) -> u16 {
    const EVERY_DIGIT: u16 = 0b11_1111_1110;
    if board[cell] != 0 {
        return 0;
    }
    let peers = House::of(cell).into_iter().flat_map(House::cells);
    peers.fold(EVERY_DIGIT, |digits, peer| digits & !(1 << board[peer]))
}
