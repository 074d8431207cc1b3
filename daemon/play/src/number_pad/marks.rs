//! Finds marks that could be lone digits, such as those on buttons, anywhere in a picture.

use puzzled_sdk::{Frame, Rect};
use puzzled_vision::glyph::Glyph;

/// The least step in a channel, between neighbouring pixels, that is the edge of a mark.
const EDGE: u8 = 28;
const MIN_HEIGHT: i32 = 7;
/// Pixels are compared in bulk first, since most of a window is flat.
const BULK: usize = 32;

/// The bounds of each digit-shaped mark, up to `max_height`, that is not part of a word or a number.
pub fn find(frame: Frame<'_>, max_height: i32) -> Vec<Rect> {
    let outlines = outlines(frame);
    let marks = characters(&outlines, max_height);
    let is_upright = |mark: &Rect| mark.height >= MIN_HEIGHT && 10 * mark.width <= 11 * mark.height;
    let is_alone = |mark: &Rect| {
        neighbours(&marks, *mark).next().is_none() && !is_between_dots(&outlines, *mark)
    };
    marks.iter().copied().filter(is_upright).filter(is_alone).collect()
}

/// As [`find`], for marks as wide as a letter or a two-digit number.
pub fn find_symbols(frame: Frame<'_>, max_height: i32) -> Vec<Rect> {
    let outlines = outlines(frame);
    let marks = characters(&outlines, max_height);
    let mut symbols = Vec::new();
    for &mark in marks.iter().filter(|mark| mark.height >= MIN_HEIGHT) {
        let word = neighbours(&marks, mark).fold(mark, Rect::union);
        let is_short = word.width <= 2 * word.height && neighbours(&marks, word).next().is_none();
        if is_short && !symbols.contains(&word) && !is_between_dots(&outlines, word) {
            symbols.push(word);
        }
    }
    // The hole in a 0 or a D could pass for a second zero. A button is larger around its symbol.
    let is_hole = |mark: &Rect| {
        let is_snug = |other: &Rect| 2 * other.height < 3 * mark.height;
        symbols.iter().any(|other| other != mark && other.encloses(*mark) && is_snug(other))
    };
    symbols.iter().copied().filter(|mark| !is_hole(mark)).collect()
}

fn characters(outlines: &[Rect], max_height: i32) -> Vec<Rect> {
    let is_character = |mark: &Rect| (MIN_HEIGHT - 2..=max_height).contains(&mark.height);
    outlines.iter().copied().filter(is_character).collect()
}

/// As a digit is in an address that holds the puzzle, with a dot for each blank.
fn is_between_dots(outlines: &[Rect], mark: Rect) -> bool {
    let from = outlines.partition_point(|other| other.y < mark.bottom() - mark.height / 3);
    let low = outlines[from..].iter().take_while(|other| other.y < mark.bottom());
    let dots = low.filter(|other| 3 * other.height <= mark.height);
    let is_near = |gap: i32| (0..=mark.height / 2).contains(&gap);
    dots.clone().any(|dot| is_near(mark.x - dot.right()))
        && dots.clone().any(|dot| is_near(dot.x - mark.right()))
}

/// The marks that stand beside this one as the letters of a word do.
fn neighbours(marks: &[Rect], mark: Rect) -> impl Iterator<Item = Rect> {
    let gap = mark.height / 3;
    let reach = Rect::new(mark.x - gap, mark.y, mark.width + 2 * gap, mark.height);
    let from = marks.partition_point(|other| other.y < mark.y - mark.height / 2);
    let level = marks[from..].iter().copied().take_while(move |other| other.y < mark.bottom());
    level.filter(move |other| {
        let is_letter = 10 * other.height >= 7 * mark.height && 2 * other.height <= 3 * mark.height;
        is_letter
            && !mark.encloses(*other)
            && !other.encloses(mark)
            && reach.intersection(*other).is_some()
    })
}

/// The bounds of each connected run of edges, from the top down.
fn outlines(frame: Frame<'_>) -> Vec<Rect> {
    let width = frame.width();
    let height = frame.height();
    let differ =
        |a: &[u8; 4], b: &[u8; 4]| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > EDGE);
    // The border stays clear, so that every edge has eight neighbours.
    let mut edges = vec![false; width * height];
    let mut starts = Vec::new();
    let last_column = width.saturating_sub(1);
    for y in 1..height.saturating_sub(1) {
        let above = frame.row(y - 1);
        let row = frame.row(y);
        for start in (1..last_column).step_by(BULK) {
            let bulk = start..last_column.min(start + BULK);
            let pixels = &row[bulk.clone()];
            if pixels == &above[bulk.clone()] && pixels == &row[start - 1..bulk.end - 1] {
                continue;
            }
            for x in bulk {
                if differ(&row[x], &row[x - 1]) || differ(&row[x], &above[x]) {
                    edges[y * width + x] = true;
                    starts.push(y * width + x);
                }
            }
        }
    }
    let mut outlines = Vec::new();
    let mut stack = Vec::new();
    for start in starts {
        if !std::mem::take(&mut edges[start]) {
            continue;
        }
        let mut left = width;
        let mut right = 0;
        let top = start / width;
        let mut bottom = 0;
        stack.push(start);
        while let Some(at) = stack.pop() {
            left = left.min(at % width);
            right = right.max(at % width);
            bottom = bottom.max(at / width);
            let around =
                [at - width, at, at + width].into_iter().flat_map(|middle| middle - 1..=middle + 1);
            stack.extend(around.filter(|next| std::mem::take(&mut edges[*next])));
        }
        // An edge lies on the first pixel past a mark, too.
        outlines.push(Rect::new(
            left as i32,
            top as i32,
            (right - left).max(1) as i32,
            (bottom - top).max(1) as i32,
        ));
    }
    outlines
}

/// The mark as the model expects a digit: alone in the middle of a cell of its own background.
pub fn glyph(frame: Frame<'_>, mark: Rect) -> Option<Glyph> {
    let crop = frame.crop(mark.inset(-1))?;
    let side = crop.width().max(crop.height()) * 8 / 5;
    let mut border: Vec<[u8; 4]> = [crop.row(0), crop.row(crop.height() - 1)].concat();
    border.sort_unstable();
    let mut cell = vec![border[border.len() / 2]; side * side];
    let left = (side - crop.width()) / 2;
    let top = (side - crop.height()) / 2;
    for (y, row) in crop.rows().enumerate() {
        cell[(top + y) * side + left..][..row.len()].copy_from_slice(row);
    }
    Frame::new(cell.as_flattened(), side, side).map(Glyph::cut)
}

#[cfg(test)]
mod tests {
    use puzzled_sdk::Point;

    use super::*;

    /// A picture of 100 by 60.
    fn drawn(ink: &[Rect]) -> Vec<u8> {
        let is_ink = |index: i32| {
            ink.iter().any(|rect| rect.contains(Point { x: index % 100, y: index / 100 }))
        };
        (0..6000).flat_map(|index| [if is_ink(index) { 0 } else { 255 }; 4]).collect()
    }

    #[test]
    fn a_digit_between_dots_is_no_key() {
        let digits = [[10, 10, 8, 15], [50, 10, 8, 15]].map(Rect::from);
        let dots = [[21, 23, 2, 2], [45, 23, 2, 2], [61, 23, 2, 2]].map(Rect::from);
        let pixels = drawn(&[&digits[..], &dots].concat());
        for find in [find, find_symbols] {
            assert_eq!(find(Frame::new(&pixels, 100, 60).unwrap(), 30), [digits[0]]);
        }
    }

    #[test]
    fn a_lone_mark_is_a_digit_a_pair_is_a_symbol_and_a_rule_is_neither() {
        let ink =
            [[10, 10, 8, 15], [50, 10, 8, 15], [61, 10, 8, 15], [10, 40, 70, 8]].map(Rect::from);
        let pixels = drawn(&ink);
        assert_eq!(find(Frame::new(&pixels, 100, 60).unwrap(), 30), [ink[0]]);
        let symbols = find_symbols(Frame::new(&pixels, 100, 60).unwrap(), 30);
        assert_eq!(symbols, [ink[0], ink[1].union(ink[2])]);
    }
}
