//! `jumpline new`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, Outcome};
use crate::features::export::quoted;
use crate::features::files::starter;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make it in, which must be new or empty. Its name becomes the game's title
    dir: PathBuf,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome, Failure> {
    starter::create(&args.dir)?;
    let dir = quoted(&args.dir);
    writeln!(out, "Made a game in {dir}")?;
    writeln!(out, "  Edit it:  jumpline {dir}")?;
    writeln!(out, "  Play it:  jumpline-game {dir}")?;
    Ok(Outcome::Success)
}
