//! Solves sliding-tile puzzles, such as Fifteen in Simon Tatham's Portable Puzzle Collection.

mod solve;

use puzzled_sdk::{Button, Error, Frame, Grid, Host, Move, Options, Plan, Plugin, Shape, Status};

/// Each number must appear once, and that checks each reading, so little certainty is needed.
const CERTAIN: f32 = 0.5;
/// Numbers have at most two digits.
const MOST_CELLS: usize = 100;

puzzled_sdk::export_plugin!("fifteen", Fifteen);

struct Fifteen;

/// The number in each cell of a grid, with 0 for the gap.
type Board = (Grid, Vec<u8>);

/// The largest grid that holds a gap and each number from 1 up.
fn read(frame: Frame<'_>, host: &dyn Host) -> Result<Option<Board>, Error> {
    for grid in host.find_grids(frame)? {
        if grid.cells.len() > MOST_CELLS {
            continue;
        }
        let cells = grid.cells.iter().filter_map(|&cell| frame.crop(cell));
        let numbers = host.read_numbers(&Vec::from_iter(cells))?.into_iter();
        let certain = numbers.filter(|number| number.certainty >= CERTAIN);
        let tiles: Vec<u8> = certain.map(|tile| tile.value.unwrap_or(0) as u8).collect();
        if (0..grid.cells.len() as u8).all(|number| tiles.contains(&number)) {
            return Ok(Some((grid, tiles)));
        }
    }
    Ok(None)
}

impl Plugin for Fifteen {
    fn begin(_: &Options) -> Result<Self, Error> {
        Ok(Self)
    }

    fn detect(&mut self, frame: Frame<'_>, host: &dyn Host) -> Result<f32, Error> {
        Ok(read(frame, host)?.map_or(0.0, |_| 0.9))
    }

    fn plan(&mut self, frame: Frame<'_>, host: &dyn Host) -> Result<Plan, Error> {
        let Some((grid, tiles)) = read(frame, host)? else {
            return Ok(Plan::default());
        };
        let line = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(" ");
        let board = Vec::from_iter(tiles.chunks(grid.columns).map(line)).join("/");
        let mut plan = Plan { board: Some(board), status: Status::Solved, ..grid.plan() };
        let Some(clicks) = solve::solve(&grid, tiles) else {
            let message = Some("no sliding can sort these tiles: two are swapped".into());
            return Ok(Plan { status: Status::NoSolution, message, ..plan });
        };
        plan.shapes.extend(clicks.first().map(|&cell| Shape::outline(grid.cells[cell])));
        for cell in clicks {
            plan.status = Status::Solvable;
            plan.moves.push(Move::click(grid.cells[cell].centre(), Button::Left));
        }
        Ok(plan)
    }
}
