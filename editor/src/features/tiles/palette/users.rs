//! What a game has painted with a tileset, and how that follows when the tileset is cut again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use jumpline_level::document::Gid;
use jumpline_level::edit::{Edit, MapEdit, NewTileset};
use jumpline_level::game_file::GameEdit;
use jumpline_level::level::{Level, Tileset};
use rustc_hash::FxHashMap;

use crate::names::short_name;
use crate::workspace::Workspace;

pub(super) struct Users {
    old: Tileset,
    maps: Vec<User>,
    /// What may use the tileset and cannot be renumbered, by name.
    pub(super) beyond_reach: BTreeSet<String>,
}

struct User {
    map: PathBuf,
    /// Of the tileset, among the map's.
    index: usize,
    /// How many cells and objects have each id.
    uses: BTreeMap<u32, usize>,
}

impl Users {
    /// Reads every level of the game. `index` is that of `old` in the current level, if it is embedded.
    pub(super) fn of(workspace: &Workspace, level: &Level, old: &Tileset, index: usize) -> Self {
        let mut users = Self {
            old: old.clone(),
            maps: Vec::new(),
            beyond_reach: BTreeSet::new(),
        };
        let Some(path) = old.path() else {
            users.maps.push(User::of(level, index));
            return users;
        };
        let listed = level.game().map(|game| game.map_paths(&**level.files()));
        let mut unread = BTreeSet::from_iter(listed.unwrap_or_default());
        for other in [level.clone()]
            .into_iter()
            .chain(workspace.levels_beside(level))
        {
            unread.remove(other.path());
            let slots = other.tilesets().iter().enumerate();
            let own = slots.filter(|(_, slot)| slot.tileset.path() == Some(path));
            users
                .maps
                .extend(own.map(|(index, _)| User::of(&other, index)));
            let templates = other
                .map()
                .objects()
                .filter(|it| it.gid.is_none())
                .filter_map(|it| {
                    let tile = other.object(it.key)?.tile.as_ref()?;
                    it.template
                        .clone()
                        .filter(|_| tile.tileset().path() == Some(path))
                });
            users.beyond_reach.extend(templates);
        }
        unread.retain(|path| workspace.documents().will_exist(path));
        users
            .beyond_reach
            .extend(unread.iter().map(|it| short_name(it)));
        users
    }

    /// Whether any tile would get another id, or none.
    pub(super) fn is_renumbered_by(&self, to: &NewTileset) -> bool {
        let [columns, rows] = to.grid();
        columns != self.old.columns() || (columns as usize * rows as usize) < self.old.ids().count()
    }

    /// How many cells and objects have a tile that `to` lacks.
    pub(super) fn lost_to(&self, to: &NewTileset) -> usize {
        let uses = self.maps.iter().flat_map(|user| &user.uses);
        let lost = uses.filter(|(id, _)| to.id_in_place_of(**id, self.old.columns()).is_none());
        lost.map(|(_, count)| count).sum()
    }

    /// The edits that keep each cell, object and rule on its tile's column and row.
    pub(super) fn following(&self, level: &Level, to: &NewTileset) -> Vec<Edit> {
        let old_columns = self.old.columns();
        let new_id = |id: u32| to.id_in_place_of(id, old_columns);
        let changed =
            (self.maps.iter()).filter(|user| user.uses.keys().any(|id| new_id(*id) != Some(*id)));
        let mut edits = Vec::from_iter(changed.map(|user| {
            let (index, to) = (user.index, to.clone());
            Edit::new(
                &user.map,
                MapEdit::FollowRecut {
                    index,
                    to,
                    old_columns,
                },
            )
        }));
        // An embedded tileset's name may be another level's too.
        let Some(game) = level.game().filter(|_| self.old.path().is_some()) else {
            return edits;
        };
        let is_named = |name: &String| name.trim().eq_ignore_ascii_case(self.old.name().trim());
        // From the last, so that a removal moves none that is still to come.
        for (index, old) in game.rules().iter().enumerate().rev() {
            if !old.tileset.as_ref().is_some_and(is_named) {
                continue;
            }
            let mut rule = old.clone();
            if to.name != self.old.name() {
                rule.tileset = Some(to.name.clone());
            }
            if let Some(tiles) = old.tiles.as_ref().filter(|_| self.is_renumbered_by(to)) {
                let ids = self
                    .old
                    .ids()
                    .filter(|id| tiles.contains(*id))
                    .filter_map(new_id);
                rule.tiles = Vec::from_iter(ids.map(|id| id.to_string()))
                    .join(",")
                    .parse()
                    .ok();
            }
            if old.tiles.is_some() && rule.tiles.is_none() {
                edits.push(Edit::new(game.path(), GameEdit::RemoveRule { index }));
            } else if rule != *old {
                edits.push(Edit::new(game.path(), GameEdit::SetRule { index, rule }));
            }
        }
        edits
    }
}

impl User {
    fn of(level: &Level, index: usize) -> Self {
        let grids = level.layers().iter().filter_map(|layer| layer.tiles());
        let cells = grids.flat_map(|grid| grid.cells()).map(|(_, gid)| gid);
        let mut counts = FxHashMap::<u32, usize>::default();
        for gid in cells
            .chain(level.map().objects().filter_map(|it| it.gid))
            .map(Gid::number)
        {
            *counts.entry(gid).or_default() += 1;
        }
        let firsts = || level.tilesets().iter().map(|slot| slot.first_gid);
        let first = firsts().nth(index).unwrap_or(u32::MAX);
        let own = first..firsts().filter(|it| *it > first).min().unwrap_or(u32::MAX);
        let uses = counts.into_iter().filter(|(gid, _)| own.contains(gid));
        Self {
            map: level.path().to_owned(),
            index,
            uses: uses.map(|(gid, count)| (gid - first, count)).collect(),
        }
    }
}
