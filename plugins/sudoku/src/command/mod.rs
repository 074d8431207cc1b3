//! `puzzled solve sudoku`: puzzles as text in, a line for each out.

mod fault;
mod lines;
mod puzzles;
mod syntax;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use clap::Parser;
use puzzled_sdk::{Status, Streams, exit};
use puzzled_sudoku_solver::Digits;
use serde_json::json;

use crate::board::Board;
use crate::solve;
use fault::Failure;
use lines::Lines;
use puzzles::Puzzles;

/// Solve sudoku puzzles given as text.
///
/// Prints a line for each puzzle: its 81 digits, `no solution` or `many solutions`. A puzzle is
/// one line of 81 cells or nine rows of nine, with . 0 _ * - or x for a blank.
#[derive(Parser)]
#[command(
    name = "puzzled solve sudoku",
    no_binary_name = true,
    after_help = "Exit status: 0 if each puzzle has one solution, 1 if not, 2 for bad input."
)]
struct Arguments {
    /// A puzzle, a file of puzzles, or - for standard input
    #[arg(value_name = "PUZZLE | FILE | -", default_value = "-", allow_hyphen_values = true)]
    source: String,

    /// Print one JSON object a line, with status, board and solution
    #[arg(long)]
    json: bool,
}

/// Runs the command and returns its exit status.
pub fn run(arguments: &[String], streams: Streams<'_>) -> u8 {
    let Streams { input, output, errors } = streams;
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(error) => {
            let (stream, status): (&mut dyn Write, _) =
                if error.use_stderr() { (errors, exit::BAD_INPUT) } else { (output, exit::DONE) };
            let _ = write!(stream, "{error}");
            return status;
        }
    };
    let output = BufWriter::with_capacity(1 << 16, output);
    let mut answers = Answers { output, json: arguments.json, all_unique: true };
    let outcome = open(&arguments.source, input).and_then(|input| solve_all(input, &mut answers));
    let flushed = answers.output.flush().map_err(Failure::Output);
    match outcome.and(flushed) {
        Ok(()) => answers.exit_status(),
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            answers.exit_status()
        }
        Err(failure) => {
            let _ = writeln!(errors, "error: {failure}");
            if matches!(failure, Failure::Output(_)) { exit::ENVIRONMENT } else { exit::BAD_INPUT }
        }
    }
}

fn open<'a>(source: &'a str, input: &'a mut dyn Read) -> Result<Box<dyn Read + 'a>, Failure> {
    if source == "-" {
        return Ok(Box::new(input));
    }
    let cannot_open = |cause| Failure::Open { path: source.to_owned(), cause };
    if Path::new(source).is_dir() {
        return Err(cannot_open(io::ErrorKind::IsADirectory.into()));
    }
    match File::open(source) {
        Ok(file) => Ok(Box::new(file)),
        Err(_) if syntax::resembles_puzzle(source) => Ok(Box::new(source.as_bytes())),
        Err(_) if source.starts_with('-') => Err(Failure::UnknownOption(source.to_owned())),
        Err(cause) => Err(cannot_open(cause)),
    }
}

fn solve_all(input: impl Read, answers: &mut Answers<impl Write>) -> Result<(), Failure> {
    let (mut lines, mut puzzles) = (Lines::new(input), Puzzles::default());
    while let Some((number, line)) = lines.next(|| answers.output.flush())? {
        if let Some(puzzle) = puzzles.take_line(number, &line)? {
            answers.write(&puzzle).map_err(Failure::Output)?;
        }
    }
    puzzles.finish()
}

struct Answers<W> {
    output: W,
    json: bool,
    all_unique: bool,
}

impl<W: Write> Answers<W> {
    fn write(&mut self, puzzle: &Digits) -> io::Result<()> {
        let puzzle = &Board::classic(*puzzle);
        let answer = solve::solve(puzzle);
        self.all_unique &= answer.is_ok();
        let status =
            answer.as_ref().map_or_else(solve::Refusal::status, |_| solve::progress(puzzle));
        let solution = answer.as_ref().ok().map(Board::text);
        if self.json {
            let mut object =
                json!({"status": status, "board": puzzle.text(), "solution": solution});
            if let Err(refusal) = answer {
                object["message"] = refusal.to_string().into();
            }
            return writeln!(self.output, "{object}");
        }
        let refusal = if status == Status::NoSolution { "no solution" } else { "many solutions" };
        writeln!(self.output, "{}", solution.as_deref().unwrap_or(refusal))
    }

    const fn exit_status(&self) -> u8 {
        if self.all_unique { exit::DONE } else { exit::REFUSED }
    }
}
