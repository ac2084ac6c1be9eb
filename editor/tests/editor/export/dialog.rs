//! The export dialog, and the buttons that put a refusal right.

use std::fs;

use egui::{Key, Modifiers};
use jumpline_game::pack::Pack;
use jumpline_level::files::Files;

use super::{CAGE, Desk, GAME, LEVEL, level_with, map_with};
use crate::support::{Session, make_read_only};
use jumpline::ActionId;

const REFUSED: &str = "Nothing was exported.";
const EXPORTED: &str = "Copy the command";

fn open(desk: Desk) -> Session {
    Session::editing(desk.0, "game/levels/a.tmx")
}

fn export(session: &mut Session) {
    session.chord(Modifiers::COMMAND, Key::E);
    session.fill("Runtime", "runtime");
}

fn desk_with(file: &str, contents: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write(file, contents);
    desk
}

fn without(key: &str) -> String {
    let lines = GAME.split_inclusive('\n');
    lines.filter(|line| !line.starts_with(key)).collect()
}

const FAN: &str = r#"<object id="9" type="fan" x="64" y="64" width="32" height="32"/>"#;

#[test]
fn unsaved_changes_are_saved_and_then_exported() {
    let mut session = open(Desk::new());
    session.key(Key::R);
    session.drag([32.0, 256.0], [128.0, 288.0]);
    session.chord(Modifiers::COMMAND, Key::E);
    assert!(session.has_label("Save All and Export"));
    session.fill("Runtime", "runtime");
    session.wait_for_label(EXPORTED);

    let pack = Pack::attached_to(&session.dir().join("game/export/Walk"));
    let level = pack.unwrap().unwrap().read("levels/a.tmx".as_ref());
    let level = String::from_utf8(level.unwrap()).unwrap();
    assert_eq!(level.matches("<object ").count(), 4);
}

#[test]
fn a_missing_file_is_shown_and_nothing_is_exported() {
    let desk = Desk::new();
    fs::remove_file(desk.path("shared/t.png")).unwrap();
    let mut session = open(desk);
    export(&mut session);
    session.wait_for_label(REFUSED);
    assert!(!session.dir().join("game/export").exists());
}

#[test]
fn a_fix_is_one_step_that_can_be_undone_and_the_export_goes_on() {
    let (game, level) = ("game/game.toml", "game/levels/a.tmx");
    for (file, contents, button) in [
        (game, without("id"), "Add the Id"),
        (game, without("allowed"), "Allow the Folder"),
        (game, without("allowed"), "Copy into the Game"),
        (game, without("levels"), "Add the Open Level"),
        (level, level_with(FAN), "Mark the Class as Art"),
    ] {
        let mut session = open(desk_with(file, contents));
        let state = |it: &Session| (it.bytes(), it.level().game().unwrap().to_bytes());
        let before = state(&session);
        export(&mut session);
        session.wait_for_label(button);
        session.click_label(button);
        session.wait_for_label(EXPORTED);
        session.click_label("Close");
        assert!(state(&session) != before, "{button}");
        session.undo();
        assert!(state(&session) == before, "{button}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_replaced_by_a_copy_and_its_target_is_left_alone() {
    let desk = desk_with("private/deed", "By Ana");
    std::os::unix::fs::symlink("../private/deed", desk.path("game/LICENSE")).unwrap();
    let mut session = open(desk);
    export(&mut session);
    session.wait_for_label(REFUSED);
    session.click_label("Copy into the Game");
    session.wait_for_label(EXPORTED);
    assert!(!session.dir().join("game/LICENSE").is_symlink());
    for file in ["game/LICENSE", "private/deed"] {
        assert_eq!(fs::read(session.dir().join(file)).unwrap(), b"By Ana");
    }
}

#[test]
fn what_the_designer_insists_on_is_asked_again_at_the_next_export() {
    for (file, contents, button) in [
        ("game/levels/a.tmx", level_with(CAGE), "Export Unproven"),
        ("game/export/Walk", "mine".into(), "Replace the Files"),
    ] {
        let mut session = open(desk_with(file, &contents));
        for _ in 0..2 {
            export(&mut session);
            session.wait_for_label(button);
            session.click_label(button);
            session.wait_for_label(EXPORTED);
            session.click_label("Close");
            fs::write(session.dir().join(file), &contents).unwrap();
        }
    }
}

#[test]
fn a_refusal_leads_to_its_level_and_object() {
    let desk = desk_with("game/levels/b.tmx", level_with(FAN));
    let listed = GAME.replace("a.tmx'", "a.tmx', 'levels/b.tmx'");
    desk.write("game/game.toml", listed);
    let mut session = open(desk);
    export(&mut session);
    session.wait_for_label(REFUSED);
    session.click_label("Go to the Level");
    session.wait_until(|it| it.tab().selected().any(|object| object.id == 9));
    assert_eq!(session.tab().name(), "b.tmx");
}

#[test]
fn a_save_that_fails_ends_the_wait() {
    let mut session = open(Desk::new());
    session.key(Key::R);
    session.drag([32.0, 256.0], [128.0, 288.0]);
    let level = session.dir().join("game/levels/a.tmx");
    make_read_only(&level);
    export(&mut session);
    session.wait_until(|it| it.has_notice("Nothing was exported"));
    assert_eq!(fs::read_to_string(level).unwrap(), LEVEL);
    assert!(!session.dir().join("game/export").exists());
}

#[test]
fn what_would_block_an_export_is_among_the_problems() {
    let no_picture = map_with(r#"<imagelayer><image source="a.run"/></imagelayer>"#);
    let both = |game: String| game.replace("a.tmx'", "a.tmx', 'levels/b.tmx'");
    for (file, contents) in [
        ("game/game.toml", both(without("id"))),
        ("game/game.toml", both(without("allowed"))),
        ("game/levels/a.tmx", level_with(FAN)),
        ("game/levels/b.tmx", level_with(FAN)),
        ("game/levels/b.tmx", no_picture),
    ] {
        let desk = desk_with("game/game.toml", both(GAME.into()));
        desk.write("game/levels/b.tmx", LEVEL);
        desk.write(file, contents);
        open(desk).wait_for_label("1 problem");
    }
}

fn draw(session: &mut Session) {
    session.tab_mut().look_at([96.0, 96.0]);
    session.key(Key::R);
    session.drag([64.0, 64.0], [128.0, 128.0]);
}

fn with_sample() -> Session {
    let mut session = Session::in_dir(Desk::new().0, None);
    session.action(ActionId::OPEN_SAMPLE_GAME);
    session.wait_until(|it| it.workspace().tabs().len() == 1);
    session
}

#[test]
fn an_open_sample_does_not_hold_up_the_export_of_another_game() {
    for is_edited in [false, true] {
        let mut session = with_sample();
        if is_edited {
            draw(&mut session);
        }
        session.action(ActionId::NEW_GAME);
        session.fill("A new or empty folder", "mine");
        session.wait_until(|it| it.workspace().tabs().len() == 2);
        draw(&mut session);
        session.chord(Modifiers::COMMAND, Key::E);
        assert!(session.has_label("Save All and Export"));
        session.fill("Runtime", "runtime");
        session.wait_for_label(EXPORTED);
        let unsaved = session.workspace().documents().modified().count();
        assert_eq!(unsaved, usize::from(is_edited));
    }
}

#[test]
fn an_edited_sample_is_not_exported_without_its_edits() {
    let mut session = with_sample();
    draw(&mut session);
    export(&mut session);
    session.wait_for_label("Save your copy of the sample game");
    session.wait_until(|it| !it.has_label("Hide"));
    assert!(!session.has_label("Runtime") && !session.dir().join("export").exists());
}

#[test]
fn an_export_can_be_shown_and_run_if_it_is_for_this_platform() {
    let mut session = open(Desk::new());
    export(&mut session);
    session.wait_for_label(EXPORTED);
    let folder = session.dir().join("game/export");
    session.click_label("Show Folder");
    let shown = session.workspace().withheld_launch().unwrap();
    assert_eq!(shown.args, [folder.as_os_str()]);
    assert_eq!(session.has_label("Run"), cfg!(target_os = "linux"));
    if cfg!(target_os = "linux") {
        session.click_label("Run");
        let run = session.workspace().withheld_launch().unwrap();
        assert_eq!(run.program, folder.join("Walk"));
    }
}
