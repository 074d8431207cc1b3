//! Runs tools, and names the one that is missing.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

fn spawn(command: &mut Command) -> Child {
    command.spawn().unwrap_or_else(|error| {
        panic!("cannot run {:?} ({error}); `scripts/test` installs it", command.get_program())
    })
}

/// Runs a tool to its end, with `input` on its standard input.
pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut child =
        spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
    // A tool may rightly exit without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

/// What a tool printed, trimmed, if it succeeded.
pub fn stdout_of(command: &mut Command) -> Option<String> {
    let output = run(command, b"");
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A process that is ended, with its children, when dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(spawn(command.process_group(0)))
    }

    pub fn quietly(command: &mut Command) -> Self {
        Self::start(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()))
    }

    /// Also returns the first line that it prints.
    pub fn announcing(command: &mut Command) -> (Self, String) {
        let mut running =
            Self::start(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut line = String::new();
        BufReader::new(running.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "{:?} ended at once", command.get_program());
        (running, line.trim().into())
    }

    /// Waits for its end, and returns its exit status and what it printed.
    pub fn finish(&mut self) -> (Option<i32>, String) {
        let status = crate::wait_for("the command to end", || self.0.try_wait().unwrap());
        (status.code(), std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap())
    }

    pub fn signal(&self, signal: Signal) {
        let _ = kill_process_group(Pid::from_child(&self.0), signal);
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            self.signal(Signal::KILL);
        }
        let _ = self.0.wait();
    }
}
