//! Learns where an app's pop-over comes to rest. One that is found just there has stopped sliding,
//! and need not be watched any longer.

use puzzled_sdk::{Point, Rect};

use crate::number_pad::NumberPad;

/// Two that follow their cells may both have been pushed into one corner.
const TO_PROVE_FIXED: usize = 3;

/// Each pop-over that was seen at rest, and the middle of its cell.
#[derive(Default)]
pub struct Habit(Vec<(NumberPad, Point)>);

impl Habit {
    pub fn note(&mut self, pad: &NumberPad, cell: Point) {
        self.0.retain(|(_, other)| *other != cell);
        self.0.push((pad.clone(), cell));
    }

    /// The pop-over that a click on this cell should bring.
    pub fn expected(&self, cell: Point) -> Option<NumberPad> {
        self.fixed().cloned().or_else(|| self.beside(cell))
    }

    fn fixed(&self) -> Option<&NumberPad> {
        let (latest, _) = self.0.last()?;
        let is_fixed =
            self.0.len() >= TO_PROVE_FIXED && self.0.iter().all(|(pad, _)| pad.lies_on(latest));
        is_fixed.then_some(latest)
    }

    /// As far from this cell as two were from theirs. Near an edge it may show there first and then
    /// be pushed aside, so it must lie where others have fitted.
    fn beside(&self, cell: Point) -> Option<NumberPad> {
        let moved =
            |(pad, from): &(NumberPad, Point)| pad.shifted(cell.x - from.x, cell.y - from.y);
        let places = Vec::from_iter(self.0.iter().rev().map(moved));
        let is_repeated = |pad: &&NumberPad| places.iter().filter(|it| it.lies_on(pad)).count() > 1;
        let pad = places.iter().find(is_repeated)?;
        let room = self.0.iter().map(|(pad, _)| pad.extent()).reduce(Rect::union)?;
        room.encloses(pad.extent().inset(1)).then(|| pad.clone())
    }
}
