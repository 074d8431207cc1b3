//! The 4×4 board with distinct tiles: IDA* on a pattern database.
//!
//! One table holds the steps that seven tiles need from any seven cells. The board's eight
//! symmetries, and the state's inverse, make it answer for sixteen patterns.

mod build;
mod search;
mod table;

pub use search::search;
pub use table::Table;

const CELLS: usize = 16;

/// Where a step takes the tile of each cell.
type Image = [u8; CELLS];

fn images(moves: &crate::moves::Moves) -> Vec<Image> {
    let carry = |step, cell| moves.carry(step, crate::moves::Faced::upright(cell)).value() as u8;
    moves.all().map(|step| std::array::from_fn(|cell| carry(step, cell))).collect()
}

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
