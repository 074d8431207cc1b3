//! How far a state is from the goal: a bound that is never too high, and a cost that guides well.

use crate::latin::Tally;
use crate::moves::{Faced, Moves, Step};
use crate::problem::{Aim, Problem, clashes};
use crate::reach::rows_by_height;

/// For each kind of tile and each point, the fewest steps to a cell of `end` that wants it.
struct Distances {
    table: Vec<u8>,
    points: usize,
}

impl Distances {
    fn new(problem: &Problem, end: &[Faced]) -> Self {
        let to_kind = |kind| {
            let cells = end.iter().enumerate().filter(move |(_, tile)| tile.value() == kind);
            problem.moves.distances(cells.map(|(cell, tile)| Faced::new(cell, tile.facing())))
        };
        Self { table: (0..problem.kinds).flat_map(to_kind).collect(), points: end.len() * 4 }
    }

    fn of(&self, tile: Faced, cell: usize) -> u8 {
        self.table[tile.value() * self.points + Faced::new(cell, tile.facing()).index()]
    }
}

/// A number of steps that any solution needs.
pub struct Bound<'a> {
    problem: &'a Problem,
    distances: Option<Distances>,
}

impl<'a> Bound<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let distances = match &problem.aim {
            Aim::Exact(end) => Some(Distances::new(problem, end)),
            Aim::Rows | Aim::Latin => None,
        };
        Self { problem, distances }
    }

    pub fn of(&self, state: &[Faced]) -> usize {
        let Moves { columns, rules, .. } = self.problem.moves;
        let area = rules.block * rules.block;
        if let Some(distances) = &self.distances {
            let steps =
                state.iter().enumerate().map(|(cell, &tile)| distances.of(tile, cell).into());
            let (sum, most) =
                steps.fold((0, 0), |(sum, most), steps: usize| (sum + steps, steps.max(most)));
            return sum.div_ceil(area).max(most);
        }
        let [in_rows, in_columns] = clashes(state, columns).map(|count| count as usize);
        let strays = match self.problem.aim {
            Aim::Rows => state.len() - self.problem.moves.rows - in_rows,
            _ => in_rows.max(in_columns),
        };
        let tilted = state.iter().filter(|tile| tile.facing() != 0).count();
        // A turn leaves one tile of each of its rows in that row, and so for its columns.
        strays.div_ceil(area - rules.block).max(tilted.div_ceil(area))
    }
}

/// A cost that is 0 only when the puzzle is solved.
pub trait Cost {
    /// The cost of `state`, which the calls to `after` that follow are about.
    fn visit(&mut self, state: &[Faced]) -> u32;

    /// The cost one step on from the visited state, whose own cost is `now`.
    fn after(&mut self, state: &[Faced], now: u32, step: Step) -> u32;
}

/// The sum of the tiles' distances, each raised to a power, so that stragglers weigh most.
pub struct Travel<'a> {
    moves: &'a Moves,
    distances: Distances,
    weights: [u32; 256],
}

impl<'a> Travel<'a> {
    /// Heads for the goal's one layout, or for the order of rows that lies nearest.
    pub fn new(problem: &'a Problem, power: f32) -> Self {
        let columns = problem.moves.columns;
        let distances = if let Aim::Exact(end) = &problem.aim {
            Distances::new(problem, end)
        } else {
            let kinds = rows_by_height(&problem.start, columns).into_iter();
            let rows = kinds.flat_map(|kind| std::iter::repeat_n(Faced::upright(kind), columns));
            Distances::new(problem, &rows.collect::<Vec<_>>())
        };
        let weights = std::array::from_fn(|steps| ((steps as f32).powf(power) * 8.0) as u32);
        Self { moves: &problem.moves, distances, weights }
    }

    fn weigh(&self, tile: Faced, cell: usize) -> u32 {
        self.weights[usize::from(self.distances.of(tile, cell))]
    }
}

impl Cost for Travel<'_> {
    fn visit(&mut self, state: &[Faced]) -> u32 {
        state.iter().enumerate().map(|(cell, &tile)| self.weigh(tile, cell)).sum()
    }

    fn after(&mut self, state: &[Faced], now: u32, step: Step) -> u32 {
        let spin = self.moves.spin(step);
        self.moves.hops(step).iter().fold(now, |cost, &(from, to)| {
            cost + self.weigh(state[from].spun(spin), to) - self.weigh(state[from], from)
        })
    }
}

/// Pairs of equal tiles in a line, and tiles that are not upright.
pub struct Clashes<'a> {
    moves: &'a Moves,
    tally: Tally,
}

impl<'a> Clashes<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { moves: &problem.moves, tally: Tally::new(&problem.start, problem.moves.columns) }
    }
}

fn tilt(tile: Faced) -> u32 {
    [0, 1, 2, 1][usize::from(tile.facing())]
}

impl Cost for Clashes<'_> {
    fn visit(&mut self, state: &[Faced]) -> u32 {
        self.tally.recount(state);
        self.tally.clashes + state.iter().copied().map(tilt).sum::<u32>()
    }

    fn after(&mut self, state: &[Faced], now: u32, step: Step) -> u32 {
        let (hops, spin) = (self.moves.hops(step), self.moves.spin(step));
        let mut cost = now - self.tally.clashes;
        for &(from, to) in hops {
            self.tally.shift(state[from], from, to);
            cost = cost + tilt(state[from].spun(spin)) - tilt(state[from]);
        }
        cost += self.tally.clashes;
        hops.iter().for_each(|&(from, to)| self.tally.shift(state[from], to, from));
        cost
    }
}
