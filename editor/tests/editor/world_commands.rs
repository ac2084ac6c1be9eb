//! `info`, `render` and `edit` on a world.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{jumpline, png_from_fn, write};

const WORLD: &str = "{\"maps\": [\r\n\t{\"fileName\": \"a.tmx\", \"width\": 64, \"height\": 32},\r\n\t\
    {\"fileName\": \"s/b.tmx\", \"x\": -64, \"y\": 16, \"width\": 64, \"height\": 32}\r\n]}";
const COLORS: [[u8; 4]; 2] = [[200, 0, 0, 255], [0, 0, 200, 255]];

/// Two rooms of 64 by 32 px, each filled with a colour. The second has the spawn.
fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    write(&folder, "w.world", WORLD);
    let spawn = r#"<object id="2" type="spawn" x="8" y="32"><point/></object>"#;
    for (name, more, color) in [("a", "", COLORS[0]), ("s/b", spawn, COLORS[1])] {
        let picture = name.trim_start_matches("s/");
        let map = format!(
            r#"<map width="8" height="4" tilewidth="8" tileheight="8">
            <imagelayer><image source="{picture}.png"/></imagelayer><objectgroup visible="0" offsety="-4"/>
            <objectgroup><object id="1" type="coin" x="40" width="8" height="8"/>{more}</objectgroup></map>"#
        );
        write(&folder, &format!("{name}.tmx"), map);
        write(
            &folder,
            &format!("{name}.png"),
            png_from_fn(64, 32, |_, _| color),
        );
    }
    folder
}

#[test]
fn info_adds_up_the_rooms_and_lists_each() {
    let folder = folder();
    let report = jumpline(&folder, "info w.world --json").json();
    let summary = ["width", "height", "room", "spawn", "whole"].map(|key| &report[key]);
    assert_eq!(json!(summary), json!([128, 48, "s/b.tmx", [8, 32], true]));
    assert_eq!(report["counts"]["coin"], 2);
    let second = ["room", "x", "y", "joins"].map(|key| &report["rooms"][1][key]);
    assert_eq!(json!(second), json!(["s/b.tmx", -64, 16, ["a.tmx"]]));
    let text = jumpline(&folder, "info w.world").out;
    assert!(text.contains("8, 32 in s/b.tmx"), "{text}");
    assert!(
        text.contains("s/b.tmx: 64 x 32 px at -64, 16; joins a.tmx"),
        "{text}"
    );

    for lost in ["s/b.tmx", "a.tmx"] {
        fs::remove_file(folder.path().join(lost)).unwrap();
        let report = jumpline(&folder, "info w.world --json").json();
        assert_eq!(report["whole"], false);
        assert_eq!(report["problems"][0]["room"], lost);
    }
}

#[test]
fn render_draws_each_room_at_its_place_or_one_alone() {
    let folder = folder();
    let render = |args: &str| {
        let ending = jumpline(&folder, &format!("render {args} out.png"));
        assert_eq!(ending.code, Some(0), "{}", ending.errors);
        image::open(folder.path().join("out.png"))
            .unwrap()
            .into_rgba8()
    };
    // A room's own picture has four more rows, for the layer with an offset.
    let whole = render("w.world");
    assert_eq!(whole.dimensions(), (128, 48));
    let spots = [(64, 0), (63, 15), (63, 16), (127, 31), (127, 32)];
    let expected = [COLORS[0], [0; 4], COLORS[1], COLORS[0], [0; 4]];
    assert_eq!(spots.map(|spot| whole[spot].0), expected);
    assert_eq!(render("w.world --room b.tmx"), render("s/b.tmx"));

    // An infinite map is as large as what is in it, and its picture is made of whole chunks.
    let chunk = r#"<chunk x="-3" y="1" width="1" height="1">1</chunk>"#;
    let infinite = format!(
        r#"<map infinite="1" width="8" height="4" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
        <layer width="8" height="4"><data encoding="csv">{chunk}</data></layer></map>"#
    );
    write(&folder, "i.tmx", infinite);
    write(&folder, "i.world", r#"{"maps": [{"fileName": "i.tmx"}]}"#);
    assert_eq!(render("i.world").into_raw(), COLORS[0].repeat(64));

    write(&folder, "far.world", WORLD.replace("-64", "-100000000"));
    for (args, expected) in [
        ("a.tmx out.png --room a.tmx", "--room is for a world"),
        (
            "w.world out.png --room nowhere",
            "no room nowhere; it has [a.tmx, s/b.tmx]",
        ),
        ("far.world out.png", "draw one room with --room"),
        ("w.world s/b.png", "w.world uses this file"),
    ] {
        let ending = jumpline(&folder, &format!("render {args}"));
        assert_eq!(ending.code, Some(2));
        assert!(ending.errors.contains(expected), "{}", ending.errors);
    }
}

#[test]
fn edit_changes_all_of_a_worlds_files_or_none() {
    let folder = folder();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).ok();
    let edit = |args: &str, edits: &str| {
        write(&folder, "e.json", format!("[{edits}]"));
        jumpline(&folder, &format!("edit {args} e.json")).code
    };
    let rename = r#"{"op": "rename_room", "room": "a.tmx", "to": "new/hall.tmx"}"#;
    let refused = format!(r#"{rename}, {{"op": "remove_object", "room": "b.tmx", "id": 9}}"#);
    assert_eq!(edit("w.world", &refused), Some(2));
    assert_eq!(edit("-o copy.world w.world", rename), Some(2));
    assert_eq!(
        [read("w.world"), read("new/hall.tmx")],
        [Some(WORLD.into()), None]
    );

    let moving = r#"{"op": "move_room", "room": "b.tmx", "y": 8}"#;
    assert_eq!(edit("-o s/copy.world w.world", moving), Some(0));
    let copy = WORLD.replace("16", "8").replace("a.tmx", "../a.tmx");
    assert_eq!(read("s/copy.world"), Some(copy.replace("s/b", "b")));

    assert_eq!(edit("w.world", rename), Some(0));
    let renamed = WORLD.replace("a.tmx", "new/hall.tmx");
    assert_eq!(
        [read("w.world"), read("a.tmx")],
        [Some(renamed.clone()), None]
    );
    assert!(read("new/hall.tmx").unwrap().contains("../a.png"));

    // A room of a listed world that is resized by itself still has its size there.
    write(&folder, "game.toml", "levels = ['w.world']");
    assert_eq!(
        edit("new/hall.tmx", r#"{"op": "resize_map", "right": 1}"#),
        Some(0)
    );
    assert_eq!(read("w.world"), Some(renamed.replacen("64", "72", 1)));
}
