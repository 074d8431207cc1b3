//! A private, headless sway, and a person's keyboard on it.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::process::{Running, run, stdout_of};
use crate::stage::{Stage, await_steady, isolated};
use crate::{wait_for, wait_until};

const NOBODY: u32 = 65534;

pub struct Sway {
    /// A seat has a keyboard only while one is plugged in.
    keyboard: Option<Running>,
    server: Running,
    home: TempDir,
    runtime: TempDir,
}

impl Sway {
    /// `config` places and sizes the `monitors`, which are named from HEADLESS-1 up.
    pub fn start(monitors: u8, config: &str) -> Self {
        let [home, runtime] = [(); 2].map(|()| TempDir::new().unwrap());
        let file = runtime.path().join("config");
        fs::write(&file, format!("xwayland disable\nswaybg_command -\n{config}")).unwrap();
        let mut command = isolated("sway", runtime.path());
        command.arg("--config").arg(file).env("XDG_RUNTIME_DIR", runtime.path());
        command.env("SWAYSOCK", runtime.path().join("ipc"));
        command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]);
        command.env("WLR_HEADLESS_OUTPUTS", monitors.to_string());
        // It refuses to run as root.
        if rustix::process::geteuid().is_root() {
            chown(runtime.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(NOBODY).gid(NOBODY);
        }
        let mut sway =
            Self { keyboard: None, server: Running::quietly(&mut command), home, runtime };
        wait_until("sway", || sway.socket().exists() && sway.ask("get_tree").is_some());
        sway.keyboard = Some(sway.hold(""));
        sway
    }

    pub fn socket(&self) -> PathBuf {
        self.runtime.path().join("wayland-1")
    }

    /// What a program inside this session inherits.
    pub fn variables(&self) -> Vec<(&'static str, PathBuf)> {
        vec![("WAYLAND_DISPLAY", self.socket()), ("SWAYSOCK", self.runtime.path().join("ipc"))]
    }

    fn ask(&self, what: &str) -> Option<Value> {
        stdout_of(self.command("swaymsg").args(["--type", what]))?.parse().ok()
    }

    #[track_caller]
    pub fn order(&self, command: &str) {
        let output = run(self.command("swaymsg").args(["--", command]), b"");
        assert!(output.status.success(), "{command}: {output:?}");
    }

    /// Takes a `bindsym … exec COMMAND` line. Sway's user may not reach the command, so a press only
    /// notes it for [`run_bound_command`](Self::run_bound_command).
    pub fn bind(&self, line: &str) {
        let note = self.runtime.path().join("pressed");
        self.order(&format!("{} > {}", line.replace(" exec ", " exec echo "), note.display()));
    }

    pub fn run_bound_command(&self) {
        let note = || fs::read_to_string(self.runtime.path().join("pressed")).ok();
        let command = wait_for("a binding", || note().filter(|line| line.ends_with('\n')));
        run(self.command("sh").args(["-c", &command]), b"");
    }

    /// Types by `wtype`'s arguments, such as `-M ctrl -k p`, and leaves the modifiers down until
    /// the result is dropped.
    pub fn hold(&self, keys: &str) -> Running {
        let keyboards = || self.ask("get_inputs").map(|inputs| inputs.as_array().unwrap().len());
        let before = keyboards();
        let mut wtype = self.command("wtype");
        let held = Running::quietly(wtype.args(keys.split_whitespace()).args(["-s", "600000"]));
        wait_until("the keyboard", || keyboards() > before);
        held
    }

    pub fn focused(&self) -> Option<Value> {
        fn find(node: &Value) -> Option<&Value> {
            let children = ["nodes", "floating_nodes"].map(|kind| node[kind].as_array());
            let mut children = children.into_iter().flatten().flatten();
            children.find_map(find).or((node["focused"] == true).then_some(node))
        }
        find(&self.ask("get_tree")?).cloned()
    }

    /// What all monitors show, or a part of their layout written as `x,y WxH`.
    pub fn picture(&self, part: Option<&str>) -> Vec<u8> {
        let mut grim = self.command("grim");
        grim.args(["-l", "0"]).args(part.into_iter().flat_map(|part| ["-g", part])).arg("-");
        image::load_from_memory(&run(&mut grim, b"").stdout).unwrap().into_rgba8().into_raw()
    }

    pub fn shut_down(&mut self) {
        self.server.0.kill().unwrap();
    }
}

impl Stage for Sway {
    fn home(&self) -> &Path {
        self.home.path()
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = isolated(program, self.home());
        command.envs(self.variables()).env("XDG_RUNTIME_DIR", self.home());
        command.env("XDG_SESSION_TYPE", "wayland");
        command
    }

    fn await_window(&self, title: &str) -> u32 {
        let has_title =
            |node: &Value| node["name"].as_str().is_some_and(|name| name.contains(title));
        let window = wait_for(title, || self.focused().filter(has_title)?["id"].as_u64()) as u32;
        self.await_painted(window);
        window
    }

    /// The window must have the focus.
    fn await_painted(&self, window: u32) {
        await_steady(|| {
            let Some(node) = self.focused().filter(|node| node["id"] == window) else {
                return Vec::new();
            };
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| node["rect"][key].as_i64().unwrap());
            // A band across the middle: it is quick, and has no header's clock in it.
            self.picture(Some(&format!("{x},{} {width}x{}", y + height * 2 / 5, height / 5)))
        });
    }
}
