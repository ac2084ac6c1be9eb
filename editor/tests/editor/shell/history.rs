//! The History panel.

use egui::Key;

use crate::support::Session;
use jumpline::ActionId;

#[test]
fn the_list_follows_the_current_step() {
    let mut s = Session::new();
    s.action(ActionId::SHOW_HISTORY);
    s.tab_mut().look_at([320.0, 240.0]);
    s.key(Key::R);
    s.drag([256.0, 192.0], [384.0, 224.0]);
    for _ in 0..30 {
        s.key(Key::ArrowRight);
    }
    s.action(ActionId::TOGGLE_ONE_WAY);
    let last = s.steps()[31].to_owned();
    // Only the rows in view are made.
    let ends = |s: &Session| ["As opened", &last].map(|label| s.has_label(label));
    assert_eq!(ends(&s), [false, true]);
    for (action, in_view) in [
        (ActionId::UNDO, [true, false]),
        (ActionId::REDO, [false, true]),
    ] {
        (0..32).for_each(|_| s.action(action));
        assert_eq!(ends(&s), in_view, "{action:?}");
    }
}
