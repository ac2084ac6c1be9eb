//! Sprites: tilesets whose tiles have the name of a state as their class, and an animation.

use std::collections::BTreeMap;

use super::library::Library;
use super::{Level, ResolvedObject, Tile, Tileset};
use crate::document::{Properties, Value};
use crate::game_file::GameFile;
use crate::kinds::Kind;
use crate::vocabulary::{ART_FACES, same_name};
use crate::{Error, Problem};

/// The tileset's property that repeats a sprite's frame all over its thing's box.
pub const REPEATS: &str = "repeats";

/// The sprites of a game's kinds, by the names that its file has for them.
pub(super) type Sprites = BTreeMap<String, Tileset>;

pub(super) fn load(game: Option<&GameFile>, library: &mut Library) -> Sprites {
    let named = game.iter().flat_map(|game| {
        let sprites = game.sprites().iter().filter(|it| !it.value.is_empty());
        sprites.map(move |sprite| (game, sprite))
    });
    let sprites = named.map(|(game, sprite)| {
        let path = game.resolve(&*library.files, &sprite.value);
        (sprite.key.clone(), library.external_tileset(path))
    });
    sprites.collect()
}

impl Level {
    /// The player's sprite, and those of the game's kinds.
    pub fn sprites(&self) -> impl Iterator<Item = &Tileset> {
        (self.player_tileset().into_iter()).chain(self.0.sprites.values())
    }

    /// The sprite that the game gives to the kind of this name itself.
    pub fn sprite_named(&self, kind: &str) -> Option<&Tileset> {
        let mut sprites = self.0.sprites.iter();
        Some(sprites.find(|(name, _)| same_name(name, kind))?.1)
    }

    /// A kind's own sprite, or else that of the kind which it is like or has the look of.
    pub fn sprite_of(&self, kind: &Kind) -> Option<&Tileset> {
        let tables = self.game().filter(|_| !self.0.sprites.is_empty())?.kinds();
        let model = |name: &&str| {
            let table = tables.iter().find(|table| same_name(&table.name, name))?;
            let like = table.like.as_deref().or(table.role.as_deref());
            like.filter(|like| table.look.is_none() && !same_name(like, name))
        };
        let lineage = std::iter::successors(Some(&*kind.name), model).take(tables.len() + 1);
        (lineage.chain(kind.look.as_deref())).find_map(|name| self.sprite_named(name))
    }

    /// A warning for each sprite that is given to no kind.
    pub(super) fn sprite_problems(&self) -> impl Iterator<Item = Problem> {
        self.game().into_iter().flat_map(move |game| {
            game.sprites().iter().filter_map(move |sprite| {
                let mut kinds = self.kinds().offered();
                let is_known = kinds.any(|kind| same_name(&kind.name, &sprite.key));
                let cause = self
                    .kinds()
                    .check(&sprite.key)
                    .err()
                    .filter(|_| !is_known)?;
                let error = Error::new(game.path(), format!("in [sprites], {cause}"));
                Some(Problem::warning(error.at_line(sprite.line).to_string()).shared())
            })
        })
    }
}

impl Tileset {
    /// The tile that has the animation of this name.
    pub fn animation(&self, name: &str) -> Option<Tile> {
        (self.described_tiles()).find(|tile| tile.class().eq_ignore_ascii_case(name))
    }

    /// What a kind's sprite shows while nothing happens to its thing.
    pub fn resting_tile(&self) -> Option<Tile> {
        let mut named = ["off", "idle", "moving", "on"].into_iter();
        (named.find_map(|name| self.animation(name))).or_else(|| self.tile(self.ids().next()?))
    }

    /// Whether its pictures face left, if it says which way they face.
    pub fn faces_left(&self) -> Option<bool> {
        faces_left(self.properties())
    }

    /// Whether, as a sprite, it [fills](REPEATS) its thing's box.
    pub fn repeats(&self) -> bool {
        self.properties().get(REPEATS).and_then(Value::as_bool) == Some(true)
    }
}

impl Tile {
    /// Whether its picture faces left, if it or its tileset says which way it faces.
    pub fn faces_left(&self) -> Option<bool> {
        faces_left(self.properties()).or_else(|| self.tileset().faces_left())
    }

    /// How long one round of its animation takes, in milliseconds.
    pub fn duration(&self) -> u64 {
        self.frames().iter().map(|it| u64::from(it.millis)).sum()
    }

    /// As [`at_time`](Self::at_time), for an animation that stays on its last frame.
    #[must_use]
    pub fn once_at(&self, millis: u64) -> Self {
        let stops = self.frames().iter().any(|frame| frame.millis == 0);
        self.at_time(match stops {
            true => millis,
            false => millis.min(self.duration().saturating_sub(1)),
        })
    }
}

impl ResolvedObject {
    /// Whether a tile object's picture faces left before it is flipped, if anything says.
    pub fn faces_left(&self) -> Option<bool> {
        faces_left(&self.properties).or_else(|| self.tile.as_ref()?.faces_left())
    }
}

fn faces_left(properties: &Properties) -> Option<bool> {
    ART_FACES.choice(properties).map(|way| way == "left")
}
