//! What the controls are called, in the menus and on signs.

use std::sync::Arc;

use egui::Key;
use jumpline_level::game_file::Word;
use jumpline_level::level::Face;

use super::{Action, Control, Controls, Device, PadButton};

/// What a sign or speech can ask for.
#[derive(Clone, Copy)]
enum Blank {
    Move,
    Use,
    Action(Action),
}

const BLANKS: [(&str, Blank); 9] = [
    ("{move}", Blank::Move),
    ("{left}", Blank::Action(Action::Left)),
    ("{right}", Blank::Action(Action::Right)),
    ("{up}", Blank::Action(Action::Up)),
    ("{down}", Blank::Action(Action::Down)),
    ("{jump}", Blank::Action(Action::Jump)),
    ("{dash}", Blank::Action(Action::Dash)),
    ("{use}", Blank::Use),
    ("{pause}", Blank::Action(Action::Pause)),
];

/// What stands for `{jump}` and the like. The default names the keys that a new player has.
#[derive(Clone, Default)]
pub(crate) struct ControlNames(Option<Arc<[String; BLANKS.len()]>>);

impl ControlNames {
    /// Those of the device in use. `is_aimed` says that a finger steers on the picture itself.
    pub(crate) fn new(controls: &Controls, face: &Face, is_aimed: bool) -> Self {
        let name = |(_, blank)| match controls.device() {
            Device::Touch => face.word(on_touch_screen(blank, is_aimed)).to_owned(),
            _ => controls.bound_to(blank, face),
        };
        Self(Some(Arc::new(BLANKS.map(name))))
    }

    pub(crate) fn fill(&self, text: &str, face: &Face) -> String {
        match &self.0 {
            _ if !text.contains('{') => text.to_owned(),
            None => Self::new(&Controls::default(), face, false).fill(text, face),
            Some(names) => (BLANKS.iter().zip(names.iter()))
                .fold(text.to_owned(), |text, ((blank, _), name)| {
                    text.replace(blank, name)
                }),
        }
    }
}

fn on_touch_screen(blank: Blank, is_aimed: bool) -> Word {
    match blank {
        Blank::Move if is_aimed => Word::SignFinger,
        Blank::Move => Word::SignArrows,
        Blank::Use => Word::SignTouchUse,
        Blank::Action(Action::Jump) => Word::SignTouchJump,
        Blank::Action(Action::Dash) => Word::SignTouchDash,
        Blank::Action(Action::Pause) => Word::SignTouchPause,
        Blank::Action(direction) => direction.label(),
    }
}

impl Controls {
    /// What a key or a button is called. One that has no word is called what is printed on it.
    pub(crate) fn name<'a>(&self, control: Control, face: &'a Face) -> &'a str {
        let (label, prefix) = match control {
            Control::Key(Key::ShiftLeft) => ("Shift", "key_"),
            Control::Key(Key::Escape) => ("Esc", "key_"),
            Control::Key(place) => (self.key_caps.on(place).name(), "key_"),
            Control::Pad(button) => (button.label(), "pad_"),
        };
        let is_its_word = |word: &&Word| word.english() == label && word.name().starts_with(prefix);
        let word = Word::ALL.iter().find(is_its_word);
        word.map_or(label, |&word| face.word(word))
    }

    /// All the controls that an action has on a device, as a list.
    pub(crate) fn names(&self, action: Action, device: Device, face: &Face) -> String {
        let controls = self.bindings.controls(action, device);
        Vec::from_iter(controls.map(|it| self.name(it, face))).join(", ")
    }

    fn bound_to(&self, blank: Blank, face: &Face) -> String {
        use PadButton::{Down, Left, Right, StickLeft, StickRight, Up};
        let first = |action: Action| match self.bindings.controls(action, self.device()).next() {
            // "D-pad" would not say which way.
            Some(Control::Pad(Left | Right | Up | Down)) | None => face.word(action.label()),
            Some(control) => self.name(control, face),
        };
        let (usual, word) = match self.device() {
            Device::Pad => ([StickLeft, StickRight].map(Control::Pad), Word::SignStick),
            _ => (
                [Key::ArrowLeft, Key::ArrowRight].map(Control::Key),
                Word::SignArrows,
            ),
        };
        let sideways = [Action::Left, Action::Right];
        match blank {
            Blank::Move if usual.map(|it| self.bindings.action(it)) == sideways.map(Some) => {
                face.word(word).to_owned()
            }
            Blank::Move => sideways.map(first).join("/"),
            Blank::Use => first(Action::Up).to_owned(),
            Blank::Action(action) => first(action).to_owned(),
        }
    }
}
