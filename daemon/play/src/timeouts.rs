//! How long the loop waits, and for what.

use std::time::Duration;

/// Two screen refreshes with no change mean that an animation has ended.
pub const STILL: Duration = Duration::from_millis(35);

/// A new title can come well before the picture that goes with it.
const AFTER_DISTURBANCE: Duration = Duration::from_millis(200);

/// Most apps answer within a few refreshes, even on a busy machine.
const QUICK_ANSWER: Duration = Duration::from_millis(100);

/// An answer is overdue after this long, however quick the app has been.
const SOONEST_OVERDUE: Duration = Duration::from_millis(500);

const SOONEST_GIVING_UP: Duration = Duration::from_secs(9);

/// The waits of one play. They start as shares of the user's limit, and then follow the app.
#[derive(Clone, Copy)]
pub struct Timeouts {
    response: Duration,
    /// The longest that the app has been seen to take.
    slowest: Option<Duration>,
    latest: Duration,
}

impl Timeouts {
    pub fn new(response: Duration) -> Self {
        Self { response, slowest: None, latest: Duration::ZERO }
    }

    pub fn note_answer(&mut self, after: Duration) {
        self.slowest = self.slowest.max(Some(after));
        self.latest = after;
    }

    /// No answer is likely before this, and a look would take the processor from the app.
    pub fn before_answer(self) -> Duration {
        (self.latest / 2).min(STILL / 4)
    }

    /// For an answer that must come. After this, the input counts as lost.
    pub fn response(self) -> Duration {
        self.response
    }

    /// For an answer that should come, where it is safe to try something else without it.
    pub fn overdue(self) -> Duration {
        match self.slowest {
            Some(slowest) => (8 * slowest).max(SOONEST_OVERDUE).min(self.response),
            None => self.response / 3,
        }
    }

    /// What is left of [`response`](Self::response) then.
    pub fn after_overdue(self) -> Duration {
        self.response - self.overdue()
    }

    /// For an answer that may rightly never come.
    pub fn optional(self) -> Duration {
        match self.slowest {
            Some(slowest) => (3 * slowest).max(QUICK_ANSWER).min(self.response / 3),
            None => self.response / 10,
        }
    }

    /// The same, where a late answer would make the next input harmful.
    pub fn late_answer(self) -> Duration {
        self.optional().max(self.response / 5)
    }

    /// For a first try whose late answer a later step would notice.
    pub fn first_try(self) -> Duration {
        self.optional().min(QUICK_ANSWER)
    }

    /// For a gesture that may not be the app's. One that takes double clicks holds a click back.
    pub fn trial(self) -> Duration {
        self.response / 5
    }

    /// For an animation to end, and for a surprising picture to prove that it stays.
    pub fn animation(self) -> Duration {
        self.response / 6
    }

    /// For the window to show what a disturbance did, and what was still on its way.
    pub fn after_disturbance(self) -> Duration {
        self.optional().max(AFTER_DISTURBANCE)
    }

    /// For a board to come back from under a moving piece, after the last move.
    pub fn hidden_by_move(self) -> Duration {
        self.response / 4
    }

    /// For a cell to come back from under a message that goes by itself.
    pub fn hidden_by_message(self) -> Duration {
        self.response * 2 / 3
    }

    /// For a board to come back from under a flash, before it is read again or given up.
    pub fn hidden_by_flash(self) -> Duration {
        self.response / 30
    }

    /// For a dialog to open or close after a step, and for the picture to rest then.
    pub fn dialog(self) -> Duration {
        self.response / 3
    }

    /// After this long with no digit entered, the play ends, whatever it is waiting for. A watch
    /// for a caret or a clock takes its time however short the user's limit is.
    pub fn give_up(self) -> Duration {
        (self.response * 3).max(SOONEST_GIVING_UP)
    }

    /// After this long with no progress, no further round is begun.
    pub fn no_progress(self) -> Duration {
        self.response * 3 / 2
    }
}
