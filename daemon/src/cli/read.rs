//! `puzzled read`: the plugins, on image files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use puzzled_ipc::SharedFrame;
use puzzled_sdk::exit;

use super::Output;
use crate::home::Home;
use crate::plugins::{Catalog, Pool};
use crate::profiles::{Profile, Profiles};
use crate::report::{Report, Stopwatch};
use crate::{failure, picture};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "IMAGE", required = true)]
    images: Vec<PathBuf>,
    /// Ask only this plugin
    #[arg(long, value_name = "NAME")]
    plugin: Option<String>,
    /// Use this site's plugin and options
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
}

/// Goes on past a bad file, and returns the worst exit status.
pub fn run(home: &Home, arguments: &Arguments, output: Output) -> Result<u8> {
    let profile = match &arguments.site {
        Some(site) => Profiles::load(&home.sites)?.named(site)?.clone(),
        None => Profile::default(),
    };
    let mut catalog = Catalog::scan(home);
    if let Some(name) = arguments.plugin.as_ref().or(profile.plugin.as_ref()) {
        catalog = Catalog(vec![catalog.named(name)?.clone()]);
    }
    let mut plugins = Pool::start(catalog, &home.cache)?;
    let mut worst = exit::DONE;
    for path in &arguments.images {
        worst = worst.max(match read(path, &mut plugins, &profile) {
            Ok(report) => {
                let report = Report { site: arguments.site.clone(), ..report };
                output.print(&report, &report)?;
                report.exit_status()
            }
            Err(error) => failure::report(error),
        });
    }
    Ok(worst)
}

fn read(path: &Path, plugins: &mut Pool, profile: &Profile) -> Result<Report> {
    let mut clock = Stopwatch::start();
    let image = picture::load(path)?;
    let frame = SharedFrame::new(&image, image.width() as usize, image.height() as usize)?;
    drop(image);
    clock.lap("decode");
    let claim = plugins.claim(&frame, None, &profile.options, &mut clock)?;
    let mut report =
        Report { file: Some(path.display().to_string()), ms: clock.finish(), ..Report::default() };
    report.describe(claim.plugin.as_deref(), &claim.plan);
    Ok(report)
}
