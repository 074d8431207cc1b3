//! A frame in grey, laid out for finding the lines of one direction.

use puzzled_sdk::Frame;

/// Pixels to a sample, along a line. Across it every pixel counts, since lines are thin.
pub(crate) const STEP: usize = 2;

/// Pixel rows, or pixel columns, one after another, so that one piece of code serves for both.
#[derive(Clone)]
pub(crate) struct Brightness {
    pub values: Vec<u8>,
    pub samples: usize,
    pub lanes: usize,
}

impl Brightness {
    /// By rows, then by columns. The frame is at least [`STEP`] pixels a side.
    pub fn of(frame: Frame<'_>) -> [Self; 2] {
        // Transposing a few rows at a time keeps both the reads and the writes in the cache.
        const BATCH: usize = 16 * STEP;
        let (width, height) = (frame.width(), frame.height());
        let (across, down) = (width / STEP, height / STEP);
        let mut by_rows = Vec::with_capacity(across * height);
        let mut by_columns = vec![0; down * width];
        let (mut grey, mut halved) = (Vec::new(), Vec::new());
        for top in (0..height).step_by(BATCH) {
            grey.clear();
            for y in top..height.min(top + BATCH) {
                grey.extend(frame.row(y).iter().copied().map(luma));
            }
            for row in grey.chunks_exact(width) {
                by_rows.extend(row.as_chunks().0.iter().map(|&[left, right]| left.midpoint(right)));
            }
            halved.clear();
            for (upper, lower) in grey.chunks_exact(STEP * width).map(|rows| rows.split_at(width)) {
                halved.extend(upper.iter().zip(lower).map(|(upper, &lower)| upper.midpoint(lower)));
            }
            let samples = top / STEP..top / STEP + halved.len() / width;
            for (x, column) in by_columns.chunks_exact_mut(down).enumerate() {
                for (row, value) in column[samples.clone()].iter_mut().enumerate() {
                    *value = halved[row * width + x];
                }
            }
        }
        [
            Self { values: by_rows, samples: across, lanes: height },
            Self { values: by_columns, samples: down, lanes: width },
        ]
    }

    /// Blurred along each lane, which turns a dashed line into a solid one.
    pub fn smeared(&self) -> Self {
        let mut smeared = self.clone();
        let lanes = self.values.chunks_exact(self.samples);
        for (sharp, blurred) in lanes.zip(smeared.values.chunks_exact_mut(self.samples)) {
            for (value, &[a, b, c, d]) in blurred[1..].iter_mut().zip(sharp.array_windows()) {
                *value = a.midpoint(b).midpoint(c.midpoint(d));
            }
        }
        smeared
    }
}

pub(crate) fn luma(pixel: [u8; 4]) -> u8 {
    let pixel = u32::from_le_bytes(pixel);
    let (red, green, blue) = (pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255);
    ((5 * red + 9 * green + 2 * blue) >> 4) as u8
}
