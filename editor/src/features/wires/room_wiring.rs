//! What one level or room has to do with flags and `to` links, kept for as long as edits leave that alone.

use std::cell::OnceCell;

use jumpline_level::document::{Gid, LayerKey, ObjectKey, Properties};
use jumpline_level::formula::Flag;
use jumpline_level::level::{FlagUse, Level, ResolvedObject, Role, User};
use jumpline_level::vocabulary::TO;
use rustc_hash::FxHashMap;

use crate::Point;
use crate::geometry::sum;

pub(super) struct RoomWiring {
    level: Level,
    /// Each flag of each thing, once, and whether the thing reads it.
    pub uses: Vec<(User, Flag, bool)>,
    /// Each object that has a `to`, and what that says.
    pub doors: Vec<(ObjectKey, String)>,
    cells: FxHashMap<(LayerKey, u32), Cells>,
    /// The first object at each [`address`].
    named: OnceCell<FxHashMap<String, ObjectKey>>,
}

/// The cells of one tile on one layer.
struct Cells {
    /// The one that stands for them all. Finding it can take a look at the whole layer.
    first: [i32; 2],
    flags: Vec<(Flag, bool)>,
}

impl RoomWiring {
    /// Gives too whether it differs from what was there `before`.
    pub fn of(level: &Level, before: Option<Self>) -> (Self, bool) {
        match before.filter(|it| it.level.is_same(level) || it.level.path() == level.path()) {
            Some(same) if is_wired_alike(&same.level, level) => {
                let level = level.clone();
                (Self { level, ..same }, false)
            }
            before => (Self::read(level, before.as_ref()), true),
        }
    }

    fn read(level: &Level, before: Option<&Self>) -> Self {
        let (mut all, mut cells) = (Vec::new(), FxHashMap::default());
        for uses in level.flag_uses().chunk_by(|a, b| a.0 == b.0) {
            let (user, mut flags) = (uses[0].0, Vec::new());
            for (_, FlagUse { flag, .. }) in uses {
                if flags.iter().all(|(other, _)| other != flag) {
                    flags.push((flag.clone(), reads(uses.iter().map(|(_, it)| it), flag)));
                }
            }
            all.extend((flags.iter().cloned()).map(|(flag, is_read)| (user, flag, is_read)));
            if let User::Cells(layer, gid) = user {
                let key = (layer, gid.number());
                let known = before.and_then(|it| Some(it.cells.get(&key)?.first));
                cells.extend(
                    cell_with(level, key, known).map(|first| (key, Cells { first, flags })),
                );
            }
        }
        let objects = level.objects().take_while(|_| level.has_mechanics());
        let door = |it: &ResolvedObject| Some((it.key, TO.text(&it.parts)?.to_owned()));
        Self {
            level: level.clone(),
            uses: all,
            doors: objects.filter_map(door).collect(),
            cells,
            named: OnceCell::new(),
        }
    }

    /// The object that a `to` with this name leads to.
    pub fn object_named(&self, name: &str) -> Option<ObjectKey> {
        let named = self.named.get_or_init(|| {
            let mut named = FxHashMap::default();
            for object in self.level.objects() {
                named.entry(address(&object.name)).or_insert(object.key);
            }
            named
        });
        named.get(&address(name)).copied()
    }

    /// The middle of an object, or of the cell that stands for a tile's.
    pub fn place(&self, user: User) -> Option<Point> {
        let level = &self.level;
        Some(match user {
            User::Object(key) => level.object(key)?.bounds.center(),
            User::Cells(layer, gid) => {
                let (cell, size) = (
                    self.cells.get(&(layer, gid.number()))?.first,
                    level.tile_size(),
                );
                let middle = [0, 1].map(|axis| (f64::from(cell[axis]) + 0.5) * size[axis]);
                sum(middle, level.layer(layer)?.offset)
            }
        })
    }

    pub fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The flags that a tile uses on a layer, and whether it reads each.
    pub fn flags_of_cells(&self, layer: LayerKey, gid: Gid) -> &[(Flag, bool)] {
        (self.cells.get(&(layer, gid.number()))).map_or(&[], |cells| &cells.flags)
    }
}

/// A cell of a layer that has a tile: the `known` one, if that still does.
fn cell_with(
    level: &Level,
    (layer, number): (LayerKey, u32),
    known: Option<[i32; 2]>,
) -> Option<[i32; 2]> {
    let grid = level.layer(layer)?.tiles()?;
    known
        .filter(|&[x, y]| grid.get(x, y).number() == number)
        .or_else(|| Some(grid.cells().find(|(_, it)| it.number() == number)?.0))
}

pub(super) fn reads<'a>(uses: impl IntoIterator<Item = &'a FlagUse>, flag: &Flag) -> bool {
    uses.into_iter().any(|it| it.flag == *flag && !it.is_set)
}

/// What a `to` must say to lead to an object, if that is the first of its name.
pub(super) fn address(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Whether no more has happened than that some objects were moved, or the like.
fn is_wired_alike(old: &Level, new: &Level) -> bool {
    fn wiring(object: &ResolvedObject) -> (&Properties, &str, Role) {
        (&object.parts, &object.name, object.role)
    }
    if old.is_same(new) {
        return true;
    }
    let changes = new.changes_since(old);
    let is_alike = |&key| old.object(key).map(wiring) == new.object(key).map(wiring);
    changes.chunks.is_empty()
        && !changes.objects.is_empty()
        && old.flag_tables() == new.flag_tables()
        && changes.objects.iter().all(is_alike)
}
