//! A level's settings: the preset, then `game.toml`, then the map's properties, then `--set`.

mod camera;
mod source;

use std::path::Path;

pub use camera::CameraTuning;
use jumpline_level::level::{Level, Mode};
use jumpline_level::{Error, Problem};
pub use jumpline_physics::{Key, KeyError, Preset, Unit};
use jumpline_physics::{Length, TICKS_PER_SECOND, Tuning, Vec2, blobs};
pub use source::Origin;
use source::{Choice, Sources};

/// Ways to give a jump other than by `jump_speed` and `gravity`. Unless set, they follow from those.
pub(crate) const JUMP_HEIGHT: Key = Key::new(
    "Jump",
    "jump_height",
    Unit::Pixels,
    0.0..=100_000.0,
    [0.0; 2],
    "How high a held jump rises. Setting it works out the jump speed.",
);
pub(crate) const JUMP_TIME: Key = Key::new(
    "Jump",
    "jump_time",
    Unit::Seconds,
    0.01..=10.0,
    [0.0; 2],
    "How long a held jump takes to reach its top. Setting it works out gravity and the jump speed.",
);
const VIEW_WIDTH: Key = Key::new(
    "View",
    "view_width",
    Unit::Pixels,
    1.0..=100_000.0,
    [800.0; 2],
    "The width of the level that the camera shows.",
);
const VIEW_HEIGHT: Key = Key::new(
    "View",
    "view_height",
    Unit::Pixels,
    1.0..=100_000.0,
    [480.0; 2],
    "The height of the level that the camera shows.",
);

/// Every key but `preset`, group by group.
pub fn keys() -> impl Iterator<Item = &'static Key> {
    let before_jump = Tuning::KEYS
        .iter()
        .take_while(|key| key.group != JUMP_HEIGHT.group)
        .count();
    let (before, after) = Tuning::KEYS.split_at(before_jump);
    [
        before,
        &[JUMP_HEIGHT, JUMP_TIME],
        after,
        &[VIEW_WIDTH, VIEW_HEIGHT],
        CameraTuning::KEYS,
        blobs::Tuning::KEYS,
    ]
    .into_iter()
    .flatten()
}

/// The keys that make a difference in a level of this `mode`.
pub fn keys_in(mode: Mode) -> impl Iterator<Item = &'static Key> {
    let others = match mode {
        Mode::Platformer => [blobs::Tuning::KEYS, &[]],
        // Of the camera's keys, only the first is not about running and falling.
        Mode::Blobs => [Tuning::KEYS, &CameraTuning::KEYS[1..]],
    };
    keys().filter(move |key| {
        others
            .into_iter()
            .flatten()
            .all(|other| other.name != key.name)
    })
}

/// Whether a key is read only in a level that [has mechanics](Level::has_mechanics).
pub fn needs_mark(key: &Key) -> bool {
    matches!(key.group, "Health" | "Swimming")
        || matches!(key.name, "dashes" | "dash_directions")
        || key.name.starts_with("camera_")
}

/// The key of this name, in any letter case.
pub fn key(name: &str) -> Option<&'static Key> {
    keys().find(|key| key.name.eq_ignore_ascii_case(name.trim()))
}

/// Everything that can be tuned, as it stands for one level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// What the values that nobody set come from.
    pub preset: Preset,
    /// How the player moves.
    pub movement: Tuning,
    /// How much of the level the camera shows.
    pub view: Vec2,
    /// How the camera follows the player.
    pub camera: CameraTuning,
    /// How blobs behave.
    pub blobs: blobs::Tuning,
    tile_height: f64,
    /// The last word on each key that somebody set.
    choices: Vec<Choice>,
    problems: Vec<Problem>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Sources::default(), Preset::TILE_HEIGHT)
    }
}

impl Settings {
    /// The settings of `level`, with `set` from the command line over them.
    ///
    /// # Errors
    /// If a value is out of its key's range, or `game.toml` or `set` names no key. A map's
    /// properties that name no key are for something else, unless they [nearly do](Self::problems).
    pub fn of(level: &Level, set: &[(String, String)]) -> Result<Self, Error> {
        let mut sources = Sources {
            has_mechanics: level.has_mechanics(),
            ..Sources::default()
        };
        if let Some(game) = level.game() {
            sources.read_game(game)?;
        }
        sources.read_map(&level.properties(), level.path())?;
        sources.read_command_line(set)?;
        let settings = Self::new(sources, level.tile_size()[1]);
        settings.check(level.path())?;
        Ok(settings)
    }

    fn new(sources: Sources, tile_height: f64) -> Self {
        let Sources {
            preset,
            choices,
            problems,
            ..
        } = sources;
        let value = |key: &Key| match choices.iter().find(|choice| choice.key.name == key.name) {
            Some(choice) => choice.value,
            None => key.default_in(preset, tile_height),
        };
        let mut settings = Self {
            movement: Tuning::from_values(value),
            view: Vec2::from_px(value(&VIEW_WIDTH), value(&VIEW_HEIGHT)),
            camera: CameraTuning::from_values(value),
            blobs: blobs::Tuning::from_values(value),
            preset,
            tile_height,
            choices,
            problems,
        };
        settings.shape_jump();
        settings
    }

    /// Turns a jump given by its height or its time into a speed and gravity.
    fn shape_jump(&mut self) {
        let height = self
            .choice(JUMP_HEIGHT.name)
            .map(|choice| Length::from_px(choice.value));
        if let Some(time) = self.choice(JUMP_TIME.name) {
            let ticks = (time.value * f64::from(TICKS_PER_SECOND)).round() as u32;
            match height {
                None if self.choice("jump_speed").is_some() => self.movement.set_jump_time(ticks),
                _ => self
                    .movement
                    .set_jump(height.unwrap_or(self.movement.jump_height()), ticks),
            }
        } else if let Some(height) = height {
            self.movement.set_jump_height(height);
        }
    }

    fn check(&self, level: &Path) -> Result<(), Error> {
        if self.movement.gravity == Length::ZERO && self.choice(JUMP_HEIGHT.name).is_some() {
            return Err(Error::new(
                level,
                "`jump_height` needs `gravity` above 0, or a `jump_time`",
            ));
        }
        Ok(())
    }

    fn choice(&self, name: &str) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.key.name == name)
    }

    /// The value of `key` that is in effect, in the key's unit.
    pub fn value(&self, key: &Key) -> f64 {
        if let Some(choice) = self.choice(key.name) {
            return choice.value;
        }
        match key.name {
            "jump_height" => self.movement.jump_height().px().min(key.max),
            "jump_time" => {
                (f64::from(self.movement.jump_time()) / f64::from(TICKS_PER_SECOND)).min(key.max)
            }
            "jump_speed" => self.movement.jump_speed.speed(),
            "gravity" => self.movement.gravity.acceleration(),
            _ => key.default_in(self.preset, self.tile_height),
        }
    }

    /// The map's properties that look like misspelt tuning keys.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Who set the value of `key` that is in effect.
    pub fn origin(&self, key: &Key) -> Origin {
        self.choice(key.name)
            .map_or(Origin::Preset, |choice| choice.origin)
    }
}
