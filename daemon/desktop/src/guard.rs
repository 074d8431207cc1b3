//! The guard: nothing is captured or sent unless the target is as it was and the user is idle.

use std::thread::sleep;
use std::time::{Duration, Instant};

use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Point, Rect};

use crate::traits::{Input, Screen, Session, User, Windows};
use crate::{
    Abilities, Action, Button, Chord, Desktop, DesktopError, Interrupt, Key, Manner, Presence,
    Until, Window,
};

const POLL: Duration = Duration::from_millis(1);

/// How long a window manager may sit on a click.
const CLICK_DELIVERY: Duration = Duration::from_secs(5);

const DRAG_STEPS: i32 = 3;
/// A little more than a frame at 60 Hz.
const DRAG_STEP: Duration = Duration::from_millis(20);

/// Owns a backend, so that no input can go round it.
pub struct Guard<B> {
    backend: B,
    target: Option<Window>,
    patience: Duration,
    manner: Manner,
    /// Where the user had the pointer, and where we last left it.
    pointer: Option<(Point, Point)>,
    /// Whether the backend has been asked to wait for the hotkey's release, in this play.
    is_released: bool,
    /// In a region, only a click gives the keyboard to the window that shows the board.
    may_type: bool,
}

impl<B: Session + Screen + Windows + Input + User> Guard<B> {
    pub fn new(backend: B) -> Self {
        Self {
            backend,
            target: None,
            patience: Duration::ZERO,
            manner: Manner::default(),
            pointer: None,
            is_released: false,
            may_type: false,
        }
    }

    /// Returns once nothing is held down, and says whether it had to wait. It never gives up and
    /// carries on: a held modifier changes the meaning of every key.
    fn await_idle_user(&self) -> Result<bool, Interrupt> {
        let started = Instant::now();
        let mut waited = false;
        loop {
            let activity = self.backend.activity()?;
            if activity.aborted {
                return Err(Interrupt::Aborted);
            } else if activity.took_over && self.target.is_some() {
                return Err(Interrupt::TakenOver);
            } else if !activity.holding {
                return Ok(waited);
            } else if started.elapsed() >= self.patience {
                return Err(Interrupt::KeysHeld);
            }
            waited = true;
            sleep(POLL);
        }
    }

    /// Checks the window, and returns its place on the screen.
    fn check_window(&mut self) -> Result<Rect, Interrupt> {
        let target = self.target.as_mut().ok_or(Interrupt::OutsideTarget)?;
        match self.backend.focused()?.filter(|now| now.id == target.id) {
            None if self.backend.exists(target.id)? => Err(Interrupt::FocusLost),
            None => Err(Interrupt::WindowClosed),
            Some(now) if now.area != target.area => Err(Interrupt::WindowMoved),
            Some(now) if now.title != target.title => {
                // Another tab, or only a clock in the title: the board will tell.
                target.title = now.title;
                Err(Interrupt::Disturbed)
            }
            Some(now) => Ok(now.area),
        }
    }

    fn check_before_look(&mut self) -> Result<Rect, Interrupt> {
        self.await_idle_user()?;
        self.check_window()
    }

    fn check_before_input(&mut self) -> Result<Rect, Interrupt> {
        sleep(self.manner.pace);
        let area = self.check_window()?;
        if !std::mem::replace(&mut self.is_released, true) {
            self.backend.await_release(self.patience)?;
        }
        if let (true, Some((_, rest))) = (self.manner.is_unasked, self.pointer)
            && self.backend.pointer()? != rest
        {
            return Err(Interrupt::TakenOver);
        }
        // Last, to leave the least time for a modifier to go down unseen. After a wait, the
        // caller's last look is too old to act on.
        if self.await_idle_user()? { Err(Interrupt::Disturbed) } else { Ok(area) }
    }

    /// A point of the frame on the screen, if a click there would reach the target.
    fn reachable(&self, area: Rect, point: Point) -> Result<Point, Interrupt> {
        let point = on_screen(area, point)?;
        let id = self.target.as_ref().ok_or(Interrupt::OutsideTarget)?.id;
        if self.backend.is_on_top_at(id, point)? {
            Ok(point)
        } else {
            Err(Interrupt::OutsideTarget)
        }
    }

    /// Moves the pointer to `at`, for an action that will leave it at `rest`.
    fn point_at(&mut self, at: Point, rest: Point) -> Result<(), Interrupt> {
        let home = match self.pointer {
            Some((home, _)) => home,
            None => self.backend.pointer()?,
        };
        self.pointer = Some((home, rest));
        self.backend.move_pointer(at)?;
        if self.backend.pointer()? == at { Ok(()) } else { Err(Interrupt::Disturbed) }
    }

    /// A click-to-focus window manager freezes the pointer while it looks at a press, and keys
    /// pass meanwhile. A move queues behind the press, so its effect proves delivery. It is one
    /// pixel, because the server gives a queued release the pointer's newest position.
    fn await_delivery(&mut self, area: Rect, at: Point) -> Result<(), Interrupt> {
        self.backend.move_pointer(Point { x: at.x + if at.x > area.x { -1 } else { 1 }, ..at })?;
        let started = Instant::now();
        while self.backend.pointer()? == at {
            if started.elapsed() > CLICK_DELIVERY {
                return Err(
                    DesktopError("the window manager does not pass clicks on".into()).into()
                );
            }
            sleep(POLL);
        }
        Ok(())
    }

    /// Moves with the button down. Apps start a drag at one motion and follow it at the next, and
    /// many take only one for each frame that they draw.
    fn carry(&mut self, area: Rect, from: Point, to: Point) -> Result<(), Interrupt> {
        self.await_delivery(area, from)?;
        for step in 1..=DRAG_STEPS {
            let along = |from: i32, to: i32| from + (to - from) * step / DRAG_STEPS;
            self.backend.move_pointer(Point { x: along(from.x, to.x), y: along(from.y, to.y) })?;
            sleep(DRAG_STEP);
        }
        Ok(())
    }

    fn tap(&mut self, chord: Chord) -> Result<(), Interrupt> {
        if !self.may_type {
            return Err(Interrupt::KeyboardUnseen);
        }
        self.backend.expect_press(Some(chord.key));
        Ok(self.backend.tap(chord)?)
    }

    fn perform(&mut self, area: Rect, action: Action) -> Result<(), Interrupt> {
        match action {
            Action::Key(key) => self.tap(key.into()),
            Action::Chord(chord) => self.tap(chord),
            Action::Hover(at) => {
                let at = self.reachable(area, at)?;
                self.point_at(at, at)
            }
            Action::Click { at, button, count, rest } => {
                let (at, rest) = (self.reachable(area, at)?, on_screen(area, rest)?);
                self.point_at(at, rest)?;
                for _ in 0..count {
                    self.backend.expect_press(None);
                    self.backend.click(button)?;
                }
                self.await_delivery(area, at)?;
                self.may_type |= button == Button::Left;
                Ok(self.backend.move_pointer(rest)?)
            }
            Action::Drag { from, to, rest } => {
                let (from, to) = (self.reachable(area, from)?, self.reachable(area, to)?);
                let rest = on_screen(area, rest)?;
                self.point_at(from, rest)?;
                self.backend.expect_press(None);
                self.backend.hold(true)?;
                let carried = self.carry(area, from, to);
                self.backend.hold(false)?;
                carried?;
                self.may_type = true;
                Ok(self.backend.move_pointer(rest)?)
            }
        }
    }
}

/// A part of the frame, on the screen.
fn within(area: Rect, part: Rect) -> Result<Rect, Interrupt> {
    Some(part.shifted(area.x, area.y))
        .filter(|part| area.encloses(*part))
        .ok_or(Interrupt::OutsideTarget)
}

fn on_screen(area: Rect, point: Point) -> Result<Point, Interrupt> {
    let point = Point { x: point.x.saturating_add(area.x), y: point.y.saturating_add(area.y) };
    if area.contains(point) { Ok(point) } else { Err(Interrupt::OutsideTarget) }
}

impl<B: Session + Screen + Windows + Input + User> Desktop for Guard<B> {
    fn abilities(&mut self) -> Result<Abilities, Interrupt> {
        Ok(self.backend.abilities())
    }

    fn begin(&mut self, patience: Duration) -> Result<Option<Window>, Interrupt> {
        (self.target, self.pointer, self.patience) = (None, None, patience);
        self.manner = Manner::default();
        (self.is_released, self.may_type) = (false, self.backend.abilities().sees_window);
        self.backend.hide();
        self.backend.acquire()?;
        self.backend.watch()?;
        self.backend.prepare()?;
        if self.await_idle_user()? {
            self.backend.watch()?;
        }
        self.target = self.backend.focused()?;
        Ok(self.target.clone())
    }

    fn capture(&mut self) -> Result<SharedFrame, Interrupt> {
        let area = self.check_before_look()?;
        Ok(self.backend.capture(area)?)
    }

    fn glance(&mut self, part: Rect) -> Result<SharedFrame, Interrupt> {
        let part = within(self.check_before_look()?, part)?;
        Ok(self.backend.glance(part)?)
    }

    fn is_covered(&mut self, part: Rect) -> Result<bool, Interrupt> {
        let target = self.target.as_ref().ok_or(Interrupt::OutsideTarget)?;
        Ok(self.backend.is_covered(target.id, within(target.area, part)?)?)
    }

    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt> {
        for action in actions {
            let area = self.check_before_input()?;
            self.perform(area, *action)?;
        }
        Ok(())
    }

    fn set_manner(&mut self, manner: Manner) -> Result<(), Interrupt> {
        if manner.is_unasked && self.pointer.is_none() {
            let pointer = self.backend.pointer()?;
            self.pointer = Some((pointer, pointer));
        }
        self.manner = manner;
        Ok(())
    }

    fn show(
        &mut self,
        picture: &SharedFrame,
        at: Rect,
        caption: &str,
        until: Until,
    ) -> Result<(), Interrupt> {
        let at = within(self.check_before_look()?, at)?;
        Ok(self.backend.show(picture, at, caption, until)?)
    }

    fn hide(&mut self) -> Result<(), Interrupt> {
        self.backend.hide();
        Ok(())
    }

    fn notify(&mut self, title: &str, text: &str) -> Result<(), Interrupt> {
        self.backend.notify(title, text);
        Ok(())
    }

    fn presence(&mut self) -> Result<Presence, Interrupt> {
        let idle =
            if self.backend.activity()?.holding { Duration::ZERO } else { self.backend.idle() };
        Ok(Presence { window: self.backend.focused()?, pointer: self.backend.pointer()?, idle })
    }

    fn fingerprint(&mut self, id: u64, part: Rect) -> Result<Option<u64>, Interrupt> {
        let window = self.backend.focused()?.filter(|window| window.id == id);
        let part =
            window.and_then(|Window { area, .. }| part.shifted(area.x, area.y).intersection(area));
        Ok(part.map(|part| self.backend.fingerprint(part)).transpose()?)
    }

    fn take_clicks(&mut self, keep_on: bool) -> Result<Vec<Point>, Interrupt> {
        Ok(self.backend.take_clicks(keep_on))
    }

    fn self_test(&mut self) -> Result<[Result<(), DesktopError>; 2], Interrupt> {
        let acquired = self.backend.acquire();
        let (pointer, abilities) = (self.backend.pointer()?, self.backend.abilities());
        let sample = match self.backend.focused()? {
            Some(window) if !abilities.sees_user => window.area,
            _ => Rect::new(pointer.x, pointer.y, 1, 1),
        };
        let captured = acquired.clone().and_then(|()| self.backend.capture(sample).map(drop));
        let input = || {
            acquired?;
            abilities.input_refusal.map_or(Ok(()), |cause| Err(DesktopError(cause)))?;
            self.backend.prepare()?;
            self.backend.activity()?;
            let mut keys =
                (1..=9).map(Key::Digit).chain([Key::Left, Key::Right, Key::Up, Key::Down]);
            match keys.find(|key| !self.backend.has_key(*key)) {
                Some(key) => Err(DesktopError(format!(
                    "the keyboard layout has no {key:?} key; switch layout"
                ))),
                None if abilities.sees_user => self.backend.move_pointer(pointer),
                None => Ok(()),
            }
        };
        let results = [captured, input()];
        self.backend.release();
        Ok(results)
    }

    fn is_user_busy(&mut self) -> Result<bool, Interrupt> {
        let activity = self.backend.activity()?;
        if activity.aborted {
            return Err(Interrupt::Aborted);
        } else if activity.took_over {
            self.backend.watch()?;
        }
        Ok(activity.took_over || activity.holding)
    }

    fn stay_awake(&mut self) -> Result<(), Interrupt> {
        Ok(self.backend.stay_awake()?)
    }

    fn end(&mut self) {
        self.target = None;
        // A pointer that the user has moved since stays where they put it.
        if let Some((home, rest)) = self.pointer.take()
            && self.backend.abilities().sees_user
            && self.backend.pointer() == Ok(rest)
        {
            let _ = self.backend.move_pointer(home);
        }
        self.backend.release();
    }
}

#[cfg(test)]
mod tests;
