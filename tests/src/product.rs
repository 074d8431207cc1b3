//! The built `puzzled`, with a home of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{Running, run};
use crate::screen::Screen;
use crate::sway::Sway;
use crate::{wait_for, wait_until};

pub const HOTKEY: &str = "ctrl+alt+p";

/// The binary of the profile that this program was built in.
pub fn binary() -> PathBuf {
    let ours = std::env::current_exe().unwrap();
    let folder = ours.ancestors().skip(1).find(|folder| !folder.ends_with("deps")).unwrap();
    for file in
        ["puzzled", "libpuzzled_calendar.so", "libpuzzled_rotation.so", "libpuzzled_sudoku.so"]
    {
        assert!(folder.join(file).exists(), "{file} is not built; `scripts/test` builds it first");
    }
    folder.join("puzzled")
}

pub struct Puzzled {
    pub binary: PathBuf,
    pub home: PathBuf,
    /// Without one nothing is notified, neither on the real desktop nor by a banner.
    pub bus: Option<String>,
    /// Those that lead to its desktop.
    pub variables: Vec<(&'static str, PathBuf)>,
    /// Its commands see the home on a read-only mount.
    pub is_read_only: bool,
    _folder: TempDir,
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let output = run(command, input);
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not one JSON object: {self:?}"))
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        let parse =
            |line: &str| line.parse().unwrap_or_else(|_| panic!("not JSON lines: {self:?}"));
        self.stdout.lines().map(parse).collect()
    }

    #[track_caller]
    pub fn assert_error(&self, code: i32, cause: &str) {
        assert!(
            self.code == code && self.stderr.contains(cause),
            "expected {code} and {cause:?}: {self:?}"
        );
    }
}

impl Puzzled {
    pub fn headless() -> Self {
        let folder = TempDir::new().unwrap();
        Self {
            binary: binary(),
            home: folder.path().into(),
            bus: None,
            variables: Vec::new(),
            is_read_only: false,
            _folder: folder,
        }
    }

    pub fn on(screen: &Screen) -> Self {
        let mut puzzled = Self::headless();
        puzzled.variables = vec![("DISPLAY", screen.display.clone().into())];
        puzzled
    }

    pub fn inside(sway: &Sway) -> Self {
        let mut puzzled = Self::headless();
        puzzled.variables = sway.variables();
        puzzled
    }

    /// Writes a file under the home, and returns its path.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> String {
        let path = self.home.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path.display().to_string()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        const READ_ONLY: &str =
            r#"mount --bind -o ro "$PUZZLED_HOME" "$PUZZLED_HOME" && exec "$0" "$@""#;
        let mut command =
            Command::new(if self.is_read_only { Path::new("unshare") } else { &self.binary });
        if self.is_read_only {
            command.args(["--mount", "--map-root-user", "sh", "-c", READ_ONLY]).arg(&self.binary);
        }
        command
            .args(arguments)
            .env("PUZZLED_HOME", &self.home)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command.env("PUZZLED_PLAY__NOTIFY", self.bus.is_some().to_string());
        command.env("DBUS_SESSION_BUS_ADDRESS", self.bus.as_deref().unwrap_or("disabled:"));
        command.envs(self.variables.clone());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, b"")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Ran {
        Ran::of(&mut self.command(arguments), input)
    }

    /// Returns once the hotkeys are live. The log goes to `daemon.log` in the home.
    pub fn start_daemon(&self) -> Running {
        let log = fs::File::create(self.write("daemon.log", "")).unwrap();
        let mut daemon = Running::start(
            self.command(&["run"]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(log),
        );
        wait_until("the daemon", || {
            assert!(daemon.0.try_wait().unwrap().is_none(), "the daemon ended: {}", self.log());
            self.run(&["status"]).code == 0
        });
        daemon
    }

    pub fn dataset(&self) -> PathBuf {
        self.home.join("dataset.db")
    }

    /// The stored boards, as `dataset stats` counts them.
    pub fn boards(&self) -> u64 {
        self.run(&["dataset", "stats", "--json"]).json()["boards"].as_u64().unwrap()
    }

    /// Starts a command that runs beside the test. Its log goes where the daemon's does.
    pub fn spawn(&self, arguments: &[&str]) -> Running {
        let log = fs::File::options()
            .create(true)
            .append(true)
            .open(self.home.join("daemon.log"))
            .unwrap();
        Running::start(
            self.command(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log),
        )
    }

    /// Runs a command on a copy of the home that has `room` KiB left on its disk, then takes that
    /// copy back.
    pub fn run_on_small_disk(&self, room: u32, arguments: &[&str]) -> Ran {
        let disk = TempDir::new().unwrap();
        let script = r#"home=$1 room=$2; shift 2
            mount -t tmpfs -o size=16m small "$PUZZLED_HOME" && cp -a "$home/." "$PUZZLED_HOME" || exit 99
            cat /dev/zero >"$PUZZLED_HOME/ballast" 2>/dev/null; truncate -s "-${room}K" "$PUZZLED_HOME/ballast"
            "$@"; status=$?
            rm "$PUZZLED_HOME/ballast"; find "$home" -mindepth 1 -delete; cp -a "$PUZZLED_HOME/." "$home"; exit $status"#;
        let mut command = Command::new("unshare");
        command.args(["--mount", "--map-root-user", "sh", "-c", script, "sh"]);
        command.arg(&self.home).arg(room.to_string()).arg(&self.binary).args(arguments);
        command.env("PUZZLED_HOME", disk.path()).envs(self.variables.clone());
        Ran::of(&mut command, b"")
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.home.join("daemon.log")).unwrap_or_default()
    }

    pub fn status(&self) -> Value {
        self.run(&["status", "--json"]).json()
    }

    /// What `plugin list` says, by name.
    pub fn plugins(&self) -> BTreeMap<String, Value> {
        let listed = self.run(&["plugin", "list", "--json"]).json_lines().into_iter();
        listed.map(|plugin| (plugin["name"].as_str().unwrap().into(), plugin)).collect()
    }

    pub fn plays(&self) -> u64 {
        self.status()["plays"].as_u64().unwrap()
    }

    /// The report of the daemon's play with this number, counted from 1, once it has ended.
    pub fn await_play(&self, number: u64) -> Value {
        wait_for("the play to end", || {
            let mut status = self.status();
            (status["plays"].as_u64() >= Some(number)).then(|| status["last"].take())
        })
    }

    /// Presses a hotkey, and returns the report of the play that it starts.
    pub fn play_by(&self, screen: &Screen, keys: &str) -> Value {
        let earlier = self.plays();
        screen.press(keys);
        self.await_play(earlier + 1)
    }
}

impl Drop for Puzzled {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the daemon's log:\n{}", self.log());
        }
    }
}
