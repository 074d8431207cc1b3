//! Site profiles: which window, which plugin, and how its app takes a digit.

mod gesture;
mod steps;

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::Path;
use std::{fs, io};

use puzzled_desktop::Window;
use puzzled_sdk::Options;
use serde::{Deserialize, Serialize};

use crate::collect::Truth;
use crate::failure::BadInput;
use crate::text_file;
pub use gesture::Gesture;
pub use steps::{Step, StepLists};

const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/profiles.rs"));

/// The default is what a window with no profile gets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    #[serde(rename = "match")]
    matcher: Matcher,
    pub plugin: Option<String>,
    #[serde(default)]
    pub entry: Method,
    batch: Option<NonZeroU8>,
    #[serde(default)]
    options: Options,
    #[serde(default)]
    pub gestures: BTreeMap<String, Gesture>,
    #[serde(default)]
    pub steps: StepLists,
    #[serde(default)]
    pub collect: Collection,
    /// `false` keeps this site's cells out of the dataset.
    pub store: Option<bool>,
    #[serde(skip)]
    is_users: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Collection {
    pub truth: Option<Truth>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Matcher {
    title: Option<String>,
    class: Option<String>,
}

/// How digits are entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", rename_all = "kebab-case")]
pub enum Method {
    /// Whichever of the others a probe finds to work.
    #[default]
    Auto,
    /// Move the cursor with the arrow keys, and type.
    Arrows,
    /// Click the cell, and type.
    Click,
    /// Click the cell, then the digit on a number pad.
    Pad,
    /// Click the digit on a number pad, then its cells.
    DigitFirst,
    /// Click the cell, then the digit in the pop-over that opens.
    PopOver,
}

impl TryFrom<String> for Method {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "auto" => Ok(Self::Auto),
            "arrows" => Ok(Self::Arrows),
            "click" => Ok(Self::Click),
            "pad" => Ok(Self::Pad),
            "digitfirst" => Ok(Self::DigitFirst),
            "popover" => Ok(Self::PopOver),
            _ => Err(format!(
                "{name:?} is not an entry method; use auto, arrows, click, pad, digit-first or pop-over"
            )),
        }
    }
}

impl Profile {
    fn parse(text: &str) -> Result<Self, String> {
        let profile: Self =
            toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
        let mut conditions = profile.matcher.conditions().peekable();
        if conditions.peek().is_none() || conditions.any(|text| text.trim().is_empty()) {
            return Err("[match] needs a title or a class, and neither may be empty".into());
        }
        drop(conditions);
        Ok(profile)
    }

    pub fn matches(&self, window: &Window) -> bool {
        self.matcher.matches(window)
    }

    /// What the plugin gets: the `[options]` table, the names of the gestures, and `expected`
    /// when the profile names the plugin.
    pub fn options(&self) -> Options {
        let mut options = self.options.clone();
        if !self.gestures.is_empty() {
            options.insert("gestures".into(), self.gestures.keys().cloned().collect());
        }
        if self.plugin.is_some() {
            options.entry("expected").or_insert(true.into());
        }
        options
    }

    /// How many digits may be typed by arrow keys between two looks at the cursor.
    pub fn batch(&self) -> usize {
        self.batch.map_or(1, |batch| batch.get().into())
    }
}

impl Matcher {
    fn conditions(&self) -> impl Iterator<Item = &String> {
        self.title.iter().chain(&self.class)
    }

    fn matches(&self, window: &Window) -> bool {
        let has_title = |part: &String| window.title.to_lowercase().contains(&part.to_lowercase());
        let has_class =
            |name: &String| window.classes.iter().any(|class| class.eq_ignore_ascii_case(name));
        self.title.as_ref().is_none_or(has_title) && self.class.as_ref().is_none_or(has_class)
    }
}

/// Every profile, by its file's name without `.toml`.
pub struct Profiles(BTreeMap<String, Profile>);

impl Profiles {
    /// The bundled profiles, and those in `folder`, which replace any of the same name.
    pub fn load(folder: &Path) -> Result<Self, BadInput> {
        let mut profiles = BTreeMap::new();
        for (file, text) in BUNDLED {
            let profile =
                Profile::parse(text).map_err(|cause| BadInput(format!("{file}: {cause}")))?;
            profiles.insert(file.trim_end_matches(".toml").to_owned(), profile);
        }
        let files = match fs::read_dir(folder) {
            Ok(files) => files,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self(profiles)),
            Err(error) => return Err(BadInput(format!("{}: {error}", folder.display()))),
        };
        for path in files.flatten().map(|file| file.path()) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            // Editors keep hidden lock and swap files beside the one that is open.
            if name.starts_with('.')
                || !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
            {
                continue;
            }
            let profile = Profile::parse(&text_file::read(&path)?)
                .map_err(|cause| BadInput(format!("{}: {cause}", path.display())))?;
            profiles.insert(name.into_owned(), Profile { is_users: true, ..profile });
        }
        Ok(Self(profiles))
    }

    pub fn named(&self, name: &str) -> Result<&Profile, BadInput> {
        self.0.get(name).ok_or_else(|| {
            let known: Vec<&str> = self.0.keys().map(String::as_str).collect();
            BadInput(format!("there is no site named {name:?}; the sites are {}", known.join(", ")))
        })
    }

    /// The most specific match: more conditions, then the user's own, then the longer title.
    pub fn matching(&self, window: &Window) -> Option<(&String, &Profile)> {
        self.0.iter().filter(|(_, profile)| profile.matcher.matches(window)).max_by_key(
            |(_, profile)| {
                let matcher = &profile.matcher;
                (
                    matcher.conditions().count(),
                    profile.is_users,
                    matcher.title.as_ref().map(String::len),
                )
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(files: &[(&str, &[u8])]) -> Result<Profiles, BadInput> {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Profiles::load(folder.path())
    }

    fn site(profiles: &Profiles, title: &str, class: &str) -> Option<String> {
        let window =
            Window { title: title.into(), classes: vec![class.into()], ..Window::default() };
        profiles.matching(&window).map(|(name, _)| name.clone())
    }

    #[test]
    fn the_most_specific_match_wins() {
        let profiles = load(&[
            ("mine.toml", b"[match]\nclass = 'SGT-SOLO'"),
            ("browser.toml", b"[match]\nclass = 'firefox'"),
            ("daily.toml", b"[match]\nclass = 'firefox'\ntitle = 'daily'"),
        ])
        .unwrap();
        assert_eq!(site(&profiles, "Solo", "Sgt-solo").unwrap(), "mine");
        assert_eq!(site(&profiles, "The Daily Grid", "Firefox").unwrap(), "daily");
        assert_eq!(site(&profiles, "Mail", "Firefox").unwrap(), "browser");
        assert_eq!(site(&profiles, "Daily", "xterm"), None);
    }

    #[test]
    fn files_saved_on_windows_read_like_clean_ones() {
        let text = "\u{feff}entry = 'Click'\r\n[match]\r\ntitle = 'x'\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            let profiles = load(&[("sgt-solo.TOML", bytes)]).unwrap();
            assert_eq!(profiles.named("sgt-solo").unwrap().entry, Method::Click);
        }
    }

    #[test]
    fn errors_name_the_file_and_the_cause() {
        let cases: [(&[u8], &str); 5] = [
            (b"[match]\ntitle = 'x'\n[gestures]\nturn = 'click, wave'", "right-click"),
            (b"entry = 'voice'\n[match]\ntitle = 'x'", "arrows, click, pad"),
            (b"[match]\ntitel = 'x'", "line 2"),
            (b"[match]\ntitle = ''", "neither may be empty"),
            (&[b'#'; 300_000], "256 KiB"),
        ];
        for (bytes, cause) in cases {
            let error = load(&[("bad.toml", bytes)]).err().unwrap().0;
            assert!(error.contains("bad.toml") && error.contains(cause), "{error}");
        }
    }
}
