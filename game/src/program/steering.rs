//! Keys and pad buttons as a menu sees them.

use egui::Key;

use super::ui::Steer;
use crate::controls::{Action, Control, Controls, PadButton};

const FIRST_REPEAT_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.09;

/// These always work, whatever they are bound to, so that no player is locked out of the menus.
pub(super) fn menu_key(control: Control) -> Option<Steer> {
    use Control::{Key as K, Pad};
    Some(match control {
        K(Key::ArrowUp) | Pad(PadButton::Up | PadButton::StickUp) => Steer::Up,
        K(Key::ArrowDown) | Pad(PadButton::Down | PadButton::StickDown) => Steer::Down,
        K(Key::ArrowLeft) | Pad(PadButton::Left | PadButton::StickLeft) => Steer::Left,
        K(Key::ArrowRight) | Pad(PadButton::Right | PadButton::StickRight) => Steer::Right,
        K(Key::Enter | Key::Space) | Pad(PadButton::South) => Steer::Confirm,
        K(Key::Escape | Key::Backspace) | Pad(PadButton::East) => Steer::Back,
        _ => return None,
    })
}

/// A menu key, or else the keys that the player moves and jumps with.
pub(super) fn steer(control: Control, controls: &Controls) -> Option<Steer> {
    menu_key(control).or(match controls.bindings.action(control) {
        _ if control == Control::Pad(PadButton::Start) => Some(Steer::Confirm),
        Some(Action::Up) => Some(Steer::Up),
        Some(Action::Down) => Some(Steer::Down),
        Some(Action::Left) => Some(Steer::Left),
        Some(Action::Right) => Some(Steer::Right),
        Some(Action::Jump) => Some(Steer::Confirm),
        _ => None,
    })
}

/// Repeats a direction while it is held, for pads as for keys.
#[derive(Default)]
pub(super) struct AutoRepeat(Option<Held>);

struct Held {
    control: Control,
    steer: Steer,
    seconds_to_next: f32,
}

impl AutoRepeat {
    pub(super) fn begin(&mut self, control: Control, steer: Steer) {
        self.0 = (!matches!(steer, Steer::Confirm | Steer::Back)).then_some(Held {
            control,
            steer,
            seconds_to_next: FIRST_REPEAT_SECONDS,
        });
    }

    pub(super) fn next(&mut self, controls: &Controls, seconds: f32) -> Option<Steer> {
        self.0.take_if(|held| !controls.is_down(held.control));
        let held = self.0.as_mut()?;
        // One slow frame must not turn a tap into a hold.
        held.seconds_to_next -= seconds.min(REPEAT_SECONDS);
        (held.seconds_to_next <= 0.0).then(|| {
            held.seconds_to_next = REPEAT_SECONDS;
            held.steer
        })
    }
}
