//! What a player can adjust.

use jumpline_level::game_file::Word;
use jumpline_level::level::Face;
use serde::{Deserialize, Serialize};

use super::ui::Value;
use crate::audio::Volumes;
use crate::controls::{Bindings, KeyCaps};
use crate::view::Scaling;

const FULL_VOLUME: u8 = 10;
const SLOWEST_PERCENT: u8 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    effects_volume: u8,
    music_volume: u8,
    /// The assist: fewer ticks in a second, each of them the same as ever.
    speed_percent: u8,
    /// Whether the window filled the screen when it last changed.
    pub(super) full_screen: bool,
    whole_pixels: bool,
    pub(super) bindings: Bindings,
    #[serde(skip_serializing_if = "KeyCaps::is_empty")]
    pub(super) key_caps: KeyCaps,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            effects_volume: 8,
            music_volume: 7,
            speed_percent: 100,
            full_screen: false,
            whole_pixels: true,
            bindings: Bindings::default(),
            key_caps: KeyCaps::default(),
        }
    }
}

/// One row of the settings page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Effects,
    Music,
    Speed,
    Scaling,
}

/// A value that is one of two words.
pub(super) fn either(face: &Face, is_first: bool, [first, second]: [Word; 2]) -> Value {
    Value::Option(face.word(if is_first { first } else { second }).to_owned())
}

impl Settings {
    pub(super) fn value(&self, setting: Setting, face: &Face) -> Value {
        match setting {
            Setting::Effects => Value::Meter(self.effects_volume, FULL_VOLUME),
            Setting::Music => Value::Meter(self.music_volume, FULL_VOLUME),
            Setting::Speed => Value::Option(format!("{:.0}%", self.speed() * 100.0)),
            Setting::Scaling => either(face, self.whole_pixels, [Word::Crisp, Word::Fill]),
        }
    }

    /// Moves a setting some notches down or up.
    pub(super) fn adjust(&mut self, setting: Setting, step: i8) {
        let louder = |volume: u8| volume.saturating_add_signed(step).min(FULL_VOLUME);
        match setting {
            Setting::Effects => self.effects_volume = louder(self.effects_volume),
            Setting::Music => self.music_volume = louder(self.music_volume),
            Setting::Speed => {
                let percent = self.speed_percent.saturating_add_signed(step * 10);
                self.speed_percent = percent.clamp(SLOWEST_PERCENT, 100);
            }
            Setting::Scaling => self.whole_pixels ^= true,
        }
    }

    pub(super) fn volumes(&self) -> Volumes {
        let share = |volume: u8| f32::from(volume.min(FULL_VOLUME)) / f32::from(FULL_VOLUME);
        Volumes {
            effects: share(self.effects_volume),
            music: share(self.music_volume),
        }
    }

    pub(super) fn speed(&self) -> f64 {
        f64::from(self.speed_percent.clamp(SLOWEST_PERCENT, 100)) / 100.0
    }

    pub(super) fn scaling(&self) -> Scaling {
        match self.whole_pixels {
            true => Scaling::Whole,
            false => Scaling::Fit,
        }
    }
}
