//! Finds the separate marks of a frame: characters, dots, tiles.

use puzzled_sdk::Frame;

use crate::brightness::{advance_luma, combine, luma};
use crate::regions::Region;
use crate::span::Span;

/// The bounds of a connected outline, across and then down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(pub [Span; 2]);

impl Mark {
    pub const fn width(&self) -> usize {
        self.0[0].len()
    }

    pub const fn height(&self) -> usize {
        self.0[1].len()
    }

    pub const fn region(&self) -> Region {
        Region { x: self.0[0], y: self.0[1] }
    }

    /// An outline starts on the ink's first pixel and ends one past its last.
    pub fn centre(&self, axis: usize) -> f32 {
        (self.0[axis].start + self.0[axis].end - 1) as f32 / 2.0
    }

    /// Whether it is as thin as a `|` or a piece of a line.
    pub const fn is_bar(&self) -> bool {
        self.width() * 4 <= self.height() + 2
    }

    /// Whether it is a `+`: about square, with nothing in its corners.
    pub fn is_cross(&self, frame: Frame<'_>, contrast: u8) -> bool {
        let [x, y] = self.0;
        let corners = |span: Span| {
            let reach = span.len() / 4;
            (span.start..span.start + reach).chain(span.end - reach - 1..span.end - 1)
        };
        let ground = luma(frame.row(y.end - 1)[x.end - 1]);
        let is_bare = |y| corners(x).all(|x| luma(frame.row(y)[x]).abs_diff(ground) < contrast);
        x.len() * 4 > y.len() * 3 && corners(y).all(is_bare)
    }
}

/// Steps in brightness that outline a mark: the first rises above JPEG's ringing and most lines,
/// and the second keeps pale and thin digits whole.
pub(super) const CONTRASTS: [u8; 2] = [56, 22];

/// Steps in brightness that end a patch: the first suits faint tiles, the second rises above grain.
const RIMS: [u8; 2] = [6, 16];

/// A patch does not leak through an opening narrower than this.
const NECK: usize = 3;

/// The connected outlines in a frame, at each of the [`CONTRASTS`].
pub(super) fn outlines(frame: Frame<'_>) -> [Vec<Mark>; 2] {
    trace(frame, 1, |steps, level, runs| Span::runs_of(steps, CONTRASTS[level], runs))
}

/// The areas of even brightness, which stay apart even where the outlines of tiles touch.
pub(super) fn patches(frame: Frame<'_>) -> [Vec<Mark>; 2] {
    trace(frame, 0, |steps, level, runs| {
        Span::runs_of(steps, RIMS[level], runs);
        runs.push(Span::new(steps.len(), steps.len()));
        let mut start = 0;
        runs.retain_mut(|run| {
            *run = Span::new(std::mem::replace(&mut start, run.end), run.start);
            run.len() >= NECK
        });
    })
}

/// Joins the runs that `select` finds, at each of two levels, in each row's steps in brightness.
fn trace(
    frame: Frame<'_>,
    reach: usize,
    select: impl Fn(&[u8], usize, &mut Vec<Span>),
) -> [Vec<Mark>; 2] {
    let mut tracers = [(); 2].map(|()| Tracer { reach, ..Tracer::default() });
    let mut runs = Vec::new();
    let [mut above, mut here, mut steps] = [(); 3].map(|()| vec![0; frame.width()]);
    for y in 0..frame.height() {
        above.copy_from_slice(&here);
        advance_luma(&mut here, frame, y);
        if y > 0 {
            combine(&mut steps[1..], &here[1..], &here, u8::abs_diff);
            for (step, (level, &up)) in steps[1..].iter_mut().zip(here[1..].iter().zip(&above[1..]))
            {
                *step = level.abs_diff(up).max(*step);
            }
        }
        for (level, tracer) in tracers.iter_mut().enumerate() {
            select(&steps, level, &mut runs);
            tracer.add_row(y, &runs);
        }
    }
    tracers.map(Tracer::finish)
}

/// Joins the runs of each row to those that they touch in the row above.
#[derive(Default)]
struct Tracer {
    marks: Vec<Mark>,
    sets: Sets,
    /// 1 to join runs that touch only at a corner, or else 0.
    reach: usize,
    above: Vec<(Span, usize)>,
    here: Vec<(Span, usize)>,
}

impl Tracer {
    fn add_row(&mut self, y: usize, runs: &[Span]) {
        let mut passed = 0;
        for &run in runs {
            passed += self.above[passed..]
                .iter()
                .take_while(|(old, _)| old.end + self.reach <= run.start)
                .count();
            let mut owner = None;
            for &(_, old) in
                self.above[passed..].iter().take_while(|(old, _)| old.start < run.end + self.reach)
            {
                let old = self.sets.root(old);
                let kept = *owner.get_or_insert(old);
                if kept != old {
                    self.marks[kept] = merged(self.marks[kept], self.marks[old]);
                    self.sets.join(kept, old);
                }
            }
            let piece = Mark([run, Span::new(y, y + 1)]);
            let owner = owner.unwrap_or_else(|| {
                self.marks.push(piece);
                self.sets.add()
            });
            self.marks[owner] = merged(self.marks[owner], piece);
            self.here.push((run, owner));
        }
        std::mem::swap(&mut self.above, &mut self.here);
        self.here.clear();
    }

    fn finish(mut self) -> Vec<Mark> {
        let marks = self.marks.into_iter().enumerate();
        let whole =
            marks.filter(|&(index, mark)| mark.height() > 1 && self.sets.root(index) == index);
        whole.map(|(_, mark)| mark).collect()
    }
}

fn merged(one: Mark, other: Mark) -> Mark {
    Mark([0, 1].map(|axis| Span::covering([one.0[axis], other.0[axis]])))
}

/// Disjoint sets of indices.
#[derive(Default)]
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len());
        self.0.len() - 1
    }

    pub fn root(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    pub fn join(&mut self, kept: usize, other: usize) {
        let (kept, other) = (self.root(kept), self.root(other));
        self.0[other] = kept;
    }
}
