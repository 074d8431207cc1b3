//! Write a `puzzled` plugin: a frame goes in, a reading and moves come out.
//!
//! Implement [`Plugin`] and name the type in [`export_plugin!`]. The [`abi`] module is what
//! crosses the library boundary; [`loaded`] is the host's side of it, which tests can use to
//! run a plugin with no daemon and no display.

#![warn(missing_docs)]

pub mod abi;
#[doc(hidden)]
pub mod export;
mod frame;
mod geometry;
pub mod loaded;
mod plan;
mod plugin;

pub use frame::Frame;
pub use geometry::{Point, Quad, Rect};
pub use plan::{Button, Cell, Move, Plan, Shape, Status};
pub use plugin::{DigitOdds, Error, Host, Level, Options, Plugin, Streams, exit};
