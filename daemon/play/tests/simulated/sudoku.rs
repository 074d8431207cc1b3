//! A 6×6 digit game, put together from independent behaviours.

mod picture;
mod pop_over;
mod symbols;

use std::time::Duration;

use puzzled_input::{Chord, Key};
use puzzled_sdk::{Cell, Move, Plan, Point, Rect, Status};

use crate::canvas::Canvas;
use crate::world::{App, Input};
pub use pop_over::PopOverPlace;
pub use symbols::Symbols;

pub const SIDE: usize = 6;
pub const CELLS: usize = SIDE * SIDE;
const DOUBLE_CLICK: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Arrows {
    #[default]
    Ignored,
    Stop,
    Wrap,
    SkipGivens,
    /// As an image viewer does.
    TurnPage,
    /// They move the cursor, and Down also scrolls the page.
    Scroll,
    /// They scroll the page, and Left does not take it all the way back.
    ScrollOnly,
}

/// What a click on a cell does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Clicks {
    Ignored,
    #[default]
    Select,
    /// A second one selects nothing.
    Toggle,
    /// Each enters the next digit.
    Count,
    /// The part of the cell that is clicked chooses the digit, as on a telephone's keys.
    BySpot,
    /// As in a terminal: a quick second one selects the text there, and the cursor stays.
    SelectText {
        fills_cell: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pad {
    #[default]
    None,
    /// Digits that look like a pad, and do nothing.
    Inert,
    CellFirst,
    DigitFirst {
        keeps_digit: bool,
        toggles: bool,
    },
    /// A digit and a cell in either order, and both are dropped.
    EitherOrder,
    /// A first press arms or selects, and a second enters.
    SecondPress,
    PopOver {
        stays: bool,
        on_givens: bool,
    },
}

/// How the selected cell looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Highlight {
    #[default]
    Fill,
    /// Its row and column are tinted too.
    FillAndPeers,
    /// The same, and each colour takes a moment to give way to the next.
    Fade,
    /// It looks just like the rest of its row and column.
    Cross,
    Outline,
    ThinRing,
    /// Only the grid lines around it change, to a colour or to black.
    Lines {
        is_coloured: bool,
    },
    /// It pulses, and so does its glow on the next cell.
    Pulse,
    /// A terminal's cursor.
    Block,
    /// A blinking text caret.
    Caret,
    Invisible,
}

/// What the last digit brings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Nothing,
    Banner,
    /// A dialog opens beside the board, and the app draws and takes nothing more.
    Alert,
    WindowCloses,
    NextLevel,
    /// It is dropped, and an error hides the board.
    Error,
    WrongDigit,
    Blot,
    /// An earlier entry is wiped, this many times.
    Wipes(u8),
}

/// A text field beside the board, which keeps the keyboard once it has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// It takes the keyboard after this many entries, and this many more keys.
    pub after_entries: usize,
    pub after_keys: usize,
    pub blinks: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    pub arrows: Arrows,
    pub takes_typing: bool,
    pub symbols: Symbols,
    pub clicks: Clicks,
    pub ignores_clicks_on_givens: bool,
    /// A given takes a digit as any other cell does.
    pub has_open_givens: bool,
    /// A cell with its right digit takes no click.
    pub locks_entries: bool,
    pub pad: Pad,
    pub pop_over_place: PopOverPlace,
    /// The pad is in view only while a cell is selected.
    pub hides_idle_pad: bool,
    /// A press that enters nothing puts a message over the board's middle for a while.
    pub complains: bool,
    /// The pad's last two keys are out of view.
    pub is_pad_cut_off: bool,
    /// The pad ignores a press this soon after the last one that it took.
    pub throttle: Duration,
    /// The same, for typed digits.
    pub typing_throttle: Duration,
    /// The selection goes to the next blank after a digit.
    pub moves_on: bool,
    /// A digit shows this much later than a selection does.
    pub digit_lag: Duration,
    /// A digit is a blob for a moment, before it has its shape.
    pub digits_grow: bool,
    /// This entry, counted from 0, shows as another digit.
    pub misprints: Option<usize>,
    pub highlight: Highlight,
    /// The cells that hold the armed digit get a badge behind it.
    pub marks_armed_digit: bool,
    /// Every cell of the upper half, and every key, has a shade of its own.
    pub is_textured: bool,
    pub ending: Ending,
    pub field: Option<Field>,
    pub has_clock: bool,
    /// After this many entries, another game takes this one's place; or all digits get wider.
    pub swaps_after: Option<usize>,
    pub changes_font_after: Option<usize>,
    /// After this many entries, a line of text above the board goes away.
    pub shifts_after: Option<usize>,
    /// A click on a blank ends notes mode.
    pub click_ends_notes: bool,
}

#[derive(Clone, Debug)]
pub struct Sudoku {
    pub behaviour: Behaviour,
    pub values: [u8; CELLS],
    is_given: [bool; CELLS],
    pub notes: [bool; CELLS],
    pub is_noting: bool,
    pub selected: Option<usize>,
    /// The selection before, and when it was left.
    left: (Option<usize>, Duration),
    selected_text: Option<usize>,
    last_click: Option<Duration>,
    pub armed: Option<u8>,
    pub pop_over: Option<usize>,
    /// When each cell last took a digit, and when the latest input came.
    filled_at: [Option<Duration>; CELLS],
    last_input: Duration,
    last_press: Option<Duration>,
    complains_until: Duration,
    entries: usize,
    has_just_entered: bool,
    /// The cell in which a 1 has been typed, as the start of a two-digit number.
    awaits_units: Option<usize>,
    keys_since_steal: usize,
    pub field_text: Vec<u8>,
    /// Any but 0 shows another board.
    pub page: i32,
    scroll: i32,
    pub is_hidden: bool,
    has_alert: bool,
    blot: Option<usize>,
    /// Digits that were put where they do not belong, corrected ones too.
    pub wrong_entries: usize,
    /// Digits and clicks that another board has taken, but for the selecting click behind a digit.
    pub taken_by_other_board: usize,
}

pub fn answer(cell: usize) -> u8 {
    ((cell / SIDE * 3 + cell / SIDE / 2 + cell % SIDE) % SIDE) as u8 + 1
}

impl Sudoku {
    pub fn new(behaviour: Behaviour) -> Self {
        Self::with_blanks(behaviour, &[1, 2, 4, 6, 9, 11, 14, 15, 18, 22, 23, 25, 28, 32, 35])
    }

    pub fn with_blanks(behaviour: Behaviour, blanks: &[usize]) -> Self {
        Self {
            behaviour,
            values: std::array::from_fn(
                |cell| if blanks.contains(&cell) { 0 } else { answer(cell) },
            ),
            is_given: std::array::from_fn(|cell| !blanks.contains(&cell)),
            notes: [false; CELLS],
            is_noting: false,
            selected: None,
            left: (None, Duration::ZERO),
            selected_text: None,
            last_click: None,
            armed: None,
            pop_over: None,
            filled_at: [None; CELLS],
            last_input: Duration::ZERO,
            last_press: None,
            complains_until: Duration::ZERO,
            entries: 0,
            has_just_entered: false,
            awaits_units: None,
            keys_since_steal: 0,
            field_text: Vec::new(),
            page: 0,
            scroll: 0,
            is_hidden: false,
            has_alert: false,
            blot: None,
            wrong_entries: 0,
            taken_by_other_board: 0,
        }
    }

    pub fn is_solved(&self) -> bool {
        (0..CELLS).all(|cell| self.values[cell] == answer(cell))
    }

    pub fn blanks(&self) -> usize {
        self.values.iter().filter(|value| **value == 0).count()
    }

    fn is_growing(&self, cell: usize, now: Duration) -> bool {
        let is_new = self.filled_at[cell].is_some_and(|at| now < at + picture::GROWTH);
        self.behaviour.digits_grow && is_new
    }

    fn field_has_keyboard(&self) -> bool {
        self.behaviour.field.is_some_and(|field| {
            self.entries >= field.after_entries && self.keys_since_steal >= field.after_keys
        })
    }

    fn put(&mut self, cell: Option<usize>, digit: u8) {
        let is_open = |cell: &usize| self.behaviour.has_open_givens || !self.is_given[*cell];
        let Some(cell) = cell.filter(is_open) else { return };
        if self.is_noting {
            self.notes[cell] ^= true;
            return;
        }
        self.wrong_entries += usize::from(digit != answer(cell));
        let is_last = self.values[cell] == 0 && self.blanks() == 1;
        let is_misprinted = self.behaviour.misprints == Some(self.entries);
        self.values[cell] = if is_misprinted { digit % 6 + 1 } else { digit };
        self.filled_at[cell] = Some(self.last_input);
        self.notes[cell] = false;
        self.entries += 1;
        self.has_just_entered = true;
        if self.behaviour.shifts_after == Some(self.entries) {
            self.scroll += 7;
        }
        if is_last {
            self.finish(cell);
        } else if self.behaviour.swaps_after == Some(self.entries) {
            self.page = 1;
        } else if self.behaviour.moves_on {
            self.selected = (cell..CELLS).find(|next| self.values[*next] == 0).or(self.selected);
        }
    }

    fn finish(&mut self, cell: usize) {
        match self.behaviour.ending {
            Ending::Nothing | Ending::Wipes(0) => {}
            Ending::Banner | Ending::WindowCloses => self.is_hidden = true,
            Ending::NextLevel => self.page = 1,
            Ending::Error => {
                self.values[cell] = 0;
                self.is_hidden = true;
            }
            Ending::Alert => {
                self.values[cell] = 0;
                self.has_alert = true;
            }
            Ending::WrongDigit => self.values[cell] = self.values[cell] % 6 + 1,
            Ending::Blot => {
                self.values[cell] = 0;
                self.blot = Some(cell);
            }
            Ending::Wipes(times) => {
                let earlier = (0..CELLS).find(|other| *other != cell && !self.is_given[*other]);
                earlier.into_iter().for_each(|other| self.values[other] = 0);
                self.behaviour.ending = Ending::Wipes(times - 1);
            }
        }
    }

    fn press_key(&mut self, chord: Chord, now: Duration) {
        if self.field_has_keyboard() {
            match chord.key {
                Key::Digit(digit) => self.field_text.push(digit),
                Key::Backspace | Key::Character('z') => drop(self.field_text.pop()),
                _ => {}
            }
            return;
        }
        let is_stealing =
            self.behaviour.field.is_some_and(|field| self.entries >= field.after_entries);
        self.keys_since_steal += usize::from(is_stealing);
        match chord.key {
            Key::Left => self.move_cursor(0, -1),
            Key::Right => self.move_cursor(0, 1),
            Key::Up => self.move_cursor(-1, 0),
            Key::Down => self.move_cursor(1, 0),
            Key::Esc => self.pop_over = None,
            Key::Digit(_) if self.is_too_soon(now, self.behaviour.typing_throttle) => {}
            Key::Digit(_) | Key::Character(_) if self.behaviour.takes_typing && !chord.ctrl => {
                self.last_press = Some(now);
                self.type_symbol(chord.key);
            }
            Key::Backspace | Key::Delete if self.behaviour.takes_typing => {
                if let Some(cell) = self.selected.filter(|cell| !self.is_given[*cell]) {
                    self.values[cell] = 0;
                    self.notes[cell] = false;
                }
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, down: i32, right: i32) {
        let arrows = self.behaviour.arrows;
        let can_hold = |cell: &usize| arrows != Arrows::SkipGivens || !self.is_given[*cell];
        let side = SIDE as i32;
        match (arrows, self.selected) {
            (Arrows::Ignored, _) => {}
            (Arrows::TurnPage, _) => self.page += right,
            (Arrows::ScrollOnly, _) => self.scroll += if right > 0 { 16 } else { -8 },
            (_, None) => self.selected = (0..CELLS).find(can_hold),
            (_, Some(from)) => {
                let ahead = (1..side).map(|steps| {
                    [from as i32 / side + down * steps, from as i32 % side + right * steps]
                });
                let inside = ahead.filter(|lines| {
                    arrows == Arrows::Wrap || lines.iter().all(|line| (0..side).contains(line))
                });
                let mut cells = inside.map(|[row, column]| {
                    (row.rem_euclid(side) * side + column.rem_euclid(side)) as usize
                });
                self.selected = cells.find(can_hold).or(self.selected);
                if arrows == Arrows::Scroll && down > 0 {
                    self.scroll = self.scroll.max(16);
                }
            }
        }
    }

    fn click_cell(&mut self, cell: usize, at: Point) {
        let Behaviour { clicks, pad, ignores_clicks_on_givens, .. } = self.behaviour;
        let is_given = self.is_given[cell];
        if let Pad::PopOver { on_givens, .. } = pad {
            self.pop_over = (on_givens || !is_given).then_some(cell);
        }
        if let Clicks::SelectText { .. } = clicks {
            let earlier = self.last_click.replace(self.last_input);
            let is_double = earlier.is_some_and(|at| self.last_input - at < DOUBLE_CLICK);
            self.selected_text = is_double.then_some(cell);
            return;
        }
        let is_locked = self.behaviour.locks_entries && self.values[cell] == answer(cell);
        if clicks == Clicks::Ignored || is_locked || (is_given && ignores_clicks_on_givens) {
            return;
        }
        self.is_noting &= is_given || !self.behaviour.click_ends_notes;
        let is_again = self.selected == Some(cell);
        self.selected = (!is_again || clicks != Clicks::Toggle).then_some(cell);
        match (pad, self.armed) {
            _ if clicks == Clicks::Count => self.put(Some(cell), self.values[cell] % 6 + 1),
            _ if clicks == Clicks::BySpot => {
                let rect = self.cell_rect(cell);
                self.put(
                    Some(cell),
                    ((at.y - rect.y) / 10 * 3 + (at.x - rect.x) / 10) as u8 % 6 + 1,
                );
            }
            (Pad::DigitFirst { keeps_digit, .. }, Some(digit)) if !is_given => {
                self.put(Some(cell), digit);
                self.armed = self.armed.filter(|_| keeps_digit);
            }
            (Pad::EitherOrder, _) => self.complete_pair(),
            (Pad::SecondPress, Some(digit)) if is_again => self.put(Some(cell), digit),
            _ => {}
        }
    }

    fn is_too_soon(&self, now: Duration, pause: Duration) -> bool {
        self.last_press.is_some_and(|last| now - last < pause)
    }

    fn complete_pair(&mut self) {
        if let (Some(cell), Some(digit)) =
            (self.selected.filter(|cell| !self.is_given[*cell]), self.armed)
        {
            self.put(Some(cell), digit);
            self.selected = None;
            self.armed = None;
        }
    }

    fn click_key(&mut self, digit: u8, now: Duration) {
        if self.is_too_soon(now, self.behaviour.throttle) {
            return;
        }
        self.last_press = Some(now);
        if self.behaviour.complains && self.selected.is_none_or(|cell| self.is_given[cell]) {
            self.complains_until = now + Duration::from_millis(1400);
        }
        let is_again = self.armed == Some(digit);
        match self.behaviour.pad {
            Pad::None | Pad::Inert => {}
            Pad::CellFirst => self.put(self.selected, digit),
            Pad::DigitFirst { toggles, .. } => {
                self.armed = (!is_again || !toggles).then_some(digit)
            }
            Pad::EitherOrder => {
                self.armed = (!is_again).then_some(digit);
                self.complete_pair();
            }
            Pad::SecondPress if is_again => self.put(self.selected, digit),
            Pad::SecondPress => self.armed = Some(digit),
            Pad::PopOver { stays, .. } => {
                self.put(self.pop_over, digit);
                self.pop_over = self.pop_over.filter(|_| stays);
            }
        }
    }

    fn click(&mut self, at: Point, now: Duration) {
        if let Some(digit) =
            (1..=6).find(|digit| self.key_rect(*digit).is_some_and(|key| key.contains(at)))
        {
            self.click_key(digit, now);
        } else if let Some(cell) = (0..CELLS).find(|cell| self.cell_rect(*cell).contains(at)) {
            self.click_cell(cell, at);
        } else {
            self.pop_over = None;
        }
    }

    fn only_selects(&self, at: Point) -> bool {
        let mut clicked = self.clone();
        clicked.click(at, Duration::MAX);
        self.board_rect().contains(at) && clicked.entries == self.entries
    }

    fn board_rect(&self) -> Rect {
        Rect::new(20, 24 - self.scroll, 31 * SIDE as i32 + 1, 31 * SIDE as i32 + 1)
    }

    fn cell_rect(&self, cell: usize) -> Rect {
        let board = self.board_rect();
        Rect::new(
            board.x + 1 + 31 * (cell % SIDE) as i32,
            board.y + 1 + 31 * (cell / SIDE) as i32,
            30,
            30,
        )
    }

    fn key_rect(&self, digit: u8) -> Option<Rect> {
        let corner = match self.behaviour.pad {
            Pad::None => return None,
            _ if self.behaviour.is_pad_cut_off && digit > 4 => return None,
            _ if self.behaviour.hides_idle_pad && self.selected.is_none() => return None,
            Pad::PopOver { .. } => self.pop_over_corner(self.pop_over?),
            _ => Point { x: 230, y: 100 },
        };
        let index = i32::from(digit) - 1;
        Some(Rect::new(corner.x + 26 * (index % 3), corner.y + 26 * (index / 3), 26, 26))
    }
}

impl App for Sudoku {
    fn take(&mut self, input: Input, now: Duration) {
        // What goes out with a digit cannot know what that digit brings, so it must enter nothing.
        let is_behind_digit = std::mem::take(&mut self.has_just_entered);
        let is_arrow = matches!(
            input,
            Input::Key(Chord { key: Key::Left | Key::Right | Key::Up | Key::Down, .. })
        );
        let selected = self.selected;
        self.last_input = now;
        match input {
            Input::Click(at) if self.page != 0 && is_behind_digit && self.only_selects(at) => {}
            _ if self.page != 0 && !is_arrow => self.taken_by_other_board += 1,
            _ if self.is_hidden || self.has_alert => {}
            Input::Key(chord) => self.press_key(chord, now),
            Input::Click(at) => self.click(at, now),
            _ => unreachable!("no digit goes in so"),
        }
        if self.selected != selected {
            self.left = (selected, now);
        }
    }

    fn phase(&self, now: Duration) -> u128 {
        let Behaviour { highlight, has_clock, field, .. } = self.behaviour;
        let growing = (0..CELLS).filter(|cell| self.is_growing(*cell, now)).count() as u128;
        let beat = match highlight {
            Highlight::Pulse if self.selected.is_some() => now.as_millis() / 20,
            Highlight::Fade if now < self.left.1 + picture::FADE => {
                now.as_millis() / 16 + (1 << 20)
            }
            _ if has_clock || field.is_some() || highlight == Highlight::Caret => {
                now.as_millis() / 500
            }
            _ => 0,
        };
        let is_sliding = self.pop_over_offset(now) != 0;
        let is_complaining = now < self.complains_until;
        beat << 8 | growing << 2 | u128::from(is_sliding) << 1 | u128::from(is_complaining)
    }

    fn paint(&self, canvas: &mut Canvas, now: Duration) {
        picture::paint(self, canvas, now);
    }

    fn plan(&self) -> Plan {
        if self.is_hidden || self.page != 0 {
            return Plan::default();
        }
        let name = |cell: usize| format!("r{}c{}", cell / SIDE + 1, cell % SIDE + 1);
        let wrong = (0..CELLS).find(|cell| ![0, answer(*cell)].contains(&self.values[*cell]));
        let (status, message) = match (self.blot.or(self.pop_over), wrong) {
            (Some(cell), _) => (Status::Unsure, format!("{} cannot be read", name(cell))),
            (_, Some(cell)) => (Status::NoSolution, format!("{} is wrong", name(cell))),
            _ if self.is_solved() => (Status::Solved, String::new()),
            _ => (Status::Solvable, String::new()),
        };
        let describe = |cell: usize| Cell {
            rect: self.cell_rect(cell),
            row: (cell / SIDE) as u16,
            column: (cell % SIDE) as u16,
            label: self.label_of(cell),
            fixed: self.is_given[cell] && self.entries == 0,
        };
        let blanks =
            (0..CELLS).filter(|cell| self.values[*cell] == 0 && status == Status::Solvable);
        Plan {
            status,
            message: Some(message),
            bounds: Some(self.board_rect()),
            board: Some(format!("{:?}", self.values)),
            cells: (0..CELLS).map(describe).collect(),
            moves: blanks
                .map(|cell| Move::Enter { cell, text: self.text_of(answer(cell)).into() })
                .collect(),
            ..Plan::default()
        }
    }

    fn shows_other_board(&self) -> bool {
        self.page != 0 && self.behaviour.arrows != Arrows::TurnPage
    }

    fn extra_lag(&self) -> Duration {
        if self.has_just_entered { self.behaviour.digit_lag } else { Duration::ZERO }
    }

    fn title(&self) -> u32 {
        if self.behaviour.arrows == Arrows::TurnPage { self.page as u32 } else { 0 }
    }

    fn is_closed(&self) -> bool {
        self.is_hidden && self.behaviour.ending == Ending::WindowCloses
    }
}
