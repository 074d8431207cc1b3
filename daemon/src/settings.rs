//! Settings in layers: the defaults, `config.toml`, the environment, then `--set`.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use config::{Config, Environment, File, FileFormat};
use puzzled_desktop::Hotkeys;
use puzzled_sdk::Options;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use tracing::level_filters::LevelFilter;

use crate::failure::BadInput;
use crate::text_file;

const DEFAULTS: &str = include_str!("../../config/config.toml");
const MAX_TIMEOUT_MS: u64 = 60_000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub hotkeys: Hotkeys,
    pub play: Timeouts,
    pub dataset: Storage,
    pub log: Log,
    #[serde(default)]
    pub plugins: PluginSettings,
}

/// Each plugin's own table, by its name.
pub type PluginSettings = BTreeMap<String, Options>;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timeouts {
    #[serde(rename = "release_timeout_ms", deserialize_with = "timeout")]
    pub release: Duration,
    #[serde(rename = "response_timeout_ms", deserialize_with = "timeout")]
    pub response: Duration,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Storage {
    pub store: bool,
    pub max_mb: NonZeroU32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Log {
    #[serde(deserialize_with = "level")]
    pub level: LevelFilter,
}

impl Settings {
    pub fn load(file: &Path, overrides: &[(String, String)]) -> Result<Self, BadInput> {
        let text = if file.exists() { text_file::read(file)? } else { String::new() };
        // Only names with a section, such as PUZZLED_LOG__LEVEL: PUZZLED_HOME is not a setting.
        let variables = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .filter(|(name, _)| name.contains("__"))
            .collect();
        let environment = Environment::with_prefix("PUZZLED")
            .prefix_separator("_")
            .separator("__")
            .source(Some(variables));

        // Checked layer by layer, so that an error names the layer that holds it.
        let mut layers = Config::builder().add_source(File::from_str(DEFAULTS, FileFormat::Toml));
        let blame = |layer: &str, error: config::ConfigError| {
            BadInput(format!("{layer}: {}", error.to_string().trim_end()))
        };
        let check = |layers: &config::ConfigBuilder<_>, layer: &str| {
            config::ConfigBuilder::<config::builder::DefaultState>::build_cloned(layers)
                .and_then(Config::try_deserialize::<Self>)
                .map_err(|error| blame(layer, error))
        };
        layers = layers.add_source(File::from_str(&text, FileFormat::Toml));
        check(&layers, &file.display().to_string())?;
        layers = layers.add_source(environment);
        check(&layers, "a PUZZLED_ environment variable")?;
        for (key, value) in overrides {
            layers =
                layers.set_override(key, value.as_str()).map_err(|error| blame("--set", error))?;
        }
        let settings = check(&layers, "--set")?;
        settings.hotkeys.check().map_err(BadInput)?;
        Ok(settings)
    }
}

fn timeout<'de, D: Deserializer<'de>>(value: D) -> Result<Duration, D::Error> {
    match i64::deserialize(value)?.try_into() {
        Ok(ms @ 1..=MAX_TIMEOUT_MS) => Ok(Duration::from_millis(ms)),
        _ => Err(D::Error::custom(format!("expected 1 to {MAX_TIMEOUT_MS} milliseconds"))),
    }
}

fn level<'de, D: Deserializer<'de>>(value: D) -> Result<LevelFilter, D::Error> {
    let name = String::deserialize(value)?;
    name.parse().map_err(|_| D::Error::custom("expected off, error, warn, info, debug or trace"))
}
