//! Types each digit once into the blanks of a board, to see how the site draws it. The digits are
//! not the board's solution, so only a collection that was told to does this.

use puzzled_ipc::SharedFrame;
use puzzled_trainer::alike::Outline;

use super::entry::Entry;
use super::watch::{Intact, Watch};
use super::{Stop, Typist};

/// Returns the window with the digits in it, and the cell of each digit from 1.
pub fn teach(
    mut watch: Watch<'_>,
    mut typist: Typist,
    highest: u8,
) -> Result<(SharedFrame, Vec<usize>), Stop> {
    let fail = |cause: &str| Stop::Failed(format!("cannot teach: {cause}"));
    watch.trusts_any_ink = true;
    let opening = watch.now(Intact::Mostly)?;
    let mut blanks = (0..watch.cells().len()).filter(|cell| !opening.core(*cell).has_ink());
    let mut cells = Vec::new();
    for digit in 1..=highest {
        let cell = blanks.next().ok_or_else(|| fail("the board has too few empty cells"))?;
        let entry = [Entry { cell, text: digit.to_string(), replaces: false }];
        if typist.enter(&mut watch, &entry, &entry)?.is_empty() {
            return Err(fail("the board did not answer"));
        }
        let landed =
            watch.until(watch.patience, Intact::Partly, |view| view.core(cell).has_ink())?;
        landed.ok_or_else(|| fail("a digit did not show in its cell"))?;
        cells.push(cell);
    }

    let view = watch.still(Intact::Mostly)?;
    let outlines =
        cells.iter().map(|cell| Outline::of(&view.glyph(*cell)).filter(Outline::is_digit_sized));
    let outlines: Vec<Outline> = outlines.collect::<Option<_>>().ok_or_else(Stop::notes_mode)?;
    let has_twin =
        |index: usize| outlines[..index].iter().any(|other| other.is_twin_of(&outlines[index]));
    if (0..outlines.len()).any(has_twin) {
        return Err(fail("two of the typed digits look the same"));
    }
    Ok((watch.capture()?, cells))
}
