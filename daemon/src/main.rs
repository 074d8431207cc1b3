//! `puzzled`: press one key, and the puzzle on the screen is solved.

mod calibrate;
mod cli;
mod collect;
mod control;
mod daemon;
mod doctor;
mod engine;
mod failure;
mod home;
mod keep;
mod learn;
mod logging;
mod memory;
mod models;
mod ocr;
mod overlay;
mod picture;
mod play;
mod plugins;
mod profiles;
mod progress;
mod report;
mod service;
mod settings;
mod signals;
mod text_file;
mod toml_fault;
mod web;

use std::process::{Command, ExitCode};

use clap::Parser;

fn main() -> ExitCode {
    ExitCode::from(cli::run(cli::Arguments::parse()).unwrap_or_else(failure::report))
}

/// This same binary, in one of its hidden roles.
fn child_command(role: &str) -> std::io::Result<Command> {
    let binary = std::env::current_exe()?;
    // An upgrade has replaced the file, and the new one may speak another protocol.
    let is_replaced = cfg!(target_os = "linux") && !binary.exists();
    let mut command = Command::new(if is_replaced { "/proc/self/exe".into() } else { binary });
    command.arg(role);
    Ok(command)
}
