//! Finishes a board on which some pieces lie already.

use crate::{Puzzle, Square, Tiling, TimedOut, Watch};

/// A piece that lies on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placed {
    /// Its index among the puzzle's pieces.
    pub piece: usize,
    /// The cells under it, which no other placed piece covers.
    pub cells: Vec<Square>,
}

/// The way from a half-played board to a tiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finish {
    /// The placed pieces that must come off, by their index in the puzzle. No fewer will do.
    pub take_back: Vec<usize>,
    /// The tiling, in which the other placed pieces stay where they are.
    pub tiling: Tiling,
}

impl Puzzle {
    /// The puzzle that the placed pieces leave.
    pub fn after(&self, placed: &[Placed]) -> Self {
        let cells: Vec<Square> = placed.iter().flat_map(|placed| &placed.cells).copied().collect();
        self.without(&cells, &placed.iter().map(|placed| placed.piece).collect::<Vec<_>>())
    }

    /// Adds the placed pieces to a tiling of the puzzle that they leave.
    pub fn joined(&self, placed: &[Placed], rest: Tiling) -> Tiling {
        let mut rest = rest.into_iter();
        let cells_of = |piece| match placed.iter().find(|placed| placed.piece == piece) {
            Some(placed) => placed.cells.clone(),
            None => rest.next().unwrap_or_default(),
        };
        (0..self.pieces().len()).map(cells_of).collect()
    }

    /// A tiling that keeps as many placed pieces as any can. `None` when there is no tiling at all.
    pub fn finish(&self, placed: &[Placed], watch: Watch<'_>) -> Result<Option<Finish>, TimedOut> {
        let covers_only_cells = |placed: &&Placed| {
            placed.cells.iter().all(|cell| self.cells().binary_search(cell).is_ok())
        };
        let mut kept: Vec<Placed> = placed.iter().filter(covers_only_cells).cloned().collect();
        for removals in 0..=kept.len() {
            // Without this, a puzzle with no tiling would be searched once for every subset.
            if removals == 1 && self.first(watch)?.is_none() {
                break;
            }
            let candidates = kept.len();
            if let Some(tiling) = self.keeping_all_but(removals, &mut kept, candidates, watch)? {
                let is_off = |piece: &usize| kept.iter().all(|kept| kept.piece != *piece);
                let take_back = placed.iter().map(|placed| placed.piece).filter(is_off).collect();
                return Ok(Some(Finish { take_back, tiling }));
            }
        }
        Ok(None)
    }

    /// Tries each choice of `removals` among the first `candidates` of `kept`, the latest first.
    /// After a success, `kept` holds the pieces that stay.
    fn keeping_all_but(
        &self,
        removals: usize,
        kept: &mut Vec<Placed>,
        candidates: usize,
        watch: Watch<'_>,
    ) -> Result<Option<Tiling>, TimedOut> {
        if removals == 0 {
            return Ok(self.after(kept).first(watch)?.map(|rest| self.joined(kept, rest)));
        }
        for index in (0..candidates).rev() {
            let removed = kept.remove(index);
            if let Some(tiling) = self.keeping_all_but(removals - 1, kept, index, watch)? {
                return Ok(Some(tiling));
            }
            kept.insert(index, removed);
        }
        Ok(None)
    }
}
