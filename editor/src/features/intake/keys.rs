//! The keys of `game.toml` that a file can be given to.

use jumpline_game::audio::built_in_names;
use jumpline_level::game_file::{GameEdit, Key, KeyType, KeyValue};
use jumpline_level::level::Level;

use crate::assets::Asset;

#[derive(Clone, PartialEq)]
pub(super) enum GameKey {
    Plain(Key),
    /// A sound effect, by its event.
    Sound(&'static str),
}

impl GameKey {
    pub(super) fn label(&self) -> String {
        match self {
            Self::Plain(key) => format!("The game's {}", key.label.to_lowercase()),
            Self::Sound(event) => format!("Sound: {}", event.replace('_', " ")),
        }
    }

    pub(super) fn set_to(&self, path: String) -> GameEdit {
        match self {
            Self::Plain(key) => GameEdit::SetKey {
                key: key.path.to_string(),
                value: Some(KeyValue::Text(path)),
            },
            Self::Sound(event) => GameEdit::SetSound {
                event: (*event).into(),
                path: Some(path),
            },
        }
    }

    /// What the name of a file for it would have, with `_` between its words.
    fn words(&self) -> String {
        match self {
            Self::Plain(key) => key.label.to_lowercase().replace(' ', "_"),
            Self::Sound(event) => (*event).into(),
        }
    }
}

/// The keys that take this kind of file. A level that is in no game has none.
pub(super) fn taking(level: &Level, asset: Asset) -> Vec<GameKey> {
    let Some(game) = level.game() else {
        return Vec::new();
    };
    let wanted = match asset {
        Asset::Image | Asset::Sprite => KeyType::Image,
        Asset::Sound => KeyType::Sound,
        Asset::Font => KeyType::Font,
    };
    let plain = game.keys().into_iter().filter(|key| key.holds == wanted);
    let events = built_in_names().filter(|_| asset == Asset::Sound);
    plain
        .map(GameKey::Plain)
        .chain(events.map(GameKey::Sound))
        .collect()
}

/// The key that a file of this lower-case name is most likely for.
pub(super) fn named(level: &Level, asset: Asset, name: &str) -> Option<GameKey> {
    let words = format!("_{}_", name.replace(|it: char| !it.is_alphabetic(), "_"));
    let is_meant =
        |key: &GameKey| asset == Asset::Font || words.contains(&format!("_{}_", key.words()));
    let meant = taking(level, asset).into_iter().filter(is_meant);
    meant.max_by_key(|key| key.words().len())
}
