//! The sudoku plugin: `read` turns pixels into a board, `solve` judges it, and `moves` turns the
//! answer into intents.

mod board;
mod cages;
mod choice;
mod command;
mod cursor;
mod evidence;
mod eye;
mod game;
mod givens;
mod ink;
mod jigsaw;
mod look;
mod moves;
mod photo;
mod play;
mod read;
mod settle;
mod shapes;
mod sight;
mod solve;
mod tally;

pub use play::Sudoku;

puzzled_sdk::export_plugin!("sudoku", Sudoku);
