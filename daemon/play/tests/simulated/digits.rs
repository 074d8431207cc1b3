//! Puzzles that are played by entering digits.

use puzzled_input::Key;
use puzzled_play::Goal;
use puzzled_play::site::{Method, Site};

use crate::sudoku::{
    Arrows, Behaviour, CELLS, Clicks, Ending, Field, Highlight, Pad, PopOverPlace, Sudoku, Symbols,
    answer,
};
use crate::world::{Conditions, Input, Played, ms, run};

const DIGIT_FIRST: Pad = Pad::DigitFirst { keeps_digit: true, toggles: false };
const POP_OVER: Pad = Pad::PopOver { stays: false, on_givens: false };

fn arrows() -> Behaviour {
    Behaviour { arrows: Arrows::Stop, ..typing() }
}

fn typing() -> Behaviour {
    Behaviour { takes_typing: true, ..Behaviour::default() }
}

fn pad(pad: Pad) -> Behaviour {
    Behaviour { pad, ..Behaviour::default() }
}

fn each_method() -> [(Behaviour, Method); 5] {
    [
        (arrows(), Method::Arrows),
        (typing(), Method::Click),
        (pad(Pad::CellFirst), Method::Pad),
        (pad(DIGIT_FIRST), Method::DigitFirst),
        (pad(POP_OVER), Method::PopOver),
    ]
}

#[track_caller]
fn play_under(app: Sudoku, conditions: Conditions, outcome: &str) -> Played<Sudoku> {
    println!("{:?}\n{conditions:?}", app.behaviour);
    let played = run(app, conditions);
    println!("{:?} {:?}", played.time, played.sent);
    played.assert_outcome(outcome);
    assert_eq!(played.app.wrong_entries + played.app.taken_by_other_board, 0);
    assert!(played.app.field_text.is_empty(), "a digit stayed in the text field");
    assert!(outcome != "Solved" || played.app.is_solved());
    played
}

#[track_caller]
fn play(behaviour: Behaviour, outcome: &str) -> Played<Sudoku> {
    play_under(Sudoku::new(behaviour), Conditions::default(), outcome)
}

fn digits_typed(played: &Played<Sudoku>) -> usize {
    let is_digit =
        |input: &&Input| matches!(input, Input::Key(chord) if matches!(chord.key, Key::Digit(_)));
    played.sent.iter().filter(is_digit).count()
}

#[test]
fn each_method_is_found_on_a_quick_app_and_on_a_slow_one() {
    for (lag, tells_of_drawing) in [(2, true), (2, false), (150, true), (150, false)] {
        for (behaviour, method) in each_method() {
            let conditions =
                Conditions { input_lag: ms(lag), tells_of_drawing, ..Conditions::default() };
            let found = play_under(Sudoku::new(behaviour), conditions, "Solved").record.method;
            // The probe does not wait for late arrow keys where clicks do as well.
            let wanted = if lag > 100 && method == Method::Arrows { Method::Click } else { method };
            assert_eq!(found, Some(wanted));
        }
    }
}

#[test]
fn letters_a_zero_and_two_digit_numbers_are_entered_by_each_method() {
    for symbols in [Symbols::Letters, Symbols::FromZero, Symbols::Numbers] {
        for (behaviour, method) in each_method() {
            let played = play(Behaviour { symbols, ..behaviour }, "Solved");
            assert_eq!(played.record.method, Some(method));
        }
    }
}

#[test]
fn two_digit_numbers_go_by_the_pad_where_the_keys_might_not_do() {
    let symbols = Symbols::NumbersByPadOnly;
    let played = play(Behaviour { symbols, pad: Pad::CellFirst, ..arrows() }, "Solved");
    assert_eq!(digits_typed(&played), 0);
}

#[test]
fn half_of_a_two_digit_number_is_taken_back_and_ends_the_play() {
    for behaviour in [arrows(), typing()] {
        let app = Sudoku::new(Behaviour { symbols: Symbols::NumbersByPadOnly, ..behaviour });
        let played = run(app, Conditions::default());
        played.assert_outcome("does not take a two-digit number");
        assert!((0..CELLS).all(|cell| [0, answer(cell)].contains(&played.app.values[cell])));
    }
}

#[test]
fn a_method_that_is_remembered_or_stated_wrongly_costs_no_wrong_digit() {
    for (behaviour, method) in each_method() {
        for (_, remembered) in each_method() {
            let site = Site { remembered: Some(remembered), ..Site::default() };
            play_under(
                Sudoku::new(behaviour.clone()),
                Conditions { site, ..Conditions::default() },
                "Solved",
            );
        }
        let site = Site { entry: method, ..Site::default() };
        play_under(Sudoku::new(behaviour), Conditions { site, ..Conditions::default() }, "Solved");
    }
}

#[test]
fn a_hint_enters_one_digit() {
    for (behaviour, _) in each_method() {
        let conditions = Conditions { goal: Goal::Hint, ..Conditions::default() };
        assert_eq!(play_under(Sudoku::new(behaviour), conditions, "Hinted").app.blanks(), 14);
    }
}

#[test]
fn arrows_may_wrap_skip_givens_move_on_or_scroll_the_page() {
    for kind in [Arrows::Stop, Arrows::Wrap, Arrows::SkipGivens, Arrows::Scroll] {
        for moves_on in [false, true] {
            play(Behaviour { arrows: kind, moves_on, ..typing() }, "Solved");
        }
    }
}

#[test]
fn a_cursor_that_has_had_nowhere_to_go_may_still_move_on() {
    let behaviour =
        Behaviour { arrows: Arrows::SkipGivens, moves_on: true, digit_lag: ms(400), ..typing() };
    // From the bottom up, the first two digits have no blank after them.
    let mut app = Sudoku::with_blanks(behaviour, &[35, 29, 19, 20, 21, 23, 13]);
    app.selected = Some(35);
    play_under(app, Conditions { input_lag: ms(30), ..Conditions::default() }, "Solved");
}

#[test]
fn on_a_textured_board_a_digit_that_was_left_armed_is_not_entered() {
    let behaviour =
        Behaviour { is_textured: true, highlight: Highlight::Cross, ..pad(DIGIT_FIRST) };
    let mut app = Sudoku::with_blanks(behaviour, &[0, 1, 2, 3, 4, 5, 7, 8, 20]);
    app.armed = Some(6);
    play_under(app, Conditions::default(), "Solved");
}

#[test]
fn a_cursor_may_be_a_block_or_a_caret() {
    for highlight in [Highlight::Block, Highlight::Caret] {
        play(Behaviour { highlight, clicks: Clicks::Ignored, ..arrows() }, "Solved");
    }
}

fn terminal(behaviour: Behaviour) -> Sudoku {
    let mut app = Sudoku::new(Behaviour { highlight: Highlight::Block, ..behaviour });
    app.selected = Some(1);
    app
}

#[test]
fn a_block_is_followed_through_captures_that_show_it_twice() {
    let app = terminal(Behaviour { clicks: Clicks::Ignored, ..arrows() });
    let quick = Conditions { input_lag: ms(0), screen_lag: ms(1), ..Conditions::default() };
    for row in (0..200).step_by(8) {
        let conditions = Conditions { tears_at: Some(row), ..quick.clone() };
        let played = play_under(app.clone(), conditions, "Solved");
        let has_clicked = played.sent.iter().any(|input| matches!(input, Input::Click(_)));
        assert!(!has_clicked, "the cursor was lost");
    }
}

#[test]
fn text_that_a_double_click_selects_is_not_taken_for_a_selected_cell() {
    for fills_cell in [false, true] {
        let clicks = Clicks::SelectText { fills_cell };
        let played = play_under(
            terminal(Behaviour { clicks, ..typing() }),
            Conditions::default(),
            "shows no selection",
        );
        assert_eq!(digits_typed(&played), 0);

        // The probe turns to the mouse when the first arrow key is late.
        let slow = Conditions { input_lag: ms(150), ..Conditions::default() };
        let site = Site { remembered: Some(Method::Click), ..Site::default() };
        for conditions in [slow, Conditions { site, ..Conditions::default() }] {
            play_under(terminal(Behaviour { clicks, ..arrows() }), conditions, "Solved");
        }
    }
}

#[test]
fn a_board_is_finished_where_its_filled_cells_take_no_click() {
    for highlight in [Highlight::Fill, Highlight::ThinRing] {
        for blanks_left in [1, 3] {
            let mut app = Sudoku::new(Behaviour { locks_entries: true, highlight, ..typing() });
            let blanks = Vec::from_iter((0..CELLS).filter(|cell| app.values[*cell] == 0));
            blanks[blanks_left..].iter().for_each(|cell| app.values[*cell] = answer(*cell));
            play_under(app, Conditions::default(), "Solved");
        }
    }
}

#[test]
fn a_selection_may_fade_or_be_a_cross_a_ring_a_pulse_or_a_caret() {
    for highlight in [
        Highlight::FillAndPeers,
        Highlight::Fade,
        Highlight::Cross,
        Highlight::Outline,
        Highlight::ThinRing,
        Highlight::Pulse,
        Highlight::Caret,
    ] {
        for (behaviour, _) in each_method() {
            play(Behaviour { highlight, ..behaviour }, "Solved");
        }
    }
}

#[test]
fn a_selection_that_does_not_show_is_played_by_a_pad_and_never_by_typing() {
    let played =
        play(Behaviour { highlight: Highlight::Invisible, ..pad(Pad::CellFirst) }, "Solved");
    assert!(played.time < ms(12_000), "{:?}", played.time);
    let played =
        play(Behaviour { highlight: Highlight::Invisible, ..typing() }, "shows no selection");
    assert_eq!(digits_typed(&played), 0);
}

#[test]
fn a_pad_may_drop_its_digit_or_need_a_second_press() {
    let pads = [
        Pad::EitherOrder,
        Pad::SecondPress,
        Pad::DigitFirst { keeps_digit: false, toggles: false },
        Pad::DigitFirst { keeps_digit: true, toggles: true },
    ];
    for kind in pads {
        for armed in [None, Some(1), Some(4)] {
            for highlight in [Highlight::Fill, Highlight::ThinRing, Highlight::Cross] {
                let marks_armed_digit = highlight == Highlight::Cross;
                let mut app = Sudoku::new(Behaviour { highlight, marks_armed_digit, ..pad(kind) });
                app.armed = armed;
                play_under(app, Conditions::default(), "Solved");
            }
        }
    }
}

#[test]
fn a_cell_that_stays_selected_gets_its_own_digit_however_late_that_shows() {
    for lag in [2, 250, 700] {
        for is_filled in [false, true] {
            let mut app =
                Sudoku::new(Behaviour { ignores_clicks_on_givens: true, ..pad(Pad::CellFirst) });
            app.selected = Some(32);
            app.values[32] = if is_filled { answer(32) } else { 0 };
            let played = run(app, Conditions { screen_lag: ms(lag), ..Conditions::default() });
            assert_eq!(played.app.wrong_entries, 0, "{lag} {is_filled}");
            assert!(played.app.is_solved() || lag > 300, "{lag} {is_filled}: {}", played.outcome());
        }
    }
}

#[test]
fn a_digit_may_show_long_after_the_selection() {
    for (behaviour, _) in each_method() {
        play(Behaviour { digit_lag: ms(400), ..behaviour }, "Solved");
    }
}

#[test]
fn a_message_that_the_probe_brings_over_a_cell_is_waited_out() {
    let behaviour = Behaviour { complains: true, ..pad(Pad::CellFirst) };
    let played = play_under(
        Sudoku::with_blanks(behaviour, &[1, 2, 20, 33]),
        Conditions::default(),
        "Solved",
    );
    assert!(played.time < ms(3000), "the probe began anew, and brought the message again");
}

#[test]
fn a_pad_that_ignores_quick_presses_is_played_at_its_own_pace() {
    let played = play(Behaviour { throttle: ms(200), ..pad(Pad::CellFirst) }, "Solved");
    assert!(played.time < 15 * ms(250) + ms(2500), "{:?}", played.time);
}

#[test]
fn an_app_that_ignores_quick_typing_is_played_at_its_own_pace() {
    let played = play(Behaviour { typing_throttle: ms(1000), ..typing() }, "Solved");
    assert!(digits_typed(&played) <= 15 + 4, "{} digits", digits_typed(&played));
}

#[test]
fn one_look_shows_a_digit_and_the_next_selection() {
    let blanks = Vec::from_iter((0..CELLS).filter(|cell| answer(*cell) <= 4));
    let frame = ms(100);
    for behaviour in [arrows(), typing(), pad(Pad::CellFirst)] {
        let conditions = Conditions { screen_lag: frame, ..Conditions::default() };
        let played = play_under(Sudoku::with_blanks(behaviour, &blanks), conditions, "Solved");
        let mut gaps = played.gaps;
        gaps.sort();
        assert!(gaps[gaps.len() / 2] < frame * 3 / 2, "{gaps:?}");
    }
}

#[test]
fn a_late_pop_over_is_found_where_the_givens_answer_passes_for_the_blanks() {
    let behaviour = Behaviour { highlight: Highlight::Cross, ..pad(POP_OVER) };
    let conditions = Conditions { input_lag: ms(150), ..Conditions::default() };
    for one in (0..CELLS).filter(|cell| answer(*cell) == 1) {
        let app = Sudoku::with_blanks(behaviour.clone(), &[1, 2, one]);
        play_under(app, conditions.clone(), "Solved");
    }
}

#[test]
fn a_row_of_blanks_takes_one_look_a_digit_before_any_given_is_crossed() {
    let frame = ms(60);
    let conditions = Conditions { screen_lag: frame, ..Conditions::default() };
    let played =
        play_under(Sudoku::with_blanks(arrows(), &[0, 1, 2, 3, 4, 5]), conditions, "Solved");
    assert_eq!(played.record.method, Some(Method::Arrows));
    let quick = played.gaps.iter().filter(|gap| **gap < frame * 3 / 2).count();
    assert!(quick >= 3, "{:?}", played.gaps);
}

#[test]
fn one_look_shows_a_digit_and_the_next_pop_over() {
    let blanks = Vec::from_iter(
        (0..CELLS).filter(|cell| [0, 5].contains(&(cell / 6)) || [0, 5].contains(&(cell % 6))),
    );
    let frame = ms(60);
    let behaviour = Behaviour { pop_over_place: PopOverPlace::Fixed, ..pad(POP_OVER) };
    let conditions = Conditions { screen_lag: frame, ..Conditions::default() };
    let played = play_under(Sudoku::with_blanks(behaviour, &blanks), conditions, "Solved");
    let quick = played.gaps.iter().filter(|gap| **gap < frame * 3 / 2).count();
    assert!(3 * quick >= blanks.len(), "{:?}", played.gaps);
}

#[test]
fn a_pop_over_that_is_pushed_back_from_an_edge_is_not_pressed_before_that() {
    let behaviour = Behaviour { pop_over_place: PopOverPlace::Pushed, ..pad(POP_OVER) };
    let blanks = [0, 1, 2, 3, 4, 5, 7, 9, 10, 11, 12, 16, 17];
    play_under(Sudoku::with_blanks(behaviour, &blanks), Conditions::default(), "Solved");
}

#[test]
fn a_digit_may_grow_into_shape_and_one_that_shows_as_another_stops_the_play() {
    for (behaviour, _) in each_method() {
        for digits_grow in [false, true] {
            let app = Behaviour { digits_grow, misprints: Some(6), ..behaviour.clone() };
            assert_eq!(play(app, "is wrong").app.blanks(), 15 - 7);
        }
    }
}

#[test]
fn a_wrong_digit_is_named_even_when_the_play_is_nearly_out_of_time() {
    let slow = Behaviour { pad: Pad::Inert, digit_lag: ms(2800), ..typing() };
    let played = play(Behaviour { misprints: Some(0), ..slow }, "is wrong");
    assert!((ms(8000)..ms(10_000)).contains(&played.time), "{:?}", played.time);
}

#[test]
fn a_board_that_the_probe_has_scrolled_for_good_is_played_where_it_is() {
    play(Behaviour { arrows: Arrows::ScrollOnly, ..typing() }, "Solved");
}

#[test]
fn a_board_that_shifts_even_a_little_stops_the_play() {
    for (behaviour, _) in each_method() {
        play(Behaviour { shifts_after: Some(3), ..behaviour }, "the board moved");
    }
}

#[test]
fn digits_that_only_look_like_a_pad_do_not_keep_it_from_typing() {
    assert_eq!(
        play(Behaviour { pad: Pad::Inert, ..typing() }, "Solved").record.method,
        Some(Method::Click)
    );
}

#[test]
fn the_pad_waits_for_a_late_arrow_key_that_takes_the_selection_off_the_given() {
    let behaviour = Behaviour {
        arrows: Arrows::SkipGivens,
        takes_typing: true,
        highlight: Highlight::Fade,
        ..pad(Pad::CellFirst)
    };
    for lag in [110, 120, 140] {
        let mut app = Sudoku::with_blanks(behaviour.clone(), &[0, 24, 25, 32]);
        app.selected = Some(24);
        play_under(app, Conditions { screen_lag: ms(lag), ..Conditions::default() }, "Solved");
    }
}

#[test]
fn a_pad_does_not_overwrite_a_given_that_the_app_leaves_open() {
    for selected in [None, Some(9)] {
        let mut app = Sudoku::new(Behaviour { has_open_givens: true, ..pad(Pad::CellFirst) });
        app.selected = selected;
        play_under(app, Conditions::default(), "Solved");
    }
}

#[test]
fn a_pop_over_may_stay_open_or_open_on_givens() {
    for (stays, on_givens) in [(true, false), (false, true), (true, true)] {
        play(pad(Pad::PopOver { stays, on_givens }), "Solved");
    }
}

#[test]
fn a_pad_that_shows_once_a_cell_is_selected_is_not_closed_like_a_pop_over() {
    let behaviour =
        Behaviour { hides_idle_pad: true, ignores_clicks_on_givens: true, ..pad(Pad::CellFirst) };
    let played = play(behaviour, "Solved");
    assert_eq!(played.record.method, Some(Method::Pad));
    let is_esc = |input: &Input| matches!(input, Input::Key(chord) if chord.key == Key::Esc);
    assert!(!played.sent.iter().any(is_esc));
}

#[test]
fn digits_whose_keys_are_out_of_view_are_typed_or_else_named() {
    let cut_off = Behaviour { is_pad_cut_off: true, ..pad(Pad::CellFirst) };
    play(Behaviour { takes_typing: true, ..cut_off.clone() }, "Solved");
    play(cut_off.clone(), "the number pad shows no key for");
    play(Behaviour { pad: POP_OVER, ..cut_off }, "the pop-over shows no key for");
}

#[test]
fn a_cell_that_the_arrow_keys_selected_unseen_gets_no_other_digit() {
    for ignores_clicks_on_givens in [false, true] {
        for remembered in [None, Some(Method::Arrows)] {
            let behaviour = Behaviour {
                pad: Pad::CellFirst,
                highlight: Highlight::Lines { is_coloured: false },
                ignores_clicks_on_givens,
                arrows: Arrows::SkipGivens,
                ..typing()
            };
            let blanks = Vec::from_iter((0..CELLS).filter(|cell| cell % 6 > 1));
            let site = Site { remembered, ..Site::default() };
            let conditions = Conditions { site, ..Conditions::default() };
            play_under(Sudoku::with_blanks(behaviour, &blanks), conditions, "Solved");
        }
    }
}

#[test]
fn a_cell_that_only_its_coloured_lines_show_selected_gets_no_other_digit() {
    let highlight = Highlight::Lines { is_coloured: true };
    let behaviour = Behaviour { highlight, ignores_clicks_on_givens: true, ..pad(Pad::CellFirst) };
    let mut app = Sudoku::new(behaviour);
    app.selected = Some(14);
    play_under(app, Conditions::default(), "Solved");
}

#[test]
fn a_blank_that_only_looks_selected_does_not_keep_a_digit_first_app_from_being_played() {
    let behaviour = Behaviour {
        is_textured: true,
        highlight: Highlight::Invisible,
        ..pad(Pad::DigitFirst { keeps_digit: true, toggles: true })
    };
    play_under(Sudoku::with_blanks(behaviour, &[8]), Conditions::default(), "Solved");
}

#[test]
fn text_inputs_are_clicked_even_where_the_arrow_keys_move_the_caret() {
    let played = play(Behaviour { highlight: Highlight::Caret, ..arrows() }, "Solved");
    assert_eq!(played.record.method, Some(Method::Click));
}

#[test]
fn a_board_may_change_its_font_in_mid_play() {
    for (behaviour, _) in each_method() {
        play(Behaviour { changes_font_after: Some(4), ..behaviour }, "Solved");
    }
}

#[test]
fn a_clock_in_the_title_stops_nothing() {
    for (behaviour, _) in each_method() {
        let conditions =
            Conditions { title_ticks: true, screen_lag: ms(40), ..Conditions::default() };
        play_under(Sudoku::new(behaviour), conditions, "Solved");
    }
}

#[test]
fn a_last_digit_that_goes_wrong_in_view_fails_and_names_the_cell() {
    play(Behaviour { ending: Ending::WrongDigit, ..arrows() }, "r6c3 is wrong");
    play(Behaviour { ending: Ending::Blot, ..arrows() }, "r6c3 cannot be read");
    play(Behaviour { ending: Ending::Wipes(99), ..arrows() }, "is empty");
}

#[test]
fn an_entry_that_is_wiped_once_is_repaired() {
    for (behaviour, _) in each_method() {
        play(Behaviour { ending: Ending::Wipes(1), ..behaviour }, "Solved");
    }
}

#[test]
fn a_board_that_is_hidden_closed_or_replaced_at_the_last_digit_is_not_confirmed() {
    for ending in
        [Ending::Banner, Ending::Alert, Ending::WindowCloses, Ending::NextLevel, Ending::Error]
    {
        for (behaviour, _) in each_method() {
            play(Behaviour { ending, ..behaviour }, "Unconfirmed");
        }
    }
}

#[test]
fn another_game_or_a_cover_stops_the_play() {
    for (behaviour, _) in each_method() {
        play(Behaviour { swaps_after: Some(5), ..behaviour.clone() }, "the board moved, changed");
        let conditions = Conditions { covered_from: Some(ms(1)), ..Conditions::default() };
        assert!(play_under(Sudoku::new(behaviour), conditions, "was covered").app.blanks() >= 14);
    }
}

#[test]
fn a_text_field_with_a_blinking_caret_gets_no_digit() {
    let field = Some(Field { after_entries: 0, after_keys: 0, blinks: true });
    assert_eq!(digits_typed(&play(Behaviour { field, ..arrows() }, "a text field holds")), 0);
}

#[test]
fn a_digit_that_goes_into_a_text_field_is_taken_back() {
    for has_clock in [false, true] {
        for (after_entries, after_keys) in [(0, 0), (3, 0), (6, 0), (6, 1), (6, 2), (6, 3)] {
            let field = Some(Field { after_entries, after_keys, blinks: false });
            for behaviour in [arrows(), typing()] {
                play(Behaviour { field, has_clock, ..behaviour }, "a text field took the keyboard");
            }
        }
    }
}

#[test]
fn notes_mode_is_left_where_a_click_does_that_and_otherwise_named() {
    let noting = |behaviour| {
        let mut app = Sudoku::new(behaviour);
        app.is_noting = true;
        app
    };
    play_under(
        noting(Behaviour { click_ends_notes: true, ..arrows() }),
        Conditions::default(),
        "Solved",
    );
    for (behaviour, _) in each_method() {
        let played = play_under(noting(behaviour), Conditions::default(), "notes mode is on");
        assert!(!played.app.notes.contains(&true));
    }
}

#[test]
fn an_app_that_counts_clicks_or_goes_by_their_spot_gets_no_wrong_digit() {
    for clicks in [Clicks::Count, Clicks::BySpot] {
        play(Behaviour { clicks, ..Behaviour::default() }, "entered a digit");
    }
}

#[test]
fn a_viewer_is_left_on_its_page_and_the_play_ends_soon() {
    for screen_lag in [ms(14), ms(200)] {
        let viewer =
            Behaviour { arrows: Arrows::TurnPage, clicks: Clicks::Ignored, ..Behaviour::default() };
        let played = run(Sudoku::new(viewer), Conditions { screen_lag, ..Conditions::default() });
        played.assert_outcome("shows no selection");
        assert!(played.app.page == 0 && played.time < ms(5000), "{:?}", played.time);
    }
}

#[test]
fn an_app_that_takes_no_digit_is_given_up_within_ten_seconds() {
    for behaviour in [arrows(), typing(), pad(Pad::Inert)] {
        let played =
            play(Behaviour { takes_typing: false, ..behaviour }, "does not take the digit for r");
        assert!(played.time < ms(10_000), "{:?}", played.time);
    }
}
