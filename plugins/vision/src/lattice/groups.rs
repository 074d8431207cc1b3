//! Sorts out the marks that may be the contents of one board.

use std::cmp::Reverse;

use puzzled_sdk::Frame;

use super::marks::{Mark, Sets};

/// The outline of the smallest legible digit, in pixels.
const SHORTEST: usize = 7;

/// The fewest marks that can show a lattice.
pub(super) const FEWEST: usize = 4;

// These caps bound the time spent on a busy frame.
const MOST_MARKS: usize = 1200;
const MOST_GROUPS: usize = 12;

/// Groups of lone characters or tiles of one size that lie near each other, the tallest first.
pub(super) fn alike(frame: Frame<'_>, marks: &[Mark], contrast: u8) -> Vec<Vec<Mark>> {
    let mut marks = outside_words(marks);
    marks.retain(|mark| {
        !mark.is_bar()
            && mark.width() * 2 <= mark.height() * 3 + 2
            && !mark.is_cross(frame, contrast)
    });
    marks.sort_by_key(|mark| Reverse(mark.height()));
    marks.truncate(MOST_MARKS);
    let mut sets = Sets::default();
    for (index, mark) in marks.iter().enumerate() {
        sets.add();
        let as_tall = |&(_, other): &(usize, &Mark)| other.height() <= mark.height() * 9 / 8 + 1;
        for (at, other) in marks[..index].iter().enumerate().rev().take_while(as_tall) {
            let apart = |axis: usize| mark.0[axis].start.abs_diff(other.0[axis].start);
            if apart(0).max(apart(1)) < 10 * mark.height() {
                sets.join(at, index);
            }
        }
    }
    let mut groups = vec![Vec::new(); marks.len()];
    for (index, &mark) in marks.iter().enumerate() {
        groups[sets.root(index)].push(mark);
    }
    groups.retain(|group| group.len() >= FEWEST);
    groups.sort_by_key(|group| Reverse(group[group.len() / 2].height()));
    groups.truncate(MOST_GROUPS);
    groups
}

/// The marks of legible height that are neither in a word nor next to one.
fn outside_words(marks: &[Mark]) -> Vec<Mark> {
    let mut marks: Vec<Mark> =
        marks.iter().copied().filter(|mark| mark.height() >= SHORTEST).collect();
    marks.sort_unstable_by_key(|mark| mark.0[0].start);
    let mut neighbours = Vec::new();
    let mut is_word: Vec<bool> =
        marks.iter().map(|mark| mark.width() > 2 * mark.height()).collect();
    for (index, mark) in marks.iter().enumerate().filter(|(_, mark)| !mark.is_bar()) {
        let ([x, y], height) = (mark.0, mark.height());
        let near = |&(_, next): &(usize, &Mark)| next.0[0].start < x.end + 2 * height;
        for (at, next) in (index + 1..).zip(&marks[index + 1..]).take_while(near) {
            if y.overlap(next.0[1]) * 4 <= 3 * height.max(next.height())
                || next.0[0].end <= x.end
                || next.is_bar()
            {
                continue;
            }
            // Tiles stand as close as letters do, but they are broad and all alike.
            let are_tiles = mark.width() * 3 > height * 2
                && height >= 2 * SHORTEST
                && mark.width().abs_diff(next.width()) + height.abs_diff(next.height()) <= 3;
            let is_close = next.0[0].start < x.end + height / 4
                || next.centre(0) - mark.centre(0) < height as f32 * 1.05;
            if is_close && !are_tiles {
                (is_word[index], is_word[at]) = (true, true);
            }
            if !are_tiles {
                neighbours.push([index, at]);
            }
        }
    }
    let mut is_prose = is_word.clone();
    for [one, other] in neighbours {
        is_prose[one] |= is_word[other];
        is_prose[other] |= is_word[one];
    }
    marks
        .into_iter()
        .zip(is_prose)
        .filter_map(|(mark, is_prose)| (!is_prose).then_some(mark))
        .collect()
}
