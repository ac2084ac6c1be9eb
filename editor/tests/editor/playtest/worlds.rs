//! Playtests that go from room to room.

use egui::{Key, Modifiers};
use jumpline::ActionId;
use jumpline_game::Status;
use jumpline_game::analysis::GuideKind;
use jumpline_level::level::Role;

use crate::support::Session;
use crate::support::keep::{amend, keep_files, post};

/// West for the key, and then east through the lock and the portal to the goal.
const CLEAR_RUN: &str = "150 left\n700 right\n";

fn files_with_run() -> Vec<(String, String)> {
    let mut files = keep_files(&[]);
    files.push(("keep.run".into(), CLEAR_RUN.into()));
    files
}

/// With the clear run on the timeline, and the playtest stopped.
fn with_a_recording() -> Session {
    let mut session = Session::in_keep(&files_with_run(), "keep.world");
    session.action(ActionId::WATCH_CLEAR_RUN);
    session.key(Key::Escape);
    assert_eq!(session.recording().last().status(), Status::Won);
    session
}

impl Session {
    fn players_room(&self) -> &str {
        &self.world().room(self.state().room()).name
    }

    /// Plays four ticks a frame.
    fn hurry(&mut self) {
        self.key(Key::CloseBracket);
        self.key(Key::CloseBracket);
    }

    fn run_into(&mut self, key: Key, room: &str) {
        let id = self.room(room).id;
        self.hold(key);
        self.play_until(|state| state.room() == id);
        self.let_go(key);
    }

    fn scrub_to_the_end(&mut self) {
        let scrubber = egui_kittest::kittest::Queryable::get_by_label(&self.harness, "Scrubber");
        self.point_at(scrubber.rect().right_center() - egui::vec2(2.0, 0.0));
        self.button(egui::PointerButton::Primary, true);
        self.release();
    }
}

#[test]
fn f5_starts_in_the_current_room_and_only_the_whole_world_gives_a_clear_run() {
    let mut session = Session::keep(&[]);
    session.enter("vault.tmx");
    session.key(Key::F5);
    assert_eq!(session.players_room(), "vault.tmx");
    session.hold(Key::ArrowRight);
    session.play_until(|state| state.status() == Status::Won);
    session.let_go(Key::ArrowRight);
    session.action(ActionId::KEEP_AS_CLEAR_RUN);
    assert!(session.has_notice("must start where the world does"));

    session.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::F5);
    assert_eq!(
        [session.players_room(), session.current_room()],
        ["hall.tmx"; 2]
    );
    session.hurry();
    session.hold(Key::ArrowLeft);
    session.play_until(|state| !state.platformer().unwrap().flags().is_empty());
    session.let_go(Key::ArrowLeft);
    session.run_into(Key::ArrowRight, "vault.tmx");
    session.hold(Key::ArrowRight);
    session.play_until(|state| state.status() == Status::Won);
    session.let_go(Key::ArrowRight);
    session.action(ActionId::KEEP_AS_CLEAR_RUN);
    assert!(session.dir().join("keep.run").is_file());

    session.key(Key::F5);
    assert_eq!(
        session.players_room(),
        "hall.tmx",
        "it starts over where it began"
    );
}

#[test]
fn play_from_the_pointer_starts_in_the_room_under_it() {
    let mut session = Session::keep(&[]);
    session.hover(session.on_canvas([-200.0, 180.0]));
    session.chord(Modifiers::SHIFT, Key::F5);
    assert_eq!(
        [session.players_room(), session.current_room()],
        ["west.tmx"; 2]
    );
    let [x, y] = session.state().position().px();
    assert!((x - 120.0).abs() < 2.0 && y == 176.0, "{x}, {y}");
}

#[test]
fn the_current_room_follows_the_player_with_no_jump_on_screen() {
    let mut session = Session::keep(&[]);
    session.look([160.0, 96.0], 2.0);
    session.key(Key::F5);
    session.hold(Key::ArrowRight);
    let mut before = session.on_screen([320.0, 176.0]);
    for _ in 0..160 {
        session.frames(1);
        assert_eq!(session.current_room(), session.players_room());
        let now = session.on_screen([320.0, 176.0]);
        assert!(now.distance(before) < 60.0, "from {before} to {now}");
        before = now;
    }
    session.let_go(Key::ArrowRight);
    session.key(Key::Escape);
    assert_eq!(session.current_room(), "east.tmx");
    assert_eq!(session.tab().camera.zoom, 2.0);
    assert_eq!(session.tab().camera.center, [160.0, 96.0]);
}

#[test]
fn a_playtest_that_comes_back_leaves_the_view_and_the_selection_as_they_were() {
    let mut session = Session::keep(&[("hall", post(5, "npc", 32, "say: Hello"))]);
    session.click_world([40.0, 150.0]);
    let camera = session.tab().camera;
    session.key(Key::F5);
    session.hurry();
    session.run_into(Key::ArrowRight, "east.tmx");
    session.run_into(Key::ArrowLeft, "hall.tmx");
    session.key(Key::Escape);
    assert_eq!(session.tab().camera, camera);
    assert_eq!(
        Vec::from_iter(session.tab().selected().map(|it| it.id)),
        [5]
    );
}

#[test]
fn scrubbing_goes_to_the_players_room_and_an_edit_elsewhere_changes_the_future() {
    let mut session = with_a_recording();
    session.look([160.0, 96.0], 1.5);
    session.scrub_to_the_end();
    assert_eq!(session.current_room(), "vault.tmx");
    assert!(session.has_label("in vault"));
    assert_eq!(
        session.tab().camera.center,
        [160.0, 96.0],
        "all of the room is in view"
    );

    session.look([160.0, 190.0], 0.4);
    session.enter("west.tmx");
    session.click_world([-56.0, 150.0]);
    session.key(Key::Delete);
    session.frames(2);
    assert_eq!(session.current_room(), "west.tmx");
    assert_eq!(session.players_room(), "east.tmx", "stopped by the lock");
    let parting = session.editor().playtest().parting().unwrap() as usize;
    assert_eq!(
        session.recording().trail()[parting].room,
        session.room("east.tmx").id
    );
    session.wait_until(|it| it.has_problem("keep.run no longer wins"));

    session.key(Key::F7);
    assert_eq!(session.current_room(), "east.tmx");
}

#[test]
fn the_trail_is_in_every_room_and_breaks_at_a_door() {
    let mut session = with_a_recording();
    session.look([160.0, 190.0], 0.4);
    let lines = session.painted_lines(1.5);
    let is_level = |line: &&[egui::Pos2]| line.iter().all(|it| (it.y - line[0].y).abs() < 1.0);
    // The others of this width are wires, which arch, and have 25 points.
    let trail = Vec::from_iter(lines.into_iter().filter(|line| line.len() != 25));
    assert!(trail.iter().all(is_level), "a line joins the two floors");
    assert_eq!(
        session.rooms_under(&trail),
        ["hall.tmx", "west.tmx", "east.tmx", "vault.tmx"]
    );
}

#[test]
fn a_recording_survives_changes_to_the_list_of_rooms() {
    let mut session = Session::keep(&[]);
    session.enter("vault.tmx");
    session.key(Key::F5);
    session.hold(Key::ArrowRight);
    session.play_until(|state| state.position().x.px() > 60.0);
    // In mid-play, this room comes to be listed first.
    session.action(ActionId::START_IN_ROOM);
    assert_eq!(session.room("vault.tmx").id.index(), 0);
    session.play_until(|state| state.status() == Status::Won);
    session.let_go(Key::ArrowRight);
    session.key(Key::Escape);
    let ticks = session.recording().ticks();
    let check = |session: &mut Session, room: &str| {
        session.frames(2);
        assert_eq!(session.players_room(), room);
        assert_eq!(session.recording().ticks(), ticks);
        assert_eq!(session.editor().playtest().parting(), None);
    };
    while !session.steps().is_empty() {
        session.undo();
    }
    check(&mut session, "vault.tmx");
    session.enter("west.tmx");
    session.action(ActionId::REMOVE_ROOM);
    check(&mut session, "vault.tmx");
    session.enter("vault.tmx");
    session.action(ActionId::RENAME_ROOM);
    session.fill("Room name", "crypt");
    check(&mut session, "crypt.tmx");

    session.action(ActionId::REMOVE_ROOM);
    assert!(session.editor().playtest().recording().is_none());
    session.undo();
    check(&mut session, "crypt.tmx");
}

#[test]
fn guides_cross_an_edge_and_stay_pinned_in_another_room() {
    let mut session = Session::keep(&[]);
    session.hover(session.on_canvas([-4.0, 174.0]));
    let guides = session.editor().playtest().guides();
    let running = guides.iter().filter(|it| it.kind == GuideKind::Running);
    let furthest = running
        .map(|it| it.path.last().unwrap().x.px())
        .fold(0.0, f64::max);
    assert!(furthest > 330.0, "as the west room measures it: {furthest}");

    session.key(Key::J);
    let start = session.editor().playtest().pinned_guides()[0].start;
    session.enter("east.tmx");
    assert_eq!(session.editor().playtest().pinned_guides()[0].start, start);
}

#[test]
fn coins_are_laid_in_every_room_of_the_trail_in_one_step() {
    let mut session = with_a_recording();
    session.action(ActionId::LAY_COINS_ALONG_TRAIL);
    assert_eq!(session.steps(), ["Lay Coins"]);
    let has_coins = |room| session.room_level(room).objects_with(Role::Coin).count() > 0;
    let rooms = ["hall.tmx", "west.tmx", "east.tmx", "vault.tmx", "attic.tmx"];
    assert_eq!(rooms.map(has_coins), [true, true, true, true, false]);
    let laid = session.tab().whole_stage().unwrap().coin_count();
    assert_eq!(session.recording().last().coins(), laid);
}

#[test]
fn the_clear_run_of_a_world_that_is_not_open_is_checked() {
    let mut files = files_with_run();
    amend(&mut files, "west.tmx", r#"type="key""#, r#"type="coin""#);
    amend(&mut files, "game.toml", "[", r#"["other.tmx", "#);
    files.push(("other.tmx".into(), super::gap(448)));
    let mut session = Session::in_keep(&files, "other.tmx");
    session.wait_until(|it| it.has_problem("keep.run no longer wins"));
}

#[test]
fn music_carries_on_unless_a_room_has_its_own() {
    let mut files = keep_files(&[]);
    let own = r#"<properties><property name="music" value="east.ogg"/></properties><objectgroup"#;
    amend(&mut files, "east.tmx", "<objectgroup", own);
    amend(
        &mut files,
        "game.toml",
        "levels",
        "music = \"game.ogg\"\nlevels",
    );
    let mut session = Session::in_keep(&files, "keep.world");
    let music = |session: &Session| {
        let path = session.editor().playtest().music(session.workspace())?;
        Some(path.file_name()?.display().to_string())
    };
    session.key(Key::F5);
    assert_eq!(music(&session).as_deref(), Some("game.ogg"));
    session.hurry();
    session.run_into(Key::ArrowRight, "east.tmx");
    session.run_into(Key::ArrowLeft, "hall.tmx");
    assert_eq!(music(&session).as_deref(), Some("east.ogg"));
    session.action(ActionId::MUSIC_IN_PLAYTESTS);
    assert_eq!(music(&session), None);
}

#[test]
fn tuning_for_this_room_leaves_the_others_alone() {
    let mut session = Session::keep(&[]);
    session.enter("east.tmx");
    session.click_label("Tuning panel");
    session.click_label("This room");
    session.fill("Jump height", "2");
    let is_tuned = |room| {
        session
            .room_level(room)
            .map()
            .properties()
            .get("jump_height")
            .is_some()
    };
    assert_eq!(["east.tmx", "hall.tmx"].map(is_tuned), [true, false]);
}
