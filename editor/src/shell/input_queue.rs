//! Keeps input in order when frames are slow.

use egui::{Context, Event, Key, RawInput, ViewportEvent};

use super::typing::is_keystroke;

/// Events that wait for a later frame.
///
/// egui sums up a frame's events, which loses their order: a quick drag and the key after it
/// would be seen as a key and a click. So a frame gets events only up to a change of a button.
/// Likewise, typing has its frames to itself, apart from whatever moves the keyboard elsewhere.
/// What is typed straight after a shortcut or a click waits for the dialog that it may open:
/// otherwise the letters would be lost, or would choose tools.
#[derive(Default)]
pub(crate) struct InputQueue {
    waiting: Vec<Event>,
    /// For how many more frames typing must wait.
    opening: u8,
    /// The window was told to close, which waits for what was typed before.
    closing: bool,
}

/// After the frame that lays a dialog out, it takes this many to show it and focus its field.
const FRAMES_TO_OPEN: u8 = 2;

/// Whether it may open a dialog or a field: a shortcut, Enter, or the end of a click.
fn may_open(event: &Event) -> bool {
    match event {
        Event::Key {
            pressed,
            key,
            modifiers,
            ..
        } => *pressed && (modifiers.command || matches!(key, Key::F2 | Key::Enter)),
        Event::PointerButton { pressed, .. } => !pressed,
        _ => false,
    }
}

fn leaves_field(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, key, .. }
        if matches!(key, Key::Tab | Key::Escape))
}

fn is_text(event: &Event) -> bool {
    matches!(event, Event::Text(_) | Event::Paste(_) | Event::Ime(_))
}

impl InputQueue {
    pub(crate) fn ration(&mut self, ctx: &Context, input: &mut RawInput) {
        self.waiting.append(&mut input.events);
        let has_text = self.waiting.iter().any(is_text);
        if !has_text || self.opening == 0 {
            let count = self.next_share(has_text);
            input.events.extend(self.waiting.drain(..count));
        }
        self.opening = if input.events.iter().any(may_open) {
            FRAMES_TO_OPEN
        } else {
            self.opening.saturating_sub(1)
        };
        if let Some(window) = input.viewports.get_mut(&input.viewport_id) {
            self.closing |= window.close_requested();
            window.events.retain(|event| *event != ViewportEvent::Close);
            // A window that is out of sight draws no field, so its typing would wait for ever.
            if (!has_text || window.visible() == Some(false)) && std::mem::take(&mut self.closing) {
                window.events.push(ViewportEvent::Close);
            }
        }
        if !self.waiting.is_empty() || self.opening > 0 || self.closing {
            ctx.request_repaint();
        }
    }

    /// How many of the waiting events one frame can take.
    fn next_share(&self, has_text: bool) -> usize {
        let turn = self.waiting.iter().position(|event| {
            matches!(event, Event::PointerButton { .. })
                || (has_text && (may_open(event) || leaves_field(event)))
        });
        let Some(turn) = turn else {
            return self.waiting.len();
        };
        // A widget would not see the last stretch of a drag in the frame that lets it go.
        let lets_go = matches!(
            self.waiting[turn],
            Event::PointerButton { pressed: false, .. }
        );
        let comes_first = |event: &Event| {
            is_keystroke(event) || (lets_go && matches!(event, Event::PointerMoved(_)))
        };
        turn + usize::from(!self.waiting[..turn].iter().any(comes_first))
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, PointerButton, Pos2, ViewportId};

    use super::*;

    fn button(pressed: bool) -> Event {
        Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }
    }

    fn key(modifiers: Modifiers, key: Key) -> Event {
        Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        }
    }

    fn letter() -> Event {
        Event::Text("e".into())
    }

    /// The input of each frame, when all of `events` and perhaps a close arrive before the first.
    fn frames<const N: usize>(events: Vec<Event>, closes: bool) -> [RawInput; N] {
        let (ctx, mut input_queue) = (Context::default(), InputQueue::default());
        let mut first = RawInput {
            events,
            ..RawInput::default()
        };
        let window = first.viewports.entry(ViewportId::ROOT).or_default();
        window.events.extend(closes.then_some(ViewportEvent::Close));
        [(); N].map(|()| {
            let mut input = std::mem::take(&mut first);
            input_queue.ration(&ctx, &mut input);
            input
        })
    }

    #[track_caller]
    fn assert_shares<const N: usize>(shares: [Vec<Event>; N]) {
        assert_eq!(frames(shares.concat(), false).map(|it| it.events), shares);
    }

    #[test]
    fn each_frame_ends_at_a_change_of_a_button_and_a_drag_arrives_before_it_ends() {
        let moved = || Event::PointerMoved(Pos2::ZERO);
        assert_shares([
            vec![moved(), button(true)],
            vec![moved(), moved()],
            vec![button(false)],
            vec![Event::Copy],
        ]);
    }

    #[test]
    fn typing_shares_no_frame_with_what_leaves_the_field() {
        let plain = |code| key(Modifiers::NONE, code);
        for leaving in [button(true), plain(Key::Tab), plain(Key::Escape)] {
            assert_shares([vec![letter(), letter()], vec![leaving], vec![letter()]]);
        }
    }

    #[test]
    fn closing_waits_for_what_was_typed() {
        let closes = |events| frames(events, true).map(|input| input.viewport().close_requested());
        assert_eq!(closes(vec![]), [true, false, false]);
        assert_eq!(closes(vec![button(true), letter()]), [false, false, true]);
    }

    #[test]
    fn typing_waits_for_the_dialog_that_a_shortcut_or_a_click_opens() {
        let chord = || key(Modifiers::COMMAND, Key::P);
        for opening in [chord(), key(Modifiers::NONE, Key::Enter), button(false)] {
            assert_shares([
                vec![letter()],
                vec![opening],
                vec![],
                vec![],
                vec![letter()],
            ]);
        }
        // A shortcut that is held down does not queue up.
        assert_shares([vec![chord(), chord()]]);
    }
}
