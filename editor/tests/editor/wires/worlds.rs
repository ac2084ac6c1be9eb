//! Wires, flags and kinds that several rooms share.

use egui::{Key, Pos2};
use jumpline::ActionId;

use super::part;
use crate::support::Session;
use crate::support::keep::{amend, keep_files, post};

const KEY: [f64; 2] = [-56.0, 152.0];
const LOCK: [f64; 2] = [392.0, 152.0];
const PORTAL: [f64; 2] = [488.0, 152.0];
const ARRIVAL: [f64; 2] = [56.0, 536.0];

impl Session {
    /// The wires that are neither selected nor pointed at.
    fn plain_wires(&self) -> Vec<&[Pos2]> {
        self.painted_lines(2.5 * 0.6)
    }

    fn wire_between(&self, from: [f64; 2], to: [f64; 2]) -> Option<&[Pos2]> {
        let is_at = |end: Pos2, at| end.distance(self.on_screen(at)) < 1.0;
        let mut wires = self.plain_wires().into_iter();
        wires.find(|line| is_at(line[0], from) && is_at(line[line.len() - 1], to))
    }

    fn click_screen(&mut self, at: Pos2) {
        self.point_at(at);
        self.button(egui::PointerButton::Primary, true);
        self.release();
    }
}

#[test]
fn wires_between_rooms_are_drawn_and_can_be_cut_from_any_room() {
    let mut session = Session::keep(&[]);
    session.key(Key::W);
    let cases = [
        (KEY, LOCK, 1, "flag", "key_2"),
        (PORTAL, ARRIVAL, 2, "to", ""),
    ];
    for (from, to, id, property, after) in cases {
        let middle = session.wire_between(from, to).expect("a wire")[12];
        session.click_screen(middle);
        session.point_at(Pos2::ZERO);
        assert_eq!(part(session.room_level("east.tmx"), id, property), after);
        assert_eq!(session.wire_between(from, to), None);
    }
    assert_eq!(session.steps(), ["Cut wire"; 2]);
}

#[test]
fn a_wire_to_a_room_out_of_view_ends_at_its_name() {
    let mut session = Session::keep(&[]);
    session.enter("west.tmx");
    session.look([-160.0, 96.0], 2.0);
    let [wire] = session.plain_wires()[..] else {
        panic!("only the key's wire has an end in view");
    };
    let end = wire[wire.len() - 1];
    assert!(end.x > session.editor().canvas_rect().right() - 20.0);
    assert!(session.painted_text("to east")[0].distance(end) < 30.0);
}

#[test]
fn from_afar_one_wire_stands_for_all_between_two_rooms() {
    let more = [
        ("west", post(5, "key", 16, "")),
        ("east", post(5, "lock", 240, "")),
    ];
    let mut session = Session::keep(&more);
    assert_eq!(session.plain_wires().len(), 5);
    session.look([160.0, 190.0], 0.2);
    assert_eq!(session.plain_wires().len(), 2);
}

#[test]
fn a_new_flag_is_free_in_every_room() {
    let pair = post(5, "switch", 32, "") + &post(6, "gate", 256, "");
    let mut session = Session::keep(&[
        ("hall", pair),
        ("attic", post(5, "gate", 32, "flag: switch_2")),
    ]);
    session.key(Key::W);
    session.drag_world([40.0, 150.0], [264.0, 150.0]);
    assert_eq!(part(session.room_level("hall.tmx"), 6, "flag"), "switch_3");
}

#[test]
fn the_panel_lists_the_uses_in_all_rooms_and_goes_to_them() {
    let mut session = Session::keep(&[]);
    session.click_label("Flags panel");
    for (room, verb) in [("west", "sets"), ("east", "reads")] {
        let file = format!("{room}.tmx");
        let title = session.room_level(&file).object_by_id(1).unwrap().title();
        session.click_label(&format!("{title} in {room} {verb} it"));
        assert_eq!(session.current_room(), file);
        let selected = session.tab().selected().next().unwrap();
        assert_eq!(
            (selected.id, selected.bounds.center()),
            (1, session.tab().camera.center)
        );
    }
}

#[test]
fn a_flag_is_renamed_in_every_room_in_one_step_unless_any_has_the_name() {
    let mut session = Session::keep(&[("attic", post(5, "gate", 32, "flag: taken"))]);
    let flags =
        |it: &Session| ["west.tmx", "east.tmx"].map(|room| part(it.room_level(room), 1, "flag"));
    session.click_label("Flags panel");
    session.fill("Flag name", "taken");
    assert!(session.has_label("There is a flag `taken` in attic.tmx already."));
    session.fill("Flag name", "gold");
    assert_eq!(flags(&session), ["gold"; 2]);
    assert_eq!(session.steps(), ["Rename flag key"]);
    session.undo();
    assert_eq!(flags(&session), ["key"; 2]);
}

#[test]
fn a_flag_of_the_game_is_renamed_in_a_world_that_is_not_open() {
    let mut files = keep_files(&[]);
    amend(
        &mut files,
        "game.toml",
        "\"]\n",
        "\", \"other.tmx\"]\n[flag.key]\nshow = true\n",
    );
    files.push((
        "other.tmx".into(),
        crate::support::map_with(&post(1, "key", 64, "")),
    ));
    let mut session = Session::in_keep(&files, "other.tmx");
    session.click_label("Flags panel");
    session.fill("Flag name", "gold");
    session.action(ActionId::SAVE);
    session.wait_until(|it| it.workspace().documents().modified().next().is_none());
    for room in ["west.tmx", "east.tmx"] {
        assert!(
            std::fs::read_to_string(session.dir().join(room))
                .unwrap()
                .contains("gold")
        );
    }
}

#[test]
fn a_kind_is_renamed_in_every_room_in_one_step() {
    let mut files = keep_files(&["west", "vault"].map(|room| (room, post(5, "gem", 16, ""))));
    amend(
        &mut files,
        "game.toml",
        "\"]\n",
        "\"]\n[kind.gem]\nlike = \"coin\"\n",
    );
    let mut session = Session::in_keep(&files, "keep.world");
    session.click_label("Kinds panel");
    session.fill("Name of the kind", "ruby");
    assert_eq!(session.steps(), ["Rename kind gem"]);
    for room in ["west.tmx", "vault.tmx"] {
        assert_eq!(
            session.room_level(room).object_by_id(5).unwrap().class,
            "ruby"
        );
    }
}
