//! The guard: nothing is captured or sent unless the target is as it was and the user is idle.

mod actions;
mod mirror;

use std::thread::sleep;
use std::time::{Duration, Instant};

use puzzled_ipc::SharedFrame;
use puzzled_sdk::{Point, Rect};

use crate::traits::{Activity, Input, Screen, Session, User, Windows};
use crate::{
    Abilities, Action, Desktop, DesktopError, InputStyle, Interrupt, Key, Presence, Until, Window,
};
use mirror::Mirror;

const POLL: Duration = Duration::from_millis(1);

/// Owns a backend, so that no input can go round it.
pub struct Guard<B> {
    backend: B,
    target: Option<Window>,
    mirror: Option<Mirror>,
    release_timeout: Duration,
    style: InputStyle,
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
            mirror: None,
            release_timeout: Duration::ZERO,
            style: InputStyle::default(),
            pointer: None,
            is_released: false,
            may_type: false,
        }
    }

    /// What the user is doing, unless that ends the play.
    fn activity(&self) -> Result<Activity, Interrupt> {
        let activity = self.backend.activity()?;
        if activity.aborted {
            Err(Interrupt::Aborted)
        } else if activity.took_over && self.target.is_some() {
            Err(Interrupt::TakenOver)
        } else {
            Ok(activity)
        }
    }

    /// Returns once nothing is held down, and says whether it had to wait. It never gives up and
    /// carries on: a held modifier changes the meaning of every key.
    fn await_idle_user(&self) -> Result<bool, Interrupt> {
        let started = Instant::now();
        let mut waited = false;
        loop {
            if !self.activity()?.holding {
                return Ok(waited);
            } else if started.elapsed() >= self.release_timeout {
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
        sleep(self.style.pace);
        let area = self.check_window()?;
        if !std::mem::replace(&mut self.is_released, true) {
            self.backend.await_release(self.release_timeout)?;
        }
        if let (true, Some((_, rest))) = (self.style.is_unasked, self.pointer)
            && self.backend.pointer()? != rest
        {
            return Err(Interrupt::TakenOver);
        }
        // Last, to leave the least time for a modifier to go down unseen. After a wait, the
        // caller's last look is too old to act on.
        if self.await_idle_user()? { Err(Interrupt::Disturbed) } else { Ok(area) }
    }
}

/// A part of the frame, on the screen.
fn within(area: Rect, part: Rect) -> Result<Rect, Interrupt> {
    Some(part.shifted(area.x, area.y))
        .filter(|part| area.encloses(*part))
        .ok_or(Interrupt::OutsideTarget)
}

impl<B: Session + Screen + Windows + Input + User> Desktop for Guard<B> {
    fn abilities(&mut self) -> Result<Abilities, Interrupt> {
        Ok(self.backend.abilities())
    }

    fn begin(&mut self, release_timeout: Duration) -> Result<Option<Window>, Interrupt> {
        self.target = None;
        self.mirror = None;
        self.pointer = None;
        self.release_timeout = release_timeout;
        self.style = InputStyle::default();
        self.is_released = false;
        self.may_type = self.backend.abilities().sees_window;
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

    fn await_drawing(&mut self, limit: Duration) -> Result<bool, Interrupt> {
        let Some(target) = &self.target else { return Ok(false) };
        Ok(self.backend.await_drawing(target.area, limit)?)
    }

    fn changes(&mut self, ignored: Rect) -> Result<Vec<Rect>, Interrupt> {
        let area = self.check_before_look()?;
        let mirror = self.mirror.take().map_or_else(|| Mirror::new(area), Ok)?;
        Ok(self.mirror.insert(mirror).update(&mut self.backend, ignored)?)
    }

    fn is_covered(&mut self, part: Rect) -> Result<bool, Interrupt> {
        let target = self.target.as_ref().ok_or(Interrupt::OutsideTarget)?;
        Ok(self.backend.is_covered(target.id, within(target.area, part)?)?)
    }

    fn send(&mut self, actions: &[Action]) -> Result<(), Interrupt> {
        // The user may switch the layout or a lock key in mid-play.
        if actions.iter().any(Action::has_key) {
            self.backend.prepare()?;
        }
        // What was drawn before is no answer to these.
        self.await_drawing(Duration::ZERO)?;
        for action in actions {
            let area = self.check_before_input()?;
            self.perform(area, *action)?;
        }
        Ok(())
    }

    fn set_input_style(&mut self, style: InputStyle) -> Result<(), Interrupt> {
        if style.is_unasked && self.pointer.is_none() {
            let pointer = self.backend.pointer()?;
            self.pointer = Some((pointer, pointer));
        }
        self.style = style;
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

    fn menus(&mut self) -> Result<Vec<Rect>, Interrupt> {
        let Some(Window { id, area, .. }) = self.backend.focused()? else { return Ok(Vec::new()) };
        let menus = self.backend.menus(id)?.into_iter();
        Ok(menus.map(|(_, menu)| menu.shifted(-area.x, -area.y)).collect())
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
        let pointer = self.backend.pointer()?;
        let abilities = self.backend.abilities();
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
        self.mirror = None;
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
