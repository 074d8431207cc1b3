//! Paints the simulated apps, and reads their font as the models would.

use std::ops::Range;

use puzzled_sdk::{DigitOdds, Frame, Point, Rect, Symbol, SymbolOdds};
use puzzled_vision::glyph::{Glyph, SIDE};

pub const WINDOW: Rect = Rect::new(0, 0, 330, 250);
pub const WHITE: Colour = [255; 3];
pub const BLACK: Colour = [0; 3];

pub type Colour = [u8; 3];

/// Three dots wide and five high.
const FONT: [(char, &str); 13] = [
    ('0', "####.##.##.####"),
    ('1', ".#.##..#..#.###"),
    ('2', "###..#####..###"),
    ('3', "###..#.##..####"),
    ('4', "#.##.####..#..#"),
    ('5', "####..###..####"),
    ('6', "####..####.####"),
    ('7', "###..#..#..#..#"),
    ('8', "####.#####.####"),
    ('9', "####.####..####"),
    ('A', "####.#####.##.#"),
    ('B', "#..#..##.#.###."),
    ('C', "####..#..#..###"),
];

pub struct Canvas(Vec<[u8; 4]>);

impl Canvas {
    pub fn new() -> Self {
        Self(vec![[255; 4]; (WINDOW.width * WINDOW.height) as usize])
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame::new(self.0.as_flattened(), WINDOW.width as usize, WINDOW.height as usize).unwrap()
    }

    pub fn fill(&mut self, rect: Rect, [red, green, blue]: Colour) {
        let Some(rect) = rect.intersection(WINDOW) else { return };
        for y in rect.y..rect.bottom() {
            let start = (y * WINDOW.width + rect.x) as usize;
            self.0[start..][..rect.width as usize].fill([red, green, blue, 255]);
        }
    }

    pub fn copy_rows_above(&mut self, row: i32, other: &Self) {
        let end = (row * WINDOW.width) as usize;
        self.0[..end].copy_from_slice(&other.0[..end]);
    }

    pub fn circle(&mut self, within: Rect, colour: Colour) {
        let radius = f64::from(within.width) / 2.0;
        for step in 0..200 {
            let (sine, cosine) = (f64::from(step) / 200.0 * std::f64::consts::TAU).sin_cos();
            let offset = |share: f64| (radius + share * (radius - 0.6)) as i32;
            self.fill(Rect::new(within.x + offset(sine), within.y + offset(cosine), 1, 1), colour);
        }
    }

    pub fn digit(&mut self, centre: Point, digit: u8, dot: [i32; 2], colour: Colour) {
        self.text(centre, &digit.to_string(), dot, colour);
    }

    /// One character, or two narrow ones. `dot` is the width and the height of each of its dots.
    pub fn text(&mut self, centre: Point, text: &str, dot: [i32; 2], colour: Colour) {
        if let (tens, units) = text.split_at(1)
            && !units.is_empty()
        {
            self.text(Point { x: centre.x - 4, ..centre }, tens, [2, dot[1]], colour);
            self.text(Point { x: centre.x + 5, ..centre }, units, [2, dot[1]], colour);
            return;
        }
        let (_, shape) = FONT.iter().find(|(known, _)| text.starts_with(*known)).unwrap();
        let [width, height] = dot;
        let left = centre.x - width * 3 / 2;
        let top = centre.y - height * 5 / 2;
        let dots = (0..).zip(shape.bytes());
        for (index, _) in dots.filter(|(_, dot)| *dot == b'#') {
            let at = Rect::new(left + index % 3 * width, top + index / 3 * height, width, height);
            self.fill(at, colour);
        }
    }
}

/// Anything small, or not of the font, is a blank.
pub fn read_digit(glyph: &Glyph) -> DigitOdds {
    let digit = usize::from(read(glyph).class());
    std::array::from_fn(|class| f32::from(class == if digit <= 9 { digit } else { 0 }))
}

pub fn read_symbol(glyph: &Glyph) -> SymbolOdds {
    let shown = usize::from(read(glyph).class());
    std::array::from_fn(|class| f32::from(class == shown))
}

fn read(glyph: &Glyph) -> Symbol {
    let is_ink = |x: usize, y: usize| glyph.0[y * SIDE + x] > 128;
    let character = |columns: Range<usize>| {
        let places = columns.flat_map(|x| (0..SIDE).map(move |y| (x, y)));
        let inside = places.filter(|(x, y)| x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2) < 160);
        let ink = inside.filter(|(x, y)| is_ink(*x, *y));
        let ink = ink.map(|(x, y)| Rect::new(x as i32, y as i32, 1, 1)).reduce(Rect::union);
        let ink = ink.filter(|ink| ink.height >= 12)?;
        let dot = |index: i32| {
            let x = ink.x + (2 * (index % 3) + 1) * ink.width / 6;
            let y = ink.y + (2 * (index / 3) + 1) * ink.height / 10;
            if is_ink(x as usize, y as usize) { '#' } else { '.' }
        };
        let dots: String = (0..15).map(dot).collect();
        FONT.iter().find(|(_, known)| *known == dots).map(|(character, _)| *character)
    };
    let has_gap = (8..24).all(|y| !is_ink(SIDE / 2, y));
    let text: Option<String> = match has_gap {
        true => [0..SIDE / 2, SIDE / 2..SIDE].map(character).into_iter().collect(),
        false => character(0..SIDE).map(String::from),
    };
    text.and_then(|text| Symbol::parse(&text)).unwrap_or(Symbol::Blank)
}
