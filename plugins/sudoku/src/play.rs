//! One play: chooses a board in the first frame, then follows it through the later ones.

use puzzled_sdk::{Error, Frame, Host, Options, Plan, Plugin, Status, Streams};
use puzzled_vision::Grid;

use crate::board::Board;
use crate::read::Reading;
use crate::sight::{self, Sighting};
use crate::solve::{self, Refusal};
use crate::{command, moves, photo, shapes};

/// The plugin's state for one play.
#[derive(Default)]
pub struct Sudoku {
    /// What `detect` saw, for the `plan` that follows on the same frame.
    detected: Option<Vec<Sighting>>,
    photo: photo::Fallback,
    game: Option<Game>,
}

impl Plugin for Sudoku {
    fn begin(_options: &Options) -> Result<Self, Error> {
        Ok(Self::default())
    }

    fn detect(&mut self, frame: Frame<'_>, _host: &dyn Host) -> Result<f32, Error> {
        let sightings = sight::sightings(frame);
        let confidence = |sighting: &Sighting| if sighting.has_boxes { 0.95 } else { 0.4 };
        let confidence = sightings.iter().map(confidence).fold(0.0, f32::max);
        self.detected = (!sightings.is_empty()).then_some(sightings);
        Ok(if confidence > 0.0 { confidence } else { self.photo.detect(frame) })
    }

    fn plan(&mut self, frame: Frame<'_>, host: &dyn Host) -> Result<Plan, Error> {
        let detected = self.detected.take();
        let sightings = || detected.unwrap_or_else(|| sight::sightings(frame));
        match &mut self.game {
            Some(game) if game.grid.is_in_place(frame) => {
                Ok(game.review(&Reading::of_grid(frame, &game.grid, game.clues.layout, host)?))
            }
            Some(game) => game.find_again(frame, sightings(), host),
            None => {
                let sightings = sightings();
                let seen = sightings.first().map(|sighting| sighting.grid.bounds());
                let screen = self.choose_board(frame, sightings, host)?;
                self.photo.improve(screen, seen, frame, host)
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
        host: &dyn Host,
    ) -> Result<Plan, Error> {
        let nothing = if sightings.is_empty() { Refusal::NoGrid } else { Refusal::OtherGrid };
        let mut nearly_empty = None;
        for Sighting { grid, layout, has_boxes } in sightings {
            let reading = Reading::of_grid(frame, &grid, layout, host)?;
            let answer = solve::solve(&reading.digits);
            if (!has_boxes && answer.is_err()) || !reading.digits.is_in_range() {
                continue;
            }
            let answer = unsure(&reading).map_or(answer, Err);
            if let Ok(solution) = answer {
                self.game = Some(Game { grid, clues: reading.digits, solution });
            }
            let plan = report(&reading, answer);
            if reading.digits.filled().count() >= layout.fewest_clues() {
                return Ok(plan);
            }
            nearly_empty.get_or_insert(plan);
        }
        Ok(nearly_empty.unwrap_or_else(|| refuse(&nothing)))
    }
}

/// The board that is being played, as first read.
struct Game {
    grid: Grid,
    clues: Board,
    solution: Board,
}

impl Game {
    /// Plans for a later reading of the same grid.
    fn review(&self, reading: &Reading) -> Plan {
        let is_lost = |&cell: &usize| {
            reading.is_sure_of(cell) && ![0, reading.digits[cell]].contains(&self.clues[cell])
        };
        if let Some(cell) = (0..self.clues.len()).find(is_lost) {
            return refuse(&Refusal::Changed {
                cell: self.clues.layout.place(cell),
                digit: self.clues[cell],
            });
        }
        let fault = unsure(reading).or_else(|| solve::wrong_entry(&reading.digits, &self.solution));
        report(reading, fault.map_or(Ok(self.solution), Err))
    }

    /// Looks for the same puzzle among the grids of a frame in which it has left its place.
    fn find_again(
        &mut self,
        frame: Frame<'_>,
        sightings: Vec<Sighting>,
        host: &dyn Host,
    ) -> Result<Plan, Error> {
        let layout = self.clues.layout;
        for sighting in sightings.into_iter().filter(|sighting| sighting.layout == layout) {
            let reading = Reading::of_grid(frame, &sighting.grid, layout, host)?;
            let plan = self.review(&reading);
            if plan.status != Status::NoPuzzle {
                self.grid = sighting.grid;
                return Ok(plan);
            }
        }
        Ok(refuse(&Refusal::Gone))
    }
}

/// Plans for a board that is seen once, and not followed.
pub fn judge(reading: &Reading) -> Plan {
    report(reading, unsure(reading).map_or_else(|| solve::solve(&reading.digits), Err))
}

fn unsure(reading: &Reading) -> Option<Refusal> {
    let doubts = reading.doubts();
    (!doubts.is_empty()).then_some(Refusal::Unsure(doubts))
}

fn refuse(refusal: &Refusal) -> Plan {
    Plan { status: refusal.status(), message: Some(refusal.to_string()), ..Plan::default() }
}

fn report(reading: &Reading, answer: Result<Board, Refusal>) -> Plan {
    let verdict = match answer {
        Ok(solution) => {
            let moves = moves::entries(&reading.digits, &solution);
            let message = match moves.len() {
                0 => "the board is solved".to_owned(),
                1 => "1 cell to fill".to_owned(),
                count => format!("{count} cells to fill"),
            };
            Plan {
                status: solve::progress(&reading.digits),
                message: Some(message),
                shapes: shapes::entries(&moves, &reading.quads),
                moves,
                extra: [("solution".into(), solution.text().into())].into_iter().collect(),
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
