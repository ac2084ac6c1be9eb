//! The JSON of `jumpline edit`.

use std::path::Path;

use jumpline_level::text::Encoding;

use crate::support::*;

#[test]
fn every_op_writes_what_it_should() {
    let mut documents = documents(EVERYTHING);
    run(&mut documents, EVERY_OP).unwrap();
    let mut written = String::new();
    for document in documents.modified() {
        let name = document.path().file_name().unwrap().display();
        written += &format!(
            "==== {name}\n{}",
            String::from_utf8(document.to_bytes()).unwrap()
        );
    }
    assert!(
        written == include_str!("fixtures/every_op.txt"),
        "it wrote:\n{written}"
    );
    assert_eq!(
        meaning(&parse(text(level(&documents))).unwrap()),
        meaning(level(&documents))
    );
}

#[test]
fn a_list_means_the_same_however_it_was_saved() {
    let plain = r#"[{"op":"set_tile","layer":"Ground","x":2,"y":0,"gid":3}]"#;
    let loose = "\r\n[\r\n\r\n {\"Op\": \"Set_Tile\", \"LAYER\": \"ground\", \"x\": 2.0, \"y\": 0, \"Gid\": 3}\r\n]\r\n";
    for encoding in [Encoding::Utf8Bom, Encoding::Utf16Le] {
        let mut documents = documents(EVERYTHING);
        run(&mut documents, encoding.encode(loose)).unwrap();
        assert_eq!(text(level(&documents)), text(&edited(EVERYTHING, plain)));
    }
}

#[test]
fn a_value_gets_the_type_that_is_meant() {
    for (fields, expected) in [
        (r#""name":"n","value":2"#, "int 2"),
        (r#""name":"n","value":2.0"#, "float 2"),
        (r#""name":"n","value":"2","type":"int""#, "int 2"),
        (r#""name":"n","value":"a.0","type":"file""#, "file a.0"),
        (r#""name":"path","value":3"#, "object 3"),
        (r#""name":"speed","value":2"#, "float 2"),
        (r#""name":"music","value":"b.ogg""#, "file b.ogg"),
        (
            r##""name":"n","value":{"a":[1,{"type":"color","value":"#123456"}]}"##,
            "class {a: [1, #ff123456]}",
        ),
    ] {
        let map = parse(text(&edited(
            EVERYTHING,
            &format!(r#"[{{"op":"set_property",{fields}}}]"#),
        )))
        .unwrap();
        let value = map
            .properties()
            .get(fields.split('"').nth(3).unwrap())
            .unwrap();
        assert_eq!(format!("{} {value}", value.type_name()), expected);
    }
}

#[test]
fn a_refusal_names_the_edit_and_the_field_and_nothing_is_applied() {
    for (edit, cause) in [
        (r#"{"op":"fly"}"#, " (fly): there is no such op"),
        (r#"{"id":1}"#, ": `op` is missing"),
        (
            r#"{"op":"move_object","dx":1}"#,
            " (move_object): `id` is missing",
        ),
        (
            r#"{"op":"move_object","id":1,"dx":"1"}"#,
            " (move_object): `dx`: invalid type: string \"1\", expected a number",
        ),
        (
            r#"{"op":"move_object","id":1,"x":1}"#,
            " (move_object): unknown field `x`",
        ),
        (
            r#"{"op":"move_object","id":1,"dx":1,"DX":2}"#,
            ": `DX` is given twice",
        ),
        (
            r#"{"op":"move_object","id":4,"dx":1}"#,
            " (move_object): there is no object with id 4",
        ),
        (
            r#"{"op":"add_object","x":0,"y":0,"width":-1}"#,
            " (add_object): `width` is -1",
        ),
        (
            r#"{"op":"add_object","x":0,"y":0,"layer":"Ground"}"#,
            " (add_object): the layer \"Ground\" is not an object layer",
        ),
        (
            r#"{"op":"set_object","id":1,"name":"\u0007"}"#,
            " (set_object): XML cannot hold the character U+0007",
        ),
        (
            r#"{"op":"set_tile","layer":"Roof","x":0,"y":0,"gid":1}"#,
            " (set_tile): there is no layer named \"Roof\"",
        ),
        (
            r#"{"op":"set_tile","layer":"Ground","x":3,"y":0,"gid":1}"#,
            " (set_tile): cell 3,0 is outside",
        ),
        (
            r#"{"op":"set_tile","layer":"Ground","x":0.5,"y":0,"gid":1}"#,
            " (set_tile): `x`: invalid type",
        ),
        (
            r#"{"op":"set_property","name":"a","type":"int","value":1.5}"#,
            " (set_property): `value`: 1.5 is not a valid int",
        ),
        (
            r#"{"op":"move_layer","layer":"World","parent":"World","index":0}"#,
            " (move_layer): a group cannot go inside itself",
        ),
        (
            r#"{"op":"add_tileset","source":"no.tsx"}"#,
            " (add_tileset): game/no.tsx: file not found",
        ),
        ("7", ": invalid type: integer `7`, expected an object"),
    ] {
        let mut documents = documents(EVERYTHING);
        let error = run(
            &mut documents,
            format!("[{{\"op\":\"remove_object\",\"id\":4}},\n {edit}]"),
        )
        .expect_err(edit);
        assert!(
            error
                .to_string()
                .starts_with(&format!("edits.json:2:2: edit 2{cause}")),
            "{error}"
        );
        assert!(!documents.is_modified(Path::new(LEVEL)));
    }
}

#[test]
fn an_id_that_two_objects_have_is_not_guessed_at() {
    let mut documents = documents(map_with(
        "",
        "<objectgroup><object id='1'/><object id='1'/></objectgroup>",
    ));
    let error = run(&mut documents, r#"[{"op":"remove_object","id":1}]"#).unwrap_err();
    assert!(error.cause().contains("2 objects have id 1"), "{error}");
}

#[test]
fn the_manual_has_every_op() {
    let manual = include_str!("../../../docs/edits.md");
    let tested = EVERY_OP
        .split("{\"op\":\"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    for op in tested.chain(jumpline_level::game_file::GameEdit::OPS.iter().copied()) {
        assert!(manual.contains(&format!("`{op}`")), "{op}");
    }
}
