//! The gids that a level has for its tiles, which run short when a tileset's image grows.

use super::{Tile, TilesetSlot};
use crate::document::Gid;
use crate::level::Level;

impl TilesetSlot {
    /// Whether both give their tiles the same gids.
    pub fn is_numbered_like(&self, other: &Self) -> bool {
        self.first_gid == other.first_gid && self.tileset.columns() == other.tileset.columns()
    }
}

impl Level {
    /// The gid of a tile of one of the map's tilesets. A tile that its image has gained has none
    /// while the next tileset is in the way: see [`needs_fitting`](Self::needs_fitting).
    pub fn gid(&self, tile: &Tile) -> Option<Gid> {
        let gid = self.0.context.gid(tile, Gid::EMPTY)?;
        let meant = self.tile(gid)?;
        (meant.tileset().is_same(tile.tileset()) && meant.id() == tile.id()).then_some(gid)
    }

    /// Whether [`FitTilesets`](crate::edit::MapEdit::FitTilesets) has anything to catch up with.
    pub fn needs_fitting(&self) -> bool {
        self.tilesets().iter().any(|TilesetSlot { tileset, .. }| {
            let last = tileset.ids().rev().find_map(|id| tileset.tile(id));
            let is_outdated = tileset.numbering().is_some_and(|it| it.is_outdated());
            last.is_some_and(|last| self.gid(&last).is_none())
                || is_outdated && tileset.path().is_none()
        })
    }

    /// The gid for what `gid` meant in a version of this level whose tilesets were `before`.
    pub fn renumbered(&self, gid: Gid, before: &[TilesetSlot]) -> Option<Gid> {
        let below = (before.iter().enumerate()).filter(|(_, slot)| slot.first_gid <= gid.number());
        let (index, old) = below.max_by_key(|(_, slot)| slot.first_gid)?;
        let new = &self.tilesets().get(index)?.tileset;
        let id = gid.number() - old.first_gid;
        let id = match old.tileset.numbering().zip(new.numbering()) {
            _ if old.tileset.name() != new.name() => return None,
            Some((old, new)) => old.renumbered(id, new.columns)?,
            None => id,
        };
        Some(gid.with_number(self.gid(&new.tile(id)?)?.number()))
    }
}
