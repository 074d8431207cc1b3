//! Maps of the straight edges in a frame, one for each direction.

use crate::brightness::{Brightness, STEP, combine};
use crate::span::Span;

/// The least step in brightness that is taken for an edge.
pub(crate) const FAINT: u8 = 3;

/// Samples whose edges are counted together.
const BLOCK: usize = 32;

/// The contrast of the edges that run in one direction.
///
/// Lane `n` is the boundary between pixel rows (or columns) `n - 1` and `n`.
pub(crate) struct EdgeMap {
    contrast: Vec<u8>,
    /// For each lane, how many samples before each block hold an edge.
    counts: Vec<u32>,
    samples: usize,
    lanes: usize,
}

impl EdgeMap {
    /// Keeps the steps that hold their sign for three samples, which noise and small text do not.
    pub fn new(Brightness { mut values, samples, lanes }: Brightness) -> Self {
        let [mut rises, mut falls, mut held, mut straight] = [(); 4].map(|()| vec![0; samples + 4]);
        for lane in (1..lanes).rev() {
            let (before, here) =
                values[(lane - 1) * samples..][..2 * samples].split_at_mut(samples);
            if before == here {
                here.fill(0);
                continue;
            }
            combine(&mut rises[2..], here, before, u8::saturating_sub);
            combine(&mut falls[2..], before, here, u8::saturating_sub);
            triples(&mut held, &rises, u8::min);
            triples(&mut straight, &falls, u8::min);
            straight.iter_mut().zip(&held).for_each(|(fall, &rise)| *fall = rise.max(*fall));
            triples(here, &straight, u8::max);
        }
        values.iter_mut().take(samples).for_each(|value| *value = 0);
        let mut counts = Vec::with_capacity(lanes * (samples / BLOCK + 1));
        for lane in values.chunks_exact(samples) {
            let mut before = 0;
            counts.push(before);
            counts.extend(lane.as_chunks::<BLOCK>().0.iter().map(|block| {
                before += u32::from(count_reaching(block, FAINT));
                before
            }));
        }
        Self { contrast: values, counts, samples, lanes }
    }

    /// Fills `into` with the edges of a lane that have plain ground on one side, which those of a
    /// texture do not.
    pub fn isolated(&self, lane: usize, into: &mut [u8]) {
        if lane < 3 || lane + 3 >= self.lanes {
            return into.copy_from_slice(self.lane(lane));
        }
        let before = self.lane(lane - 2).iter().zip(self.lane(lane - 3));
        let after = self.lane(lane + 2).iter().zip(self.lane(lane + 3));
        let clutter = before.zip(after).map(|((&a, &b), (&c, &d))| a.max(b).min(c.max(d)));
        for ((value, &contrast), clutter) in into.iter_mut().zip(self.lane(lane)).zip(clutter) {
            *value = if contrast / 4 >= clutter { contrast } else { 0 };
        }
    }

    pub const fn samples(&self) -> usize {
        self.samples
    }

    pub const fn lanes(&self) -> usize {
        self.lanes
    }

    /// Every sample of a lane.
    pub fn lane(&self, lane: usize) -> &[u8] {
        &self.contrast[lane * self.samples..][..self.samples]
    }

    /// The samples of a lane that lie within `along`, which is in pixels.
    pub fn stretch(&self, lane: usize, along: Span) -> &[u8] {
        &self.lane(lane)[self.samples_within(along).range()]
    }

    fn samples_within(&self, along: Span) -> Span {
        let end = along.end.div_ceil(STEP).min(self.samples);
        Span::new(along.start.div_ceil(STEP).min(end), end)
    }

    /// Whether a lane has an edge within `along`. Most have too few samples to need a closer look.
    pub fn shows(&self, lane: usize, along: Span, evidence: Evidence) -> bool {
        let (within, blocks) = (self.samples_within(along), self.samples / BLOCK + 1);
        let before = |sample: usize| self.counts[lane * blocks + sample / BLOCK] as usize;
        let at_most = before(within.end) + within.end % BLOCK - before(within.start);
        at_most * 100 >= within.len() * evidence.percent_covered
            && evidence.is_met_by(self.stretch(lane, along))
    }

    /// The mean contrast of a lane within `along`.
    pub fn mean(&self, lane: usize, along: Span) -> usize {
        let samples = self.stretch(lane, along);
        samples.iter().map(|&sample| usize::from(sample)).sum::<usize>() / samples.len().max(1)
    }
}

/// What it takes for a stretch of a lane to count as an edge.
#[derive(Clone, Copy)]
pub(crate) struct Evidence {
    pub contrast: u8,
    pub percent_covered: usize,
}

impl Evidence {
    fn is_met_by(self, samples: &[u8]) -> bool {
        let (blocks, rest) = samples.as_chunks::<BLOCK>();
        let counts = blocks.iter().map(|block| count_reaching(block, self.contrast));
        let covered: usize =
            counts.chain([count_reaching(rest, self.contrast)]).map(usize::from).sum();
        covered > 0 && covered * 100 >= samples.len() * self.percent_covered
    }
}

/// Counting in a byte lets the compiler take sixteen samples at a time.
#[inline(always)]
fn count_reaching(block: &[u8], least: u8) -> u8 {
    block.iter().map(|&contrast| u8::from(contrast >= least)).sum()
}

/// Folds each three neighbouring values into one.
#[inline(never)]
fn triples(into: &mut [u8], values: &[u8], fold: impl Fn(u8, u8) -> u8) {
    let neighbours = values.iter().zip(&values[1..]).zip(&values[2..]);
    for (value, ((&first, &second), &third)) in into.iter_mut().zip(neighbours) {
        *value = fold(fold(first, second), third);
    }
}
