//! A tileset of the game that is in hand, and that the map has yet to use.

use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::document::{self, Gid, Map};
use jumpline_level::edit::{Documents, Edit, MapEdit};
use jumpline_level::level::{Level, TilesetSlot};

use super::TileKit;
use crate::workspace::Workspace;

pub(super) struct Guest {
    path: PathBuf,
    /// The map's own tilesets, as they were when this was made.
    hosts: Vec<TilesetSlot>,
    /// An empty level with those and then this one, so that its tiles have gids.
    level: Level,
}

fn index_of(level: &Level, tsx: &Path) -> Option<usize> {
    (level.tilesets().iter()).position(|slot| slot.tileset.path() == Some(tsx))
}

fn joining(level: &Level, tsx: &Path) -> MapEdit {
    let source = document::reference(level.path(), tsx);
    MapEdit::AddTileset { source }
}

impl Guest {
    fn new(host: &Level, path: &Path, documents: &Documents) -> Result<Self, Error> {
        let firsts = Vec::from_iter(host.tilesets().iter().map(|slot| Gid(slot.first_gid)));
        let empty = Map::parse(host.map().copy_tilesets(&firsts).as_bytes(), host.path())?;
        let mut documents = documents.clone();
        documents.insert_unsaved(empty.clone());
        documents.apply(&[Edit::new(host.path(), joining(host, path))])?;
        let level = Level::new(
            host.files().clone(),
            host.path(),
            empty,
            host.game().cloned(),
        )?;
        Ok(Self {
            path: path.to_owned(),
            hosts: host.tilesets().to_vec(),
            level: level.updated(&documents),
        })
    }

    /// Catches up with edits to its tileset, unless it was made for other tilesets than `host`'s.
    fn updated(mut self, host: &Level, documents: &Documents) -> Option<Self> {
        let is_same = |(a, b): (&TilesetSlot, &TilesetSlot)| {
            a.first_gid == b.first_gid && a.tileset.is_same(&b.tileset)
        };
        let fits = self.level.path() == host.path()
            && self.hosts.len() == host.tilesets().len()
            && self.hosts.iter().zip(host.tilesets()).all(is_same);
        fits.then(|| {
            let mut documents = documents.clone();
            documents.insert_unsaved(self.level.map().clone());
            self.level = self.level.updated(&documents);
            self
        })
    }

    fn owns(&self, gid: Gid) -> bool {
        (self.level.tilesets().last()).is_some_and(|slot| gid.number() >= slot.first_gid)
    }
}

impl TileKit {
    /// The level whose gids the tiles in hand have. It may hold nothing but tilesets.
    pub(super) fn level<'a>(&'a self, workspace: &'a Workspace) -> Option<&'a Level> {
        (self.guest.as_ref().map(|guest| &guest.level)).or(workspace.level())
    }

    /// Shows the tileset at `tsx` in the palette, whether the map has it or not.
    pub(super) fn show_tileset(&mut self, workspace: &mut Workspace, tsx: &Path) {
        self.follow_numbering(workspace);
        if let Err(error) = self.invite(workspace, Some(tsx)) {
            workspace.notices.error(error);
        }
        if let Some(level) = self.level(workspace).cloned() {
            self.tileset = index_of(&level, tsx).unwrap_or(self.tileset);
            (self.numbered_by, self.terrain) = (level.tilesets().to_vec(), None);
        }
    }

    /// Keeps a game's tileset on show in a room that lacks it, or once its joining is undone.
    pub(super) fn follow_guest(&mut self, workspace: &Workspace) {
        let is_in_game = workspace.level().is_some_and(|it| it.game().is_some());
        let shown = self
            .numbered_by
            .get(self.tileset)
            .filter(|_| is_in_game || self.guest.is_some());
        let shown = shown.and_then(|slot| slot.tileset.path().map(Path::to_owned));
        // One that has gone, or cannot be read, is simply on show no longer.
        _ = self.invite(workspace, shown.as_deref());
    }

    fn invite(&mut self, workspace: &Workspace, tsx: Option<&Path>) -> Result<(), Error> {
        let (Some(level), documents) = (workspace.level(), workspace.documents()) else {
            return Ok(());
        };
        let tsx = tsx.filter(|tsx| index_of(level, tsx).is_none() && documents.will_exist(tsx));
        if let Some(leaving) = self.guest.take_if(|guest| Some(&*guest.path) != tsx)
            && index_of(level, &leaving.path).is_none()
        {
            self.stamp = self.stamp.mapped(|gid| (!leaving.owns(gid)).then_some(gid));
        }
        if let Some(tsx) = tsx {
            let known = self
                .guest
                .take()
                .and_then(|it| it.updated(level, documents));
            self.guest = Some(known.map_or_else(|| Guest::new(level, tsx, documents), Ok)?);
        }
        Ok(())
    }

    /// The edit that gives the map the tileset on show, if it lacks it.
    pub(super) fn joining(&self, workspace: &Workspace) -> Option<MapEdit> {
        Some(joining(workspace.level()?, &self.guest.as_ref()?.path))
    }

    /// Begins a gesture by giving the map the tileset on show, if it lacks it. Gives that edit, for
    /// a gesture that previews.
    pub(super) fn join(&mut self, workspace: &mut Workspace) -> Option<MapEdit> {
        let edit = self.joining(workspace)?;
        workspace.extend_map("Add Tileset", [edit.clone()])?;
        self.follow_numbering(workspace);
        Some(edit)
    }

    /// [`join`](Self::join), if the stamp has tiles of that tileset.
    pub(super) fn join_for_stamp(&mut self, workspace: &mut Workspace) -> Option<MapEdit> {
        let guest = self.guest.as_ref()?;
        let is_needed = self.stamp.distinct().iter().any(|gid| guest.owns(*gid));
        is_needed.then(|| self.join(workspace))?
    }
}
