//! The man pages, one for each command, from the same text as `--help`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;

const SECTIONS: &str = include_str!("../../../packaging/manual.roff");

pub fn write(folder: &Path) -> io::Result<()> {
    clap_mangen::generate_to(super::Arguments::command(), folder)?;
    File::options().append(true).open(folder.join("puzzled.1"))?.write_all(SECTIONS.as_bytes())
}
