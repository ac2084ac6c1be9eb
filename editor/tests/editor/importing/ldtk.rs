//! LDtk projects.

use std::sync::Arc;

use jumpline::{ActionId, PanelId};
use jumpline_level::document::{Gid, Value as Property};
use jumpline_level::files::Disk;
use jumpline_level::level::Role;
use jumpline_level::world::World;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::load;
use super::project::*;
use crate::support::{Memory, Session, jumpline, write};

fn places(dir: &TempDir) -> Vec<[f64; 2]> {
    let world = World::load(Arc::new(Disk), &dir.path().join("out/levels/p.world"), None);
    world
        .unwrap()
        .rooms()
        .iter()
        .map(|it| it.position)
        .collect()
}

fn two_rooms() -> Value {
    let room = |name, x, class| {
        level(
            name,
            [x, 0],
            vec![
                layer(ENTITIES, json!([entity(class, name, 40, &[])])),
                floor(),
            ],
        )
    };
    project(vec![room("West", -80, "Player"), room("East", 0, "Exit")])
}

#[test]
fn levels_become_rooms_that_can_be_played_across() {
    let (dir, ending) = import(&two_rooms());
    assert_eq!(ending.code, Some(0), "{}", ending.errors);
    assert!(ending.out.contains("2 maps") && ending.out.contains("auto-layer rules of Art"));
    assert_eq!(places(&dir), [[-80.0, 0.0], [0.0, 0.0]]);
    assert_eq!(
        load(dir.path().join("out/levels/West.tmx")).spawn(),
        Some([40.0, 40.0])
    );
    let entry = &jumpline(&dir, "check out --json").json()[0];
    assert_eq!(
        (&entry["verdict"], &entry["problems"]),
        (&json!("solved"), &json!([]))
    );
}

#[test]
fn any_pile_of_tiles_is_drawn_as_its_list_says() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (count, reach) = ([30, 400][seed as usize % 2], [0, 0, 4][seed as usize % 3]);
        let tiles = Value::from_iter((0..count).map(|_| {
            let px = [10, 6].map(|cells| random.i32(0..cells) * 8 + reach * random.i32(-1..=1));
            let src = [(); 2].map(|()| 2 + 9 * random.i32(0..3));
            let alpha = if random.u8(..4) == 0 { 0.6 } else { 1.0 };
            json!({"px": px, "src": src, "f": random.u8(..4), "a": alpha})
        }));
        let mut art = layer(ART, tiles);
        art["__pxTotalOffsetX"] = (seed % 4 / 3 * 3).into();
        let room = level("A", [0, 0], vec![art, floor()]);
        let (dir, ending) = import(&project(vec![room.clone()]));
        assert_eq!(ending.code, Some(0), "{}", ending.errors);
        let atlas = image::open(dir.path().join("atlas.png"))
            .unwrap()
            .into_rgba8();
        let path = dir.path().join("out/levels/A.tmx");
        assert_draws(&path, &picture(&room, &atlas, 8));
        assert_eq!(Vec::from_iter(load(path).counts()), [(Role::Solid, 10)]);
    }
}

#[test]
fn int_grids_collide_by_their_values_in_old_files_as_in_new() {
    let dense = layer(GRID, json!([1, 2, 0, 7]));
    let mut sparse = layer(GRID, Value::Null);
    sparse["intGrid"] =
        json!([{"coordId": 0, "v": 0}, {"coordId": 1, "v": 1}, {"coordId": 3, "v": 6}]);
    for grid in [dense, sparse] {
        let (dir, _) = import(&project(vec![level("A", [0, 0], vec![grid])]));
        let level = load(dir.path().join("out/levels/A.tmx"));
        assert_eq!(
            Vec::from_iter(level.counts()),
            [(Role::Solid, 2), (Role::Ladder, 1)]
        );
    }
}

#[test]
fn entities_keep_their_fields_their_references_and_their_pictures() {
    let to = |iid| json!({"entityIid": iid});
    let mut mob = entity(
        "Enemy",
        "mob",
        20,
        &[
            ("hp", "Int", json!(3)),
            ("loot", "Array<LocalEnum.Item>", json!(["Gold", "Bow"])),
            ("say", "String", json!("<hi>\n&")),
            ("on", "Bool", json!(true)),
            ("friends", "Array<EntityRef>", json!([to("pad"), to("far")])),
            ("patrol", "Array<Point>", json!([{"cx": 6, "cy": 4}])),
        ],
    );
    mob["__tile"] = json!({"tilesetUid": 9, "srcRect": [2, 2, 8, 8]});
    let pad = entity(
        "Teleport",
        "pad",
        70,
        &[("destination", "EntityRef", to("far"))],
    );
    let art = layer(ART, json!([{"px": [0, 0], "src": [11, 11]}]));
    let (dir, ending) = import(&project(vec![
        level(
            "A",
            [0, 0],
            vec![layer(ENTITIES, json!([mob, pad])), art, floor()],
        ),
        level(
            "B",
            [500, 0],
            vec![
                layer(ENTITIES, json!([entity("Exit", "far", 9, &[])])),
                floor(),
            ],
        ),
    ]));
    assert!(
        ending.out.contains("`on` of Enemy is called `ldtk_on`"),
        "{}",
        ending.out
    );
    let level = load(dir.path().join("out/levels/A.tmx"));
    let [mob, pad] = [1, 2].map(|id| level.object_by_id(id).unwrap());
    for (name, value) in [
        ("hp", Property::Int(3)),
        ("loot", "Gold, Bow".into()),
        ("say", "<hi>\n&".into()),
        ("ldtk_on", true.into()),
        ("friends_1", Property::Object(2)),
        ("friends_2", "B.tmx#Exit 1".into()),
    ] {
        assert_eq!(mob.property(name), Some(&value), "{name}");
    }
    assert_eq!(
        (mob.bounds.min, mob.bounds.max),
        ([16.0, 24.0], [24.0, 40.0])
    );
    assert_eq!(mob.tile.as_ref().unwrap().size(), [8.0, 16.0]);
    assert!(level.travel(mob).is_some());
    assert_eq!(pad.kind.as_ref().unwrap().name, "door");
    let first_of_atlas = level.tilesets()[1].first_gid;
    assert!(
        level
            .tile(Gid(first_of_atlas + 4))
            .unwrap()
            .properties()
            .get("Wet")
            .is_some()
    );
    assert_eq!(
        jumpline(&dir, "info out/levels/p.world --json").json()["whole"],
        true
    );
}

#[test]
fn every_layout_keeps_neighbours_joined_and_depths_apart() {
    for (pointer, value, expected) in [
        (
            "/worldLayout",
            json!("LinearHorizontal"),
            [[0.0, 0.0], [80.0, 0.0]],
        ),
        (
            "/worldLayout",
            json!("LinearVertical"),
            [[0.0, 0.0], [0.0, 48.0]],
        ),
        ("/levels/0/worldX", Value::Null, [[0.0, 0.0], [80.0, 0.0]]),
        (
            "/levels/1/worldDepth",
            json!(1),
            [[-80.0, 0.0], [0.0, 176.0]],
        ),
    ] {
        let mut project = two_rooms();
        project["levels"][1]["worldDepth"] = 0.into();
        *project.pointer_mut(pointer).unwrap() = value;
        assert_eq!(places(&import(&project).0), expected, "{pointer}");
    }
    let mut ragged = two_rooms();
    (ragged["levels"][0]["worldX"], ragged["levels"][0]["pxWid"]) = (json!(-77), json!(77));
    assert_eq!(places(&import(&ragged).0), [[-77.0, 0.0], [3.0, 0.0]]);
}

#[test]
fn several_worlds_and_odd_names_stay_inside_the_game() {
    let world = |name| json!({"identifier": name, "levels": [level("../Con", [0, 0], vec![floor()]), level("nul", [80, 0], vec![])]});
    let mut project = project(vec![]);
    project["worlds"] = json!([world("One"), world("../..")]);
    let (dir, ending) = import(&project);
    assert!(ending.out.contains("4 maps"), "{}", ending.errors);
    assert!(dir.path().join("out/levels/One/_nul.tmx").is_file());
    assert_eq!(dir.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_fault_names_its_place_and_nothing_is_written() {
    for (pointer, value, expected) in [
        ("/levels/1/pxWid", json!("wide"), "expected u32"),
        (
            "/levels/1/pxWid",
            json!(4_000_000_000_u32),
            "in the level East, the number of cells along a side",
        ),
        (
            "/levels/1/layerInstances/1/layerDefUid",
            json!(77),
            "in the level East, the layer IntGrid has no definition",
        ),
        (
            "/levels/1",
            json!({"identifier": "Far", "pxWid": 8, "pxHei": 8, "externalRelPath": "far.ldtkl"}),
            "far.ldtkl: file not found",
        ),
        ("/levels", json!([]), "p.ldtk: this project has no levels"),
    ] {
        let mut project = two_rooms();
        *project.pointer_mut(pointer).unwrap() = value;
        let (dir, ending) = import(&project);
        assert_eq!(ending.code, Some(2));
        assert!(ending.errors.contains(expected), "{}", ending.errors);
        assert!(!dir.path().join("out").exists());
    }
    let (dir, _) = import(&two_rooms());
    assert!(
        jumpline(&dir, "import p.ldtk --out out")
            .errors
            .contains("not empty")
    );
    assert!(
        jumpline(&dir, "info p.ldtk")
            .errors
            .contains("jumpline import")
    );
}

#[test]
fn the_window_imports_a_project_and_goes_on_to_its_guesses() {
    let dir = TempDir::new().unwrap();
    write(&dir, "p.ldtk", two_rooms().to_string());
    write(&dir, "other.tmx", crate::support::map_with(""));
    let mut s = Session::on_a_desktop(dir, Some("other.tmx"), &Memory::default());
    s.wait_until(|it| it.workspace().tab().is_some());
    s.action(ActionId::IMPORT_GAME);
    s.fill("An LDtk project, or maps from Tiled", "p.ldtk");
    s.wait_for_label("Import as a new game");
    s.click_label("Import");
    s.wait_for_label("The import is done");
    s.click_label("OK");
    s.wait_until(|it| it.tab().world().is_some());
    s.frames(2);
    assert!(
        s.tab().path().ends_with("p game/levels/p.world") && s.editor().shows(PanelId::GUESSES)
    );
}
