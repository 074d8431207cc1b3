//! The guard's waits for the board to answer, and to come to rest.

use std::time::Duration;

use puzzled_sdk::Frame;

use super::{BoardGuard, CheckedView, FRESH, LONGEST_PAUSE};
use crate::Stop;
use crate::timeouts::STILL;
use crate::view::View;

/// The last, faint steps of a fade take less than this.
const END_OF_FADE: Duration = Duration::from_millis(200);

/// Terminals take two clicks this close in time for a double click, some however far apart.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

impl BoardGuard<'_> {
    /// The first view of the board in its place that `is_awaited`; `None` if none comes in time.
    pub fn until(
        &mut self,
        limit: Duration,
        mut is_awaited: impl FnMut(&View) -> bool,
    ) -> Result<Option<View>, Stop> {
        let fresh = self.fresh_look().filter(|look| look.intact.is_some());
        if let Some(look) = fresh.filter(|look| is_awaited(&look.view)) {
            return Ok(Some(look.view.clone()));
        }
        let mut last_seen = self.now();
        let found = self.poll(limit, |guard| {
            let patience = guard.timeouts.hidden_by_flash();
            let look = guard.refresh()?;
            if look.intact.is_some() {
                last_seen = look.at;
                Ok(is_awaited(&look.view).then(|| look.view.clone()))
            } else if look.at - last_seen >= patience {
                Err(Stop::BoardChanged)
            } else {
                Ok(None)
            }
        })?;
        let is_in_place = self.latest.as_ref().is_some_and(|look| look.intact.is_some());
        if is_in_place { Ok(found) } else { Err(Stop::BoardChanged) }
    }

    /// As [`until`](Self::until), after the last digit. A banner that hides a part of the board ends
    /// it early, since an app may show that before it draws the digit.
    pub fn until_or_banner(
        &mut self,
        limit: Duration,
        before: &View,
        is_awaited: impl Fn(&View) -> bool,
    ) -> Result<Option<View>, Stop> {
        let ended = self.poll(limit, |guard| {
            let view = guard.look()?;
            Ok(if is_awaited(&view) {
                Some(Some(view))
            } else {
                guard.shows_banner(&view, before).then_some(None)
            })
        })?;
        Ok(ended.flatten())
    }

    /// Whether a board that is hidden shows again in time, but for a cell with a caret or a highlight.
    pub fn comes_back(&mut self, limit: Duration) -> Result<bool, Stop> {
        let is_back = |guard: &mut Self| {
            let view = guard.refresh()?.view.clone();
            Ok((guard.missing_landmarks(&view) <= Some(1)).then_some(()))
        };
        Ok(!limit.is_zero() && self.poll(limit, is_back)?.is_some())
    }

    /// The first view in which nothing is drawn over the cell; `None` if none comes in time.
    pub fn until_uncovered(&mut self, cell: usize, limit: Duration) -> Result<Option<View>, Stop> {
        self.poll(limit, |guard| {
            let view = guard.look()?;
            Ok((!guard.is_overdrawn(&view, cell)).then_some(view))
        })
    }

    /// The board as it is now.
    pub fn look(&mut self) -> Result<View, Stop> {
        self.until(self.timeouts.response(), |_| true)?.ok_or(Stop::BoardChanged)
    }

    /// As [`look`](Self::look), but never from the capture before. That may have met a redraw,
    /// and show only a part of it.
    pub fn look_anew(&mut self) -> Result<View, Stop> {
        self.refresh()?;
        self.look()
    }

    pub(super) fn fresh_look(&self) -> Option<&CheckedView> {
        self.latest.as_ref().filter(|look| look.at > self.last_sent && self.now() - look.at < FRESH)
    }

    /// How long the picture must stay the same to count as still.
    pub fn stillness(&self) -> Duration {
        if self.site.animates { STILL } else { Duration::ZERO }
    }

    /// How long the board has been seen as it is, with nothing sent.
    fn time_at_rest(&self) -> Duration {
        let at_rest = |look: &CheckedView| look.at.saturating_sub(look.since.max(self.last_sent));
        self.latest.as_ref().map_or(Duration::ZERO, at_rest)
    }

    /// The board once it has stopped changing, or as it is if it never does.
    pub fn still(&mut self) -> Result<View, Stop> {
        let started = self.now();
        let give_up = started + self.timeouts.animation();
        let mut view = self.look()?;
        let mut unproven = self.stillness().saturating_sub(self.time_at_rest());
        while self.now() < give_up
            && let Some(next) = self.until(unproven, |next| !next.is_nearly(&view))?
        {
            view = next;
            unproven = self.stillness();
            self.has_faded |= self.now() - started > FRESH;
        }
        let mut now = self.look()?;
        let mut is_changing = !now.same_pixels(&view);
        // The faint end of a fade stops soon, and a pulse does not.
        let faded = self.now() + END_OF_FADE;
        while is_changing && !self.pulses && self.now() < faded {
            let next = self.until(self.stillness(), |next| !next.same_pixels(&now))?;
            is_changing = next.is_some();
            now = next.unwrap_or(now);
        }
        self.pulses = is_changing;
        self.has_faded |= !now.same_pixels(&view);
        Ok(now)
    }

    /// Watches one cell until it differs from `view`, for as long as a quick app takes. A look at
    /// the whole board would take the processor from the app.
    pub fn await_redraw(&mut self, cell: usize, view: &View) -> Result<(), Stop> {
        let is_as_before = |now: Frame<'_>| now.rows().eq(view.pixels_of(cell).rows());
        if self.fresh_look().is_some_and(|look| !is_as_before(look.view.pixels_of(cell))) {
            return Ok(());
        }
        self.let_app_answer()?;
        let rect = self.cells()[cell].rect;
        let redrawn = self.poll(STILL, |guard| {
            let is_same = is_as_before(guard.capture(rect)?.frame());
            Ok((!is_same).then_some(()))
        });
        redrawn.map(drop)
    }

    /// For how long a click could still make a double click with the last one.
    pub fn time_to_single_click(&self) -> Duration {
        self.last_click.map_or(Duration::ZERO, |at| (at + DOUBLE_CLICK).saturating_sub(self.now()))
    }

    /// Holds the first look back until the app may have answered the latest input.
    pub fn let_app_answer(&mut self) -> Result<(), Stop> {
        let left = |guard: &Self, wait| (guard.last_sent + wait).saturating_sub(guard.now());
        if !self.io.await_drawing(left(self, LONGEST_PAUSE))? {
            self.sleep(left(self, self.timeouts.before_answer()));
        }
        Ok(())
    }
}
