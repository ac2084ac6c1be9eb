//! Every property that has a meaning. A new one is one row here.

use super::Owner::{Is, Layer, Map, Mover, Thing};
use super::Takes::{Bool, Choice, File, Number, Object, Text};
use super::Unit::{Count, Speed};
use super::{Definition, Mode, Role, Takes};

/// Declares a constant for each row, and the list of them all. A row's doc comment is its help.
macro_rules! properties {
    ($(changes_play: $changes_play:literal {$(
        #[doc = $help:literal]
        $constant:ident = $name:literal, $label:literal, $takes:expr, $on:expr;
    )+})+) => {
        $($(
            #[doc = $help]
            pub static $constant: Definition = Definition {
                name: $name,
                label: $label,
                takes: $takes,
                on: &$on,
                changes_play: $changes_play,
                help: $help.trim_ascii(),
            };
        )+)+

        /// Every property, in the order in which the editor and the manual list them.
        pub static PROPERTIES: &[&Definition] = &[$($(&$constant,)+)+];
    };
}

properties! {
    changes_play: true {
        /// What it is to the game, whatever its class and the rules say.
        ROLE = "role", "Role", Takes::Role, [Layer, Thing];
        /// A solid with this blocks only from above.
        ONE_WAY = "one_way", "One-way", Bool, [Layer, Thing];
        /// The line that it follows, starting from where it is drawn.
        PATH = "path", "Path", Object, [Mover];
        /// How fast it follows its path. The default is two tiles a second.
        SPEED = "speed", "Speed", Number(Speed, 0.0..=1e6), [Mover];
        /// It goes round its path, and not back and forth. A polygon loops by default.
        LOOP = "loop", "Loop", Bool, [Mover];
        /// How fast it throws the player up. The default is the tuning's `spring_speed`.
        SPRING_SPEED = "speed", "Speed", Number(Speed, -1e6..=1e6), [Is(Role::Spring)];
        /// This is the blob that the player steers.
        PLAYER = "player", "Player", Bool, [Is(Role::Blob)];
        /// How fast it starts to drift to the right.
        VX = "vx", "Velocity X", Number(Speed, -1e5..=1e5), [Is(Role::Blob)];
        /// How fast it starts to drift down.
        VY = "vy", "Velocity Y", Number(Speed, -1e5..=1e5), [Is(Role::Blob)];
        /// What kind of game the level is.
        MODE = "mode", "Mode", Choice(&Mode::NAMES), [Map];
    }
    changes_play: false {
        /// The level's name in the game's menus.
        TITLE = "title", "Title", Text, [Map];
        /// The level's own music, in place of the game's.
        MUSIC = "music", "Music", File, [Map];
        /// This layer and those above it are drawn in front of the player.
        FOREGROUND = "foreground", "Foreground", Bool, [Layer];
        /// The tile of the same tileset that a lit checkpoint or a fired spring shows.
        ACTIVE_TILE = "active_tile", "Active tile", Number(Count, 0.0..=1e9), [Thing];
    }
}
