//! Seeded chance, in the terms that the renderer needs.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::canvas::Colour;

pub fn brightness([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

pub struct Dice(pub Xoshiro256PlusPlus);

impl Dice {
    /// The dice of one cell of a series, which therefore depends on no other cell.
    pub fn new(seed: u64, index: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ index))
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Within `reach` of zero, and most often near it.
    pub fn jitter(&mut self, reach: f32) -> f32 {
        self.between(0.0, reach) - self.between(0.0, reach)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn digit(&mut self) -> u8 {
        self.0.random_range(1..=9)
    }

    /// A light, dark or coloured background.
    pub fn paper(&mut self) -> Colour {
        match self.below(10) {
            0..=1 => [255.0; 3],
            2..=4 => [(); 3].map(|()| self.between(190.0, 255.0)),
            5..=7 => [(); 3].map(|()| self.between(0.0, 70.0)),
            _ => self.colour(),
        }
    }

    /// A colour whose brightness differs from that of `other` by at least `contrast`, up to 100.
    pub fn against(&mut self, other: Colour, contrast: f32) -> Colour {
        loop {
            let colour = if self.chance(0.5) { self.colour() } else { self.grey() };
            if (brightness(colour) - brightness(other)).abs() >= contrast {
                return colour;
            }
        }
    }

    /// A colour within `reach` of `other`.
    pub fn near(&mut self, other: Colour, reach: f32) -> Colour {
        let shift = self.between(-reach, reach) * 0.7;
        other.map(|level| (level + shift + self.jitter(reach * 0.3)).clamp(0.0, 255.0))
    }

    pub fn colour(&mut self) -> Colour {
        [(); 3].map(|()| self.between(0.0, 255.0))
    }

    fn grey(&mut self) -> Colour {
        [self.between(-40.0, 295.0).clamp(0.0, 255.0); 3]
    }
}
