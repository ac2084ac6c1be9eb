use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use jumpline::spell;

use crate::support::Session;

/// Each action that has shortcuts, with them as the manual spells them.
fn shortcuts() -> Vec<(&'static str, Vec<String>)> {
    let actions = Session::empty()
        .editor()
        .actions()
        .into_iter()
        .filter(|(_, keys)| !keys.is_empty());
    actions
        .map(|(id, keys)| (id.label, keys.iter().map(|key| spell(key, false)).collect()))
        .collect()
}

#[test]
fn no_two_actions_share_a_label() {
    let mut labels: Vec<_> = Session::empty()
        .editor()
        .actions()
        .into_iter()
        .map(|(id, _)| id.label)
        .collect();
    labels.sort_unstable();
    assert_eq!(labels.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn no_two_shortcuts_clash() {
    let mut owners = HashMap::new();
    for (label, keys) in shortcuts() {
        for key in keys {
            assert_eq!(
                owners.insert(key.clone(), label),
                None,
                "{label} also wants {key}"
            );
        }
    }
}

#[test]
fn the_manual_lists_exactly_the_shortcuts_that_there_are() {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/shortcuts.md");
    let page = std::fs::read_to_string(page).unwrap();
    let listed: Vec<_> = page
        .lines()
        .filter(|line| line.starts_with('|') && line.ends_with("` |"))
        .collect();
    let rows: Vec<_> = shortcuts()
        .iter()
        .map(|(label, keys)| format!("| {label} | `{}` |", keys.join("`, `")))
        .collect();
    let missing: Vec<_> = rows
        .iter()
        .map(String::as_str)
        .filter(|row| !listed.contains(row))
        .collect();
    let stale: Vec<_> = listed
        .into_iter()
        .filter(|line| !rows.iter().any(|row| row == line))
        .collect();
    assert!(
        missing.is_empty() && stale.is_empty(),
        "add:\n{}\nremove:\n{}",
        missing.join("\n"),
        stale.join("\n")
    );
}

#[test]
fn no_shortcut_is_one_that_macos_keeps_for_itself() {
    let kept = "Cmd+Tab Shift+Cmd+Tab Cmd+Space Cmd+H Option+Cmd+H Cmd+M Cmd+` Shift+Cmd+Q \
        Option+Cmd+D Shift+Cmd+3 Shift+Cmd+4 Shift+Cmd+5 Shift+Cmd+/ Ctrl+Cmd+Q Ctrl+Cmd+F Cmd+F5 \
        F11 Ctrl+Space Ctrl+Up Ctrl+Down Ctrl+Left Ctrl+Right";
    fn keys(chord: &str) -> BTreeSet<&str> {
        chord.split('+').collect()
    }
    for (id, shortcuts) in Session::empty().editor().actions() {
        for own in shortcuts.iter().map(|shortcut| spell(shortcut, true)) {
            let is_kept = kept.split(' ').any(|chord| keys(chord) == keys(&own));
            assert!(!is_kept, "{id:?}: {own}");
        }
    }
}
