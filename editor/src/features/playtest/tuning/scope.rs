//! Where a tuning value is written: in the game file, or in one level's map.

use jumpline_game::tuning::{Key, Origin, Unit};
use jumpline_level::document::{Property, Value};
use jumpline_level::edit::{Edit, MapEdit, Owner};
use jumpline_level::game_file::{GameEdit, Scalar};
use jumpline_level::level::Level;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum TuningScope {
    #[default]
    Game,
    Level,
}

impl TuningScope {
    /// Whether the key is written here.
    pub(super) fn sets(self, level: &Level, name: &str) -> bool {
        match self {
            Self::Game => level
                .game()
                .is_some_and(|game| game.tuning().iter().any(|set| set.key == name)),
            Self::Level => level.map().properties().get(name).is_some(),
        }
    }

    /// Whether the level has its own value, so that one written here would change nothing in it.
    pub(super) fn is_overruled(self, origin: Origin) -> bool {
        self == Self::Game && origin == Origin::Map
    }

    /// Writes a key, and removes the one that says the same thing another way.
    pub(super) fn set(self, level: &Level, key: &Key, value: f64) -> Vec<Edit> {
        let value = match key.unit {
            Unit::Switch => Value::Bool(value != 0.0),
            Unit::Count => Value::Int(value as i64),
            _ => Value::Float(value),
        };
        let rival = key.rival().and_then(|rival| self.write(level, rival, None));
        self.write(level, key.name, Some(value))
            .into_iter()
            .chain(rival)
            .collect()
    }

    /// `None` removes the key.
    pub(super) fn write(self, level: &Level, name: &str, value: Option<Value>) -> Option<Edit> {
        let (owner, name) = (Owner::Map, name.to_owned());
        Some(match (self, value) {
            (Self::Game, value) => {
                let value = value.map(|value| Scalar::from_text(&value.to_string()));
                Edit::new(
                    level.game()?.path(),
                    GameEdit::SetTuning { key: name, value },
                )
            }
            (Self::Level, Some(value)) => {
                let property = Property::new(name, value);
                Edit::new(level.path(), MapEdit::SetProperty { owner, property })
            }
            (Self::Level, None) => Edit::new(level.path(), MapEdit::RemoveProperty { owner, name }),
        })
    }
}
