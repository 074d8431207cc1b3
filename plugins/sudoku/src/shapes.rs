//! Answer to drawing.

use puzzled_sdk::{Move, Quad, Shape};

use crate::board::{Layout, Place};
use crate::solve::Refusal;

/// The digit of each move, in its cell.
pub fn entries(moves: &[Move], quads: &[Quad]) -> Vec<Shape> {
    let shape =
        |Move::Enter { cell, text }: &Move| Shape::Text { quad: quads[*cell], text: text.clone() };
    moves.iter().map(shape).collect()
}

/// A ring in each cell that a refusal blames.
pub fn faults(refusal: &Refusal, layout: Layout, quads: &[Quad]) -> Vec<Shape> {
    let cells: &[Place] = match refusal {
        Refusal::Clash { cells, .. } => cells,
        Refusal::Unsure(cells) => cells,
        Refusal::WrongEntry { cell, .. } => std::slice::from_ref(cell),
        _ => &[],
    };
    let shape =
        |cell: &Place| Shape::Outline { quad: quads[cell.row * layout.side() + cell.column] };
    cells.iter().map(shape).collect()
}
