//! A grid of tiles, and a quarter turn of one of its blocks.

use std::fmt;

use crate::Invalid;
use crate::moves::block_image;

/// The most rows, and the most columns, of a board.
pub const LONGEST_SIDE: usize = 9;

/// A numbered tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// What it shows.
    pub number: u16,
    /// Clockwise quarter turns from upright, 0 to 3, if the tile shows which way it points.
    pub facing: Option<u8>,
}

impl Tile {
    /// The letter of each facing in the text form: up, right, down, left.
    pub const FACINGS: [char; 4] = ['u', 'r', 'd', 'l'];
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        self.facing.map_or(Ok(()), |facing| write!(f, "{}", Self::FACINGS[usize::from(facing)]))
    }
}

/// The way that a block turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The top-left tile goes to the top right.
    Clockwise,
    /// The top-left tile goes to the bottom left.
    Anticlockwise,
}

impl Direction {
    /// The other way.
    pub const fn reversed(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
        }
    }
}

/// A quarter turn of one block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The row of the block's top-left cell, from 0.
    pub row: usize,
    /// The column of that cell, from 0.
    pub column: usize,
    /// Which way it goes.
    pub direction: Direction,
}

/// Tiles, row by row. Either all of them have a facing or none has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    tiles: Vec<Tile>,
}

impl Board {
    /// Checks the size. If any tile has a facing, those without one are upright.
    pub fn new(columns: usize, mut tiles: Vec<Tile>) -> Result<Self, Invalid> {
        if tiles.is_empty() || !tiles.len().is_multiple_of(columns) {
            return Err(Invalid::Ragged { tiles: tiles.len(), columns });
        }
        let rows = tiles.len() / columns;
        if rows.max(columns) > LONGEST_SIDE {
            return Err(Invalid::TooLarge { rows, columns });
        }
        if tiles.iter().any(|tile| tile.facing.is_some()) {
            tiles.iter_mut().for_each(|tile| tile.facing = Some(tile.facing.unwrap_or(0) % 4));
        }
        Ok(Self { columns, tiles })
    }

    /// A board whose tiles have no facing.
    pub fn plain(columns: usize, numbers: impl IntoIterator<Item = u16>) -> Result<Self, Invalid> {
        Self::new(
            columns,
            numbers.into_iter().map(|number| Tile { number, facing: None }).collect(),
        )
    }

    /// Cells from top to bottom.
    pub const fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    /// Cells from left to right.
    pub const fn columns(&self) -> usize {
        self.columns
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Whether the tiles have a facing.
    pub fn is_oriented(&self) -> bool {
        self.tiles[0].facing.is_some()
    }

    /// The numbers in rising order.
    pub fn sorted_numbers(&self) -> Vec<u16> {
        let mut numbers: Vec<u16> = self.tiles.iter().map(|tile| tile.number).collect();
        numbers.sort_unstable();
        numbers
    }

    /// The same tiles in rising order, and upright.
    pub(crate) fn sorted(&self) -> Self {
        let facing = self.is_oriented().then_some(0);
        let tiles = self.sorted_numbers().into_iter().map(|number| Tile { number, facing });
        Self { columns: self.columns, tiles: tiles.collect() }
    }

    pub(crate) fn mirrored(&self) -> Self {
        let tiles = self.tiles.chunks(self.columns).flat_map(|row| row.iter().rev());
        let tiles =
            tiles.map(|&tile| Tile { facing: tile.facing.map(|facing| (4 - facing) % 4), ..tile });
        Self { columns: self.columns, tiles: tiles.collect() }
    }

    /// The board after a turn of a block with sides of `block`. Panics if that leaves the board.
    pub fn turned(&self, turn: Turn, block: usize) -> Self {
        let spin = if turn.direction == Direction::Clockwise { 1 } else { 3 };
        let mut tiles = self.tiles.clone();
        for (from, to) in block_image(turn, block, self.columns) {
            let Tile { number, facing } = self.tiles[from];
            tiles[to] = Tile { number, facing: facing.map(|facing| (facing + spin) % 4) };
        }
        Self { columns: self.columns, tiles }
    }
}

/// The text form: `4 1 3/5 2 6/7 8 9`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().enumerate().try_for_each(|(cell, tile)| match cell {
            0 => write!(f, "{tile}"),
            _ if cell.is_multiple_of(self.columns) => write!(f, "/{tile}"),
            _ => write!(f, " {tile}"),
        })
    }
}
