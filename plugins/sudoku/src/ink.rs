//! The size and shape of the ink in a cell, for comparing the cells of one board.

use puzzled_sdk::Frame;
use puzzled_vision::glyph::{Glyph, SIDE};

/// The level of a glyph, of 255, from which a pixel belongs to a stroke.
const STROKE: u8 = 90;

/// The level of the palest part of a thin stroke.
const HAIRLINE: u8 = 48;

/// Strokes that keep this near the cell's edge are lines, outlines or corner marks.
const MARGIN: usize = 7;

/// Ink lower than this share of the cell has too few pixels to compare.
const LOWEST_SHAPE: f32 = 0.22;

type Map = [[f32; SIDE]; SIDE];
type Stroke = Vec<(usize, usize)>;

/// What is drawn in the middle of a cell. Sizes are shares of the cell's height.
#[derive(Clone)]
pub struct Ink {
    /// From the top of the highest stroke to the bottom of the lowest.
    pub height: f32,
    /// The height of the tallest stroke, which stays low in a cell full of pencil marks.
    pub tallest_stroke: f32,
    /// The height with the strokes' palest parts, and any noise that touches them.
    pub utmost_height: f32,
    /// How far down the cell the middle of that height lies.
    pub level: f32,
    /// How far across the cell the middle of the width lies.
    pub place: f32,
    /// How many separate strokes there are.
    pub strokes: usize,
    /// From the leftmost stroke to the rightmost.
    pub width: f32,
    /// Centred, softened and of unit length, so that a dot product compares two.
    shape: Box<Map>,
}

impl Ink {
    /// `None` when the middle of the cell is empty.
    pub fn of(cell: Frame<'_>) -> Option<Self> {
        let glyph = Some(Glyph::cut(cell)).filter(Glyph::has_ink)?;
        let utmost_height =
            strokes(&glyph, HAIRLINE).iter().map(|stroke| height(stroke)).reduce(f32::max)?;
        let strokes = strokes(&glyph, STROKE);
        let tallest_stroke = strokes.iter().map(|stroke| height(stroke)).reduce(f32::max)?;
        let pixels = strokes.concat();
        let width = extent(pixels.iter().map(|&(x, _)| x));
        let top = pixels.iter().map(|&(_, y)| y).min()? as f32 / SIDE as f32;
        let left = pixels.iter().map(|&(x, _)| x).min()? as f32 / SIDE as f32;
        let height = height(&pixels);
        Some(Self {
            height,
            level: top + height / 2.0,
            place: left + width / 2.0,
            strokes: strokes.len(),
            tallest_stroke,
            utmost_height,
            width,
            shape: shape(&glyph, &pixels),
        })
    }

    /// Whether it is a thin stroke from side to side.
    pub fn is_line(&self) -> bool {
        self.height.max(self.width) > 0.75 && self.height.min(self.width) < 0.3
    }

    /// 1 for the same shape at the same size, and less the more they differ.
    pub fn likeness(&self, other: &Self) -> f32 {
        if self.height.min(other.height) < LOWEST_SHAPE {
            return 0.0;
        }
        // A sum for each column lets the compiler use vector instructions.
        let mut sums = [0.0; SIDE];
        for (one, other) in self.shape.iter().zip(other.shape.iter()) {
            sums = std::array::from_fn(|x| sums[x] + one[x] * other[x]);
        }
        sums.iter().sum()
    }
}

fn around((x, y): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let near = |at: usize| at.saturating_sub(1)..SIDE.min(at + 2);
    near(y).flat_map(move |y| near(x).map(move |x| (x, y)))
}

/// The connected runs of ink that reach into the middle of the cell.
fn strokes(glyph: &Glyph, least: u8) -> Vec<Stroke> {
    let mut unseen = glyph.0.map(|level| level >= least);
    let mut take = |&(x, y): &(usize, usize)| std::mem::take(&mut unseen[y * SIDE + x]);
    let middle = MARGIN..SIDE - MARGIN;
    let mut strokes = Vec::new();
    for seed in middle.clone().flat_map(|y| middle.clone().map(move |x| (x, y))) {
        let mut stroke: Stroke = Some(seed).filter(&mut take).into_iter().collect();
        let mut grown = 0;
        while let Some(&pixel) = stroke.get(grown) {
            stroke.extend(around(pixel).filter(&mut take));
            grown += 1;
        }
        if stroke.len() > 2 {
            strokes.push(stroke);
        }
    }
    strokes
}

fn height(pixels: &[(usize, usize)]) -> f32 {
    extent(pixels.iter().map(|&(_, y)| y))
}

fn extent(places: impl Iterator<Item = usize> + Clone) -> f32 {
    (places.clone().max().unwrap_or(0) + 1 - places.min().unwrap_or(0)) as f32 / SIDE as f32
}

fn shape(glyph: &Glyph, pixels: &[(usize, usize)]) -> Box<Map> {
    let mut ink = [[0.0; SIDE]; SIDE];
    for (x, y) in pixels.iter().copied().flat_map(around) {
        ink[y][x] = f32::from(glyph.0[y * SIDE + x]);
    }
    let mut shape = Box::new(centre_and_transpose(&centre_and_transpose(&ink)));
    let length = shape.as_flattened().iter().map(|level| level * level).sum::<f32>().sqrt();
    shape.as_flattened_mut().iter_mut().for_each(|level| *level /= length.max(1.0));
    shape
}

/// Moves the rows so that the centre of mass is in the middle. The blur that comes with it hides
/// how each digit happened to fall on the pixels.
fn centre_and_transpose(map: &Map) -> Map {
    const REACH: f32 = 1.6;
    let masses = map.map(|row| row.iter().sum::<f32>());
    let moment: f32 = masses.iter().enumerate().map(|(y, mass)| y as f32 * mass).sum();
    let shift = moment / masses.iter().sum::<f32>().max(1.0) - SIDE as f32 / 2.0;
    let mut moved = [[0.0; SIDE]; SIDE];
    for (y, row) in map.iter().enumerate().filter(|&(y, _)| masses[y] > 0.0) {
        let lands = y as f32 - shift;
        for target in (lands - REACH).ceil() as usize..SIDE.min((lands + REACH).ceil() as usize) {
            let weight = REACH - (target as f32 - lands).abs();
            moved.iter_mut().zip(row).for_each(|(line, level)| line[target] += weight * level);
        }
    }
    moved
}
