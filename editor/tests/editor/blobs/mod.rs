//! Making a blob level, as a designer does.

use egui::Key;
use jumpline_game::{Blobs, replay};
use jumpline_level::level::Role;
use jumpline_physics::blobs::Blob;

use crate::support::Session;
use jumpline::ActionId;
use jumpline::features::blobs;

/// The player is at (480, 384) with a radius of 20, and a blob of radius 14 is at (600, 384).
fn new_level() -> Session {
    let mut session = Session::empty();
    session.action(ActionId::NEW_BLOB_LEVEL);
    session.frames(2);
    session
}

fn start(session: &Session) -> Blobs {
    Blobs::start(session.tab().stage().expect("the level plays"))
}

/// The centre, the radius and the velocity of the blob nearest to `point`, to the pixel.
fn blob_at(session: &Session, [x, y]: [f64; 2]) -> ([f64; 2], f64, [f64; 2]) {
    let (start, at) = (start(session), jumpline_physics::Vec2::from_px(x, y));
    let blobs = start.swarm().blobs().iter();
    let blob = blobs.min_by_key(|blob| (blob.position() - at).length());
    let blob = blob.expect("there is a blob");
    let radius = blob.radius(&Default::default());
    (
        blob.position().px().map(f64::round),
        radius.round(),
        blob.velocity().map(f64::round),
    )
}

#[test]
fn a_new_blob_level_is_sound() {
    let session = new_level();
    assert!(session.tab().is_untitled() && start(&session).player().is_some());
    assert_eq!(session.level().problems(), []);
    assert_eq!(session.tab().stage().unwrap().problems(), []);
}

#[test]
fn a_blob_is_placed_and_resized_about_its_centre_one_step_each() {
    let assert_radius = |session: &Session, radius: f64| {
        let center = [400.0, 500.0];
        assert_eq!(blob_at(session, center), (center, radius, [0.0; 2]));
    };
    let mut session = new_level();
    let before = session.bytes();
    session.key(Key::N);
    session.drag([400.0, 500.0], [430.0, 500.0]);
    assert_radius(&session, 30.0);
    session.drag([420.0, 500.0], [450.0, 500.0]);
    assert_radius(&session, 60.0);
    session.fill("Radius", "25");
    assert_eq!(
        session.steps(),
        ["Place blob", "Resize blob", "Resize blob"]
    );
    assert_radius(&session, 25.0);
    (0..3).for_each(|_| session.undo());
    assert_eq!(session.bytes(), before);
}

#[test]
fn blobs_of_mixed_sizes_can_all_be_given_that_of_the_first() {
    let mut session = new_level();
    session.action(ActionId::SELECT_ALL);
    session.fill("Radius", "20");
    assert!(session.level().objects().all(|blob| blob.size == [40.0; 2]));
}

#[test]
fn escape_abandons_a_blob() {
    let mut session = new_level();
    let before = session.bytes();
    session.key(Key::N);
    session.press([400.0, 500.0]);
    session.move_to([440.0, 500.0]);
    session.key(Key::Escape);
    session.release();
    assert_eq!(session.bytes(), before);
}

#[test]
fn an_arrow_sets_a_velocity_and_the_drift_path_follows() {
    let mut session = new_level();
    session.key(Key::V);
    session.drag([600.0, 384.0], [600.0, 444.0]);
    assert_eq!(blob_at(&session, [600.0, 384.0]).2, [0.0, 30.0]);
    session.drag([600.0, 444.0], [600.0, 464.0]);
    assert_eq!(blob_at(&session, [600.0, 384.0]).2, [0.0, 40.0]);
    let ends_below =
        |path: &[[f64; 2]]| path.last().is_some_and(|end| (end[1] - 704.0).abs() < 4.0);
    session.wait_until(|session| {
        session
            .editor()
            .feature::<blobs::Blobs>()
            .drift_paths()
            .any(ends_below)
    });
}

#[test]
fn choosing_a_player_leaves_exactly_one() {
    let mut session = new_level();
    session.click([600.0, 384.0]);
    session.click_label("Player");
    let players = session
        .level()
        .objects_with(Role::Blob)
        .filter(|blob| blob.flag("player") == Some(true));
    assert_eq!(players.count(), 1);
    assert_eq!(start(&session).position().px(), [600.0, 384.0]);
}

#[test]
fn a_seed_scatters_the_same_field_of_separate_blobs() {
    let mut session = new_level();
    let mut scatter = |seed| {
        session.action(ActionId::SCATTER_BLOBS);
        // The Enter that ends the entry also confirms the dialog.
        session.fill("Seed", seed);
        let blobs = start(&session).swarm().blobs().to_vec();
        session.undo();
        blobs
    };
    let field = scatter("7");
    assert!(field.len() == 65 && field == scatter("7") && field != scatter("8"));
    let radius = |blob: &Blob| blob.radius(&Default::default());
    for (index, blob) in field.iter().enumerate().skip(5) {
        assert!((3.9..=30.1).contains(&radius(blob)));
        let is_apart = |other: &Blob| {
            (blob.position() - other.position()).length().px() > radius(blob) + radius(other)
        };
        assert!(field[..index].iter().all(is_apart));
    }
}

#[test]
fn closing_a_new_blob_level_asks_only_once_it_is_edited() {
    let mut session = new_level();
    session.action(ActionId::CLOSE_LEVEL);
    assert!(session.workspace().tab().is_none());

    session.action(ActionId::NEW_BLOB_LEVEL);
    session.key(Key::N);
    session.drag([400.0, 500.0], [430.0, 500.0]);
    session.action(ActionId::CLOSE_LEVEL);
    assert!(session.has_label("Don't Save"));
}

/// Checks that the moment on show and the end are what the keys give in the level as it is now.
#[track_caller]
fn assert_replays(session: &Session) {
    let (stage, recording) = (session.tab().stage().unwrap(), session.recording());
    for state in [session.state(), recording.last()] {
        let keys = recording.inputs()[..state.tick() as usize].iter().copied();
        assert_eq!(state.hash(), replay(stage, &keys.collect()).hash());
    }
}

#[test]
fn a_run_is_rewound_its_future_edited_and_taken_over() {
    let mut session = new_level();
    session.key(Key::F5);
    session.hold(Key::ArrowRight);
    session.frames(40);
    session.let_go(Key::ArrowRight);
    session.frames(40);
    session.pause();
    let played = session.recording().clone();
    assert!(played.last().position().x.px() > 481.0);

    session.scrub(0.3, 0.14);
    let tick = session.state().tick();
    assert!(0 < tick && tick < played.ticks());
    assert_replays(&session);

    // A meal, right in the player's way.
    session.tab_mut().look_at([500.0, 384.0]);
    session.key(Key::N);
    session.drag([512.0, 384.0], [522.0, 384.0]);
    assert_eq!(session.steps(), ["Place blob"]);
    assert_ne!(
        session.recording().last().position(),
        played.last().position()
    );
    assert_replays(&session);
    session.undo();
    assert_eq!(session.recording().last(), played.last());

    session.key(Key::F7);
    session.hold(Key::ArrowUp);
    session.frames(30);
    let past = ..tick as usize;
    assert_eq!(session.recording().inputs()[past], played.inputs()[past]);
    assert!(session.state().position().y.px() < 384.0);
    assert_replays(&session);
}

#[test]
fn a_paused_playtest_only_rings_the_place_where_a_blob_began() {
    let is_ringed = |session: &Session| {
        let start = session.editor().to_screen([600.0, 384.0]);
        let radius = (14.0 * session.tab().camera.zoom) as f32;
        session.harness.output().shapes.iter().any(|clipped| {
            matches!(clipped.shape, egui::Shape::Circle(ring)
                if ring.center.distance(start) < 0.5
                    && (ring.radius - radius).abs() < 0.5
                    && ring.fill.a() == 0)
        })
    };
    let mut session = new_level();
    assert!(!is_ringed(&session));
    session.key(Key::F5);
    session.frames(30);
    session.pause();
    assert!(is_ringed(&session));
}

#[test]
fn a_blob_level_has_tile_tools_only_once_it_has_a_tile_layer() {
    let mut session = new_level();
    assert!(session.has_label("Blob") && !session.has_label("Stamp"));
    session.action(ActionId::ADD_TILE_LAYER);
    assert!(session.has_label("Stamp"));
}
