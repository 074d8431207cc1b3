//! The colours and the weight in which a cell is drawn.

use puzzled_sdk::Frame;
use puzzled_vision::glyph::median_colour;

pub type Colour = [i32; 3];

/// How a cell is drawn. Only `paper` means anything for a blank.
#[derive(Clone, Copy)]
pub struct Look {
    pub paper: Colour,
    pub ink: Colour,
    /// The mean width of the strokes, in pixels.
    pub weight: f32,
}

impl Look {
    pub fn of(cell: Frame<'_>) -> Self {
        let middle = |length: usize| length / 7..length - length / 7;
        let (columns, rows) = (middle(cell.width()), middle(cell.height()));
        let rows = rows.map(|y| &cell.row(y)[columns.clone()]);
        let colour = |&[red, green, blue, _]: &[u8; 4]| [red, green, blue];
        let sparse =
            rows.clone().enumerate().flat_map(|(y, row)| row.iter().skip(y % 7).step_by(7));
        let paper = median_colour(sparse.map(colour)).map(i32::from);
        let mut contrasts: Vec<i16> = Vec::new();
        rows.clone().for_each(|row| contrasts.extend(row.iter().map(|&at| contrast(at, paper))));
        let strongest = contrasts.iter().copied().max().unwrap_or(0);
        if strongest <= 1 {
            return Self { paper, ink: paper, weight: 0.0 };
        }
        // The rim of a stroke is blended with the paper, so only its heart shows the colour.
        let pixels =
            rows.zip(contrasts.chunks(columns.len())).flat_map(|(row, at)| row.iter().zip(at));
        let heart = pixels.filter(|&(_, level)| level * 10 >= strongest * 8);
        let ink = median_colour(heart.map(|(pixel, _)| colour(pixel))).map(i32::from);
        Self { paper, ink, weight: stroke_width(&contrasts, columns.len(), strongest) }
    }

    /// How far the ink is from the paper.
    pub fn strength(&self) -> i32 {
        distance(self.ink, self.paper)
    }

    /// How far the ink is from grey.
    pub fn colourfulness(&self) -> i32 {
        distance(tint(self.ink), [0; 3])
    }

    /// Whether the inks differ in hue, which a thin stroke's paleness cannot explain.
    pub fn differs_in_hue(&self, other: &Self) -> bool {
        distance(tint(self.ink), tint(other.ink)) >= 25
    }

    /// Whether the papers differ in shade at most. A selection that tints the ink tints both.
    pub fn has_paper_hue_of(&self, other: &Self) -> bool {
        distance(tint(self.paper), tint(other.paper)) <= 4
    }

    pub fn is_red(&self) -> bool {
        let [red, green, blue] = self.ink;
        red - green.max(blue) >= 50 && green - blue < 50
    }
}

/// The largest difference in one channel.
pub fn distance(one: Colour, other: Colour) -> i32 {
    (0..3).map(|channel| (one[channel] - other[channel]).abs()).max().unwrap_or(0)
}

fn contrast(pixel: [u8; 4], paper: Colour) -> i16 {
    let level = |channel: usize| (u32::from_le_bytes(pixel) >> (8 * channel) & 255) as i16;
    (0..3).map(|channel| (level(channel) - paper[channel] as i16).abs()).sum()
}

fn tint(colour: Colour) -> Colour {
    let grey = colour.iter().sum::<i32>() / 3;
    colour.map(|level| level - grey)
}

/// A long stroke's area is its width times half its outline.
fn stroke_width(contrasts: &[i16], width: usize, strongest: i16) -> f32 {
    let level = |contrast: i16| f32::from((contrast - strongest / 8).max(0));
    // A sum for each column lets the compiler use vector instructions.
    let (mut areas, mut outlines) = (vec![0.0; width], vec![0.0; width]);
    for (row, below) in contrasts.chunks(width).zip(contrasts.chunks(width).skip(1)) {
        let levels = row.iter().zip(&row[1..]).zip(below);
        for ((area, outline), ((&here, &right), &below)) in
            areas.iter_mut().zip(&mut outlines).zip(levels)
        {
            let (across, down) = (level(right) - level(here), level(below) - level(here));
            *area += level(here);
            *outline += (across * across + down * down).sqrt();
        }
    }
    2.0 * areas.iter().sum::<f32>() / f32::max(outlines.iter().sum(), 1.0)
}
