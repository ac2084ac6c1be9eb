//! How a thing moves.

use jumpline_level::formula::Condition;
use jumpline_level::vocabulary::{EASE, FACING, MOVE_WHEN, PUSHABLE, SPEED, WAIT, WALK};
use jumpline_physics::{Length, Pace, Side};

use super::Reader;
use crate::fingerprint::fingerprint;

/// In tiles a second, as for a mover.
const WALKING_SPEED: f64 = 2.0;

#[derive(Debug, Default)]
pub(crate) struct Motion {
    pub pace: Pace,
    pub drive: Option<Drive>,
    pub walk: Option<Walk>,
    pub is_pushable: bool,
}

/// The condition under which a thing moves. All that have the same one share a clock.
#[derive(Clone, Debug)]
pub(crate) struct Drive {
    pub clock: u64,
    pub condition: Condition,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    pub speed: Length,
    pub first_side: Side,
    pub turns_at_ledges: bool,
}

impl Motion {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        let properties = reader.properties;
        let walk = |turns_at| Walk {
            speed: (reader.speed(&SPEED)).unwrap_or_else(|| reader.tiles_a_second(WALKING_SPEED)),
            first_side: match FACING.choice(properties) {
                Some("right") => Side::Right,
                _ => Side::Left,
            },
            turns_at_ledges: turns_at == "ledges",
        };
        let drive = |condition| Drive {
            clock: fingerprint(&condition),
            condition,
        };
        Self {
            pace: Pace {
                wait: reader.ticks(&WAIT).unwrap_or(0),
                phase: reader.phase(),
                ease: reader.is(&EASE),
            },
            drive: MOVE_WHEN.condition(properties).map(drive),
            walk: WALK.choice(properties).map(walk),
            is_pushable: reader.is(&PUSHABLE),
        }
    }

    /// Whether it takes more than a path to say where the thing is.
    pub fn needs_state(&self) -> bool {
        self.drive.is_some() || self.walk.is_some() || self.is_pushable
    }
}
