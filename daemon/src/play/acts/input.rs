//! Turns a plugin's move into input.

use std::thread::sleep;
use std::time::{Duration, Instant};

use puzzled_desktop::{Action, Button, Key};
use puzzled_sdk::{Move, Point};

use crate::play::Stop;
use crate::profiles::{Gesture, Profile};

/// Two presses within this time and distance are a double click to the usual toolkits.
const DOUBLE_CLICK: Duration = Duration::from_millis(520);
const DOUBLE_CLICK_REACH: u32 = 8;

pub struct Hands<'a> {
    profile: Option<&'a Profile>,
    last_press: Option<(Point, Instant)>,
}

impl<'a> Hands<'a> {
    pub fn new(profile: Option<&'a Profile>) -> Self {
        Self { profile, last_press: None }
    }

    /// Returns once it is safe to send them. The pointer ends at `rest`.
    pub fn actions(&self, step: &Move, rest: Point) -> Result<Vec<Action>, Stop> {
        let actions = match step {
            &Move::Click { at, button, count } => {
                vec![Action::Click { at, button: button.into(), count, rest }]
            }
            &Move::Drag { from, to } => vec![Action::Drag { from, to, rest }],
            Move::Press { .. } if self.profile.is_none() && self.last_press.is_none() => {
                return Err(Stop::Failed(
                    "the plugin would press keys in a window that it has not clicked; give the window a profile".into(),
                ));
            }
            Move::Press { key } => plugin_key(key).map(Action::Key).into_iter().collect(),
            Move::Gesture { name, at } => self.gesture(name)?.actions(*at, rest),
            Move::Enter { .. } | Move::Look => Vec::new(),
        };
        if let Some(at) = actions.iter().find_map(left_press) {
            self.avoid_double_click(at);
        }
        Ok(actions)
    }

    /// Remembers what was sent.
    pub fn note(&mut self, actions: &[Action]) {
        if let Some(at) = actions.iter().rev().find_map(left_press) {
            self.last_press = Some((at, Instant::now()));
        }
    }

    fn gesture(&self, name: &str) -> Result<&'a Gesture, Stop> {
        self.profile.and_then(|profile| profile.gestures.get(name)).ok_or_else(|| {
            Stop::Failed(format!(
                "the site's profile does not say how to {name:?}; add it under [gestures]"
            ))
        })
    }

    /// Only where a double click means something else than two clicks.
    fn avoid_double_click(&self, at: Point) {
        let mut gestures = self.profile.iter().flat_map(|profile| profile.gestures.values());
        if let Some((last, when)) = self.last_press
            && last.x.abs_diff(at.x).max(last.y.abs_diff(at.y)) <= DOUBLE_CLICK_REACH
            && gestures.any(Gesture::has_double_click)
        {
            sleep(DOUBLE_CLICK.saturating_sub(when.elapsed()));
        }
    }
}

fn left_press(action: &Action) -> Option<Point> {
    match *action {
        Action::Click { at, button: Button::Left, .. } | Action::Drag { from: at, .. } => Some(at),
        _ => None,
    }
}

/// The places that a move touches.
pub fn places(step: &Move) -> Vec<Point> {
    match *step {
        Move::Click { at, .. } | Move::Gesture { at, .. } => vec![at],
        Move::Drag { from, to } => vec![from, to],
        Move::Enter { .. } | Move::Press { .. } | Move::Look => Vec::new(),
    }
}

/// The key of that name, unless it could move the focus or command the app itself.
pub fn plugin_key(name: &str) -> Option<Key> {
    name.parse().ok().filter(|key| match key {
        Key::Tab | Key::Esc | Key::Function(_) => false,
        Key::Character(character) => character.is_ascii_alphabetic(),
        _ => true,
    })
}
