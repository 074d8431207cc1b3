//! Recognises a killer sudoku by the outlines of its cages, which run just inside the cells.

use puzzled_sdk::{Frame, Quad};

/// The step in brightness from which a thin line is plainly there.
const PLAIN: i32 = 28;

/// The step under which there is none.
const FAINT: i32 = 16;

/// A wall is looked at over its middle three fifths, but over no more pixels than this.
const LONGEST: f32 = 64.0;

/// How far into a cell an outline may run, as a share of the cell.
const DEEPEST: f32 = 0.19;

type Point = [f32; 2];

/// Whether nearly every cell has a wall with an outline on both sides, while many walls have none.
/// Bordered tiles outline every wall, and pencil marks leave out the cells that hold a digit.
pub fn are_drawn(frame: Frame<'_>, quads: &[Quad]) -> bool {
    let side = quads.len().isqrt();
    let walls_of = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let across = [(column > 0).then(|| cell - 1), (column + 1 < side).then_some(cell)];
        let down = [(row > 0).then(|| cell - side), (row + 1 < side).then_some(cell)];
        let across = across.into_iter().flatten().map(|at| Wall::beside(quads[at], quads[at + 1]));
        across.chain(down.into_iter().flatten().map(|at| Wall::below(quads[at], quads[at + side])))
    };
    let is_caged = |cell: &usize| walls_of(*cell).any(|wall| wall.is_outlined(frame, PLAIN));
    let is_joined = |cell: &usize| walls_of(*cell).any(|wall| !wall.is_outlined(frame, FAINT));
    // Boxes that stand apart have a rim too, but it runs along a whole line or not at all.
    let is_broken = |&line: &usize| {
        let walls =
            (0..side).map(|row| row * side + line).map(|at| Wall::beside(quads[at], quads[at + 1]));
        (1..side).contains(&walls.filter(|wall| wall.is_outlined(frame, PLAIN)).count())
    };
    let cells = 0..quads.len();
    // The diagonal alone rules out a classic board, at a fraction of the cost.
    (1..side - 1).take(4).any(|step| is_caged(&(step * (side + 1))))
        && cells.clone().filter(|cell| !is_caged(cell)).nth(quads.len() / 6).is_none()
        && cells.filter(is_joined).count() * 3 >= quads.len() * 2
        && (0..side - 1).filter(is_broken).count() * 2 >= side - 1
}

/// The middle of the line between two cells.
struct Wall {
    ends: [Point; 2],
    /// From one cell's centre to the other's.
    pitch: Point,
}

impl Wall {
    fn beside(Quad(left): Quad, Quad(right): Quad) -> Self {
        Self::new([[left[1], right[0]], [left[2], right[3]]], [left[0], right[0]])
    }

    fn below(Quad(upper): Quad, Quad(lower): Quad) -> Self {
        Self::new([[upper[3], lower[0]], [upper[2], lower[1]]], [upper[0], lower[0]])
    }

    fn new(facing: [[Point; 2]; 2], [from, to]: [Point; 2]) -> Self {
        let ends = facing.map(|[one, other]| [0, 1].map(|axis| one[axis].midpoint(other[axis])));
        Self { ends, pitch: [to[0] - from[0], to[1] - from[1]] }
    }

    /// Whether a thin line, solid or dashed, runs along each side of it.
    fn is_outlined(&self, frame: Frame<'_>, contrast: i32) -> bool {
        let pitch = self.pitch[0].hypot(self.pitch[1]).max(1.0);
        let (deepest, flank) = ((pitch * DEEPEST) as usize, (pitch as usize / 20).max(2));
        let middle = deepest + flank;
        let lanes: Vec<Vec<i32>> = (0..=2 * middle)
            .map(|lane| self.lane(frame, (lane as f32 - middle as f32) / pitch))
            .collect();
        [1, -1].into_iter().any(|sign| {
            let is_line = |&lane: &usize| {
                let stands_out = |at: usize| {
                    let step = |beside: usize| sign * (lanes[beside][at] - lanes[lane][at]);
                    step(lane - flank).min(step(lane + flank)) >= contrast
                };
                let inked: Vec<bool> = (0..lanes[lane].len()).map(stands_out).collect();
                inked.split(|&inked| inked).all(|gap| gap.len() * 7 <= inked.len() * 2)
                    && inked.iter().filter(|&&inked| inked).count() * 4 >= inked.len()
            };
            let lines: Vec<usize> = (flank..=middle + deepest).filter(is_line).collect();
            // The lanes of one heavy grid line follow each other.
            lines.first().zip(lines.last()).is_some_and(|(&first, &last)| {
                first < middle && middle < last && last - first >= lines.len().max(4)
            })
        })
    }

    /// The brightness along the wall, `offset` pitches to one side.
    fn lane(&self, frame: Frame<'_>, offset: f32) -> Vec<i32> {
        let ([[left, top], [right, bottom]], [across, down]) = (self.ends, self.pitch);
        let length = (right - left).hypot(bottom - top).max(1.0);
        let middle = [left.midpoint(right) + offset * across, top.midpoint(bottom) + offset * down];
        let step = [(right - left) / length, (bottom - top) / length];
        let brightness = |pixel: i32| {
            let along = pixel as f32 + 0.25;
            let x = ((middle[0] + along * step[0]) as usize).min(frame.width() - 1);
            let y = ((middle[1] + along * step[1]) as usize).min(frame.height() - 1);
            let [red, green, blue] = frame.rgb(x, y);
            (i32::from(red) + 2 * i32::from(green) + i32::from(blue)) / 4
        };
        // Every pixel counts, since longer steps could miss each dot of a dotted line.
        let reach = ((0.6 * length).min(LONGEST) / 2.0) as i32;
        (-reach..reach + 1).map(brightness).collect()
    }
}
