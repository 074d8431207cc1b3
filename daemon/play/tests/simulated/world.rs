//! A desktop with one app on it, in virtual time.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use puzzled_calendar::Calendar;
use puzzled_input::{Action, Button, Chord, Interrupt, Key};
use puzzled_ipc::SharedFrame;
use puzzled_play::site::Site;
use puzzled_play::{Context, End, Focus, Goal, Image, Io, Reader, Reading, Record, play};
use puzzled_sdk::{DigitOdds, Plan, Plugin, Point, Rect, SymbolOdds};
use puzzled_testkit::TestHost;
use puzzled_vision::glyph::Glyph;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::canvas::{Canvas, WINDOW, read_digit, read_symbol};

pub const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A capture that ends this soon after a redraw may have begun before it.
const TEARS_WITHIN: Duration = ms(2);

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Key(Chord),
    /// A single one, with the left button.
    Click(Point),
    OtherClick {
        at: Point,
        button: Button,
        count: u8,
    },
    Drag {
        from: Point,
        to: Point,
    },
    HeldKey {
        at: Point,
        key: Key,
    },
    CtrlClick(Point),
    /// Only for an app that follows the pointer.
    Hover(Point),
}

pub trait App: Clone {
    fn take(&mut self, input: Input, now: Duration);

    /// Changes whenever the picture does by itself.
    fn phase(&self, now: Duration) -> u128;

    fn paint(&self, canvas: &mut Canvas, now: Duration);

    /// What a faultless plugin makes of the picture.
    fn plan(&self) -> Plan;

    /// Whether a board is showing that the user did not ask to be played.
    fn shows_other_board(&self) -> bool;

    /// How much later than usual the latest input shows, unless a later one redraws the app first.
    fn extra_lag(&self) -> Duration {
        Duration::ZERO
    }

    /// What shows on time, where the input's effect is late.
    fn hovered(&self, _: Input) -> Option<Self> {
        None
    }

    fn follows_pointer(&self) -> bool {
        false
    }

    fn title(&self) -> u32 {
        0
    }

    fn is_under_menu(&self, _area: Rect) -> bool {
        false
    }

    fn is_closed(&self) -> bool {
        false
    }
}

/// What lies between the daemon and the app.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// Before the app takes an input, and then before the screen shows it.
    pub input_lag: Duration,
    pub screen_lag: Duration,
    pub loss_percent: u32,
    pub seed: u64,
    /// The title has a clock in it.
    pub title_ticks: bool,
    /// The desktop says when the window is drawn on, so that it need not be polled.
    pub tells_of_drawing: bool,
    /// A capture that meets a redraw has the older picture above this row.
    pub tears_at: Option<i32>,
    /// Another window lies over the board from then on.
    pub covered_from: Option<Duration>,
    pub site: Site,
    pub goal: Goal,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            input_lag: ms(2),
            screen_lag: ms(14),
            loss_percent: 0,
            seed: 0,
            title_ticks: false,
            tells_of_drawing: true,
            tears_at: None,
            covered_from: None,
            site: Site::default(),
            goal: Goal::Solve,
        }
    }
}

struct World<A> {
    conditions: Conditions,
    now: Duration,
    random: Xoshiro256PlusPlus,
    app: A,
    /// It reads the frames, in place of the app's own account.
    plugin: Option<Calendar>,
    inputs: VecDeque<(Duration, Input)>,
    redraws: VecDeque<(Duration, A)>,
    shown: A,
    /// What was shown before and when that ended, until the next capture.
    replaced: Option<(Duration, A)>,
    /// The picture of `shown` in one phase, and the parts of it that have been captured.
    picture: Option<(u128, Canvas, HashMap<Rect, Image>)>,
    /// How often it has been replaced, and that count and its phase after the last wait or input.
    redraw_count: usize,
    told: (usize, u128),
    /// The window when its changes were last asked for.
    mirror: Option<Image>,
    title: (u32, u64),
    sent: Vec<Input>,
    strays: usize,
    /// When the board changed.
    changes: Vec<Duration>,
}

impl<A: App> World<A> {
    fn advance(&mut self, time: Duration) {
        self.now += time;
        while let Some((due, input)) = self.inputs.pop_front_if(|(due, _)| *due <= self.now) {
            let before = self.app.plan().board;
            let hovered = self.app.hovered(input);
            self.redraws.extend(hovered.map(|app| (due + self.conditions.screen_lag, app)));
            self.app.take(input, due);
            self.changes.extend((self.app.plan().board != before).then_some(due));
            let shows = due + self.conditions.screen_lag + self.app.extra_lag();
            self.redraws.retain(|(earlier, _)| *earlier <= shows);
            self.redraws.push_back((shows, self.app.clone()));
        }
        while let Some((due, app)) = self.redraws.pop_front_if(|(due, _)| *due <= self.now) {
            self.replaced = Some((due, std::mem::replace(&mut self.shown, app)));
            self.picture = None;
            self.redraw_count += 1;
        }
    }

    /// Whether the picture has changed since the last call.
    fn take_drawing(&mut self) -> bool {
        let drawn = (self.redraw_count, self.shown.phase(self.now));
        std::mem::replace(&mut self.told, drawn) != drawn
    }

    fn take_torn_picture(&mut self) -> Option<Canvas> {
        let (_, older) = self.replaced.take().filter(|(at, _)| self.now - *at <= TEARS_WITHIN)?;
        let row = self.conditions.tears_at?;
        let [above, mut torn] = [&older, &self.shown].map(|app| {
            let mut canvas = Canvas::new();
            app.paint(&mut canvas, self.now);
            canvas
        });
        torn.copy_rows_above(row, &above);
        Some(torn)
    }

    fn point_at(&mut self, at: Point) {
        if self.app.follows_pointer() {
            self.inputs.push_back((self.now + self.conditions.input_lag, Input::Hover(at)));
        }
    }

    /// As the desktop's own guard does.
    fn check_window(&mut self) -> Result<(), Interrupt> {
        let clock = if self.conditions.title_ticks { self.now.as_secs() } else { 0 };
        let title = (self.shown.title(), clock);
        if self.shown.is_closed() {
            Err(Interrupt::WindowClosed)
        } else if std::mem::replace(&mut self.title, title) != title {
            Err(Interrupt::Disturbed)
        } else {
            Ok(())
        }
    }
}

fn cut(canvas: &Canvas, area: Rect) -> Result<Image, Interrupt> {
    let part = canvas.frame().crop(area).ok_or(Interrupt::OutsideTarget)?;
    let bytes = Vec::from_iter(part.rows()).concat();
    Ok(Image::new(SharedFrame::new(bytes.as_flattened(), part.width(), part.height()).unwrap()))
}

struct Handle<A>(Rc<RefCell<World<A>>>);

impl<A: App> Io for Handle<A> {
    fn capture(&mut self, area: Rect) -> Result<Image, Interrupt> {
        let world = &mut *self.0.borrow_mut();
        world.advance(Duration::from_micros(500));
        world.check_window()?;
        if let Some(torn) = world.take_torn_picture() {
            return cut(&torn, area);
        }
        let phase = world.shown.phase(world.now);
        world.picture.take_if(|(painted, ..)| *painted != phase);
        let (_, canvas, parts) = world.picture.get_or_insert_with(|| {
            let mut canvas = Canvas::new();
            world.shown.paint(&mut canvas, world.now);
            (phase, canvas, HashMap::new())
        });
        Ok(match parts.entry(area) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(cut(canvas, area)?).clone(),
        })
    }

    fn await_drawing(&mut self, limit: Duration) -> Result<bool, Interrupt> {
        let world = &mut *self.0.borrow_mut();
        let deadline = world.now + limit;
        while world.conditions.tells_of_drawing && !world.take_drawing() && world.now < deadline {
            world.advance(ms(1).min(deadline - world.now));
        }
        Ok(world.conditions.tells_of_drawing)
    }

    fn changes(&mut self, ignored: Rect) -> Result<Vec<Rect>, Interrupt> {
        let later = self.capture(WINDOW)?;
        let earlier = self.0.borrow_mut().mirror.replace(later.clone()).unwrap_or(later.clone());
        let rows = (0..).zip(earlier.frame().rows().zip(later.frame().rows()));
        let mut runs = Vec::new();
        for (y, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
            let is_changed = |x: &i32| {
                old[*x as usize] != new[*x as usize] && !ignored.contains(Point { x: *x, y })
            };
            let columns = Vec::from_iter((0..WINDOW.width).filter(is_changed));
            let unbroken = columns.chunk_by(|left, right| right - left == 1);
            runs.extend(unbroken.map(|run| Rect::new(run[0], y, run.len() as i32, 1)));
        }
        Ok(runs)
    }

    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt> {
        let world = &mut *self.0.borrow_mut();
        world.take_drawing();
        for action in actions {
            world.check_window()?;
            let input = match *action {
                Action::Key(key) => Input::Key(key.into()),
                Action::Chord(chord) => Input::Key(chord),
                Action::Click { at, button: Button::Left, count: 1, .. } => Input::Click(at),
                Action::Click { at, button, count, .. } => Input::OtherClick { at, button, count },
                Action::Drag { from, to, .. } => Input::Drag { from, to },
                Action::KeyWhileHeld { at, chord } => Input::HeldKey { at, key: chord.key },
                Action::CtrlClick(at) => Input::CtrlClick(at),
                Action::Hover(at) => {
                    world.point_at(at);
                    continue;
                }
            };
            world.sent.push(input);
            world.strays += usize::from(world.shown.shows_other_board());
            if world.random.random_range(0..100) >= world.conditions.loss_percent {
                world.inputs.push_back((world.now + world.conditions.input_lag, input));
            }
            if let Action::Click { rest, .. } | Action::Drag { rest, .. } = *action {
                world.point_at(rest);
            }
            world.advance(Duration::from_micros(200));
        }
        Ok(())
    }

    fn is_covered(&mut self, area: Rect) -> Result<bool, Interrupt> {
        let world = self.0.borrow();
        let is_under_window = world.conditions.covered_from.is_some_and(|from| world.now >= from);
        Ok(is_under_window || world.shown.is_under_menu(area))
    }

    fn is_user_busy(&mut self) -> Result<bool, Interrupt> {
        Ok(false)
    }

    fn follow_focus(&mut self) -> Result<Option<Focus>, Interrupt> {
        Ok(None)
    }

    fn now(&self) -> Duration {
        self.0.borrow().now
    }

    fn sleep(&mut self, time: Duration) {
        self.0.borrow_mut().advance(time);
    }
}

impl<A: App> Reader for Handle<A> {
    /// The frame is always the latest capture.
    fn plan(&mut self, frame: &SharedFrame) -> anyhow::Result<Plan> {
        let read =
            |plugin: &mut Calendar| plugin.plan(frame.frame(), &TestHost::default()).unwrap();
        let plan = self.0.borrow_mut().plugin.as_mut().map(read);
        let plan = plan.unwrap_or_else(|| self.0.borrow().shown.plan());
        plan.check(WINDOW).unwrap();
        self.sleep(ms(20));
        Ok(plan)
    }

    fn sent(&mut self, count: usize) -> anyhow::Result<()> {
        self.0.borrow_mut().plugin.iter_mut().for_each(|plugin| plugin.sent(count));
        Ok(())
    }

    fn digits(&mut self, glyphs: &[Glyph]) -> anyhow::Result<Vec<DigitOdds>> {
        Ok(glyphs.iter().map(read_digit).collect())
    }

    fn symbols(&mut self, glyphs: &[Glyph]) -> anyhow::Result<Vec<SymbolOdds>> {
        Ok(glyphs.iter().map(read_symbol).collect())
    }
}

pub struct Played<A> {
    /// Once it has taken all the input.
    pub app: A,
    pub record: Record,
    pub time: Duration,
    /// The times in which the board did not change.
    pub gaps: Vec<Duration>,
    pub sent: Vec<Input>,
    /// Inputs that were sent while another board was on the screen.
    pub strays: usize,
}

impl<A> Played<A> {
    /// The end as a word, or the message.
    pub fn outcome(&self) -> String {
        match &self.record.end {
            Ok(end) => format!("{end:?}"),
            Err(stop) => stop.to_string(),
        }
    }

    pub fn end(&self) -> Option<End> {
        self.record.end.as_ref().ok().copied()
    }

    #[track_caller]
    pub fn assert_outcome(&self, part: &str) {
        assert!(self.outcome().contains(part), "expected {part:?}, and got {:?}", self.outcome());
        assert_eq!(self.strays, 0, "input went to another board");
    }
}

pub fn run<A: App>(app: A, conditions: Conditions) -> Played<A> {
    run_with(app, conditions, None)
}

pub fn run_with<A: App>(app: A, conditions: Conditions, plugin: Option<Calendar>) -> Played<A> {
    let world = Rc::new(RefCell::new(World {
        now: Duration::ZERO,
        random: Xoshiro256PlusPlus::seed_from_u64(conditions.seed),
        conditions: conditions.clone(),
        shown: app.clone(),
        replaced: None,
        app,
        plugin,
        inputs: VecDeque::new(),
        redraws: VecDeque::new(),
        picture: None,
        redraw_count: 0,
        told: (0, 0),
        mirror: None,
        title: (0, 0),
        sent: Vec::new(),
        strays: 0,
        changes: vec![Duration::ZERO],
    }));
    let mut io = Handle(world.clone());
    let mut reader = Handle(world.clone());
    let image = io.capture(WINDOW).unwrap();
    let opening = Reading { plan: reader.plan(&image).unwrap(), image };
    let context = Context {
        io: &mut io,
        reader: &mut reader,
        site: &conditions.site,
        response: ms(3000),
        sees_window: true,
        sees_focus: true,
    };
    let record = play(context, opening.into(), conditions.goal);
    let mut world = world.borrow_mut();
    let time = world.now;
    world.changes.push(time);
    let gaps = world.changes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    world.advance(ms(10_000));
    Played {
        app: world.app.clone(),
        record,
        time,
        gaps,
        sent: world.sent.clone(),
        strays: world.strays,
    }
}
