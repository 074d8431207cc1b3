//! `--placed`: the pieces that lie on the user's board.

use std::collections::BTreeMap;
use std::path::Path;

use puzzled_calendar_solver::{Placed, Shape, Square, connected_parts};

use crate::arrangement::letter;
use crate::board::Board;
use crate::board::text::{self, fields};

pub fn read(values: &[String], board: &Board, flips: bool) -> Result<Vec<Placed>, String> {
    let mut placed: Vec<Placed> = Vec::new();
    for value in values {
        let text = if Path::new(value).is_file() {
            text::read(value).map_err(|cause| format!("cannot read {value}: {cause}"))?
        } else {
            value.clone()
        };
        for (mark, cells) in groups(&text, board)? {
            let mut covered = placed.iter().flat_map(|other| &other.cells);
            if let Some(&twice) = covered.find(|cell| cells.contains(cell)) {
                return Err(format!("two pieces cover {}", board.name(twice)));
            }
            placed.push(Placed { piece: identify(mark, &cells, &placed, board, flips)?, cells });
        }
    }
    Ok(placed)
}

/// The cells of each piece, with the letter that it was drawn in.
type Groups = Vec<(Option<char>, Vec<Square>)>;

fn groups(text: &str, board: &Board) -> Result<Groups, String> {
    let rows: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .flat_map(|line| line.split('/'))
        .collect();
    // A list names the cells of one piece, so a value with several lines may hold several lists.
    let lists: Result<Vec<_>, _> =
        rows.iter().filter(|row| !row.is_empty()).map(|row| board.find(row)).collect();
    match lists {
        Ok(lists) => Ok(lists
            .into_iter()
            .map(|mut cells| {
                cells.sort();
                (None, cells)
            })
            .collect()),
        Err(cause) if rows.len() == 1 && text.contains(',') => Err(cause),
        Err(_) => drawing(&rows, board),
    }
}

fn drawing(rows: &[&str], board: &Board) -> Result<Groups, String> {
    let mut marks = BTreeMap::new();
    for (row, line) in (0..).zip(rows) {
        let mut words: Vec<String> = fields(line).map(String::from).collect();
        if let [word] = &words[..] {
            words = word.chars().map(String::from).collect();
        }
        for (column, word) in (0..).zip(words) {
            let at = Square::new(row, column);
            let is_own_name = board.cell(at).is_some() && board.find(&word) == Ok(vec![at]);
            match word.parse::<char>() {
                _ if is_own_name => {}
                Ok(mark) if text::is_gap(mark) || mark == '*' => {}
                Ok(mark) if mark.is_alphabetic() && board.cell(at).is_some() => {
                    marks.insert(at, mark);
                }
                _ => {
                    return Err(format!(
                        "{word:?} does not belong in row {}, column {}; draw each piece in a letter of its own, with . for a free cell, or list its cells as in a1,b1,b2",
                        row + 1,
                        column + 1
                    ));
                }
            }
        }
    }
    let parts =
        connected_parts(&Vec::from_iter(marks.keys().copied()), |a, b| marks[&a] == marks[&b]);
    Ok(parts.into_iter().map(|cells| (Some(marks[&cells[0]]), cells)).collect())
}

/// Of identical pieces, the one with the drawing's letter is preferred.
fn identify(
    mark: Option<char>,
    cells: &[Square],
    placed: &[Placed],
    board: &Board,
    flips: bool,
) -> Result<usize, String> {
    let shape = Shape::new(cells.iter().copied());
    let like = |flips| {
        let shape = &shape;
        (0..board.pieces.len()).filter(move |&piece| board.pieces[piece].can_become(shape, flips))
    };
    let unused = like(flips).filter(|&piece| placed.iter().all(|other| other.piece != piece));
    unused.min_by_key(|&piece| Some(letter(piece)) != mark).ok_or_else(|| {
        let cause = if like(flips).next().is_some() {
            "is placed more often than the board has it"
        } else if like(true).next().is_some() {
            "is flipped, which --no-flip forbids"
        } else {
            "is not one of the board's pieces"
        };
        format!("the shape {shape} on {} {cause}", board.names(cells))
    })
}
