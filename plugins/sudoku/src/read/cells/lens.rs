//! How the cells of a board are shown to the model, and what it makes of them.

use puzzled_sdk::{Error, Frame, Rect};

use super::evidence::{self, Evidence, LEGIBLE};
use super::ink::Ink;
use super::markings::Markings;
use super::reader::CellReader;
use super::style::CellStyle;
use super::zoom::Zoom;
use super::{bars, cursor, dots, marks, patches, zeros};
use crate::read::symbols::SymbolSet;

/// It is the same in every frame of a play, so that their cells can be compared.
#[derive(Clone, Default)]
pub struct Lens {
    pub symbols: SymbolSet,
    pub markings: Markings,
    pub zoom: Zoom,
    /// The board shows a 0 in each blank cell.
    pub has_zeros: bool,
}

impl Lens {
    /// The evidence of a board's cells, already cleaned and zoomed, each weighed against the rest.
    pub fn weigh(
        &self,
        pictures: &[Frame<'_>],
        mut cells: Vec<Evidence>,
        reader: &CellReader<'_>,
    ) -> Result<Vec<Evidence>, Error> {
        let read_again = |picture: Frame<'_>, pixels: Option<Vec<[u8; 4]>>| {
            let bared = pixels.as_ref().and_then(|pixels| {
                Frame::new(pixels.as_flattened(), picture.width(), picture.height())
            });
            let cells = reader.evidence(bared.as_slice(), self.symbols, pictures.len().isqrt());
            cells.map(|mut cells| cells.pop())
        };
        if self.has_zeros {
            zeros::find(pictures, reader)?
                .into_iter()
                .for_each(|at| cells[at] = Evidence::certain(0));
        }
        // Ink that towers over the digits may be a block cursor.
        let digit_height = evidence::digit_height(&cells).unwrap_or(f32::MAX);
        for (cell, &picture) in
            cells.iter_mut().zip(pictures).filter(|(cell, _)| cell.towers_over(digit_height))
        {
            if let Some(again) = read_again(picture, cursor::widen_block(picture))? {
                *cell = again;
                break;
            }
        }
        // An underline or a caret may be the cause of a doubt.
        for (cell, &picture) in cells.iter_mut().zip(pictures).filter(|(cell, _)| !cell.is_sure()) {
            if let Some(again) =
                read_again(picture, bars::erase(picture))?.filter(Evidence::is_sure)
            {
                *cell = again;
            }
        }
        let may_have_dot = |cell: &Evidence| {
            (cell.likeliest() != 0 || !cell.is_sure())
                && cell.ink.as_ref().is_some_and(|ink| ink.strokes == 2)
        };
        for (cell, &picture) in
            cells.iter_mut().zip(pictures).filter(|(cell, _)| may_have_dot(cell))
        {
            if let Some(again) =
                read_again(picture, dots::erase(picture))?.filter(Evidence::is_sure_digit)
            {
                *cell = again;
            }
        }
        if self.symbols.is_even() {
            patches::weigh(&mut cells, pictures);
            marks::weigh_places(&mut cells);
            marks::weigh_side_columns(&mut cells);
            marks::weigh_low_fives(&mut cells);
        }
        if let Some(height) = evidence::digit_height(&cells) {
            cells.iter_mut().for_each(|cell| self.weigh_size(cell, height));
            if matches!(self.zoom, Zoom::Square { .. }) && self.symbols.is_even() {
                cells.iter_mut().for_each(|cell| cell.weigh_size_among_tiny_digits(height));
            }
        }
        if self.markings.has_cages() || !self.markings.lines.is_empty() {
            self.weigh_leftovers(&mut cells);
        }
        evidence::weigh_faintness(&mut cells, pictures);
        self.weigh_crossing(&mut cells, pictures);
        Ok(cells)
    }

    /// What cleaning leaves around an empty middle is no digit. A killer may have no digit to
    /// measure its pencil marks against, but none is made of several low strokes, unless a line has
    /// been erased from it.
    fn weigh_leftovers(&self, cells: &mut [Evidence]) {
        const LOW: f32 = 0.25;
        for (index, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| !cell.is_sure()) {
            let is_crossed = self.markings.lines.iter().any(|line| line.cell == index);
            let is_marks = |ink: &Ink| !is_crossed && ink.strokes >= 3 && ink.tallest_stroke <= LOW;
            if cell.ink.as_ref().map_or(cell.odds_of(0) >= LEGIBLE, is_marks) {
                cell.lean_to(0, 1.0);
            }
        }
    }

    /// Where both diagonals are erased from a digit of their colour, its pieces pass for pencil
    /// marks. So strong ink of a digit's size is never taken for a blank there.
    fn weigh_crossing(&self, cells: &mut [Evidence], pictures: &[Frame<'_>]) {
        const STRONG: i32 = 50;
        let middle = cells.len() / 2;
        let lines = self.markings.lines.iter().filter(|line| line.cell == middle);
        if lines.count() < 2 || cells[middle].likeliest() != 0 {
            return;
        }
        let Some(height) = evidence::digit_height(cells) else { return };
        let is_digit_sized = |ink: Ink| {
            (0.65..1.25).contains(&(ink.height / height))
                && (0.3..0.95).contains(&(ink.width / height))
                && (ink.level - 0.5).abs().max((ink.place - 0.5).abs()) < 0.12
        };
        let picture = pictures[middle];
        if Ink::of(picture).is_some_and(is_digit_sized)
            && CellStyle::of(picture).strength() >= STRONG
        {
            cells[middle].odds = cells[middle].odds.map(|odds| odds * LEGIBLE / 2.0);
        }
    }

    /// Erasing a diagonal's line can break up a digit of its colour. So where such a cell is left
    /// with ink but no sure digit, the model's view of it with the line counts too.
    pub fn weigh_crossed_digits(
        &self,
        shown: &[(Frame<'_>, Rect)],
        cells: &mut [Evidence],
        reader: &CellReader<'_>,
    ) -> Result<(), Error> {
        const TALL: f32 = 0.7;
        let Some(digit_height) = evidence::digit_height(cells) else { return Ok(()) };
        let mut crossed: Vec<usize> = self.markings.lines.iter().map(|line| line.cell).collect();
        crossed.sort_unstable();
        crossed.dedup();
        for index in crossed {
            let cell = &mut cells[index];
            let is_tall = cell.ink.as_ref().is_some_and(|ink| ink.height >= TALL * digit_height);
            if cell.ink.is_none() || cell.is_sure_digit() {
                continue;
            }
            let picture = self.zoom.apply(shown[index].0);
            let whole = reader.evidence(&[picture], self.symbols, shown.len().isqrt())?.remove(0);
            let is_telling = if is_tall { !whole.suggests_no_digit() } else { whole.is_sure() };
            if whole.likeliest() != 0 && is_telling {
                cell.odds =
                    std::array::from_fn(|value| cell.odds[value].midpoint(whole.odds[value]));
            }
        }
        Ok(())
    }

    pub fn weigh_size(&self, cell: &mut Evidence, digit_height: f32) {
        /// The height of a lower-case `a`, as a share of a digit's.
        const SMALL_LETTER: f32 = 0.72;
        let is_letter = self.symbols.text(cell.likeliest()).contains(char::is_lowercase);
        let is_lower = cell.ink.as_ref().is_some_and(|ink| ink.height < digit_height);
        let share = if is_letter && is_lower { SMALL_LETTER } else { 1.0 };
        cell.weigh_size(share * digit_height);
    }
}
