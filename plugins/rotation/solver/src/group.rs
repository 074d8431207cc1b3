//! The group of all arrangements that turns can make, by the Schreier–Sims algorithm.
//!
//! An arrangement gives a point for each cell. It maps the cell's other three points likewise.

use crate::moves::{Faced, Moves};

type Arrangement = Vec<Faced>;

/// The subgroup that leaves all earlier cells alone, and where it takes this level's cell.
struct Level {
    generators: Vec<Arrangement>,
    /// For each point, an arrangement that takes the cell there, and its inverse.
    cosets: Vec<Option<[Arrangement; 2]>>,
}

pub struct Group {
    levels: Vec<Level>,
}

impl Group {
    pub fn new(moves: &Moves) -> Self {
        let identity = moves.identity();
        let level = |cell: usize| {
            let mut cosets = vec![None; moves.cells() * 4];
            cosets[Faced::upright(cell).index()] = Some([identity.clone(), identity.clone()]);
            Level { generators: Vec::new(), cosets }
        };
        let mut group = Self { levels: (0..moves.cells()).map(level).collect() };

        // A few well-mixed members generate nearly all of the group, which keeps every level's
        // list short. The turns themselves follow, so that the result owes nothing to chance.
        let steps: Vec<_> = moves.all().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for extra in 0..3 {
            let length = moves.cells() * 40 + extra;
            let word: Vec<_> = (0..length).map(|_| steps[random.usize(..steps.len())]).collect();
            group.include(0, moves.after(&word, &identity));
        }
        steps.iter().for_each(|&step| group.include(0, moves.after(&[step], &identity)));
        group
    }

    /// The number of members.
    pub fn order(&self) -> f64 {
        self.levels.iter().map(|level| level.cosets.iter().flatten().count() as f64).product()
    }

    pub fn contains(&self, arrangement: &[Faced]) -> bool {
        self.sifts(0, &mut arrangement.to_vec())
    }

    /// Divides `rest` by one coset of each level in turn. False if a level has none for it.
    fn sifts(&self, depth: usize, rest: &mut [Faced]) -> bool {
        for (cell, level) in self.levels.iter().enumerate().skip(depth) {
            let Some([_, back]) = &level.cosets[rest[cell].index()] else { return false };
            if rest[cell] != Faced::upright(cell) {
                rest[cell..].iter_mut().for_each(|point| *point = map(back, *point));
            }
        }
        true
    }

    /// Grows the subgroup at `depth`, and those below it, until it holds `member`.
    fn include(&mut self, depth: usize, member: Arrangement) {
        if self.sifts(depth, &mut member.clone()) {
            return;
        }
        let level = &mut self.levels[depth];
        let cosets = level.cosets.iter().flatten();
        let mut pending: Vec<_> = cosets.map(|[there, _]| then(there, &member)).collect();
        level.generators.push(member);
        let mut fixing = Vec::new();
        while let Some(product) = pending.pop() {
            match &mut level.cosets[product[depth].index()] {
                Some([_, back]) => fixing.push(then(&product, back)),
                vacant => {
                    pending.extend(level.generators.iter().map(|next| then(&product, next)));
                    let back = inverse(&product);
                    *vacant = Some([product, back]);
                }
            }
        }
        fixing.into_iter().for_each(|member| self.include(depth + 1, member));
    }
}

fn map(arrangement: &[Faced], point: Faced) -> Faced {
    arrangement[point.value()].spun(point.facing())
}

fn then(first: &[Faced], second: &[Faced]) -> Arrangement {
    first.iter().map(|&point| map(second, point)).collect()
}

fn inverse(arrangement: &[Faced]) -> Arrangement {
    let mut inverse = arrangement.to_vec();
    for (cell, point) in arrangement.iter().enumerate() {
        inverse[point.value()] = Faced::upright(cell).unspun(point.facing());
    }
    inverse
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rules;

    fn order(rows: usize, columns: usize, block: usize, oriented: bool) -> f64 {
        let rules = Rules { block, clockwise_only: false };
        Group::new(&Moves::new(rows, columns, rules, oriented)).order()
    }

    #[test]
    fn known_groups_have_their_orders() {
        let sixteen_factorial: f64 = (1..=16).map(f64::from).product();
        assert_eq!(order(2, 3, 2, false), 120.0);
        assert_eq!(order(3, 3, 2, false), 362_880.0);
        assert_eq!(order(4, 4, 2, false), sixteen_factorial);
        assert_eq!(order(3, 3, 2, true), 362_880.0 * 256.0);
        assert_eq!(order(5, 5, 5, true), 4.0);
        assert_eq!(order(4, 4, 3, false), sixteen_factorial / 25_740.0);
    }
}
