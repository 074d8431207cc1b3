//! Which plugins there are, and loading one into this process.

use std::collections::BTreeMap;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use puzzled_sdk::abi::{Entry, SYMBOL_PREFIX};
use puzzled_sdk::loaded::LoadedPlugin;
use serde::{Deserialize, Serialize};

use crate::failure::BadInput;
use crate::home::{Home, Stamp, stamp};
use crate::settings::PluginSettings;

/// `cargo install` ships no libraries, so the bundled plugins are linked in as a fallback.
static LINKED_IN: [(&str, &Entry); 3] = [
    ("calendar", &puzzled_calendar::ENTRY),
    ("rotation", &puzzled_rotation::ENTRY),
    ("sudoku", &puzzled_sudoku::ENTRY),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    /// `None` when it is linked in.
    pub path: Option<PathBuf>,
    stamp: Stamp,
    /// Its `[plugins.NAME]` table, as JSON.
    pub settings: String,
}

pub struct Catalog(pub Vec<Source>);

impl Catalog {
    /// For each name: the user's library, or else the one beside the binary, or else the linked one.
    pub fn scan(home: &Home, settings: &PluginSettings) -> Self {
        let mut paths: BTreeMap<String, Option<PathBuf>> =
            LINKED_IN.iter().map(|(name, _)| (name.to_string(), None)).collect();
        let binary = env::current_exe().ok();
        let folders = [binary.as_deref().and_then(Path::parent), Some(&home.plugins)];
        let files =
            folders.into_iter().flatten().filter_map(|folder| fs::read_dir(folder).ok()).flatten();
        for path in files.flatten().map(|file| file.path()) {
            if let Some(name) = plugin_name(&path) {
                paths.insert(name.into(), Some(path.clone()));
            }
        }
        let source = |(name, path): (String, Option<PathBuf>)| {
            let table = settings.iter().find(|(key, _)| key.eq_ignore_ascii_case(&name));
            let table = table.map(|(_, table)| table.clone()).unwrap_or_default();
            Source {
                stamp: path.as_deref().and_then(stamp),
                settings: serde_json::Value::Object(table).to_string(),
                name,
                path,
            }
        };
        Self(paths.into_iter().map(source).collect())
    }

    pub fn named(&self, name: &str) -> Result<&Source, BadInput> {
        self.0.iter().find(|source| source.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<&str> = self.0.iter().map(|source| source.name.as_str()).collect();
            BadInput(format!(
                "there is no plugin named {name:?}; the plugins are {}",
                known.join(", ")
            ))
        })
    }
}

pub fn plugin_name(path: &Path) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.strip_prefix(DLL_PREFIX)?.strip_suffix(DLL_SUFFIX)?;
    let is_identifier = |name: &&str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    stem.strip_prefix("puzzled_").filter(is_identifier)
}

impl Source {
    /// Runs the plugin's code in this process, for good. The daemon leaves that to a worker.
    #[allow(unsafe_code)]
    pub fn load(&self) -> Result<LoadedPlugin> {
        let entry: *const Entry = match &self.path {
            None => {
                LINKED_IN
                    .iter()
                    .find(|(name, _)| *name == self.name)
                    .context("it is not linked in")?
                    .1
            }
            Some(path) => {
                let symbol = format!("{SYMBOL_PREFIX}{}", self.name);
                // SAFETY: a plugin is trusted to keep to the ABI, where this symbol is its entry.
                // The library is leaked, so the entry stays loaded.
                unsafe {
                    let library =
                        libloading::Library::new(path).context("it is not a loadable library")?;
                    let library = Box::leak(Box::new(library));
                    *library
                        .get::<*const Entry>(symbol.as_bytes())
                        .with_context(|| format!("it does not export {symbol}"))?
                }
            }
        };
        // SAFETY: as above.
        unsafe { LoadedPlugin::new(entry) }.map_err(|error| anyhow!(error))
    }
}
