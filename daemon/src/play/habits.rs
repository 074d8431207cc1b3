//! The entry method that last worked in each window. It only shortens the next probe, since one
//! browser shows many sites, and it is never written to disk, since titles are private.

use std::collections::HashMap;

use puzzled_desktop::Window;

use crate::profiles::Method;

const MAX_SITES: usize = 256;

#[derive(Default)]
pub struct Habits(HashMap<String, Method>);

impl Habits {
    pub fn recall(&self, window: &Window) -> Option<Method> {
        self.0.get(&site(window)).copied()
    }

    /// `None` forgets the site, so that its next probe is a full one.
    pub fn note(&mut self, window: &Window, method: Option<Method>) {
        if self.0.len() >= MAX_SITES {
            self.0.clear();
        }
        match method {
            Some(method) => self.0.insert(site(window), method),
            None => self.0.remove(&site(window)),
        };
    }
}

/// Without its digits, a title no longer holds a clock or the puzzle's number.
fn site(window: &Window) -> String {
    format!("{:?} {}", window.classes, window.title.replace(char::is_numeric, ""))
}
