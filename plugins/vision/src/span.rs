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
    let middle = values.len() / 2;
    if values.is_empty() { T::default() } else { *values.select_nth_unstable(middle).1 }
}
