//! A frame in grey, laid out for finding the lines of one direction.

use puzzled_sdk::Frame;

/// Pixels to a sample, along a line. Across it every pixel counts, since lines are thin.
pub(crate) const STEP: usize = 2;

/// The side of the squares in which a picture is transposed.
const TILE: usize = 8;

/// Pixel rows, or pixel columns, one after another, so that one piece of code serves for both.
pub(crate) struct Brightness {
    pub values: Vec<u8>,
    pub samples: usize,
    pub lanes: usize,
}

impl Brightness {
    /// By rows, then by columns. The frame is at least [`STEP`] pixels a side.
    pub fn of(frame: Frame<'_>) -> [Self; 2] {
        let (width, height) = (frame.width(), frame.height());
        let (across, down) = (width / STEP, height / STEP);
        let mut by_rows = vec![0; across * height];
        let mut by_columns = vec![0; down * width];
        let padded = width.next_multiple_of(TILE);
        let (mut upper, mut lower) = (vec![0; padded], vec![0; padded]);
        // Transposing a band at a time keeps both the reads and the writes in the cache.
        let mut band = vec![[[0; TILE]; TILE]; padded / TILE];
        for (y, halved) in by_rows.chunks_exact_mut(across).enumerate() {
            advance_luma(&mut lower, frame, y);
            for (value, &pair) in halved.iter_mut().zip(lower.as_chunks().0) {
                let pair = u16::from_le_bytes(pair);
                *value = (((pair & 255) + (pair >> 8)) >> 1) as u8;
            }
            if y % STEP == 0 {
                upper.copy_from_slice(&lower);
                continue;
            }
            let (sample, row) = (y / STEP, y / STEP % TILE);
            upper.iter_mut().zip(&lower).for_each(|(upper, &lower)| *upper = upper.midpoint(lower));
            band.iter_mut().zip(upper.as_chunks().0).for_each(|(tile, &part)| tile[row] = part);
            if row == TILE - 1 || sample == down - 1 {
                for (tile, lanes) in band.iter().zip(by_columns.chunks_mut(TILE * down)) {
                    for (lane, column) in lanes.chunks_exact_mut(down).zip(transposed(tile)) {
                        match lane[sample - row..].first_chunk_mut() {
                            Some(samples) => *samples = column,
                            None => lane[sample - row..].copy_from_slice(&column[..=row]),
                        }
                    }
                }
            }
        }
        [
            Self { values: by_rows, samples: across, lanes: height },
            Self { values: by_columns, samples: down, lanes: width },
        ]
    }

    /// Blurred along each lane, which turns a dashed line into a solid one.
    pub fn smeared(mut self) -> Self {
        let mut pairs = vec![0; self.samples];
        for lane in self.values.chunks_exact_mut(self.samples).filter(|lane| lane.len() > 2) {
            combine(&mut pairs, lane, &lane[1..], u8::midpoint);
            combine(&mut lane[1..], &pairs, &pairs[2..self.samples - 1], u8::midpoint);
        }
        self
    }
}

/// Fills `into` from the values at the same place in two rows, as far as the shortest goes. It is
/// kept out of line, where the compiler knows that the rows are apart and uses vector instructions.
#[inline(never)]
pub(crate) fn combine(into: &mut [u8], one: &[u8], other: &[u8], how: impl Fn(u8, u8) -> u8) {
    for ((value, &one), &other) in into.iter_mut().zip(one).zip(other) {
        *value = how(one, other);
    }
}

/// Turns `levels`, which holds the row above, into the luma of row `y`. Most of a screen is the
/// same as what lies above it, and comparing is several times as fast as converting.
#[inline(never)]
pub(crate) fn advance_luma(levels: &mut [u8], frame: Frame<'_>, y: usize) {
    const PART: usize = 128;
    let parts = frame.row(y).chunks(PART).zip(frame.row(y.saturating_sub(1)).chunks(PART));
    for (levels, (pixels, above)) in levels.chunks_mut(PART).zip(parts) {
        if y == 0 || pixels != above {
            levels.iter_mut().zip(pixels).for_each(|(level, &pixel)| *level = luma(pixel));
        }
    }
}

pub(crate) fn luma(pixel: [u8; 4]) -> u8 {
    let pixel = u32::from_le_bytes(pixel);
    let (red, green, blue) = (pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
    ((5 * red + 9 * green + 2 * blue) >> 4) as u8
}

/// Swaps ever smaller blocks across the diagonal, eight bytes at a time.
fn transposed(tile: &[[u8; TILE]; TILE]) -> [[u8; TILE]; TILE] {
    let mut rows = tile.map(u64::from_le_bytes);
    for (reach, mask) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)] {
        for upper in (0..TILE).filter(|row| row & reach == 0) {
            let swapped = ((rows[upper] >> (8 * reach)) ^ rows[upper + reach]) & mask;
            rows[upper] ^= swapped << (8 * reach);
            rows[upper + reach] ^= swapped;
        }
    }
    rows.map(u64::to_le_bytes)
}
