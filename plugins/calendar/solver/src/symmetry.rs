//! Tells one tiling from those that are only turned or mirrored copies of it.

use crate::{Puzzle, Square, Tiling};

/// The turns and reflections that leave a puzzle as it is.
pub struct Symmetries<'a> {
    cells: &'a [Square],
    /// For each symmetry, where every cell goes, as indexes into `cells`.
    images: Vec<Vec<usize>>,
}

impl<'a> Symmetries<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let cells = puzzle.cells();
        let mut moved = cells.to_vec();
        let mut images = Vec::new();
        for _side in 0..if puzzle.pieces_mirror() { 2 } else { 1 } {
            for _turn in 0..4 {
                moved.iter_mut().for_each(|square| *square = square.turned());
                let shift = Square::corner(cells) - Square::corner(&moved);
                let image = moved.iter().map(|&square| cells.binary_search(&(square + shift)).ok());
                images.extend(image.collect::<Option<Vec<_>>>());
            }
            moved.iter_mut().for_each(|square| *square = square.flipped());
        }
        Self { cells, images }
    }

    /// True for exactly one tiling in each family of copies.
    pub fn represents(&self, tiling: &Tiling) -> bool {
        let mut owners = vec![0; self.cells.len()];
        for (piece, squares) in tiling.iter().enumerate() {
            for cell in squares.iter().filter_map(|square| self.cells.binary_search(square).ok()) {
                owners[cell] = piece;
            }
        }
        let own = pattern(owners.iter().copied(), tiling.len());
        let seen_through =
            |image: &[usize]| pattern(image.iter().map(|&cell| owners[cell]), tiling.len());
        self.images.iter().all(|image| own <= seen_through(image))
    }
}

/// Renames the pieces by where they first appear, so that only the cuts between them count.
fn pattern(owners: impl Iterator<Item = usize>, pieces: usize) -> Vec<usize> {
    let mut names = vec![None; pieces];
    owners.enumerate().map(|(cell, owner)| *names[owner].get_or_insert(cell)).collect()
}
