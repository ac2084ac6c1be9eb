//! Undoing a change to a file that several histories share: a tileset or a game.

use super::Document;
use crate::document::xml::{ChildKeys, Element};

const TILESET: ChildKeys = ChildKeys {
    key: |element| match element.name() {
        "tile" | "object" => Some("id"),
        "property" => Some("name"),
        "wangtile" => Some("tileid"),
        _ => None,
    },
    is_one_fragment: |from, to| match from.name() {
        "animation" | "object" | "property" | "wangcolor" | "wangtile" => true,
        // Tiles name a terrain by its number, which changes when one comes or goes.
        "wangset" => terrain_count(from) != terrain_count(to),
        _ => false,
    },
};

fn terrain_count(set: &Element) -> usize {
    set.children_named("wangcolor").count()
}

impl Document {
    /// Whether both would write the same file.
    pub fn has_same_bytes(&self, other: &Self) -> bool {
        self.is_same(other)
            || self.is_removed() == other.is_removed() && self.to_bytes() == other.to_bytes()
    }

    /// This version with the change that leads from `from` to `to`, as far as that can be made
    /// without touching what else has changed in it.
    pub(super) fn with_change(&self, from: &Self, to: &Self) -> Self {
        let merged = match (self, from, to) {
            _ if self.has_same_bytes(from) => Some(to.clone()),
            (Self::Game(own), Self::Game(from), Self::Game(to)) => {
                own.with_change(from, to).ok().map(Self::Game)
            }
            (Self::Tileset(own), Self::Tileset(from), Self::Tileset(to)) => {
                let merge = |own: &mut Element| own.merge(from.element(), to.element(), &TILESET);
                own.changed(own.path(), merge).ok().map(Self::Tileset)
            }
            _ => None,
        };
        merged.unwrap_or_else(|| self.clone())
    }
}
