//! Compares pictures of a window, leaving out the parts that move by themselves.

use puzzled_sdk::{Frame, Point, Rect};

use crate::Reading;
use crate::view::differ;

/// The side of the squares that are left out.
const TILE: i32 = 4;
/// Less than this is a slow fade, and no answer to a move.
const VISIBLE: u8 = 8;
/// A caret or a clock may change this share of the pixels, and no move changes so few.
const TRIVIAL_SHARE: f64 = 0.002;
/// More of the rim than this changes only when the board moves or is covered.
const RIM_SHARE: f64 = 0.1;

pub struct Motion {
    columns: i32,
    is_moving: Vec<bool>,
}

/// The pixels that differ between two pictures.
#[derive(Clone, Copy)]
pub struct Change {
    /// In the window.
    pub bounds: Rect,
    pub is_trivial: bool,
}

impl Motion {
    pub fn new(window: Rect) -> Self {
        let columns = window.width / TILE + 1;
        Self { columns, is_moving: vec![false; (columns * (window.height / TILE + 1)) as usize] }
    }

    fn tile(&self, at: Point) -> usize {
        (at.y / TILE * self.columns + at.x / TILE) as usize
    }

    /// Takes whatever differs between two pictures of the whole window for an animation.
    pub fn learn(&mut self, earlier: Frame<'_>, later: Frame<'_>) {
        for at in differing_rows(earlier, later, later.bounds(), 0).flatten() {
            let tile = self.tile(at);
            self.is_moving[tile] = true;
        }
    }

    /// The places in the window where two pictures of `area` differ.
    pub fn changed<'a>(
        &'a self,
        earlier: Frame<'a>,
        later: Frame<'a>,
        area: Rect,
    ) -> impl Iterator<Item = Point> {
        self.changed_rows(earlier, later, area).flatten()
    }

    fn changed_rows<'a>(
        &'a self,
        earlier: Frame<'a>,
        later: Frame<'a>,
        area: Rect,
    ) -> impl Iterator<Item = impl DoubleEndedIterator<Item = Point>> {
        let rows = differing_rows(earlier, later, area, VISIBLE);
        rows.map(|row| row.filter(|at| !self.is_moving[self.tile(*at)]))
    }

    pub fn change(&self, earlier: Frame<'_>, later: Frame<'_>, area: Rect) -> Option<Change> {
        // From both ends, since a backdrop changes every pixel of the window.
        let spans = self.changed_rows(earlier, later, area).filter_map(|mut row| {
            let left = row.next()?;
            let right = row.next_back().unwrap_or(left);
            Some(Rect::new(left.x, left.y, right.x - left.x + 1, 1))
        });
        let bounds = spans.reduce(Rect::union)?;
        let trivial = (TRIVIAL_SHARE * f64::from(area.width * area.height)) as usize;
        let is_trivial = self.changed(earlier, later, area).nth(trivial).is_none();
        Some(Change { bounds, is_trivial })
    }

    /// Whether the outermost pixels of a picture of `area` are as they were read.
    pub fn keeps_rim(&self, reading: &Reading, now: Frame<'_>, area: Rect) -> bool {
        let read = reading.image.frame();
        let has_changed = |at: &Point| {
            let then = &read.row(at.y as usize)[at.x as usize];
            let now = &now.row((at.y - area.y) as usize)[(at.x - area.x) as usize];
            differ(then, now, VISIBLE) && !self.is_moving[self.tile(*at)]
        };
        rim(area).filter(has_changed).count() as f64 <= RIM_SHARE * rim(area).count() as f64
    }
}

/// The places in the window where two pictures of `area` differ, row by row.
fn differing_rows<'a>(
    earlier: Frame<'a>,
    later: Frame<'a>,
    area: Rect,
    tolerance: u8,
) -> impl Iterator<Item = impl DoubleEndedIterator<Item = Point>> {
    let rows = (area.y..).zip(earlier.rows().zip(later.rows()));
    rows.filter(|(_, (old, new))| old != new).map(move |(y, (old, new))| {
        let pixels = (area.x..area.right()).zip(old.iter().zip(new));
        let changed = pixels.filter(move |(_, (old, new))| differ(old, new, tolerance));
        changed.map(move |(x, _)| Point { x, y })
    })
}

fn rim(rect: Rect) -> impl Iterator<Item = Point> {
    let rows = [rect.y, rect.bottom() - 1];
    let columns = [rect.x, rect.right() - 1];
    let across = (rect.x..rect.right()).flat_map(move |x| rows.map(|y| Point { x, y }));
    across.chain((rect.y..rect.bottom()).flat_map(move |y| columns.map(|x| Point { x, y })))
}
