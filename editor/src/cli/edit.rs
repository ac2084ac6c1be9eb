//! `jumpline edit`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::edit::{Document, Documents, EditList};
use jumpline_level::files::{Disk, Files, normalize};
use jumpline_level::save::{self, Batch, Replace, SaveError};
use jumpline_level::world::{World, is_world};
use jumpline_level::{Error, tiled_project};

use super::output::{Kind, Output};
use super::{Failure, Outcome};
use crate::features::files::projects::tuning_keys;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level: a .tmx or a .world file
    level: PathBuf,
    /// A JSON list of edits, such as [{"op":"move_object","id":3,"dx":16,"dy":0}]
    #[arg(value_name = "EDITS.json")]
    edits: PathBuf,
    /// Save the level here, with its relative paths rewritten, and change no other file
    #[arg(short, long, value_name = "OUT")]
    out: Option<PathBuf>,
    /// Let OUT replace any file, and not only an earlier output
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, _out: &mut dyn Write) -> Result<Outcome, Failure> {
    let edits = EditList::parse(&Disk.read(&args.edits)?, &args.edits, &args.level)?;
    let documents = match &args.out {
        Some(out) if Disk.identity(out) != Disk.identity(&args.level) => {
            save_as(args, &edits, out)?
        }
        _ => save::taking_turns(|| save_in_place(args, &edits))?,
    };
    for document in documents.modified() {
        if let Document::Game(game) = document
            && let Err(error) = tiled_project::update(game, &documents, &tuning_keys())
        {
            // The edits are saved, so a script must not take this for a failure and apply them again.
            _ = writeln!(io::stderr(), "warning: {error}");
        }
    }
    // The system takes a large map back at once, where dropping it would go piece by piece.
    std::mem::forget(documents);
    Ok(Outcome::Success)
}

/// The files as they are on the disk now, with the edits applied.
fn edited(args: &Args, edits: &EditList) -> Result<Documents, Error> {
    let mut documents = Documents::new(Arc::new(Disk));
    if args.out.is_none()
        && !is_world(&args.level)
        && let Some(world) = World::containing(&Disk, &args.level)
    {
        // Open, it follows the size of its room.
        documents.open(&world)?;
    }
    for warning in edits.apply_to_level(&mut documents)?.warnings {
        _ = writeln!(io::stderr(), "warning: {warning}");
    }
    let is_other = |path: &&Path| args.out.is_some() && normalize(path) != normalize(&args.level);
    if let Some(other) = documents.modified().map(Document::path).find(is_other) {
        let cause = format!(
            "these edits change {}, but with -o nothing but the output may change; \
             apply them without -o",
            other.display()
        );
        return Err(Error::new(&args.edits, cause));
    }
    Ok(documents)
}

fn save_in_place(args: &Args, edits: &EditList) -> Result<Documents, SaveError> {
    let documents = edited(args, edits)?;
    let mut batch = match is_world(&args.level) {
        true => Batch::making_folders(),
        false => Batch::default(),
    };
    let mut modified = Vec::from_iter(documents.modified());
    // If the power fails half way, a renamed room is then there under one name or both.
    modified.sort_by_key(|it| (it.is_removed(), documents.saved(it.path()).is_some()));
    for document in modified {
        batch.document(document, Replace::saved(documents.saved(document.path())));
    }
    batch.commit()?;
    Ok(documents)
}

fn save_as(args: &Args, edits: &EditList, out: &Path) -> Result<Documents, Error> {
    let kind = match is_world(&args.level) {
        true => Kind::World,
        false => Kind::Map,
    };
    let output = Output::new(out, kind, args.force)?;
    let mut documents = edited(args, edits)?;
    documents.rename(&args.level, out)?;
    for level in documents.modified() {
        let replace = output.may_replace(&args.level, &[], |old| level.to_bytes() == old)?;
        Batch::default().document(level, replace).commit()?;
    }
    Ok(documents)
}
