//! Renaming a level's file with its clear run and every reference in its game, and undoing that.

use std::fs;
use std::path::{Path, PathBuf};

use jumpline_game::Run;
use jumpline_level::document::reference;
use jumpline_level::edit::{DiskStep, Document, Documents, Rename};
use jumpline_level::files::Disk;
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::save::{self, Replace};
use jumpline_level::world::WorldFile;
use jumpline_level::{Digest, Error};

use super::on_disk::mark_saved;
use super::{LevelFiles, folders, name_of};
use crate::workspace::{MovedLevel, Tab, TabId, Workspace};

/// The renaming of a level that belongs to `game`.
pub(super) fn plan(from: &Path, to: &Path, game: Option<&GameFile>) -> Result<Rename, Error> {
    let versions = |game: &GameFile| relisted(game, from, to).map(|after| [game.clone(), after]);
    Ok(Rename {
        from: from.to_owned(),
        to: to.to_owned(),
        game: game.map(versions).transpose()?,
    })
}

/// A level that has its new name on disk, and not yet in the window.
pub(super) struct Renamed {
    pub rename: Rename,
    /// The level, if it is open.
    level: Option<MovedLevel>,
    /// What its file holds, if that is known.
    saved: Option<Document>,
    /// Where its clear run was.
    run: PathBuf,
}

impl Renamed {
    pub fn new(open: &Documents, rename: Rename) -> Result<Self, Error> {
        let Rename { from, to, game } = &rename;
        let has_it = |world: &WorldFile| world.listing_of(&Disk, from).is_some();
        if open.worlds().any(has_it) {
            return Err(Error::new(
                name_of(from),
                "this is a room of an open world, so use Rename Room",
            ));
        }
        let game = game.as_ref().and_then(|[game, _]| open.game(game.path()));
        let moved = |it: &Document| MovedLevel::new(it.clone(), to, game.cloned(), open);
        let level = open.get(from).map(moved).transpose()?;
        let saved = match &level {
            Some(level) if !open.is_edited(from) => Some(level.document().clone()),
            _ => open.saved(from).map(|it| it.moved_to(to)).transpose()?,
        };
        let run = Run::find_beside(&Disk, from);
        rename_on_disk(&rename, &run)?;
        Ok(Self {
            rename,
            level,
            saved,
            run,
        })
    }

    pub fn show(self, files: &mut LevelFiles, workspace: &mut Workspace) -> Result<(), Error> {
        let to = &self.rename.to;
        workspace.follow_file(&self.run, &Run::path_beside(to));
        if let Some(level) = self.level {
            let untitled = folders::folder_holding(to, &workspace.host).is_some();
            workspace.move_level(level, untitled)?;
            mark_saved(workspace, self.saved);
            files.note_recent_in(workspace, to);
        }
        workspace.change_documents(|open| follow_in_open_game(open, &self.rename))
    }
}

/// Changes the edited game and the saved one alike. What another program has written to the file
/// is in neither, and so still counts as unseen.
fn follow_in_open_game(open: &mut Documents, rename: &Rename) -> Result<(), Error> {
    let Some(path) = rename.game.as_ref().map(|[game, _]| game.path()) else {
        return Ok(());
    };
    let edited = open.game(path).map(|game| followed(game, rename));
    if let Some(Document::Game(saved)) = open.saved(path).filter(|_| !open.is_missing(path)) {
        open.mark_saved(followed(saved, rename)?.into());
    }
    if let Some(edited) = edited.transpose()?.map(Document::from) {
        open.insert_unsaved(open.as_saved_if_equal(edited));
    }
    Ok(())
}

impl LevelFiles {
    /// Undoes or redoes the renaming that is next on a tab's way to `position`, and goes on.
    pub(super) fn step_over_rename(
        &mut self,
        workspace: &mut Workspace,
        id: TabId,
        position: usize,
    ) {
        self.in_turn(workspace, move |files, workspace| {
            let history = workspace
                .tab()
                .filter(|tab| tab.id() == id)
                .map(Tab::history);
            let step = history.and_then(|history| history.disk_step_towards(position));
            let Some(DiskStep::Rename(rename)) = step else {
                return;
            };
            let renamed = Renamed::new(workspace.documents(), rename);
            if let Err(error) = renamed.and_then(|renamed| renamed.show(files, workspace)) {
                // The step is passed all the same, or none beyond it could ever be reached.
                let notice = format!("{error}. The level keeps its name.");
                workspace.notices.error(notice);
            }
            workspace.pass_step(position);
            workspace.go_to_step(position);
        });
    }
}

/// Renames a level and its run, and updates the game's file: all of that or none.
fn rename_on_disk(rename: &Rename, run: &Path) -> Result<(), Error> {
    let new_run = Run::path_beside(&rename.to);
    let mut moves = vec![(&*rename.from, &*rename.to)];
    moves.extend(run.exists().then_some((run, &*new_run)));
    let mut done = 0;
    let outcome = moves.iter().try_for_each(|(from, to)| {
        if is_taken(to, Some(from)) {
            return Err(Error::new(
                name_of(to),
                "there is a file of this name already",
            ));
        }
        fs::rename(from, to)
            .map(|()| done += 1)
            .map_err(|cause| Error::new(from, format!("cannot rename: {cause}")))
    });
    let outcome = outcome.and_then(|()| follow_in_game_file(rename));
    if outcome.is_err() {
        for (from, to) in &moves[..done] {
            _ = fs::rename(to, from);
        }
    }
    outcome
}

fn follow_in_game_file(rename: &Rename) -> Result<(), Error> {
    let path = rename.game.as_ref().map(|[game, _]| game.path());
    let Some(path) = path.filter(|path| path.exists()) else {
        return Ok(());
    };
    save::taking_turns(|| {
        let old = GameFile::load(&Disk, path)?;
        let new = followed(&old, rename)?;
        if new.is_same(&old) {
            return Ok(());
        }
        save::file(
            path,
            new.to_bytes(),
            Replace::Seen(Digest::of(old.to_bytes())),
        )
    })
}

/// Any version of the game, once the level is renamed.
fn followed(
    game: &GameFile,
    Rename {
        from,
        to,
        game: versions,
    }: &Rename,
) -> Result<GameFile, Error> {
    match versions {
        // The planned change is what undo can take back to the letter.
        Some([before, after]) if !relisted(game, from, to)?.is_same(game) => {
            relisted(&game.with_change(before, after)?, from, to)
        }
        _ => Ok(game.clone()),
    }
}

/// `game` with `to` wherever it names `from`.
fn relisted(game: &GameFile, from: &Path, to: &Path) -> Result<GameFile, Error> {
    let is_from = |written: &str| {
        let path = game.resolve(&Disk, written);
        let is_other_file = || names_beside(&path).any(|name| name == name_of(&path));
        path == from || path != to && is_alike(&path, from) && !is_other_file()
    };
    let new = reference(game.path(), to);
    let listings = game.levels().iter().enumerate();
    let listed = listings.filter(|(_, written)| is_from(written));
    let levels = listed.map(|(index, _)| GameEdit::RenameLevel {
        index,
        path: new.clone(),
    });
    let backdrop = game.backdrop().filter(|written| is_from(written));
    let backdrop = backdrop.map(|_| GameEdit::SetBackdrop {
        path: Some(new.clone()),
    });
    (levels.chain(backdrop)).try_fold(game.clone(), |game, edit| game.apply(&edit))
}

/// Whether a file other than `own` has the name of `path`, in any letter case. Asking for `path`
/// itself would find `own` on a disk that ignores case, and a game must unpack on such disks too.
pub(super) fn is_taken(path: &Path, own: Option<&Path>) -> bool {
    let mut beside = names_beside(path).map(|name| path.with_file_name(name));
    beside.any(|other| is_alike(&other, path) && Some(&*other) != own)
}

/// The names in the folder of `path`, as the disk spells them.
fn names_beside(path: &Path) -> impl Iterator<Item = String> {
    let entries = path.parent().into_iter().flat_map(fs::read_dir).flatten();
    entries.flatten().map(|entry| name_of(&entry.path()))
}

fn is_alike(a: &Path, b: &Path) -> bool {
    a.parent() == b.parent() && name_of(a).to_lowercase() == name_of(b).to_lowercase()
}
