//! A game's kinds and flags in the commands, and the Tiled project that follows them.

use egui::Modifiers;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::support::jumpline;

const PROJECT: &str = "g/game.tiled-project";

fn new_game() -> TempDir {
    let folder = TempDir::new().unwrap();
    let made = jumpline(&folder, "new g");
    assert_eq!((made.code, &*made.errors), (Some(0), ""));
    folder
}

fn edit(folder: &Path, edits: &Value) -> (i32, String) {
    fs::write(folder.join("edits.json"), edits.to_string()).unwrap();
    let edited = jumpline(folder, "edit g/levels/01.tmx edits.json");
    (edited.code.unwrap(), edited.errors)
}

fn info(folder: &Path, options: &[&str]) -> String {
    jumpline(
        folder,
        &format!("info g/levels/01.tmx {}", options.join(" ")),
    )
    .out
}

#[test]
fn edits_make_kinds_and_flags_that_info_and_the_project_then_have() {
    let folder = new_game();
    let dir = folder.path();
    let (toml, project) = (read(dir, "g/game.toml"), read(dir, PROJECT));
    assert!(project.contains(r#""name": "crumble""#));
    let key = |key, value| json!({"op": "set_kind_key", "kind": "gem", "key": key, "value": value});
    let edits = json!([
        {"op": "add_rule", "rule": {"name": "ruby", "role": "gem"}},
        key("set", json!("gems += 1")),
        key("on", json!(["touch", "use"])),
        key("size", json!([1, 0.5])),
        {"op": "set_flag", "flag": "gems", "show": true, "lasts": "life"},
        {"op": "add_object", "layer": "Objects", "name": "ruby", "x": 64, "y": 64, "width": 8, "height": 8},
        {"op": "add_object", "layer": "Objects", "class": "gem", "x": 96, "y": 64, "width": 8, "height": 8},
    ]);
    assert_eq!(edit(dir, &edits), (0, String::new()));
    let new = read(dir, "g/game.toml");
    for line in [r#"role = "gem""#, "size = [1, 0.5]", r#"lasts = "life""#] {
        assert!(new.contains(line), "{new}");
    }
    assert!(read(dir, PROJECT).contains(r#""name": "gem""#));
    let report: Value = serde_json::from_str(&info(dir, &["--json"])).unwrap();
    assert_eq!(report["kinds"], json!({"coin": 9, "gem": 2, "goal": 1}));
    assert_eq!(report["flags"], json!({"gems": {"set": 2, "read": 0}}));
    let lines = "kind        gem: 2\nflag        gems: set by 2, read by 0\n";
    assert!(info(dir, &[]).contains(lines));

    let edits = json!([
        {"op": "remove_kind", "kind": "gem"},
        {"op": "remove_flag", "flag": "gems"},
        {"op": "remove_rule", "index": 0},
    ]);
    assert_eq!(edit(dir, &edits), (0, String::new()));
    assert_eq!(read(dir, "g/game.toml").trim_end(), toml.trim_end());
    assert_eq!(read(dir, PROJECT), project);
}

#[test]
fn an_edit_that_would_break_the_game_is_refused() {
    let folder = new_game();
    let (dir, old) = (folder.path(), read(folder.path(), "g/game.toml"));
    let key = |key, value| json!({"op": "set_kind_key", "kind": "gem", "key": key, "value": value});
    let rule = json!({"op": "add_rule", "rule": {"name": "x", "role": "crumbel"}});
    let unmark = json!({"op": "set_mark", "on": false});
    for (edits, words) in [
        (json!([rule]), "crumble"),
        (json!([unmark, rule]), "is not a role"),
        (json!([key("like", "gem")]), "is not a kind"),
        (json!([key("needs", "a >")]), "`needs` of the kind `gem`"),
        (json!([unmark, key("like", "coin")]), "jumpline = 2"),
    ] {
        let (code, error) = edit(dir, &edits);
        assert!(code == 2 && error.contains(words), "{error}");
        assert_eq!(read(dir, "g/game.toml"), old);
    }
}

#[test]
fn a_malformed_project_is_reported_and_the_edits_are_saved() {
    let folder = new_game();
    let dir = folder.path();
    fs::write(dir.join(PROJECT), "{").unwrap();
    let (code, error) = edit(dir, &json!([{"op": "set_title", "title": "Later"}]));
    assert!(code == 0 && error.contains("game.tiled-project"), "{error}");
    assert!(read(dir, "g/game.toml").contains("Later"));
    assert_eq!(read(dir, PROJECT), "{");
}

#[test]
fn saving_in_the_window_updates_the_project_or_says_why_not() {
    let mut session = game(&format!("jumpline = 2\n{ABC}[kind.gem]\ncoins = 5"), &[]);
    draw(&mut session);
    session.chord(Modifiers::COMMAND, Key::S);
    assert!(read(session.dir(), PROJECT).contains(r#""name": "gem""#));

    fs::write(session.dir().join(PROJECT), "{").unwrap();
    draw(&mut session);
    session.chord(Modifiers::COMMAND, Key::S);
    assert!(session.has_notice("not a Tiled project") && !is_unsaved(&session));
}
