//! How the digit game looks.

use std::time::Duration;

use puzzled_sdk::{Point, Rect};

use super::{CELLS, Clicks, Highlight, SIDE, Sudoku, answer};
use crate::canvas::{BLACK, Canvas, Colour, WHITE};

const BLUE: Colour = [150, 200, 255];
const PALE_BLUE: Colour = [228, 235, 243];
pub const FADE: Duration = Duration::from_millis(200);
pub const GROWTH: Duration = Duration::from_millis(110);
const FIELD: Rect = Rect::new(225, 40, 90, 24);
const ALERT: Rect = Rect::new(215, 10, 100, 60);

pub fn paint(app: &Sudoku, canvas: &mut Canvas, now: Duration) {
    let is_caret_on = (now.as_millis() / 500).is_multiple_of(2);
    canvas.fill(app.board_rect(), [120; 3]);
    if let (Highlight::Lines { is_coloured }, Some(cell)) = (app.behaviour.highlight, app.selected)
    {
        canvas
            .fill(app.cell_rect(cell).inset(-1), if is_coloured { [60, 190, 170] } else { BLACK });
    }
    (0..CELLS).for_each(|cell| paint_cell(app, canvas, cell, now, is_caret_on));
    for digit in 1..=6 {
        let Some(key) = app.key_rect(digit) else { break };
        let key = key.shifted(app.pop_over_offset(now), 0);
        let plain = if app.behaviour.is_textured { [238 - digit; 3] } else { [238; 3] };
        canvas.fill(key, if app.armed == Some(digit) { BLUE } else { plain });
        canvas.text(key.centre(), app.text_of(digit), [3, 3], BLACK);
    }
    if now < app.complains_until {
        canvas.fill(app.cell_rect(20).union(app.cell_rect(21)), [40; 3]);
        canvas.text(app.cell_rect(20).centre(), "A", [3, 3], WHITE);
    }
    if app.is_hidden {
        canvas.fill(app.board_rect(), [255, 220, 220]);
    }
    if app.has_alert {
        canvas.fill(ALERT, [200; 3]);
        canvas.fill(ALERT.inset(1), WHITE);
    }
    if app.behaviour.has_clock {
        canvas.digit(Point { x: 300, y: 225 }, (now.as_secs() % 6) as u8 + 1, [3, 3], BLACK);
    }
    if let Some(field) = app.behaviour.field {
        canvas.fill(FIELD, [200; 3]);
        canvas.fill(FIELD.inset(1), WHITE);
        let mut x = FIELD.x + 10;
        for digit in &app.field_text {
            canvas.digit(Point { x: x + 5, y: FIELD.centre().y }, *digit, [3, 3], BLACK);
            x += 12;
        }
        if app.field_has_keyboard() && field.blinks && is_caret_on {
            canvas.fill(Rect::new(x, FIELD.y + 4, 1, 16), BLACK);
        }
    }
}

fn fill_of(cell: usize, selected: Option<usize>) -> Colour {
    match selected {
        Some(at) if at == cell => BLUE,
        Some(at) if at / SIDE == cell / SIDE || at % SIDE == cell % SIDE => PALE_BLUE,
        _ => WHITE,
    }
}

fn paint_cell(app: &Sudoku, canvas: &mut Canvas, cell: usize, now: Duration, is_caret_on: bool) {
    let rect = app.cell_rect(cell);
    let is_selected = app.selected == Some(cell);
    let is_peer = fill_of(cell, app.selected) != WHITE;
    let beat = ((now.as_millis() / 20 % 140).abs_diff(70)) as u8;
    let mut ink = if app.is_given[cell] { BLACK } else { [20, 60, 200] };
    let is_shaded = app.behaviour.is_textured && cell < CELLS / 2;
    canvas.fill(rect, if is_shaded { [250, 250, 249 - 6 * cell as u8] } else { WHITE });
    match (app.behaviour.highlight, is_selected) {
        (Highlight::Fill | Highlight::FillAndPeers, true) => canvas.fill(rect, BLUE),
        (Highlight::FillAndPeers, false) if is_peer => canvas.fill(rect, PALE_BLUE),
        (Highlight::Cross, _) if is_peer => canvas.fill(rect, PALE_BLUE),
        (Highlight::Fade, _) => {
            let (earlier, since) = app.left;
            let share = now.saturating_sub(since).div_duration_f32(FADE).min(1.0);
            let [from, to] = [earlier, app.selected].map(|selected| fill_of(cell, selected));
            let blend = |at: usize| f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share;
            canvas.fill(rect, std::array::from_fn(|at| blend(at) as u8));
        }
        (Highlight::Outline, true) => {
            canvas.fill(rect, [200, 40, 40]);
            canvas.fill(rect.inset(2), WHITE);
        }
        (Highlight::ThinRing, true) => canvas.circle(rect, [70; 3]),
        (Highlight::Pulse, true) => canvas.fill(rect, [255, 130 + beat, beat]),
        (Highlight::Pulse, false) if app.selected.is_some_and(|at| at + 1 == cell) => {
            canvas.fill(rect, [255, 220 + beat / 3, 160 + beat]);
        }
        (Highlight::Block, true) => {
            canvas.fill(Rect::new(rect.x + 8, rect.y + 5, 14, 20), BLACK);
            ink = WHITE;
        }
        (Highlight::Caret, true) if is_caret_on => {
            let beside_digit = if app.values[cell] == 0 { 0 } else { 6 };
            canvas.fill(Rect::new(rect.centre().x + beside_digit, rect.y + 6, 1, 18), BLACK);
        }
        _ => {}
    }
    if app.selected_text == Some(cell) {
        let fills_cell = app.behaviour.clicks == Clicks::SelectText { fills_cell: true };
        canvas.fill(if fills_cell { rect } else { rect.inset(5) }, BLACK);
        ink = WHITE;
    }
    if app.behaviour.marks_armed_digit && app.armed == Some(app.values[cell]) {
        canvas.fill(rect.inset(4), [110; 3]);
        ink = WHITE;
    }
    let is_wide = app.behaviour.changes_font_after.is_some_and(|after| app.entries >= after);
    let digit = match app.page {
        0 => app.values[cell],
        _ if cell.is_multiple_of(3) => 0,
        _ => (answer(cell) + 2) % 6 + 1,
    };
    if app.blot == Some(cell) || (digit != 0 && app.is_growing(cell, now)) {
        canvas.fill(rect.inset(9), ink);
    } else if digit != 0 {
        canvas.text(rect.centre(), app.text_of(digit), [if is_wide { 5 } else { 3 }, 3], ink);
    } else if app.notes[cell] {
        canvas.fill(Rect::new(rect.x + 8, rect.y + 8, 4, 6), ink);
    }
}
