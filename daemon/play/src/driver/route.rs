//! The order of the cells, and the arrow keys between them.

use std::collections::{HashSet, VecDeque};
use std::iter::repeat_n;

use puzzled_input::{Action, Key};
use puzzled_sdk::Cell;

use crate::intent::Entry;

/// Row by row, turning at each end, so that few arrow keys are needed.
pub fn snake_order(cell: &Cell) -> (u16, i32) {
    snake_place(cell.row, cell.column)
}

fn snake_place(row: u16, column: u16) -> (u16, i32) {
    let column = i32::from(column);
    (row, if row.is_multiple_of(2) { column } else { -column })
}

/// Never crosses an edge, where some apps stop and others wrap.
pub fn arrows(from: &Cell, to: &Cell) -> impl Iterator<Item = Action> + use<> {
    let run = |from: u16, to: u16, back, forward| {
        repeat_n(if to < from { back } else { forward }, from.abs_diff(to).into())
    };
    run(from.row, to.row, Key::Up, Key::Down)
        .chain(run(from.column, to.column, Key::Left, Key::Right))
        .map(Action::Key)
}

/// The first key of a shortest way, and the cell that it reaches, where an arrow goes to the
/// nearest cell in its direction that the cursor `stops_on`.
pub fn next_step(
    cells: &[Cell],
    from: usize,
    to: usize,
    stops_on: impl Fn(usize) -> bool,
) -> Option<(Key, usize)> {
    let step = |from: usize, key: Key| {
        let ahead = (0..cells.len()).filter(|cell| stops_on(*cell));
        let ahead =
            ahead.filter_map(|cell| Some((distance(&cells[from], key, &cells[cell])?, cell)));
        ahead.min().map(|(_, cell)| cell)
    };
    let mut seen = HashSet::from([from]);
    let mut queue = VecDeque::from([(from, None)]);
    while let Some((cell, first)) = queue.pop_front() {
        if cell == to {
            return first;
        }
        for key in [Key::Down, Key::Up, Key::Right, Key::Left] {
            if let Some(next) = step(cell, key).filter(|next| seen.insert(*next)) {
                queue.push_back((next, first.or(Some((key, next)))));
            }
        }
    }
    None
}

/// How many cells away `to` is, if it lies straight ahead in the arrow's direction.
pub fn distance(from: &Cell, arrow: Key, to: &Cell) -> Option<u16> {
    let cells = match arrow {
        Key::Left if from.row == to.row => from.column.checked_sub(to.column),
        Key::Right if from.row == to.row => to.column.checked_sub(from.column),
        Key::Up if from.column == to.column => from.row.checked_sub(to.row),
        Key::Down if from.column == to.column => to.row.checked_sub(from.row),
        _ => None,
    };
    cells.filter(|cells| *cells > 0)
}

/// Whether one Left or Right leads from one cell to the other.
pub fn is_beside(one: &Cell, other: &Cell) -> bool {
    one.row == other.row && one.column.abs_diff(other.column) == 1
}

/// Lays the snake from the end that is nearer to the cell `from`. Its first row runs to the right,
/// so that the first digit shows whether the app moves on by itself.
pub fn start_at_nearer_end(cells: &[Cell], from: usize, entries: &mut [Entry]) {
    let rows = entries.iter().map(|entry| cells[entry.cell].row);
    let ends = rows.clone().min().into_iter().chain(rows.max());
    let Some(first) = ends.min_by_key(|row| row.abs_diff(cells[from].row)) else { return };
    entries.sort_by_key(|entry| {
        let cell = &cells[entry.cell];
        snake_place(cell.row.abs_diff(first), cell.column)
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(row: u16, column: u16) -> Cell {
        Cell { rect: Default::default(), row, column, label: None, fixed: false }
    }

    #[test]
    fn a_way_is_found_over_and_round_cells_that_are_skipped() {
        let cells: Vec<Cell> = (0..9).map(|index| cell(index / 3, index % 3)).collect();
        let stops = |cell| [0, 2, 8, 4].contains(&cell);
        assert_eq!(next_step(&cells, 0, 8, stops), Some((Key::Right, 2)));
        assert_eq!(next_step(&cells, 0, 4, stops), None);
    }

    #[test]
    fn a_whole_board_takes_one_arrow_for_each_cell() {
        let mut cells: Vec<Cell> = (0..9).map(|index| cell(index / 3, index % 3)).collect();
        cells.sort_by_key(snake_order);
        let keys: Vec<Action> =
            cells.windows(2).flat_map(|pair| arrows(&pair[0], &pair[1])).collect();
        use Key::{Down, Left, Right};
        assert_eq!(keys, [Right, Right, Down, Left, Left, Down, Right, Right].map(Action::Key));
    }
}
