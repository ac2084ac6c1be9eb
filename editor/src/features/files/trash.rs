//! The folder of a game in which deleted levels wait, each in a folder of its own, to be restored.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use jumpline_game::Run;
use jumpline_level::edit::Documents;
use jumpline_level::files::{Disk, Files, folder_of, has_extension};
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::is_world;
use jumpline_level::{Digest, Error};
use walkdir::{DirEntry, WalkDir};

use super::name_of;
use crate::names::unused_path;

pub(super) const FOLDER: &str = ".deleted";

/// What deleting a level does with each of its files.
pub(super) struct Deletion {
    pub game: PathBuf,
    pub level: PathBuf,
    pub going: Vec<PathBuf>,
    /// Those that something else uses, or that are outside the game's folder.
    pub staying: Vec<PathBuf>,
}

impl Deletion {
    pub fn plan(open: &Documents, game: &Path, level: &Path) -> Result<Self, Error> {
        let home = folder_of(game);
        let used = used_by_others(open, game, level)?;
        let is_ours = |path: &Path| {
            let real = Disk.identity(path);
            path.starts_with(home) && real.starts_with(Disk.identity(home)) && !used.contains(&real)
        };
        // The rooms of a world that cannot be read are unknown, and so they stay.
        let mut files = vec![level.to_owned()];
        files.extend(rooms_of(open, level).unwrap_or_default());
        let runs = files.iter().map(|it| Run::find_beside(&Disk, it));
        let runs = Vec::from_iter(runs.zip(files.iter().map(|it| is_ours(it))));
        let all = files.into_iter().map(|it| (it, true)).chain(runs);

        let (mut going, mut staying) = (Vec::new(), Vec::new());
        for (path, may_go) in all.filter(|(path, _)| open.will_exist(path)) {
            let goes = may_go && is_ours(level) && is_ours(&path);
            let list = if goes { &mut going } else { &mut staying };
            if !list.contains(&path) {
                list.push(path);
            }
        }
        Ok(Self {
            game: game.to_owned(),
            level: level.to_owned(),
            going,
            staying,
        })
    }

    /// Moves the files as they are edited, and updates the game's file: all of that or none.
    pub fn carry_out(&self, open: &Documents) -> Result<(), Error> {
        let home = folder_of(&self.game);
        let place = unused_path(&home.join(FOLDER), &name_of(&self.level), "", |_| false);
        let (mut batch, mut originals) = (Batch::making_folders(), Vec::new());
        for path in &self.going {
            let (bytes, seen) = match open.get(path).filter(|_| open.is_modified(path)) {
                Some(edited) => (edited.to_bytes(), Replace::saved(open.saved(path))),
                None => {
                    let bytes = Disk.read(path)?;
                    let seen = Replace::Seen(Digest::of(&bytes));
                    (bytes, seen)
                }
            };
            let within = path.strip_prefix(home).unwrap_or(path);
            batch.file(&place.join(within), bytes, Replace::Nothing);
            originals.push((path, seen));
        }
        // If the editor is killed half way, nothing is lost, and no file names one that is gone.
        if self.game.exists() {
            let old = GameFile::load(&Disk, &self.game)?;
            let new = self.unlisted(&old)?;
            if !new.is_same(&old) {
                let seen = Replace::Seen(Digest::of(old.to_bytes()));
                batch.file(&self.game, new.to_bytes(), seen);
            }
        }
        for (path, seen) in originals {
            batch.removal(path, seen);
        }
        batch.commit()?;
        remove_emptied_folders(&self.going, home);
        Ok(())
    }

    /// Any version of the game, without the level.
    pub fn unlisted(&self, game: &GameFile) -> Result<GameFile, Error> {
        let listed = game.level_paths(&Disk).into_iter().enumerate().rev();
        let mut listings = listed.filter(|(_, path)| *path == self.level);
        listings.try_fold(game.clone(), |game, (index, _)| {
            game.apply(&GameEdit::RemoveLevel { index })
        })
    }
}

/// The real places of the maps, worlds and runs that are needed without `level`, whether unsaved
/// changes are kept or not.
fn used_by_others(open: &Documents, game: &Path, level: &Path) -> Result<BTreeSet<PathBuf>, Error> {
    let mut roots = BTreeSet::from_iter(files_in(folder_of(game)).filter(|it| is_world(it)));
    roots.extend(open.worlds().map(|world| world.path().to_owned()));
    let versions = [
        Some(open.current_game(game)?),
        GameFile::load(&Disk, game).ok(),
    ];
    let versions = || versions.iter().flatten();
    roots.extend(versions().flat_map(|it| it.level_paths(&Disk)));
    roots.remove(level);
    roots.extend(versions().filter_map(|it| Some(it.resolve(&Disk, it.backdrop()?))));

    let on_disk = Documents::new(open.files().clone());
    let mut used = Vec::new();
    for root in roots {
        if open.will_exist(&root) {
            used.extend(rooms_of(open, &root).map_err(|error| {
                let cause = format!("{error}. Mend that first, since it may use this level");
                Error::new(name_of(level), cause)
            })?);
        }
        used.extend(rooms_of(&on_disk, &root).unwrap_or_default());
        used.extend([Run::find_beside(&Disk, &root), root]);
    }
    Ok(used.iter().map(|path| Disk.identity(path)).collect())
}

fn rooms_of(open: &Documents, level: &Path) -> Result<Vec<PathBuf>, Error> {
    if !is_world(level) {
        return Ok(Vec::new());
    }
    let rooms = open.current_world(level)?.rooms(&Disk)?;
    Ok(rooms.into_iter().map(|room| room.path).collect())
}

/// The files at any depth below `folder`, but for those in hidden folders.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_hidden = |entry: &DirEntry| {
        let is_inner_folder = entry.depth() > 0 && entry.file_type().is_dir();
        is_inner_folder && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let shown = entries.filter_entry(move |it| !is_hidden(it)).flatten();
    shown.map(DirEntry::into_path).filter(|it| it.is_file())
}

fn remove_emptied_folders(files: &[PathBuf], home: &Path) {
    let folders = files.iter().flat_map(|file| file.ancestors().skip(1));
    for folder in folders.filter(|it| it.starts_with(home) && *it != home) {
        // This fails for a folder that has anything in it.
        _ = fs::remove_dir(folder);
    }
}

/// The folder of each level that was deleted from the game.
pub(super) fn contents(game: &GameFile) -> Vec<PathBuf> {
    let trash = folder_of(game.path()).join(FOLDER);
    let paths = Disk.names_in(&trash).into_iter().map(|it| trash.join(it));
    paths.filter(|path| path.is_dir()).collect()
}

/// Puts the files in `place` back where they were, all or none, and gives the level's path.
pub(super) fn restore(game: &GameFile, place: &Path) -> Result<PathBuf, Error> {
    let home = folder_of(game.path());
    let entries = WalkDir::new(place).into_iter().flatten();
    let files = Vec::from_iter(entries.map(DirEntry::into_path).filter(|it| it.is_file()));
    let former = |file: &PathBuf| home.join(file.strip_prefix(place).unwrap_or(file));
    let world = files.iter().find(|file| is_world(file));
    let level = world.or_else(|| files.iter().find(|file| !has_extension(file, "run")));
    let level = level.ok_or_else(|| Error::new(place, "there is no level in this folder"))?;

    let (mut batch, mut copies) = (Batch::making_folders(), Vec::new());
    for file in &files {
        let (bytes, to) = (Disk.read(file)?, former(file));
        if Disk.in_any_case(&to).is_some() {
            let cause = "another file has taken this name. Rename that one, and restore again";
            return Err(Error::new(name_of(&to), cause));
        }
        copies.push((file, Digest::of(&bytes)));
        batch.file(&to, bytes, Replace::Nothing);
    }
    for (file, digest) in copies {
        batch.removal(file, Replace::Seen(digest));
    }
    batch.commit()?;
    remove_emptied_folders(&files, home);
    Ok(former(level))
}
