//! `jumpline import`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::features::export::quoted;
use crate::features::files::importing;

#[derive(clap::Args)]
pub(super) struct Args {
    /// An LDtk project (.ldtk), or maps and worlds from Tiled (.tmj, .json, .tmx, .world)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to make the game in, which must be new or empty
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    let report = importing::create(&args.files, &args.out)?;
    let dir = quoted(&args.out);
    writeln!(out, "Made a game of {} in {dir}", report.contents)?;
    for (heading, sentences) in report.lists() {
        writeln!(out, "{heading}:")?;
        (sentences.iter()).try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
    }
    writeln!(out, "Open it, and settle what its layers and classes mean:")?;
    writeln!(out, "  jumpline {dir}")?;
    Ok(Outcome::Success)
}
