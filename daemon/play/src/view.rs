//! One look at the board, measured without knowing the puzzle: the colour of each cell, which
//! shows the cursor, and the shape of its ink, which shows that it is the same board.

use std::rc::Rc;

use puzzled_sdk::colour::distance;
use puzzled_sdk::{Frame, Point, Rect};
use puzzled_vision::glyph::{Glyph, middle};

use crate::Image;

/// Colours closer than this, in every channel, are the same.
const SAME_COLOUR: u32 = 4;

/// A pixel that changes by more than this has been drawn on, and is not just fading or pulsing.
const REDRAWN: u8 = 40;

const SLOW_FADE: u8 = 8;

/// A blend of a colour with itself may be off by this much.
const ROUNDING: u8 = 1;

/// This much of a grid line may lie inside a cell.
const GRID_LINE: i32 = 3;

/// A line whose channels lie this much further apart than on other lines has been given a colour.
const TINTED: u8 = 24;

/// A cell's colour on three rings near its edge, so that a fill and an outline both count and a
/// digit does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone([[u8; 3]; 3]);

impl Tone {
    fn of(cell: Frame<'_>) -> Self {
        let side = cell.width().min(cell.height());
        let depths = [1, 3.min(side / 8), side / 9].map(|depth| depth.min((side - 1) / 2));
        let mut rings = depths.map(|depth| ring_colour(cell, depth));
        if rings != [rings[0]; 3] {
            let paper = ring_colour(cell, side / 4);
            for (ring, depth) in rings.iter_mut().zip(depths) {
                if !is_same_colour(*ring, paper) && is_dashed(cell, depth, paper) {
                    *ring = paper;
                }
            }
        }
        Self(rings)
    }

    pub fn distance(self, other: Self) -> u32 {
        let channels = self.0.as_flattened().iter().zip(other.0.as_flattened());
        channels.map(|(a, b)| a.abs_diff(*b).into()).max().unwrap_or(0)
    }

    pub fn resembles(self, other: Self) -> bool {
        self.distance(other) <= SAME_COLOUR
    }
}

fn is_same_colour(one: [u8; 3], other: [u8; 3]) -> bool {
    u32::from(distance(one, other)) <= SAME_COLOUR
}

/// Whether the paper shows through a ring on most sides. Dashes belong to the puzzle, and how they
/// fall would give each cell a tone of its own.
fn is_dashed(cell: Frame<'_>, depth: usize, paper: [u8; 3]) -> bool {
    let middle = |length: usize| length / 4..length * 3 / 4;
    let is_paper = |x, y| is_same_colour(cell.rgb(x, y), paper);
    let rows =
        [depth, cell.height() - 1 - depth].map(|y| middle(cell.width()).any(|x| is_paper(x, y)));
    let columns =
        [depth, cell.width() - 1 - depth].map(|x| middle(cell.height()).any(|y| is_paper(x, y)));
    rows.into_iter().chain(columns).filter(|has_gap| *has_gap).count() >= 3
}

/// The median of samples along all four sides, which passes over pencil marks and round corners.
fn ring_colour(cell: Frame<'_>, depth: usize) -> [u8; 3] {
    let width = cell.width();
    let height = cell.height();
    let samples = [2, 3, 4, 5, 6].map(|eighths| {
        let x = width * eighths / 8;
        let y = height * eighths / 8;
        [(x, depth), (x, height - 1 - depth), (depth, y), (width - 1 - depth, y)]
            .map(|(x, y)| cell.rgb(x, y))
    });
    [0, 1, 2].map(|channel| {
        let mut values = samples.map(|side| side.map(|colour| colour[channel]));
        let values = values.as_flattened_mut();
        *values.select_nth_unstable(values.len() / 2).1
    })
}

/// How far from grey the least colourful of the lines around a cell is.
fn frame_chroma(board: Frame<'_>, cell: Rect) -> u8 {
    let Point { x, y } = cell.centre();
    let across = 2 * GRID_LINE;
    let crossings = [
        Rect::new(x, cell.y - GRID_LINE, 1, across),
        Rect::new(x, cell.bottom() - GRID_LINE, 1, across),
        Rect::new(cell.x - GRID_LINE, y, across, 1),
        Rect::new(cell.right() - GRID_LINE, y, across, 1),
    ];
    let chroma =
        |&[red, green, blue, _]: &[u8; 4]| red.max(green).max(blue) - red.min(green).min(blue);
    let strongest = |crossing: Rect| {
        let pixels = board.crop(crossing.intersection(board.bounds())?)?;
        pixels.rows().flatten().map(chroma).max()
    };
    crossings.into_iter().map(strongest).min().flatten().unwrap_or(0)
}

#[derive(Clone)]
pub struct View {
    pixels: Image,
    /// In the coordinates of `pixels`, and inside them.
    cells: Rc<[Rect]>,
    tones: Rc<[Tone]>,
}

impl View {
    pub fn new(pixels: Image, cells: Rc<[Rect]>) -> Self {
        let tones = cells.iter().map(|rect| Tone::of(crop(&pixels, *rect))).collect();
        Self { pixels, cells, tones }
    }

    pub fn is_of(&self, image: &Image) -> bool {
        same_pixels(&self.pixels, image)
    }

    pub fn pixels(&self) -> Frame<'_> {
        self.pixels.frame()
    }

    pub fn tone(&self, cell: usize) -> Tone {
        self.tones[cell]
    }

    pub fn pixels_of(&self, cell: usize) -> Frame<'_> {
        crop(&self.pixels, self.cells[cell])
    }

    pub fn glyph(&self, cell: usize) -> Glyph {
        Glyph::cut(self.pixels_of(cell))
    }

    /// The ink in the middle of a cell, without the outline that a highlight may give it.
    pub fn core(&self, cell: usize) -> Glyph {
        Glyph::cut(middle(self.pixels_of(cell)))
    }

    /// Whether `cell` is, by a clear margin, the one that looks most like `cursor`. Apps also tint
    /// the cursor's row, column and box, so that a cell has changed proves nothing.
    pub fn shows(&self, cursor: Tone, cell: usize) -> bool {
        let needed = 2 * self.tones[cell].distance(cursor) + SAME_COLOUR;
        self.tones
            .iter()
            .enumerate()
            .all(|(other, tone)| other == cell || tone.distance(cursor) > needed)
    }

    /// A distance from the colour of the `cursor` cell that no other cell comes within.
    pub fn beyond_peers(&self, cursor: usize) -> u32 {
        let others = (0..self.tones.len()).filter(|cell| *cell != cursor);
        let nearest =
            others.map(|cell| self.tones[cell].distance(self.tones[cursor])).min().unwrap_or(0);
        nearest.saturating_sub(SAME_COLOUR.max(nearest / 8))
    }

    /// How many cells have another colour in the `other` view.
    pub fn recoloured(&self, other: &Self) -> usize {
        self.tones.iter().zip(other.tones.iter()).filter(|(a, b)| !a.resembles(**b)).count()
    }

    pub fn locate(&self, cursor: Tone) -> Option<usize> {
        let nearest = (0..self.tones.len()).min_by_key(|cell| self.tones[*cell].distance(cursor));
        nearest.filter(|cell| self.shows(cursor, *cell))
    }

    /// The cells that stand out here, and had another colour in the `other` view.
    pub fn highlights(&self, other: &Self) -> Vec<usize> {
        let is_new = |cell: &usize| !self.tones[*cell].resembles(other.tones[*cell]);
        (0..self.tones.len()).filter(is_new).filter(|cell| self.stands_out(*cell)).collect()
    }

    /// Whether no other cell has this one's colour.
    pub fn stands_out(&self, cell: usize) -> bool {
        self.shows(self.tones[cell], cell)
    }

    /// Whether any pixel differs in the cell or on the lines around it. On a board that `pulses`,
    /// it must be in the cell, and differ by more than a pulse could explain.
    pub fn differs_at(&self, cell: usize, other: &Self, pulses: bool) -> bool {
        let lines = if pulses { 0 } else { 2 };
        let Some(around) =
            self.cells[cell].inset(-lines).intersection(self.pixels.frame().bounds())
        else {
            return false;
        };
        let tolerance = if pulses { REDRAWN } else { ROUNDING };
        any_differs(crop(&self.pixels, around), crop(&other.pixels, around), tolerance)
    }

    /// Whether the cell's whole row and column have its colour, and most others do not. Some apps
    /// show their selection only so.
    pub fn is_crossed(&self, cell: usize) -> bool {
        let Point { x, y } = self.cells[cell].centre();
        let is_alike = |other: &usize| self.tones[*other].resembles(self.tones[cell]);
        let is_in_line = |other: &usize| {
            let rect = self.cells[*other];
            (rect.x..rect.right()).contains(&x) || (rect.y..rect.bottom()).contains(&y)
        };
        let all = 0..self.cells.len();
        all.clone().filter(is_in_line).all(|other| is_alike(&other))
            && 2 * all.filter(is_alike).count() <= self.cells.len()
    }

    /// Whether anything is drawn between the cell's middle and its edge, such as a thin ring.
    pub fn has_mark_on_rim(&self, cell: usize) -> bool {
        let pixels = self.pixels_of(cell);
        let inside = pixels.bounds().inset(GRID_LINE);
        let middle = pixels.bounds().inset(inside.width.min(inside.height) / 5);
        let Some([red, green, blue]) = pixels.colour(inside) else { return false };
        let places = (inside.y..inside.bottom())
            .flat_map(|y| (inside.x..inside.right()).map(move |x| Point { x, y }));
        let mut rim = places.filter(|at| !middle.contains(*at));
        rim.any(|at| {
            differ(&pixels.row(at.y as usize)[at.x as usize], &[red, green, blue, 0], REDRAWN)
        })
    }

    /// The cells whose grid lines are more colourful on all four sides than most cells' are.
    pub fn framed_cells(&self) -> Vec<usize> {
        let frames =
            Vec::from_iter(self.cells.iter().map(|cell| frame_chroma(self.pixels(), *cell)));
        let mut sorted = frames.clone();
        sorted.sort_unstable();
        let usual = sorted.get(sorted.len() / 2).copied().unwrap_or(0);
        (0..frames.len()).filter(|cell| frames[*cell].saturating_sub(usual) > TINTED).collect()
    }

    /// The cells that something has been drawn in, or taken from, since the `other` view.
    pub fn redrawn_cells(&self, other: &Self) -> Vec<usize> {
        let is_redrawn =
            |cell: &usize| any_differs(self.pixels_of(*cell), other.pixels_of(*cell), REDRAWN);
        (0..self.cells.len()).filter(is_redrawn).collect()
    }

    /// Whether no pixel has changed more than it does at the end of a fade, or in a slow pulse.
    pub fn is_nearly(&self, other: &Self) -> bool {
        self.same_pixels(other) || !any_differs(self.pixels(), other.pixels(), SLOW_FADE)
    }

    pub fn same_pixels(&self, other: &Self) -> bool {
        same_pixels(&self.pixels, &other.pixels)
    }
}

pub fn same_pixels(a: &Image, b: &Image) -> bool {
    Rc::ptr_eq(a, b) || a.frame().rows().eq(b.frame().rows())
}

/// Alpha is left out, since the ways to capture fill it differently.
pub fn differ(a: &[u8; 4], b: &[u8; 4], tolerance: u8) -> bool {
    (0..3).any(|channel| a[channel].abs_diff(b[channel]) > tolerance)
}

fn any_differs(a: Frame<'_>, b: Frame<'_>, tolerance: u8) -> bool {
    let rows = a.rows().zip(b.rows()).filter(|(a, b)| a != b);
    rows.flat_map(|(a, b)| a.iter().zip(b)).any(|(a, b)| differ(a, b, tolerance))
}

fn crop(pixels: &Image, rect: Rect) -> Frame<'_> {
    pixels.frame().crop(rect).expect("a plan's cells are checked to be inside its board")
}

#[cfg(test)]
mod tests {
    use puzzled_ipc::SharedFrame;

    use super::*;

    /// A row of flat grey cells.
    fn view(greys: &[u8]) -> View {
        let row: Vec<u8> = greys.iter().flat_map(|grey| [*grey; 20 * 4]).collect();
        let pixels = SharedFrame::new(&row.repeat(20), greys.len() * 20, 20).unwrap();
        View::new(
            pixels.into(),
            (0..greys.len() as i32).map(|index| Rect::new(index * 20, 0, 20, 20)).collect(),
        )
    }

    #[test]
    fn a_solid_outline_gives_a_tone_and_a_dashed_one_does_not() {
        let outlined = |dash: usize| {
            let pixel = |at: usize| {
                let [x, y] = [at % 40, at / 40];
                let depth = x.min(y).min(39 - x).min(39 - y);
                [if depth == 3 && (x + y) % 7 < dash { 0 } else { 255 }; 4]
            };
            let pixels = Vec::from_iter((0..40 * 40).flat_map(pixel));
            Tone::of(Frame::new(&pixels, 40, 40).unwrap())
        };
        assert_eq!(outlined(5), outlined(0));
        assert_ne!(outlined(7), outlined(0));
    }

    #[test]
    fn a_tinted_neighbour_is_not_the_cursor() {
        let cursor = view(&[150, 230, 255]).tone(0);
        let moved = view(&[255, 230, 150, 230]);
        assert_eq!([0, 1, 2, 3].map(|cell| moved.shows(cursor, cell)), [false, false, true, false]);
    }

    #[test]
    fn a_translucent_cursor_is_seen_on_a_shaded_box() {
        assert!(view(&[255, 235, 140, 235]).shows(view(&[150]).tone(0), 2));
    }

    #[test]
    fn with_two_candidates_or_none_no_cursor_is_seen() {
        let cursor = view(&[150]).tone(0);
        assert!(!view(&[150, 150, 255]).shows(cursor, 0));
        assert!(!view(&[230, 255, 255]).shows(cursor, 0));
    }
}
