//! A level's flags and `to` links, kept for as long as edits leave them alone.

use jumpline_level::document::{Gid, LayerKey, ObjectKey, Properties};
use jumpline_level::formula::Flag;
use jumpline_level::level::{FlagUse, Level, ResolvedObject, Role, User};
use jumpline_level::vocabulary::{TO, target_name};
use rustc_hash::FxHashMap;

use crate::Point;
use crate::geometry::sum;
use crate::workspace::Tab;

#[derive(Default)]
pub(super) struct Wiring {
    level: Option<Level>,
    /// In the order of their names.
    pub nets: Vec<Net>,
    by_flag: FxHashMap<Flag, usize>,
    /// Each object that has a `to`, and the object that it leads to.
    pub links: Vec<[ObjectKey; 2]>,
    cells: FxHashMap<(LayerKey, u32), Cells>,
}

/// The cells of one tile on one layer.
struct Cells {
    /// The one that stands for them all. Finding it can take a look at the whole layer.
    first: [i32; 2],
    flags: Vec<(Flag, bool)>,
}

/// A flag, and all that uses it.
pub(super) struct Net {
    pub flag: Flag,
    pub setters: Vec<User>,
    /// What reads it, even if it sets it too, as a lock does.
    pub readers: Vec<User>,
}

/// What can be cut.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Wire {
    /// With none, it is a `to`.
    pub flag: Option<Flag>,
    pub from: User,
    pub to: User,
}

impl Wiring {
    pub fn follow(&mut self, level: &Level) {
        let old = self.level.replace(level.clone());
        if !old.is_some_and(|old| is_wired_alike(&old, level)) {
            self.find_nets(level);
            self.links = links(level);
        }
    }

    pub fn net(&self, flag: &Flag) -> Option<&Net> {
        self.by_flag.get(flag).map(|&index| &self.nets[index])
    }

    /// A flag that nothing uses, named after `model`: `key_2`, `key_3` and so on.
    pub fn unused_flag(&self, model: &str) -> Option<Flag> {
        let stem = match model.rsplit_once('_') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => model,
        };
        let mut flags = (2..).map_while(|number| Flag::parse(&format!("{stem}_{number}")).ok());
        flags.find(|flag| self.net(flag).is_none())
    }

    /// The middle of an object where the canvas shows it, or of the cell that stands for a tile's.
    pub fn place(&self, tab: &Tab, user: User) -> Option<Point> {
        let level = tab.level();
        Some(match user {
            User::Object(key) => sum(level.object(key)?.bounds.center(), tab.displacement(key)),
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

    fn find_nets(&mut self, level: &Level) {
        let (mut nets, mut cells) = (FxHashMap::default(), FxHashMap::default());
        for table in level.flag_tables() {
            nets.insert(table.flag.clone(), Net::new(&table.flag));
        }
        for uses in level.flag_uses().chunk_by(|a, b| a.0 == b.0) {
            let (user, mut flags) = (uses[0].0, Vec::new());
            for (_, FlagUse { flag, .. }) in uses {
                let net = nets.entry(flag.clone()).or_insert_with(|| Net::new(flag));
                let is_read = reads(uses.iter().map(|(_, it)| it), flag);
                let users = if is_read {
                    &mut net.readers
                } else {
                    &mut net.setters
                };
                if users.last() != Some(&user) {
                    users.push(user);
                    flags.push((flag.clone(), is_read));
                }
            }
            if let User::Cells(layer, gid) = user {
                let cell = self.cell_with(level, layer, gid);
                cells.extend(cell.map(|first| ((layer, gid.number()), Cells { first, flags })));
            }
        }
        (self.nets, self.cells) = (nets.into_values().collect(), cells);
        (self.nets).sort_by_cached_key(|net| net.flag.name().to_lowercase());
        self.by_flag = (self.nets.iter().map(|net| net.flag.clone()))
            .zip(0..)
            .collect();
    }

    fn cell_with(&self, level: &Level, layer: LayerKey, gid: Gid) -> Option<[i32; 2]> {
        let (grid, number) = (level.layer(layer)?.tiles()?, gid.number());
        let known = self.cells.get(&(layer, number)).map(|cells| cells.first);
        known
            .filter(|&[x, y]| grid.get(x, y).number() == number)
            .or_else(|| Some(grid.cells().find(|(_, it)| it.number() == number)?.0))
    }
}

impl Net {
    fn new(flag: &Flag) -> Self {
        Self {
            flag: flag.clone(),
            setters: Vec::new(),
            readers: Vec::new(),
        }
    }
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

fn links(level: &Level) -> Vec<[ObjectKey; 2]> {
    if !level.has_mechanics() {
        return Vec::new();
    }
    let door = |it: &ResolvedObject| Some((it.key, address(target_name(TO.text(&it.parts)?))));
    let doors = Vec::from_iter(level.objects().filter_map(door));
    let mut named = FxHashMap::default();
    for object in level.objects().take_while(|_| !doors.is_empty()) {
        named.entry(address(&object.name)).or_insert(object.key);
    }
    let link = |(door, name)| Some([door, *named.get(&name)?]);
    doors.into_iter().filter_map(link).collect()
}
