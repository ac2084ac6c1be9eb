//! Copies files from outside into a game, and has the game use the copies.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use jumpline_game::Run;
use jumpline_level::Error;
use jumpline_level::document::{is_json, reference, require_xml};
use jumpline_level::edit::{Document, Edit};
use jumpline_level::files::{Disk, Files, folder_of};
use jumpline_level::save::{Batch, Replace};

use super::boundary::is_link_within;
use super::references::{Key, Kind, Use, Xml};
use crate::workspace::Workspace;

const LABEL: &str = "Copy into the Game";

/// The paths that change are edits, which can be undone. No file is overwritten.
pub(super) fn copy_in(workspace: &mut Workspace, game: &Path, uses: &[Use]) -> Result<(), Error> {
    let home = folder_of(game);
    let (links, named): (Vec<_>, Vec<_>) =
        uses.iter().partition(|it| is_link_within(&it.file, home));
    let kinds = BTreeMap::from_iter(named.iter().map(|used| (&*used.file, used.kind)));
    let copies = places(home, &kinds);
    let mut batch = Batch::making_folders();
    for (file, kind) in kinds {
        add_copy(&mut batch, file, kind, &copies)?;
    }
    batch.commit()?;
    for link in BTreeSet::from_iter(links.iter().map(|used| &used.file)) {
        replace_link(link).map_err(|cause| Error::new(link, cause))?;
    }
    let referrers = BTreeSet::from_iter(named.iter().map(|used| &used.referrer));
    (referrers.into_iter())
        .filter(|(referrer, _)| !copies.contains_key(&**referrer))
        .try_for_each(|(referrer, kind)| repoint(workspace, referrer, *kind, &copies))
}

/// Each original, and its copy.
type Copies<'a> = BTreeMap<&'a Path, PathBuf>;

/// A copy keeps its name, since rules and titles go by it. If that is taken, the folder gives way.
fn places<'a>(home: &Path, files: &BTreeMap<&'a Path, Kind>) -> Copies<'a> {
    let mut copies = Copies::new();
    for (&file, kind) in files {
        let numbered = (2..).map(|number| format!("imported-{number}"));
        let folders = ["imported".to_owned()].into_iter().chain(numbered);
        let as_xml = match kind {
            Kind::Map if is_json(file) => file.with_extension("tmx"),
            Kind::Tileset if is_json(file) => file.with_extension("tsx"),
            Kind::Template if is_json(file) => file.with_extension("tx"),
            _ => file.to_owned(),
        };
        let name = as_xml.file_name().unwrap_or_default();
        let mut places = folders.map(|folder| home.join(folder).join(name));
        let is_free = |place: &PathBuf| {
            place.symlink_metadata().is_err() && !copies.values().any(|copy| copy == place)
        };
        let place = places.find(is_free).unwrap_or_default();
        copies.insert(file, place);
    }
    copies
}

fn add_copy(
    batch: &mut Batch<'_>,
    file: &Path,
    kind: Kind,
    copies: &Copies<'_>,
) -> Result<(), Error> {
    let copy = &copies[file];
    let bytes = match Xml::load(file, kind)? {
        Some(xml) => xml.repointed(|named| {
            let target = copies.get(&*named.file).unwrap_or(&named.file);
            (named.kind != Kind::Door).then(|| reference(copy, target))
        }),
        None => Disk.read(file)?,
    };
    batch.file(copy, bytes, Replace::Nothing);
    let run = Run::find_beside(&Disk, file);
    if kind == Kind::Map && Disk.exists(&run) {
        batch.file(&Run::path_beside(copy), Disk.read(&run)?, Replace::Nothing);
    }
    Ok(())
}

/// Saving would write through the link, so the copy is renamed over it.
fn replace_link(link: &Path) -> std::io::Result<()> {
    let copy = tempfile::NamedTempFile::new_in(folder_of(link))?;
    fs::copy(link, &copy)?;
    copy.persist(link)?;
    Ok(())
}

fn repoint(
    workspace: &mut Workspace,
    referrer: &Path,
    kind: Option<Kind>,
    copies: &Copies<'_>,
) -> Result<(), Error> {
    require_xml(referrer)?;
    let new_path = |file: &Path| Some(reference(referrer, copies.get(file)?));
    match workspace.change_documents(|open| open.open(referrer).cloned())? {
        Document::Game(game) => {
            let edits = Key::all_in(&game).filter_map(|(key, written)| {
                let path = new_path(&game.resolve(&Disk, written))?;
                Some(Edit::new(referrer, key.set_to(path)))
            });
            workspace.edit(LABEL, edits.collect());
        }
        document => {
            let xml = Xml::parse(document.to_bytes(), referrer, kind.unwrap_or(Kind::Map))?;
            let bytes = xml.repointed(|it| new_path(&it.file).filter(|_| it.kind != Kind::Door));
            workspace.replace_document(LABEL, Document::parse(&bytes, referrer)?);
        }
    }
    Ok(())
}
