//! Work comes back after a crash or a kill.

use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;
use crate::support::Window;
use jumpline::ActionId;

const FROZEN_COPY: &[u8] = include_bytes!("../../frozen/version-1.recovery");

fn copies(data: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(data.join("recovery"))
        .into_iter()
        .flatten()
        .flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| path.extension().unwrap() == "recovery")
        .collect()
}

pub fn copy_holds(data: &Path, bytes: &[u8]) -> bool {
    let holds = |copy: Vec<u8>| copy.windows(bytes.len()).any(|part| part == bytes);
    copies(data).iter().flat_map(fs::read).any(holds)
}

/// Ends a session without a word, and starts another in its folder.
pub fn restart(session: Session) -> Session {
    restart_with(session, None)
}

fn restart_with(session: Session, open: Option<&str>) -> Session {
    let folder = session.into_dir();
    // A real crash frees its lock at once. Here the thread that holds it has to end first.
    for lock in copies(&folder.path().join(".data"))
        .iter()
        .flat_map(|copy| File::open(copy.with_extension("lock")))
    {
        lock.lock().unwrap();
    }
    let mut session = Session::in_dir(folder, open);
    wait_for_tabs(&mut session, usize::from(open.is_some()));
    session
}

fn leave_conflict_unanswered(session: &mut Session) {
    session.wait_for_label("Keep Mine");
    session.key(Key::Escape);
    session.frames(3);
    assert!(!session.has_label("Keep Mine"));
}

#[test]
fn recovered_work_never_replaces_another_programs_change_in_silence() {
    let theirs = map_with(r#"<object id="50" type="coin" x="0" y="0"/>"#);
    let mut session = Session::new();
    let data = session.dir().join(".data");
    draw(&mut session);
    write_at_once(session.tab().path(), &theirs);
    leave_conflict_unanswered(&mut session);

    // The second time, the copy is of recovered work, and the level is open already.
    for open in [None, Some("level.tmx")] {
        draw(&mut session);
        let ours = session.bytes();
        session.wait_until(|_| copy_holds(&data, &ours) && copies(&data).len() == 1);
        session = restart_with(session, open);
        session.click_label("Recover");
        leave_conflict_unanswered(&mut session);
        assert_eq!(session.bytes(), ours);
    }
    session.action(ActionId::SAVE);
    assert_eq!(read(session.dir(), "level.tmx"), theirs);
    session.click_label("Overwrite");
    assert_eq!(read(session.dir(), "level.tmx").as_bytes(), session.bytes());
}

#[test]
fn a_sprite_that_was_never_saved_is_recovered() {
    use crate::sprites::{animations, game, give_player, player, sheet};
    let mut session = game(&[("hero.png", &sheet(&[2, 3]))]);
    let data = session.dir().join(".data");
    give_player(&mut session, "hero.png");
    session.wait_until(|_| copy_holds(&data, b"<animation>"));
    session = restart(session);
    session.click_label("Recover");
    session
        .wait_until(|it| (it.workspace().level()).is_some_and(|it| it.player_tileset().is_some()));
    assert_eq!(animations(player(&session)), "idle:0,1 run:3,4,5");
}

#[test]
fn opening_a_level_clears_only_the_stale_drafts_of_killed_saves() {
    let folder = TempDir::new().unwrap();
    let names = [".jumpline-old123.tmp", ".jumpline-new123.tmp", "mine.tmp"];
    for (name, hours) in names.into_iter().zip([2, 0, 2]) {
        let file = File::create(folder.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600))
            .unwrap();
    }
    fs::write(folder.path().join("level.tmx"), map_with("")).unwrap();
    let mut session = Session::in_dir(folder, Some("level.tmx"));
    wait_for_tabs(&mut session, 1);
    assert_eq!(
        names.map(|name| session.dir().join(name).exists()),
        [false, true, true]
    );
}

#[test]
fn edited_and_untitled_levels_come_back_until_they_are_saved_or_given_up() {
    let mut session = Session::new();
    let data = session.dir().join(".data");
    draw(&mut session);
    let named = session.bytes();
    session.action(ActionId::NEW_LEVEL);
    session.click_label("Create");
    draw(&mut session);
    let untitled = session.bytes();
    session.wait_until(|_| copy_holds(&data, &untitled));

    let mut session = restart(session);
    session.click_label("Not Now");
    let mut session = restart(session);
    session.click_label("Recover");
    wait_for_tabs(&mut session, 2);
    let tabs = session
        .workspace()
        .tabs()
        .iter()
        .map(|tab| (tab.is_untitled(), tab.level().map().to_bytes()));
    assert_eq!(
        Vec::from_iter(tabs),
        [(false, named.clone()), (true, untitled)]
    );
    assert_eq!(read(session.dir(), "level.tmx"), map_with(""));

    session.action(ActionId::CLOSE_LEVEL);
    session.click_label("Don't Save");
    session.action(ActionId::SAVE);
    assert_eq!(read(session.dir(), "level.tmx").as_bytes(), named);
    session.wait_until(|_| copies(&data).is_empty());
}

fn with_copy(bytes: &[u8]) -> Session {
    let folder = TempDir::new().unwrap();
    fs::create_dir_all(folder.path().join(".data/recovery")).unwrap();
    fs::write(folder.path().join(".data/recovery/old.recovery"), bytes).unwrap();
    let mut session = Session::in_dir(folder, None);
    session.frames(2);
    session
}

#[test]
fn a_copy_from_the_first_release_opens() {
    let mut session = with_copy(FROZEN_COPY);
    session.click_label("Recover");
    wait_for_tabs(&mut session, 1);
    assert_eq!(session.level().object_by_id(1).unwrap().name, "recovered");
}

/// The frozen game of format 2 with its recovery copy, whose paths are moved to the game's new folder.
fn frozen_world() -> TempDir {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-2");
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir(frozen.join("game")).unwrap().flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let place = serde_json::to_string(folder.path()).unwrap();
    let mut old = ZipArchive::new(File::open(frozen.join("vault.recovery")).unwrap()).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let entry = old.by_index(index).unwrap();
        new.start_file(entry.name().unwrap(), SimpleFileOptions::default())
            .unwrap();
        let text = io::read_to_string(entry).unwrap();
        let moved = text.replace("/nowhere", place.trim_matches('"'));
        new.write_all(moved.as_bytes()).unwrap();
    }
    let copy = new.finish().unwrap().into_inner();
    crate::support::write(&folder, ".data/recovery/old.recovery", copy);
    folder
}

/// Recovers that game and saves it.
fn recovered(folder: TempDir) -> TempDir {
    let mut session = Session::in_dir(folder, None);
    session.wait_for_label("Recover");
    session.click_label("Recover");
    wait_for_tabs(&mut session, 1);
    let rooms = session.world().rooms().iter().map(|it| it.name.as_str());
    assert_eq!(
        Vec::from_iter(rooms),
        ["hall.tmx", "camp.tmx", "tomb.tmx", "room_4.tmx"]
    );
    session.action(ActionId::SAVE);
    session.wait_until(|it| copies(&it.dir().join(".data")).is_empty());
    session.into_dir()
}

#[test]
fn a_copy_of_a_world_in_format_2_opens_however_much_of_it_a_killed_save_had_written() {
    let whole = recovered(frozen_world());
    assert!(read(whole.path(), "camp.tmx").contains("tomb.tmx#stairs"));
    let written = [
        "room_4.tmx",
        "tomb.tmx",
        "camp.tmx",
        "vault.world",
        "game.toml",
    ];
    for count in 1..=written.len() {
        let folder = frozen_world();
        for name in &written[..count] {
            fs::copy(whole.path().join(name), folder.path().join(name)).unwrap();
        }
        let folder = recovered(folder);
        for name in written {
            assert_eq!(read(folder.path(), name), read(whole.path(), name));
        }
        assert!(!folder.path().join("crypt.tmx").exists());
    }
}

#[test]
fn a_copy_that_a_running_window_holds_is_not_offered() {
    let mut session = with_copy(FROZEN_COPY);
    session.click_label("Not Now");
    let lock = File::create(session.dir().join(".data/recovery/old.lock")).unwrap();
    lock.lock().unwrap();
    assert!(!Session::in_dir(session.into_dir(), None).has_label("Recover"));
}

#[test]
fn a_damaged_copy_is_reported_and_kept() {
    let session = with_copy(&FROZEN_COPY[..100]);
    assert!(session.has_notice("old.recovery cannot be read"));
    assert_eq!(copies(&session.dir().join(".data")).len(), 1);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn work_survives_a_kill() {
    let folder = TempDir::new().unwrap();
    let (dir, data) = (folder.path(), folder.path().join(".data/jumpline"));
    fs::write(dir.join("level.tmx"), map_with("")).unwrap();
    let window = Window::open(&["level.tmx"], dir);
    window.wait_for(|| window.title().starts_with("level.tmx"));
    window.key("r");
    window.drag([500, 300], [700, 400]);
    window.wait_for(|| copy_holds(&data, b"solid"));
    window.kill();
    assert_eq!(read(dir, "level.tmx"), map_with(""));

    let window = Window::open(&["level.tmx"], dir);
    window.wait_for(|| window.title().starts_with("level.tmx"));
    window.key("Return");
    window.wait_for(|| window.title().starts_with("level.tmx*"));
    window.key("ctrl+s");
    window.wait_for(|| read(dir, "level.tmx").contains("solid") && copies(&data).is_empty());
}
