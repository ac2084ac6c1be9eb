use egui::{Key, Modifiers, PointerButton, vec2};
use jumpline_level::document::{Shape, Value};
use jumpline_level::level::Role;

use super::*;
use jumpline::{ActionId, ToolId};

const TWO: [[u32; 4]; 2] = [[64, 64, 128, 64], [256, 128, 96, 64]];

fn first_selected() -> Session {
    let mut session = solids(&TWO);
    session.click([128.0, 96.0]);
    session
}

#[test]
fn an_exact_position_can_be_typed_and_nonsense_cannot() {
    let mut session = first_selected();
    session.fill("X", "100.5");
    for nonsense in ["NaN", "inf", "wide"] {
        session.fill("Y", nonsense);
    }
    assert_eq!(corner(&session, 1), [100.5, 64.0]);
    assert_eq!(session.steps(), ["Set position"]);
}

#[test]
fn one_field_sets_many_objects_even_to_the_value_that_the_first_has() {
    let mut session = solids(&TWO);
    session.chord(Modifiers::COMMAND, Key::A);
    session.fill("Width", "128");
    assert_eq!(
        [1, 2].map(|id| object(&session, id).size),
        [[128.0, 64.0]; 2]
    );
    assert_eq!(session.steps().len(), 1);
}

#[test]
fn dragging_a_number_is_one_step_and_escape_reverts_it() {
    for escape in [false, true] {
        let mut session = first_selected();
        let start = session.position_of("X");
        session.point_at(start);
        session.button(PointerButton::Primary, true);
        for distance in [10.0, 20.0, 30.0] {
            session.point_at(start + vec2(distance, 0.0));
        }
        assert!(corner(&session, 1)[0] > 64.0);
        if escape {
            session.key(Key::Escape);
        }
        session.release();
        assert_eq!(session.steps().len(), usize::from(!escape));
        assert_eq!(corner(&session, 1)[0] == 64.0, escape);
    }
}

#[test]
fn letters_typed_in_a_field_are_not_shortcuts() {
    let mut session = first_selected();
    session.key(Key::F2);
    session.frames(1);
    for key in [Key::R, Key::O, Key::Delete] {
        session.key(key);
    }
    session.type_text("ledge");
    session.key(Key::Enter);
    let solid = object(&session, 1);
    assert_eq!(
        (solid.name.as_str(), solid.role, session.workspace().tool()),
        ("ledge", Role::Solid, ToolId::SELECT)
    );
}

#[test]
fn text_goes_to_the_object_that_it_was_typed_for() {
    let mut session = first_selected();
    session.click_label("Name");
    session.type_text("first");
    session.click([300.0, 160.0]);
    assert_eq!(
        [1, 2].map(|id| object(&session, id).name.as_str()),
        ["first", ""]
    );
    assert_eq!(selected_ids(&session), [2]);
}

#[test]
fn the_checkbox_makes_a_solid_one_way_and_a_class_changes_its_role() {
    let mut session = first_selected();
    session.click_label("One-way");
    assert_eq!(object(&session, 1).role, Role::OneWay);
    session.undo();
    session.fill("Class", "hazard");
    assert_eq!(object(&session, 1).role, Role::Hazard);
}

#[test]
fn a_solid_is_given_a_path_and_a_speed_and_loses_them_again() {
    let mut session = first_selected();
    session.click_label("Add a path");
    session.fill("Speed", "90");
    session.click_label("Loop");
    let travel = session.level().travel(object(&session, 1)).unwrap();
    assert_eq!((travel.speed, travel.looped), (90.0, true));
    session.action(ActionId::REMOVE_PATH);
    assert!(object(&session, 1).properties.is_empty());
    assert_eq!(count(&session), 2);
}

fn add_property(session: &mut Session, button: &str, name: &str, kind: &str) {
    session.click_label(button);
    session.type_text(name);
    session.click_label(kind);
}

#[test]
fn a_property_of_every_type_can_be_added_and_saved() {
    let kinds = [
        ("Text", "string"),
        ("Integer", "int"),
        ("Number", "float"),
        ("Switch", "bool"),
        ("Colour", "color"),
        ("File", "file"),
        ("Object", "object"),
        ("Class", "class"),
        ("List", "list"),
    ];
    let mut session = first_selected();
    for (kind, written) in kinds {
        add_property(&mut session, "Add property", "own", kind);
        let saved =
            jumpline_level::document::Map::parse(&session.bytes(), session.tab().path()).unwrap();
        let properties = &saved.object_by_id(1).unwrap().properties;
        assert_eq!(properties.get("own").unwrap().type_name(), written);
        session.undo();
    }
}

#[test]
fn a_property_is_edited_renamed_and_removed() {
    let mut session = first_selected();
    add_property(&mut session, "Add property", "lives", "Integer");
    session.fill("lives", "3");
    session.click_label("More for lives");
    session.fill("Property name", "hearts");
    assert_eq!(object(&session, 1).property("hearts"), Some(&Value::Int(3)));
    session.click_label("More for hearts");
    session.click_label("Remove");
    assert!(object(&session, 1).properties.is_empty());
}

#[test]
fn a_class_property_of_the_map_has_members() {
    let mut session = Session::new();
    add_property(&mut session, "Add property", "wind", "Class");
    add_property(&mut session, "Add member", "force", "Number");
    session.fill("force", "2.5");
    let Some(Value::Class(wind)) = session.level().map().properties().get("wind") else {
        panic!("wind is not a class");
    };
    assert_eq!(wind.get("force"), Some(&Value::Float(2.5)));
}

#[test]
fn a_signs_words_are_one_step() {
    let mut session = Session::new();
    session.click_label("Place Sign");
    session.click([200.0, 200.0]);
    session.click_label("Sign text");
    session.chord(Modifiers::COMMAND, Key::A);
    for word in ["Mind ", "<the> ", "gap"] {
        session.type_text(word);
    }
    session.click_label("Inspector panel");
    assert!(
        matches!(&only_selected(&session).shape, Shape::Text(text) if text.text == "Mind <the> gap")
    );
    assert_eq!(session.steps(), ["Place sign", "Edit sign"]);
}

#[test]
fn widening_the_level_on_the_left_carries_objects_and_paths_and_the_view() {
    let mut session = Session::with_map(&map_with(MOVER));
    let (before, on_screen) = (
        session.bytes(),
        session.editor().to_screen(corner(&session, 1)),
    );
    session.click_label("Resize the level");
    session.fill("Left", "20");
    session.frames(2);
    assert_eq!(session.level().map().header().width, 60);
    assert_eq!(
        [corner(&session, 1), corner(&session, 2)],
        [[768.0, 256.0], [832.0, 288.0]]
    );
    assert_eq!(session.editor().to_screen(corner(&session, 1)), on_screen);
    session.undo();
    assert_eq!(session.bytes(), before);
}

#[test]
fn the_tables_rows_have_fields_that_set_and_unset_them() {
    let speed = Value::Float(0.0);
    for (mode, class, label, name) in [
        ("platformer", "spring", "Speed", "speed"),
        ("blobs", "blob", "Velocity Y", "vy"),
    ] {
        let thing =
            format!(r#"<object id="1" type="{class}" x="64" y="64" width="64" height="64"/>"#);
        let mode = format!(
            r#"<properties><property name="mode" value="{mode}"/></properties><objectgroup"#
        );
        let mut session = Session::with_map(&map_with(&thing).replace("<objectgroup", &mode));
        session.click([96.0, 96.0]);
        session.fill(label, "0");
        assert_eq!(object(&session, 1).property(name), Some(&speed), "{class}");
        session.click_label(&format!("Unset {label}"));
        assert_eq!(object(&session, 1).property(name), None, "{class}");
    }
}

#[test]
fn the_map_and_a_layer_have_fields_from_the_table() {
    let mut session = first_selected();
    let layer = object(&session, 1).layer;
    session.click_label("Inspect Layer");
    session.click_label("Foreground");
    session.click_label("Inspect Level");
    session.fill("Music", "dusk.ogg");
    let map = session.level().map();
    let foreground = map.layer(layer).unwrap().properties.get("foreground");
    assert_eq!(foreground, Some(&Value::Bool(true)));
    let music = Value::File("dusk.ogg".into());
    assert_eq!(map.properties().get("music"), Some(&music));
}
