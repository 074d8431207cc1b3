//! A profile's step lists: what to click and press to start a game, submit it, or close a pop-up.

use std::ops::RangeInclusive;
use std::time::Duration;

use puzzled_desktop::{Chord, Key};
use puzzled_sdk::{Point, Rect};
use serde::Deserialize;

const MAX_WAIT: Duration = Duration::from_secs(600);
const MAX_TEXT: usize = 200;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StepLists {
    /// Brings a fresh board.
    pub new_game: Vec<Step>,
    /// Once a board has been read, before it is played.
    pub before: Vec<Step>,
    /// Once it is solved.
    pub after: Vec<Step>,
    /// When no board is in view, or a dialog has the focus.
    pub recover: Vec<Step>,
}

/// Written as `"click 1.2 0.9"`, `"key Ctrl+N"`, `"type easy"`, `"wait 2s"` or `"wait change"`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Step {
    Click(Place),
    Key(Chord),
    Type(Vec<Key>),
    Wait(Duration),
    WaitForChange,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// In widths and heights of the board, from its top left corner. So it survives a move, a
    /// scroll and a zoom.
    Board(f64, f64),
    /// In pixels from the window's top left corner.
    Window(Point),
    /// In hundredths of the window's width and height, which suits a dialog.
    Percent(f64, f64),
}

impl Place {
    /// `None` when it is by the board, and no board has been seen.
    pub fn locate(self, window: Rect, board: Option<Rect>) -> Option<Point> {
        let within = |rect: Rect, across: f64, down: f64| Point {
            x: (f64::from(rect.x) + across * f64::from(rect.width)).round() as i32,
            y: (f64::from(rect.y) + down * f64::from(rect.height)).round() as i32,
        };
        match self {
            Self::Window(point) => Some(point),
            Self::Percent(across, down) => Some(within(window, across / 100.0, down / 100.0)),
            Self::Board(across, down) => board.map(|board| within(board, across, down)),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(" px", "px").replace(" %", "%");
        let parts = text.split([' ', ',', '\t']).filter(|part| !part.is_empty());
        let [x, y] = Vec::from_iter(parts)[..] else { return None };
        let both = |unit: &str, range: RangeInclusive<f64>| {
            let number = |text: &str| {
                text.strip_suffix(unit)?.parse().ok().filter(|number| range.contains(number))
            };
            number(x).zip(number(y))
        };
        let pixels = both("px", 0.0..=32_767.0)
            .map(|(x, y)| Self::Window(Point { x: x as i32, y: y as i32 }));
        pixels.or(both("%", 0.0..=100.0).map(|(x, y)| Self::Percent(x, y))).or(both(
            "",
            -20.0..=20.0,
        )
        .map(|(x, y)| Self::Board(x, y)))
    }
}

impl TryFrom<String> for Step {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        let rest = rest.trim();
        match verb.to_lowercase().as_str() {
            "click" => Place::parse(rest).map(Self::Click).ok_or_else(|| {
                "a click takes two shares of the board, as in \"click 0.5 1.1\", or a place in the window, as in \"click 80px 40px\" or \"click 75% 90%\"".into()
            }),
            "key" => rest.parse().map(Self::Key),
            "type" => {
                let keys = rest.chars().map(Key::typing).collect::<Option<Vec<_>>>();
                let keys = keys.filter(|keys| (1..=MAX_TEXT).contains(&keys.len()));
                keys.map(Self::Type).ok_or_else(|| format!("`type` takes 1 to {MAX_TEXT} ASCII characters"))
            }
            "wait" if rest.eq_ignore_ascii_case("change") => Ok(Self::WaitForChange),
            "wait" => {
                let time = humantime::parse_duration(rest).ok().filter(|time| *time <= MAX_WAIT);
                time.map(Self::Wait).ok_or_else(|| "`wait` takes \"change\", or a time up to 10m, such as 500ms or 2s".into())
            }
            _ => Err(format!("{text:?} is not a step; start it with click, key, type or wait")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(text: &str) -> Result<Step, String> {
        text.to_owned().try_into()
    }

    #[test]
    fn a_click_follows_the_board_unless_it_names_a_unit() {
        let located = |text, board| match step(text).unwrap() {
            Step::Click(place) => {
                place.locate(Rect::new(0, 0, 800, 600), board).map(|at| (at.x, at.y))
            }
            other => panic!("{other:?}"),
        };
        let board = Some(Rect::new(100, 50, 200, 400));
        assert_eq!(located("Click 1.5, -0.1", board), Some((400, 10)));
        assert_eq!(located("click 1.5 -0.1", None), None);
        assert_eq!(located("click 80 px 40px", board), Some((80, 40)));
        assert_eq!(located("click 75% 10 %", None), Some((600, 60)));
    }

    #[test]
    fn a_faulty_step_is_told_what_to_write() {
        for (text, fix) in [
            ("click 300 200", "80px"),
            ("click nan 1", "0.5 1.1"),
            ("wait 5", "500ms"),
            ("wait 1h", "10m"),
            ("type é", "ASCII"),
            ("press n", "click, key"),
        ] {
            assert!(step(text).unwrap_err().contains(fix), "{text}");
        }
    }
}
