//! Where each digit may still go, and the deductions that narrow it.

use crate::{Digits, band};

/// The board cannot be completed.
pub struct Contradiction;

/// A digit, from 0, in a cell of a band.
#[derive(Clone, Copy)]
pub struct Placement {
    band: usize,
    cell: u32,
    digit: usize,
}

#[derive(Clone, Copy)]
pub struct Candidates {
    /// By band, then by digit: the cells that may hold it.
    places: [[u32; 9]; 3],
    /// `places` as each was when last narrowed, so that only changes are looked at again.
    narrowed: [[u32; 9]; 3],
    /// By band: the cells that no digit has claimed.
    open: [u32; 3],
}

impl Candidates {
    pub fn new(board: &Digits) -> Result<Self, Contradiction> {
        let mut candidates =
            Self { places: [[band::ALL; 9]; 3], narrowed: [[!0; 9]; 3], open: [band::ALL; 3] };
        for (index, &value) in board.iter().enumerate() {
            let (band, cell) = (index / 27, (index % 27) as u32);
            let Some(digit) = usize::from(value).checked_sub(1) else { continue };
            if candidates.places[band].get(digit).is_none_or(|places| places >> cell & 1 == 0) {
                return Err(Contradiction);
            }
            candidates.place(Placement { band, cell, digit });
        }
        Ok(candidates)
    }

    /// Leaves the digit no other place in the row. The next narrowing draws the consequences.
    pub fn place(&mut self, Placement { band, cell, digit }: Placement) {
        self.places[band][digit] &= !band::peers(cell);
    }

    pub fn rule_out(&mut self, Placement { band, cell, digit }: Placement) {
        self.places[band][digit] &= !(1 << cell);
    }

    /// Deduces all that it can, and returns what to guess next, or `None` when the board is full.
    pub fn deduce(&mut self) -> Result<Option<Placement>, Contradiction> {
        loop {
            while self.narrow::<0>()? | self.narrow::<1>()? | self.narrow::<2>()? {}
            if self.open == [0; 3] {
                return Ok(None);
            }
            let mut pairs = [0; 3];
            let mut placed = false;
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let [one, two, three] = self.cells_with_at_least(band);
                if one != band::ALL {
                    return Err(Contradiction);
                }
                for cell in band::each(self.open[band] & !two) {
                    self.place(self.lowest_candidate(band, cell)?);
                    placed = true;
                }
                *pairs = two & !three;
            }
            if !placed {
                return self.guess(pairs).map(Some);
            }
        }
    }

    /// The solution, once no cell is open.
    pub fn digits(&self) -> Digits {
        let mut digits = [0; 81];
        for (cells, places) in digits.chunks_exact_mut(27).zip(&self.places) {
            for (value, &places) in (1..).zip(places) {
                band::each(places).for_each(|cell| cells[cell as usize] = value);
            }
        }
        digits
    }

    /// Narrows each digit that has changed in a band, and says whether any had.
    fn narrow<const BAND: usize>(&mut self) -> Result<bool, Contradiction> {
        let changed = (0..9).fold(0, |changed, digit| {
            changed | u32::from(self.places[BAND][digit] != self.narrowed[BAND][digit]) << digit
        });
        for digit in band::each(changed).map(|digit| digit as usize) {
            let places = band::viable(self.places[BAND][digit]);
            if places == 0 {
                return Err(Contradiction);
            }
            let locked = band::locked_columns(places);
            self.places[(BAND + 1) % 3][digit] &= !locked;
            self.places[(BAND + 2) % 3][digit] &= !locked;
            let claimed = band::alone_in_row(places);
            self.open[BAND] &= !claimed;
            self.places[BAND].iter_mut().for_each(|other| *other &= !claimed);
            self.places[BAND][digit] = places;
            self.narrowed[BAND][digit] = places;
        }
        Ok(changed != 0)
    }

    /// The cells of a band with at least one, two and three candidates.
    fn cells_with_at_least(&self, band: usize) -> [u32; 3] {
        self.places[band].iter().fold([0; 3], |[one, two, three], places| {
            [one | places, two | (one & places), three | (two & places)]
        })
    }

    fn lowest_candidate(&self, band: usize, cell: u32) -> Result<Placement, Contradiction> {
        let digit = self.places[band].iter().position(|places| places >> cell & 1 == 1);
        Ok(Placement { band, cell, digit: digit.ok_or(Contradiction)? })
    }

    /// Prefers a cell with two candidates, and among those the one that sees most open cells,
    /// since either outcome then settles the most.
    fn guess(&self, pairs: [u32; 3]) -> Result<Placement, Contradiction> {
        let cells = |sets: [u32; 3]| {
            (0..3).flat_map(move |band| band::each(sets[band]).map(move |cell| (band, cell)))
        };
        let open_peers = |&(band, cell): &(usize, u32)| {
            let column = band::column(cell);
            let elsewhere =
                (self.open[(band + 1) % 3] & column) | (self.open[(band + 2) % 3] & column) << 1;
            (u64::from(elsewhere) << 32 | u64::from(self.open[band] & band::peers(cell)))
                .count_ones()
        };
        let candidate_count = |&(band, cell): &(usize, u32)| {
            self.places[band].iter().map(|places| places >> cell & 1).sum::<u32>()
        };
        let best = cells(pairs).max_by_key(open_peers);
        let best = best.or_else(|| cells(self.open).min_by_key(candidate_count));
        let (band, cell) = best.ok_or(Contradiction)?;
        self.lowest_candidate(band, cell)
    }
}
