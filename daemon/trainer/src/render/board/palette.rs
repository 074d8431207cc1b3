//! The colours and the type of one app.

use super::style::{Ruling, Style, Theme};
use crate::fonts::Face;
use crate::render::canvas::{Colour, Raster};
use crate::render::content::Ink;
use crate::render::dice::{Dice, brightness};

pub struct Palette<'a> {
    pub face: &'a Face,
    pub page: Colour,
    pub paper: Colour,
    pub minor: Colour,
    pub major: Colour,
    pub accent: Colour,
    pub given: Ink,
    pub entry: Ink,
    pub mark: Ink,
}

impl<'a> Palette<'a> {
    pub fn new(style: &Style, face: &'a Face, dice: &mut Dice) -> Self {
        let paper = match style.theme {
            Theme::Light if dice.chance(0.5) => [255.0; 3],
            Theme::Light => dice.near([238.0; 3], 22.0),
            Theme::Dark => dice.near([32.0; 3], 36.0),
            Theme::Coloured => dice.colour(),
            Theme::Grain => dice.paper(),
            Theme::Wood => dice.near([205.0, 165.0, 115.0], 45.0),
        };
        // Towards black on light paper, and towards white on dark.
        let far = if brightness(paper) > 127.0 { 0.0 } else { 255.0 };
        let away =
            |levels: f32| mix(paper, [far; 3], (levels / (far - brightness(paper)).abs()).min(1.0));
        let is_rough = matches!(style.theme, Theme::Grain | Theme::Wood);
        let step = dice.between(if is_rough { 40.0 } else { 25.0 }, 130.0);
        let (minor, major) = match style.ruling {
            Ruling::Faint => {
                let step = dice.between(8.0, 22.0) + if is_rough { 10.0 } else { 0.0 };
                (away(step), away(step + dice.between(12.0, 60.0)))
            }
            Ruling::Hue => [other_hue(paper, dice); 2].into(),
            Ruling::Dashed | Ruling::Dotted => (away(step + 25.0), away(step + 80.0)),
            _ => (away(step), away(step + dice.between(0.0, 150.0))),
        };
        let page = match style.ruling {
            Ruling::Tiles | Ruling::Discs => {
                away(dice.between(if is_rough { 30.0 } else { 14.0 }, 90.0))
            }
            _ if style.is_text() || dice.chance(0.5) => paper,
            _ => dice.paper(),
        };
        let raster = dice.pick(&[Raster::Smooth, Raster::Smooth, Raster::Crisp, Raster::Subpixel]);
        let ink = |colour| Ink { colour, raster, boldness: 0.0 };
        let mut given = ink(away(dice.between(120.0, 280.0)));
        if dice.chance(0.2) {
            given.boldness = dice.between(0.01, 0.05);
        }
        let entry = ink(dice.against(paper, 85.0));
        let mark = ink(away(dice.between(70.0, 200.0)));
        Self {
            face,
            page,
            paper,
            minor,
            major,
            accent: dice.against(paper, 50.0),
            given,
            entry,
            mark,
        }
    }
}

/// `share` of the way from one colour to another.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// A colour that is plainly different from `paper`, and as near to its brightness as can be.
fn other_hue(paper: Colour, dice: &mut Dice) -> Colour {
    let differs = |colour: &Colour| (0..3).any(|at| (colour[at] - paper[at]).abs() > 70.0);
    let gap = |colour: &Colour| (brightness(*colour) - brightness(paper)).abs();
    let colours = std::iter::repeat_with(|| dice.colour()).filter(differs).take(100);
    colours.min_by(|one, other| gap(one).total_cmp(&gap(other))).expect("there are a hundred")
}
