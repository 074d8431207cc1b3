//! The rules once more, on nested vectors. Only the types of the answer come from the solver.

use std::collections::{HashMap, HashSet, VecDeque};

use puzzled_rotation_solver::{Board, Direction, Goal, Rules, Tile, Turn};

/// Rows of `(number, facing)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid(pub Vec<Vec<(u16, Option<u8>)>>);

impl Grid {
    pub fn filled(
        rows: usize,
        columns: usize,
        oriented: bool,
        number: impl Fn(usize, usize) -> usize,
    ) -> Self {
        let row = |r| (0..columns).map(|c| (number(r, c) as u16, oriented.then_some(0))).collect();
        Self((0..rows).map(row).collect())
    }

    pub fn ordered(rows: usize, columns: usize) -> Self {
        Self::filled(rows, columns, false, |r, c| r * columns + c + 1)
    }

    pub fn of(columns: usize, numbers: &[usize]) -> Self {
        Self::filled(numbers.len() / columns, columns, false, |r, c| numbers[r * columns + c])
    }

    pub fn board(&self) -> Board {
        let tiles = self.0.iter().flatten().map(|&(number, facing)| Tile { number, facing });
        Board::new(self.0[0].len(), tiles.collect()).unwrap()
    }

    /// A quarter turn clockwise makes each column, read from the bottom, a row.
    pub fn turn_clockwise(&mut self, top: usize, left: usize, block: usize) {
        let old = self.0.clone();
        for r in 0..block {
            for (c, from) in (top..top + block).rev().enumerate() {
                let (number, facing) = old[from][left + r];
                self.0[top + r][left + c] = (number, facing.map(|facing| (facing + 1) % 4));
            }
        }
    }

    pub fn replay(&self, turns: &[Turn], rules: Rules) -> Self {
        let mut grid = self.clone();
        for turn in turns {
            let quarters = if turn.direction == Direction::Clockwise { 1 } else { 3 };
            assert!(quarters == 1 || !rules.clockwise_only, "an anticlockwise turn");
            (0..quarters).for_each(|_| grid.turn_clockwise(turn.row, turn.column, rules.block));
        }
        grid
    }

    pub fn shuffled(mut self, block: usize, turns: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..turns {
            let [top, left] =
                [self.0.len(), self.0[0].len()].map(|side| random.usize(..=side - block));
            (0..random.usize(1..4)).for_each(|_| self.turn_clockwise(top, left, block));
        }
        self
    }

    pub fn meets(&self, goal: &Goal) -> bool {
        let tiles = self.0.concat();
        let upright = tiles.iter().all(|tile| tile.1.unwrap_or(0) == 0);
        let all_differ = |line: Vec<u16>| line.iter().collect::<HashSet<_>>().len() == line.len();
        match goal {
            Goal::Ordered => upright && tiles.is_sorted(),
            Goal::Target(target) => {
                target.tiles().iter().map(|tile| (tile.number, tile.facing)).eq(tiles)
            }
            Goal::Rows => {
                upright && self.0.iter().all(|row| row.iter().all(|tile| *tile == row[0]))
            }
            Goal::Latin => {
                upright
                    && self.0.iter().all(|row| all_differ(row.iter().map(|tile| tile.0).collect()))
                    && (0..self.0[0].len())
                        .all(|c| all_differ(self.0.iter().map(|row| row[c].0).collect()))
            }
        }
    }

    /// The fewest turns to the goal, by plain breadth-first search.
    pub fn distance(&self, goal: &Goal, rules: Rules) -> Option<usize> {
        let mut distances = HashMap::from([(self.clone(), 0)]);
        let mut queue = VecDeque::from([self.clone()]);
        while let Some(grid) = queue.pop_front() {
            let distance = distances[&grid];
            if grid.meets(goal) {
                return Some(distance);
            }
            for top in 0..=grid.0.len() - rules.block {
                for left in 0..=grid.0[0].len() - rules.block {
                    let mut next = grid.clone();
                    for quarters in 1..=3 {
                        next.turn_clockwise(top, left, rules.block);
                        let is_move = quarters == 1 || quarters == 3 && !rules.clockwise_only;
                        if is_move && !distances.contains_key(&next) {
                            distances.insert(next.clone(), distance + 1);
                            queue.push_back(next.clone());
                        }
                    }
                }
            }
        }
        None
    }
}
