//! A puzzle, and the questions that can be asked of it.

use std::ops::ControlFlow;

use crate::bits::Wide;
use crate::layout::Layout;
use crate::moves::Moves;
use crate::symmetry::Symmetries;
use crate::walk::Stop;
use crate::{Shape, Square, TimedOut, Watch, connected_parts};

/// The most cells in a puzzle.
pub const MAX_CELLS: usize = 128;
/// The most pieces in a puzzle.
pub const MAX_PIECES: usize = 64;

/// The cells that each piece covers, in the order of the puzzle's pieces.
pub type Tiling = Vec<Vec<Square>>;

/// The limit that a puzzle is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    /// Over [`MAX_CELLS`].
    Cells,
    /// Over [`MAX_PIECES`].
    Pieces,
    /// The box around the cells, with one more line along its long side, is over 512 squares.
    Spread,
}

/// A cause of having no tiling that shows without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The pieces' squares and the cells differ in number.
    Areas {
        /// The squares of all pieces.
        pieces: usize,
        /// The cells to cover.
        cells: usize,
    },
    /// The piece with this index has no place.
    FitsNowhere(usize),
    /// No piece can lie on this cell.
    Uncoverable(Square),
    /// A part of the board is cut off, and no choice of pieces has its area.
    Pocket {
        /// Its first cell.
        at: Square,
        /// The number of its cells.
        area: usize,
    },
}

/// Cells to cover, each once, with all of the pieces.
#[derive(Clone, Debug)]
pub struct Puzzle {
    cells: Vec<Square>,
    pieces: Vec<Shape>,
    flips: bool,
}

/// Evaluates `$work` with `$moves` in the narrowest bitboard that holds the puzzle.
macro_rules! with_moves {
    ($puzzle:expr, $groups:expr, |$moves:ident| $work:expr) => {
        with_moves!($puzzle, $groups, $moves, $work, 0..=64 => u64, 65..=128 => u128, _ => Wide)
    };
    ($puzzle:expr, $groups:expr, $moves:ident, $work:expr, $($bits:pat => $set:ty),*) => {
        match Layout::of(&$puzzle.cells).bits() {
            $($bits => {
                let $moves = Moves::<$set>::new($puzzle, $groups);
                $work
            })*
        }
    };
}

impl Puzzle {
    /// Pieces may always be turned, and may be flipped if `flips`. Each must be in one piece.
    pub fn new(mut cells: Vec<Square>, pieces: Vec<Shape>, flips: bool) -> Result<Self, TooLarge> {
        cells.sort_unstable();
        cells.dedup();
        if cells.len() > MAX_CELLS {
            Err(TooLarge::Cells)
        } else if pieces.len() > MAX_PIECES {
            Err(TooLarge::Pieces)
        } else if Layout::of(&cells).bits() > Wide::BITS.into() {
            Err(TooLarge::Spread)
        } else {
            Ok(Self { cells, pieces, flips })
        }
    }

    /// The cells to cover, in reading order.
    pub fn cells(&self) -> &[Square] {
        &self.cells
    }

    /// The pieces.
    pub fn pieces(&self) -> &[Shape] {
        &self.pieces
    }

    /// Whether pieces may be flipped.
    pub const fn flips(&self) -> bool {
        self.flips
    }

    /// What is left once these cells and the pieces with these indexes are taken away.
    pub fn without(&self, cells: &[Square], pieces: &[usize]) -> Self {
        let kept = self.pieces.iter().enumerate().filter(|(index, _)| !pieces.contains(index));
        Self {
            cells: self.cells.iter().copied().filter(|cell| !cells.contains(cell)).collect(),
            pieces: kept.map(|(_, piece)| piece.clone()).collect(),
            flips: self.flips,
        }
    }

    /// Whether the mirror image of a tiling uses the same pieces.
    pub(crate) fn pieces_mirror(&self) -> bool {
        let copies = |shape: &Shape| {
            self.pieces.iter().filter(|piece| piece.can_become(shape, self.flips)).count()
        };
        self.pieces.iter().all(|piece| copies(piece) == copies(&piece.flipped()))
    }

    fn area(&self) -> usize {
        self.pieces.iter().map(Shape::area).sum()
    }

    /// The first tiling that the search meets. It is the same on every run.
    pub fn first(&self, watch: Watch<'_>) -> Result<Option<Tiling>, TimedOut> {
        let mut first = None;
        self.each(watch, &mut |tiling| {
            first = Some(tiling);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Hands each tiling to `found` as the search meets it, until `found` breaks.
    pub fn each(
        &self,
        watch: Watch<'_>,
        found: &mut dyn FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<(), TimedOut> {
        if self.area() != self.cells.len() {
            return Ok(());
        }
        let outcome = with_moves!(self, &[], |moves| {
            let branches =
                if watch.progress.is_some() { moves.branches() } else { vec![moves.root()] };
            let total = branches.len();
            branches.into_iter().enumerate().try_for_each(|(done, branch)| {
                watch.check()?;
                watch.report(done, total);
                moves.walk(branch, watch, &mut |steps| {
                    found(moves.tiling(steps)).continue_value().ok_or(Stop::Enough)
                })
            })
        });
        if matches!(outcome, Err(Stop::TimedOut)) { Err(TimedOut) } else { Ok(()) }
    }

    /// As [`each`](Self::each), without those that are turned or mirrored copies of another.
    pub fn each_distinct(
        &self,
        watch: Watch<'_>,
        found: &mut dyn FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<(), TimedOut> {
        let symmetries = Symmetries::of(self);
        self.each(watch, &mut |tiling| {
            if symmetries.represents(&tiling) { found(tiling) } else { ControlFlow::Continue(()) }
        })
    }

    /// How many tilings there are. Exchanging identical pieces makes no new one.
    pub fn count(&self, watch: Watch<'_>) -> Result<u128, TimedOut> {
        if self.area() != self.cells.len() {
            return Ok(0);
        }
        with_moves!(self, &[], |moves| moves.count(watch))
    }

    /// As [`count`](Self::count), where turned and mirrored copies count as one.
    pub fn count_distinct(&self, watch: Watch<'_>) -> Result<u128, TimedOut> {
        if self.area() != self.cells.len() {
            return Ok(0);
        }
        let symmetries = Symmetries::of(self);
        let counts =
            with_moves!(self, &[], |moves| moves.share(watch, u128::default, |count, branch| {
                moves.walk(branch, watch, &mut |steps| {
                    *count += u128::from(symmetries.represents(&moves.tiling(steps)));
                    Ok(())
                })
            }))?;
        Ok(counts.iter().sum())
    }

    /// In one search, the count for each way to leave one cell of every group uncovered. The last
    /// group varies fastest. The groups are a few sets of the puzzle's cells that do not overlap.
    pub fn count_leaving_open(
        &self,
        groups: &[Vec<Square>],
        watch: Watch<'_>,
    ) -> Result<Vec<u64>, TimedOut> {
        if self.area() + groups.len() != self.cells.len() {
            return Ok(vec![0; groups.iter().map(Vec::len).product()]);
        }
        with_moves!(self, groups, |moves| moves.count_by_choice(groups, watch))
    }

    /// Why there is no tiling, where that is plain to see.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.area() != self.cells.len() {
            return Some(Obstacle::Areas { pieces: self.area(), cells: self.cells.len() });
        }
        let mut reached = vec![false; self.cells.len()];
        for (index, piece) in self.pieces.iter().enumerate() {
            let places = self.places(piece);
            if places.is_empty() {
                return Some(Obstacle::FitsNowhere(index));
            }
            places.into_iter().flatten().for_each(|cell| reached[cell] = true);
        }
        if let Some(cell) = reached.iter().position(|reached| !reached) {
            return Some(Obstacle::Uncoverable(self.cells[cell]));
        }
        let mut sums = std::collections::BTreeSet::from([0]);
        for piece in &self.pieces {
            sums.extend(sums.clone().iter().map(|sum| sum + piece.area()));
        }
        let parts = connected_parts(&self.cells, |_, _| true);
        let pocket = parts.iter().filter(|part| !sums.contains(&part.len()));
        let pocket = pocket.min_by_key(|part| part.len())?;
        Some(Obstacle::Pocket { at: pocket[0], area: pocket.len() })
    }

    /// Every way in which a piece can lie on the empty board, as indexes into the cells.
    fn places(&self, piece: &Shape) -> Vec<Vec<usize>> {
        let mut places = Vec::new();
        for shape in piece.orientations(self.flips) {
            let squares = shape.squares();
            places.extend(self.cells.iter().filter_map(|&first| {
                let cells = squares.iter().map(|&square| first + square - squares[0]);
                cells.map(|cell| self.cells.binary_search(&cell).ok()).collect::<Option<Vec<_>>>()
            }));
        }
        places
    }
}
