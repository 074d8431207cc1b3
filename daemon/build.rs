//! Lists the bundled profiles and the pages, so that a new file is embedded by itself.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    embed("../sites", &["toml"], "profiles.rs")?;
    embed("../sites/review", &["html", "css", "js"], "review.rs")?;
    embed("../sites/practice", &["html", "css", "js", "svg"], "practice.rs")
}

/// Writes a slice expression of `(file name, contents)`.
fn embed(folder: &str, extensions: &[&str], output: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut rows = Vec::new();
    for entry in fs::read_dir(fs::canonicalize(folder)?)? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if extensions.iter().any(|wanted| path.extension().is_some_and(|found| found == *wanted)) {
            rows.push(format!("({name:?}, include_str!({path:?})),"));
        }
    }
    rows.sort();
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out_dir).join(output), format!("&[{}]", rows.concat()))
}
