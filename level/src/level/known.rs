//! The properties that mean something to a level. Tuning keys are the game's to know.

use super::Role;
use crate::document::Value;
use crate::spelling;

/// A property that has a meaning.
pub(super) struct Known {
    pub name: &'static str,
    pub takes: Takes,
    pub on: &'static [Owner],
    /// Whether it can decide if the level is won.
    pub changes_play: bool,
}

/// The values that a property can have.
#[derive(Clone, Copy)]
pub(super) enum Takes {
    Flag,
    Number,
    Role,
    Mode,
    /// An object's id. Whether it leads anywhere shows when the mover is resolved.
    Object,
    Text,
}

/// What a property can be on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Map,
    Layer,
    /// Any tile or object.
    Thing,
    /// An object that can follow a path.
    Mover,
    /// A tile or an object with this role.
    Is(Role),
}

use Owner::{Is, Layer, Map, Mover, Thing};

#[rustfmt::skip]
pub(super) const PROPERTIES: &[Known] = &[
    Known { name: "role",        takes: Takes::Role,   on: &[Layer, Thing],            changes_play: true },
    Known { name: "one_way",     takes: Takes::Flag,   on: &[Layer, Thing],            changes_play: true },
    Known { name: "path",        takes: Takes::Object, on: &[Mover],                   changes_play: true },
    Known { name: "speed",       takes: Takes::Number, on: &[Mover, Is(Role::Spring)], changes_play: true },
    Known { name: "loop",        takes: Takes::Flag,   on: &[Mover],                   changes_play: true },
    Known { name: "player",      takes: Takes::Flag,   on: &[Is(Role::Blob)],          changes_play: true },
    Known { name: "vx",          takes: Takes::Number, on: &[Is(Role::Blob)],          changes_play: true },
    Known { name: "vy",          takes: Takes::Number, on: &[Is(Role::Blob)],          changes_play: true },
    Known { name: "mode",        takes: Takes::Mode,   on: &[Map],                     changes_play: true },
    Known { name: "title",       takes: Takes::Text,   on: &[Map],                     changes_play: false },
    Known { name: "music",       takes: Takes::Text,   on: &[Map],                     changes_play: false },
    Known { name: "foreground",  takes: Takes::Flag,   on: &[Layer],                   changes_play: false },
    Known { name: "active_tile", takes: Takes::Number, on: &[Thing],                   changes_play: false },
];

const MODES: [&str; 2] = ["platformer", "blobs"];

impl Takes {
    /// Accepts `value`, or says why it means nothing.
    pub fn check(self, value: &Value) -> Result<(), String> {
        let text = value.to_string();
        let wanted = match self {
            Self::Role => return text.parse::<Role>().map(drop),
            Self::Flag if value.as_bool().is_none() => "true or false".to_owned(),
            Self::Number if value.as_f64().is_none() => "a number".to_owned(),
            Self::Object if value.as_object().is_none() => "an object".to_owned(),
            Self::Mode if !MODES.contains(&&*text.trim().to_lowercase()) => {
                let all = || format!("the modes are {}", MODES.join(", "));
                let advice = spelling::suggestion(&text, MODES).unwrap_or_else(all);
                format!("a mode; {advice}")
            }
            _ => return Ok(()),
        };
        Err(format!("\"{text}\" is not {wanted}"))
    }
}
