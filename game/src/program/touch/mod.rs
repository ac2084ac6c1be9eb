//! Buttons on the screen, for a phone or a tablet, and the fingers on them.

mod draw;
mod layout;
mod needs;

use std::collections::BTreeMap;

use egui::{Event, Pos2, TouchId, TouchPhase};

pub(super) use self::layout::TouchButtons;
pub(super) use self::needs::Needs;
use crate::controls::{Action, Controls};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Button {
    Action(Action),
    /// A press of up, for a level that has something to use.
    Use,
}

impl Button {
    fn action(self) -> Action {
        match self {
            Self::Action(action) => action,
            Self::Use => Action::Up,
        }
    }
}

/// The fingers that are on the screen.
#[derive(Default)]
pub(super) struct Fingers {
    places: BTreeMap<TouchId, Pos2>,
    /// egui's pointer stays down after a touch that the system took away, until the next press.
    pub(super) is_pointer_stuck: bool,
}

impl Fingers {
    /// Passes a frame's touches on to `controls`, and returns whether one asked to pause.
    pub(super) fn note(
        &mut self,
        events: &[Event],
        buttons: &TouchButtons,
        controls: &mut Controls,
    ) -> bool {
        let mut pause = false;
        for event in events {
            match *event {
                Event::Touch { id, phase, pos, .. } => {
                    let is_on_pause = buttons.under(pos) == [Button::Action(Action::Pause)];
                    pause |= phase == TouchPhase::Start && is_on_pause;
                    self.is_pointer_stuck |= phase == TouchPhase::Cancel;
                    match phase {
                        TouchPhase::Start | TouchPhase::Move => self.places.insert(id, pos),
                        TouchPhase::End | TouchPhase::Cancel => self.places.remove(&id),
                    };
                    controls.touch(self.held(buttons).map(Button::action).collect());
                }
                Event::PointerButton { pressed: true, .. } => self.is_pointer_stuck = false,
                Event::WindowFocused(false) => {
                    self.places.clear();
                    self.is_pointer_stuck = true;
                }
                _ => {}
            }
        }
        pause
    }

    fn held(&self, buttons: &TouchButtons) -> impl Iterator<Item = Button> {
        (self.places.values()).flat_map(|&finger| buttons.under(finger))
    }

    pub(super) fn are_down(&self) -> bool {
        !self.places.is_empty()
    }

    /// A finger that is on no button.
    pub(super) fn on_picture(&self, buttons: &TouchButtons) -> Option<Pos2> {
        let mut fingers = self.places.values().copied();
        fingers.find(|&finger| buttons.under(finger).is_empty())
    }
}
