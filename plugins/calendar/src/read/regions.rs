//! Cuts a frame into regions of one colour, or of a smooth gradient.
//!
//! A pixel is flat when it is like the ones to its right and below. Edges and lettering are not,
//! so they part the regions, however faint their blurred rims are.

use puzzled_sdk::{Frame, Rect};

/// The steepest gradient, in levels of a channel from one pixel to the next.
const SMOOTH: u8 = 6;

pub type Colour = [u8; 3];

/// The largest difference in a channel.
pub fn distance(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// Flat pixels side by side, up to and without `end`.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: u32,
    pub end: u32,
    pub region: u32,
}

#[derive(Clone, Copy)]
pub struct Region {
    pub id: u32,
    pub bounds: Rect,
    pub area: u32,
}

pub struct Regions<'a> {
    pub frame: Frame<'a>,
    runs: Vec<Run>,
    /// Where each row's runs start, and where the last row's end.
    rows: Vec<usize>,
    /// By id.
    pub all: Vec<Region>,
}

impl<'a> Regions<'a> {
    pub fn of(frame: Frame<'a>) -> Self {
        let mut regions = Self { frame, runs: Vec::new(), rows: vec![0], all: Vec::new() };
        let mut steps = vec![0; frame.width().saturating_sub(1) * 4];
        let mut was_repeated = false;
        for y in 0..frame.height().saturating_sub(1) {
            let [row, below] = [y, y + 1].map(|y| frame.row(y).as_flattened());
            let is_repeated = row == below;
            if is_repeated && was_repeated {
                regions.runs.extend_from_within(regions.rows[y - 1]..);
            } else if !steps.is_empty() {
                mark_steps(row, below, &mut steps);
                push_runs(&steps, &mut regions.runs);
            }
            was_repeated = is_repeated;
            regions.rows.push(regions.runs.len());
        }
        regions.join();
        regions
    }

    /// Gives runs that touch the same region.
    fn join(&mut self) {
        let mut sets = Sets::new(self.runs.len());
        for rows in self.rows.windows(3) {
            let (mut upper, mut lower) = (rows[0], rows[1]);
            while upper < rows[1] && lower < rows[2] {
                let (above, below) = (self.runs[upper], self.runs[lower]);
                if above.start < below.end && below.start < above.end {
                    sets.unite(upper, lower);
                }
                if above.end <= below.end { upper += 1 } else { lower += 1 }
            }
        }
        for (y, row) in (0..).zip(self.rows.windows(2)) {
            for index in row[0]..row[1] {
                let Run { start, end, .. } = self.runs[index];
                // The pixels to the right of a run and under it have its colour too.
                let bounds = Rect::new(start as i32, y, (end - start + 1) as i32, 2);
                let first = sets.first(index);
                let id =
                    if first == index { self.all.len() as u32 } else { self.runs[first].region };
                if first == index {
                    self.all.push(Region { id, bounds, area: 0 });
                }
                let region = &mut self.all[id as usize];
                (region.bounds, region.area) =
                    (region.bounds.union(bounds), region.area + end - start);
                self.runs[index].region = id;
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Run]> {
        self.rows.windows(2).map(|row| &self.runs[row[0]..row[1]])
    }

    /// The region of a flat pixel.
    pub fn at(&self, [x, y]: [f32; 2]) -> Option<u32> {
        let (x, y) =
            (u32::try_from(x.floor() as i64).ok()?, usize::try_from(y.floor() as i64).ok()?);
        let runs = &self.runs[*self.rows.get(y)?..*self.rows.get(y + 1)?];
        let run = runs.get(runs.partition_point(|run| run.end <= x))?;
        (run.start <= x).then_some(run.region)
    }

    /// The colour of the nearest pixel of the frame.
    pub fn colour(&self, [x, y]: [f32; 2]) -> Colour {
        let frame = self.frame;
        frame.rgb((x as usize).min(frame.width() - 1), (y as usize).min(frame.height() - 1))
    }
}

/// By how much each channel's step to the right or downwards is more than smooth.
fn mark_steps(row: &[u8], below: &[u8], steps: &mut [u8]) {
    for (((step, here), right), below) in steps.iter_mut().zip(row).zip(&row[4..]).zip(below) {
        *step = here.abs_diff(*right).max(here.abs_diff(*below)).saturating_sub(SMOOTH);
    }
}

fn push_runs(steps: &[u8], runs: &mut Vec<Run>) {
    const BLOCK: usize = 16;
    let steps = steps.as_chunks::<4>().0;
    let without_alpha = |step: &[u8; 4]| u32::from_le_bytes(*step) << 8;
    let mut start = 0;
    let mut end_at = |end: usize| {
        if end >= start + 2 {
            runs.push(Run { start: start as u32, end: end as u32, region: 0 });
        }
        start = end + 1;
    };
    for (index, block) in steps.chunks(BLOCK).enumerate() {
        if block.iter().fold(0, |any, step| any | without_alpha(step)) != 0 {
            let rough = block.iter().enumerate().filter(|(_, step)| without_alpha(step) != 0);
            rough.for_each(|(x, _)| end_at(index * BLOCK + x));
        }
    }
    end_at(steps.len());
}

/// Disjoint sets of indexes, each known by its first.
pub struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn first(&mut self, mut index: usize) -> usize {
        while self.0[index] as usize != index {
            self.0[index] = self.0[self.0[index] as usize];
            index = self.0[index] as usize;
        }
        index
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
