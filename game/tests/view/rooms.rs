//! The picture of a world, as the player goes from room to room.

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;
use jumpline_game::view::Scene;
use jumpline_game::{Input, Stage, StageOptions, State, draw, problems, replay, step};
use jumpline_level::files::Memory;
use jumpline_level::level::Point;
use jumpline_physics::Buttons;

use crate::screen::{Screen, count};
use crate::support::{BLUE, GREEN, RED, SOLID, WHITE, png};
use crate::worlds::{self, Room};

const BLACK: [u8; 4] = [0, 0, 0, 255];

fn load(rooms: &[Room], more: Vec<(String, Vec<u8>)>) -> Stage {
    let files = Arc::new(Memory::from_iter(
        worlds::files(rooms).into_iter().chain(more),
    ));
    let game = Some(Path::new("game.toml"));
    Stage::load(files, Path::new("w.world"), game, &StageOptions::default()).expect("a world")
}

fn colored(color: [u8; 4], room: Room) -> Room {
    Room { color, ..room }
}

struct Game {
    stage: Stage,
    state: State,
    scene: Scene,
    screen: Screen,
    inputs: Vec<Input>,
}

impl Game {
    fn new(rooms: &[Room]) -> Self {
        Self::of(load(rooms, Vec::new()))
    }

    fn of(stage: Stage) -> Self {
        let (state, mut screen) = (State::start(&stage), Screen::new([320, 192], 1.0));
        screen.blends = true;
        Self {
            scene: Scene::new(&stage, &state),
            inputs: Vec::new(),
            stage,
            state,
            screen,
        }
    }

    fn hold(&mut self, keys: Buttons, ticks: u32) {
        for _ in 0..ticks {
            let mut events = Vec::new();
            step(&self.stage, &mut self.state, keys.into(), &mut events);
            self.scene.tick(&self.stage, &self.state, &events);
            self.inputs.push(keys.into());
        }
    }

    /// Holds the keys up to the tick that changes the room.
    fn leave(&mut self, keys: Buttons) {
        let room = self.state.room();
        let mut ticks = 0..900;
        while self.state.room() == room {
            assert!(
                ticks.next().is_some(),
                "stuck at {:?}",
                self.state.position().px()
            );
            self.hold(keys, 1);
        }
    }

    fn picture(&mut self, alpha: f32) -> RgbaImage {
        (self.screen).frame(|painter, rect| _ = self.scene.paint(painter, rect, &self.stage, alpha))
    }

    /// The middle of the picture, in the world.
    fn camera(&self, alpha: f32) -> Point {
        let shot = self.scene.director().shot(alpha);
        let shift = self.stage.between(shot.room, self.stage.room_id()).px();
        [shot.center[0] + shift[0], shot.center[1] + shift[1]]
    }

    /// How many images are on the graphics card, once all that is near is there.
    fn settled_images(&mut self) -> usize {
        self.picture(1.0);
        while !self.scene.is_ready_for_next_rooms() {
            self.picture(1.0);
        }
        self.screen.live_images()
    }
}

fn start() -> Room {
    colored(RED, Room::new("a", [0, 0])).with("spawn", [200, 160, 0, 0], &[])
}

#[test]
fn the_camera_slides_to_the_next_room_in_every_direction_with_both_in_their_places() {
    let shaft = |room: Room| {
        room.with("ladder", [192, 0, 16, 192], &[])
            .with("one_way", [0, 160, 320, 8], &[])
    };
    for (keys, at) in [
        (Buttons::RIGHT, [320, 0]),
        (Buttons::LEFT, [-320, 0]),
        (Buttons::UP, [0, -192]),
        (Buttons::DOWN, [0, 192]),
    ] {
        let first = shaft(Room::empty("a", [0, 0])).with("spawn", [200, 160, 0, 0], &[]);
        let mut game = Game::new(&[
            colored(RED, first),
            colored(GREEN, shaft(Room::empty("b", at))),
        ]);
        assert_eq!(count(&game.picture(1.0), GREEN), 0);
        game.leave(keys);
        assert_eq!(game.camera(0.0), [160.0, 96.0], "{at:?}");
        game.hold(keys, 5);

        let (picture, center) = (game.picture(1.0), game.camera(1.0));
        let corner = [center[0] - 160.0, center[1] - 96.0];
        for (x, y, pixel) in picture.enumerate_pixels() {
            let [x, y] = [f64::from(x) + corner[0], f64::from(y) + corner[1]];
            let is_in = |[left, top]: [i32; 2]| {
                (-1.0..321.0).contains(&(x - f64::from(left)))
                    && (-1.0..193.0).contains(&(y - f64::from(top)))
            };
            let is_misplaced = pixel.0 == RED && !is_in([0, 0]) || pixel.0 == GREEN && !is_in(at);
            assert!(!is_misplaced && pixel.0 != BLACK, "{pixel:?} at {x}, {y}");
        }
        let seen = [RED, GREEN].map(|color| count(&picture, color));
        assert!(
            seen.iter().all(|&pixels| pixels > 15_000),
            "{seen:?} towards {at:?}"
        );
        game.hold(keys, 25);
        assert_eq!(
            game.camera(1.0),
            [f64::from(at[0] + 160), f64::from(at[1] + 96)]
        );
        assert_eq!(count(&game.picture(1.0), RED), 0);
    }
}

#[test]
fn stepping_to_and_fro_over_an_edge_never_jolts_the_picture_or_changes_the_run() {
    let mut game = Game::new(&[start(), colored(GREEN, Room::new("b", [320, 0]))]);
    game.leave(Buttons::RIGHT);
    let mut dice = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let (room, mut overshoot) = (game.state.room(), dice.u32(1..12));
        let keys = [Buttons::RIGHT, Buttons::LEFT][room.index()];
        while overshoot > 0 {
            let before = game.camera(1.0);
            game.hold(keys, 1);
            let (from, to) = (game.camera(0.0), game.camera(1.0));
            assert!((from[0] - before[0]).abs() < 1e-6 && (to[0] - from[0]).abs() < 32.0);
            overshoot -= u32::from(game.state.room() != room);
        }
        assert_eq!(count(&game.picture(0.5), BLACK), 0);
    }
    let run = game.inputs.iter().copied().collect();
    assert_eq!(replay(&game.stage, &run), game.state);
}

#[test]
fn the_player_is_drawn_whole_and_in_one_place_across_the_change_of_coordinates() {
    let mut game = Game::new(&[start(), colored(GREEN, Room::new("b", [320, 0]))]);
    let color = draw::palette::PLAYER.channels();
    game.hold(Buttons::RIGHT, 15);
    let whole = count(&game.picture(1.0), color);
    game.leave(Buttons::RIGHT);
    for alpha in [0.0, 0.5, 1.0] {
        let (picture, left) = (game.picture(alpha), game.camera(alpha)[0] - 160.0);
        let columns = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == color);
        let columns = Vec::from_iter(columns.map(|(x, ..)| f64::from(x) + left));
        assert!(
            columns.iter().all(|x| (x - 320.0).abs() < 10.0),
            "at {alpha}"
        );
        assert!(
            alpha == 0.0 || columns.len().abs_diff(whole) < whole / 5,
            "at {alpha}"
        );
    }
}

#[test]
fn a_room_smaller_than_the_view_has_only_black_around_it() {
    let small = |name, x| Room {
        size: [8, 6],
        // Its floor reaches far out of it.
        ..Room::empty(name, [x, 0]).with("solid", [-100, 80, 400, 100], &[])
    };
    let first = colored(RED, small("a", 0)).with("spawn", [64, 80, 0, 0], &[]);
    let mut game = Game::new(&[first, colored(GREEN, small("b", 128))]);
    for (own, other) in [(RED, GREEN), (GREEN, RED)] {
        game.hold(Buttons::NONE, 45);
        let picture = game.picture(1.0);
        assert_eq!(count(&picture, BLACK), 320 * 192 - 128 * 96);
        assert!(count(&picture, own) > 9000 && count(&picture, SOLID) > 0);
        assert_eq!(count(&picture, other), 0);
        if own == RED {
            game.leave(Buttons::RIGHT);
            assert_eq!(
                count(&game.picture(1.0), GREEN),
                0,
                "it must not pop into sight"
            );
            game.hold(Buttons::RIGHT, 10);
        }
    }
}

#[test]
fn a_backdrop_keeps_its_own_pace_through_a_slide() {
    let backdrop =
        r#"<imagelayer parallaxx="0.5" offsetx="100"><image source="post.png"/></imagelayer>"#;
    let second = Room {
        head: backdrop.into(),
        ..Room::new("b", [320, 0])
    };
    let post = vec![("post.png".into(), png(2, 8, |_, _| WHITE))];
    let mut game = Game::of(load(&[start(), second], post));
    game.leave(Buttons::RIGHT);
    game.hold(Buttons::RIGHT, 8);
    for _ in 0..6 {
        game.hold(Buttons::RIGHT, 4);
        let center = game.scene.director().shot(1.0).center[0];
        let drawn = game
            .picture(1.0)
            .pixels()
            .position(|it| it.0 == WHITE)
            .expect("the post");
        assert!(
            (drawn as f64 - (260.0 - center / 2.0)).abs() <= 1.0,
            "{drawn} from {center}"
        );
    }
}

#[test]
fn a_door_and_a_respawn_in_another_room_fade_through_black() {
    let first = start().with("door", [192, 128, 16, 32], &[("to", "b.tmx#sensor")]);
    let second = Room::new("b", [5000, 900])
        .with("sensor", [40, 128, 16, 32], &[])
        .with("hazard", [120, 144, 16, 16], &[]);
    let mut game = Game::new(&[first, colored(BLUE, second)]);
    game.hold(Buttons::NONE, 2);
    for (keys, from, to) in [(Buttons::UP, RED, BLUE), (Buttons::RIGHT, BLUE, RED)] {
        game.leave(keys);
        assert!(count(&game.picture(0.0), from) > 40_000);
        game.hold(Buttons::NONE, 5);
        assert_eq!(count(&game.picture(1.0), BLACK), 320 * 192);
        game.hold(Buttons::NONE, 15);
        assert!(count(&game.picture(1.0), to) > 40_000);
    }
}

#[test]
fn sparks_stay_behind_but_a_last_word_is_heard_out() {
    let first = start().with("key", [306, 146, 12, 12], &[("say", "Found it")]);
    let quiet = start().with("sensor", [306, 146, 12, 12], &[]);
    let [mut with_key, mut without] = [first, quiet].map(|first| {
        let mut game = Game::new(&[first, Room::new("b", [320, 0])]);
        game.leave(Buttons::RIGHT);
        game.hold(Buttons::RIGHT, 8);
        game
    });
    assert!(with_key.picture(1.0) == without.picture(1.0));
    assert_eq!(
        with_key.scene.director().speech().expect("speech").lines(),
        ["Found it"]
    );
}

#[test]
fn a_platform_is_drawn_by_the_clock_of_its_room() {
    let second = || {
        let path = r#"<object id="9" x="100" y="40"><polyline points="0,0 150,0"/></object>
            <object id="10" type="solid" x="100" y="40" width="32" height="8"><properties>
            <property name="path" type="object" value="9"/></properties></object>"#;
        let mut room = Room::new("b", [320, 0]);
        room.objects.push(path.into());
        room
    };
    let [early, late] = [0, 77].map(|wait| {
        let mut game = Game::new(&[start(), second()]);
        game.hold(Buttons::NONE, wait);
        game.leave(Buttons::RIGHT);
        game.hold(Buttons::RIGHT, 40);
        game.picture(0.5)
    });
    assert!(early == late);
    assert!(early[(102, 44)].0 != SOLID && (110..290).any(|x| early[(x, 44)].0 == SOLID));
}

#[test]
fn art_is_ready_before_its_room_is_entered_and_let_go_far_behind() {
    let with_art = |index: i32| Room {
        head: format!(r#"<imagelayer><image source="{index}.png"/></imagelayer>"#),
        ..Room::new(&format!("r{index}"), [index * 320, 0])
    };
    let mut rooms = Vec::from_iter((0..12).map(with_art));
    rooms[0] = with_art(0).with("spawn", [200, 160, 0, 0], &[]).with(
        "door",
        [0, 128, 16, 32],
        &[("to", "r11.tmx#solid")],
    );
    let art = (0..12).map(|index| (format!("{index}.png"), png(8, 8, |_, _| WHITE)));
    let mut game = Game::of(load(&rooms, art.collect()));
    assert_eq!(
        game.settled_images(),
        3,
        "its own, the next room's and that behind the door"
    );
    for _ in 0..9 {
        game.leave(Buttons::RIGHT);
        let uploads = game.screen.uploads;
        game.hold(Buttons::RIGHT, 40);
        assert_eq!(count(&game.picture(1.0), WHITE), 64);
        assert_eq!(game.screen.uploads, uploads);
        // Three rooms, one that was near before, and the one that a death goes back to.
        assert!(game.settled_images() <= 5);
    }
}

#[test]
fn bad_music_in_any_room_is_a_problem_that_names_the_room() {
    let playing = |name, x, file| Room {
        head: format!(
            r#"<properties><property name="music" type="file" value="{file}"/></properties>"#
        ),
        ..Room::new(name, [x, 0])
    };
    let rooms = [
        start(),
        playing("b", 320, "bad.ogg"),
        playing("c", 640, "good.ogg"),
        playing("d", 960, "lost.ogg"),
    ];
    let good = include_bytes!("../../../assets/sounds/jump.ogg").to_vec();
    let stage = load(
        &rooms,
        vec![
            ("bad.ogg".into(), b"OggS?".into()),
            ("good.ogg".into(), good),
        ],
    );
    let problems = problems::of_world_music(stage.rooms().expect("a world"));
    assert_eq!(problems.len(), 2, "{problems:?}");
    for (problem, [room, file]) in problems
        .iter()
        .zip([["b.tmx", "bad.ogg"], ["d.tmx", "lost.ogg"]])
    {
        assert!(
            problem.is_error()
                && problem.message.starts_with(room)
                && problem.message.contains(file)
        );
    }
}

#[test]
fn a_thumbnail_shows_the_whole_room_small() {
    let stage = load(&[start()], Vec::new());
    let small = draw::thumbnail(stage.level(), stage.level().bounds(), [20, 12]);
    assert_eq!([small[(3, 3)].0, small[(3, 11)].0], [RED, SOLID]);
}
