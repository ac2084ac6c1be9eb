//! Real projects.

use std::fs;
use std::sync::Arc;

use jumpline_game::search::{self, Options};
use jumpline_game::{InRoom, Stage, StageOptions};
use jumpline_level::files::Disk;
use jumpline_level::level::Role;
use jumpline_physics::Vec2;
use serde_json::Value;
use tempfile::TempDir;

use super::load;
use super::project::{assert_draws, picture};
use crate::support::{Ending, import_corpus, jumpline, program};

fn import(sources: &[&str]) -> TempDir {
    let out = TempDir::new().unwrap();
    let ending = Ending::of(
        program(import_corpus())
            .arg("import")
            .args(sources)
            .arg("--out")
            .arg(out.path()),
    );
    assert_eq!(ending.code, Some(0), "{}", ending.errors);
    out
}

#[test]
#[ignore = "needs the import corpus"]
fn each_ldtk_project_draws_as_its_tile_lists_say() {
    let folder = import_corpus().join("ldtk");
    let atlas = image::open(folder.join("atlas/SunnyLand_by_Ansimuz-extended.png")).unwrap();
    for name in ["Typical_2D_platformer_example", "WorldMap_GridVania_layout"] {
        let out = import(&[&format!("ldtk/{name}.ldtk")]);
        let project = fs::read(folder.join(name).with_extension("ldtk")).unwrap();
        let project: Value = serde_json::from_slice(&project).unwrap();
        for level in project["levels"].as_array().unwrap() {
            let path = out.path().join(format!(
                "levels/{}.tmx",
                level["identifier"].as_str().unwrap()
            ));
            assert_draws(&path, &picture(level, &atlas.to_rgba8(), 16));
        }
    }
}

#[test]
#[ignore = "needs the import corpus"]
fn each_ldtk_project_can_be_played_from_one_room_into_another() {
    for name in [
        "Typical_2D_platformer_example",
        "WorldMap_GridVania_layout",
        "SeparateLevelFiles",
    ] {
        let out = import(&[&format!("ldtk/{name}.ldtk")]);
        let path = out.path().join(format!("levels/{name}.world"));
        let stage = Stage::load(Arc::new(Disk), &path, None, &StageOptions::default()).unwrap();
        assert!(stage.is_whole(), "{name}");
        let world = stage.rooms().unwrap();
        let start = world.start().unwrap();
        let mut options = Options::default();
        options.budget = std::time::Duration::from_secs(20);
        let is_reached = world.joins(start).iter().any(|join| {
            let (own, other) = (world.room(start), world.room(join.other));
            let (along, mut point) = (join.side.along(), [0.0; 2]);
            let inward = (other.bounds.center()[1 - along] - join.side.line(own.bounds)).signum();
            point[1 - along] =
                join.side.line(own.bounds) + 12.0 * inward - other.position[1 - along];
            let level = other.level.as_ref().unwrap();
            (join.span[0] as i32 + 8..join.span[1] as i32)
                .step_by(16)
                .any(|at| {
                    point[along] = f64::from(at) + own.position[along] - other.position[along];
                    let [x, y] = point.map(|it| (it / 16.0) as i32);
                    let is_wall = level.layers().iter().any(|layer| {
                        let gid = layer.tiles().map(|grid| grid.get(x, y));
                        gid.and_then(|gid| level.painted_role(layer.key, gid)) == Some(Role::Solid)
                    });
                    let place = InRoom {
                        room: other.id,
                        at: Vec2::from_px(point[0], point[1]),
                    };
                    !is_wall && search::route_to(&stage, place, &options).route().is_some()
                })
        });
        assert!(is_reached, "{name}");
    }
}

#[test]
#[ignore = "needs the import corpus"]
fn real_json_maps_are_the_same_levels_once_imported() {
    let maps = [0, 1, 2].map(|number| format!("sunnyland/assets/maps/level{number}.tmj"));
    let out = import(&maps.each_ref().map(String::as_str));
    for (number, map) in maps.iter().enumerate() {
        let copy = format!("levels/level{number}.tmx");
        assert_eq!(
            load(out.path().join(&copy)).counts(),
            load(import_corpus().join(map)).counts()
        );
        assert!(
            !jumpline(&out, &format!("info {copy}"))
                .out
                .contains("not found")
        );
    }
}
