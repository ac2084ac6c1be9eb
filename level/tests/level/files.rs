//! Tilesets, templates and images: found, missing, odd and reloaded.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::document::{Gid, Value};
use jumpline_level::files::Disk;
use jumpline_level::level::{Level, Role};

use crate::support::*;

const EXTERNAL: &str =
    r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="../t.png"/></tileset>"#;

/// The top left pixel of the first tileset's image, if it can be decoded.
fn first_pixel(level: &Level) -> Option<[u8; 4]> {
    let image = level.tilesets()[0].tileset.image().expect("it has one");
    image.pixels().map(|pixels| pixels.get_pixel(0, 0).0)
}

fn picture(level: &Level, gid: u32) -> Option<[u32; 4]> {
    Some(level.tile(Gid(gid))?.picture()?.rect)
}

#[test]
fn tiles_are_cut_with_margin_and_spacing_but_none_after_the_last() {
    for (attributes, width, gid, expected) in [
        (r#"spacing="1""#, 50, 3, Some([34, 0, 16, 16])),
        (r#"spacing="1""#, 50, 4, Some([0, 17, 16, 16])),
        (r#"margin="1" spacing="2""#, 72, 6, Some([19, 19, 16, 16])),
        (r#"tilecount="4000000000""#, 16, 3, None),
    ] {
        let tileset = tileset("").replace("firstgid", &format!("{attributes} firstgid"));
        let level = load_with(&tileset, &[("t.png", &png(width, 36, [0; 4]))]);
        assert_eq!(picture(&level, gid), expected, "{attributes}");
    }
}

#[test]
fn a_collection_may_have_gaps_in_its_ids() {
    let level = load(
        r#"<tileset firstgid="1" tilecount="2">
             <tile id="2"><image source="t.png"/></tile>
             <tile id="10" x="8" y="4" width="20" height="30"><image source="t.png" width="64" height="64"/></tile>
           </tileset>"#,
    );
    assert_eq!(
        [3, 4, 11].map(|gid| picture(&level, gid)),
        [Some([0, 0, 64, 64]), None, Some([8, 4, 20, 30])]
    );
}

#[test]
fn paths_start_from_the_file_that_names_them_with_either_separator() {
    for source in ["s é/t.tsx", r"s é\t.tsx"] {
        let body = format!(r#"<tileset firstgid="1" source="{source}"/>"#);
        let level = load_with(&body, &[("s é/t.tsx", EXTERNAL.as_bytes())]);
        assert_eq!(
            level.dependencies(),
            ["s é/t.tsx", "t.png"].map(PathBuf::from)
        );
        assert_eq!(picture(&level, 16), Some([48, 48, 16, 16]));
    }
}

#[test]
fn an_instance_inherits_from_its_template_and_tile_with_the_gid_translated() {
    let tile = format!(
        r#"<tile id="2" class="Coin">{}</tile></tileset>"#,
        properties("a=tile b=tile c=tile")
    );
    let template = format!(
        r#"<template><tileset firstgid="1" source="t.tsx"/><object name="n" gid="{}" width="8" height="8">{}</object></template>"#,
        3 | Gid::FLIP_X,
        properties("a=template b=template"),
    );
    let instance = format!(
        r#"<object id="1" template="s/c.tx" x="5" y="9" width="4">{}</object>"#,
        properties("a=own")
    );
    let body =
        tileset("") + r#"<tileset firstgid="101" source="s/t.tsx"/>"# + &objects("o", &instance);
    let tsx = EXTERNAL.replace("</tileset>", &tile);
    let level = load_with(
        &body,
        &[("s/c.tx", template.as_bytes()), ("s/t.tsx", tsx.as_bytes())],
    );
    let object = level.object_by_id(1).unwrap();
    assert_eq!(object.gid, Some(Gid(103 | Gid::FLIP_X)));
    assert_eq!(
        (&*object.name, &*object.class, object.role, object.size),
        ("n", "Coin", Role::Coin, [4.0, 8.0])
    );
    let texts = ["a", "b", "c"].map(|name| object.property(name).and_then(Value::as_str));
    assert_eq!(texts, ["own", "template", "tile"].map(Some));
}

#[test]
fn missing_files_are_named_and_their_cells_still_collide() {
    let body = tileset("").replace("t.png", "gone.png")
        + r#"<tileset firstgid="101" source="gone.tsx"/>"#
        + &layer(r#"name="Ground""#, "", &[5, 150])
        + &objects("o", r#"<object id="1" type="coin" template="gone.tx"/>"#);
    let level = load(&body);
    for file in ["gone.png", "gone.tsx", "gone.tx"] {
        assert_problem(&level, &[file, "not found", "placeholder"]);
    }
    assert_eq!(counts(&level), "solid=2 coin=1");
}

#[test]
fn other_faults_are_named() {
    let spawn = r#"<object type="spawn"/>"#;
    for (body, words) in [
        (String::new(), &["no spawn"][..]),
        (
            tileset("").replace("source=", "format="),
            &["image with no file"],
        ),
        (objects("o", &spawn.repeat(2)), &["2 spawns"]),
        (
            tileset("") + &layer(r#"name="a""#, "", &[17]),
            &["\"a\"", "17", "no tileset"],
        ),
        (
            objects("o", r#"<object id="4" gid="9"/>"#),
            &["Object 4", "no tileset"],
        ),
        (
            objects("o", &properties("role=floor")),
            &["\"o\"", "\"floor\" is not a role"],
        ),
        (layer(r#"id="1""#, "", &[]).repeat(2), &["id", "1"]),
        (
            tileset("").replace(r#"tilewidth="16""#, r#"tilewidth="0""#),
            &["\"t\" cannot be used"],
        ),
    ] {
        assert_problem(&load(&body), words);
    }
}

#[test]
fn what_cannot_be_used_is_refused_by_name() {
    let instance = map(&objects("o", r#"<object template="a.tx"/>"#));
    let external = map(r#"<tileset firstgid="1" source="a.tsx"/>"#);
    for (tmx, file, text, cause) in [
        (
            &instance,
            "a.tx",
            r#"<template><object template="a.tx"/></template>"#,
            "template",
        ),
        (&external, "a.tsx", "<tileset><ima", "a.tsx:1"),
        (&external, "game.toml", "levels = 3", "game.toml:1"),
        (
            &map("").replace("orthogonal", "isometric"),
            "",
            "",
            "is isometric",
        ),
    ] {
        let error = try_load(tmx, &[(file, text.as_bytes())])
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_cycle_through_a_tiles_shape_is_refused() {
    let tsx = EXTERNAL.replace(
        "</tileset>",
        r#"<tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>"#,
    );
    let template =
        r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="1"/></template>"#;
    let body = r#"<tileset firstgid="1" source="s/t.tsx"/>"#;
    let level = load_with(
        body,
        &[("s/t.tsx", tsx.as_bytes()), ("s/a.tx", template.as_bytes())],
    );
    assert_problem(&level, &["a.tx", "template cycle"]);
}

#[test]
fn a_colour_key_is_transparent() {
    for (key, expected) in [("ff00ff", [0; 4]), ("#ff00fe", [255, 0, 255, 255])] {
        let tileset = tileset("").replace("<image", &format!(r#"<image trans="{key}""#));
        let level = load_with(&tileset, &[("t.png", &png(16, 16, [255, 0, 255, 255]))]);
        assert_eq!(first_pixel(&level), Some(expected));
    }
}

#[test]
fn an_unusable_image_is_a_placeholder() {
    let whole = png(64, 64, [1; 4]);
    for (bytes, cause) in [
        (&png(40_000, 1, [0; 4])[..], "limit"),
        (b"text", "not a PNG"),
        (&whole[..whole.len() - 20], "cut short"),
    ] {
        let level = load_with(&tileset(""), &[("t.png", bytes)]);
        assert_problem(&level, &["t.png", cause]);
        assert_eq!(first_pixel(&level), None);
    }
}

#[test]
fn an_animation_loops_through_its_frames() {
    let frames = r#"<tile id="0"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="50"/></animation></tile>"#;
    let tile = load(&tileset(frames)).tile(Gid(1)).unwrap();
    assert_eq!(
        [0, 99, 100, 149, 150].map(|millis| tile.at_time(millis).id()),
        [4, 4, 5, 5, 4]
    );
}

#[test]
fn an_animation_stops_on_a_frame_of_no_duration() {
    let frames = r#"<tile id="0"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="0"/><frame tileid="6" duration="50"/></animation></tile>"#;
    let tile = load(&tileset(frames)).tile(Gid(1)).unwrap();
    assert_eq!(
        [0, 120, 150, 9000].map(|millis| tile.at_time(millis).id()),
        [4, 5, 5, 5]
    );
}

#[test]
fn a_half_written_image_keeps_the_last_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let (tmx, image) = (folder.path().join("a.tmx"), folder.path().join("t.png"));
    fs::write(&tmx, map(&tileset(""))).unwrap();
    fs::write(&image, png(16, 16, [1; 4])).unwrap();
    let mut level = Level::load(Arc::new(Disk), &tmx, None).unwrap();
    let new = png(16, 16, [2; 4]);
    for (bytes, shade, warned) in [(&new[..40], 1, true), (&new, 2, false)] {
        fs::write(&image, bytes).unwrap();
        level = level.reloaded(std::slice::from_ref(&image));
        assert_eq!(first_pixel(&level), Some([shade; 4]));
        let says_so = |problem: &Problem| problem.message.contains("last good");
        assert_eq!(level.problems().iter().any(says_so), warned);
    }
    assert!(
        level
            .reloaded(&[folder.path().join("other.png")])
            .is_same(&level)
    );
}
