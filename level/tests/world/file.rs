//! The `.world` itself: what is read, what is refused, and what an edit leaves alone.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::edit::Document;
use jumpline_level::files::Memory;
use jumpline_level::text::Encoding;
use jumpline_level::world::{MAX_ROOMS, World, WorldEdit, WorldFile};

use crate::support::*;

const TILED: &str = r#"{
    "maps": [
        {
            "fileName": "a.tmx",
            "height": 80,
            "width": 160,
            "x": 0,
            "y": 0
        }
    ],
    "onlyShowAdjacentMaps": false,
    "type": "world"
}
"#;

fn parse(text: &str) -> WorldFile {
    WorldFile::parse(text.as_bytes(), WORLD.as_ref()).expect("it parses")
}

fn after(text: &str, edit: &WorldEdit) -> String {
    let edited = parse(text).apply(edit).expect("the edit applies");
    String::from_utf8(edited.to_bytes()).expect("it is UTF-8")
}

fn add(room: &str, position: [f64; 2]) -> WorldEdit {
    let (room, size) = (room.into(), [160.0, 80.0]);
    WorldEdit::Add {
        room,
        position,
        size,
    }
}

fn move_to(room: &str, position: [f64; 2]) -> WorldEdit {
    let room = room.into();
    WorldEdit::Move { room, position }
}

fn remove(room: &str) -> WorldEdit {
    WorldEdit::Remove { room: room.into() }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones_and_save_as_they_were() {
    let entries = [
        r#"{"fileName": "sub/b.tmx", "x": 160, "y": 0}"#,
        r#"{"fileName": "sub\\b.tmx", "x": 160.0, "y": -0.0}"#,
        r#"{"fileName": "./sub/../sub/b.tmx", "x": " 160", "y": "0"}"#,
        r#"{"fileName": "sub\/b.tmx", "x": 1.6e2}"#,
        "{ \"FileName\" :\t\"sub/b.tmx\" ,\r\n\"X\":160 , \"note\": {\"x\": [1, \"]\"]} }",
        r#"{"x": 5, "fileName": "sub/b.tmx", "x": 160, "width": null}"#,
    ];
    for entry in entries {
        let text = format!("\r\n{{\"maps\": [{{\"fileName\": \"a.tmx\"}} ,{entry}]}}\r\n\r\n");
        for encoding in [Encoding::Utf8, Encoding::Utf8Bom, Encoding::Utf16Le] {
            let (bytes, map) = (encoding.encode(&text), room(SPAWN));
            let mut files = Memory::from_iter([("a.tmx", &map), ("sub/b.tmx", &map)]);
            files.insert("W.WORLD", &bytes);
            let world = load_from(Arc::new(files), "W.WORLD".as_ref());
            assert_eq!(messages(&world), [""; 0], "{entry}");
            let second = &world.rooms()[1];
            assert_eq!(second.path, Path::new("sub/b.tmx"), "{entry}");
            assert_eq!(second.position, [160.0, 0.0], "{entry}");
            assert_eq!(world.file().to_bytes(), bytes);
            let stay = world.file().apply(&move_to("sub/b.tmx", [160.0, 0.0]));
            assert!(stay.unwrap().is_same(world.file()), "{entry}");
        }
    }
}

#[test]
fn what_is_no_world_is_refused_with_its_place() {
    let many = format!(r#"{{"maps": [{}0]}}"#, "0,".repeat(MAX_ROOMS));
    for (text, expected) in [
        ("", "w.world:1:1: this is not JSON"),
        (
            "{\"maps\": [\n {\"é\": 1,}]}",
            "w.world:2:10: this is not JSON",
        ),
        ("{} {}", "w.world:1:4: this is not JSON"),
        ("\n[]", "w.world:2:1: a world must be a JSON object"),
        (
            r#"{"type": "map"}"#,
            "w.world:1:10: its type is \"map\", so this is not a world",
        ),
        (r#"{"maps": {}}"#, "w.world:1:10: `maps` must be a list"),
        (&many, "the number of rooms is over the limit of 10000"),
        (&"[".repeat(100_000), "this is not JSON"),
    ] {
        let error = WorldFile::parse(text.as_bytes(), WORLD.as_ref()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn patterns_that_take_too_many_rooms_are_refused() {
    let mut files = Memory::from_iter((0..=MAX_ROOMS).map(|x| (format!("r_{x}_0.tmx"), "")));
    files.insert(WORLD, by_pattern());
    let error = World::load(Arc::new(files), WORLD.as_ref(), None).unwrap_err();
    assert!(error.cause().contains("limit of 10000"), "{error}");
}

#[test]
fn an_edit_changes_only_its_own_bytes_in_the_style_of_their_neighbours() {
    let [a, b] = [r#"{"fileName":"a.tmx","x":0}"#, r#"{"fileName":"b.tmx"}"#];
    let first = WorldEdit::PutFirst {
        room: "b.tmx".into(),
    };
    for (before, edit, expected) in [
        (
            TILED.replace('\n', "\r\n"),
            move_to("./a.tmx", [-16.2, 0.0]),
            TILED.replace("x\": 0", "x\": -16").replace('\n', "\r\n"),
        ),
        (
            r#"{"maps": [{"y": 1, "fileName": "a.tmx", "own": true}], "z": 1.50}"#.into(),
            add("é\".tmx", [3.0, 4.0]),
            r#"{"maps": [{"y": 1, "fileName": "a.tmx", "own": true}, {"y": 4, "fileName": "é\".tmx", "x": 3}], "z": 1.50}"#.into(),
        ),
        (
            format!("{{\"maps\":[ {a},\n\t{b} ]}}"),
            move_to("b.tmx", [0.0, 7.0]),
            format!("{{\"maps\":[ {a},\n\t{{\"fileName\":\"b.tmx\",\"y\":7}} ]}}"),
        ),
        (
            format!("{{\"maps\":[{a}, {b}]}}"),
            remove("a.tmx"),
            format!("{{\"maps\":[{b}]}}"),
        ),
        (
            format!("{{\"maps\":[{a}, {b}]}}"),
            first,
            format!("{{\"maps\":[{b}, {a}]}}"),
        ),
        (
            "{\r\n\t\"type\": \"world\"\r\n}".into(),
            add("a.tmx", [0.0; 2]),
            (TILED.replace("    \"onlyShowAdjacentMaps\": false,\n", ""))
                .trim_end()
                .replace("    ", "\t")
                .replace('\n', "\r\n"),
        ),
    ] {
        assert_eq!(after(&before, &edit), expected);
    }
}

#[test]
fn a_new_world_is_written_as_tiled_writes_one() {
    let empty = WorldFile::new(WORLD.as_ref());
    let one = empty.apply(&add("a.tmx", [0.0; 2])).unwrap();
    assert_eq!(one.to_bytes(), TILED.as_bytes());
    let two = one.apply(&add("b.tmx", [160.0, 0.0])).unwrap();
    let back = two.apply(&remove("b.tmx")).unwrap();
    assert_eq!(back.to_bytes(), one.to_bytes());
    let back = back.apply(&remove("a.tmx")).unwrap();
    assert_eq!(back.to_bytes(), empty.to_bytes());
}

#[test]
fn edits_that_make_no_sense_are_refused() {
    for (edit, expected) in [
        (add("./a.tmx", [0.0; 2]), "has the room ./a.tmx already"),
        (add("b.world", [0.0; 2]), "a world cannot be a room"),
        (add(" ", [0.0; 2]), "needs a file name"),
        (move_to("a.tmx", [f64::NAN, 0.0]), "over the limit"),
        (move_to("a.tmx", [2e9, 0.0]), "over the limit"),
        (move_to("b.tmx", [0.0; 2]), "has no room b.tmx"),
        (remove("b.tmx"), "has no room b.tmx"),
    ] {
        let error = parse(TILED).apply(&edit).unwrap_err();
        assert!(error.cause().contains(expected), "{error}");
    }
}

#[test]
fn random_edits_leave_a_file_that_reads_back_as_it_is_held() {
    let names = [
        "r_0_0.tmx",
        "r_1_0.tmx",
        "r_2_0 (a|b).tmx",
        "a.tmx",
        "s/r_3_0.tmx",
    ];
    let files = Memory::from_iter(names.map(|name| (name, "")));
    let mut random = fastrand::Rng::with_seed(7);
    for start in [TILED, "{}", &by_pattern()].repeat(20) {
        let mut file = parse(start);
        for _ in 0..20 {
            let [room, to] = [(); 2].map(|()| names[random.usize(..names.len())].to_owned());
            let position = [(); 2].map(|()| f64::from(random.i8(..)));
            let edit = match random.u8(..4) {
                0 => add(&room, position),
                1 => move_to(&room, position),
                2 => remove(&room),
                _ => WorldEdit::PutFirst { room: room.clone() },
            };
            let Ok(edited) = file.apply(&edit) else {
                continue;
            };
            let rooms = edited.rooms(&files).unwrap();
            let read = WorldFile::parse(&edited.to_bytes(), file.path()).unwrap();
            assert_eq!(read.rooms(&files).unwrap(), rooms);
            let places_of = |file: &WorldFile, name: &str| {
                let all = file.rooms(&files).unwrap().into_iter();
                Vec::from_iter(all.filter(|it| it.name == name).map(|it| it.position))
            };
            let expected = match edit {
                WorldEdit::Remove { .. } => Vec::new(),
                WorldEdit::PutFirst { .. } => places_of(&file, &room),
                _ => vec![position],
            };
            assert_eq!(places_of(&edited, &room), expected, "{edit:?}");
            assert!(to == room || places_of(&edited, &to) == places_of(&file, &to));
            file = edited;
        }
    }
}

#[test]
fn a_world_in_another_folder_names_the_same_rooms_unless_it_has_patterns() {
    let moved = |text: &str| Document::from(parse(text)).moved_to("sub/x.world".as_ref());
    let expected = TILED.replace("a.tmx", "../a.tmx");
    assert_eq!(moved(TILED).unwrap().to_bytes(), expected.as_bytes());
    let error = moved(&by_pattern()).unwrap_err();
    assert!(error.cause().contains("must stay in the folder"), "{error}");
}
