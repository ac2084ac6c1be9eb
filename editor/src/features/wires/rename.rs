//! Renaming a flag wherever it is written, or is had by default.

use jumpline_level::document::{Properties, Property};
use jumpline_level::edit::{Documents, Edit, MapEdit, Owner, TilesetEdit};
use jumpline_level::files::normalize;
use jumpline_level::formula::{Flag, rename_flag};
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::level::{Level, Tile, User};
use jumpline_level::vocabulary::{self, Takes};
use jumpline_level::world::World;
use rustc_hash::FxHashSet;

use crate::workspace::{Loaded, Tab, Workspace};

struct Renaming<'a> {
    from: &'a Flag,
    to: Flag,
    /// The documents with `edits` applied.
    draft: Documents,
    edits: Vec<Edit>,
}

/// The edits that give a flag of the level or the world in front another name, or why it cannot have that one.
pub(super) fn plan(workspace: &Workspace, from: &Flag, name: &str) -> Result<Vec<Edit>, String> {
    let tab = workspace.tab().ok_or("No level is open.")?;
    let to =
        Flag::parse(name).map_err(|it| format!("That cannot be a flag's name: {}.", it.cause))?;
    let mut renaming = Renaming {
        from,
        to,
        draft: workspace.documents().clone(),
        edits: Vec::new(),
    };
    renaming.check_all(tab.loaded())?;
    if let Some(game) = tab.level().game() {
        renaming.in_game(game, tab.level())?;
    }
    tab.levels()
        .try_for_each(|level| renaming.in_level(level))?;
    // Each level or world has its own flags, unless a file that they share has changed.
    let own = FxHashSet::from_iter(tab.levels().map(|level| normalize(level.path())));
    if (renaming.edits.iter()).any(|edit| !own.contains(&normalize(&edit.file))) {
        for other in other_levels(workspace, tab)? {
            let uses_it = |level: &&Level| level.flag_uses().iter().any(|(_, it)| it.flag == *from);
            let users = Vec::from_iter(other.levels().filter(uses_it));
            check_is_readable(&other)?;
            if !users.is_empty() {
                renaming.check_all(&other)?;
                (users.into_iter()).try_for_each(|level| renaming.in_level(level))?;
            }
        }
    }
    Ok(renaming.edits)
}

/// The rest of the game's levels and worlds, as they are open or else on disk.
fn other_levels(workspace: &Workspace, tab: &Tab) -> Result<Vec<Loaded>, String> {
    let (files, game) = (tab.level().files(), tab.level().game());
    let is_beside = |other: &&Tab| {
        other.id() != tab.id()
            && other.level().game().map(GameFile::path) == game.map(GameFile::path)
    };
    let open = workspace.tabs().iter().filter(is_beside);
    let mut levels = Vec::from_iter(open.map(Tab::loaded).cloned());
    for path in game.iter().flat_map(|game| game.level_paths(&**files)) {
        if workspace.tab_at(&path).is_none() && files.exists(&path) {
            let read = Loaded::read(&path, game.cloned(), workspace.documents());
            levels.push(read.map_err(|error| format!("Another level may use the flag. {error}"))?);
        }
    }
    Ok(levels)
}

/// A room that is there and cannot be read would keep the old name.
fn check_is_readable(loaded: &Loaded) -> Result<(), String> {
    let mut rooms = loaded.world().into_iter().flat_map(World::rooms);
    match rooms.find(|room| room.level.is_none() && loaded.level().files().exists(&room.path)) {
        Some(room) => Err(format!(
            "{} may use the flag, and cannot be read.",
            room.name
        )),
        None => Ok(()),
    }
}

impl Renaming<'_> {
    /// The rooms of a world share their flags, so the name must be free in all of them.
    fn check_all(&self, loaded: &Loaded) -> Result<(), String> {
        check_is_readable(loaded)?;
        loaded
            .levels()
            .try_for_each(|level| self.check_is_free(level))
    }

    fn check_is_free(&self, level: &Level) -> Result<(), String> {
        let (uses, name) = (level.flag_uses(), self.to.name());
        let own_kinds = level.kinds().iter().filter(|kind| kind.is_own);
        let mut parts = own_kinds.flat_map(|kind| &kind.parts);
        let place = if self.to == *self.from {
            return Ok(());
        } else if uses.iter().any(|(_, it)| it.flag == self.to) {
            level
                .path()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string()
        } else if level.flag_tables().iter().any(|it| it.flag == self.to)
            || parts.any(|part| renamed(part, &self.to, self.from).is_some())
        {
            "the game".to_owned()
        } else {
            return Ok(());
        };
        Err(format!("There is a flag `{name}` in {place} already."))
    }

    fn in_game(&mut self, game: &GameFile, level: &Level) -> Result<(), String> {
        let mut edits = Vec::new();
        if let Some(table) = game.flags().iter().find(|it| it.flag == *self.from) {
            let [from, flag] = [self.from, &self.to].map(|flag| flag.name().to_owned());
            let (start, lasts, show) = (table.start, table.lasts, table.show);
            edits.push(GameEdit::RemoveFlag { flag: from });
            edits.push(GameEdit::SetFlag {
                flag,
                start,
                lasts,
                show,
            });
        }
        for table in game.kinds() {
            let model = table.like.as_ref().or(table.role.as_ref());
            let model = model.and_then(|name| level.kinds().get(name));
            let is_like_own = model.is_some_and(|it| it.is_own && it.name != table.name);
            // What it has from a stock kind can be changed only here.
            let parts = match level.kinds().get(&table.name).filter(|_| !is_like_own) {
                Some(kind) => kind.parts.clone(),
                None => table.parts.iter().map(|(part, _)| part.clone()).collect(),
            };
            edits.extend(self.changed(&parts).map(|property| GameEdit::SetKindKey {
                kind: table.name.clone(),
                key: property.name,
                value: Some((&property.value).into()),
            }));
        }
        self.apply(
            edits
                .into_iter()
                .map(|edit| Edit::new(game.path(), edit))
                .collect(),
        )
    }

    fn in_level(&mut self, level: &Level) -> Result<(), String> {
        self.apply(self.where_written(&level.updated(&self.draft)))?;
        if self.to == *self.from {
            return Ok(());
        }
        self.apply(self.where_inherited(&level.updated(&self.draft)))?;
        let level = level.updated(&self.draft);
        let left = (level.flag_uses().into_iter()).find(|(_, it)| it.flag == *self.from);
        left.map_or(Ok(()), |(user, _)| {
            Err(format!(
                "{} in {} emits a stock kind that has this flag. Make that a kind of the game's first.",
                super::wiring::name_of(&level, user),
                level.path().file_name().unwrap_or_default().display(),
            ))
        })
    }

    fn where_written(&self, level: &Level) -> Vec<Edit> {
        let map = level.map();
        let layers = map
            .all_layers()
            .map(|it| (Owner::from(it.key), &it.properties));
        let objects = map
            .objects()
            .map(|it| (Owner::from(it.key), &it.properties));
        let mut edits = Vec::new();
        for (owner, properties) in layers.chain(objects) {
            edits.extend(self.on_owner(level, owner, properties));
        }
        for tileset in level.tilesets().iter().map(|slot| &slot.tileset) {
            for tile in tileset.ids().filter_map(|id| tileset.tile(id)) {
                edits.extend(self.on_tile(level, &tile, tile.properties()));
            }
        }
        edits
    }

    /// What comes from a stock kind or a template is overridden on the object or the tile.
    fn where_inherited(&self, level: &Level) -> Vec<Edit> {
        let mut users = level.flag_uses();
        users.retain(|(_, it)| it.flag == *self.from);
        users.dedup_by_key(|(user, _)| *user);
        let edits = |(user, _)| match user {
            User::Object(key) => {
                let object = level.object(key)?;
                let defaults = object.kind.as_ref().map(|kind| kind.parts.clone());
                let all = filled(&object.properties).over(&defaults.unwrap_or_default());
                Some(self.on_owner(level, key.into(), &all))
            }
            User::Cells(layer, gid) => {
                let (tile, kind) = (level.tile(gid)?, level.cell_parts(layer, gid)?.0?);
                Some(self.on_tile(level, &tile, &filled(tile.properties()).over(&kind.parts)))
            }
        };
        users.into_iter().filter_map(edits).flatten().collect()
    }

    fn on_owner(&self, level: &Level, owner: Owner, properties: &Properties) -> Vec<Edit> {
        let edit = |property| {
            let owner = owner.clone();
            Edit::new(level.path(), MapEdit::SetProperty { owner, property })
        };
        self.changed(properties).map(edit).collect()
    }

    fn on_tile(&self, level: &Level, tile: &Tile, properties: &Properties) -> Vec<Edit> {
        let edit = |property| {
            let index =
                (level.tilesets().iter()).position(|it| it.tileset.is_same(tile.tileset()))?;
            let tile = Some(tile.id());
            let edit = TilesetEdit::SetTileProperty { tile, property };
            Edit::tileset(level.map(), index, &**level.files(), edit)
        };
        self.changed(properties).filter_map(edit).collect()
    }

    fn changed(&self, properties: &Properties) -> impl Iterator<Item = Property> {
        (properties.iter()).filter_map(|property| renamed(property, self.from, &self.to))
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Result<(), String> {
        self.draft.apply(&edits).map_err(|it| it.to_string())?;
        self.edits.extend(edits);
        Ok(())
    }
}

/// The property with one flag in place of the other, if it mentions that.
fn renamed(property: &Property, from: &Flag, to: &Flag) -> Option<Property> {
    let takes = &vocabulary::definition(&property.name)?.takes;
    let is_formula = matches!(takes, Takes::Condition | Takes::Assignments | Takes::Flag);
    let text = rename_flag(property.value.as_str().filter(|_| is_formula)?, from, to)?;
    Some(Property::new(&property.name, text))
}

/// A blank property hides nothing of a kind's.
fn filled(properties: &Properties) -> Properties {
    let is_filled = |it: &&Property| !it.value.to_string().trim().is_empty();
    properties.iter().filter(is_filled).cloned().collect()
}
