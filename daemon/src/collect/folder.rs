//! Collects from a folder of screenshots.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use image::ImageFormat;
use puzzled_sdk::exit;

use super::{Labeller, Summary, Tally, truth};
use crate::failure::BadInput;
use crate::keep::Harvest;
use crate::play::Reading;
use crate::plugins::{Claim, Pool};
use crate::profiles::Profile;
use crate::report::Stopwatch;
use crate::{picture, text_file};

/// A text file with a screenshot's name and `.txt` is taken as its truth.
pub fn from_folder(
    folder: &Path,
    plugins: &mut Pool,
    profile: &Profile,
    mut labeller: Labeller,
    mut tally: Tally,
    abort: &AtomicBool,
) -> Result<Summary> {
    let screenshots = screenshots(folder)?;
    labeller.recall(plugins.digits())?;
    let mut ending = "it has read every file";
    for file in screenshots {
        if let Some(limit) = tally
            .limit_reached()
            .or(abort.load(Ordering::Relaxed).then_some("stopped at your request"))
        {
            ending = limit;
            break;
        }
        let name = file.file_name().unwrap_or_default().display();
        match read(&file, plugins, profile) {
            Ok((plugin, harvest)) => match labeller.store(&plugin, harvest, plugins.digits()) {
                Ok(Some(gain)) => tally.count(gain),
                Ok(None) => tally.skip(format!("{name}: it shows the board that was stored last")),
                Err(error) => return Ok(tally.finish(error, Some(exit::ENVIRONMENT))),
            },
            Err(error) if error.is::<BadInput>() => tally.skip(error.to_string()),
            Err(error) => tally.skip(format!("{name}: {error:#}")),
        }
    }
    labeller.finish()?;
    Ok(tally.finish(ending, None))
}

fn screenshots(folder: &Path) -> Result<Vec<PathBuf>, BadInput> {
    let fault = |cause: String| {
        BadInput(format!("{}: {cause}; name a folder of screenshots", folder.display()))
    };
    let files = fs::read_dir(folder)
        .map_err(|error| fault(error.to_string()))?
        .flatten()
        .map(|file| file.path());
    let mut images: Vec<_> = files.filter(|file| ImageFormat::from_path(file).is_ok()).collect();
    images.sort();
    if images.is_empty() { Err(fault("it holds no image".into())) } else { Ok(images) }
}

fn read(file: &Path, plugins: &mut Pool, profile: &Profile) -> Result<(String, Harvest)> {
    let frame = picture::load_frame(file)?;
    let Claim { plugin, plan } = plugins.claim(&frame, profile, &mut Stopwatch::start())?;
    let plugin = plugin.context("it shows no puzzle")?;
    let reading = Reading { frame, plan };
    let mut harvest = Harvest::read(&reading);
    ensure!(!harvest.sightings.is_empty(), "it shows no cells with digits");
    if let Some(text) =
        ["txt", "TXT"].map(|end| file.with_extension(end)).iter().find(|text| text.exists())
    {
        harvest.add_truth(&reading.plan.cells, &truth::fit(&text_file::read(text)?, &reading)?);
    }
    Ok((plugin, harvest))
}
