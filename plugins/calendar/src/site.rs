//! What a site's profile says about its game.

use puzzled_sdk::{Error, Host, Level, Options};
use serde_json::from_value;

use crate::board::Board;
use crate::moves::{FLIP, TURN};

pub struct Site {
    board: Option<Board>,
    pub can_turn: bool,
    pub can_flip: bool,
    /// How far beside its place a piece is dropped, in cells across and down.
    pub aim: [f32; 2],
}

impl Site {
    pub fn new(options: &Options) -> Result<Self, Error> {
        let board =
            Board::named_in(options).map_err(|cause| format!("the option board: {cause}"))?;
        if board.as_ref().is_some_and(|board| board.kinds().is_empty()) {
            return Err("the option board: it has no dates".into());
        }
        let aim = options.get("aim").map_or(Some([0.0f32; 2]), |aim| from_value(aim.clone()).ok());
        let aim = aim.filter(|aim| aim.iter().all(|by| by.abs() <= 1.0));
        let aim = aim.ok_or("the option aim: give two numbers from -1 to 1, such as [0.3, 0]")?;
        let gestures = options.get("gestures").and_then(|names| names.as_array());
        let knows = |gesture: &str| gestures.into_iter().flatten().any(|name| name == gesture);
        Ok(Self { board, can_turn: knows(TURN), can_flip: knows(FLIP), aim })
    }

    /// The boards to look for: the profile's, or else the user's default and the bundled ones.
    pub fn boards(&self, host: &dyn Host) -> Result<Vec<Board>, Error> {
        if let Some(board) = &self.board {
            return Ok(vec![board.clone()]);
        }
        let own = Board::named_in(&host.settings()).unwrap_or_else(|cause| {
            host.log(Level::Warn, &format!("the setting plugins.calendar.board: {cause}"));
            None
        });
        let mut boards = vec![Board::load("classic")?, Board::load("weekday")?];
        if let Some(own) = own.filter(|own| !own.kinds().is_empty() && !boards.contains(own)) {
            boards.insert(0, own);
        }
        Ok(boards)
    }
}
