//! Pixels to a board.

mod blobs;
mod digits;
mod facing;
mod lattice;

use puzzled_rotation_solver::{Board, Tile};
use puzzled_sdk::{DigitOdds, Error, Frame, Host, Rect};

use digits::Ink;
pub use lattice::Lattice;

/// Where the numbers must form a known set, that checks each digit, so less certainty is needed.
const SURE_IN_SET: f32 = 0.5;
pub const SURE_ALONE: f32 = 0.9;
/// Widths over heights.
const WIDEST_DIGIT: f32 = 1.1;
const NARROWEST_PAIR: f32 = 0.75;

/// Everything in the frame that is laid out like a board, the largest first.
pub fn lattices(frame: Frame<'_>) -> Vec<Lattice> {
    lattice::find(blobs::find(frame))
}

/// What a lattice turned out to hold.
pub enum Reading {
    Board(Board),
    /// Nearly a board. The tiles that could not be read, by their index.
    Unsure(Vec<usize>),
    Other,
}

#[derive(Clone, Copy, Default)]
struct Number {
    value: u16,
    certainty: f32,
    /// That of its last digit.
    waist: f32,
}

/// The likeliest class, 0 for a blank, and its probability.
pub fn likeliest(odds: &DigitOdds) -> (u8, f32) {
    (0..).zip(*odds).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

/// With `any_numbers`, the tiles need not form a known set.
pub fn board(
    frame: Frame<'_>,
    lattice: &Lattice,
    any_numbers: bool,
    host: &dyn Host,
) -> Result<Reading, Error> {
    let mut numbers = numbers(frame, lattice, host)?;
    let sets = [lattice.numbers.len(), lattice.rows, lattice.columns];
    let Some((kinds, mut misfits)) = sets
        .map(|kinds| (kinds, misfits(&numbers, kinds)))
        .into_iter()
        .min_by_key(|(_, misfits)| misfits.len())
    else {
        return Ok(Reading::Other);
    };
    if !misfits.is_empty() && kinds == numbers.len() && !any_numbers {
        restore_zeros(&mut numbers, &misfits);
        misfits = self::misfits(&numbers, kinds);
    }
    let needed = if misfits.is_empty() || !any_numbers { SURE_IN_SET } else { SURE_ALONE };
    let mut doubts: Vec<usize> = (0..numbers.len())
        .filter(|&cell| numbers[cell].certainty < needed || !any_numbers && misfits.contains(&cell))
        .collect();
    let facings: Vec<_> =
        lattice.places().map(|place| facing::of_tile(frame, lattice, place)).collect();
    if doubts.is_empty() && facings.iter().any(Option::is_some) {
        doubts.extend((0..facings.len()).filter(|&cell| facings[cell].is_none()));
    }
    Ok(match doubts.len() {
        0 => {
            let tiles = numbers
                .iter()
                .zip(facings)
                .map(|(number, facing)| Tile { number: number.value, facing });
            Reading::Board(Board::new(lattice.columns, tiles.collect())?)
        }
        count if count * 3 <= numbers.len() => Reading::Unsure(doubts),
        _ => Reading::Other,
    })
}

/// What is unsure as one digit may be two narrow ones that touch.
fn numbers(frame: Frame<'_>, lattice: &Lattice, host: &dyn Host) -> Result<Vec<Number>, Error> {
    let mut numbers = read_cut(frame, &lattice.numbers, WIDEST_DIGIT, host)?;
    let unsure = numbers
        .iter_mut()
        .zip(&lattice.numbers)
        .filter(|(number, _)| number.certainty < SURE_IN_SET);
    let (unsure, places): (Vec<_>, Vec<Rect>) = unsure.unzip();
    if !places.is_empty() && places.len() * 2 < lattice.numbers.len() {
        for (number, again) in
            unsure.into_iter().zip(read_cut(frame, &places, NARROWEST_PAIR, host)?)
        {
            if again.certainty > number.certainty {
                *number = again;
            }
        }
    }
    Ok(numbers)
}

fn read_cut(
    frame: Frame<'_>,
    places: &[Rect],
    widest: f32,
    host: &dyn Host,
) -> Result<Vec<Number>, Error> {
    let mut cut: Vec<Vec<Ink>> =
        places.iter().map(|&bounds| Ink::digits(frame, bounds, widest)).collect();
    cut.iter_mut().filter(|digits| digits.len() > 2).for_each(Vec::clear);
    let pictures: Vec<_> = cut.iter().flatten().map(Ink::in_cell).collect();
    let cells: Vec<_> =
        pictures.iter().filter_map(|(pixels, side)| Frame::new(pixels, *side, *side)).collect();
    let mut odds = host.read_digits(&cells)?.into_iter();
    let read = |digits: &Vec<Ink>| {
        let mut number =
            Number { certainty: if digits.is_empty() { 0.0 } else { 1.0 }, ..Number::default() };
        for (ink, odds) in digits.iter().zip(&mut odds) {
            let (digit, certainty) = match likeliest(&odds) {
                _ if ink.is_ring() => (0, 1.0),
                (0, _) => (0, 0.0),
                digit => digit,
            };
            let value = number.value * 10 + u16::from(digit);
            number =
                Number { value, certainty: number.certainty.min(certainty), waist: ink.waist() };
        }
        number
    };
    Ok(cut.iter().map(read).collect())
}

/// The tiles that break the rule that each number from 1 to `kinds` appears equally often.
fn misfits(numbers: &[Number], kinds: usize) -> Vec<usize> {
    let is_misfit = |&cell: &usize| {
        let value = numbers[cell].value;
        let count = numbers.iter().filter(|other| other.value == value).count();
        !(1..=kinds).contains(&usize::from(value)) || count * kinds > numbers.len()
    };
    (0..numbers.len()).filter(is_misfit).collect()
}

/// A slashed zero has no single hole, and reads as another round digit. Where a multiple of ten is
/// missing, it is the misfit of that decade whose last digit is as wide at the waist as a zero.
fn restore_zeros(numbers: &mut [Number], misfits: &[usize]) {
    for wanted in (10..=numbers.len() as u16).step_by(10) {
        if numbers.iter().any(|number| number.value == wanted && number.certainty >= SURE_IN_SET) {
            continue;
        }
        let could_be =
            |&cell: &usize| numbers[cell].value / 10 * 10 == wanted && numbers[cell].waist > 0.6;
        let widest = misfits
            .iter()
            .copied()
            .filter(could_be)
            .max_by(|&a, &b| numbers[a].waist.total_cmp(&numbers[b].waist));
        if let Some(cell) = widest {
            numbers[cell] = Number { value: wanted, certainty: SURE_IN_SET, ..numbers[cell] };
        }
    }
}
