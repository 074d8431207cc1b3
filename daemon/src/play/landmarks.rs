//! The digits that a board held when the play began, and that stay. They show that it is in place.

use puzzled_sdk::{Frame, Move};
use puzzled_vision::glyph::{Glyph, measure_each, middle};

use super::Reading;
use super::view::{View, same_ink};

/// The share of the landmarks that must still be in place.
#[derive(Clone, Copy)]
pub enum Intact {
    Mostly,
    /// A click may open a pop-over that hides much of a small board.
    Partly,
}

struct Landmark<'a> {
    cell: usize,
    /// The middle of the cell, where a highlight draws no outline.
    pixels: Frame<'a>,
    ink: Glyph,
}

pub struct Landmarks<'a>(Vec<Landmark<'a>>);

impl<'a> Landmarks<'a> {
    pub fn of(Reading { frame, plan }: &'a Reading) -> Self {
        let is_target = |index| {
            plan.moves.iter().any(|step| matches!(step, Move::Enter { cell, .. } if *cell == index))
        };
        let (cells, middles): (Vec<_>, Vec<_>) = (0..plan.cells.len())
            .filter(|cell| !is_target(*cell))
            .filter_map(|cell| Some((cell, middle(frame.frame().crop(plan.cells[cell].rect)?))))
            .unzip();
        let inks = measure_each(&middles, Glyph::cut);
        let all = cells.into_iter().zip(middles).zip(inks);
        let all = all.map(|((cell, pixels), ink)| Landmark { cell, pixels, ink });
        Self(all.filter(|landmark| landmark.ink.has_ink()).collect())
    }

    pub fn include(&self, cell: usize) -> bool {
        self.0.iter().any(|landmark| landmark.cell == cell)
    }

    pub fn are_in(&self, view: &View, intact: Intact) -> bool {
        let percent = match intact {
            Intact::Mostly => 70,
            Intact::Partly => 30,
        };
        let needed = (self.0.len() * percent).div_ceil(100);
        let in_place = self.0.iter().filter(|Landmark { cell, pixels, ink }| {
            middle(view.pixels_of(*cell)).rows().eq(pixels.rows())
                || same_ink(&view.core(*cell), ink)
        });
        in_place.take(needed).count() == needed
    }
}
