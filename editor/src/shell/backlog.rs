//! Keeps input in order when frames are slow.

use egui::{Context, Event};

/// Events that wait for a later frame.
///
/// egui sums up a frame's events, which loses their order: a quick drag and the key after it
/// would be seen as a key and a click. So a frame gets events only up to a change of a button.
#[derive(Default)]
pub(crate) struct Backlog(Vec<Event>);

impl Backlog {
    pub(crate) fn ration(&mut self, ctx: &Context, events: &mut Vec<Event>) {
        self.0.append(events);
        let button = self
            .0
            .iter()
            .position(|event| matches!(event, Event::PointerButton { .. }));
        events.extend(
            self.0
                .drain(..button.map_or(self.0.len(), |index| index + 1)),
        );
        if !self.0.is_empty() {
            ctx.request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, PointerButton, Pos2};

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
}
