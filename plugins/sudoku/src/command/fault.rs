//! What can go wrong on the command line, each with its fix.

use std::io;

use super::lines::LONGEST_LINE;

/// Why the command stopped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("line {0}: {1}")]
    Line(u64, Fault),
    #[error("the input holds no puzzle; give 81 cells on one line, or nine rows of nine")]
    NoPuzzle,
    #[error("there is no option {0}; see --help")]
    UnknownOption(String),
    #[error(
        "cannot open {path:?}: {cause}; give a file, a puzzle of 81 cells, or - for standard input"
    )]
    Open { path: String, cause: io::Error },
    #[error("cannot read the input: {0}")]
    Input(io::Error),
    #[error("cannot write the results: {0}")]
    Output(io::Error),
}

/// What is wrong with a line.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("it is longer than {LONGEST_LINE} bytes; put each puzzle on a line of its own")]
    TooLong,
    #[error("it is not text; save it as UTF-8, or use `puzzled read` for a picture")]
    NotText,
    #[error("{0:?} is not a cell; write 1 to 9, or . for a blank, or start a comment with #")]
    Stray(char),
    #[error("a puzzle has 81 cells and a row has 9, but this has {0}; write . for each blank")]
    CellCount(usize),
    #[error("the field {0:?} is not one cell; give each field one digit, or leave it empty")]
    WideField(String),
    #[error(
        "the grid that starts here ends after {0} of its 9 rows; add the rest, or remove the line that interrupts it"
    )]
    MissingRows(usize),
}
