//! The game's own font and pictures, in an export and in Problems.

use std::sync::Arc;

use jumpline_level::files::Files;
use jumpline_level::game_file::{GameFile, keys};
use jumpline_level::level::Face;

use super::{DESKTOP, Desk, GAME, WEB, level_with};
use crate::support::{Session, png};

const SIGN: &str =
    r#"<object id="9" x="64" y="64" width="90" height="20"><text>Բարեւ</text></object>"#;
const FACE: &str = "[face]\nfont = '../shared/own.ttf'\nlogo = 'logo.png'\n\
    [flag_icons]\ngems = '../shared/t.png'\n[colors]\naccent = '#123456'\n";

/// Its sign is in a script that only its own font has.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "shared/own.ttf",
        egui::FontDefinitions::default().font_data["Hack"].bytes(),
    );
    desk.write("game/logo.png", png(8, 8));
    desk.write("game/levels/a.tmx", level_with(SIGN));
    desk
}

#[test]
fn an_export_packs_the_font_and_the_pictures_and_colours_its_page() {
    let desk = desk();
    desk.write("game/game.toml", format!("{GAME}{FACE}"));
    desk.export(DESKTOP);
    let pack: Arc<dyn Files> = Arc::new(desk.pack());
    let game = GameFile::load(&*pack, "game.toml".as_ref()).unwrap();
    let face = Face::load(&pack, &game);
    assert!(face.font().unwrap().path().starts_with("collected"));
    assert!(
        face.image(&keys::LOGO)
            .and(face.image(&keys::Key::of_flag_icon("gems")))
            .is_some()
    );

    desk.export(&WEB.replace("--out out", "--out page"));
    let page = std::fs::read_to_string(desk.path("page/index.html")).unwrap();
    assert!(page.contains("#123456") && !page.contains("#ffcd4f"));

    let unallowed = GAME.replace("allowed_folders = ['../shared']\n", "");
    desk.write("game/game.toml", format!("{unallowed}{FACE}"));
    desk.write(
        "game/levels/a.tmx",
        level_with("").replace(r#"<tileset firstgid="1" source="../../shared/t.tsx"/>"#, ""),
    );
    assert!(desk.refused(DESKTOP).contains("own.ttf"));
}

#[test]
fn text_that_the_font_lacks_blocks_an_export_and_is_in_a_check_and_in_problems() {
    const ERROR: &str = "The built-in font lacks Բ (U+0532)";
    let desk = desk();
    assert!(desk.refused(DESKTOP).contains(ERROR));
    let mut check = desk.command(env!("CARGO_BIN_EXE_jumpline"));
    let check = check.args(["check", "game"]).output().unwrap();
    assert!(!check.status.success() && String::from_utf8_lossy(&check.stdout).contains(ERROR));

    desk.write("game/levels/a.tmx", level_with(""));
    let mut session = Session::editing(desk.0, "game/levels/a.tmx");
    // A real window draws a box for a missing letter, where a test's panics.
    (session.harness.ctx).set_missing_glyph_policy(egui::epaint::text::MissingGlyphPolicy::Tofu);
    crate::support::write(session.dir(), "game/levels/a.tmx", level_with(SIGN));
    session.wait_until(|it| it.has_problem(ERROR));
    crate::support::write(session.dir(), "game/game.toml", format!("{GAME}{FACE}"));
    session.wait_until(|it| !it.has_problem(ERROR));
}

#[test]
fn a_page_has_the_built_in_outline_font_only_if_some_text_is_set_in_it() {
    let (sign, own) = (
        SIGN.replace("Բարեւ", "Hello"),
        "[face]\nfont = '../shared/own.ttf'",
    );
    for (more, objects, has_it) in [
        ("ending = 'Été, привет'", "", false),
        ("ending = '½'", "", true),
        ("", &sign, true),
        (own, &sign, false),
    ] {
        let desk = desk();
        desk.write("game/game.toml", format!("{GAME}{more}"));
        desk.write("game/levels/a.tmx", level_with(objects));
        desk.export(WEB);
        desk.unzip(&desk.part(".pack"), "pack");
        assert_eq!(
            desk.path("pack/game/jumpline/letters.ttf").exists(),
            has_it,
            "{more}"
        );
    }
}
