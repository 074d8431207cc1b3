//! Start at login, by an XDG autostart entry. That runs inside the desktop session, with its display,
//! on every X11 desktop, whereas a systemd user unit does so only on some.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use directories::BaseDirs;

const ENTRY: &str = include_str!("../../config/puzzled.desktop");

fn entry_path() -> Result<PathBuf> {
    let folders = BaseDirs::new().context("cannot find your home folder; set HOME")?;
    Ok(folders.config_dir().join("autostart/puzzled.desktop"))
}

/// The entry names this binary, and `PUZZLED_HOME` if that is set.
pub fn install() -> Result<PathBuf> {
    let mut words = vec![env::current_exe()?.display().to_string()];
    if let Some(home) = env::var_os("PUZZLED_HOME").filter(|home| !home.is_empty()) {
        words.splice(
            ..0,
            ["env".into(), format!("PUZZLED_HOME={}", std::path::absolute(home)?.display())],
        );
    }
    let command: Vec<String> = words.iter().map(|word| quote(word)).collect();
    let path = entry_path()?;
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))
        .and_then(|()| {
            fs::write(&path, ENTRY.replace("Exec=puzzled", &format!("Exec={}", command.join(" "))))
        })
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

/// The entry, if there was one.
pub fn uninstall() -> Result<Option<PathBuf>> {
    let path = entry_path()?;
    match fs::remove_file(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        removed => removed
            .map(|()| Some(path.clone()))
            .with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// An argument of `Exec` is quoted, and the result is then escaped as any string of the file is.
fn quote(word: &str) -> String {
    let escape = |letter| match letter {
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '\\' => r"\\\\".into(),
        '\n' => r"\n".into(),
        '%' => "%%".into(),
        _ => letter.into(),
    };
    format!("\"{}\"", word.chars().map(escape).collect::<String>())
}
