//! The keys of `game.toml` that a file can be given to.

use jumpline_game::audio::built_in_names;
use jumpline_level::game_file::GameEdit;
use jumpline_level::level::Level;

use crate::assets::Asset;

#[derive(Clone, PartialEq)]
pub(super) struct GameKey {
    pub(super) label: String,
    name: &'static str,
}

impl GameKey {
    pub(super) fn set_to(&self, path: String) -> GameEdit {
        let path = Some(path);
        match self.name {
            "icon" => GameEdit::SetIcon { path },
            "music" => GameEdit::SetMusic { path },
            event => GameEdit::SetSound {
                event: event.into(),
                path,
            },
        }
    }
}

/// The keys that take this kind of file. A level that is in no game has none.
pub(super) fn taking(level: &Level, asset: Asset) -> Vec<GameKey> {
    let own = |name| GameKey {
        label: format!("The game's {name}"),
        name,
    };
    let effect = |name: &'static str| GameKey {
        label: format!("Sound of {}", name.replace('_', " ")),
        name,
    };
    match asset {
        _ if level.game().is_none() => Vec::new(),
        Asset::Image => vec![own("icon")],
        Asset::Sound => [own("music")]
            .into_iter()
            .chain(built_in_names().map(effect))
            .collect(),
        Asset::Font | Asset::Sprite => Vec::new(),
    }
}

/// The key that a file of this lower-case name is most likely for.
pub(super) fn named(level: &Level, asset: Asset, name: &str) -> Option<GameKey> {
    let words = format!("_{}_", name.replace(|it: char| !it.is_alphabetic(), "_"));
    let keys = taking(level, asset).into_iter();
    let meant =
        keys.filter(|key| asset == Asset::Font || words.contains(&format!("_{}_", key.name)));
    meant.max_by_key(|key| key.name.len())
}
