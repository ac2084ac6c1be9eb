//! A game in progress, as its player sees it.

use image::RgbaImage;
use jumpline_game::view::Scene;
use jumpline_game::{Stage, StageOptions, State, step};

use crate::screen::{Screen, count};
use crate::support::{GREEN, RED, TILESET, WHITE, layer, level_with, object, run, stage};

const PLAYER: [u8; 4] = [0x58, 0xd6, 0x8d, 255];

fn after(stage: &Stage, keys: &str, alpha: f32, window: [u32; 2]) -> RgbaImage {
    let mut state = State::start(stage);
    let mut scene = Scene::new(stage, &state);
    for input in run(keys).inputs() {
        let mut events = Vec::new();
        step(stage, &mut state, input, &mut events);
        scene.tick(stage, &state, &events);
    }
    Screen::new(window, 1.0).frame(|painter, rect| {
        scene.paint(painter, rect, stage, alpha);
    })
}

/// The first column and the number of rows that have this colour.
fn left_and_height(picture: &RgbaImage, color: [u8; 4]) -> (Option<u32>, usize) {
    let left = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == color)
        .map(|(x, ..)| x)
        .min();
    (
        left,
        picture
            .rows()
            .filter(|row| row.clone().any(|pixel| pixel.0 == color))
            .count(),
    )
}

fn room(spawn_y: i32) -> Stage {
    let objects = [
        object("solid", [0, 288, 320, 32]),
        object("spawn", [100, spawn_y, 0, 0]),
    ];
    stage(
        [10, 10],
        &objects,
        &[
            ("preset", "classic"),
            ("view_width", "320"),
            ("view_height", "320"),
        ],
    )
}

#[test]
fn the_player_is_drawn_between_ticks_and_scaled_by_whole_numbers() {
    let at = |alpha, window| left_and_height(&after(&room(288), "2 right", alpha, window), PLAYER);
    assert_eq!(at(0.5, [320, 320]), (Some(94), 32));
    assert_eq!(at(1.0, [320, 320]), (Some(96), 32));
    assert_eq!(at(1.0, [700, 680]), (Some(30 + 2 * 96), 64));
}

#[test]
fn a_longer_fall_squashes_the_player_more() {
    let height_on_landing = |spawn_y| {
        let stage = room(spawn_y);
        let recording = jumpline_game::Recording::of(&stage, &run("90"));
        let landing = recording
            .trail()
            .iter()
            .position(|point| point.grounded)
            .unwrap();
        left_and_height(
            &after(&stage, &landing.to_string(), 1.0, [320, 320]),
            PLAYER,
        )
        .1
    };
    let (short, long) = (height_on_landing(260), height_on_landing(40));
    assert!(long < short && short < 32, "{long} and {short}");
}

/// A floor, with the spawn at x = 24.
fn with_art(body: &str, files: &[(&str, &[u8])]) -> Stage {
    let ground = [
        object("solid", [0, 224, 400, 16]),
        object("spawn", [24, 224, 0, 0]),
    ]
    .concat();
    let body = format!(r#"{TILESET}<objectgroup>{ground}</objectgroup>{body}"#);
    Stage::new(
        &level_with(r#"width="25" height="15""#, &body, files),
        &StageOptions::default(),
    )
    .expect("a stage")
}

#[test]
fn coins_vanish_when_taken_whether_cells_or_objects() {
    let cells = "0,0,0,0\n".repeat(13) + "0,0,0,2";
    let object = r#"<objectgroup><object type="coin" gid="3" x="80" y="224"/></objectgroup>"#;
    let stage = with_art(&(layer(r#"name="Coins""#, &cells) + object), &[]);
    let left = |keys| [GREEN, RED].map(|color| count(&after(&stage, keys, 1.0, [400, 240]), color));
    assert_eq!(
        [left("1"), left("20 right\n40"), left("90 right")],
        [[256, 256], [0, 256], [0, 0]]
    );
}

#[test]
fn a_mover_is_drawn_at_its_tick_even_when_it_began_out_of_sight() {
    let mover = r#"<objectgroup><object id="9" x="0" y="0"><polyline points="0,0 -900,0"/></object>
        <object type="solid" gid="2" x="900" y="32"><properties><property name="path" type="object" value="9"/>
        <property name="speed" type="float" value="600"/></properties></object></objectgroup>"#;
    let picture = after(&with_art(mover, &[]), "70", 0.5, [400, 240]);
    assert_eq!(left_and_height(&picture, GREEN), (Some(205), 16));
}

#[test]
fn the_games_tileset_gives_a_sprite_for_each_pose_and_foreground_hides_it() {
    let poses = r#"<tileset name="p" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="1" type="Idle"/><tile id="2" type="run"/><tile id="3" type="jump"/></tileset>"#;
    let files: [(&str, &[u8]); 2] = [
        ("game.toml", b"[player]\ntileset = 'p.tsx'"),
        ("p.tsx", poses.as_bytes()),
    ];
    let stage = with_art("", &files);
    // With no `fall` tile, a fall shows `jump`.
    for (keys, color) in [
        ("1", GREEN),
        ("9 right", RED),
        ("15 jump", WHITE),
        ("35 jump", WHITE),
    ] {
        assert_eq!(
            count(&after(&stage, keys, 1.0, [400, 240]), color),
            256,
            "{keys}"
        );
    }
    let curtain = r#"<objectgroup><properties><property name="foreground" type="bool" value="true"/></properties>
        <object gid="3" x="0" y="224" width="24" height="32"/></objectgroup>"#;
    assert_eq!(
        count(
            &after(&with_art(curtain, &files), "1", 1.0, [400, 240]),
            GREEN
        ),
        128
    );
}
