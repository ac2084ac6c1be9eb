//! Real platformers, read with the built-in rules alone.

use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::level::{Level, Role};

use crate::common::{corpus, corpus_files};
use crate::support::counts;

/// Each map's counts and its spawn.
#[rustfmt::skip]
const PLATFORMERS: &[(&str, &str, Option<[f64; 2]>)] = &[
    ("arcade/tmx_maps/level_1", "solid=130 hazard=3 coin=15", None),
    ("arcade/tmx_maps/level_2", "solid=271", None),
    ("arcade/tmx_maps/map", "solid=93 coin=4", None),
    ("arcade/tmx_maps/map2_level_1", "solid=127 hazard=4 coin=4", None),
    ("arcade/tmx_maps/map2_level_2", "solid=47 hazard=4 coin=2", None),
    // 50 cells and a moving platform.
    ("arcade/tmx_maps/map_with_ladders", "solid=51 ladder=6 coin=11", None),
    ("arcade/tmx_maps/map_with_custom_hitboxes", "solid=108 coin=6", None),
    ("bevy-ecs-tiled/demo_platformer/demo", "solid=103 hazard=1 spawn=1 enemy=1", Some([-622.935, 428.263])),
    // 701 cells and two moving platforms; 106 spikes, six saws and three axes.
    ("jelly-jumper/tilemaps/level1", "solid=703 one_way=222 hazard=115 ladder=8 spawn=1 coin=63 spring=11 enemy=13 sign=5 path=2", Some([64.0, 448.0])),
    // 1233 cells and two moving platforms.
    ("leap/assets/tiles/map_everything", "solid=1235 one_way=48 hazard=20 ladder=4 spawn=1 goal=3 coin=34", Some([256.0, 384.0])),
    ("leap/assets/tiles/map_ladders", "solid=1836 ladder=1 spawn=1 goal=1 coin=42", Some([720.0, 80.0])),
    ("leap/assets/tiles/map_menu", "solid=1596 spawn=1 goal=2 coin=12", Some([928.0, 160.0])),
    ("melonjs/data/map/map1", "solid=13 one_way=6 spawn=1 goal=1 coin=1", Some([268.5, 981.0])),
    ("phaser-tilemap-posts/post-2/assets/tilemaps/platformer-simple", "solid=99 spawn=1", Some([160.0, 192.0])),
    ("phaser-tilemap-posts/post-2/assets/tilemaps/platformer", "solid=147 hazard=69 spawn=1", Some([160.0, 192.0])),
    ("phaser-tilemap-posts/post-4/assets/tilemaps/simple-map", "solid=118 hazard=116", None),
    ("phaser-tilemap-posts/post-4/assets/tilemaps/simple-map-collision-mapped", "solid=118 hazard=116", None),
    ("phaser-tilemap-posts/post-5/assets/tilemaps/level", "solid=198 hazard=145 spawn=1 goal=1", Some([100.0, 250.0])),
    ("tiled/examples/sticker-knight/map/sandbox", "solid=12 one_way=6 spawn=1 goal=1 coin=6", Some([109.0, 979.5])),
    ("tiled/examples/sticker-knight/map/sandbox2", "solid=24 one_way=8 hazard=4 spawn=1 goal=1 coin=6 enemy=1", Some([352.0, 448.0])),
    ("tiled/examples/forest/forest", "solid=22", None),
];

#[test]
#[ignore = "needs the corpus"]
fn each_platformer_is_read_as_its_own_game_reads_it() {
    let mut wrong = Vec::new();
    for (name, expected, spawn) in PLATFORMERS {
        let level =
            Level::load(Arc::new(Disk), &corpus().join(format!("{name}.tmx")), None).unwrap();
        if (&*counts(&level), level.spawn()) != (expected, *spawn) {
            wrong.push(format!("{name}: {} {:?}", counts(&level), level.spawn()));
        }
        let movers = level.objects_with(Role::Solid).filter(|solid| {
            let layer = &level.layer(solid.layer).unwrap().source().name;
            solid.class.contains("Moving") || layer.contains("Moving")
        });
        wrong.extend(
            movers
                .filter(|mover| level.travel(mover).is_none())
                .map(|m| format!("{name}: {} is still", m.id)),
        );
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_map_loads_with_no_error_unless_it_is_not_orthogonal() {
    for path in corpus_files("tmx") {
        match Level::load(Arc::new(Disk), &path, None) {
            Ok(level) => {
                // The corpus lacks this one tileset.
                let all = level.problems().iter();
                let mut problems =
                    all.filter(|it| !it.message.contains("my_tileset.tsx: file not found"));
                let error =
                    problems.find(|problem| problem.severity == jumpline_level::Severity::Error);
                assert_eq!(error, None, "{}", path.display());
            }
            Err(error) => assert!(error.cause().contains("only orthogonal"), "{error}"),
        }
    }
}
