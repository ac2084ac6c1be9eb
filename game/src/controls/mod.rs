//! Turns keys, pads, touches and the pointer into [`Input`], for the game and the editor's playtest.

mod bindings;
mod key_caps;
mod names;
mod pads;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::mem;

use egui::{Event, Key, Vec2};
use jumpline_physics::Buttons;

pub use self::bindings::Action;
pub(crate) use self::bindings::{Bindings, Control, Device};
pub(crate) use self::key_caps::KeyCaps;
pub(crate) use self::names::ControlNames;
use self::pads::Pads;
pub(crate) use self::pads::{PadButton, PadEvent};
use crate::{Aim, Clock, Input};

/// What the player is holding. Keys count by their place, so WASD is ZQSD on a French keyboard.
///
/// The default value hears no pads; [`Controls::new`] does.
#[derive(Default)]
pub struct Controls {
    pub(crate) bindings: Bindings,
    source: Option<pads::Source>,
    pads: Pads,
    down: BTreeSet<Control>,
    /// Down, but already used by a menu.
    spent: BTreeSet<Control>,
    /// What the on-screen buttons under the fingers ask for.
    touched: Vec<Action>,
    pointer: Option<Vec2>,
    /// What was held after each change since the last frame, so that no tap is lost.
    changes: Vec<Buttons>,
    presses: Vec<Control>,
    pub(crate) key_caps: KeyCaps,
    last_device: Device,
}

impl Controls {
    /// Starts listening for pads, also those that are plugged in later.
    pub fn new(context: &egui::Context) -> Self {
        Self {
            source: pads::Source::open(context),
            ..Self::default()
        }
    }

    /// Notes a frame's key events, and removes those that move the player so that no widget acts
    /// on them. Shortcuts with Ctrl or Cmd stay.
    pub fn take_keys(&mut self, events: &mut Vec<Event>) {
        let mut taken = false;
        events.retain(|event| {
            // A key's text comes right after the key.
            taken = self.note(event) || (taken && matches!(event, Event::Text(_)));
            !taken
        });
    }

    /// Returns whether the event moves the player.
    fn note(&mut self, event: &Event) -> bool {
        match *event {
            Event::Key {
                key,
                physical_key,
                pressed,
                modifiers,
                ..
            } => {
                let place = physical_key.unwrap_or(key);
                let control = Control::Key(place);
                let shortcut = modifiers.command && !self.holds_command_for_play(place);
                if pressed && shortcut {
                    return false;
                }
                if pressed && !modifiers.shift && !modifiers.alt {
                    self.key_caps.learn(place, key);
                }
                self.set(control, pressed);
                let action = self.bindings.action(control);
                // A release always goes through, in case egui saw the press before play began.
                pressed && action.is_some_and(|action| !action.buttons().is_empty())
            }
            Event::WindowFocused(false) => {
                self.release_all();
                false
            }
            _ => false,
        }
    }

    /// Whether Ctrl or Cmd is down as a game key, or as the key being pressed, not for a shortcut.
    fn holds_command_for_play(&self, pressed: Key) -> bool {
        use Key::{ControlLeft, ControlRight, SuperLeft, SuperRight};
        let bound = |key| self.bindings.action(key).is_some() && self.down.contains(&key);
        let keys = [ControlLeft, ControlRight, SuperLeft, SuperRight];
        keys.contains(&pressed) || keys.map(Control::Key).into_iter().any(bound)
    }

    /// For blob levels: where the pointer is, seen from the blob, while its button is held.
    pub fn aim_away_from(&mut self, pointer: Option<Vec2>) {
        self.pointer = pointer;
    }

    /// Tells the clock all that happened since the last frame. Call it before taking ticks.
    ///
    /// With `aiming`, as in a blob level, the stick and the pointer give [`Input::aim`].
    pub fn feed(&mut self, clock: &mut Clock, aiming: bool) {
        self.poll_pads();
        self.presses.clear();
        for buttons in self.changes.drain(..) {
            clock.hold(buttons.into());
        }
        let held = self.held();
        clock.hold(held.aiming(held.aim.filter(|_| aiming)));
    }

    /// What is held now.
    pub fn held(&self) -> Input {
        let direction = self.pointer.map(|pointer| -pointer).or(self.pads.stick());
        let aim = direction.and_then(|to| Aim::towards(to.x.into(), to.y.into()));
        let buttons = (self.actions()).fold(Buttons::NONE, |all, action| all | action.buttons());
        Input::from(buttons).aiming(aim)
    }

    /// Whether any control of an action is down.
    pub fn is_held(&self, action: Action) -> bool {
        self.actions().any(|held| held == action)
    }

    /// Lets go of everything, as when the keys' releases will go to another window.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.spent.clear();
        self.touched.clear();
        self.pointer = None;
        // Pad events queue up while nobody listens. What is still held counts, but no old tap does.
        self.poll_pads();
        self.changes = vec![Buttons::NONE];
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        let controls = self.down.difference(&self.spent);
        let bound = controls.filter_map(|&control| self.bindings.action(control));
        bound.chain(self.touched.iter().copied())
    }

    fn set(&mut self, control: Control, down: bool) {
        let changed = if down {
            self.down.insert(control)
        } else {
            self.spent.remove(&control);
            self.down.remove(&control)
        };
        if changed {
            self.changes.push(self.held().buttons);
        }
        if changed && down {
            self.presses.push(control);
            self.last_device = control.device();
        }
    }

    fn poll_pads(&mut self) {
        while let Some((pad, event)) = self.source.as_mut().and_then(pads::Source::next) {
            self.note_pad(pad, event);
        }
    }

    pub(crate) fn note_pad(&mut self, pad: usize, event: PadEvent) {
        let before = self.pads.down();
        self.pads.apply(pad, event);
        let after = self.pads.down();
        for &button in before.symmetric_difference(&after) {
            self.set(Control::Pad(button), after.contains(&button));
        }
    }

    /// Sets which of the on-screen buttons are held.
    pub(crate) fn touch(&mut self, actions: Vec<Action>) {
        self.touched = actions;
        self.changes.push(self.held().buttons);
        self.last_device = Device::Touch;
    }

    /// The keys and pad buttons that went down since the last frame, without key repeats.
    pub(crate) fn take_presses(&mut self) -> Vec<Control> {
        self.poll_pads();
        mem::take(&mut self.presses)
    }

    /// Keeps a press that a menu used from the level, so that choosing Resume is no jump.
    pub(crate) fn spend(&mut self, control: Control) {
        self.forget_taps();
        if self.is_down(control) {
            self.spent.insert(control);
        }
    }

    /// Drops taps that no clock has seen, so that those made in a menu do not move the player.
    pub(crate) fn forget_taps(&mut self) {
        self.changes.clear();
    }

    pub(crate) fn is_down(&self, control: Control) -> bool {
        self.down.contains(&control)
    }

    /// What was played with last.
    pub(crate) fn device(&self) -> Device {
        self.last_device
    }
}
