//! Solves the puzzles on standard input with the `sudoku` crate, and proves each solution unique.
//! It prints the seconds that this took, without reading and writing, and then the solutions.

use std::io;
use std::time::Instant;

use sudoku::Sudoku;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = io::read_to_string(io::stdin())?;
    let puzzles = text.lines().map(Sudoku::from_str_line).collect::<Result<Vec<_>, _>>()?;
    let started = Instant::now();
    let solutions: Vec<_> = puzzles.iter().map(|puzzle| puzzle.solution()).collect();
    println!("{}", started.elapsed().as_secs_f64());
    for solution in solutions {
        println!("{}", solution.ok_or("a puzzle has no single solution")?.to_str_line());
    }
    Ok(())
}
