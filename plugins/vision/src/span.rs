//! A stretch of pixels on one axis.

use std::ops::Range;

/// The pixels from `start` up to, but without, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of the first to the end of the last. `spans` is not empty.
    pub fn around(spans: &[Self]) -> Self {
        Self::new(spans[0].start, spans[spans.len() - 1].end)
    }

    /// What lies between each span and the next.
    pub fn between(spans: &[Self]) -> impl Iterator<Item = Self> {
        spans.windows(2).map(|pair| Self::new(pair[0].end, pair[1].start))
    }

    /// Fills `pieces` with the unbroken runs of values in `lane` that reach `least`.
    pub fn runs_of(lane: &[u8], least: u8, pieces: &mut Vec<Self>) {
        const WORD: usize = u64::BITS as usize;
        pieces.clear();
        for (index, chunk) in lane.chunks(WORD).enumerate() {
            if chunk.iter().fold(0, |most, &contrast| contrast.max(most)) < least {
                continue;
            }
            let push_bit = |bits: u64, &contrast: &u8| bits << 1 | u64::from(contrast >= least);
            let mut bits = chunk.iter().rev().fold(0, push_bit);
            while bits != 0 {
                let skipped = bits.trailing_zeros();
                let start = index * WORD + skipped as usize;
                let end = start + (bits >> skipped).trailing_ones() as usize;
                match pieces.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => pieces.push(Self::new(start, end)),
                }
                // The carry runs through the lowest run of ones and clears it.
                bits &= bits.wrapping_add(1 << skipped);
            }
        }
    }

    pub const fn len(self) -> usize {
        self.end - self.start
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// The pixel that is `tenths` of the way along.
    pub const fn at(self, tenths: usize) -> usize {
        self.start + self.len() * tenths / 10
    }

    /// Longer by `margin` at each end, within `0..limit`.
    pub fn widened(self, margin: usize, limit: usize) -> Self {
        Self::new(self.start.saturating_sub(margin), (self.end + margin).min(limit))
    }

    /// How many pixels both hold.
    pub fn overlap(self, other: Self) -> usize {
        self.end.min(other.end).saturating_sub(self.start.max(other.start))
    }
}

/// The middle value, or zero when there is none.
pub(crate) fn median<T: Ord + Copy + Default>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}
