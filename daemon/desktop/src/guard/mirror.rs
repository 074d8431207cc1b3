//! A copy of the target's pixels, to tell what has changed without making a frame of it all.

use std::ops::Range;

use memmap2::MmapMut;
use puzzled_sdk::Rect;

use crate::DesktopError;
use crate::traits::{Result, Screen};

/// A smaller change of a channel is a fade or a shadow.
const VISIBLE: u8 = 24;
/// Pixels are compared in bulk first, since nearly all are the same.
const BULK: usize = 128;
/// Only a video has more runs, and they would not fit in a message.
const MOST_RUNS: usize = 100_000;

pub struct Mirror {
    area: Rect,
    /// A mapping of its own, which unlike the heap goes back to the system after the play.
    pixels: MmapMut,
    is_filled: bool,
}

impl Mirror {
    pub fn new(area: Rect) -> Result<Self> {
        let pixels = MmapMut::map_anon(area.width as usize * area.height as usize * 4)
            .map_err(|error| DesktopError(format!("cannot hold the captured frame: {error}")))?;
        Ok(Self { area, pixels, is_filled: false })
    }

    /// Copies the screen anew, and returns the runs outside `ignored` that differ from the last copy.
    pub fn update(&mut self, screen: &mut impl Screen, ignored: Rect) -> Result<Vec<Rect>> {
        let stale = self.stale_part(screen, ignored)?;
        let Rect { x: left, y: top, .. } = stale.shifted(-self.area.x, -self.area.y);
        let ignored = ignored.shifted(-left, 0);
        let width = stale.width as usize;
        let rows = self.pixels.as_chunks_mut().0.chunks_exact_mut(self.area.width as usize);
        let parts = rows.map(|row| &mut row[left as usize..][..width]);
        let mut old_rows = (0..).zip(parts).skip(top as usize);
        let mut runs = Vec::new();
        screen.scan(stale, &mut |new| {
            let Some((y, old)) = old_rows.next().filter(|(_, old)| *old != new) else { return };
            let skipped =
                ignored.intersection(Rect::new(0, y, width as i32, 1)).unwrap_or_default();
            if self.is_filled && runs.len() < MOST_RUNS {
                push_runs(&mut runs, y, old, new, 0..skipped.x as usize);
                push_runs(&mut runs, y, old, new, skipped.right() as usize..width);
            }
            old.copy_from_slice(new);
        })?;
        self.is_filled = true;
        Ok(runs.into_iter().map(|run| run.shifted(left, 0)).collect())
    }

    /// The part of the screen that may have changed. Some drivers draw without telling, so the
    /// screen's word counts only if it includes the `board`, where each move draws.
    fn stale_part(&self, screen: &mut impl Screen, board: Rect) -> Result<Rect> {
        let board = board.shifted(self.area.x, self.area.y);
        let drawn = screen.take_drawn(self.area)?;
        let is_believed = |drawn: &Rect| self.is_filled && drawn.intersection(board).is_some();
        Ok(drawn.filter(is_believed).unwrap_or(self.area))
    }
}

fn push_runs(runs: &mut Vec<Rect>, y: i32, old: &[[u8; 4]], new: &[[u8; 4]], part: Range<usize>) {
    let bulks = part.clone().step_by(BULK).map(|start| start..part.end.min(start + BULK));
    let columns = bulks.filter(|bulk| old[bulk.clone()] != new[bulk.clone()]).flatten();
    let differs = |x: &usize| (0..3).any(|at| old[*x][at].abs_diff(new[*x][at]) > VISIBLE);
    for x in columns.filter(differs).map(|x| x as i32) {
        match runs.last_mut() {
            Some(run) if run.y == y && run.right() == x => run.width += 1,
            _ => runs.push(Rect::new(x, y, 1, 1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_that_differ_visibly_make_one_run_even_across_bulks() {
        let old = [[0; 4]; 300];
        let mut new = old;
        new[120..140].fill([0, 200, 0, 0]);
        new[200] = [VISIBLE, 0, 0, 255];
        new[299] = [0, 0, 99, 0];
        let mut runs = Vec::new();
        push_runs(&mut runs, 7, &old, &new, 0..300);
        assert_eq!(runs, [Rect::new(120, 7, 20, 1), Rect::new(299, 7, 1, 1)]);
    }
}
