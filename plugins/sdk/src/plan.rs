//! A plugin's reply to one frame. It crosses the ABI as JSON.

use serde::{Deserialize, Serialize};

use crate::{Quad, Rect};

/// What a plugin made of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// The plan's moves solve the board.
    Solvable,
    /// Nothing is left to do.
    Solved,
    /// The board, as read, cannot be solved.
    NoSolution,
    /// The board, as read, has more than one answer.
    ManySolutions,
    /// A board is there, but part of it could not be read with confidence.
    Unsure,
    /// No puzzle of this plugin's kind is there.
    #[default]
    NoPuzzle,
}

/// One cell of the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// Its inside, without the grid lines, in frame pixels.
    pub rect: Rect,
    /// Its row from 0, which tells the daemon how arrow keys reach it.
    pub row: u16,
    /// Its column from 0.
    pub column: u16,
    /// The digit that it shows, 0 for a blank. The dataset stores its image under this label.
    #[serde(default)]
    pub label: Option<u8>,
    /// Whether it looks like a given, which no click or key can change. A probe clicks one first.
    /// Only a play's first plan needs to say.
    #[serde(default)]
    pub fixed: bool,
}

/// What should happen on the board. How the app takes it is the daemon's concern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Move {
    /// Enter digits in a cell. The daemon chooses the order of entries.
    Enter {
        /// An index into [`Plan::cells`].
        cell: usize,
        /// The ASCII digits to type.
        text: String,
    },
}

/// Something to draw over the frame, for `read --picture`. The daemon chooses the colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "draw", rename_all = "snake_case")]
pub enum Shape {
    /// Digits in the middle of a cell, over whatever it shows.
    Text {
        /// The cell.
        quad: Quad,
        /// The ASCII digits to draw.
        text: String,
        /// Their height, as a share of the cell's. Text that would be too wide is made smaller.
        height: f32,
    },
    /// A ring that calls attention to a cell.
    Outline {
        /// The cell.
        quad: Quad,
    },
}

/// What the plugin read, and the moves that remain.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// The verdict. Moves are played only when it is [`Status::Solvable`].
    pub status: Status,
    /// For a refusal, the cell or the cause, in words for the user.
    pub message: Option<String>,
    /// The board, in frame pixels. It encloses every cell.
    pub bounds: Option<Rect>,
    /// What is on the screen, in the puzzle's text form.
    pub board: Option<String>,
    /// Every cell of the board.
    pub cells: Vec<Cell>,
    /// The moves that remain. A hint plays the first.
    pub moves: Vec<Move>,
    /// The answer, or the cause of a refusal, as a drawing.
    pub shapes: Vec<Shape>,
    /// The plugin's own fields, added to the JSON of `read` and `play`.
    pub extra: serde_json::Map<String, serde_json::Value>,
}
