//! What the levels hold.

use std::collections::BTreeSet;

use jumpline_game::State;
use jumpline_level::level::{Bounds, Role};

use crate::{game, name, stages};

#[test]
fn no_level_has_a_problem_or_a_missing_file() {
    for stage in stages() {
        assert_eq!(stage.all_problems().next(), None, "{}", name(&stage));
        for file in stage.each_room().flat_map(|it| it.level().dependencies()) {
            assert!(file.is_file(), "{}: {}", name(&stage), file.display());
        }
    }
}

#[test]
fn every_kind_in_the_world_has_art_of_its_own() {
    let world = stages().into_iter().find(|it| it.rooms().is_some());
    let (world, game) = (world.expect("a world"), game());
    assert!(world.each_room().count() >= 12);
    for room in world.each_room() {
        let things = room.level().objects().filter(|it| it.tile.is_none());
        for kind in things.filter_map(|it| it.kind.as_ref()) {
            let has_sprite = game.sprites().iter().any(|it| it.key == kind.name);
            assert!(has_sprite, "{}", kind.name);
        }
    }
}

#[test]
fn every_release_of_tiled_places_the_layers_alike() {
    for stage in stages() {
        let text = String::from_utf8(stage.level().map().to_bytes()).unwrap();
        let is_whole = |line: &str| line.contains("offsetx") == line.contains("offsety");
        assert!(
            text.lines().all(is_whole) && !text.contains("parallaxorigin"),
            "{}",
            name(&stage)
        );
    }
}

#[test]
fn the_first_level_keeps_its_measurements() {
    let stage = &stages()[0];
    let level = stage.level();
    assert_eq!(level.bounds(), Bounds::new(0.0, 0.0, 1600.0, 480.0));

    let solids: Vec<_> = level
        .objects_with(Role::Solid)
        .map(|solid| solid.bounds)
        .collect();
    let expected = [
        Bounds::new(0.0, 420.0, 1600.0, 60.0),
        Bounds::new(180.0, 330.0, 180.0, 24.0),
        Bounds::new(480.0, 250.0, 160.0, 24.0),
        Bounds::new(820.0, 350.0, 220.0, 24.0),
    ];
    assert_eq!(solids, expected);
    assert_eq!(level.counts()[&Role::Solid], 4, "scenery must not collide");

    let state = State::start(stage);
    let body = state
        .platformer()
        .expect("a platformer")
        .controller()
        .rect();
    assert_eq!(body.px(), [80.0, 220.0, 24.0, 32.0]);
}

#[test]
fn the_levels_use_every_class_and_move_all_that_can_move() {
    let (mut used, mut moving) = (BTreeSet::new(), BTreeSet::new());
    for stage in stages() {
        let level = stage.level();
        used.extend(level.counts().into_keys());
        let movers = level
            .objects()
            .filter(|object| level.travel(object).is_some());
        moving.extend(movers.map(|object| object.role));
    }
    let still = [
        Role::Ladder,
        Role::Spawn,
        Role::Goal,
        Role::Coin,
        Role::Checkpoint,
        Role::Spring,
        Role::Sign,
    ];
    for role in still {
        assert!(used.contains(&role), "no level has a {role}");
    }
    for role in [Role::Solid, Role::OneWay, Role::Hazard, Role::Enemy] {
        assert!(moving.contains(&role), "no level has a moving {role}");
    }
}
