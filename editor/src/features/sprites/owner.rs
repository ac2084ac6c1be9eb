//! Whose sprite it is.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use jumpline_level::document::reference;
use jumpline_level::edit::Edit;
use jumpline_level::game_file::GameEdit;
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Level, Role, Tileset};
use jumpline_level::vocabulary::{
    CHECKPOINT, CYCLE, Definition, EMIT, FADE, HOLDS, PUSH_X, PUSH_Y, PUSHABLE, SET, TUNE,
    VANISH_AFTER, WALK, WHEN,
};

use super::states::Cast;
use crate::classes::kind_label;
use crate::widgets::{Offer, kind_offers, picker};
use crate::workspace::Workspace;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    #[default]
    Player,
    Kind(String),
}

fn has_any(kind: &Kind, parts: &[&Definition]) -> bool {
    parts.iter().any(|part| part.get(&kind.parts).is_some())
}

impl Owner {
    /// The kind of the first selected object that a sprite would show on, or the player for a spawn.
    pub(super) fn of_selection(workspace: &Workspace) -> Option<Self> {
        workspace
            .tab()?
            .selected()
            .find_map(|object| match &object.kind {
                _ if object.role == Role::Spawn => Some(Self::Player),
                Some(kind) if object.gid.is_none() => Some(Self::Kind(kind.name.clone())),
                _ => None,
            })
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Player => "player",
            Self::Kind(name) => name,
        }
    }

    pub(super) fn kind<'a>(&self, level: &'a Level) -> Option<&'a Arc<Kind>> {
        let mut kinds = level.kinds().offered();
        kinds.find(|kind| matches!(self, Self::Kind(name) if *name == kind.name))
    }

    pub(super) fn sprite<'a>(&self, level: &'a Level) -> Option<&'a Tileset> {
        match self {
            Self::Player => level.player_tileset(),
            Self::Kind(name) => level.sprite_named(name),
        }
    }

    /// The edit that gives it the tileset at `path`, or takes its sprite away.
    pub(super) fn giving(&self, level: &Level, path: Option<&Path>) -> Option<Edit> {
        let game = level.game()?;
        let path = path.map(|path| reference(game.path(), path));
        let edit = match self.clone() {
            Self::Player => GameEdit::SetPlayerTileset { path },
            Self::Kind(kind) => GameEdit::SetSprite { kind, path },
        };
        Some(Edit::new(game.path(), edit))
    }

    pub(super) fn cast(&self, level: &Level) -> Cast {
        match self.kind(level) {
            _ if *self == Self::Player => Cast::Player,
            Some(kind) if has_any(kind, &[&VANISH_AFTER]) => Cast::Thing,
            Some(kind) if has_any(kind, &[&SET, &HOLDS, &CHECKPOINT]) => Cast::Switch,
            Some(kind) if has_any(kind, &[&WHEN, &CYCLE]) => Cast::Gate,
            _ => Cast::Thing,
        }
    }

    /// Whether its things are a level's floors and walls, whose size new art must leave alone.
    pub(super) fn is_platform(&self, level: &Level) -> bool {
        (self.kind(level)).is_some_and(|kind| matches!(kind.role, Role::Solid | Role::OneWay))
    }

    /// Whether its things come in all sizes, so that a frame of this height had best repeat.
    pub(super) fn likely_repeats(&self, level: &Level, height: u32) -> bool {
        self.kind(level).is_some_and(|kind| {
            let is_zone = has_any(kind, &[&TUNE, &PUSH_X, &PUSH_Y, &FADE]);
            let is_spikes = kind.role == Role::Hazard && !has_any(kind, &[&VANISH_AFTER]);
            let is_tile = f64::from(height) <= level.tile_size()[1];
            !has_any(kind, &[&PUSHABLE, &EMIT, &WALK])
                && (is_zone || is_tile && (is_spikes || self.is_platform(level)))
        })
    }

    /// A menu of the player and every kind. Gives the one that was picked.
    pub(super) fn picker(&self, ui: &mut Ui, level: &Level) -> Option<Self> {
        let offers = || {
            let player = Offer {
                value: Self::Player,
                label: "Player".into(),
                group: String::new(),
                help: String::new(),
            };
            let kinds = kind_offers(level).into_iter().map(|offer| Offer {
                value: Self::Kind(offer.value),
                label: offer.label,
                group: offer.group,
                help: offer.help,
            });
            [player].into_iter().chain(kinds).collect()
        };
        let current = self
            .kind(level)
            .map_or("Player".into(), |it| kind_label(&it.name));
        let picked = picker(ui, &current, offers);
        picked.widget.accessible_name("Sprite of");
        picked.value
    }
}
