//! Finds a grid by its contents, which stand in rows and columns even where no line shows.
//!
//! That serves boards drawn in text, and those whose lines are missing, broken or too faint.

mod axis;
mod groups;
mod marks;
mod signs;

use std::cmp::Reverse;

use puzzled_sdk::Frame;

use crate::regions::Region;
use crate::span::median;
use crate::{Grid, Shape};
use axis::Axis;
use marks::Mark;

/// Steps in brightness that outline a mark: the first rises above JPEG's ringing and most lines,
/// and the second keeps pale and thin digits whole.
const CONTRASTS: [u8; 2] = [56, 22];

/// The most lattices of one shape whose boxes are looked for.
const MOST_TRIES: usize = 10;

/// The most lattices of one shape that are looked at.
const MOST_LATTICES: usize = 40;

/// Digits lower than this part of the pitch have a line of text between their rows.
const DOUBLE_SPACED: f32 = 0.37;

/// A grid that was found by its contents.
pub(crate) struct Found {
    pub grid: Grid,
    /// Its cells are cut close round the digits, which would pass for pencil marks otherwise.
    pub is_cut_close: bool,
    /// How many marks lie on it.
    support: usize,
}

impl Found {
    /// Whether so many marks lie on it, in boxes, that nothing else need be tried.
    pub fn is_certain(&self) -> bool {
        self.rank() >= (true, 12)
    }

    /// Of two that overlap, one with boxes wins, and then the one with more marks for its size.
    fn rank(&self) -> (bool, usize) {
        let Shape { rows, columns } = self.grid.shape();
        (self.grid.has_known_boxes(), self.support.saturating_sub(rows * columns / 5))
    }
}

/// Every mark in a frame, at each of the contrasts.
pub(crate) struct Marks([Vec<Mark>; 2]);

impl Marks {
    pub fn of(frame: Frame<'_>) -> Self {
        Self(marks::find(frame, CONTRASTS))
    }
}

/// The grids of these shapes that `accept` takes. Marks for which `is_known` holds are left alone.
pub(crate) fn find(
    frame: Frame<'_>,
    marks: &Marks,
    shapes: &[Shape],
    is_known: impl Fn(Region) -> bool,
    accept: impl Fn(&Grid) -> bool,
) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for (all, contrast) in marks.0.iter().zip(CONTRASTS) {
        for mut digits in groups::alike(frame, all, contrast) {
            digits.retain(|digit| !is_known(digit.region()));
            let count = digits.len();
            for known in
                found.iter().filter(|known| known.is_certain() && known.support * 3 >= count * 2)
            {
                digits.retain(|digit| !known.grid.region().mostly_covers(digit.region()));
            }
            // A group may hold a second board.
            while let Some(next) = best_grid(frame, &digits, all, shapes, &accept) {
                let before = digits.len();
                digits.retain(|digit| !next.grid.region().meets(digit.region()));
                let meets = |known: &Found| known.grid.region().meets(next.grid.region());
                if found.iter().all(|known| !meets(known) || known.rank() < next.rank()) {
                    found.retain(|known| !meets(known));
                    found.push(next);
                }
                if digits.len() == before {
                    break;
                }
            }
        }
    }
    found
}

fn best_grid(
    frame: Frame<'_>,
    digits: &[Mark],
    all: &[Mark],
    shapes: &[Shape],
    accept: impl Fn(&Grid) -> bool,
) -> Option<Found> {
    if digits.len() < groups::FEWEST {
        return None;
    }
    let size = [0, 1].map(|axis| median(digits.iter().map(|mark| mark.0[axis].len() - 1)) as f32);
    let with = |signs: &[Mark]| {
        let group = Group { frame, digits, marks: [digits, signs].concat(), all, size };
        let mut best: Option<Found> = None;
        for found in shapes.iter().map(|&shape| group.grid(shape)) {
            best = best
                .into_iter()
                .chain(found.filter(|found| accept(&found.grid)))
                .max_by_key(Found::rank);
            if best.as_ref().is_some_and(Found::is_certain) {
                break;
            }
        }
        best
    };
    // What passes for signs may be specks of a texture.
    let signs = signs::among(digits, all);
    with(&signs).or_else(|| if signs.is_empty() { None } else { with(&[]) })
}

/// The columns, then the rows.
type Lattice = [Axis; 2];

/// Marks of one size, among all those of the frame.
struct Group<'a> {
    frame: Frame<'a>,
    digits: &'a [Mark],
    /// The digits, and the signs that stand for blanks.
    marks: Vec<Mark>,
    all: &'a [Mark],
    /// The usual width and height.
    size: [f32; 2],
}

impl Group<'_> {
    fn grid(&self, shape: Shape) -> Option<Found> {
        let fewest = groups::FEWEST.max(shape.rows * shape.columns / 5);
        if self.digits.len() < fewest {
            return None;
        }
        let mut lattices: Vec<(usize, Lattice)> = Vec::new();
        for boxes in shape.boxes() {
            let counted = self
                .lattices(shape, boxes)
                .map(|lattice| (self.members(&lattice).count(), lattice));
            lattices.extend(counted.filter(|&(members, _)| members >= fewest));
        }
        lattices.sort_by_key(|&(members, _)| Reverse(members));
        // Empty rows at an edge leave the lattice free to slide. The boxes' lines pin it.
        let mut tried: Vec<Lattice> = Vec::new();
        let mut patchy = None;
        for (_, lattice) in lattices.into_iter().take(MOST_LATTICES) {
            let lattice = self.refined(lattice);
            if tried.iter().any(|known| are_same(known, &lattice)) || !self.is_whole(&lattice) {
                continue;
            }
            match self.boxes_run_through(&lattice) {
                Some(true) => return self.cut(&lattice, Some(boxes_of(&lattice))),
                Some(false) if tried.is_empty() => patchy = Some(boxes_of(&lattice)),
                _ => {}
            }
            tried.push(lattice);
            if tried.len() == MOST_TRIES {
                break;
            }
        }
        self.cut(tried.first().filter(|lattice| self.reaches_edges(lattice))?, patchy)
    }

    /// Fits one axis, then the other to the marks that lie on it, which leaves out neighbours.
    fn lattices(&self, shape: Shape, boxes: Shape) -> impl Iterator<Item = Lattice> {
        let fit = move |axis: usize, on: Option<Axis>| {
            let marks = self
                .marks
                .iter()
                .filter(|mark| on.is_none_or(|on| on.cell(mark.centre(1 - axis)).is_some()));
            let (count, period) = [(shape.columns, boxes.columns), (shape.rows, boxes.rows)][axis];
            Axis::fit(
                marks.map(|mark| mark.centre(axis)).collect(),
                self.size[axis],
                self.size[1],
                count,
                period,
            )
        };
        let mut lattices = Vec::new();
        for axis in [0, 1] {
            let firsts = fit(axis, None);
            let Some(&best) = firsts.first() else { continue };
            for second in fit(1 - axis, Some(best)) {
                lattices.extend(
                    firsts
                        .iter()
                        .map(|&first| if axis == 0 { [first, second] } else { [second, first] }),
                );
            }
        }
        lattices.into_iter().filter(|[x, y]| (0.6..2.3).contains(&(x.pitch / y.pitch)))
    }

    /// The marks that lie on a lattice, each with its column and row.
    fn members(&self, [x, y]: &Lattice) -> impl Iterator<Item = (&Mark, [usize; 2])> {
        self.marks
            .iter()
            .filter_map(|mark| Some((mark, [x.cell(mark.centre(0))?, y.cell(mark.centre(1))?])))
    }

    fn refined(&self, lattice: Lattice) -> Lattice {
        [0, 1].map(|axis| {
            lattice[axis].refined(self.members(&lattice).map(|(mark, _)| mark.centre(axis)))
        })
    }

    /// Whether the lattice accounts for what lies within it, and is no part of a larger one.
    fn is_whole(&self, lattice: &Lattice) -> bool {
        let [x, y] = lattice;
        let places = |mark: &Mark, slack| {
            [0, 1].map(|axis| lattice[axis].place_within(mark.centre(axis), slack).is_some())
        };
        let within = |mark: &&Mark| x.holds(mark.centre(0)) && y.holds(mark.centre(1));
        let is_placed = |mark: &Mark| places(mark, 0.2) == [true; 2];
        let members = self.digits.iter().filter(within).filter(|mark| is_placed(mark)).count();
        // Whatever is at a crossing may belong to the lines.
        let is_astray = |mark: &&Mark| !is_placed(mark) && places(mark, 0.35) != [false; 2];
        // Marks among larger digits are pencil marks, and marks among words are prose.
        let is_foreign = |mark: &&Mark| {
            let height = mark.height() as f32;
            let is_larger =
                height > self.size[1] * 1.4 + 1.0 && mark.width() * 5 < mark.height() * 4;
            (self.size[1] * 0.9..y.pitch * 0.75).contains(&height)
                && !mark.is_bar()
                && places(mark, 0.35) == [true; 2]
                && (is_larger || !is_placed(mark))
        };
        let have_like_gaps = (x.gap / x.pitch - y.gap / y.pitch).abs() < 0.15
            || x.gap.max(y.gap) > 0.85 * x.pitch.min(y.pitch)
                && self.marks.len() > self.digits.len();
        have_like_gaps
            && self.digits.iter().filter(within).filter(is_astray).count() * 4 <= members
            && !(0..2).any(|axis| self.goes_on(lattice, axis))
            && self.all.iter().filter(within).filter(is_foreign).count() * 2 < members
    }

    /// Whether two more lines follow at either end. A number pad has one, or only short ones,
    /// and lines of prose keep to no columns.
    fn goes_on(&self, lattice: &Lattice, axis: usize) -> bool {
        let (along, across) = (lattice[axis], lattice[1 - axis]);
        let end = along.count as isize;
        let is_as_tall =
            |mark: &&Mark| (0.75..1.3).contains(&(mark.height() as f32 / (self.size[1] + 1.0)));
        [[-1, -2], [end, end + 1]].into_iter().any(|places| {
            let edge = places[0].clamp(0, end - 1);
            let first = along.centre(edge) - edge as f32 * along.pitch;
            let even = Axis { first, gap: 0.0, ..along };
            let [near, far] = places.map(|place| {
                let is_there = |mark: &&Mark| {
                    across.holds(mark.centre(1 - axis))
                        && [along, even]
                            .iter()
                            .any(|line| line.place(mark.centre(axis)) == Some(place))
                };
                let digits = self.digits.iter().filter(is_there);
                let cells: Vec<_> =
                    digits.filter_map(|mark| across.cell(mark.centre(1 - axis))).collect();
                let is_orderly = !cells.is_empty()
                    && cells.len() * 3
                        >= self.all.iter().filter(is_as_tall).filter(is_there).count() * 2;
                if is_orderly { cells } else { Vec::new() }
            });
            let cells = near.iter().chain(&far);
            let spread =
                cells.clone().max().zip(cells.min()).map_or(0, |(last, first)| last - first);
            !near.is_empty() && !far.is_empty() && spread * 2 >= across.count
        })
    }

    fn reaches_edges(&self, lattice: &Lattice) -> bool {
        let has = |axis: usize, line| self.members(lattice).any(|(_, cell)| cell[axis] == line);
        (0..2).all(|axis| has(axis, 0) && has(axis, lattice[axis].count - 1))
    }

    /// `None` when no boxes show, or else whether their lines run from end to end.
    fn boxes_run_through(&self, lattice: &Lattice) -> Option<bool> {
        // Digits are seldom quite in the middle, so the lines are looked for in wide strips.
        let grid = self.grid_of(lattice, lattice.map(|axis| axis.pitch * 0.76))?;
        let [between_rows, between_columns] = grid.dividers(self.frame)?;
        let axes = [(between_columns, lattice[0].period), (between_rows, lattice[1].period)];
        let stand_out = axes.iter().all(|(dividers, period)| dividers.stand_out_every(*period));
        stand_out.then(|| axes.iter().all(|(dividers, period)| dividers.run_through_every(*period)))
    }

    fn cut(&self, lattice: &Lattice, boxes: Option<Shape>) -> Option<Found> {
        let share = self.size[1] / lattice[1].pitch;
        let is_cut_close = share < DOUBLE_SPACED && self.has_no_small_marks(lattice);
        let sizes = [0, 1].map(|axis| match lattice[axis].pitch {
            // The marks are tiles.
            pitch if share > 0.8 && self.size[axis] > 0.7 * pitch => {
                self.size[axis].min(pitch - 1.0)
            }
            pitch if is_cut_close => (pitch * 0.8).min(self.size[1] * 2.0),
            pitch => pitch - (pitch * 0.06).max(1.0),
        });
        Some(Found {
            grid: self.grid_of(lattice, sizes)?.with_boxes(boxes),
            is_cut_close,
            support: self.members(lattice).count(),
        })
    }

    fn has_no_small_marks(&self, [x, y]: &Lattice) -> bool {
        let small = self.size[1] * 0.45..self.size[1] * 0.85;
        let is_pencilled = |mark: &&Mark| {
            let is_in = |axis: &Axis, at| axis.holds(at) && axis.place_within(at, 0.36).is_some();
            small.contains(&(mark.height() as f32))
                && is_in(x, mark.centre(0))
                && is_in(y, mark.centre(1))
                && (x.place(mark.centre(0)).is_none() || y.place(mark.centre(1)).is_none())
        };
        self.all.iter().filter(is_pencilled).count() * 4 < self.digits.len()
    }

    fn grid_of(&self, [x, y]: &Lattice, [width, height]: [f32; 2]) -> Option<Grid> {
        let is_legible = width.min(height) >= 6.0;
        let (rows, columns) =
            (y.spans(height, self.frame.height())?, x.spans(width, self.frame.width())?);
        let are_apart = [&rows, &columns]
            .iter()
            .all(|spans| spans.is_sorted_by(|one, next| one.end <= next.start));
        (is_legible && are_apart).then(|| Grid::new(&rows, &columns))
    }
}

const fn boxes_of([x, y]: &Lattice) -> Shape {
    Shape { rows: y.period, columns: x.period }
}

fn are_same(one: &Lattice, other: &Lattice) -> bool {
    one.iter().zip(other).all(|(one, other)| {
        let agree = |at| (one.centre(at) - other.centre(at)).abs() < one.pitch * 0.1;
        one.period == other.period && (0..one.count as isize).all(agree)
    })
}
