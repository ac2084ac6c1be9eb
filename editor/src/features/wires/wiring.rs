//! The flags and `to` links of a level, or of all the rooms of a world.

use jumpline_game::InRoom;
use jumpline_level::document::{Gid, LayerKey};
use jumpline_level::formula::Flag;
use jumpline_level::level::{Level, User};
use jumpline_level::vocabulary::{target_file, target_name};
use jumpline_level::world::{RoomId, World};
use rustc_hash::FxHashMap;

use super::room_wiring::RoomWiring;
use crate::Point;
use crate::geometry::sum;
use crate::workspace::{Loaded, Tab};

pub(super) use super::room_wiring::{address, reads};

/// An end of a wire.
pub(super) type Terminal = InRoom<User>;

#[derive(Default)]
pub(super) struct Wiring {
    /// What it was last brought up to date with.
    loaded: Option<Loaded>,
    /// By [`RoomId`], with nothing for a room that cannot be read.
    rooms: Vec<Option<RoomWiring>>,
    /// In the order of their names.
    pub nets: Vec<Net>,
    by_flag: FxHashMap<Flag, usize>,
    /// From each object that has a `to`, to the object that it leads to.
    pub links: Vec<Wire>,
}

/// A flag, and all that uses it, room by room.
pub(super) struct Net {
    pub flag: Flag,
    pub setters: Vec<Terminal>,
    /// What reads it, even if it sets it too, as a lock does.
    pub readers: Vec<Terminal>,
}

/// What can be cut.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Wire {
    /// With none, it is a `to`.
    pub flag: Option<Flag>,
    pub from: Terminal,
    pub to: Terminal,
}

impl Wiring {
    pub fn follow(&mut self, tab: &Tab) {
        if (self.loaded.as_ref()).is_some_and(|old| old.is_same(tab.loaded())) {
            return;
        }
        let old = self.loaded.replace(tab.loaded().clone());
        let ids = match tab.world() {
            Some(world) => world.rooms().iter().map(|room| room.id).collect(),
            None => vec![RoomId::default()],
        };
        // Where a `to` leads depends on how the world lists its rooms, too.
        let is_listed_alike = match (old.as_ref().and_then(Loaded::world), tab.world()) {
            (Some(old), Some(new)) => old.file().is_same(new.file()),
            (old, new) => old.is_none() && new.is_none(),
        };
        let mut has_changed = !is_listed_alike || ids.len() != self.rooms.len();
        let mut before = std::mem::take(&mut self.rooms).into_iter();
        for id in ids {
            let before = before.next().flatten();
            has_changed |= before.is_some() != tab.level_of(id).is_some();
            let room = tab.level_of(id).map(|level| RoomWiring::of(level, before));
            has_changed |= room.as_ref().is_some_and(|(_, is_new)| *is_new);
            self.rooms.push(room.map(|(room, _)| room));
        }
        if has_changed {
            self.find_nets(tab);
            self.links = self.find_links(tab.world());
        }
    }

    pub fn net(&self, flag: &Flag) -> Option<&Net> {
        self.by_flag.get(flag).map(|&index| &self.nets[index])
    }

    /// A flag that nothing in any room uses, named after `model`: `key_2`, `key_3` and so on.
    pub fn unused_flag(&self, model: &str) -> Option<Flag> {
        let stem = match model.rsplit_once('_') {
            Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
            _ => model,
        };
        let mut flags = (2..).map_while(|number| Flag::parse(&format!("{stem}_{number}")).ok());
        flags.find(|flag| self.net(flag).is_none())
    }

    /// Where the canvas shows the middle of a thing.
    pub fn place(&self, tab: &Tab, Terminal { room, at }: Terminal) -> Option<Point> {
        let offset = match at {
            User::Object(key) if room == tab.room_id() => tab.displacement(key),
            _ => tab.offset_of(room),
        };
        Some(sum(self.room(room)?.place(at)?, offset))
    }

    pub fn has_cells(&self, room: RoomId) -> bool {
        self.room(room).is_some_and(RoomWiring::has_cells)
    }

    /// The flags that a tile uses on a layer, and whether it reads each.
    pub fn flags_of_cells(&self, room: RoomId, layer: LayerKey, gid: Gid) -> &[(Flag, bool)] {
        self.room(room)
            .map_or(&[], |it| it.flags_of_cells(layer, gid))
    }

    fn room(&self, id: RoomId) -> Option<&RoomWiring> {
        self.rooms.get(id.index())?.as_ref()
    }

    fn each_room(&self) -> impl Iterator<Item = (RoomId, &RoomWiring)> {
        let rooms = self.rooms.iter().enumerate();
        rooms.filter_map(|(index, room)| Some((RoomId::from_index(index), room.as_ref()?)))
    }

    fn find_nets(&mut self, tab: &Tab) {
        let mut nets = FxHashMap::default();
        for table in tab.level().flag_tables() {
            nets.insert(table.flag.clone(), Net::new(&table.flag));
        }
        for (room, wiring) in self.each_room() {
            for &(at, ref flag, is_read) in &wiring.uses {
                let net = nets.entry(flag.clone()).or_insert_with(|| Net::new(flag));
                match is_read {
                    true => net.readers.push(Terminal { room, at }),
                    false => net.setters.push(Terminal { room, at }),
                }
            }
        }
        self.nets = nets.into_values().collect();
        (self.nets).sort_by_cached_key(|net| net.flag.name().to_lowercase());
        self.by_flag = (self.nets.iter().map(|net| net.flag.clone()))
            .zip(0..)
            .collect();
    }

    fn find_links(&self, world: Option<&World>) -> Vec<Wire> {
        let link = |room, door, to: &str| {
            let target = match world.zip(target_file(to)) {
                Some((world, file)) => world.target_room(room, file)?,
                None => room,
            };
            let place = self.room(target)?.object_named(target_name(to))?;
            let [from, to] = [(room, door), (target, place)].map(|(room, key)| Terminal {
                room,
                at: User::Object(key),
            });
            Some(Wire {
                flag: None,
                from,
                to,
            })
        };
        let mut links = Vec::new();
        for (room, wiring) in self.each_room() {
            links.extend((wiring.doors.iter()).filter_map(|(door, to)| link(room, *door, to)));
        }
        links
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

    pub fn wire(&self, from: Terminal, to: Terminal) -> Wire {
        let flag = Some(self.flag.clone());
        Wire { flag, from, to }
    }
}

impl Wire {
    pub fn crosses_rooms(&self) -> bool {
        self.from.room != self.to.room
    }

    pub fn touches(&self, room: RoomId) -> bool {
        self.from.room == room || self.to.room == room
    }
}

pub(super) fn name_of(level: &Level, user: User) -> String {
    let name = match user {
        User::Object(key) => level.object(key).map(|object| object.title()),
        User::Cells(layer, gid) => (level.layer(layer).zip(level.tile(gid)))
            .map(|(layer, tile)| format!("Tile {} on {}", tile.id(), layer.source().name)),
    };
    name.unwrap_or_default()
}
