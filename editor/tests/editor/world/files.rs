//! Opening, making, saving, reloading and recovering worlds.

use super::*;
use crate::files::recovery::{copy_holds, restart};

fn draw_in_b(s: &mut Session) {
    s.click_world([480.0, 64.0]);
    s.key(Key::R);
    s.drag_world([384.0, 32.0], [448.0, 64.0]);
}

fn draw_room(s: &mut Session) {
    s.take_rooms_tool();
    s.drag_world([652.0, 12.0], [803.0, 186.0]);
}

#[test]
fn a_room_opens_in_its_world_and_saving_writes_only_what_was_edited() {
    let mut s = caves_with(&[], "c.tmx");
    assert_eq!(
        (&*s.tab().name(), s.current_room()),
        ("caves.world", "c.tmx")
    );
    let names = ["caves.world", "a.tmx", "b.tmx", "c.tmx", "game.toml"];
    let written =
        |s: &Session| names.map(|it| s.dir().join(it).metadata().unwrap().modified().unwrap());
    let before = written(&s);
    draw_in_b(&mut s);
    s.click_label("Levels panel");
    s.click_label("a");
    assert_eq!(s.current_room(), "a.tmx");
    s.action(ActionId::SAVE);
    let after = written(&s);
    assert_eq!(
        Vec::from_iter((0..5).filter(|&it| before[it] != after[it])),
        [2]
    );

    s.take_rooms_tool();
    s.drag_world([160.0, 448.0], [160.0, 480.0]);
    s.action(ActionId::CLOSE_LEVEL);
    s.click_label("Save");
    s.wait_until(|s| s.workspace().tab().is_none());
    assert_eq!(
        s.on_disk("caves.world").unwrap(),
        WORLD.replace("384", "416")
    );
}

#[test]
fn renaming_a_room_is_one_step_that_reaches_the_disk_with_the_save() {
    let mut s = caves_with(&[("c.run", "5 right\n")], "c.tmx");
    s.rename_room("B");
    assert!(s.has_label("Room name") && s.steps().is_empty());
    s.key(Key::Escape);
    s.frames(2);
    s.rename_room("vault");
    assert_eq!(
        (s.current_room(), &*s.leads_to("b.tmx", 2)),
        ("vault.tmx", "vault.tmx#cellar")
    );
    let there = |s: &Session| {
        ["c.tmx", "c.run", "vault.tmx", "vault.run"].map(|it| s.on_disk(it).is_some())
    };
    assert_eq!(there(&s), [true, true, false, false]);
    s.action(ActionId::SAVE);
    assert_eq!(there(&s), [false, false, true, true]);
    assert!(!s.has_unsaved_work());

    s.undo();
    s.action(ActionId::SAVE);
    assert_eq!(
        (s.current_room(), there(&s)),
        ("c.tmx", [true, true, false, false])
    );
    assert_eq!(s.on_disk("caves.world").unwrap(), WORLD);
    assert_eq!(s.on_disk("b.tmx").unwrap(), room(101, IN_B));
}

#[test]
fn a_room_that_is_renamed_and_then_removed_still_has_a_file() {
    let mut s = caves_with(&[], "c.tmx");
    s.rename_room("vault");
    s.action(ActionId::REMOVE_ROOM);
    s.action(ActionId::SAVE);
    assert_eq!(s.on_disk("vault.tmx").unwrap(), room(1, IN_C));
}

#[test]
fn a_renamed_room_keeps_its_old_file_if_a_reloaded_world_lists_that() {
    let mut s = caves_with(&[], "c.tmx");
    s.rename_room("vault");
    fs::write(s.dir().join("draft"), WORLD.replace("384", "192")).unwrap();
    fs::rename(s.dir().join("draft"), s.dir().join("caves.world")).unwrap();
    s.wait_for_label("Reload");
    s.click_label("Reload");
    s.wait_until(|s| s.world().find("c.tmx").is_some());
    s.action(ActionId::SAVE);
    assert_eq!(s.on_disk("c.tmx").unwrap(), room(1, IN_C));
}

#[test]
fn an_unreadable_room_is_a_problem_that_leads_to_it_and_holds_up_no_other() {
    let mut s = caves_with(&[("c.tmx", "<map")], "caves.world");
    let problem = s
        .editor()
        .problems()
        .find(|it| it.contains("c.tmx cannot be read"));
    let problem = problem.unwrap().to_owned();
    draw_in_b(&mut s);
    s.action(ActionId::SAVE);
    assert!(s.on_disk("b.tmx").unwrap().contains("solid"));
    assert_eq!(s.on_disk("c.tmx").unwrap(), "<map");

    s.action(ActionId::SHOW_PROBLEMS);
    s.click_label(&problem);
    assert_eq!(s.current_room(), "c.tmx");
    fs::write(s.dir().join("c.tmx"), room(1, IN_C)).unwrap();
    s.wait_until(|s| s.level().map().object_count() == 2 && !s.has_problem("cannot be read"));
}

#[test]
fn the_world_and_its_rooms_follow_their_files() {
    let mut s = caves();
    draw_in_b(&mut s);
    s.action(ActionId::SAVE);
    for (name, text) in [
        ("b.tmx", room(1, "")),
        ("caves.world", WORLD.replace("384", "192")),
    ] {
        fs::write(s.dir().join("draft"), text).unwrap();
        fs::rename(s.dir().join("draft"), s.dir().join(name)).unwrap();
    }
    s.wait_until(|s| s.level().map().object_count() == 0 && s.area("c.tmx")[1] == 192.0);
    assert!(!s.has_unsaved_work());
}

#[test]
fn new_renamed_and_edited_rooms_come_back_after_a_kill() {
    let mut s = caves_with(&[], "c.tmx");
    s.rename_room("vault");
    draw_room(&mut s);
    draw_in_b(&mut s);
    let all = |s: &Session| {
        let rooms = s.world().rooms().iter();
        Vec::from_iter(rooms.map(|it| {
            (
                it.name.clone(),
                it.bounds,
                it.level.as_ref().unwrap().map().to_bytes(),
            )
        }))
    };
    let (before, last) = (all(&s), s.bytes());
    s.wait_until(|s| copy_holds(&s.dir().join(".data"), &last));

    let mut s = restart(s);
    s.click_label("Recover");
    s.wait_until(|s| s.workspace().tab().is_some());
    assert_eq!((all(&s), s.workspace().tabs().len()), (before, 1));
    assert_eq!(s.on_disk("caves.world").unwrap(), WORLD);
    s.action(ActionId::SAVE);
    let there = ["c.tmx", "vault.tmx", "room_4.tmx"].map(|it| s.on_disk(it).is_some());
    assert_eq!((there, s.has_unsaved_work()), ([false, true, true], false));
}

#[test]
fn a_world_is_renamed_with_its_run_and_keeps_its_steps() {
    let mut s = caves_with(&[("caves.run", "5 right\n")], "caves.world");
    draw_room(&mut s);
    s.action(ActionId::RENAME_LEVEL);
    s.fill("File name", "deep");
    s.wait_until(|s| s.tab().name() == "deep.world");
    assert!(
        s.on_disk("deep.run").is_some() && s.on_disk("game.toml").unwrap().contains("deep.world")
    );
    assert_eq!(
        (s.current_room(), s.on_disk("caves.world")),
        ("room_4.tmx", None)
    );

    s.undo();
    s.wait_until(|s| s.tab().name() == "caves.world");
    s.undo();
    assert_eq!((s.room_names().len(), s.has_unsaved_work()), (3, false));
}

#[test]
fn save_as_copies_every_room_and_leaves_the_original_alone() {
    let mut s = caves();
    draw_in_b(&mut s);
    draw_room(&mut s);
    s.action(ActionId::SAVE_AS);
    s.fill("File", "copy/deep.world");
    s.wait_until(|s| s.tab().name() == "deep.world");
    s.frames(3);
    assert!(s.on_disk("copy/b.tmx").unwrap().contains("solid"));
    assert_eq!(s.on_disk("b.tmx").unwrap(), room(101, IN_B));
    assert_eq!(
        [
            s.on_disk("room_4.tmx").is_some(),
            s.on_disk("copy/room_4.tmx").is_some()
        ],
        [false, true]
    );
    assert!(s.world().problems().iter().all(|it| !it.is_gap()));
    assert_eq!(s.workspace().documents().modified().count(), 0);
}

#[test]
fn a_world_is_made_new_or_from_a_level_and_takes_its_place_in_the_game() {
    let game = "jumpline = 2\nlevels = [\"a.tmx\"]\n";
    let mut s = caves_with(&[("game.toml", game)], "a.tmx");
    s.key(Key::R);
    s.drag_world([64.0, 32.0], [128.0, 64.0]);
    s.action(ActionId::MAKE_WORLD_FROM_LEVEL);
    assert_eq!(
        (&*s.tab().name(), s.room_names()),
        ("a.world", vec!["a.tmx"])
    );
    s.action(ActionId::SAVE);
    assert!(s.on_disk("a.tmx").unwrap().contains("solid"));

    s.action(ActionId::NEW_WORLD);
    s.fill("File name", "sky");
    s.frames(3);
    assert_eq!(
        (s.room_names(), s.level().tile_size()),
        (vec!["sky/room_1.tmx"], [16.0; 2])
    );
    assert_eq!(s.level().game().unwrap().levels(), ["a.world", "sky.world"]);
}
