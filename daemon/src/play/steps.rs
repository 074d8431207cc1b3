//! Runs one of a profile's step lists, in the site's window and its dialogs.

use std::sync::atomic::AtomicBool;
use std::thread::sleep;
use std::time::{Duration, Instant};

use puzzled_desktop::{Action, Button, Desktop, Interrupt, Manner, Window};
use puzzled_ipc::SharedFrame;
use puzzled_sdk::Rect;

use super::Stop;
use super::scene::Scene;
use crate::profiles::Step;
use crate::settings::Playing;

const POLL: Duration = Duration::from_millis(20);

pub struct Stepper<'a> {
    scene: Scene<'a>,
    /// The site's own window, and where its board was last seen.
    home: (u64, Option<Rect>),
    /// The board, unless a dialog has the focus.
    board: Option<Rect>,
    timeouts: Playing,
    manner: Manner,
    /// The scene just before the latest input, unless the focus has moved since.
    before: Option<SharedFrame>,
}

impl<'a> Stepper<'a> {
    /// `target` has been begun, and is the window `home` or one of its dialogs.
    pub fn new(
        desktop: &'a mut dyn Desktop,
        target: &Window,
        home: (u64, Option<Rect>),
        timeouts: Playing,
        manner: Manner,
        abort: &'a AtomicBool,
    ) -> Self {
        let scene = Scene::new(desktop, abort);
        let mut stepper = Self { scene, home, board: None, timeouts, manner, before: None };
        stepper.aim_at(target);
        stepper
    }

    fn aim_at(&mut self, target: &Window) {
        self.board = self.home.1.filter(|_| target.id == self.home.0);
        self.scene.set(Rect { x: 0, y: 0, ..target.area }, self.board, []);
        self.before = None;
    }

    pub fn run(&mut self, steps: &[Step]) -> Result<(), Stop> {
        if steps.first() == Some(&Step::WaitForChange) {
            self.before = Some(self.scene.now()?);
        }
        for step in steps {
            match self.take(step) {
                Err(Stop::Guard(Interrupt::FocusLost | Interrupt::WindowClosed)) => {
                    self.follow_focus()?;
                    self.take(step)?;
                }
                other => other?,
            }
        }
        Ok(())
    }

    fn take(&mut self, step: &Step) -> Result<(), Stop> {
        match step {
            Step::Click(place) => {
                let unplaced =
                    || Stop::Failed("a step clicks by the board, and no board is in view".into());
                let at = place.locate(self.scene.window, self.board).ok_or_else(unplaced)?;
                self.send(&[Action::Click {
                    at,
                    button: Button::Left,
                    count: 1,
                    rest: self.scene.rest(),
                }])
            }
            Step::Button(_) => unreachable!("buttons are looked up when a profile is read"),
            Step::Key(chord) => self.send(&[Action::Chord(*chord)]),
            Step::Type(keys) => {
                let keys = Vec::from_iter(keys.iter().copied().map(Action::Key));
                let (first, rest) = keys.split_at(keys.len().min(1));
                self.send(first)?;
                // Taken again, the step would type its start twice.
                self.scene.send(rest).map_err(|stop| match stop {
                    Stop::Guard(Interrupt::FocusLost | Interrupt::WindowClosed) => {
                        Stop::Failed(format!("{stop} while a step was typing"))
                    }
                    other => other,
                })
            }
            Step::Wait(time) => {
                let end = Instant::now() + *time;
                while Instant::now() < end {
                    sleep(POLL.min(end - Instant::now()));
                    if self.scene.desktop()?.is_user_busy()? {
                        return Err(Interrupt::TakenOver.into());
                    }
                }
                Ok(())
            }
            Step::WaitForChange => {
                if let Some(before) = self.before.take()
                    && !self.scene.changes_from(&before, self.timeouts.response)?
                {
                    return Err(Stop::Failed("the screen did not change after a step".into()));
                }
                self.scene.settled(self.timeouts.response / 3).map(drop)
            }
        }
    }

    fn send(&mut self, actions: &[Action]) -> Result<(), Stop> {
        self.before = Some(self.scene.now()?);
        self.scene.send(actions)
    }

    /// A step may open or close a dialog. Any other window gets nothing.
    fn follow_focus(&mut self) -> Result<(), Stop> {
        let deadline = Instant::now() + self.timeouts.response / 3;
        while Instant::now() < deadline {
            if self.scene.desktop()?.is_user_busy()? {
                return Err(Interrupt::TakenOver.into());
            }
            let focused = self.scene.desktop()?.begin(self.timeouts.release)?;
            if let Some(window) = focused
                .filter(|window| [Some(window.id), window.parent].contains(&Some(self.home.0)))
            {
                self.aim_at(&window);
                return Ok(self.scene.desktop()?.set_manner(self.manner)?);
            }
            sleep(POLL);
        }
        Err(Interrupt::FocusLost.into())
    }
}
