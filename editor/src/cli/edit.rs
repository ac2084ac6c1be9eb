//! `jumpline edit`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use jumpline_level::edit::{Documents, EditList};
use jumpline_level::files::{Disk, Files};
use jumpline_level::save;

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level (.tmx)
    level: PathBuf,
    /// A JSON list of edits, such as [{"op":"move_object","id":3,"dx":16,"dy":0}]
    #[arg(value_name = "EDITS.json")]
    edits: PathBuf,
    /// Save the level here, with its relative paths rewritten, and leave LEVEL as it is
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, _out: &mut dyn Write) -> Result<Outcome, Failure> {
    let edits = EditList::parse(&Disk.read(&args.edits)?, &args.edits, &args.level)?;
    let mut documents = Documents::new(Arc::new(Disk));
    edits.apply(&mut documents)?;
    if let Some(out) = &args.out {
        documents.rename(&args.level, out)?;
    }
    save::write_documents(documents.modified())?;
    // The system takes a large map back at once, where dropping it would go piece by piece.
    std::mem::forget(documents);
    Ok(Outcome::Success)
}
