//! Maps of the straight edges in a frame, one for each direction.

use crate::brightness::{Brightness, STEP};
use crate::span::Span;

/// The least step in brightness that is taken for an edge.
pub(crate) const FAINT: u8 = 3;

/// The contrast of the edges that run in one direction.
///
/// Lane `n` is the boundary between pixel rows (or columns) `n - 1` and `n`.
pub(crate) struct EdgeMap {
    contrast: Vec<u8>,
    samples: usize,
    lanes: usize,
}

impl EdgeMap {
    /// Keeps the steps that hold their sign for three samples, which noise and small text do not.
    pub fn new(Brightness { mut values, samples, lanes }: Brightness) -> Self {
        let mut rises = vec![0; samples + 4];
        let mut falls = rises.clone();
        let mut straight = vec![0; samples + 2];
        for lane in (1..lanes).rev() {
            let (before, here) = values[(lane - 1) * samples..].split_at_mut(samples);
            let here = &mut here[..samples];
            let steps = rises[2..].iter_mut().zip(&mut falls[2..]);
            for ((rise, fall), (before, here)) in steps.zip(before.iter().zip(&*here)) {
                (*rise, *fall) = (here.saturating_sub(*before), before.saturating_sub(*here));
            }
            let steps = triples(&rises, u8::min).zip(triples(&falls, u8::min));
            for (value, (rise, fall)) in straight.iter_mut().zip(steps) {
                *value = rise.max(fall);
            }
            for (value, contrast) in here.iter_mut().zip(triples(&straight, u8::max)) {
                *value = contrast;
            }
        }
        values.iter_mut().take(samples).for_each(|value| *value = 0);
        Self { contrast: values, samples, lanes }
    }

    /// Only the edges that have plain ground on one side, which those of a texture do not.
    pub fn isolated(&self) -> Self {
        let mut contrast = self.contrast.clone();
        let plain = vec![0; self.samples];
        for (lane, values) in contrast.chunks_exact_mut(self.samples).enumerate() {
            let clutter = |direction: isize| {
                let [near, far] = [2, 3].map(|distance| {
                    let beside = lane.checked_add_signed(distance * direction);
                    beside.filter(|&at| at < self.lanes).map_or(&plain[..], |at| self.lane(at))
                });
                near.iter().zip(far).map(|(&near, &far)| near.max(far))
            };
            for (value, (before, after)) in values.iter_mut().zip(clutter(-1).zip(clutter(1))) {
                *value = if *value / 4 >= before.min(after) { *value } else { 0 };
            }
        }
        Self { contrast, ..*self }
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
        let end = along.end.div_ceil(STEP).min(self.samples);
        &self.lane(lane)[along.start.div_ceil(STEP).min(end)..end]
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
    pub fn is_met_by(self, samples: &[u8]) -> bool {
        // Counting in bytes lets the compiler take sixteen samples at a time.
        let count = |chunk: &[u8]| -> u8 {
            chunk.iter().map(|&contrast| u8::from(contrast >= self.contrast)).sum()
        };
        let covered: usize = samples.chunks(224).map(|chunk| usize::from(count(chunk))).sum();
        covered > 0 && covered * 100 >= samples.len() * self.percent_covered
    }
}

/// Folds each three neighbouring values into one.
fn triples(values: &[u8], fold: impl Fn(u8, u8) -> u8) -> impl Iterator<Item = u8> {
    let neighbours = values.iter().zip(&values[1..]).zip(&values[2..]);
    neighbours.map(move |((&first, &second), &third)| fold(fold(first, second), third))
}
