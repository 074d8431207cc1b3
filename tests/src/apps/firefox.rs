//! The practice page in Firefox, inspected through Marionette.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use super::App;
use crate::process::Running;
use crate::product::Puzzled;
use crate::screen::Screen;
use crate::{wait_for, wait_until};

const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
"#;

pub struct Firefox {
    window: u32,
    marionette: BufReader<TcpStream>,
    _process: Running,
    _server: Running,
}

impl Firefox {
    /// A message is its length, a colon, and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.marionette.read_until(b':', &mut length).unwrap();
        let mut body =
            vec![0; String::from_utf8_lossy(&length).trim_end_matches(':').parse().unwrap()];
        self.marionette.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        let request = json!([0, 1, command, parameters]).to_string();
        self.marionette
            .get_mut()
            .write_all(format!("{}:{request}", request.len()).as_bytes())
            .unwrap();
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {reply}");
        reply[3]["value"].take()
    }

    fn state(&mut self) -> Value {
        self.call(
            "WebDriver:ExecuteScript",
            json!({"script": "return window.practice?.state()", "args": []}),
        )
    }
}

impl App for Firefox {
    fn open(screen: &Screen, givens: &str) -> Self {
        let (server, url) = Running::announcing(&mut Puzzled::headless().command(&["demo"]));
        let profile = screen.home().join("firefox");
        fs::create_dir(&profile).unwrap();
        fs::write(profile.join("user.js"), PREFERENCES).unwrap();
        let mut command = screen.command("firefox-esr");
        let process = Running::quietly(
            command.args(["--marionette", "--no-remote", "--profile"]).arg(&profile),
        );
        let stream = wait_for("Marionette", || {
            let port = fs::read_to_string(profile.join("MarionetteActivePort")).ok()?;
            TcpStream::connect(("127.0.0.1", port.trim().parse().ok()?)).ok()
        });
        let mut firefox = Self {
            window: 0,
            marionette: BufReader::new(stream),
            _process: process,
            _server: server,
        };
        firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox.call("WebDriver:Navigate", json!({"url": format!("{url}?puzzle={givens}")}));
        wait_until("the page's script", || !firefox.state().is_null());
        firefox.window = screen.await_window("puzzled practice");
        firefox
    }

    fn window(&self) -> u32 {
        self.window
    }

    fn holds(&mut self, _: &Screen, solution: &str) -> bool {
        let state = self.state();
        state["solved"] == true && state["board"] == solution
    }

    fn wrong_entries(&mut self) -> Option<u64> {
        self.state()["wrongEntries"].as_u64()
    }
}
