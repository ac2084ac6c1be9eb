//! A world as the shipped program plays it: its saves, its music and its map.

use std::fs;

use jumpline_level::formula::Flag;

use super::*;
use crate::program::map::WorldMap;

#[path = "../../../../tests/common/worlds.rs"]
pub(super) mod fixture;
use fixture::Room;

fn playing_music(file: &str, room: Room) -> Room {
    let head =
        format!(r#"<properties><property name="music" type="file" value="{file}"/></properties>"#);
    Room { head, ..room }
}

/// From left to right: the spawn, a room with music, a checkpoint and then a key, and spikes in a
/// room with music. The goal is to the left of the spawn.
fn rooms() -> Vec<Room> {
    vec![
        (Room::new("hall", [0, 0]).with("spawn", [280, 160, 0, 0], &[])).with(
            "goal",
            [8, 128, 16, 32],
            &[],
        ),
        playing_music("cave.ogg", Room::new("cave", [320, 0])),
        (Room::new("camp", [640, 0]).with("checkpoint", [40, 136, 16, 24], &[])).with(
            "key",
            [150, 146, 12, 12],
            &[],
        ),
        playing_music("boss.ogg", Room::new("lair", [960, 0])).with(
            "hazard",
            [100, 144, 16, 16],
            &[],
        ),
    ]
}

impl Player {
    fn in_world(rooms: &[Room]) -> Self {
        let mut player = Self::of(fixture::files(rooms), tempfile::tempdir().unwrap());
        player.choose("Play");
        player
    }

    fn at_camp() -> Self {
        let mut player = Self::in_world(&rooms());
        player.walk(Key::ArrowRight, |it| it.is_past("camp.tmx", 90.0));
        player
    }

    /// Starts the game again as if it had been killed, with what is on the disk now.
    fn killed(mut self) -> Self {
        while self.harness.state().profile.is_behind() {
            self.harness
                .state_mut()
                .profile
                .write_in_background()
                .unwrap();
        }
        let saves = tempfile::tempdir().unwrap();
        fs::copy(
            self.saves.path().join("save.json"),
            saves.path().join("save.json"),
        )
        .unwrap();
        Self::of(self.files, saves)
    }

    fn updated(self, files: Files) -> Self {
        drop(self.harness);
        Self::of(files, self.saves)
    }

    fn continued(mut self) -> Self {
        self.choose("Continue");
        self
    }

    fn session(&self) -> &Session {
        self.harness.state().session.as_ref().unwrap()
    }

    fn room(&self) -> &str {
        self.session().stage.room_name(self.state().room()).unwrap()
    }

    fn is_past(&self, room: &str, x: f64) -> bool {
        self.room() == room && self.state().position().x.px() > x
    }

    fn keys(&self) -> u32 {
        self.state()
            .platformer()
            .unwrap()
            .flag(&Flag::parse("key").unwrap())
    }

    fn music(&self) -> Option<String> {
        let music = self
            .harness
            .state()
            .game
            .music(self.session().music_level());
        music.map(|path| path.display().to_string())
    }

    fn map(&self) -> &WorldMap {
        self.harness.state().map.as_ref().unwrap()
    }

    fn walk(&mut self, key: Key, is_there: impl Fn(&Self) -> bool) {
        self.harness.key_down(key);
        let mut frames = 0..2000;
        while !is_there(self) {
            assert!(frames.next().is_some(), "stuck in {}", self.room());
            self.harness.step();
        }
        self.harness.key_up(key);
        self.harness.run_steps(10);
    }

    fn open_map(&mut self) {
        self.press(&[Key::Escape]);
        self.choose("Map");
    }
}

#[test]
fn continue_resumes_at_the_checkpoint_and_coming_back_to_it_saves_the_key() {
    let mut player = Player::at_camp();
    player.walk(Key::ArrowRight, |it| it.keys() == 1);
    let mut player = player.killed().continued();
    assert_eq!((player.room(), player.keys()), ("camp.tmx", 0));
    assert_eq!(player.state().position().px(), [48.0, 160.0]);

    player.walk(Key::ArrowRight, |it| it.keys() == 1);
    player.walk(Key::ArrowLeft, |it| !it.is_past("camp.tmx", 48.0));
    let mut player = player.killed().continued();
    player.walk(Key::ArrowRight, |it| it.is_past("camp.tmx", 200.0));
    assert_eq!(
        player.keys(),
        1,
        "it is kept, and is not there to take twice"
    );
    player.open_map();
    assert!(player.sees("Map: Camp, 3 rooms visited"));
}

#[test]
fn quitting_takes_back_neither_time_nor_deaths_and_a_win_clears_the_checkpoint() {
    let mut player = Player::at_camp();
    player.walk(Key::ArrowRight, |it| it.state().deaths() == 1);
    let before = player.session().score();
    let mut player = player.restarted().continued();
    let after = player.session().score();
    assert!((before.ticks..before.ticks + 30).contains(&after.ticks));
    assert_eq!(after.deaths, 1);

    player.walk(Key::ArrowLeft, |it| it.sees("Level complete!"));
    let player_ticks = player.session().age();
    let mut player = player.restarted();
    let best = player.harness.state().profile.save.levels["w.world"];
    assert_eq!((best.ticks, best.deaths), (before.ticks + player_ticks, 1));
    player.choose("Play");
    assert_eq!(player.room(), "hall.tmx");
}

#[test]
fn only_a_confirmed_restart_clears_the_checkpoint() {
    let mut player = Player::at_camp();
    player.press(&[Key::R, Key::R, Key::Enter]);
    player.press(&[Key::Escape]);
    player.harness.get_by_label("Restart level").click();
    player.harness.run_steps(3);
    player.choose("Start again");
    assert!(player.sees("Restart level?"), "a double click is no answer");
    player.choose("Keep playing");
    player.choose("Level select");
    player.choose("01  W");
    assert_eq!(player.room(), "camp.tmx");

    player.press(&[Key::R]);
    player.harness.run_steps(40);
    player.choose("Start again");
    assert_eq!(player.room(), "hall.tmx");
    assert!(!player.killed().sees("Continue"));
}

#[test]
fn after_an_update_the_player_resumes_somewhere_sound_with_what_they_had() {
    let no_checkpoint = || {
        let mut rooms = rooms();
        rooms[2].objects.remove(1);
        fixture::files(&rooms)
    };
    let no_room = || fixture::files(&[&rooms()[..2], &rooms()[3..]].concat());
    let renamed = |mut files: Files| {
        files[0].1 = fixture::GAME.replace("w.world", "new.world").into();
        files[1].0 = "new.world".into();
        files
    };
    for (update, room) in [
        (no_checkpoint(), None),
        (no_room(), Some("hall.tmx")),
        (renamed(fixture::files(&rooms())), Some("camp.tmx")),
        (renamed(fixture::files(&rooms()[..3])), Some("camp.tmx")),
    ] {
        let mut player = Player::at_camp();
        player.walk(Key::ArrowRight, |it| it.keys() == 1);
        player.walk(Key::ArrowLeft, |it| !it.is_past("camp.tmx", 48.0));
        let mut player = player.updated(update).continued();
        player.harness.run_steps(30);
        assert!(room.is_none_or(|room| player.room() == room), "{room:?}");
        assert_eq!((player.keys(), player.state().deaths()), (1, 0), "{room:?}");
        assert!(player.state().is_grounded());
    }
}

#[test]
fn a_checkpoint_that_could_not_be_saved_is_told_of_and_saved_later() {
    let mut player = Player::in_world(&rooms());
    let save = player.saves.path().join("save.json");
    fs::create_dir(&save).unwrap();
    player.walk(Key::ArrowRight, |it| it.is_past("camp.tmx", 90.0));
    let notice = |it: &Player| it.harness.state().notice.clone().map(|(text, _)| text);
    while !notice(&player).is_some_and(|text| text.starts_with("Could not save")) {
        assert!(player.harness.state().profile.is_behind());
        player.harness.step();
    }
    fs::remove_dir(&save).unwrap();
    assert_eq!(player.restarted().continued().room(), "camp.tmx");
}

#[test]
fn music_carries_on_and_after_a_death_or_continue_is_what_played_at_the_checkpoint() {
    assert_eq!(Player::in_world(&rooms()).music(), None);
    let mut player = Player::at_camp();
    assert_eq!(player.music().unwrap(), "cave.ogg");
    player.walk(Key::ArrowRight, |it| it.room() == "lair.tmx");
    assert_eq!(player.music().unwrap(), "boss.ogg");
    let mut player = player.restarted().continued();
    assert_eq!(player.music().unwrap(), "cave.ogg");
    player.walk(Key::ArrowRight, |it| it.state().deaths() == 1);
    player.walk(Key::ArrowUp, |it| it.room() == "camp.tmx");
    assert_eq!(player.music().unwrap(), "cave.ogg");
}

#[test]
fn the_map_shows_the_visited_rooms_to_scale_with_only_the_openings_that_can_be_seen() {
    let mut rooms = rooms();
    // A shaft above the camp, and a secret one above the cave.
    let roofed = |room: &Room| {
        room.clone()
            .with("solid", [0, 0, 100, 16], &[])
            .with("solid", [148, 0, 172, 16], &[])
    };
    rooms[2] = roofed(&rooms[2]);
    rooms[1] = roofed(&rooms[1]).with("secret", [100, 0, 48, 16], &[]);
    rooms.extend([
        Room::empty("attic", [640, -192]),
        Room::empty("vault", [320, -192]),
    ]);
    let mut player = Player::in_world(&rooms);
    player.walk(Key::ArrowRight, |it| it.is_past("camp.tmx", 90.0));
    player.open_map();

    let (shown, chart) = (player.map().rooms_shown(), player.map().chart());
    assert_eq!(shown.len(), 3);
    assert!(
        shown
            .iter()
            .all(|it| (it.aspect_ratio() - 320.0 / 192.0).abs() < 0.01)
    );
    assert!((730.0..760.0).contains(&chart.player.x));
    assert_eq!(chart.checkpoint.unwrap().x, 688.0);
    let unexplored = chart.openings.iter().filter(|it| !it.is_explored);
    let mut lines = Vec::from_iter(unexplored.map(|it| {
        [
            it.line.left(),
            it.line.top(),
            it.line.right(),
            it.line.bottom(),
        ]
    }));
    lines.sort_by_key(|line| line[0] as i32);
    assert_eq!(
        lines,
        [[740.0, 0.0, 788.0, 0.0], [960.0, 16.0, 960.0, 160.0]]
    );
}

/// The map of a world whose every room has been visited.
fn map_of(places: impl Iterator<Item = [i32; 2]>) -> Player {
    let mut rooms = Vec::from_iter(
        places
            .enumerate()
            .map(|(index, at)| Room::new(&format!("r{index}"), at)),
    );
    rooms[0] = rooms[0].clone().with("spawn", [100, 160, 0, 0], &[]);
    let mut player = Player::in_world(&rooms);
    let session = player.harness.state_mut().session.as_mut().unwrap();
    let all = session
        .stage
        .rooms()
        .unwrap()
        .rooms()
        .iter()
        .map(|it| it.id);
    session.journey.as_mut().unwrap().visited.extend(all);
    player.open_map();
    player
}

#[test]
fn rooms_that_overlap_or_lie_far_apart_are_all_readable_on_the_map() {
    let player = map_of(
        [
            [0, 0],
            [320, 0],
            [0, 0],
            [100, 50],
            [90_000, 0],
            [-40_000, 70_000],
        ]
        .into_iter(),
    );
    let shown = player.map().rooms_shown();
    assert_eq!(shown.len(), 6);
    for (index, room) in shown.iter().enumerate() {
        assert!(room.width() > 56.0, "{room:?}");
        assert!(
            shown[..index]
                .iter()
                .all(|other| !other.intersects(room.shrink(0.5)))
        );
    }
}

#[test]
fn keys_a_pad_and_a_finger_all_move_and_zoom_a_large_map() {
    let mut player = map_of((0..400).map(|index| [index % 20 * 320, index / 20 * 192]));
    let own = |player: &Player| player.map().rooms_shown().last().copied();
    let opened = player.map().rooms_shown();
    assert!(opened.len() < 200 && opened[0].width() >= 55.9);
    let home = own(&player).unwrap();

    player.press(&[Key::ArrowRight]);
    assert_ne!(player.map().rooms_shown(), opened);
    player.press_pad(PadButton::Left);
    assert!(own(&player).unwrap().min.distance(home.min) < 0.1);
    player.harness.drag_at(pos2(400.0, 300.0));
    player.harness.hover_at(pos2(390.0, 300.0));
    player.harness.drop_at(pos2(390.0, 300.0));
    player.harness.run_steps(2);
    assert!((own(&player).unwrap().left() - home.left() + 10.0).abs() < 0.1);

    player.choose("Zoom");
    player.press_pad(PadButton::South);
    assert!(player.map().rooms_shown()[0].width() > 270.0);
    player.press(&[Key::Enter]);
    assert_eq!(player.map().rooms_shown().len(), 400);
    player.choose("Back");
    assert!(player.sees("Paused"));
}

#[test]
fn the_frozen_save_resumes_in_the_middle_of_its_world() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../editor/tests/frozen/format-2");
    let files = fs::read_dir(frozen.join("game"))
        .unwrap()
        .flatten()
        .map(|it| {
            let name = it.file_name().into_string().unwrap();
            (name, fs::read(it.path()).unwrap())
        });
    let saves = tempfile::tempdir().unwrap();
    fs::copy(frozen.join("save.json"), saves.path().join("save.json")).unwrap();
    let mut player = Player::of(files.collect(), saves).continued();
    assert_eq!((player.room(), player.keys()), ("camp.tmx", 1));
    let game = player.state().platformer().unwrap();
    assert_eq!(game.flag(&Flag::parse("gems").unwrap()), 1);
    assert_eq!(game.controller().air_jumps_left(), 1);
    player.open_map();
    assert!(player.sees("Map: Camp, 2 rooms visited"));
}
