//! Maps of the straight edges in a frame, one for each direction.

use puzzled_sdk::Frame;

use crate::span::Span;

/// Pixels between samples along an edge. Across it every pixel counts, since lines are thin.
pub(crate) const STEP: usize = 2;

/// The least step in brightness that is taken for an edge.
pub(crate) const FAINT: u8 = 3;

/// The contrast of the edges that run in one direction.
///
/// Lane `n` is the boundary between pixel rows (or columns) `n - 1` and `n`. Both directions
/// are stored lane by lane, so one piece of code serves for both.
pub(crate) struct EdgeMap {
    contrast: Vec<u8>,
    samples: usize,
    lanes: usize,
}

impl EdgeMap {
    pub fn horizontal(frame: Frame<'_>) -> Self {
        let samples = frame.width() / STEP;
        let mut brightness = Vec::with_capacity(samples * frame.height());
        for row in frame.rows() {
            brightness.extend(row.as_chunks::<STEP>().0.iter().map(|pixels| luma(pixels[0])));
        }
        Self::from_brightness(brightness, samples, frame.height())
    }

    pub fn vertical(frame: Frame<'_>) -> Self {
        // Transposing a few rows at a time keeps both the reads and the writes in the cache.
        const BATCH: usize = 16;
        let (width, samples) = (frame.width(), frame.height() / STEP);
        let mut brightness = vec![0; samples * width];
        let mut rows = Vec::with_capacity(BATCH * width);
        for first in (0..samples).step_by(BATCH) {
            let count = BATCH.min(samples - first);
            rows.clear();
            for sample in first..first + count {
                rows.extend(frame.row(sample * STEP).iter().copied().map(luma));
            }
            for (x, lane) in brightness.chunks_exact_mut(samples).enumerate() {
                for (row, value) in lane[first..first + count].iter_mut().enumerate() {
                    *value = rows[row * width + x];
                }
            }
        }
        Self::from_brightness(brightness, samples, width)
    }

    /// Keeps the steps that hold their sign for three samples, which noise and small text do not.
    fn from_brightness(mut values: Vec<u8>, samples: usize, lanes: usize) -> Self {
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

fn luma(pixel: [u8; 4]) -> u8 {
    let pixel = u32::from_le_bytes(pixel);
    let (red, green, blue) = (pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
    ((5 * red + 9 * green + 2 * blue) >> 4) as u8
}

/// Folds each three neighbouring values into one.
fn triples(values: &[u8], fold: impl Fn(u8, u8) -> u8) -> impl Iterator<Item = u8> {
    let neighbours = values.iter().zip(&values[1..]).zip(&values[2..]);
    neighbours.map(move |((&first, &second), &third)| fold(fold(first, second), third))
}
