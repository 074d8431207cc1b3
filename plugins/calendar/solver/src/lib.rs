//! Covers a board with polyominoes: one tiling, every tiling, or how many there are.
//!
//! It knows neither dates nor pixels. A [`Puzzle`] is the cells to cover and the pieces to use.

#![warn(missing_docs)]

mod bits;
mod choices;
mod count;
mod finish;
mod layout;
mod moves;
mod puzzle;
mod shape;
mod symmetry;
mod walk;
mod watch;

pub use finish::{Finish, Placed};
pub use puzzle::{MAX_CELLS, MAX_PIECES, Obstacle, Puzzle, Tiling, TooLarge};
pub use shape::{Shape, Square, connected_parts};
pub use watch::{TimedOut, Watch};
