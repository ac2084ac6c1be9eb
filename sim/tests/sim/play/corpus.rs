//! Other games' maps play with the built-in rules alone.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use jumpline_sim::{Input, Run, Stage, StageOptions, Status, replay};

/// Each platformer, and the floor under its spawn if it has one.
#[rustfmt::skip]
const FLOORS: &[(&str, Option<f64>)] = &[
    ("arcade/tmx_maps/level_1", None),
    ("arcade/tmx_maps/level_2", None),
    ("arcade/tmx_maps/map", None),
    ("arcade/tmx_maps/map2_level_1", None),
    ("arcade/tmx_maps/map2_level_2", None),
    ("arcade/tmx_maps/map_with_ladders", None),
    ("arcade/tmx_maps/map_with_custom_hitboxes", None),
    ("bevy-ecs-tiled/demo_platformer/demo", Some(512.0)),
    ("jelly-jumper/tilemaps/level1", Some(448.0)),
    ("leap/assets/tiles/map_everything", Some(400.0)),
    ("leap/assets/tiles/map_ladders", Some(160.0)),
    ("leap/assets/tiles/map_menu", Some(176.0)),
    ("melonjs/data/map/map1", Some(980.0)),
    ("phaser-tilemap-posts/post-2/assets/tilemaps/platformer-simple", Some(224.0)),
    ("phaser-tilemap-posts/post-2/assets/tilemaps/platformer", Some(224.0)),
    ("phaser-tilemap-posts/post-4/assets/tilemaps/simple-map", None),
    ("phaser-tilemap-posts/post-4/assets/tilemaps/simple-map-collision-mapped", None),
    ("phaser-tilemap-posts/post-5/assets/tilemaps/level", Some(384.0)),
    ("tiled/examples/sticker-knight/map/sandbox", Some(991.0)),
    ("tiled/examples/sticker-knight/map/sandbox2", Some(448.0)),
    ("tiled/examples/forest/forest", None),
];

#[test]
#[ignore = "needs JUMPLINE_CORPUS"]
fn the_player_comes_to_rest_on_the_right_floor() {
    let corpus =
        std::env::var_os("JUMPLINE_CORPUS").expect("JUMPLINE_CORPUS names a folder of maps");
    let mut idle = Run::default();
    idle.push(Input::default(), 180);
    let mut wrong = Vec::new();
    for (name, floor) in FLOORS {
        let level = Level::load(
            Arc::new(Disk),
            &Path::new(&corpus).join(format!("{name}.tmx")),
            None,
        )
        .unwrap();
        let state = replay(
            &Stage::new(&level, &StageOptions::default()).unwrap(),
            &idle,
        );
        let feet = state.position().y.px();
        let rests = state.status() == Status::Playing && state.velocity().y.px() == 0.0;
        if !rests || floor.is_some_and(|floor| floor != feet) {
            wrong.push(format!("{name}: {:?} at {feet}", state.status()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
