//! The board's part of the guard: every wait for the app also checks that the board is still there.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use puzzled_desktop::{Action, Desktop, Interrupt};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Cell, Move, Plan, Point, Rect};
use puzzled_vision::glyph::Glyph;

use super::view::{View, same_ink};
use super::{Reading, Stop};

/// Two screen refreshes with no change mean that an animation has ended.
const STILL: Duration = Duration::from_millis(35);

/// A new title can come well before the picture that goes with it.
const SETTLE: Duration = Duration::from_millis(200);

/// Room around the board for an outline, and for the pointer to rest in.
const MARGIN: i32 = 3;

/// The share of the opening digits that must still be in place.
#[derive(Clone, Copy)]
pub enum Intact {
    Mostly,
    /// A click may open a pop-over that hides much of a small board.
    Partly,
}

pub struct Watch<'a> {
    desktop: &'a mut dyn Desktop,
    abort: &'a AtomicBool,
    /// How long the app may take to respond.
    pub patience: Duration,
    window: Rect,
    area: Rect,
    cells: &'a [Cell],
    /// The cells, relative to `area`.
    places: Rc<[Rect]>,
    landmarks: Vec<(usize, Glyph)>,
}

/// Leaves the processor to the app between two looks.
pub fn pause() {
    sleep(Duration::from_millis(2));
}

impl<'a> Watch<'a> {
    pub fn new(
        desktop: &'a mut dyn Desktop,
        opening: &'a Reading,
        patience: Duration,
        abort: &'a AtomicBool,
    ) -> Self {
        let Reading { frame, plan } = opening;
        let window = frame.frame().bounds();
        let area = plan
            .bounds
            .and_then(|bounds| bounds.inset(-MARGIN).intersection(window))
            .unwrap_or(window);
        let is_target = |index| plan.moves.iter().any(|Move::Enter { cell, .. }| *cell == index);
        let landmarks = (0..plan.cells.len())
            .filter(|index| !is_target(*index))
            .filter_map(|index| Some((index, opening.glyph(index)?)))
            .filter(|(_, glyph)| glyph.has_ink())
            .collect();
        let places = plan.cells.iter().map(|cell| cell.rect.shifted(-area.x, -area.y)).collect();
        Self { desktop, abort, patience, window, area, cells: &plan.cells, places, landmarks }
    }

    pub fn cell(&self, index: usize) -> &'a Cell {
        &self.cells[index]
    }

    /// A cell in the same row, next to this one.
    pub fn beside(&self, index: usize) -> Option<&'a Cell> {
        let cell = self.cell(index);
        self.cells
            .iter()
            .find(|other| other.row == cell.row && other.column.abs_diff(cell.column) == 1)
    }

    /// Whether a later plan has its cells where the first one had them.
    pub fn fits(&self, plan: &Plan) -> bool {
        let in_place = |(now, then): (&Cell, &Cell)| then.rect.contains(now.rect.centre());
        plan.cells.len() == self.cells.len() && plan.cells.iter().zip(self.cells).all(in_place)
    }

    fn desktop(&mut self) -> Result<&mut dyn Desktop, Interrupt> {
        if self.abort.load(Ordering::Relaxed) { Err(Interrupt::Aborted) } else { Ok(self.desktop) }
    }

    pub fn send(&mut self, actions: &[Action]) -> Result<(), Stop> {
        Ok(self.desktop()?.send(actions)?)
    }

    /// The pointer then rests off the cells, so that a hover is not taken for a selection.
    pub fn click(&mut self, cell: usize) -> Result<(), Stop> {
        let (at, rest) = (self.cell(cell).rect.centre(), Point { x: self.area.x, y: self.area.y });
        self.send(&[Action::Click { at, rest }])
    }

    pub fn capture(&mut self) -> Result<SharedFrame, Stop> {
        let window = self.window;
        Ok(self.desktop()?.glance(window)?)
    }

    /// The board and its margin, in the window.
    pub fn area(&self) -> Rect {
        self.area
    }

    fn look(&mut self) -> Result<View, Stop> {
        let area = self.area;
        Ok(View::new(self.desktop()?.glance(area)?, self.places.clone()))
    }

    fn is_intact(&self, view: &View, intact: Intact) -> bool {
        let percent = match intact {
            Intact::Mostly => 70,
            Intact::Partly => 30,
        };
        let needed = (self.landmarks.len() * percent).div_ceil(100);
        let in_place =
            self.landmarks.iter().filter(|(cell, glyph)| same_ink(&view.glyph(*cell), glyph));
        in_place.take(needed).count() == needed
    }

    /// The first view of the board, in its place, that `is_awaited`; `None` if none comes in time.
    pub fn until(
        &mut self,
        limit: Duration,
        intact: Intact,
        mut is_awaited: impl FnMut(&View) -> bool,
    ) -> Result<Option<View>, Stop> {
        let deadline = Instant::now() + limit;
        loop {
            let out_of_time = Instant::now() >= deadline;
            let view = self.look()?;
            if is_awaited(&view) && self.is_intact(&view, intact) {
                return Ok(Some(view));
            } else if out_of_time {
                return if self.is_intact(&view, intact) { Ok(None) } else { Err(Stop::BoardGone) };
            }
            pause();
        }
    }

    /// The board as it is now.
    pub fn now(&mut self, intact: Intact) -> Result<View, Stop> {
        self.until(self.patience, intact, |_| true)?.ok_or(Stop::BoardGone)
    }

    /// The board once it has stopped changing, or as it is if it never does.
    pub fn still(&mut self, intact: Intact) -> Result<View, Stop> {
        let mut last: Option<(View, Instant)> = None;
        let still = self.until(self.patience / 6, intact, |view| match &last {
            Some((earlier, since)) if earlier.same_pixels(view) => since.elapsed() >= STILL,
            _ => {
                last = Some((view.clone(), Instant::now()));
                false
            }
        })?;
        still.map_or_else(|| self.now(intact), Ok)
    }

    /// Waits until the ink in `cell` is not `before`, wherever the rest of the board is.
    pub fn await_ink_change(&mut self, cell: usize, before: &Glyph) -> Result<bool, Stop> {
        let deadline = Instant::now() + self.patience;
        loop {
            let out_of_time = Instant::now() >= deadline;
            let view = self.look()?;
            let changed =
                !same_ink(&view.glyph(cell), before) || !self.is_intact(&view, Intact::Partly);
            if changed || out_of_time {
                return Ok(changed);
            }
            pause();
        }
    }

    /// Gives the window time to show what a disturbance did to it.
    pub fn let_settle(&mut self) -> Result<(), Stop> {
        let deadline = Instant::now() + SETTLE;
        while Instant::now() < deadline {
            match self.look() {
                Ok(_) | Err(Stop::Guard(Interrupt::Disturbed)) => pause(),
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}
