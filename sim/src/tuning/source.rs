//! Reads the places where tuning can be set.

use std::path::Path;

use jumpline_level::document::Properties;
use jumpline_level::game_file::GameFile;
use jumpline_level::{Error, Problem, spelling};

use super::{JUMP_HEIGHT, JUMP_TIME, Key, KeyError, Preset, key, keys, needs_mark};

const PRESET: &str = "preset";

/// Where a value was set. A later one wins over an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// Nobody set it.
    #[default]
    Preset,
    /// The `[tuning]` table of `game.toml`.
    Game,
    /// A property of the map.
    Map,
    /// `--set KEY=VALUE`.
    CommandLine,
}

/// A value that somebody set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Choice {
    pub key: &'static Key,
    pub value: f64,
    pub origin: Origin,
}

/// What has been set so far. Sources are read from the weakest to the strongest.
#[derive(Default)]
pub(super) struct Sources {
    pub has_mechanics: bool,
    pub preset: Preset,
    pub choices: Vec<Choice>,
    pub problems: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("`{0}` is not a tuning key{hint}", hint = hint(.0))]
    UnknownKey(String),
    #[error(
        "`{0}` is read only with `jumpline = 2` at the top of game.toml, or as an int property of the map"
    )]
    NeedsMark(&'static str),
    #[error(transparent)]
    BadValue(#[from] KeyError),
}

impl Sources {
    pub fn read_game(&mut self, game: &GameFile) -> Result<(), Error> {
        game.tuning().iter().try_for_each(|setting| {
            self.set(&setting.key, &setting.value, Origin::Game)
                .map_err(|refusal| Error::new(game.path(), refusal).at_line(setting.line))
        })
    }

    pub fn read_map(&mut self, properties: &Properties, path: &Path) -> Result<(), Error> {
        properties.iter().try_for_each(|property| {
            match self.set(&property.name, &property.value.to_string(), Origin::Map) {
                Err(Refusal::BadValue(error)) => {
                    Err(Error::new(path, format!("the map's property {error}")))
                }
                Err(Refusal::UnknownKey(name)) => {
                    self.problems.extend(misspelling(
                        &name,
                        &property.value.to_string(),
                        self.has_mechanics,
                    ));
                    Ok(())
                }
                Err(hint @ Refusal::NeedsMark(_)) => {
                    self.problems
                        .push(Problem::warning(format!("The map's property {hint}")));
                    Ok(())
                }
                Ok(()) => Ok(()),
            }
        })
    }

    pub fn read_command_line(&mut self, set: &[(String, String)]) -> Result<(), Error> {
        set.iter().try_for_each(|(name, text)| {
            self.set(name, text, Origin::CommandLine)
                .map_err(|refusal| Error::new("--set", refusal))
        })
    }

    fn set(&mut self, name: &str, text: &str, origin: Origin) -> Result<(), Refusal> {
        if name.trim().eq_ignore_ascii_case(PRESET) {
            self.preset = text.parse()?;
            return Ok(());
        }
        let key = key(name).ok_or_else(|| Refusal::UnknownKey(name.to_owned()))?;
        if needs_mark(key) && !self.has_mechanics {
            return Err(Refusal::NeedsMark(key.name));
        }
        let value = key.parse(text)?;
        // In one place, a jump's height and time win over its speed and gravity, in whatever order.
        let is_rival = |choice: &Choice| Some(choice.key.name) == key.rival();
        let shapes_jump = [JUMP_HEIGHT.name, JUMP_TIME.name].contains(&key.name);
        if shapes_jump
            || !self
                .choices
                .iter()
                .any(|choice| is_rival(choice) && choice.origin == origin)
        {
            self.choices
                .retain(|choice| choice.key.name != key.name && !is_rival(choice));
            self.choices.push(Choice { key, value, origin });
        }
        Ok(())
    }
}

fn names() -> impl Iterator<Item = &'static str> {
    keys().map(|key| key.name).chain([PRESET])
}

fn hint(name: &str) -> String {
    let suggestion = spelling::suggestion(name, names());
    format!(
        "; {}",
        suggestion
            .as_deref()
            .unwrap_or("docs/movement.md lists them")
    )
}

/// A map may have any properties of its own, so one is a mistake only if it is very like a key,
/// and would have worked as that key.
fn misspelling(name: &str, text: &str, has_mechanics: bool) -> Option<Problem> {
    let meant = spelling::slip_of(name, names())?;
    let mut trial = Sources {
        has_mechanics,
        ..Sources::default()
    };
    trial.set(meant, text, Origin::Map).ok()?;
    Some(Problem::gap(format!(
        "The map has the property `{name}`, which is no tuning key; did you mean `{meant}`?"
    )))
}
