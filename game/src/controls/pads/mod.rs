//! Gamepads, which may come and go at any time. All of them steer the one player.

#[cfg(not(target_os = "linux"))]
mod gilrs;
#[cfg(target_os = "linux")]
mod linux;

use std::collections::{BTreeMap, BTreeSet};

use egui::Vec2;
use serde::{Deserialize, Serialize};

#[cfg(not(target_os = "linux"))]
pub(super) use self::gilrs::Source;
#[cfg(target_os = "linux")]
pub(super) use self::linux::Source;

/// How far the stick must lean to count as a direction.
const PRESS_TILT: f32 = 0.5;
/// It lets go nearer the middle, so that a stick on the threshold does not chatter.
const RELEASE_TILT: f32 = 0.35;

/// A button by its place on the pad. The left stick counts as four more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    Left,
    Right,
    Up,
    Down,
    StickLeft,
    StickRight,
    StickUp,
    StickDown,
}

impl PadButton {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::South => "A",
            Self::East => "B",
            Self::West => "X",
            Self::North => "Y",
            Self::LeftBumper => "LB",
            Self::RightBumper => "RB",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::Select => "Select",
            Self::Start => "Start",
            Self::Left | Self::Right | Self::Up | Self::Down => "D-pad",
            Self::StickLeft | Self::StickRight | Self::StickUp | Self::StickDown => "Stick",
        }
    }
}

/// What one pad reports. Axes run from -1 to 1, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadEvent {
    Button(PadButton, bool),
    StickX(f32),
    StickY(f32),
    Unplugged,
}

#[derive(Debug, Default)]
struct Pad {
    down: BTreeSet<PadButton>,
    stick: Vec2,
}

impl Pad {
    fn set(&mut self, button: PadButton, down: bool) {
        if down {
            self.down.insert(button);
        } else {
            self.down.remove(&button);
        }
    }

    fn lean(&mut self, tilt: f32, [negative, positive]: [PadButton; 2]) {
        for (button, tilt) in [(negative, -tilt), (positive, tilt)] {
            let held = self.down.contains(&button);
            self.set(button, tilt > if held { RELEASE_TILT } else { PRESS_TILT });
        }
    }
}

/// What is held on every pad that has been heard from.
#[derive(Debug, Default)]
pub(super) struct Pads(BTreeMap<usize, Pad>);

impl Pads {
    pub(super) fn apply(&mut self, id: usize, event: PadEvent) {
        let pad = self.0.entry(id).or_default();
        match event {
            PadEvent::Button(button, down) => pad.set(button, down),
            PadEvent::StickX(tilt) => {
                pad.stick.x = tilt;
                pad.lean(tilt, [PadButton::StickLeft, PadButton::StickRight]);
            }
            PadEvent::StickY(tilt) => {
                pad.stick.y = tilt;
                pad.lean(tilt, [PadButton::StickUp, PadButton::StickDown]);
            }
            PadEvent::Unplugged => _ = self.0.remove(&id),
        }
    }

    pub(super) fn down(&self) -> BTreeSet<PadButton> {
        self.0.values().flat_map(|pad| &pad.down).copied().collect()
    }

    /// Where a stick points, if any is out of its dead zone.
    pub(super) fn stick(&self) -> Option<Vec2> {
        let mut sticks = self.0.values().map(|pad| pad.stick);
        sticks.find(|stick| stick.length() > RELEASE_TILT)
    }
}
