//! The Wire tool, and the Flags panel.

mod flags;
mod tiles;
mod worlds;

use egui::Key;
use jumpline::Point;
use jumpline_level::level::Level;

use crate::support::{Session, map_with};

const GAME: &str = "jumpline = 2\ntitle = \"Wired\"\nlevels = [\"level.tmx\", \"other.tmx\"]\n";

/// An object of 64 px, in a row by its id, with properties written as `name: value | name: value`.
fn thing(id: u32, class: &str, properties: &str) -> String {
    let property = |text: &str| {
        let (name, value) = text.split_once(": ")?;
        Some(format!(r#"<property name="{name}" value="{value}"/>"#))
    };
    let properties = String::from_iter(properties.split(" | ").filter_map(property));
    let x = middle(id)[0] - 32.0;
    format!(
        r#"<object id="{id}" type="{class}" x="{x}" y="288" width="64" height="64"><properties>{properties}</properties></object>"#
    )
}

fn middle(id: u32) -> Point {
    [f64::from(id) * 192.0 + 128.0, 320.0]
}

fn wiring(things: &[String]) -> Session {
    let map = map_with(&things.concat());
    let files = [
        ("game.toml", GAME.as_bytes()),
        ("level.tmx", map.as_bytes()),
    ];
    let mut session = Session::with_files(&files, "level.tmx");
    session.key(Key::W);
    session
}

/// A property as the game reads it, or an empty text.
fn part(level: &Level, id: u32, name: &str) -> String {
    let value = level.object_by_id(id).unwrap().parts.get(name);
    value.map(ToString::to_string).unwrap_or_default()
}

impl Session {
    fn wire(&mut self, from: u32, to: u32) {
        self.drag(middle(from), middle(to));
    }

    /// Clicks the top of the arch between two things.
    fn cut(&mut self, from: u32, to: u32) {
        let [from, to] = [from, to].map(|id| self.editor().to_screen(middle(id)));
        let rise = (from.distance(to) * 0.25).min(70.0) * 0.75;
        self.point_at(from.lerp(to, 0.5) - egui::vec2(0.0, rise));
        self.button(egui::PointerButton::Primary, true);
        self.release();
    }
}

#[test]
fn a_wire_writes_what_suits_its_two_ends_in_one_step() {
    #[rustfmt::skip]
    let cases = [
        (("switch", ""), ("gate", ""), ("flag", "switch_2"), ("flag", "switch_2")),
        (("lock", ""), ("key", ""), ("flag", "key_2"), ("flag", "key_2")),
        (("plate", "flag: east"), ("solid", ""), ("flag", "east"), ("when", "east = 0")),
        (("switch", ""), ("cannon", "when: a or b"), ("flag", "switch_2"), ("when", "(a or b) and switch_2")),
        (("switch", ""), ("walker", ""), ("flag", "switch_2"), ("move_when", "switch_2")),
        (("key", ""), ("goal", ""), ("flag", "key_2"), ("needs", "key_2")),
        (("coin", ""), ("gate", ""), ("set", "switch_2 = 1"), ("flag", "switch_2")),
        (("door", ""), ("door", ""), ("to", "#door_2"), ("to", "")),
    ];
    for (from, to, of_from, of_to) in cases {
        let mut session = wiring(&[thing(1, from.0, from.1), thing(2, to.0, to.1)]);
        let before = session.bytes();
        session.wire(1, 2);
        let found =
            [(1, of_from.0), (2, of_to.0)].map(|(id, name)| part(session.level(), id, name));
        assert_eq!(found, [of_from.1, of_to.1], "{from:?} to {to:?}");
        assert_eq!(session.steps(), ["Add wire"]);
        session.undo();
        assert_eq!(session.bytes(), before);
    }
}

#[test]
fn more_wires_leave_the_earlier_ones_working_and_a_cut_takes_only_its_own() {
    let classes = ["switch", "gate", "switch", "gate"];
    let mut session = wiring(&Vec::from_iter(
        (1..).zip(classes).map(|(id, class)| thing(id, class, "")),
    ));
    let flags = |session: &Session| [1, 2, 3, 4].map(|id| part(session.level(), id, "flag"));
    session.wire(1, 2);
    session.wire(3, 2);
    assert_eq!(
        flags(&session),
        ["switch_2", "switch_2", "switch_2", "switch"]
    );
    session.cut(1, 2);
    assert_eq!(
        flags(&session),
        ["switch_3", "switch_2", "switch_2", "switch"]
    );
    session.wire(3, 4);
    session.cut(3, 4);
    assert_eq!(
        flags(&session),
        ["switch_3", "switch_2", "switch_2", "switch_4"]
    );
}

#[test]
fn a_cut_takes_back_what_the_wire_wrote() {
    let cases = [
        (thing(1, "plate", ""), "", "when"),
        (thing(1, "plate", ""), "(a or b) and not c", "when"),
        (thing(1, "portal", ""), "", "to"),
    ];
    for (from, when, property) in cases {
        let mut session = wiring(&[from, thing(2, "solid", &format!("when: {when}"))]);
        let id = if property == "to" { 1 } else { 2 };
        session.wire(1, 2);
        assert_ne!(part(session.level(), id, property), when);
        session.cut(1, 2);
        assert_eq!(part(session.level(), id, property), when);
    }
}

#[test]
fn a_wire_to_nothing_or_one_that_is_cancelled_changes_nothing() {
    let mut session = wiring(&[
        thing(1, "switch", ""),
        thing(2, "gate", ""),
        thing(3, "spawn", ""),
    ]);
    session.drag(middle(1), [500.0, 500.0]);
    session.wire(1, 3);
    session.press(middle(1));
    session.move_to(middle(2));
    session.key(Key::Escape);
    session.release();
    assert!(session.steps().is_empty());
}

#[test]
fn a_wire_marks_a_map_that_had_no_mechanics() {
    let mut session = Session::with_map(&map_with(
        &[thing(1, "coin", ""), thing(2, "solid", "")].concat(),
    ));
    session.key(Key::W);
    session.wire(1, 2);
    assert_eq!(part(session.level(), 2, "when"), "switch_2 = 0");
    assert_eq!(session.steps().len(), 1);
}

#[test]
fn a_selected_switch_has_a_handle_that_drags_a_wire_and_leaves_the_tool_alone() {
    let mut session = wiring(&[thing(1, "switch", ""), thing(2, "gate", "")]);
    session.key(Key::S);
    session.click(middle(1));
    let [x, y] = middle(1);
    session.drag([x + 32.0 + 20.0 / session.tab().camera.zoom, y], middle(2));
    assert_eq!(part(session.level(), 2, "flag"), "switch_2");
    session.drag(middle(2), [middle(2)[0], 100.0]);
    assert_eq!(session.steps().len(), 2);
    assert!(session.level().object_by_id(2).unwrap().bounds.min[1] < 200.0);
}
