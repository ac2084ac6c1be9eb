//! The sprite editor, from choosing art to what it saves.

use std::fs;
use std::process::Command;

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use jumpline::ActionId;
use jumpline_level::level::Tileset;

use crate::made::figures;
use crate::support::{Session, as_tiled_exports_it, jumpline, map_with, png, png_from_fn, write};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const THINGS: &str = r#"<object id="1" type="enemy" x="64" y="64" width="24" height="24"/>
<object id="2" type="enemy" x="200" y="64" width="50" height="50"/>"#;

/// Frames of 21x24 with a figure of 11x18 in each, 2 px above the bottom. `rows` has their numbers.
pub fn sheet(rows: &[u32]) -> Vec<u8> {
    let columns = rows.iter().max().unwrap();
    png_from_fn(21 * columns, 24 * rows.len() as u32, |x, y| {
        let is_art = x / 21 < rows[y as usize / 24]
            && (5..16).contains(&(x % 21))
            && (4..22).contains(&(y % 24));
        [
            (x / 21 * 40) as u8,
            (y / 24 * 40) as u8,
            0,
            255 * u8::from(is_art),
        ]
    })
}

/// A game of two levels in `game/`, with no mark, and these files beside its folder.
pub fn game(files: &[(&str, &[u8])]) -> Session {
    let map = map_with(THINGS);
    let own = [
        ("game/game.toml", &b"levels = [\"a.tmx\", \"b.tmx\"]\n"[..]),
        ("game/a.tmx", map.as_bytes()),
        ("game/b.tmx", map.as_bytes()),
    ];
    Session::with_files(&[&own, files].concat(), "game/a.tmx")
}

fn choose(session: &mut Session, button: &str, path: &str) {
    session.click_label(button);
    session.frames(3);
    session.fill("Art", path);
    session.wait_until(|it| !it.has_label("Reading…"));
    session.frames(3);
}

pub fn give_player(session: &mut Session, path: &str) {
    session.action(ActionId::EDIT_SPRITES);
    choose(session, "Choose Art…", path);
}

pub fn player(session: &Session) -> &Tileset {
    session
        .level()
        .player_tileset()
        .expect("the player has a sprite")
}

/// Each animation as `name:tile,tile`.
pub fn animations(sprite: &Tileset) -> String {
    let named = sprite.described_tiles().filter(|it| !it.class().is_empty());
    let each = named.map(|tile| {
        let frames = Vec::from_iter(tile.frames().iter().map(|it| it.tile.to_string()));
        format!("{}:{}", tile.class(), frames.join(","))
    });
    Vec::from_iter(each).join(" ")
}

fn player_size(session: &Session) -> [f64; 2] {
    session
        .workspace()
        .stage()
        .unwrap()
        .settings()
        .movement
        .size()
        .px()
}

fn set_state(session: &mut Session, animation: &str, state: &str) {
    session.click_label(&format!("State of {animation}"));
    session.type_text(state);
    session.key(Key::Enter);
    session.frames(2);
}

fn save(session: &mut Session) {
    session.action(ActionId::SAVE_ALL);
    session.wait_until(|it| it.workspace().documents().modified().next().is_none());
}

#[test]
fn a_sheet_becomes_an_animated_player_in_one_step() {
    let mut session = game(&[("hero.png", &sheet(&[2, 4, 1]))]);
    let before = player_size(&session);
    give_player(&mut session, "hero.png");
    assert_eq!(animations(player(&session)), "idle:0,1 run:4,5,6,7 row 3:8");
    assert_eq!(
        (player(&session).offset(), player_size(&session)),
        ([0.0, 2.0], [11.0, 18.0])
    );
    assert!(session.dir().join("game/art/hero.png").exists() && !session.level().has_mechanics());
    assert_eq!(session.steps(), ["Give the player a sprite"]);
    // The game's own problems are found along with those of the closed level.
    session.wait_until(|it| {
        it.editor()
            .problems()
            .filter(|it| it.contains("goal"))
            .count()
            > 1
    });
    assert!(!session.has_problem("player-sprite"));

    session.undo();
    assert!(session.level().player_tileset().is_none());
    assert_eq!(
        (
            player_size(&session),
            session.workspace().documents().modified().count()
        ),
        (before, 0)
    );
    session.action(ActionId::REDO);
    save(&mut session);
    let saved =
        tiled::Loader::new().load_tsx_tileset(session.dir().join("game/art/player-sprite.tsx"));
    assert_eq!(
        saved
            .unwrap()
            .get_tile(4)
            .unwrap()
            .animation
            .as_ref()
            .unwrap()
            .len(),
        4
    );
}

#[test]
fn animations_are_named_timed_put_together_and_cut_anew() {
    let mut session = game(&[("hero.png", &sheet(&[2, 4, 1]))]);
    give_player(&mut session, "hero.png");
    set_state(&mut session, "row 3", "jump");
    session.fill("Rate", "20");
    session.click_label("Frame 2");
    assert_eq!(player(&session).animation("jump").unwrap().duration(), 100);
    set_state(&mut session, "jump", "run");
    session.click_label("Add an animation");
    session.click_label("Frame 6");
    session.fill("Name", "swim");
    session.click_label("Faces Left");
    assert_eq!(
        animations(player(&session)),
        "idle:0,1 swim:5 unused:4,5,6,7 run:8,1"
    );
    assert_eq!(player(&session).faces_left(), Some(true));
    session.click_label("Delete Animation");
    session.fill("Frame width", "42");
    session.frames(2);
    assert_eq!(animations(player(&session)), "idle:0 unused:2,3 run:4");
    assert_eq!(player_size(&session), [32.0, 18.0]);
    while !session.steps().is_empty() {
        session.undo();
    }
    assert_eq!(session.workspace().documents().modified().count(), 0);
}

#[test]
fn the_hit_box_and_the_origin_are_dragged_as_one_step_each() {
    let mut session = game(&[("hero.png", &sheet(&[2]))]);
    give_player(&mut session, "hero.png");
    let zoom =
        (session.position_of("Origin").y - session.position_of("Top of the hit box").y) / 18.0;
    for (grip, way) in [
        ("Top of the hit box", [0.0, 3.0]),
        ("Right of the hit box", [-1.0, 0.0]),
        ("Origin", [2.0, -1.0]),
    ] {
        let (from, steps) = (session.position_of(grip), session.steps().len());
        session.point_at(from);
        session.button(PointerButton::Primary, true);
        session.point_at(from + vec2(20.0, 20.0));
        session.point_at(from + egui::Vec2::from(way) * zoom);
        session.release();
        assert_eq!(session.steps().len(), steps + 1);
    }
    assert_eq!(
        (player(&session).offset(), player_size(&session)),
        ([-2.0, 3.0], [9.0, 15.0])
    );
}

#[test]
fn frames_and_strips_become_animations_by_their_names_and_folders() {
    let (frame, strip) = (sheet(&[1]), sheet(&[3]));
    for (files, expected) in [
        (
            "player-run-1 player-run-2 player-run-10 player-idle-1",
            "idle:0 run:1,2,3",
        ),
        ("Die/1 Die/2 Walk/hero_walk_01", "death:0,1 run:2"),
        ("*HeroIdle *HeroJump", "idle:0,1,2 jump:3,4,5"),
    ] {
        let named = files.split(' ').map(|name| match name.strip_prefix('*') {
            Some(name) => (format!("pack/{name}.png"), &strip),
            None => (format!("pack/{name}.png"), &frame),
        });
        let named = Vec::from_iter(named.chain([("swim.png".into(), &strip)]));
        let mut session = game(&Vec::from_iter(
            named.iter().map(|(name, bytes)| (&**name, &bytes[..])),
        ));
        give_player(&mut session, "pack");
        assert_eq!(animations(player(&session)), expected);
        if let Some(last) = player(&session).tile(3).filter(|_| files.contains("10")) {
            assert!(
                last.picture()
                    .unwrap()
                    .image
                    .path()
                    .ends_with("art/pack/player-run-10.png")
            );
        }
        choose(&mut session, "Add Art…", "swim.png");
        assert!(animations(player(&session)).starts_with(&format!("{expected} swim:")));
    }
}

#[test]
fn a_drop_goes_to_the_open_window_and_otherwise_asks_whose_it_is() {
    let (strip, hero) = (sheet(&[3]), figures(&[RED], &[]));
    let mut session = game(&[
        ("idle.png", &strip),
        ("run.png", &strip),
        ("hero.aseprite", &hero),
    ]);
    session.drop_files(&["hero.aseprite"]);
    session.wait_for_label("Whose sprite is this?");
    session.click_label("Use");
    session.wait_for_label("Remove Sprite");
    assert_eq!(animations(player(&session)), "idle:0");
    session.drop_files(&["run.png", "idle.png"]);
    session.wait_until(|it| animations(player(it)) == "idle:0,1,2 run:3,4,5");
    session.frames(3);
    session.click_label("Remove Sprite");
    assert!(session.level().player_tileset().is_none());
    session.click_label("Close the sprite editor");
    assert!(!session.has_label("Choose Art…"));
}

#[test]
fn a_stock_kind_gets_a_sprite_and_its_things_the_hit_box_in_every_level() {
    let mut session = game(&[("rat.png", &sheet(&[3]))]);
    session.click([76.0, 76.0]);
    give_player(&mut session, "rat.png");
    assert_eq!(
        animations(session.level().sprite_named("enemy").unwrap()),
        "idle:0,1,2"
    );
    assert!(session.level().has_mechanics() && session.steps().len() == 1);
    let sizes = [1, 2].map(|id| session.level().object_by_id(id).unwrap().size);
    assert_eq!(sizes, [[11.0, 18.0], [50.0; 2]]);
    session.chord(Modifiers::COMMAND, Key::S);
    session.wait_until(|it| it.workspace().documents().modified().next().is_none());
    let other = fs::read_to_string(session.dir().join("game/b.tmx")).unwrap();
    assert!(
        other.contains(r#"x="70.5" y="70" width="11" height="18""#),
        "{other}"
    );
    assert_eq!(
        jumpline(session.dir(), "render game/b.tmx b.png").code,
        Some(0)
    );
    let picture = image::open(session.dir().join("b.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!(picture[(76, 80)].0, [0, 0, 0, 255]);
}

#[test]
fn an_aseprite_file_gives_its_tags_and_is_followed_without_touching_anothers_png() {
    let theirs = png(3, 3);
    let first = figures(
        &[RED; 4],
        &[("Idle", 0, 0, 0), ("Walk", 1, 3, 2), ("Spin", 2, 3, 1)],
    );
    let mut session = game(&[
        ("game/hero.aseprite", &first),
        ("game/hero.aseprite.png", &theirs),
    ]);
    give_player(&mut session, "game/hero.aseprite");
    assert_eq!(animations(player(&session)), "idle:0 run:1,2,3,2 spin:3,2");
    assert_eq!(
        player(&session).animation("run").unwrap().duration(),
        60 + 70 + 80 + 70
    );
    assert_eq!(player_size(&session), [8.0, 12.0]);
    set_state(&mut session, "spin", "dash");

    let named = [("Idle", 0, 0, 0), ("Spin", 1, 2, 0), ("Die", 3, 4, 0)];
    write(
        session.dir(),
        "game/hero.aseprite",
        figures(&[BLUE; 5], &named),
    );
    let color = |it: &Session| Some(player(it).image()?.pixels()?.get_pixel_checked(72, 8)?.0);
    session.wait_until(|it| {
        color(it) == Some(BLUE) && animations(player(it)) == "idle:0 dash:1,2 death:3,4"
    });

    // New pixels alone are no edit, and a damaged file changes nothing.
    let steps = session.steps().len();
    write(
        session.dir(),
        "game/hero.aseprite",
        figures(&[RED; 5], &named),
    );
    session.wait_until(|it| color(it) == Some(RED));
    write(session.dir(), "game/hero.aseprite", &first[..200]);
    session.wait_until(|it| it.has_notice("cut short"));
    assert_eq!((session.steps().len(), color(&session)), (steps, Some(RED)));
    assert_eq!(
        fs::read(session.dir().join("game/hero.aseprite.png")).unwrap(),
        theirs
    );
}

#[test]
fn bad_art_is_refused_by_name_and_changes_nothing() {
    let (good, whole) = (sheet(&[2]), figures(&[RED], &[]));
    let vast = crate::made::file([4096; 2], &vec![(1, Vec::new()); 9]);
    let mut session = game(&[
        ("pack/a.png", &good),
        ("pack/z.png", &good[..60]),
        ("cut.aseprite", &whole[..200]),
        ("vast.aseprite", &vast),
        ("clear.png", &png_from_fn(8, 8, |_, _| [0; 4])),
    ]);
    session.action(ActionId::EDIT_SPRITES);
    for (path, words) in [
        ("pack", "z.png: the image is cut short"),
        (
            "cut.aseprite",
            "cut.aseprite: the Aseprite file is cut short",
        ),
        (
            "vast.aseprite",
            "vast.aseprite: its 9 frames of 4096x4096 are over the limit",
        ),
        ("clear.png", "clear.png: there is nothing on it"),
        ("game", "whole game"),
    ] {
        choose(&mut session, "Choose Art…", path);
        assert!(
            session
                .harness
                .query_all_by_label_contains(words)
                .next()
                .is_some(),
            "{words}"
        );
        session.click_label("Cancel");
    }
    assert!(session.steps().is_empty() && !session.dir().join("game/art").exists());
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_opens_and_draws_what_is_saved() {
    let hero = figures(&[BLUE, RED], &[("Idle", 0, 0, 0), ("Run", 1, 1, 0)]);
    let (sheet, frame) = (sheet(&[2, 2]), sheet(&[1]));
    for (chosen, run, color) in [
        ("hero.aseprite", 1, RED),
        ("hero.png", 2, [0, 40, 0, 255]),
        ("pack", 1, [0, 0, 0, 255]),
    ] {
        let mut session = game(&[
            ("hero.aseprite", &hero),
            ("hero.png", &sheet),
            ("pack/idle.png", &frame),
            ("pack/run.png", &frame),
        ]);
        give_player(&mut session, chosen);
        save(&mut session);
        let map = format!(
            r#"<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="24" tileheight="24">
            <tileset firstgid="1" source="game/art/player-sprite.tsx"/>
            <layer width="1" height="1"><data encoding="csv">{}</data></layer></map>"#,
            run + 1
        );
        write(session.dir(), "m.tmx", map);
        let tiled = |program: &str, args: &str| {
            let mut command = Command::new(program);
            command.args(args.split(' ')).current_dir(session.dir());
            command
                .env("QT_QPA_PLATFORM", "offscreen")
                .env("XDG_CONFIG_HOME", session.dir());
            assert!(command.status().expect("Tiled is needed").success());
        };
        tiled(
            "tiled",
            "--export-tileset json game/art/player-sprite.tsx s.json",
        );
        let read: serde_json::Value =
            serde_json::from_slice(&fs::read(session.dir().join("s.json")).unwrap()).unwrap();
        let tile = read["tiles"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["id"] == run)
            .unwrap();
        assert!(tile["type"] == "run" || tile["class"] == "run");
        assert_eq!(tile["animation"][0]["tileid"], run);
        assert!(as_tiled_exports_it(&session.dir().join("m.tmx")).contains("player-sprite"));
        tiled("tmxrasterizer", "m.tmx m.png");
        let picture = image::open(session.dir().join("m.png"))
            .unwrap()
            .into_rgba8();
        assert_eq!(picture[(8, 18)].0, color, "{chosen}");
    }
}
