//! The commands that open the display themselves: `capture`, and `play` with no daemon.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use puzzled_desktop::Desktop;
use puzzled_sdk::exit;
use serde_json::json;
use tokio::task::spawn_blocking;

use super::Output;
use crate::engine::{self, Engine, PlayRequest, Played};
use crate::home::Home;
use crate::picture;
use crate::settings::Settings;

pub async fn play_alone(home: Home, settings: Settings, request: PlayRequest) -> Result<Played> {
    let lock = home.lock()?;
    spawn_blocking(move || {
        let (mut engine, _) = Engine::start(&home, settings, false)?;
        let played = engine.play(&request, &AtomicBool::new(false));
        drop(lock);
        if played.report.shown {
            engine.linger();
        }
        Ok(played)
    })
    .await?
}

pub fn capture(settings: &Settings, file: &Path, output: Output) -> Result<u8> {
    let (mut desktop, _) = engine::start_desktop(settings, &[])?;
    if desktop.begin(settings.play.release)?.is_none() {
        eprintln!("error: {}", engine::NO_WINDOW);
        return Ok(exit::REFUSED);
    }
    let frame = engine::capture(&mut desktop)?;
    let (name, width, height) =
        (file.display().to_string(), frame.frame().width(), frame.frame().height());
    picture::save(frame.frame(), file)?;
    output.print(
        &json!({"file": name, "width": width, "height": height}),
        format!("{name}: {width}×{height}"),
    )?;
    Ok(exit::DONE)
}
