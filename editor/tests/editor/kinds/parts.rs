use super::*;

#[test]
fn a_plain_solid_shows_no_part_until_one_is_added() {
    let mut session = inspecting(BLOCK);
    assert!(!session.has_label("Vanishes after") && !session.has_label("Fires on"));
    add_part(&mut session, "vanishes");
    add_part(&mut session, "fires on");
    reach(&mut session, "stand");
    reach(&mut session, "touch");
    let values = ["vanish_after", "on"].map(|name| text_of(object(&session, 1), name));
    assert_eq!(values, ["1", "stand"]);
    assert_eq!(session.steps().len(), 4);
}

#[test]
fn a_value_says_where_it_comes_from_and_can_be_reset() {
    let template = r#"<template><object type="crumble" width="128" height="64">
        <properties><property name="return_after" type="float" value="7"/></properties>
        </object></template>"#;
    let map = map_with(r#"<object id="1" template="plank.tx" x="64" y="64"/>"#);
    let files = [
        ("game.toml", "jumpline = 2\nlevels = [\"a.tmx\"]"),
        ("plank.tx", template),
        ("a.tmx", &map),
    ];
    let mut session = Session::with_files(&files.map(|(a, b)| (a, b.as_bytes())), "a.tmx");
    session.click(ON_BLOCK);
    assert!(session.has_label("kind") && session.has_label("template"));
    session.fill("Returns after", "3");
    assert_eq!(text_of(object(&session, 1), "return_after"), "3");
    reach(&mut session, "Reset Returns after to 7, from its template");
    assert_eq!(session.bytes(), map.as_bytes());
}

#[test]
fn a_formula_completes_names_and_shows_its_mistake_as_it_is_typed() {
    let gem = r#"<object id="2" type="key" x="320" y="64" width="32" height="32">
        <properties><property name="flag" value="gems"/></properties></object>"#;
    let mut session = inspecting(&format!("{BLOCK}{gem}"));
    add_part(&mut session, "there when");
    session.type_into("There when", "not ge");
    session.frames(1);
    session.key(Key::Tab);
    session.type_text(" >");
    assert!(has_text(&session, "At character 11"));
    session.type_text(" 2");
    session.key(Key::Enter);
    assert!(!has_text(&session, "At character"));
    assert_eq!(text_of(object(&session, 1), "when"), "not gems > 2");
    assert_eq!(session.steps(), ["Set when"]);

    add_part(&mut session, "tunes");
    session.type_into("Tunes", "gravty = 3");
    assert!(has_text(&session, "did you mean"));
    session.type_into("Tunes", "air_j");
    session.frames(2);
    session.click_label("Complete air_jumps");
    session.type_text(" = 2");
    assert_eq!(text_of(object(&session, 1), "tune"), "air_jumps = 2");
}

#[test]
fn leading_to_an_object_names_it_in_the_same_step() {
    let coin = r#"<object id="2" type="coin" x="320" y="64" width="16" height="16"/>"#;
    let mut session = inspecting(&format!("{BLOCK}{coin}"));
    add_part(&mut session, "leads to");
    reach(&mut session, "Leads to");
    session.click_label("coin 2 at 10, 2");
    assert_eq!(text_of(object(&session, 1), "to"), "#coin_2");
    assert_eq!(object(&session, 2).name, "coin_2");
    assert_eq!(session.steps(), ["Set to"]);
}

#[test]
fn a_layers_condition_goes_for_what_is_on_it() {
    let mut session = inspecting(BLOCK);
    session.click_label("Inspect Layer");
    add_part(&mut session, "there when");
    session.fill("There when", "coins > 1");
    assert_eq!(text_of(object(&session, 1), "when"), "(coins > 1)");
}
