//! What a thing does to the player on firing.

use jumpline_level::document::Value;
use jumpline_level::vocabulary::{
    BOUNCE, GRANT, LAUNCH_X, LAUNCH_Y, REFILL, SAY, SPRING_SPEED, TO,
};
use jumpline_physics::Length;

use super::{Reader, Retune};

#[derive(Debug, Default)]
pub(crate) struct Player {
    pub launch: [Option<Length>; 2],
    pub bounce: Option<Bounce>,
    pub refills: bool,
    pub grant: Retune,
    pub to: Option<Target>,
    pub speaks: bool,
}

/// A spring's throw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounce {
    /// If not the tuning's `spring_speed`.
    pub speed: Option<Length>,
}

/// The object that a `to` leads to.
#[derive(Debug)]
pub(crate) enum Target {
    /// As it was written.
    Named(String),
    Id(u32),
}

impl Player {
    pub(super) fn read(reader: &mut Reader<'_>) -> Self {
        let mut launch = [&LAUNCH_X, &LAUNCH_Y].map(|property| reader.speed(property));
        // A spring's `launch_y` is the speed of its bounce, and not a second throw.
        let bounce = reader.is(&BOUNCE).then(|| Bounce {
            speed: launch[1]
                .take()
                .map(|speed| -speed)
                .or(reader.speed(&SPRING_SPEED)),
        });
        Self {
            launch,
            bounce,
            refills: reader.is(&REFILL),
            grant: reader.retune(&GRANT, true),
            to: TO.get(reader.properties).and_then(|value| match value {
                Value::Object(0) => None,
                Value::Object(id) => Some(Target::Id(*id)),
                name => Some(Target::Named(name.to_string())),
            }),
            speaks: SAY.get(reader.properties).is_some(),
        }
    }

    /// Whether firing does anything. A bounce needs no firing.
    pub fn acts(&self) -> bool {
        self.launch != [None; 2]
            || self.refills
            || !self.grant.is_empty()
            || self.to.is_some()
            || self.speaks
    }
}
