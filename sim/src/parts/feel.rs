//! What a thing does to the player while they are in contact.

use jumpline_level::vocabulary::{PUSH_X, PUSH_Y, TUNE};
use jumpline_physics::Vec2;

use super::{Reader, Retune};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Feel {
    pub tune: Retune,
    pub push: Vec2,
}

impl Feel {
    pub(super) fn read(reader: &mut Reader<'_>) -> Self {
        let [x, y] = [&PUSH_X, &PUSH_Y].map(|push| reader.speed(push).unwrap_or_default());
        Self {
            tune: reader.retune(&TUNE, false),
            push: Vec2::new(x, y),
        }
    }

    pub fn acts(&self) -> bool {
        !self.tune.is_empty() || self.push != Vec2::ZERO
    }
}
