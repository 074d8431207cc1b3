//! The guard on a scripted desktop: something happens after the first key, then what was sent.

use std::cell::Cell;

use super::*;
use crate::traits::Result;
use crate::{Button, Chord};

const AREA: Rect = Rect::new(100, 50, 400, 300);

#[derive(Default)]
struct Scripted {
    window: Window,
    closed: bool,
    covered: bool,
    is_region: bool,
    activity: Activity,
    /// Polls for which a modifier stays down.
    held_for: Cell<u32>,
    pointer: Point,
    /// Polls for which the window manager holds the last click, and where that was.
    frozen: Cell<(u32, Point)>,
    after_key: Option<fn(&mut Self)>,
    after_press: Option<fn(&mut Self)>,
    cannot_click: bool,
    /// The white pixels of a black screen, and what the desktop says has been drawn.
    lit: Vec<Point>,
    drawn: Option<Rect>,
    /// Where the pointer has been sent.
    path: Vec<Point>,
    sent: Vec<String>,
}

impl Session for Scripted {
    fn abilities(&self) -> Abilities {
        Abilities { sees_window: !self.is_region, ..Abilities::full("a script".into()) }
    }
}

impl Screen for Scripted {
    fn capture(&self, area: Rect) -> Result<SharedFrame> {
        let rows = area.y..area.bottom();
        let places = rows.flat_map(|y| (area.x..area.right()).map(move |x| Point { x, y }));
        let pixels =
            Vec::from_iter(places.flat_map(|at| [255 * u8::from(self.lit.contains(&at)); 4]));
        Ok(SharedFrame::new(&pixels, area.width as usize, area.height as usize).unwrap())
    }

    fn take_drawn(&mut self, _: Rect) -> Result<Option<Rect>> {
        Ok(self.drawn.take())
    }

    fn show(&mut self, _: &SharedFrame, _: Rect, _: &str, _: Until) -> Result<()> {
        Err(DesktopError("no screen".into()))
    }

    fn fingerprint(&self, _: Rect) -> Result<u64> {
        Err(DesktopError("no screen".into()))
    }

    fn notify(&mut self, _: &str, _: &str) {}

    fn hide(&mut self) {}

    fn stay_awake(&self) -> Result<()> {
        Ok(())
    }
}

impl Windows for Scripted {
    fn focused(&self) -> Result<Option<Window>> {
        Ok((!self.closed).then(|| self.window.clone()))
    }

    fn exists(&self, _: u64) -> Result<bool> {
        Ok(!self.closed)
    }

    fn is_on_top_at(&self, _: u64, _: Point) -> Result<bool> {
        Ok(!self.covered)
    }
}

impl Input for Scripted {
    fn prepare(&mut self) -> Result<()> {
        Ok(())
    }

    fn has_key(&self, _: Key) -> bool {
        true
    }

    fn tap(&mut self, Chord { key, .. }: Chord) -> Result<()> {
        let overtakes = if self.frozen.get().0 > 0 { " before the click" } else { "" };
        self.sent.push(format!("{key:?}{overtakes}"));
        if let Some(event) = self.after_key.take() {
            event(self);
        }
        Ok(())
    }

    fn hold(&mut self, is_down: bool) -> Result<()> {
        let verb = if is_down { "press" } else { "release" };
        self.sent.push(format!("{verb} {} {}", self.pointer.x, self.pointer.y));
        if let Some(event) = self.after_press.take() {
            event(self);
        }
        Ok(())
    }

    fn hold_ctrl(&mut self, is_down: bool) -> Result<()> {
        let overtakes = if self.frozen.get().0 > 0 { " before the click" } else { "" };
        self.sent.push(format!("ctrl {}{overtakes}", if is_down { "down" } else { "up" }));
        Ok(())
    }

    fn click(&mut self, _: Button) -> Result<()> {
        if self.cannot_click {
            return Err(DesktopError("no mouse".into()));
        }
        self.sent.push(format!("click {} {}", self.pointer.x, self.pointer.y));
        self.frozen.set((3, self.pointer));
        Ok(())
    }

    fn move_pointer(&mut self, to: Point) -> Result<()> {
        if let (1.., at) = self.frozen.get() {
            assert!(to.x.abs_diff(at.x) + to.y.abs_diff(at.y) <= 1, "the click became a drag");
        }
        self.pointer = to;
        self.path.push(to);
        Ok(())
    }

    fn pointer(&self) -> Result<Point> {
        let (polls, at) = self.frozen.get();
        self.frozen.set((polls.saturating_sub(1), at));
        Ok(if polls > 0 { at } else { self.pointer })
    }
}

impl User for Scripted {
    fn watch(&mut self) -> Result<()> {
        self.activity = Activity::default();
        Ok(())
    }

    fn activity(&self) -> Result<Activity> {
        let polls = self.held_for.replace(self.held_for.get().saturating_sub(1));
        Ok(Activity { holding: polls > 0, holding_key: polls > 0, ..self.activity })
    }

    fn idle(&self) -> Duration {
        Duration::MAX
    }

    fn take_clicks(&mut self, _: bool) -> Vec<Point> {
        Vec::new()
    }

    fn expect_press(&mut self, _: Option<Key>) {}
}

fn guard(backend: Scripted) -> Guard<Scripted> {
    let mut guard =
        Guard::new(Scripted { window: Window { area: AREA, ..Window::default() }, ..backend });
    guard.begin(Duration::from_secs(60)).unwrap();
    guard
}

fn click(x: i32, y: i32) -> Action {
    Action::Click { at: Point { x, y }, button: Button::Left, count: 1, rest: Point::default() }
}

fn drag_to(x: i32, y: i32) -> Action {
    Action::Drag { from: Point { x: 10, y: 10 }, to: Point { x, y }, rest: Point::default() }
}

#[test]
fn changes_are_sought_where_the_desktop_has_drawn_if_that_includes_the_board() {
    let board = Rect::new(40, 40, 100, 100);
    let on_screen = |part: Rect| part.shifted(AREA.x, AREA.y);
    let [on_board, beside, far] =
        [[50, 50], [150, 60], [390, 290]].map(|[x, y]| Rect::new(x, y, 1, 1));
    let cases = [
        (Some(on_board.union(beside)), vec![beside]),
        (Some(beside), vec![beside, far]),
        (None, vec![beside, far]),
    ];
    for (drawn, changes) in cases {
        let mut guard = guard(Scripted::default());
        assert_eq!(guard.changes(board), Ok(Vec::new()));
        guard.backend.lit = [on_board, beside, far].map(|dot| on_screen(dot).centre()).into();
        guard.backend.drawn = drawn.map(on_screen);
        assert_eq!(guard.changes(board), Ok(changes));
    }
}

#[test]
fn a_drag_lets_go_exactly_at_its_end() {
    let mut guard = guard(Scripted::default());
    guard.send(&[drag_to(203, 5)]).unwrap();
    assert_eq!(guard.backend.sent, ["press 110 60", "release 303 55"]);
}

#[test]
fn a_held_key_comes_between_the_press_and_the_release() {
    let mut guard = guard(Scripted::default());
    let held = Action::KeyWhileHeld { at: Point { x: 0, y: 10 }, chord: Key::Down.into() };
    guard.send(&[held]).unwrap();
    assert_eq!(guard.backend.sent, ["press 100 60", "Down", "release 100 60"]);
}

#[test]
fn a_drag_starts_with_a_short_step() {
    let mut guard = guard(Scripted::default());
    guard.send(&[drag_to(310, 10)]).unwrap();
    let across = Vec::from_iter(guard.backend.path.iter().map(|at| at.x));
    assert_eq!(across[..4], [110, 109, 118, 210]);
}

#[test]
fn each_event_stops_a_held_key_and_the_button_comes_up() {
    type Event = fn(&mut Scripted);
    let events: [(Event, Interrupt); 4] = [
        (|desktop| desktop.activity.aborted = true, Interrupt::Aborted),
        (|desktop| desktop.activity.took_over = true, Interrupt::TakenOver),
        (|desktop| desktop.held_for.set(3), Interrupt::Disturbed),
        (|desktop| desktop.window.id = 2, Interrupt::FocusLost),
    ];
    for (event, interrupt) in events {
        let mut guard = guard(Scripted { after_press: Some(event), ..Scripted::default() });
        let held = Action::KeyWhileHeld { at: Point { x: 0, y: 10 }, chord: Key::Down.into() };
        assert_eq!(guard.send(&[held]), Err(interrupt));
        assert_eq!(guard.backend.sent, ["press 100 60", "release 108 60"]);
    }
}

#[test]
fn ctrl_comes_up_after_its_click_has_arrived_or_failed() {
    let click = [Action::CtrlClick(Point { x: 10, y: 10 })];
    let mut working = guard(Scripted::default());
    working.send(&click).unwrap();
    assert_eq!(working.backend.sent, ["ctrl down", "click 110 60", "ctrl up"]);
    let mut broken = guard(Scripted { cannot_click: true, ..Scripted::default() });
    assert!(broken.send(&click).is_err());
    assert_eq!(broken.backend.sent, ["ctrl down", "ctrl up"]);
    let mut covered = guard(Scripted { covered: true, ..Scripted::default() });
    assert_eq!(covered.send(&click), Err(Interrupt::OutsideTarget));
    assert!(covered.backend.sent.is_empty());
}

#[test]
fn each_event_stops_the_very_next_key() {
    type Event = fn(&mut Scripted);
    let events: [(Event, Interrupt); 7] = [
        (|desktop| desktop.activity.aborted = true, Interrupt::Aborted),
        (|desktop| desktop.activity.took_over = true, Interrupt::TakenOver),
        (|desktop| desktop.held_for.set(3), Interrupt::Disturbed),
        (|desktop| desktop.window.id = 2, Interrupt::FocusLost),
        (|desktop| desktop.window.area.x += 1, Interrupt::WindowMoved),
        (|desktop| desktop.window.title = "Mail".into(), Interrupt::Disturbed),
        (|desktop| desktop.closed = true, Interrupt::WindowClosed),
    ];
    for (event, expected) in events {
        let mut guard = guard(Scripted { after_key: Some(event), ..Scripted::default() });
        assert_eq!(
            guard.send(&[Action::Key(Key::Left), Action::Key(Key::Digit(5))]),
            Err(expected)
        );
        assert_eq!(guard.backend.sent, ["Left"]);
    }
}

#[test]
fn a_move_of_the_mouse_ends_only_a_play_that_nobody_asked_for() {
    for (is_unasked, expected) in [(false, Ok(())), (true, Err(Interrupt::TakenOver))] {
        let mut guard = guard(Scripted {
            after_key: Some(|desktop| desktop.pointer.x += 1),
            ..Scripted::default()
        });
        guard.set_input_style(InputStyle { is_unasked, ..InputStyle::default() }).unwrap();
        assert_eq!(guard.send(&[Action::Key(Key::Left); 2]), expected);
    }
}

#[test]
fn a_modifier_that_stays_down_means_no_input() {
    let mut guard = Guard::new(Scripted { held_for: Cell::new(u32::MAX), ..Scripted::default() });
    assert_eq!(guard.begin(Duration::ZERO), Err(Interrupt::KeysHeld));
    assert!(guard.send(&[Action::Key(Key::Left)]).is_err());
    assert!(guard.backend.sent.is_empty());
}

#[test]
fn a_key_waits_for_the_click_before_it_and_the_pointer_goes_home() {
    let home = Point { x: 7, y: 9 };
    let mut guard = guard(Scripted { pointer: home, ..Scripted::default() });
    guard.send(&[click(10, 20), Action::Key(Key::Digit(5))]).unwrap();
    guard.end();
    assert_eq!(guard.backend.sent, ["click 110 70", "Digit(5)"]);
    assert_eq!(guard.backend.pointer, home);
}

#[test]
fn no_click_falls_outside_the_window_or_on_one_above_it() {
    for (covered, action) in [
        (false, click(400, 0)),
        (false, click(0, -1)),
        (true, click(5, 5)),
        (false, drag_to(5, 300)),
    ] {
        let mut guard = guard(Scripted { covered, ..Scripted::default() });
        assert_eq!(guard.send(&[action]), Err(Interrupt::OutsideTarget));
        assert!(guard.backend.sent.is_empty());
    }
}

#[test]
fn in_a_region_no_key_goes_out_before_a_click_of_this_play() {
    let mut guard = guard(Scripted { is_region: true, ..Scripted::default() });
    let key = Action::Key(Key::Left);
    assert_eq!(guard.send(&[key]), Err(Interrupt::KeyboardUnseen));
    guard.send(&[click(10, 20), key]).unwrap();
    guard.begin(Duration::ZERO).unwrap();
    assert_eq!(guard.send(&[key]), Err(Interrupt::KeyboardUnseen));
    assert_eq!(guard.backend.sent, ["click 110 70", "Left"]);
}
