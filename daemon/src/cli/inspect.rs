//! `puzzled plugin list`.

use anyhow::Result;
use serde_json::json;

use super::Output;
use crate::home::Home;
use crate::plugins::{Catalog, Pool};

pub fn plugins(home: &Home, output: Output) -> Result<()> {
    for (source, error) in Pool::start(Catalog::scan(home, &Default::default()), home)?.survey() {
        let path = source.path.map(|path| path.display().to_string());
        let origin = path.as_deref().unwrap_or("(linked in)");
        let problem =
            error.as_ref().map(|cause| format!("  cannot be used: {cause}")).unwrap_or_default();
        let text = format!("{:<10} {origin}{problem}", source.name);
        output.print(&json!({"name": source.name, "path": path, "error": error}), text)?;
    }
    Ok(())
}
