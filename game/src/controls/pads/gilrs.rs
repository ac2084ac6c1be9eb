//! Pads on Windows, macOS and the web.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{PadButton, PadEvent};

/// Listens to every pad that is or will be plugged in.
pub(in crate::controls) struct Source(Gilrs);

impl Source {
    /// These pads cannot wake the window: they are heard when it next draws.
    pub(in crate::controls) fn open(_: &egui::Context) -> Option<Self> {
        Gilrs::new().ok().map(Self)
    }

    pub(in crate::controls) fn next(&mut self) -> Option<(usize, PadEvent)> {
        std::iter::from_fn(|| self.0.next_event())
            .find_map(|event| Some((event.id.into(), translate(event.event)?)))
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(pressed, _) => PadEvent::Button(button(pressed)?, true),
        EventType::ButtonReleased(released, _) => PadEvent::Button(button(released)?, false),
        EventType::AxisChanged(Axis::LeftStickX, tilt, _) => PadEvent::StickX(tilt),
        EventType::AxisChanged(Axis::LeftStickY, tilt, _) => PadEvent::StickY(-tilt),
        EventType::Disconnected => PadEvent::Unplugged,
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        _ => return None,
    })
}
