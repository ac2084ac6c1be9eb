//! What a wire to or from painted tiles writes.
//!
//! It never changes a tile, which other levels may share. The object at its other end takes the
//! tile's flag, or else the tiles' layer gets a `when`.

use jumpline_level::document::{Gid, LayerKey};
use jumpline_level::formula::Flag;
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{DAMAGE, WHEN};
use jumpline_level::world::RoomId;

use super::connect::{self, Connection, is_door, is_stock_default, output};
use super::set;
use super::wiring::{Wiring, reads};

/// Every cell of one tile on one layer.
#[derive(Clone, Copy)]
pub(super) struct Painted<'a> {
    pub level: &'a Level,
    pub wiring: &'a Wiring,
    pub room: RoomId,
    pub layer: LayerKey,
    pub gid: Gid,
}

impl<'a> Painted<'a> {
    fn flags(self, are_read: bool) -> impl Iterator<Item = &'a Flag> {
        let flags = self
            .wiring
            .flags_of_cells(self.room, self.layer, self.gid)
            .iter();
        flags.filter_map(move |(flag, is_read)| (*is_read == are_read).then_some(flag))
    }

    fn output(self) -> Result<&'a Flag, String> {
        let refusal = "These tiles set no flag. Give their tile a kind or parts in the Tile panel.";
        self.flags(false).next().ok_or_else(|| refusal.to_owned())
    }

    /// A wire between these and an object, which `is_first` if the drag began on it.
    pub fn with_object(
        self,
        object: &ResolvedObject,
        is_first: bool,
    ) -> Result<Connection, String> {
        let is_source = match (output(object), self.output()) {
            (Some(_), Err(_)) => true,
            (None, Ok(_)) => false,
            _ => is_first,
        };
        if is_source {
            return self.following(object);
        }
        let flag = self.output()?;
        connect::require_reader(object)?;
        if reads(&object.flag_uses, flag) {
            return Err(connect::already(flag));
        }
        let (effect, edit) = connect::reading(self.level, object, flag);
        Ok(Connection {
            summary: format!("{effect} {}", flag.name()),
            edits: vec![edit],
        })
    }

    fn following(self, source: &ResolvedObject) -> Result<Connection, String> {
        let own = output(source);
        connect::require_setter(source)?;
        if own.is_none() && is_door(source) {
            return Err("A door leads to an object, and not to a tile.".into());
        } else if let Some(flag) = own.filter(|&own| self.flags(true).any(|it| it == own)) {
            return Err(connect::already(flag));
        }
        let chosen = own.filter(|flag| !is_stock_default(self.level, source, flag));
        if let Some(theirs) = self.flags(true).next() {
            let is_read = |flag: &&Flag| {
                self.wiring
                    .net(flag)
                    .is_some_and(|it| !it.readers.is_empty())
            };
            if let Some(flag) = chosen.filter(is_read) {
                let (title, flag, theirs) = (source.title(), flag.name(), theirs.name());
                return Err(format!(
                    "These tiles follow `{theirs}`, and {title} is wired by `{flag}`. Cut that wire first."
                ));
            }
            return Ok(Connection {
                summary: format!("Wire with {}", theirs.name()),
                edits: vec![connect::setting(source, theirs)],
            });
        }
        let fresh = || self.wiring.unused_flag(own.map_or("switch", Flag::name));
        let flag = (chosen.cloned().or_else(fresh)).ok_or("No name is left for another flag.")?;
        let mut connection = self.layer_following(&flag);
        (connection.edits).extend(chosen.is_none().then(|| connect::setting(source, &flag)));
        Ok(connection)
    }

    /// A wire from these to other tiles.
    pub fn with_tiles(self, other: Self) -> Result<Connection, String> {
        let is_backwards = self.output().is_err() && other.output().is_ok();
        let [from, to] = if is_backwards {
            [other, self]
        } else {
            [self, other]
        };
        let flag = from.output()?;
        if to.flags(true).any(|it| it == flag) {
            Err(connect::already(flag))
        } else if to.flags(true).next().is_some() || to.layer == from.layer {
            Err("To wire these two tiles, give them the same flag in the Tile panel.".into())
        } else {
            Ok(to.layer_following(flag))
        }
    }

    fn layer_following(self, flag: &Flag) -> Connection {
        let (level, name) = (self.level, flag.name());
        let parts = level.cell_parts(self.layer, self.gid);
        let is_in_the_way = level.cell_role(self.layer, self.gid).role == Role::Solid
            || parts.is_some_and(|(_, parts)| DAMAGE.get(parts).is_some());
        let (effect, condition) = match is_in_the_way {
            true => ("Take away", format!("{name} = 0")),
            false => ("Bring in", name.to_owned()),
        };
        let layer = level.layer(self.layer).map(|it| it.source());
        let old = layer.and_then(|it| WHEN.get(&it.properties).map(ToString::to_string));
        let title = layer.map_or("", |it| &it.name);
        Connection {
            summary: format!("{effect} the whole layer \"{title}\" with {name}"),
            edits: vec![set(self.layer, &WHEN, &connect::joined(old, condition))],
        }
    }
}
