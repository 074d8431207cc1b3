//! One play: chooses a board in the first frame, then follows it through the later ones.

use std::rc::Rc;

use puzzled_sdk::{Error, Frame, Host, Options, Plan, Plugin, Status, Streams};
use puzzled_vision::{Basis, Grid};

use crate::board::{Board, Layout, Place};
use crate::choice::{self, Verdict};
use crate::eye::{Eye, Memory};
use crate::game::Game;
use crate::read::Reading;
use crate::sight::{self, Kind, Sighting};
use crate::solve::Refusal;
use crate::{command, moves, photo, shapes};

/// The plugin's state for one play.
#[derive(Default)]
pub struct Sudoku {
    /// What `detect` saw, for the `plan` that follows on the same frame.
    detected: Option<Vec<Sighting>>,
    /// The site's profile names this plugin, so a boxed grid is a sudoku even in an unknown font.
    is_expected: bool,
    photo: photo::Fallback,
    memory: Rc<Memory>,
    /// The board that is being played, and where it was last seen.
    game: Option<(Game, Grid)>,
}

impl Plugin for Sudoku {
    fn begin(options: &Options) -> Result<Self, Error> {
        let is_expected = options.get("expected").is_some_and(|value| value == true);
        Ok(Self { is_expected, ..Self::default() })
    }

    fn detect(&mut self, frame: Frame<'_>, _host: &dyn Host) -> Result<f32, Error> {
        let sightings = sight::sightings(frame);
        let confidence = sightings.iter().map(Sighting::confidence).fold(0.0, f32::max);
        self.detected = (!sightings.is_empty()).then_some(sightings);
        Ok(if confidence > 0.0 { confidence } else { self.photo.detect(frame) })
    }

    fn plan(&mut self, frame: Frame<'_>, host: &dyn Host) -> Result<Plan, Error> {
        let memory = Rc::clone(&self.memory);
        let eye = &Eye { host, memory: &memory };
        let detected = self.detected.take();
        let sightings = || detected.unwrap_or_else(|| sight::sightings(frame));
        match &mut self.game {
            Some((game, grid)) if grid.is_in_place(frame) => review(game, frame, grid, eye),
            Some((game, grid)) => {
                // Where no lines show, the digits tell whether the board has stayed.
                if grid.basis() != Basis::Lines && frame.bounds().encloses(grid.bounds()) {
                    let plan = review(game, frame, grid, eye)?;
                    if matches!(plan.status, Status::Solvable | Status::Solved) {
                        return Ok(plan);
                    }
                }
                find_again(game, grid, frame, sightings(), eye)
            }
            None => {
                let sightings = sightings();
                // A lattice without lines may be a chance pattern in a photo.
                let ruled = sightings
                    .iter()
                    .find(|sighting| !sighting.is_guess && sighting.grid.is_in_place(frame));
                let seen = ruled.map(|sighting| sighting.grid.bounds());
                let is_variant =
                    |sighting: &Sighting| matches!(sighting.kind, Kind::Killer | Kind::Jigsaw);
                let is_variant = sightings.first().is_some_and(is_variant);
                let screen = self.choose_board(frame, sightings, eye)?;
                if is_variant && screen.status == Status::Unsure {
                    return Ok(screen);
                }
                self.photo.improve(screen, seen, frame, eye)
            }
        }
    }

    fn command(arguments: &[String], streams: Streams<'_>, _host: &dyn Host) -> u8 {
        command::run(arguments, streams)
    }
}

impl Sudoku {
    /// Plans for the largest grid that reads as a sudoku.
    fn choose_board(
        &mut self,
        frame: Frame<'_>,
        sightings: Vec<Sighting>,
        eye: &Eye<'_>,
    ) -> Result<Plan, Error> {
        let nothing = if sightings.is_empty() { Refusal::NoGrid } else { Refusal::OtherGrid };
        let is_expected = |sighting: &&Sighting| {
            self.is_expected && !sighting.is_guess && sighting.kind == Kind::Boxed(Layout::CLASSIC)
        };
        let expected = sightings.iter().find(is_expected).map(|sighting| sighting.grid.clone());
        let Some(Verdict { grid, reading, answer, .. }) = choice::choose(frame, sightings, eye)?
        else {
            let Some(grid) = expected else { return Ok(refuse(&nothing)) };
            let mut reading = Reading::of_grid(frame, &grid, Layout::CLASSIC, eye)?;
            let refusal = reading.solve().err().unwrap_or(nothing);
            return Ok(report(&reading, Err(refusal)));
        };
        let Some(reading) = reading else {
            return Ok(Plan {
                bounds: Some(grid.bounds()),
                ..refuse(&answer.err().unwrap_or(nothing))
            });
        };
        if let Ok(solution) = answer {
            self.game = Some((Game::new(&reading, solution), grid));
        }
        let mut plan = report(&reading, answer);
        if plan.status == Status::Solvable {
            reading.givens().into_iter().for_each(|cell| plan.cells[cell].fixed = true);
        }
        Ok(plan)
    }
}

/// Plans for a later frame of the same grid.
fn review(game: &Game, frame: Frame<'_>, grid: &Grid, eye: &Eye<'_>) -> Result<Plan, Error> {
    let mut reading = Reading::of_grid(frame, grid, game.first.layout, eye)?;
    Ok(match game.review(&mut reading) {
        Err(refusal @ Refusal::Changed { .. }) => refuse(&refusal),
        answer => report(&reading, answer),
    })
}

/// Looks for the same puzzle among the grids of a frame in which it has left its place.
fn find_again(
    game: &Game,
    place: &mut Grid,
    frame: Frame<'_>,
    sightings: Vec<Sighting>,
    eye: &Eye<'_>,
) -> Result<Plan, Error> {
    let is_alike = |sighting: &Sighting| sighting.kind.layout() == Some(game.first.layout);
    for sighting in sightings.into_iter().filter(is_alike) {
        let plan = review(game, frame, &sighting.grid, eye)?;
        if plan.status != Status::NoPuzzle {
            *place = sighting.grid;
            return Ok(plan);
        }
    }
    Ok(refuse(&Refusal::Gone))
}

/// Plans for a board that is seen once, and not followed.
pub fn judge(reading: &mut Reading<'_>) -> Plan {
    let answer = reading.solve();
    report(reading, answer)
}

fn summary(board: &Board, wrong: &[String]) -> String {
    let to_fill = match board.len() - board.filled().count() {
        0 if wrong.is_empty() => return "the board is solved".to_owned(),
        0 => "no cell to fill".to_owned(),
        1 => "1 cell to fill".to_owned(),
        count => format!("{count} cells to fill"),
    };
    match wrong {
        [] => to_fill,
        [cell] => format!("the entry at {cell} is wrong; {to_fill}"),
        cells => format!("the entries at {} are wrong; {to_fill}", cells.join(", ")),
    }
}

pub fn refuse(refusal: &Refusal) -> Plan {
    Plan { status: refusal.status(), message: Some(refusal.to_string()), ..Plan::default() }
}

fn report(reading: &Reading<'_>, answer: Result<Board, Refusal>) -> Plan {
    let verdict = match answer {
        Ok(solution) => {
            let moves = moves::entries(&reading.digits, &solution);
            let wrong = reading.digits.layout.places(reading.digits.conflicts(&solution));
            let wrong: Vec<String> = wrong.iter().map(Place::to_string).collect();
            let message = summary(&reading.digits, &wrong);
            let mut extra =
                serde_json::Map::from_iter([("solution".into(), solution.text().into())]);
            if !wrong.is_empty() {
                extra.insert("wrong".into(), wrong.into());
            }
            Plan {
                status: if moves.is_empty() { Status::Solved } else { Status::Solvable },
                message: Some(message),
                shapes: shapes::entries(&moves, reading),
                moves,
                extra,
                ..Plan::default()
            }
        }
        Err(refusal) => Plan {
            shapes: shapes::faults(&refusal, reading.digits.layout, &reading.quads),
            ..refuse(&refusal)
        },
    };
    Plan {
        bounds: Some(reading.bounds()),
        board: Some(reading.digits.text()),
        cells: reading.cells(),
        ..verdict
    }
}
