//! A stretch of pixels on one axis.

use std::ops::Range;

const WORD: usize = u64::BITS as usize;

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

    /// The shortest span that holds them all, in whatever order; an empty one if there are none.
    pub fn covering(spans: impl IntoIterator<Item = Self>) -> Self {
        let join =
            |one: Self, other: Self| Self::new(one.start.min(other.start), one.end.max(other.end));
        spans.into_iter().reduce(join).unwrap_or(Self::new(0, 0))
    }

    /// What lies between each span and the next.
    pub fn between(spans: &[Self]) -> impl Iterator<Item = Self> {
        spans.windows(2).map(|pair| Self::new(pair[0].end, pair[1].start))
    }

    /// Fills `pieces` with the unbroken runs of values in `lane` that reach `least`, which is not 0.
    pub fn runs_of(lane: &[u8], least: u8, pieces: &mut Vec<Self>) {
        pieces.clear();
        let (words, rest) = lane.as_chunks::<WORD>();
        let mut last = [0; WORD];
        last[..rest.len()].copy_from_slice(rest);
        for (index, word) in words.iter().chain([&last]).enumerate() {
            let mut bits = reaching(word, least);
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

/// A bit for each value that is at least `least`, the first in the lowest place.
fn reaching(values: &[u8; WORD], least: u8) -> u64 {
    if values.iter().fold(0, |most, &value| value.max(most)) < least {
        return 0;
    }
    let mut flags = [0; WORD];
    flags.iter_mut().zip(values).for_each(|(flag, &value)| *flag = u8::from(value >= least));
    // The product gathers the lowest bit of each of eight bytes in its top byte.
    let gathered = |&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gathered(eight))
}

/// The middle value, or zero when there is none.
pub(crate) fn median<T: Ord + Copy + Default>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    let middle = values.len() / 2;
    if values.is_empty() { T::default() } else { *values.select_nth_unstable(middle).1 }
}
