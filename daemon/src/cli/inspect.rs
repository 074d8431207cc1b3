//! The commands that only report: `dataset stats` and `plugin list`.

use anyhow::Result;
use serde_json::json;

use super::Output;
use crate::dataset::{Dataset, Stats};
use crate::home::Home;
use crate::plugins::{Catalog, Pool};

pub fn dataset(home: &Home, output: Output) -> Result<()> {
    let stats = if home.dataset.exists() {
        Dataset::open(&home.dataset)?.stats()?
    } else {
        Stats::default()
    };
    let mut text = format!(
        "distinct cells: {}; sightings: {}; boards: {}",
        stats.cells, stats.sightings, stats.boards
    );
    for (label, count) in &stats.by_label {
        let name = if *label == 0 { "blank".into() } else { label.to_string() };
        text += &format!("\n{name:>7} {count:>7}");
    }
    output.print(&stats, text)
}

pub fn plugins(home: &Home, output: Output) -> Result<()> {
    for (source, error) in
        Pool::start(Catalog::scan(home, &Default::default()), &home.cache)?.survey()
    {
        let path = source.path.map(|path| path.display().to_string());
        let origin = path.as_deref().unwrap_or("(linked in)");
        let problem =
            error.as_ref().map(|cause| format!("  cannot be used: {cause}")).unwrap_or_default();
        let text = format!("{:<10} {origin}{problem}", source.name);
        output.print(&json!({"name": source.name, "path": path, "error": error}), text)?;
    }
    Ok(())
}
