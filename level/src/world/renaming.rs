//! Giving a room or a world another name, with its clear run and all that refers to it.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::roster::file_name;
use super::{Room, RoomId, World, WorldEdit, is_world};
use crate::Error;
use crate::document::{Properties, reference};
use crate::edit::{Change, Documents, Edit, MapEdit, Owner, TilesetEdit};
use crate::files::{normalize, resolve};
use crate::game_file::{GameEdit, Scalar};
use crate::level::Level;
use crate::vocabulary::{TO, same_name, target_file};

impl World {
    /// The edits that give a room the file `to`. They update its entry, every `to` that leads to
    /// it, its own clear run, its game's file, and the game's other worlds that have it too.
    ///
    /// The world must be [up to date](Self::updated) with `documents`. A room that has no file is
    /// only pointed at `to`, which is how one is found again after something else has renamed it.
    pub fn renaming(
        &self,
        id: RoomId,
        to: &Path,
        documents: &Documents,
    ) -> Result<Vec<Edit>, Error> {
        let (from, to) = (&self.room(id).path, &normalize(to));
        if from == to {
            return Ok(Vec::new());
        } else if self.room_at(to).is_some_and(|other| other != id) {
            return Err(Error::new(to, "the world has a room of this name already"));
        }
        let mut edits = self.following(id, to);
        let levels = self.game().map(|game| game.level_paths(&**self.files()));
        let others = levels.into_iter().flatten().filter(|it| is_world(it));
        for path in FxHashSet::from_iter(others.filter(|it| it != self.path())) {
            edits.extend(self.following_in(&path, from, to, documents));
        }
        edits.extend(self.relisting(from, to));
        edits.extend(self.noting(from, to));
        if documents.will_exist(from) {
            edits.push(Edit::new(from, Change::Rename { to: to.clone() }));
        }
        // A room that is named like its world has the world's run beside it, and none of its own.
        if run_of(from) != run_of(self.path()) {
            edits.extend(moving_run(from, to, documents));
        }
        Ok(edits)
    }

    /// The edits that give the world itself the file `to`, with its clear run and in its game.
    pub fn renaming_itself(&self, to: &Path, documents: &Documents) -> Vec<Edit> {
        let (from, to) = (self.path(), &normalize(to));
        if from == to {
            return Vec::new();
        }
        let mut edits = self.relisting(from, to);
        edits.push(Edit::new(from, Change::Rename { to: to.clone() }));
        edits.extend(moving_run(from, to, documents));
        edits
    }

    /// What the world at `path` needs, if it can be read and has the room `from` too.
    fn following_in(&self, path: &Path, from: &Path, to: &Path, open: &Documents) -> Vec<Edit> {
        let files = self.files();
        let file = open.current_world(path).ok();
        let file = file.filter(|file| file.listing_of(&**files, from).is_some());
        let world = file.and_then(|it| Self::new(files.clone(), it, self.game().cloned()).ok());
        let world = world.map(|world| world.updated(open));
        let edits = world.and_then(|world| Some(world.following(world.room_at(from)?, to)));
        edits.unwrap_or_default()
    }

    /// Changes the room's entry, and each `to` that would no longer lead where it does.
    fn following(&self, id: RoomId, to: &Path) -> Vec<Edit> {
        let name = self.name_for(to);
        let rename = WorldEdit::Rename {
            room: self.room(id).name.clone(),
            to: name.clone(),
        };
        let mut renaming = Renaming {
            edits: self.with_entry(id, rename),
            world: self,
            id,
            changes_folder: to.parent() != self.room(id).path.parent(),
            name,
            done: FxHashSet::default(),
        };
        for room in self.rooms() {
            if let Some(level) = &room.level {
                renaming.in_map(room, level);
                renaming.in_tilesets(room, level);
                renaming.in_templates(room, level);
            }
        }
        renaming.in_kinds();
        renaming.edits
    }

    /// The room that a player's save means by `name`, which it may have had only in an earlier release of the game.
    pub fn find_saved(&self, name: &str) -> Option<RoomId> {
        self.find(name).or_else(|| {
            let (game, files) = (self.game()?, &**self.files());
            let (path, mut renames) = (resolve(files, self.path(), name), game.renames().iter());
            let (_, present) = renames.find(|(former, _)| game.resolve(files, former) == path)?;
            self.room_at(&game.resolve(files, present))
        })
    }

    /// Only a room that has been saved, in a world of the game, can be in a player's save.
    fn noting(&self, from: &Path, to: &Path) -> Option<Edit> {
        let (game, files) = (self.game()?, &**self.files());
        let is_known = files.exists(from) && game.listing_of(files, self.path()).is_some();
        let [from, to] = [from, to].map(|path| reference(game.path(), path));
        is_known.then(|| Edit::new(game.path(), GameEdit::NoteRenamedRoom { from, to }))
    }

    /// Changes the game's list of levels and its backdrop, wherever they have `from`.
    fn relisting(&self, from: &Path, to: &Path) -> Vec<Edit> {
        let Some(game) = self.game() else {
            return Vec::new();
        };
        let is_from = |written: &str| game.resolve(&**self.files(), written) == from;
        let path = || reference(game.path(), to);
        let listed = (game.levels().iter().enumerate()).filter(|(_, written)| is_from(written));
        let levels = listed.map(|(index, _)| GameEdit::RenameLevel {
            index,
            path: path(),
        });
        let backdrop = game.backdrop().filter(|written| is_from(written));
        let backdrop = backdrop.map(|_| GameEdit::SetBackdrop { path: Some(path()) });
        let edits = levels.chain(backdrop);
        edits.map(|edit| Edit::new(game.path(), edit)).collect()
    }
}

fn run_of(level: &Path) -> PathBuf {
    level.with_extension("run")
}

fn moving_run(from: &Path, to: &Path, documents: &Documents) -> Option<Edit> {
    let (run, to) = (run_of(from), run_of(to));
    (run != to && documents.will_exist(&run)).then(|| Edit::new(run, Change::Rename { to }))
}

struct Renaming<'a> {
    world: &'a World,
    id: RoomId,
    name: String,
    changes_folder: bool,
    edits: Vec<Edit>,
    /// The shared files that have been looked at, each with the folder of a room that uses it.
    done: FxHashSet<(PathBuf, Option<&'a Path>)>,
}

impl<'a> Renaming<'a> {
    /// What a `to` that is used in `room` must become. It gets the name that the world gives its
    /// target, which means the same from every room.
    fn rewritten(&self, room: &Room, to: &str) -> Option<String> {
        let (file, (_, object)) = (target_file(to)?, to.split_once('#')?);
        let target = self.world.target_room(room.id, file)?;
        // A short spelling may come to mean the renamed room, or nothing.
        let is_unsafe =
            file_name(file) == file_name(&self.name) || room.id == self.id && self.changes_folder;
        let name = match target == self.id {
            true => &self.name,
            false => Some(&self.world.room(target).name).filter(|_| is_unsafe)?,
        };
        (name != file).then(|| format!("{name}#{object}"))
    }

    fn in_properties(&self, room: &Room, properties: &Properties) -> Option<String> {
        self.rewritten(room, TO.text(properties)?)
    }

    fn in_map(&mut self, room: &Room, level: &Level) {
        let map = level.map();
        let objects = map
            .objects()
            .map(|it| (Owner::from(it.key), &it.properties));
        let layers = map.all_layers().map(|it| (it.key.into(), &it.properties));
        for (owner, properties) in objects.chain(layers) {
            if let Some(to) = self.in_properties(room, properties) {
                let edit = MapEdit::property(owner, &TO, Some(to));
                self.edits.push(Edit::new(&room.path, edit));
            }
        }
    }

    fn is_new(&mut self, room: &'a Room, shared: &Path) -> bool {
        self.done.insert((shared.to_owned(), room.path.parent()))
    }

    fn in_tilesets(&mut self, room: &'a Room, level: &Level) {
        for (index, tileset) in level.all_tilesets().iter().enumerate() {
            if tileset.path().is_some_and(|path| !self.is_new(room, path)) {
                continue;
            }
            for tile in tileset.described_tiles() {
                let Some(to) = self.in_properties(room, tile.properties()) else {
                    continue;
                };
                let (tile, property) = (Some(tile.id()), TO.with(to));
                let edit = TilesetEdit::SetTileProperty { tile, property };
                self.edits.extend(match tileset.path() {
                    Some(path) => Some(Edit::new(path, edit)),
                    None => Edit::tileset(level.map(), index, &**level.files(), edit),
                });
            }
        }
    }

    fn in_templates(&mut self, room: &'a Room, level: &Level) {
        for template in level.templates() {
            if self.is_new(room, template.path())
                && let Some(to) = self.in_properties(room, &template.object().properties)
            {
                let change = Change::TemplateProperty(TO.with(to));
                self.edits.push(Edit::new(template.path(), change));
            }
        }
    }

    fn in_kinds(&mut self) {
        let Some(game) = self.world.game() else {
            return;
        };
        for kind in game.kinds() {
            let mut parts = kind.parts.iter().map(|(property, _)| property);
            let to = parts.find(|property| same_name(&property.name, TO.name));
            let Some(to) = to.and_then(|property| property.value.as_str()) else {
                continue;
            };
            let mut rooms = self.world.rooms().iter();
            if let Some(to) = rooms.find_map(|room| self.rewritten(room, to)) {
                let edit = GameEdit::SetKindKey {
                    kind: kind.name.clone(),
                    key: TO.name.into(),
                    value: Some(Scalar::Text(to)),
                };
                self.edits.push(Edit::new(game.path(), edit));
            }
        }
    }
}
