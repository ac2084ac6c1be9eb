//! New Game and `jumpline new`, with each template at each size.

use std::collections::BTreeSet;
use std::sync::Arc;

use jumpline::ActionId;
use jumpline_game::pack::{Pack, RUNTIME_MARK};
use jumpline_game::{Run, Stage, StageOptions, Status, replay};
use jumpline_level::files::Disk;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::*;
use crate::support::{jumpline, write};

fn made(flags: &str) -> TempDir {
    let dir = TempDir::new().unwrap();
    let made = jumpline(&dir, &format!("new g {flags}"));
    assert_eq!((made.code, &*made.errors), (Some(0), ""), "{flags}");
    dir
}

fn stage(dir: &TempDir, level: &str) -> Stage {
    let path = dir.path().join("g/levels").join(level);
    Stage::load(Arc::new(Disk), &path, None, &StageOptions::default()).unwrap()
}

/// The files in the game's folder that players could have a use for.
fn game_files(dir: &TempDir) -> BTreeSet<String> {
    let folder = dir.path().join("g");
    let entries = WalkDir::new(&folder).into_iter().flatten();
    let names = entries.filter(|it| it.file_type().is_file()).map(|it| {
        let within = it.path().strip_prefix(&folder).unwrap();
        within.to_string_lossy().replace('\\', "/")
    });
    let for_designers = [".gitignore", ".run", ".tiled-project"];
    (names.filter(|name| !for_designers.iter().any(|end| name.ends_with(end)))).collect()
}

#[test]
fn each_template_is_proved_and_ships_all_its_files_at_each_size() {
    let sizes = [
        (8, "", [200.0, 120.0]),
        (16, "--view 320x180", [320.0, 180.0]),
        (16, "--view 960x540", [960.0, 540.0]),
        (21, "--view 170x130", [170.0, 130.0]),
        (32, "", [800.0, 480.0]),
        (64, "", [1600.0, 960.0]),
    ];
    for (template, level) in [
        ("starter", "01.tmx"),
        ("empty", "01.tmx"),
        ("world", "castle.world"),
    ] {
        for (size, flag, view) in sizes {
            let flags = format!("--template {template} --tile-size {size} {flag}");
            let dir = made(&flags);
            let stage = stage(&dir, level);
            assert_eq!(stage.settings().view.px(), view, "{flags}");
            assert_eq!(stage.level().tile_size(), [f64::from(size); 2]);
            let extent = stage.level().map().size_in_pixels();
            assert!(extent[0] >= view[0] && extent[1] >= view[1], "{flags}");

            let check = jumpline(&dir, "check g --strict");
            assert_eq!(
                check.code,
                Some(0),
                "{flags}: {}{}",
                check.out,
                check.errors
            );
            write(&dir, "runtime", format!("\x7fELF {RUNTIME_MARK}"));
            let export = jumpline(&dir, "export g --out out --runtime runtime --strict");
            assert_eq!(export.code, Some(0), "{flags}: {}", export.errors);
            let pack = Pack::attached_to(&dir.path().join("out/g"))
                .unwrap()
                .unwrap();
            let (shipped, own) = (pack.paths().map(str::to_owned), game_files(&dir));
            assert_eq!(BTreeSet::from_iter(shipped), own, "{flags}");
            let has_art = own
                .iter()
                .any(|it| it.ends_with(".png") || it.ends_with(".ogg"));
            assert_eq!(has_art, template == "starter");
        }
    }
}

#[test]
fn the_starters_clear_run_wins_and_its_art_fits_at_any_size() {
    for size in [8, 9, 13, 16, 24, 37, 64] {
        let dir = made(&format!("--tile-size {size}"));
        let stage = stage(&dir, "01.tmx");
        let run = Run::load(&Disk, &Run::path_beside(stage.path())).unwrap();
        assert_eq!(replay(&stage, &run).status(), Status::Won, "{size}");
        assert_eq!(stage.level().problems(), [], "{size}");
        let player = stage.level().player_tileset().unwrap().tile_size();
        assert_eq!(player, [(44.0 * f64::from(size) / 32.0).round() as u32; 2]);
    }
}

#[test]
fn a_render_of_small_tiles_shows_the_backdrop_as_their_camera_sees_it() {
    let dir = made("--tile-size 8");
    assert_eq!(
        jumpline(&dir, "render g/levels/01.tmx a.png --as-played").code,
        Some(0)
    );
    let picture = image::open(dir.path().join("a.png")).unwrap().into_rgba8();
    let sky = BTreeSet::from_iter((10..60).map(|y| picture.get_pixel(2, y).0));
    assert!(sky.len() > 2, "{sky:?}");
}

#[test]
fn with_no_flags_the_level_is_the_samples_own() {
    let level = include_str!("../../../../assets/levels/starter.tmx");
    assert_eq!(read(made("").path(), "g/levels/01.tmx"), level);
}

#[test]
fn the_world_cannot_be_won_without_its_key() {
    let dir = made("--template world --tile-size 16");
    let cave = read(dir.path(), "g/levels/castle/cave.tmx");
    write(
        &dir,
        "g/levels/castle/cave.tmx",
        cave.replace("\"key\"", "\"coin\""),
    );
    assert_ne!(jumpline(&dir, "check g").code, Some(0));
    assert!(read(dir.path(), "g/levels/castle/vault.tmx").contains("\"checkpoint\""));
}

#[test]
fn a_size_that_will_not_do_is_refused_and_nothing_is_made() {
    let dir = TempDir::new().unwrap();
    for (flags, cause) in [
        ("--tile-size 7", "from 8 to 64 px, not 7"),
        ("--tile-size 4000000000", "from 8 to 64 px"),
        (
            "--tile-size 16 --view 100x100",
            "from 128x96 to 1920x1280 px, not 100x100",
        ),
        ("--view 4000x480", "to 3840x2160 px"),
        ("--view wide", "as in 320x180"),
        ("--template maze", "starter, empty, world"),
    ] {
        let refused = jumpline(&dir, &format!("new g {flags}"));
        assert_eq!(refused.code, Some(2), "{flags}");
        assert!(refused.errors.contains(cause), "{}", refused.errors);
        assert!(!dir.path().join("g").exists());
    }
}

#[test]
fn the_dialog_makes_what_it_is_asked_for_in_a_folder_named_after_the_title() {
    let mut session = Session::empty();
    session.action(ActionId::NEW_GAME);
    session.type_text("Fox: Run");
    session.click_label("World");
    session.fill("Tile size", "100");
    // The dialog moves to the middle again as its warnings come and go.
    session.frames(5);
    assert!(!session.dir().join("Fox Run").exists());
    session.click_label("16");
    session.frames(5);
    session.click_label("Presets");
    session.click_label("320 × 180  (16:9)");
    session.click_label("Create");
    wait_for_tabs(&mut session, 1);
    assert_eq!(
        session.tab().path(),
        session.dir().join("Fox Run/levels/castle.world")
    );
    assert_eq!(session.level().game().unwrap().title(), Some("Fox: Run"));
    assert_eq!(session.level().tile_size(), [16.0; 2]);
    assert_eq!(
        session.tab().stage().unwrap().settings().view.px(),
        [320.0, 180.0]
    );
}
