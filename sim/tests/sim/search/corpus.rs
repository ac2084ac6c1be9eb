//! The verdicts on real maps.

use std::path::PathBuf;
use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use jumpline_sim::{Stage, StageOptions};

use super::support::solve;

#[test]
#[ignore = "needs the corpus in JUMPLINE_CORPUS"]
fn the_corpus_platformers_that_have_a_goal_get_their_verdicts() {
    let corpus = PathBuf::from(std::env::var_os("JUMPLINE_CORPUS").expect("JUMPLINE_CORPUS"));
    let maps = [
        ("melonjs/data/map/map1.tmx", "solved"),
        ("leap/assets/tiles/map_everything.tmx", "solved"),
        ("leap/assets/tiles/map_menu.tmx", "solved"),
        ("leap/assets/tiles/map_ladders.tmx", "no_route_found"),
        (
            "phaser-tilemap-posts/post-5/assets/tilemaps/level.tmx",
            "no_route_found",
        ),
        ("tiled/examples/sticker-knight/map/sandbox.tmx", "solved"),
        (
            "tiled/examples/sticker-knight/map/sandbox2.tmx",
            "no_route_found",
        ),
    ];
    for (path, verdict) in maps {
        let level = Level::load(Arc::new(Disk), &corpus.join(path), None).expect(path);
        let stage = Stage::new(&level, &StageOptions::default()).expect(path);
        assert_eq!(solve(&stage).name(), verdict, "{path}");
    }
}
