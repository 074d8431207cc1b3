//! Finds the board: which squares of a lattice are its cells, and what they stand for.

use std::collections::{BTreeMap, BTreeSet};

use puzzled_calendar_solver::{Shape, Square, connected_parts};
use puzzled_sdk::Rect;

use super::figures::{AREAS, PROBES, SPAN};
use super::labels::Label;
use super::lattice::{self, Lattice, centre};
use super::regions::Regions;
use super::scenery::Scenery;
use crate::board::Board;

/// A pointer or a badge may hide this many cells of a known board.
const MOST_HIDDEN: usize = 1;
/// A maker's name or a button may fill this many squares in the board's box.
const MOST_STRAY_LABELS: usize = 2;
/// With more cells than this around its box, a board is only a part of some larger grid.
const MOST_AROUND: usize = 10;

/// The cells of a board that is not known, with whatever is in line with them.
const UNKNOWN_AREAS: std::ops::RangeInclusive<usize> = 43..=62;

/// A region with this many labels is the floor of a board that has no lines.
const FEWEST_ON_A_FLOOR: usize = 8;

pub struct Outline {
    pub board: Board,
    pub lattice: Lattice,
    /// Whether it is one of the boards that were looked for.
    pub is_known: bool,
    /// In pixels, by cell.
    pub label_widths: BTreeMap<Square, i32>,
}

/// The boards in a frame. Of the `known` ones the largest that fits is taken, or else the first.
pub fn find(scenery: &Scenery<'_>, known: &[Board]) -> Vec<Outline> {
    let lattices = lattice::find(&scenery.centres);
    lattices.iter().flat_map(|(lattice, squares)| on(*lattice, squares, scenery, known)).collect()
}

fn on(
    lattice: Lattice,
    squares: &[Square],
    scenery: &Scenery<'_>,
    known: &[Board],
) -> Vec<Outline> {
    let labels = label_widths(scenery, lattice);
    // Rectangular pieces have no centres, so cells may lie some way from every centre.
    let (corner, spread) = (Square::corner(squares), Shape::new(squares.iter().copied()));
    let [rows, columns] = [spread.height(), spread.width()].map(|length| -3..length + 3);
    let around = rows.flat_map(|row| columns.clone().map(move |x| corner + Square::new(row, x)));
    let regions = &scenery.regions;
    // Labels may run together on a small board, but they are on the same floor as the others.
    let floors: Vec<u32> =
        labels.keys().filter_map(|&at| sole_region(regions, lattice, at)).collect();
    let is_floor =
        |id: u32| floors.iter().filter(|&&floor| floor == id).count() >= FEWEST_ON_A_FLOOR;
    let is_written_on = |at: Square| {
        let mut line =
            (-8..=8).map(|step| regions.at(lattice.point(at, [step as f32 / 32.0, 0.0])));
        sole_region(regions, lattice, at)
            .is_some_and(|id| is_floor(id) && line.any(|other| other != Some(id)))
    };
    let is_cell = |&at: &Square| {
        labels.contains_key(&at) || is_written_on(at) || is_filled(regions, lattice, at)
    };
    let mut cells: BTreeSet<Square> = around.filter(is_cell).collect();

    let placed =
        known.iter().rev().filter_map(|board| Some((board, place(board, &cells, &labels)?)));
    let best = placed.max_by_key(|(board, _)| board.cells.len());
    let is_known = best.is_some();
    let boards = match best {
        Some((board, corner)) => vec![(board.clone(), corner)],
        None => {
            // A button or a title bar is not as tall as a square, or not in line with it.
            cells.retain(|&at| sole_region(regions, lattice, at).is_some());
            unknown(&cells)
        }
    };
    let fitted = |(board, corner): (Board, Square)| {
        let own =
            lattice.starting_at(corner).gather(&scenery.centres, |at| board.cell(at).is_some());
        let lattice = Lattice::through(&own)?;
        Some(Outline { board, lattice, is_known, label_widths: label_widths(scenery, lattice) })
    };
    boards.into_iter().filter_map(fitted).collect()
}

/// The boards with the usual labels that the cells could be, each with its top-left square.
fn unknown(cells: &BTreeSet<Square>) -> Vec<(Board, Square)> {
    let largest =
        |cells: &[Square]| connected_parts(cells, |_, _| true).into_iter().max_by_key(Vec::len);
    let all = largest(&Vec::from_iter(cells.iter().copied()));
    let Some(all) = all.filter(|all| UNKNOWN_AREAS.contains(&all.len())) else { return Vec::new() };
    let (corner, spread) = (Square::corner(&all), Shape::new(all.iter().copied()));
    // A title, some buttons or the tray may be in line with the cells, along any of the four sides.
    let trims = (0..36).map(|n| [n % 3, n / 3 % 3, n / 9 % 2, n / 18]);
    let trimmed = trims.filter_map(|[bottom, top, right, left]| {
        let is_kept = |at: &Square| {
            let Square { row, column } = *at - corner;
            (top..spread.height() - bottom).contains(&row)
                && (left..spread.width() - right).contains(&column)
        };
        largest(&Vec::from_iter(all.iter().copied().filter(is_kept)))
    });
    let board = |kept: Vec<Square>| {
        Some((Board::in_reading_order(&Shape::new(kept.iter().copied()))?, Square::corner(&kept)))
    };
    BTreeSet::from_iter(trimmed).into_iter().filter_map(board).collect()
}

fn label_widths(scenery: &Scenery<'_>, lattice: Lattice) -> BTreeMap<Square, i32> {
    let mut written: BTreeMap<Square, Rect> = BTreeMap::new();
    for &Label { bounds, .. } in &scenery.labels {
        let (square, miss) = lattice.locate(centre(bounds));
        let fits = bounds.width as f32 <= lattice.pitch[0]
            && bounds.height as f32 <= 0.7 * lattice.pitch[1];
        if fits && miss <= 0.35 {
            // Widely spaced letters come as labels of their own.
            written.entry(square).and_modify(|all| *all = all.union(bounds)).or_insert(bounds);
        }
    }
    written.into_iter().map(|(square, bounds)| (square, bounds.width)).collect()
}

/// The region of a square, if it has only one besides its label.
fn sole_region(regions: &Regions<'_>, lattice: Lattice, square: Square) -> Option<u32> {
    let id = region_of(regions, lattice, square)?;
    let others =
        PROBES.into_iter().filter(|&probe| regions.at(lattice.point(square, probe)) != Some(id));
    (others.count() <= 1).then_some(id)
}

/// The region that most of a square belongs to.
pub fn region_of(regions: &Regions<'_>, lattice: Lattice, square: Square) -> Option<u32> {
    let found = PROBES.map(|probe| regions.at(lattice.point(square, probe)));
    let is_most =
        |id: &u32| 2 * found.iter().filter(|other| **other == Some(*id)).count() > found.len();
    found.into_iter().flatten().find(is_most)
}

/// Whether a square is a tile, or part of something as small as a piece that ends at the lattice's lines.
fn is_filled(regions: &Regions<'_>, lattice: Lattice, square: Square) -> bool {
    region_of(regions, lattice, square).is_some_and(|id| {
        let region = regions.all[id as usize];
        let bounds = region.bounds;
        let [across, down] = lattice.pitch.map(|pitch| 0.45 * pitch);
        let (first, first_miss) =
            lattice.locate([bounds.x as f32 + across, bounds.y as f32 + down]);
        let (last, last_miss) =
            lattice.locate([bounds.right() as f32 - across, bounds.bottom() as f32 - down]);
        let span = last - first;
        first_miss.max(last_miss) <= 0.2
            && span.row.max(span.column) < SPAN
            && region.area as f32 <= *AREAS.end() as f32 * lattice.pitch[0] * lattice.pitch[1]
    })
}

/// Where the top-left square of the board's box is, if the board is there.
fn place(
    board: &Board,
    cells: &BTreeSet<Square>,
    labels: &BTreeMap<Square, i32>,
) -> Option<Square> {
    let outline = board.outline();
    let (height, width) = (outline.height(), outline.width());
    let squares = outline.squares();
    let hidden = |corner: Square| {
        let missing = squares.iter().filter(|&&at| !cells.contains(&(corner + at)));
        missing.take(MOST_HIDDEN + 1).count()
    };
    let stands_alone = |&corner: &Square| {
        let within = |at: Square, rim: i32| {
            (-rim..height + rim).contains(&at.row) && (-rim..width + rim).contains(&at.column)
        };
        let strays = labels.keys().map(|&at| at - corner);
        let strays = strays.filter(|&at| within(at, 0) && !squares.contains(&at));
        let around =
            cells.iter().map(|&at| at - corner).filter(|&at| within(at, 1) && !within(at, 0));
        strays.count() <= MOST_STRAY_LABELS && around.count() <= MOST_AROUND
    };
    let anchors = &squares[..squares.len().min(MOST_HIDDEN + 1)];
    let corners = cells.iter().flat_map(|&cell| anchors.iter().map(move |&anchor| cell - anchor));
    let corners = corners.filter(|&corner| hidden(corner) <= MOST_HIDDEN).filter(stands_alone);
    corners.min_by_key(|&corner| hidden(corner))
}
