//! Tilesets that belong to the game, and changing them later.

use std::sync::Arc;

use jumpline_level::files::Disk;

use super::*;

const FIRST: Option<[u32; 4]> = Some([0, 0, 16, 16]);

#[test]
fn a_games_tileset_joins_a_map_in_the_step_that_first_paints_with_it() {
    for tool in [Key::B, Key::L, Key::U, Key::F] {
        let mut s = game(&[]);
        let before = s.bytes();
        s.click_label("Tilesets panel");
        s.take_first_tile("rock");
        s.key(tool);
        s.press([8.0, 8.0]);
        s.move_to([40.0, 8.0]);
        s.key(Key::Escape);
        s.release();
        assert!(s.steps().is_empty() && s.bytes() == before, "{tool:?}");
        for _ in 0..2 {
            s.frames(30);
            s.drag([8.0, 8.0], [40.0, 8.0]);
            assert_eq!(
                (places(s.level(), 3), s.steps().len()),
                (vec![FIRST; 3], 1),
                "{tool:?}"
            );
            s.undo();
            assert_eq!(s.bytes(), before, "{tool:?}");
        }
    }
}

#[test]
fn the_tiles_in_hand_go_along_into_a_room_that_lacks_their_tileset() {
    let world = br#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 0, "y": -640}]}"#;
    let other = map(&format!(
        r#"<tileset firstgid="1" name="own" tilewidth="16" tileheight="16"><image source="art/rock.png"/></tileset>{}"#,
        ground("", &[])
    ));
    let mut s = game(&[
        ("game/game.toml", b"levels = ['all.world']\n"),
        ("game/all.world", world),
        ("game/b.tmx", other.as_bytes()),
    ]);
    s.click_label("Tilesets panel");
    s.take_first_tile("rock");
    s.click([8.0, 8.0]);
    s.click([8.0, -40.0]);
    assert!(s.level().path().ends_with("b.tmx"));
    s.look_from([200.0, 120.0]);
    s.click([8.0, 8.0]);
    let gid = s.level().layers()[0].tiles().unwrap().get(0, 0);
    assert_eq!(
        (gid.0, s.level().tile(gid).unwrap().tileset().name()),
        (17, "rock")
    );
    assert_eq!(s.steps(), ["Paint Tiles"; 2]);
}

/// Both levels have the tiles 0, 5 and 15 of `rock`, and then tile 1 of a tileset that follows it.
fn painted(files: &[(&str, &[u8])]) -> Session {
    let level = map(&format!(
        r#"<tileset firstgid="1" source="art/rock.tsx"/>
        <tileset firstgid="17" name="next" tilewidth="16" tileheight="16"><image source="art/rock.png"/></tileset>{}"#,
        ground("", &[1, 6, 16, 18])
    ));
    let toml =
        b"levels = ['a.tmx', 'b.tmx']\n[[rule]]\ntileset = 'rock'\ntiles = '5'\nrole = 'hazard'\n";
    let own = [
        ("game/a.tmx", level.as_bytes()),
        ("game/b.tmx", level.as_bytes()),
        ("game/game.toml", toml),
    ];
    let mut s = game(&[&own, files].concat());
    s.action(ActionId::TILESET_SETTINGS);
    s.frames(3);
    s
}

fn set(s: &mut Session, fields: &[(&str, &str)]) {
    for (field, value) in fields {
        s.type_into(field, value);
        s.key(Key::Tab);
    }
    s.frames(3);
}

fn saved(s: &Session, name: &str) -> Level {
    Level::load(Arc::new(Disk), &s.dir().join("game").join(name), None).unwrap()
}

#[test]
fn a_new_image_and_cut_keep_what_is_painted_in_every_level_and_undo_whole() {
    let mut s = painted(&[("wide.png", &png(200, 140))]);
    let before = s.game_files();
    set(
        &mut s,
        &[
            ("Width of a tile", "32"),
            ("Height of a tile", "32"),
            ("Margin", "1"),
            ("Spacing", "1"),
            ("Offset y", "3"),
        ],
    );
    s.click_label("Change the image");
    s.select_field("Image");
    s.type_text("wide.png");
    s.frames(3);
    s.scroll_to("Apply");
    s.click_label("Apply");
    assert_eq!(s.steps(), ["Tileset Settings"]);
    s.action(ActionId::SAVE);
    for level in ["a.tmx", "b.tmx"].map(|name| saved(&s, name)) {
        let expected = [
            [1, 1, 32, 32],
            [34, 34, 32, 32],
            [100, 100, 32, 32],
            [16, 0, 16, 16],
        ];
        assert_eq!(places(&level, 4), expected.map(Some));
        let tileset = &level.tilesets()[0].tileset;
        assert!(
            tileset
                .image()
                .unwrap()
                .path()
                .ends_with("game/art/wide.png")
        );
        let ledge = tileset.tile(7).unwrap();
        assert_eq!((ledge.class(), tileset.offset()), ("ledge", [0.0, 3.0]));
        assert_eq!(ledge.shapes()[0].outline.bounds().max, [32.0, 32.0]);
        assert_eq!(level.game().unwrap().rules()[0].tiles, "7".parse().ok());
    }
    s.undo();
    s.action(ActionId::SAVE);
    let after = s.game_files();
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn tiles_that_a_cut_would_lose_are_counted_first() {
    let mut s = painted(&[]);
    set(&mut s, &[("Spacing", "2")]);
    assert!(s.has_label("Painted tiles that fall outside, and will be erased: 2"));
    s.click_label("Apply");
    assert_eq!(
        places(s.level(), 4),
        [FIRST, Some([18, 18, 16, 16]), None, Some([16, 0, 16, 16])]
    );
    let described = s.level().tilesets()[0].tileset.described_tiles();
    assert_eq!(Vec::from_iter(described.map(|it| it.id())), [4]);
}

#[test]
fn another_tab_that_uses_the_tileset_is_closed_before_it_is_renumbered() {
    let mut s = painted(&[]);
    s.click_label("Cancel");
    s.drop_files(&["game/b.tmx"]);
    s.wait_until(|s| s.workspace().tabs().len() == 2);
    s.action(ActionId::TILESET_SETTINGS);
    set(&mut s, &[("Width of a tile", "8")]);
    s.click_label("Apply");
    assert!(s.steps().is_empty());
    s.click_label("Close a.tmx");
    s.wait_until(|s| s.workspace().tabs().len() == 1);
    s.frames(3);
    s.click_label("Apply");
    s.action(ActionId::SAVE);
    assert_eq!(places(&saved(&s, "a.tmx"), 2)[1], Some([8, 16, 8, 16]));
}

#[test]
fn a_tile_gets_properties_of_the_designers_own() {
    let mut s = game(&[]);
    s.click_label("Tilesets panel");
    s.take_first_tile("rock");
    s.action(ActionId::EDIT_TILE);
    s.scroll_to("Add tile property");
    s.click_label("Add tile property");
    s.fill("New property's name", "step");
    s.scroll_to("More for step");
    s.fill("step", "gravel");
    s.click_label("More for step");
    s.type_into("Property name", "footstep");
    s.key(Key::Enter);
    s.action(ActionId::SAVE);
    let tsx = std::fs::read_to_string(s.dir().join("game/art/rock.tsx")).unwrap();
    assert!(
        tsx.contains(r#"name="footstep" value="gravel""#) && tsx.matches("<property ").count() == 1,
        "{tsx}"
    );
    assert_eq!(s.steps().len(), 3);
}
