//! Other people's maps: what is guessed of them, and what Tiled opens although it is odd.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use jumpline_level::document::{Color, Gid, Map};
use jumpline_level::edit::{MapEdit, ObjectRef};
use jumpline_level::files::Memory;
use jumpline_level::level::{Guessed, Level, Outline, Role};
use jumpline_level::world::World;

use crate::support::*;

const FLOOR: &str = r#"<object id="99" type="solid" width="9" height="9"/>"#;

/// A box for each `class` or `class/name`, with ids from 1.
fn boxes(things: &str) -> String {
    let object = |(id, thing): (u32, &str)| {
        let (class, name) = thing.split_once('/').unwrap_or((thing, ""));
        format!(r#"<object id="{id}" type="{class}" name="{name}" x="{id}" width="8" height="8"/>"#)
    };
    objects(
        "o",
        &((1..).zip(things.split(' ')).map(object).collect::<String>() + FLOOR),
    )
}

fn ids_with(level: &Level, role: Role) -> Vec<u32> {
    level.objects_with(role).map(|it| it.id).collect()
}

fn guessed(level: &Level) -> Vec<Guessed> {
    level.guesses().iter().map(|guess| guess.what).collect()
}

#[test]
fn a_weak_guess_yields_to_a_plain_one() {
    for (things, role, expected) in [
        ("sensor/door1 door/door1 end", Role::Goal, &[3][..]),
        ("sensor/door1 Door", Role::Goal, &[2]),
        ("Flag Portal goal", Role::Goal, &[3]),
        ("Door/LevelExit Door", Role::Goal, &[1]),
        ("ExitArrow /finish_line NextLevel", Role::Goal, &[2, 3]),
        ("DoorSwitch /exit_key", Role::Goal, &[]),
        ("SlimeSpawn /entrance PlayerStart", Role::Spawn, &[3]),
        ("/MarioStart", Role::Spawn, &[1]),
    ] {
        assert_eq!(ids_with(&load(&boxes(things)), role), expected, "{things}");
    }
}

#[test]
fn a_weak_guess_comes_back_when_the_plain_one_goes() {
    let level = load(&boxes("Door Exit"));
    let removal = MapEdit::RemoveObject {
        object: ObjectRef::Id(2),
    };
    let without = level.with_map(level.map().apply(&removal).unwrap());
    assert_eq!(ids_with(&without, Role::Goal), [1]);
    assert_eq!(
        ids_with(&without.with_map(level.map().clone()), Role::Goal),
        [2]
    );
}

#[test]
fn in_a_world_a_door_is_no_goal_and_play_starts_at_the_plainest_spawn() {
    let world = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 320}]}"#.into();
    let rooms = [
        ("w.world", world),
        ("a.tmx", map(&boxes("Door Entrance"))),
        ("b.tmx", map(&boxes("Player"))),
    ];
    let world = World::load(Arc::new(Memory::from_iter(rooms)), "w.world".as_ref(), None).unwrap();
    assert_eq!(
        ids_with(world.rooms()[0].level.as_ref().unwrap(), Role::Goal),
        [0; 0]
    );
    assert_eq!(world.room(world.start().unwrap()).name, "b.tmx");
}

#[test]
fn a_level_says_which_of_its_goal_spawn_and_ground_are_guessed() {
    let ground = tileset("") + &layer(r#"name="Ground""#, "", &[1]);
    for (body, expected) in [
        (boxes("spawn goal Spikes"), &[][..]),
        (boxes("spawn Exit"), &[Guessed::Goal]),
        (boxes("Player goal"), &[Guessed::Spawn]),
        (boxes("goal"), &[Guessed::Spawn]),
        (ground + &boxes("spawn goal"), &[Guessed::Ground]),
    ] {
        assert_eq!(guessed(&load(&body)), expected, "{body}");
    }
}

#[test]
fn other_engines_one_ways_and_slopes_are_read_whatever_their_prefix() {
    let ramp = |left: f64, right: f64| {
        let mut points = vec![
            [0.0, 16.0],
            [0.0, 16.0 - left],
            [16.0, 16.0 - right],
            [16.0, 16.0],
        ];
        points.dedup();
        Outline::Polygon(points)
    };
    let full = rect(0.0, 0.0, 16.0, 16.0);
    for (properties, role, outline) in [
        (&[("unisolid", "true")][..], Role::OneWay, full.clone()),
        (
            &[("nez:isOneWayPlatform", "true")],
            Role::OneWay,
            full.clone(),
        ),
        (&[("game.isLadder", "true")], Role::Ladder, full),
        (&[("slope", "0_1")], Role::Solid, ramp(0.0, 16.0)),
        (&[("slope", "1_2")], Role::Solid, ramp(16.0, 8.0)),
        (
            &[("nez:slopeTopLeft", "0"), ("nez:slopeTopRight", "15")],
            Role::Solid,
            ramp(16.0, 1.0),
        ),
    ] {
        let property =
            |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
        let own = String::from_iter(properties.iter().map(property));
        let marked = crate::support::properties("solid=true");
        let tiles = format!(
            r#"<tile id="0"><properties>{own}</properties></tile><tile id="1">{marked}</tile>"#
        );
        let level = load(&(tileset(&tiles) + &layer(r#"name="main""#, "", &[1, 2])));
        let first = &pieces(&level)[0];
        assert_eq!((first.role, &first.outline), (role, &outline), "{own}");
    }
}

#[test]
fn the_art_of_a_layer_of_values_does_not_collide() {
    for stem in ["Collisions", "Walls", "IntGrid"] {
        let named = |name: String, cells| layer(&format!(r#"name="{name}""#), "", &vec![1; cells]);
        let values = layer(&format!(r#"name="{stem}_values" visible="0""#), "", &[1; 8]);
        let art = named(stem.into(), 20) + &named(format!("{stem}_2"), 9);
        assert_eq!(
            counts(&load(&(tileset("") + &values + &art))),
            "solid=8",
            "{stem}"
        );
    }
}

#[test]
fn scenery_is_the_ground_only_where_there_is_nothing_else_to_stand_on() {
    let background = |cells| tileset("") + &layer(r#"name="Background""#, "", &vec![1; cells]);
    let level = load(&background(8));
    assert_eq!(counts(&level), "solid=8");
    assert_problem(&level, &["Background", "taken as the ground"]);
    let ledge = objects("o", r#"<object type="one_way" width="9" height="9"/>"#);
    assert_eq!(counts(&load(&(background(8) + &ledge))), "one_way=1");
    assert_problem(&load(&background(400)), &["Nothing in the level is solid"]);
}

#[test]
fn a_tile_object_with_shapes_is_solid_unless_it_is_a_creature() {
    for (on_tile, expected) in [("", "solid=2"), ("health=3", "solid=1")] {
        let shape = r#"<objectgroup><object width="16" height="8"/></objectgroup>"#;
        let tiles = tileset(&format!(
            r#"<tile id="0">{}{shape}</tile>"#,
            properties(on_tile)
        ));
        let things = objects("Things", &format!(r#"<object gid="1" y="16"/>{FLOOR}"#));
        assert_eq!(counts(&load(&(tiles + &things))), expected);
    }
}

#[test]
fn the_classes_that_mean_nothing_are_counted() {
    let unknown = load(&boxes("rex rex Chest coin Spikes")).unknown_classes();
    assert_eq!(
        Vec::from_iter(unknown),
        [("Chest".into(), 1), ("rex".into(), 2)]
    );
}

#[test]
fn objects_without_ids_are_numbered_and_keep_their_numbers() {
    let text = map(&objects(
        "o",
        r#"<object x="1"/><object id="4"/><object id="0" x="2"/>"#,
    ));
    let read = |bytes: &[u8]| Map::parse(bytes, "a.tmx".as_ref()).unwrap();
    let places = |map: &Map| Vec::from_iter(map.objects().map(|it| (it.id, it.x)));
    let original = read(text.as_bytes());
    assert_eq!(places(&original), [(5, 1.0), (4, 0.0), (6, 2.0)]);

    let nudge = MapEdit::MoveObject {
        object: ObjectRef::Id(5),
        dx: 8.0,
        dy: 0.0,
    };
    let moved = original.apply(&nudge).unwrap().to_bytes();
    assert_eq!(moved, text.replace(r#"x="1""#, r#"x="9""#).as_bytes());
    for id in [4, 5, 6] {
        let fewer = original
            .apply(&MapEdit::RemoveObject {
                object: ObjectRef::Id(id),
            })
            .unwrap();
        assert_eq!(places(&read(&fewer.to_bytes())), places(&fewer));
    }
}

#[test]
fn what_tiled_opens_is_opened_alike() {
    let from_zero = tileset("").replace(r#"firstgid="1""#, r#"firstgid="0""#);
    assert_eq!(load(&from_zero).tile(Gid(1)).unwrap().id(), 1);

    let backwards = r#"<object type="solid" x="40" y="8" width="-30" height="4"/>"#;
    assert_eq!(
        outlines(&load(&objects("o", backwards))),
        [rect(10.0, 8.0, 30.0, 4.0)]
    );

    let named = map("").replace("<map ", r#"<map backgroundcolor="Teal" "#);
    let level = try_load(&named, &[]).unwrap();
    assert_eq!(
        level.map().header().background,
        Some(Color::rgb(0, 128, 128))
    );

    let declared =
        r#"<?xml version="1.0" encoding="ISO-8859-1"?>"#.to_owned() + &map(&objects("é", ""));
    let latin = Vec::from_iter(declared.chars().map(|letter| letter as u8));
    let read = Map::parse(&latin, "a.tmx".as_ref()).unwrap();
    assert_eq!((&*read.layers()[0].name, read.to_bytes()), ("é", latin));
}

#[test]
fn an_embedded_image_is_drawn_and_is_no_dependency() {
    let data = BASE64_STANDARD.encode(png(32, 16, [1, 2, 3, 255]));
    for image in [
        format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#),
        format!(r#"<image source="data:image/png;base64,{data}"/>"#),
    ] {
        let tiles = tileset("").replace(r#"<image source="t.png"/>"#, &image);
        let level = load(&(tiles + &layer(r#"name="Ground""#, "", &[2]) + &boxes("spawn")));
        let tile = level.tile(Gid(2)).unwrap();
        assert_eq!(
            tile.picture().unwrap().image.pixels().unwrap()[(20, 0)].0,
            [1, 2, 3, 255]
        );
        assert_eq!((level.problems(), level.dependencies()), (&[][..], vec![]));
    }
}

#[test]
fn a_layer_whose_class_is_a_role_is_no_guess_and_leaves_a_spike_a_hazard() {
    let things = r#"<object id="1" width="9" height="9"/><object id="2" type="hazard" width="9" height="9"/>"#;
    for (class, is_guess) in [("solid", false), ("Collision", true)] {
        let level = load(&format!(
            r#"<objectgroup name="Ground" class="{class}">{things}</objectgroup>"#
        ));
        assert_eq!(guessed(&level).contains(&Guessed::Ground), is_guess);
        assert_eq!(ids_with(&level, Role::Solid), [1]);
        assert_eq!(ids_with(&level, Role::Hazard), [2]);
    }
}
