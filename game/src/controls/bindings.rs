//! Which keys and pad buttons do what.

use jumpline_level::game_file::Word;
use std::collections::BTreeMap;

use egui::Key;
use jumpline_physics::Buttons;
use serde::{Deserialize, Serialize};

use super::pads::PadButton;

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Move left.
    Left,
    /// Move right.
    Right,
    /// Climb.
    Up,
    /// Climb down, or drop through a one-way platform.
    Down,
    /// Jump.
    Jump,
    /// Dash, in a game that has it.
    Dash,
    /// Open the pause menu.
    Pause,
    /// Start the level again.
    Restart,
    /// While held, a blob level runs faster.
    Faster,
    /// While held, a blob level runs in slow motion.
    Slower,
}

impl Action {
    pub(crate) const ALL: [Self; 10] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Dash,
        Self::Pause,
        Self::Restart,
        Self::Faster,
        Self::Slower,
    ];

    pub(crate) fn label(self) -> Word {
        match self {
            Self::Left => Word::Left,
            Self::Right => Word::Right,
            Self::Up => Word::Up,
            Self::Down => Word::Down,
            Self::Jump => Word::Jump,
            Self::Dash => Word::Dash,
            Self::Pause => Word::Pause,
            Self::Restart => Word::Restart,
            Self::Faster => Word::SpeedUp,
            Self::Slower => Word::SlowDown,
        }
    }

    /// What the step function is told. Empty for the actions that only the app sees.
    pub(crate) fn buttons(self) -> Buttons {
        match self {
            Self::Left => Buttons::LEFT,
            Self::Right => Buttons::RIGHT,
            Self::Up => Buttons::UP,
            Self::Down => Buttons::DOWN,
            Self::Jump => Buttons::JUMP,
            Self::Dash => Buttons::DASH,
            Self::Pause | Self::Restart | Self::Faster | Self::Slower => Buttons::NONE,
        }
    }

    fn default_controls(self) -> Vec<Control> {
        use PadButton as Pad;
        let (keys, buttons): (&[Key], &[Pad]) = match self {
            Self::Left => (&[Key::ArrowLeft, Key::A], &[Pad::Left, Pad::StickLeft]),
            Self::Right => (&[Key::ArrowRight, Key::D], &[Pad::Right, Pad::StickRight]),
            Self::Up => (&[Key::ArrowUp, Key::W], &[Pad::Up, Pad::StickUp]),
            Self::Down => (&[Key::ArrowDown, Key::S], &[Pad::Down, Pad::StickDown]),
            Self::Jump => (&[Key::Space, Key::Z, Key::K], &[Pad::South]),
            Self::Dash => (&[Key::ShiftLeft, Key::X, Key::J], &[Pad::West, Pad::East]),
            Self::Pause => (&[Key::Escape, Key::P], &[Pad::Start]),
            Self::Restart => (&[Key::R], &[Pad::Select]),
            Self::Faster => (&[Key::E], &[Pad::RightBumper]),
            Self::Slower => (&[Key::Q], &[Pad::LeftBumper]),
        };
        let keys = keys.iter().copied().map(Control::Key);
        let buttons = buttons.iter().copied().map(Control::Pad);
        keys.chain(buttons).collect()
    }
}

/// A kind of thing to play with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Pad,
    Touch,
}

/// A key, known by its place on a US keyboard, or a button of any pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Control {
    Key(#[serde(with = "key_name")] Key),
    Pad(PadButton),
}

impl Control {
    pub(crate) fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Pad(_) => Device::Pad,
        }
    }

    /// Whether it can be played with here.
    pub(crate) fn can_be_bound(self) -> bool {
        !matches!(self, Self::Key(key) if is_reserved(key, cfg!(target_arch = "wasm32")))
    }
}

/// Whether the game or the system has its own use for a key. In a browser, Ctrl or Alt makes a
/// shortcut of any other key that is held, and Ctrl+W closes the tab.
fn is_reserved(key: Key, is_in_browser: bool) -> bool {
    use Key::*;
    match key {
        F3 | F11 | SuperLeft | SuperRight => true,
        ControlLeft | ControlRight | AltLeft | AltRight => is_in_browser,
        F1 | F2 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F12 | BrowserBack => is_in_browser,
        _ => false,
    }
}

mod key_name {
    use egui::Key;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(key: &Key, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(key.name())
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Key, D::Error> {
        let name = String::deserialize(from)?;
        Key::from_name(&name).ok_or_else(|| D::Error::custom(format!("unknown key {name:?}")))
    }
}

/// The controls of every action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, Vec<Control>>")]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Control>>);

impl Default for Bindings {
    fn default() -> Self {
        BTreeMap::new().into()
    }
}

/// An action that an older save does not know keeps its defaults.
impl From<BTreeMap<Action, Vec<Control>>> for Bindings {
    fn from(mut chosen: BTreeMap<Action, Vec<Control>>) -> Self {
        for action in Action::ALL {
            let controls = chosen.entry(action);
            controls.or_insert_with(|| action.default_controls());
        }
        Self(chosen)
    }
}

impl Bindings {
    pub(crate) fn action(&self, control: Control) -> Option<Action> {
        let mut all = self.0.iter();
        all.find_map(|(&action, controls)| controls.contains(&control).then_some(action))
    }

    pub(crate) fn controls(&self, action: Action, device: Device) -> impl Iterator<Item = Control> {
        let controls = self.0.get(&action).into_iter().flatten().copied();
        controls.filter(move |control| control.device() == device)
    }

    /// Makes `control` the only one of its device for `action`.
    ///
    /// An action that loses its last control this way gets the ones that were replaced, so that
    /// nothing is ever left unbound. Returns the action that `control` was taken from.
    pub(crate) fn rebind(&mut self, action: Action, control: Control) -> Option<Action> {
        let device = control.device();
        let replaced: Vec<_> = self.controls(action, device).collect();
        let robbed = self.action(control).filter(|&other| other != action);
        for (&other, controls) in &mut self.0 {
            if other == action {
                controls.retain(|kept| kept.device() != device);
                controls.push(control);
            } else if Some(other) == robbed {
                controls.retain(|&kept| kept != control);
                if !controls.iter().any(|kept| kept.device() == device) {
                    controls.extend(&replaced);
                }
            }
        }
        robbed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_replaces_the_keys_and_keeps_the_pad() {
        let mut bindings = Bindings::default();
        bindings.rebind(Action::Jump, Control::Key(Key::W));
        assert_eq!(bindings.action(Control::Key(Key::W)), Some(Action::Jump));
        assert_eq!(bindings.action(Control::Key(Key::Space)), None);
        let south = Control::Pad(PadButton::South);
        assert_eq!(bindings.action(south), Some(Action::Jump));
    }

    #[test]
    fn no_action_is_ever_left_unbound() {
        let mut bindings = Bindings::default();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let action = Action::ALL[random.usize(..Action::ALL.len())];
            let key = Key::ALL[random.usize(..Key::ALL.len())];
            bindings.rebind(action, Control::Key(key));
            for action in Action::ALL {
                let first = bindings.controls(action, Device::Keyboard).next();
                assert_eq!(first.and_then(|key| bindings.action(key)), Some(action));
            }
        }
    }

    #[test]
    fn a_browser_keeps_its_shortcut_keys_and_none_of_the_defaults() {
        for key in [Key::ControlLeft, Key::AltRight, Key::F5] {
            assert!(is_reserved(key, true) && !is_reserved(key, false));
        }
        for control in Action::ALL.into_iter().flat_map(Action::default_controls) {
            assert!(!matches!(control, Control::Key(key) if is_reserved(key, true)));
        }
    }

    #[test]
    fn every_key_survives_a_save() {
        for &key in Key::ALL {
            let text = serde_json::to_string(&Control::Key(key)).unwrap();
            assert_eq!(serde_json::from_str(&text).ok(), Some(Control::Key(key)));
        }
    }
}
