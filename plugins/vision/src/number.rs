//! Reads numbers of one or two digits, zeros included, with the host's one-digit model.

mod ink;

use puzzled_sdk::{Error, Frame, Host, Number, Rect, colour, likeliest};

use ink::{Ink, extent};

/// Widths over heights.
const WIDEST_DIGIT: f32 = 1.1;
const NARROWEST_PAIR: f32 = 0.75;
/// A digit that is less certain may be two narrow ones that touch.
const DOUBTFUL: f32 = 0.5;
/// How far ink is from the cell's colour, at the least.
const CONTRAST: u8 = 48;

/// A number as it is printed.
#[derive(Clone, Copy, Default)]
pub struct Printed {
    /// From 0 to 99.
    pub value: u16,
    /// From 0, for ink that is no number, to 1.
    pub certainty: f32,
    /// The least width of its last digit's middle, over that digit's width. It is larger for a
    /// slashed zero, which the model does not know, than for an 8.
    pub waist: f32,
}

/// The bounds of some ink, with the margin that [`read_printed`] needs around it.
pub fn with_margin(mark: Rect) -> Rect {
    mark.inset(-(mark.height / 12).max(2))
}

/// Reads whole cells. This is what a host lends as [`Host::read_numbers`].
pub fn read_cells(cells: &[Frame<'_>], host: &dyn Host) -> Result<Vec<Number>, Error> {
    let inks: Vec<Option<Rect>> = cells.iter().copied().map(ink_bounds).collect();
    let marks = cells
        .iter()
        .zip(&inks)
        .map(|(cell, ink)| cell.crop(with_margin((*ink)?).intersection(cell.bounds())?));
    let read = |(printed, ink): (Printed, &Option<Rect>)| match ink {
        Some(_) => Number { value: Some(printed.value), certainty: printed.certainty },
        None => Number { value: None, certainty: 1.0 },
    };
    Ok(read_printed(&Vec::from_iter(marks), host)?.into_iter().zip(&inks).map(read).collect())
}

/// The bounds of the ink in a cell, less the bevels and lines that run along its edges.
fn ink_bounds(cell: Frame<'_>) -> Option<Rect> {
    let ground = cell.colour(cell.bounds())?;
    let is_ink = |x: usize, y: usize| colour::distance(cell.rgb(x, y), ground) >= CONTRAST;
    let inside = |length: usize, is_line: &dyn Fn(usize) -> bool| {
        let start = (0..length / 5).rfind(|&at| is_line(at)).map_or(0, |line| line + 1);
        let end = (length - length / 5..length).find(|&at| is_line(at)).unwrap_or(length);
        // The corners of a round tile, and the fringe of a line.
        start + length / 16..end - length / 16
    };
    let (width, height) = (cell.width(), cell.height());
    let xs = inside(width, &|x| (0..height).filter(|&y| is_ink(x, y)).count() * 4 > height * 3);
    let ys = inside(height, &|y| (0..width).filter(|&x| is_ink(x, y)).count() * 4 > width * 3);
    let columns = extent(xs.clone().map(|x| ys.clone().any(|y| is_ink(x, y))));
    let rows = extent(ys.clone().map(|y| xs.clone().any(|x| is_ink(x, y))));
    let [x, y, width, height] =
        [xs.start + columns.start, ys.start + rows.start, columns.len(), rows.len()];
    (height > 0).then(|| Rect::new(x as i32, y as i32, width as i32, height as i32))
}

/// Reads marks that are cut close, each [`with_margin`]. A missing one has no certainty.
pub fn read_printed(marks: &[Option<Frame<'_>>], host: &dyn Host) -> Result<Vec<Printed>, Error> {
    let mut numbers = read_cut(marks, WIDEST_DIGIT, host)?;
    let unsure = numbers.iter_mut().zip(marks);
    let unsure = unsure.filter(|(number, mark)| mark.is_some() && number.certainty < DOUBTFUL);
    let (unsure, again): (Vec<_>, Vec<Option<Frame<'_>>>) = unsure.unzip();
    if !again.is_empty() && again.len() * 2 < marks.len() {
        for (number, again) in unsure.into_iter().zip(read_cut(&again, NARROWEST_PAIR, host)?) {
            if again.certainty > number.certainty {
                *number = again;
            }
        }
    }
    Ok(numbers)
}

fn read_cut(
    marks: &[Option<Frame<'_>>],
    widest: f32,
    host: &dyn Host,
) -> Result<Vec<Printed>, Error> {
    let digits = |mark: &Option<_>| mark.map(|mark| Ink::digits(mark, widest)).unwrap_or_default();
    let mut cut: Vec<Vec<Ink>> = marks.iter().map(digits).collect();
    cut.iter_mut().filter(|digits| digits.len() > 2).for_each(Vec::clear);
    let pictures: Vec<_> = cut.iter().flatten().map(Ink::in_cell).collect();
    let cells: Vec<_> =
        pictures.iter().filter_map(|(pixels, side)| Frame::new(pixels, *side, *side)).collect();
    let mut odds = host.read_digits(&cells)?.into_iter();
    let read = |digits: &Vec<Ink>| {
        let mut number =
            Printed { certainty: if digits.is_empty() { 0.0 } else { 1.0 }, ..Printed::default() };
        for (ink, odds) in digits.iter().zip(&mut odds) {
            let (digit, certainty) = match likeliest(&odds) {
                _ if ink.is_ring() => (0, 1.0),
                (0, _) => (0, 0.0),
                digit => digit,
            };
            let value = number.value * 10 + u16::from(digit);
            number =
                Printed { value, certainty: number.certainty.min(certainty), waist: ink.waist() };
        }
        number
    };
    Ok(cut.iter().map(read).collect())
}
