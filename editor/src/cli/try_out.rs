//! `jumpline try-out`, which is how Play Whole Game gets a window without a separate runtime.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use jumpline_game::player;

use super::{Failure, Outcome};
use crate::features::settings::Unsaved;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Its game.toml. The files with unsaved changes are read from standard input
    game: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let mut input = Vec::new();
    let read = io::stdin().read_to_end(&mut input);
    let files = read.and_then(|_| Unsaved::parse(&input));
    let unreadable = |cause| Failure::Usage(format!("cannot read the unsaved changes: {cause}"));
    player::try_out(Arc::new(files.map_err(unreadable)?), &args.game)?;
    Ok(Outcome::Success)
}
