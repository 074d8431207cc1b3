//! The colours and the weight in which a cell is drawn.

use puzzled_sdk::Frame;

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
        let mut pixels: Vec<Colour> = Vec::with_capacity(columns.len() * rows.len());
        for y in rows {
            let row = cell.row(y)[columns.clone()].iter();
            pixels
                .extend(row.map(|&[red, green, blue, _]| [red.into(), green.into(), blue.into()]));
        }
        let paper = median(&pixels.iter().copied().step_by(7).collect::<Vec<_>>());
        let contrasts: Vec<i32> = pixels.iter().map(|&pixel| contrast(pixel, paper)).collect();
        let strongest = contrasts.iter().copied().max().unwrap_or(0).max(1);
        if strongest == 1 {
            return Self { paper, ink: paper, weight: 0.0 };
        }
        // The rim of a stroke is blended with the paper, so only its heart shows the colour.
        let heart = pixels.iter().zip(&contrasts).filter(|&(_, level)| level * 10 >= strongest * 8);
        let ink = median(&heart.map(|(&pixel, _)| pixel).collect::<Vec<_>>());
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

fn contrast(one: Colour, other: Colour) -> i32 {
    (0..3).map(|channel| (one[channel] - other[channel]).abs()).sum()
}

fn tint(colour: Colour) -> Colour {
    let grey = colour.iter().sum::<i32>() / 3;
    colour.map(|level| level - grey)
}

fn median(colours: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| {
        let mut levels: Vec<i32> = colours.iter().map(|colour| colour[channel]).collect();
        let middle = levels.len() / 2;
        if levels.is_empty() { 0 } else { *levels.select_nth_unstable(middle).1 }
    })
}

/// A long stroke's area is its width times half its outline.
fn stroke_width(contrasts: &[i32], width: usize, strongest: i32) -> f32 {
    let level = |at: usize| (contrasts[at] - strongest / 8).max(0) as f32;
    let (mut area, mut outline) = (0.0, 0.0);
    for start in (0..contrasts.len() - width).step_by(width) {
        for at in start..start + width - 1 {
            let (across, down) = (level(at + 1) - level(at), level(at + width) - level(at));
            area += level(at);
            outline += (across * across + down * down).sqrt();
        }
    }
    2.0 * area / f32::max(outline, 1.0)
}
