//! Phrases that the command and the plans share.

use puzzled_rotation_solver::boxes::Arranged;

/// How long a solution is.
pub fn length(moves: usize, optimal: bool) -> String {
    match (moves, optimal) {
        (0, _) => "no move is needed".into(),
        (1, _) => "1 move, the fewest possible".into(),
        (_, true) => format!("{moves} moves, the fewest possible"),
        (_, false) => format!("{moves} moves; fewer may do"),
    }
}

/// Whether a rotating sudoku has other answers.
pub fn uniqueness(arranged: &Arranged) -> String {
    let arrangements = match arranged.one_arrangement {
        Some(true) => "no other arrangement works, beyond the board's own symmetries",
        Some(false) => "many arrangements work, beyond the board's own symmetries",
        None => "whether other arrangements work is undecided within the limit",
    };
    let solutions = if arranged.one_solution { "" } else { "; this one has many solutions" };
    format!("{arrangements}{solutions}")
}
