//! What each picture shows. Controls are found by their labels, and places by the map.

use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Rect, TouchPhase, vec2,
};
use egui_kittest::kittest::Queryable;
use jumpline::features::world::Worlds;
use jumpline::{ActionId, Camera, Point, ToolId};

use crate::session::Session;
use crate::studio::{LAPTOP, Studio, settle};
use crate::tutorial;

type Scene = fn(&Studio);

pub const SCENES: [(&str, Scene); 11] = [
    ("softlock", softlock),
    ("playtest", playtest),
    ("editor", editor),
    ("drawing", drawing),
    ("world", world),
    ("tiles", tiles),
    ("automapping", automapping),
    ("settings", settings),
    ("blobs", blobs),
    ("guesses", guesses),
    ("tutorial", tutorial),
];

const TOUR: &str = include_str!("../../src/features/tour/tour.tmx");
/// With the side panels hidden, the tour's level fits this at its real size.
const SMALL: [f32; 2] = [856.0, 658.0];

/// An editor on a file of the sample game.
fn sample(studio: &Studio, name: &str) -> Session {
    let mut s = studio.session(LAPTOP);
    s.drop_files(&[&format!("sample/{name}")]);
    s.wait_until(|it| it.workspace().tab().is_some());
    settle(&mut s);
    s
}

fn tour(studio: &Studio) -> Session {
    let mut s = studio.session(SMALL);
    s.action(ActionId::TAKE_THE_TOUR);
    s.wait_for_label("Next");
    s
}

/// The tour's level, without the tour.
fn practice(studio: &Studio) -> Session {
    let mut s = studio.session(SMALL);
    crate::write(s.dir(), "sample/levels/vault.tmx", TOUR);
    s.drop_files(&["sample/levels/vault.tmx"]);
    s.wait_until(|it| it.workspace().tab().is_some());
    s.action(ActionId::SHOW_GRID);
    s
}

fn look(s: &mut Session, center: Point, zoom: f64) {
    s.tab_mut().camera = Camera { center, zoom };
    s.frames(3);
}

/// A lock is placed, the badge reports a softlock, and F9 plays it.
fn softlock(studio: &Studio) {
    let mut s = practice(studio);
    s.action(ActionId::SHOW_SIDE_PANELS);
    s.action(ActionId::FIT_LEVEL);
    s.click([112.0, 352.0]);
    s.key(Key::Delete);
    s.action(ActionId::SHOW_SIDE_PANELS);
    s.click_label("Place Lock");
    s.action(ActionId::SHOW_SIDE_PANELS);
    s.action(ActionId::JUMP_GUIDES);
    s.action(ActionId::CAMERA_FRAME);
    s.hover([250.0, 230.0]);
    settle(&mut s);

    let mut film = studio.film(s.harness.ctx.content_rect());
    film.hold(&s, 1.2);
    let doorway = s.editor().to_screen([112.0, 376.0]);
    film.glide(&mut s, doorway, 0.8);
    s.button(PointerButton::Primary, true);
    s.release();
    s.key(Key::Escape);
    s.key(Key::Escape);
    film.roll(&mut s, 0.1, |_, _| {});
    film.hold(&s, 0.4);
    settle(&mut s);
    film.hold(&s, 1.2);
    let report = s.editor().routes().report(s.workspace()).unwrap();
    let mark = s.editor().to_screen(report.softlocks[0].feet.px()) + vec2(0.0, 22.0);
    let seconds = report.softlocks[0].route.ticks() as f32 / 60.0;
    film.glide(&mut s, mark, 0.5);
    film.hold(&s, 3.0);
    s.send(Event::PointerGone);
    s.key(Key::F9);
    s.action(ActionId::SHOW_BOTTOM_PANEL);
    film.roll(&mut s, seconds + 0.5, |_, _| {});
    film.hold(&s, 2.5);
    film.save("softlock");
}

/// A recorded jump misses, until the platform is dragged under it.
fn playtest(studio: &Studio) {
    let mut s = tour(studio);
    s.harness.set_size(LAPTOP.into());
    s.frames(3);
    s.click_label("Next");
    s.action(ActionId::SHOW_GRID);
    s.action(ActionId::JUMP_GUIDES);
    s.action(ActionId::CAMERA_FRAME);
    s.hover([440.0, 450.0]);
    let [from, to] = [[368.0, 396.0], [496.0, 396.0]].map(|it| s.editor().to_screen(it));
    let mut film = studio.film(s.editor().canvas_rect());
    film.hold(&s, 1.5);
    film.glide(&mut s, from, 0.4);
    s.button(PointerButton::Primary, true);
    film.glide(&mut s, to, 1.5);
    s.release();
    settle(&mut s);
    film.hold(&s, 2.5);
    film.save("playtest");
}

fn editor(studio: &Studio) {
    let mut s = sample(studio, "levels/07.tmx");
    s.click_label("Tuning panel");
    s.action(ActionId::WATCH_CLEAR_RUN);
    s.wait_until(|it| it.editor().playtest().state().unwrap().tick() >= 92);
    s.key(Key::F6);
    s.send(Event::PointerGone);
    studio.window(&mut s, "editor");
}

fn drawing(studio: &Studio) {
    let mut s = studio.session(LAPTOP);
    tutorial::new_game(&mut s);
    s.action(ActionId::SHOW_SIDE_PANELS);
    look(&mut s, [200.0, 120.0], 2.0);
    s.key(Key::R);
    s.hover([100.0, 208.0]);
    s.press([160.0, 160.0]);
    s.hover([240.0, 176.0]);
    let canvas = s.editor().canvas_rect();
    let level = Rect::from_two_pos(
        s.editor().to_screen([-30.0, 60.0]),
        s.editor().to_screen([400.0, 240.0]),
    );
    studio.part(&mut s, "editor-drawing", level.intersect(canvas));
}

fn world(studio: &Studio) {
    let mut s = sample(studio, "levels/The Burrow.world");
    s.action(ActionId::SHOW_SIDE_PANELS);
    s.action(ActionId::SHOW_WORLD);
    settle(&mut s);
    s.wait_until(|it| !it.editor().feature::<Worlds>().is_drawing());
    studio.window(&mut s, "editor-world");
}

fn tiles(studio: &Studio) {
    let mut s = sample(studio, "levels/starter.tmx");
    look(&mut s, [640.0, 270.0], 1.0);
    s.click_label("Terrain Ground");
    assert_eq!(s.workspace().tool(), ToolId::TERRAIN);
    s.drag([592.0, 240.0], [784.0, 240.0]);
    s.drag([624.0, 272.0], [752.0, 272.0]);
    s.hover([688.0, 304.0]);
    studio.window(&mut s, "tiles");
}

fn automapping(studio: &Studio) {
    let mut s = sample(studio, "levels/starter.tmx");
    s.action(ActionId::NEW_AUTOMAP_RULE);
    s.frames(5);
    s.click_label("On top");
    // The sheet is 12 tiles wide, and has a tuft of grass here.
    let sheet = |s: &Session| s.harness.get_by_label("Tiles for the rule").rect();
    s.point_at(sheet(&s).min + vec2(20.0, 20.0));
    s.send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -150.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    });
    s.frames(30);
    s.point_at(sheet(&s).min + vec2(4.5, 6.5) * sheet(&s).width() / 12.0);
    s.button(PointerButton::Primary, true);
    s.release();
    s.send(Event::PointerGone);
    studio.dialog(&mut s, "automapping");
}

fn settings(studio: &Studio) {
    let mut s = sample(studio, "levels/01.tmx");
    s.action(ActionId::GAME_SETTINGS);
    studio.dialog(&mut s, "game-settings");
}

fn blobs(studio: &Studio) {
    let mut s = sample(studio, "levels/blobs-3.tmx");
    s.action(ActionId::SHOW_SIDE_PANELS);
    s.action(ActionId::FIT_LEVEL);
    let bounds = s.level().bounds();
    let [min, max] = [bounds.min, bounds.max].map(|it| s.editor().to_screen(it));
    studio.part(&mut s, "blobs", Rect::from_min_max(min, max));
}

/// The tour's level, in another engine's words.
fn guesses(studio: &Studio) {
    let mut s = studio.session(LAPTOP);
    let words = [("spawn", "Player"), ("key", "Pass"), ("lock", "Barrier")];
    let map = words.iter().fold(TOUR.to_owned(), |map, (ours, theirs)| {
        map.replace(&format!("type=\"{ours}\""), &format!("type=\"{theirs}\""))
    });
    crate::write(s.dir(), "sample/levels/cave.tmx", map);
    s.drop_files(&["sample/levels/cave.tmx"]);
    s.wait_until(|it| it.workspace().tab().is_some());
    s.action(ActionId::SETTLE_GUESSES);
    s.wait_for_label("Meaning of class Barrier");
    s.point_at(s.position_of("Meaning of class Barrier"));
    studio.window(&mut s, "guesses");
}

fn tutorial(studio: &Studio) {
    let mut s = studio.session(LAPTOP);
    tutorial::follow(&mut s, |s, name| {
        s.send(Event::PointerGone);
        match s.harness.ctx.memory(|it| it.top_modal_layer()) {
            Some(_) => studio.dialog(s, name),
            None => studio.window(s, name),
        }
    });
}
