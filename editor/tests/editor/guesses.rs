//! The Guesses panel, and verdicts that rest on guesses.

use egui::{Key, Modifiers};
use jumpline::features::guesses::Guesses;
use jumpline::{ActionId, PanelId};
use jumpline_level::level::Role;
use tempfile::TempDir;

use crate::support::{Session, jumpline, map_with, write};

/// Another engine's level: its words are not ours.
const FOREIGN: &str = r#"<object id="1" type="Wall" y="320" width="640" height="32"/>
    <object id="2" type="Player" x="32" y="288" width="24" height="32"/>
    <object id="3" type="Pass" x="96" y="288" width="24" height="32"/>
    <object id="4" type="Exit" x="200" y="288" width="24" height="32"/>"#;

fn settle(s: &mut Session) {
    s.frames(2);
    s.wait_until(|it| !it.editor().feature::<Guesses>().is_busy());
    s.frames(2);
}

fn with_panel() -> Session {
    let mut s = Session::with_map(&map_with(FOREIGN));
    s.action(ActionId::SETTLE_GUESSES);
    settle(&mut s);
    s
}

#[test]
fn the_list_comes_up_for_a_foreign_map_and_for_no_other() {
    let ours = FOREIGN
        .replace("Wall", "solid")
        .replace("Player", "spawn")
        .replace("Exit", "goal");
    for (objects, comes_up) in [(FOREIGN, true), (&ours.replace("Pass", "coin"), false)] {
        let dir = TempDir::new().unwrap();
        write(&dir, "level.tmx", map_with(objects));
        let mut s =
            Session::on_a_desktop(dir, Some("level.tmx"), &crate::support::Memory::default());
        s.wait_until(|it| it.workspace().tab().is_some());
        s.frames(3);
        assert_eq!(s.editor().shows(PanelId::GUESSES), comes_up);
    }
}

#[test]
fn their_class_becomes_our_kind_for_every_map_of_the_game() {
    let mut s = with_panel();
    s.click_label("Meaning of class Pass");
    s.fill("Search the menu", "key");
    settle(&mut s);
    assert_eq!(s.level().kind_counts().get("key"), Some(&1));
    s.chord(Modifiers::COMMAND, Key::S);
    s.wait_until(|it| it.dir().join("game.toml").exists());
    assert_eq!(s.text(), map_with(FOREIGN));

    write(s.dir(), "other.tmx", map_with(FOREIGN));
    assert_eq!(
        jumpline(s.dir(), "info other.tmx --json").json()["kinds"]["key"],
        1
    );
    s.click_label("Forget the answer for class Pass");
    assert_eq!(s.level().kind_counts().get("key"), None);
}

#[test]
fn a_kind_that_would_wake_other_words_is_asked_about_first() {
    for (answer, keys) in [("Turn On", Some(&1)), ("Cancel", None)] {
        let cannon = r#"<object id="5" type="Cannon" x="300" y="288" width="24" height="32"/>"#;
        let mut s = Session::with_map(&map_with(&[FOREIGN, cannon].concat()));
        s.action(ActionId::SETTLE_GUESSES);
        settle(&mut s);
        s.click_label("Meaning of class Pass");
        s.fill("Search the menu", "key");
        s.wait_for_label("level.tmx uses cannon.");
        assert!(!s.has_label("Keep It Off"));
        s.frames(5);
        s.click_label(answer);
        assert_eq!(s.level().kind_counts().get("key"), keys);
        assert_eq!(s.level().has_mechanics(), keys.is_some());
        assert_eq!(s.steps().len(), usize::from(keys.is_some()));
    }
}

#[test]
fn the_badge_names_what_is_guessed_until_that_is_confirmed() {
    let mut s = with_panel();
    s.wait_for_label("Solved, on a guessed goal, spawn and ground");
    s.click_label("Confirm class Exit");
    s.wait_for_label("Solved, on a guessed spawn and ground");
    settle(&mut s);
    s.click_label("Confirm All");
    s.wait_for_label("Solved");
    s.wait_for_label("Nothing is guessed");
    assert_eq!(s.steps(), ["Settle class Exit", "Confirm Guesses"]);
    assert_eq!(s.level().counts()[&Role::Goal], 1);
}

#[test]
fn the_commands_say_what_is_guessed_and_what_means_nothing() {
    let dir = TempDir::new().unwrap();
    write(&dir, "a.tmx", map_with(&FOREIGN.replace("Player", "spawn")));
    let text = jumpline(&dir, "check a.tmx");
    assert_eq!(text.code, Some(0));
    assert!(
        text.out
            .starts_with("a.tmx: solved, on a guessed goal and ground\n"),
        "{}",
        text.out
    );
    assert!(
        text.out
            .contains(r#"The goal is a guess: its class is "Exit"."#)
    );
    let entry = &jumpline(&dir, "check a.tmx --json").json()[0];
    assert_eq!(
        (&entry["verdict"], &entry["guessed"][1]["what"]),
        (&"solved".into(), &"ground".into())
    );
    assert_eq!(
        jumpline(&dir, "info a.tmx --json").json()["unknown_classes"]["Pass"],
        1
    );

    let rule = |(class, role)| format!("[[rule]]\nclass = '{class}'\nrole = '{role}'\n");
    write(
        &dir,
        "game.toml",
        [("Exit", "goal"), ("Wall", "solid")].map(rule).concat(),
    );
    assert!(!jumpline(&dir, "check a.tmx --json").out.contains("guess"));
}
