//! The board guard: the only way for a driver to look or to send. It lets input through only while
//! the board that was last read is in its place.

mod dialog;
mod landmarks;
mod motion;
mod sending;
mod waiting;

use std::rc::Rc;
use std::time::Duration;

use puzzled_input::Interrupt;
use puzzled_sdk::{Cell, Point, Rect};
use puzzled_vision::glyph::Glyph;

use crate::alphabet::Alphabet;
use crate::intent::is_entries;
use crate::site::Site;
use crate::timeouts::Timeouts;
use crate::view::View;
use crate::{Image, Io, Reader, Reading, Stop};
pub use landmarks::Intact;
use landmarks::Landmarks;
pub use motion::Motion;

/// A look that is older than this says nothing about the board now.
const FRESH: Duration = Duration::from_millis(10);
/// The pauses between two looks grow from the first to the second, as an answer gets less likely.
/// Where the desktop tells of drawing, each is the longest, and that ends it.
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(16);

/// What a play works with.
pub struct Context<'a> {
    pub io: &'a mut dyn Io,
    pub reader: &'a mut dyn Reader,
    pub site: &'a Site,
    /// How long the app may take to answer.
    pub response: Duration,
    /// Whether the frame is one window. If not, it is a region that may hold others too.
    pub sees_window: bool,
    /// Whether the desktop stops input when the window loses the focus.
    pub sees_focus: bool,
}

/// The last pixel of the board's margin. Some desktops draw the pointer into their captures, and
/// from there its arrow lies off the board.
pub fn resting_place(area: Rect) -> Point {
    Point { x: area.right() - 1, y: area.bottom() - 1 }
}

/// Calls `probe` until it has a value, and once more after `limit`.
pub fn poll<S, T>(
    state: &mut S,
    io: impl Fn(&mut S) -> &mut dyn Io,
    limit: Duration,
    mut probe: impl FnMut(&mut S) -> Result<Option<T>, Stop>,
) -> Result<Option<T>, Stop> {
    let started = io(state).now();
    loop {
        let waited = io(state).now() - started;
        let found = probe(state)?;
        if found.is_some() || waited >= limit {
            return Ok(found);
        }
        let io = io(state);
        let left = limit.saturating_sub(io.now() - started);
        if !io.await_drawing(left.min(LONGEST_PAUSE))? {
            io.sleep((waited / 16).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }
}

pub struct BoardGuard<'a> {
    io: &'a mut dyn Io,
    reader: &'a mut dyn Reader,
    pub site: &'a Site,
    pub sees_window: bool,
    pub sees_focus: bool,
    pub timeouts: Timeouts,
    /// What changes in the window with no input.
    pub motion: Motion,
    /// The board was still changing a little when it was last waited for.
    pub pulses: bool,
    /// It has been seen to go on changing after its first answer.
    pub has_faded: bool,
    /// Where a driver has opened a pop-over, which may hide landmarks.
    pub pop_over: Option<Rect>,
    opening: Rc<Reading>,
    board: Board,
    latest: Option<CheckedView>,
    last_sent: Duration,
    last_key: Option<Duration>,
    last_click: Option<Duration>,
    last_answer: Duration,
    last_progress: Duration,
    /// The play is not given up before this, because a digit is being taken back.
    busy_until: Duration,
    /// A new title or a held key has been seen since the board was read.
    is_disturbed: bool,
}

/// The board as it was last read.
struct Board {
    reading: Rc<Reading>,
    area: Rect,
    /// The cells, relative to `area`.
    places: Rc<[Rect]>,
    /// `None` where pieces move, and only the margin around them stays.
    landmarks: Option<Landmarks>,
}

struct CheckedView {
    view: View,
    /// When it was first seen, and when last.
    since: Duration,
    at: Duration,
    /// `None` when the board is not in its place.
    intact: Option<Intact>,
}

impl Board {
    fn of(reading: Rc<Reading>) -> Self {
        let area = reading.surroundings();
        let cells = reading.plan.cells.iter();
        let places = cells.map(|cell| cell.rect.shifted(-area.x, -area.y)).collect();
        let landmarks = is_entries(&reading.plan).then(|| Landmarks::of(&reading));
        Self { reading, area, places, landmarks }
    }
}

impl<'a> BoardGuard<'a> {
    pub fn new(context: Context<'a>, reading: Rc<Reading>) -> Self {
        let Context { io, reader, site, response, sees_window, sees_focus } = context;
        Self {
            last_sent: io.now(),
            last_key: None,
            last_click: None,
            last_answer: io.now(),
            last_progress: io.now(),
            busy_until: Duration::ZERO,
            io,
            reader,
            site,
            sees_window,
            sees_focus,
            timeouts: Timeouts::new(response),
            motion: Motion::new(reading.window()),
            pulses: false,
            has_faded: false,
            pop_over: None,
            opening: reading.clone(),
            board: Board::of(reading),
            latest: None,
            is_disturbed: false,
        }
    }

    /// Guards a later reading, which the loop has judged to be of the same board.
    pub fn accept(&mut self, reading: Rc<Reading>) {
        self.board = Board::of(reading);
        self.latest = None;
        self.pop_over = None;
        self.is_disturbed = false;
    }

    pub fn reading(&self) -> Rc<Reading> {
        self.board.reading.clone()
    }

    /// The reading that the play began with.
    pub fn opening(&self) -> Rc<Reading> {
        self.opening.clone()
    }

    pub fn cells(&self) -> &[Cell] {
        &self.board.reading.plan.cells
    }

    /// The board and its margin, in the window.
    pub fn area(&self) -> Rect {
        self.board.area
    }

    pub fn is_disturbed(&self) -> bool {
        self.is_disturbed
    }

    pub fn now(&self) -> Duration {
        self.io.now()
    }

    /// When a key last went out.
    pub fn last_key(&self) -> Option<Duration> {
        self.last_key
    }

    pub fn sleep(&mut self, time: Duration) {
        self.io.sleep(time);
    }

    /// Learns the app's pace from an answer to the latest input, which has just been seen.
    pub fn note_answer(&mut self) {
        self.last_answer = self.now();
        self.timeouts.note_answer(self.last_answer - self.last_sent);
    }

    pub fn since_answer(&self) -> Duration {
        self.now() - self.last_answer
    }

    /// Says that a digit has been seen to land.
    pub fn note_progress(&mut self) {
        self.last_progress = self.now();
    }

    /// Gives back the time that a method's failed trial took, up to a limit, for the next method.
    pub fn discount_trial(&mut self) {
        self.last_progress = self.now().min(self.last_progress + self.timeouts.no_progress());
    }

    pub fn allow_more_time(&mut self, time: Duration) {
        self.busy_until = self.now() + time;
    }

    pub fn since_progress(&self) -> Duration {
        self.now() - self.last_progress
    }

    /// Whether a play of entries ends in this time, unless a digit lands.
    pub fn gives_up_within(&self, time: Duration) -> bool {
        let deadline = self.busy_until.max(self.last_progress + self.timeouts.give_up());
        self.board.landmarks.is_some() && self.now() + time > deadline
    }

    pub fn alphabet(&self) -> Alphabet {
        Alphabet::of(&self.opening.plan)
    }

    /// The likeliest digit of each glyph, and its probability.
    pub fn digits(&mut self, glyphs: &[Glyph]) -> Result<Vec<(u8, f32)>, Stop> {
        self.alphabet().read(self.reader, glyphs)
    }

    pub fn report_sent(&mut self, count: usize) -> Result<(), Stop> {
        Ok(self.reader.sent(count)?)
    }

    /// Shows the plugin the whole window.
    pub fn read(&mut self) -> Result<Reading, Stop> {
        let image = self.capture_window()?;
        let mut plan = self.reader.plan(&image)?;
        // Only a play's first plan has to say which cells are givens.
        for (cell, known) in plan.cells.iter_mut().zip(self.cells()) {
            cell.fixed |= known.fixed;
        }
        Ok(Reading { plan, image })
    }

    pub fn is_covered(&mut self) -> Result<bool, Stop> {
        let board = self.board.reading.plan.bounds.unwrap_or(self.area());
        self.is_covered_in(board)
    }

    pub fn is_covered_in(&mut self, area: Rect) -> Result<bool, Stop> {
        Ok(self.io.is_covered(area)?)
    }

    pub fn capture(&mut self, area: Rect) -> Result<Image, Stop> {
        self.observe(|io| io.capture(area))
    }

    /// What has changed around the board since the last call, beyond the outline or the shadow
    /// that a selected cell may cast.
    pub fn changes_outside(&mut self) -> Result<Vec<Rect>, Stop> {
        let board = self.area().inset(-self.cells().first().map_or(0, |cell| cell.rect.height / 4));
        self.observe(|io| io.changes(board))
    }

    /// Looking does no harm, so a disturbance is only noted.
    fn observe<T>(
        &mut self,
        look: impl Fn(&mut dyn Io) -> Result<T, Interrupt>,
    ) -> Result<T, Stop> {
        if self.gives_up_within(Duration::ZERO) {
            let cause = "no way was found to enter a digit in time; if the app is slow, raise play.response_timeout_ms";
            return Err(Stop::unplayable(cause));
        }
        let captured = self.poll(self.timeouts.response(), |guard| match look(guard.io) {
            Err(Interrupt::Disturbed) => {
                guard.is_disturbed = true;
                Ok(None)
            }
            other => Ok(Some(other?)),
        })?;
        captured.ok_or(Stop::BoardChanged)
    }

    pub fn capture_window(&mut self) -> Result<Image, Stop> {
        self.capture(self.board.reading.window())
    }

    /// Calls `probe` until it has a value, or `limit` has passed.
    pub fn poll<T>(
        &mut self,
        limit: Duration,
        probe: impl FnMut(&mut Self) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        poll(self, |guard| guard.io, limit, probe)
    }

    fn refresh(&mut self) -> Result<&CheckedView, Stop> {
        let image = self.capture(self.area())?;
        let at = self.now();
        let look = match self.latest.take() {
            Some(latest) if latest.view.is_of(&image) => CheckedView { at, ..latest },
            _ => {
                let view = View::new(image, self.board.places.clone());
                tracing::trace!("the board has changed");
                CheckedView { intact: self.intactness(&view), view, since: at, at }
            }
        };
        Ok(self.latest.insert(look))
    }

    fn intactness(&self, view: &View) -> Option<Intact> {
        let Board { reading, area, landmarks, .. } = &self.board;
        match landmarks {
            Some(landmarks) => landmarks.intactness(reading, view),
            None => self.motion.keeps_rim(reading, view.pixels(), *area).then_some(Intact::Mostly),
        }
    }
}
