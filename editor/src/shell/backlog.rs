//! Keeps input in order when frames are slow.

use egui::{Context, Event};

/// Events that wait for a later frame.
///
/// egui sums up a frame's events, which loses their order: a quick drag and the key after it
/// would be seen as a key and a click. So a frame gets events only up to a change of a button.
/// Likewise, what is typed straight after a shortcut waits for the dialog that it may open:
/// otherwise the letters would choose tools.
#[derive(Default)]
pub(crate) struct Backlog {
    waiting: Vec<Event>,
    /// For how many more frames typing must wait.
    opening: u8,
}

/// After the frame that lays a dialog out, it takes this many to show it and focus its field.
const FRAMES_TO_OPEN: u8 = 2;

fn is_chord(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, modifiers, .. } if modifiers.command)
}

impl Backlog {
    pub(crate) fn ration(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        self.waiting.append(events);
        let has_typing = self
            .waiting
            .iter()
            .any(|event| matches!(event, Event::Text(_)));
        let ends_frame = |event: &Event| {
            matches!(event, Event::PointerButton { .. }) || (has_typing && is_chord(event))
        };
        if !has_typing || self.opening == 0 {
            let last = self.waiting.iter().position(ends_frame);
            let count = last.map_or(self.waiting.len(), |index| index + 1);
            events.extend(self.waiting.drain(..count));
        }
        self.opening = if events.iter().any(is_chord) {
            FRAMES_TO_OPEN
        } else {
            self.opening.saturating_sub(1)
        };
        if !self.waiting.is_empty() || self.opening > 0 {
            ctx.request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers, PointerButton, Pos2};

    use super::*;

    #[test]
    fn each_frame_ends_at_a_change_of_a_button() {
        let button = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let (ctx, mut backlog) = (Context::default(), Backlog::default());
        let mut frame = |mut events| {
            backlog.ration(&ctx, &mut events);
            events
        };
        assert_eq!(
            frame(vec![Event::Cut, button(true), button(false)]),
            [Event::Cut, button(true)]
        );
        assert_eq!(frame(vec![Event::Copy]), [button(false)]);
        assert_eq!(frame(vec![]), [Event::Copy]);
    }

    #[test]
    fn typing_waits_for_the_dialog_that_a_shortcut_opens() {
        let chord = || Event::Key {
            key: Key::P,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        };
        let letter = || Event::Text("e".into());
        let (ctx, mut backlog) = (Context::default(), Backlog::default());
        let mut frame = |mut events| {
            backlog.ration(&ctx, &mut events);
            events
        };
        // A shortcut that is held down does not queue up.
        assert_eq!(frame(vec![chord(), chord()]), [chord(), chord()]);
        assert_eq!(frame(vec![chord()]), [chord()]);
        let mut open = vec![chord(), letter()];
        let frames = [(); 6].map(|()| frame(std::mem::take(&mut open)));
        assert_eq!(frames[2..], [vec![chord()], vec![], vec![], vec![letter()]]);
    }
}
