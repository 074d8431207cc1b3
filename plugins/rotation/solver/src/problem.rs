//! A puzzle in the form that the searches use.

use crate::moves::{Faced, Moves};
use crate::{Board, Goal, Puzzle};

pub enum Aim {
    Exact(Vec<Faced>),
    Rows,
    Latin,
}

pub struct Problem {
    pub moves: Moves,
    /// The kind of tile in each cell. Kinds count from 0, in the order of their numbers.
    pub start: Vec<Faced>,
    pub kinds: usize,
    pub aim: Aim,
}

impl Problem {
    pub fn new(Puzzle { board, goal, rules }: &Puzzle) -> Self {
        let mut numbers = board.sorted_numbers();
        numbers.dedup();
        let encode = |board: &Board| -> Vec<Faced> {
            let kind = |number| numbers.partition_point(|&lower| lower < number);
            let tiles = board.tiles().iter();
            tiles
                .map(|tile| Faced::new(kind(tile.number), tile.facing.unwrap_or(0).into()))
                .collect()
        };
        let start = encode(board);
        let aim = match goal {
            Goal::Ordered => Aim::Exact(encode(&board.sorted())),
            Goal::Target(target) => Aim::Exact(encode(target)),
            Goal::Rows => Aim::Rows,
            Goal::Latin => Aim::Latin,
        };
        let moves = Moves::new(board.rows(), board.columns(), *rules, board.is_oriented());
        Self { moves, start, kinds: numbers.len(), aim }
    }

    pub fn is_solved(&self, state: &[Faced]) -> bool {
        let columns = self.moves.columns;
        let is_upright = || state.iter().all(|tile| tile.facing() == 0);
        match &self.aim {
            Aim::Exact(end) => state == end,
            Aim::Rows => {
                state.chunks(columns).all(|row| row.iter().all(|&tile| tile == row[0]))
                    && is_upright()
            }
            Aim::Latin => clashes(state, columns) == [0, 0] && is_upright(),
        }
    }

    /// When all tiles differ and each has one home: for each cell, the home of its tile, and how
    /// far the tile is turned from the way that it must end.
    pub fn homes(&self) -> Option<Vec<Faced>> {
        let Aim::Exact(end) = &self.aim else { return None };
        let home = |tile: &Faced| {
            let cell = end.iter().position(|wanted| wanted.value() == tile.value())?;
            Some(Faced::new(cell, tile.facing()).unspun(end[cell].facing()))
        };
        (self.kinds == self.start.len()).then(|| self.start.iter().map(home).collect())?
    }

    /// The number of ways to lay out the tiles, reachable or not.
    pub fn layouts(&self) -> f64 {
        let mut seen = vec![0.0; self.kinds];
        let facings = if self.moves.oriented { 4.0 } else { 1.0 };
        let choices = self.start.iter().zip(1..).map(|(tile, placed)| {
            seen[tile.value()] += 1.0;
            facings * f64::from(placed) / seen[tile.value()]
        });
        choices.product()
    }
}

/// How many tiles repeat an earlier one of their row, and how many one of their column.
pub fn clashes(state: &[Faced], columns: usize) -> [u32; 2] {
    let mut clashes = [0; 2];
    let mut in_columns = [0_u128; crate::LONGEST_SIDE];
    for row in state.chunks(columns) {
        let mut in_row = 0_u128;
        for (tile, in_column) in row.iter().zip(&mut in_columns) {
            let bit = 1 << tile.value();
            clashes[0] += u32::from(in_row & bit != 0);
            clashes[1] += u32::from(*in_column & bit != 0);
            in_row |= bit;
            *in_column |= bit;
        }
    }
    clashes
}
