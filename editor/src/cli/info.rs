//! `jumpline info`.

use std::io::Write;

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_args: &Args, _out: &mut dyn Write) -> Result<Outcome, Failure> {
    Err(Failure::Usage("`info` is not built yet".into()))
}
