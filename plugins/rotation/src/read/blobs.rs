//! Finds marks the size and shape of a number, by their outlines, in one pass over the frame.

use puzzled_sdk::{Frame, Rect};
use puzzled_vision::number::with_margin;

/// The step in brightness, of 255 and over two pixels, that makes the side of a stroke.
const EDGE: u8 = 36;
/// Of an outline, in samples.
const SHORTEST: i32 = 10;
const CHUNK: usize = 32;
/// Larger frames are sampled at every second or third pixel.
const MOST_SAMPLES: usize = 2_400_000;
/// A frame with more strokes than this is a photograph or a wall of text.
const MOST_BLOBS: usize = 60_000;

/// Part of an outline, in one row.
#[derive(Clone, Copy)]
struct Run {
    first: i32,
    last: i32,
    blob: usize,
}

/// Joins runs that touch into blobs.
#[derive(Default)]
struct Joiner {
    above: Vec<Run>,
    row: Vec<Run>,
    /// The runs above that lie wholly to the left of the latest one.
    passed: usize,
    /// Each blob's bounds, and the blob that it has become part of, or itself.
    blobs: Vec<(Rect, usize)>,
}

impl Joiner {
    fn root(&mut self, mut blob: usize) -> usize {
        while self.blobs[blob].1 != blob {
            self.blobs[blob].1 = self.blobs[self.blobs[blob].1].1;
            blob = self.blobs[blob].1;
        }
        blob
    }

    fn add(&mut self, first: i32, last: i32, y: i32) {
        let mut bounds = Rect::new(first, y, last - first + 1, 1);
        while self.above.get(self.passed).is_some_and(|run| run.last + 1 < first) {
            self.passed += 1;
        }
        let (mut joined, mut next) = (None, self.passed);
        while let Some(&run) = self.above.get(next).filter(|run| run.first <= last + 1) {
            let root = self.root(run.blob);
            bounds = bounds.union(self.blobs[root].0);
            self.blobs[root].1 = *joined.get_or_insert(root);
            next += 1;
        }
        let blob = joined.unwrap_or(self.blobs.len());
        match self.blobs.get_mut(blob) {
            Some(known) => known.0 = bounds,
            None => self.blobs.push((bounds, blob)),
        }
        self.row.push(Run { first, last, blob });
    }

    fn end_row(&mut self) {
        std::mem::swap(&mut self.above, &mut self.row);
        self.row.clear();
        self.passed = 0;
    }

    /// Joins neighbours on one line into words, and keeps those no longer than two digits.
    fn numbers(self) -> Vec<Rect> {
        let roots = self.blobs.iter().enumerate().filter(|(blob, (_, root))| blob == root);
        let is_glyph = |rect: &Rect| rect.height >= SHORTEST && rect.width <= rect.height * 6;
        let mut glyphs: Vec<Rect> = roots.map(|(_, blob)| blob.0).filter(is_glyph).collect();
        glyphs.sort_unstable_by_key(|glyph| glyph.x);
        let (mut open, mut words) = (Vec::<Rect>::new(), Vec::new());
        for glyph in glyphs {
            words
                .extend(open.extract_if(.., |word| (glyph.x - word.right() + 2) * 2 > word.height));
            let is_beside = |word: &&mut Rect| {
                (word.y - glyph.y).abs().max((word.bottom() - glyph.bottom()).abs()) * 3
                    <= glyph.height.min(word.height)
            };
            match open.iter_mut().find(is_beside) {
                Some(word) => *word = word.union(glyph),
                None => open.push(glyph),
            }
        }
        words.extend(open);
        words.retain(|word| word.width * 10 <= word.height * 22 && word.width * 10 >= word.height);
        words
    }
}

/// The bounds of everything that could be a number of one or two digits, in any colours.
pub fn find(frame: Frame<'_>) -> Vec<Rect> {
    let step =
        (frame.width() * frame.height()).div_ceil(MOST_SAMPLES).saturating_sub(1).isqrt() + 1;
    let width = frame.width().div_ceil(step).max(2);
    let mut joiner = Joiner::default();
    let mut rows = [0; 3].map(|_| vec![0; width]);
    let mut steps = vec![0; width.next_multiple_of(CHUNK)];
    for (row, y) in frame.rows().step_by(step).zip(-1..) {
        rows.rotate_left(1);
        let levels = rows[2].iter_mut();
        if step == 1 {
            levels.zip(row).for_each(|(level, &pixel)| *level = brightness(pixel));
        } else {
            levels.zip(row.chunks(step)).for_each(|(level, pixels)| *level = brightness(pixels[0]));
        }
        if y > 0 {
            each_run(&rows, &mut steps, |first, last| joiner.add(first, last, y));
            joiner.end_row();
        }
        if joiner.blobs.len() > MOST_BLOBS {
            return Vec::new();
        }
    }
    let step = step as i32;
    // An outline lies one sample beyond the ink.
    let in_frame = |outline: Rect| {
        let ink = outline.inset(1);
        Rect::new(ink.x * step, ink.y * step, ink.width * step, ink.height * step)
    };
    let numbers = joiner.numbers().into_iter().map(in_frame);
    numbers.filter(|&number| stands_free(frame, number)).collect()
}

/// Whether one colour lies all around. That rules out parts of lines and of pictures.
fn stands_free(frame: Frame<'_>, mark: Rect) -> bool {
    let Some(patch) = frame.crop(with_margin(mark)) else { return false };
    let places = (0..=4).flat_map(|along| [(along, 0), (along, 4), (0, along), (4, along)]);
    let level =
        |(x, y)| brightness(patch.row((patch.height() - 1) * y / 4)[(patch.width() - 1) * x / 4]);
    let (low, high) =
        places.map(level).fold((255, 0), |(low, high), level| (level.min(low), level.max(high)));
    high - low < EDGE
}

#[inline]
fn brightness(pixel: [u8; 4]) -> u8 {
    let bits = u32::from_le_bytes(pixel);
    (((bits & 0xFF) + (bits >> 7 & 0x1FE) + (bits >> 16 & 0xFF)) / 4) as u8
}

/// Calls `run` for each stretch of the middle row where the brightness changes along or across it.
fn each_run([above, row, below]: &[Vec<u8>; 3], steps: &mut [u8], mut run: impl FnMut(i32, i32)) {
    let pairs = row.iter().zip(&row[2..]).zip(above[1..].iter().zip(&below[1..]));
    for (step, ((left, right), (up, down))) in steps[1..].iter_mut().zip(pairs) {
        *step = left.abs_diff(*right).max(up.abs_diff(*down));
    }
    let mut first = None;
    for (chunk, start) in steps.as_chunks::<CHUNK>().0.iter().zip((0..).step_by(CHUNK)) {
        // Most of a screen is flat, and this test compiles to a few vector instructions.
        if first.is_none() && chunk.iter().fold(0, |most, &step| step.max(most)) < EDGE {
            continue;
        }
        for (&step, x) in chunk.iter().zip(start..) {
            if step >= EDGE {
                first.get_or_insert(x);
            } else if let Some(first) = first.take() {
                run(first, x - 1);
            }
        }
    }
}
