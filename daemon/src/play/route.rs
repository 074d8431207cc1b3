//! The order of the cells, and the arrow keys between them.

use std::iter::repeat_n;

use puzzled_desktop::{Action, Key};
use puzzled_sdk::Cell;

/// Row by row, turning at each end, so that few arrow keys are needed.
pub fn snake_order(cell: &Cell) -> (u16, i32) {
    let column = i32::from(cell.column);
    (cell.row, if cell.row.is_multiple_of(2) { column } else { -column })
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

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(row: u16, column: u16) -> Cell {
        Cell { rect: Default::default(), row, column, label: None }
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
