use std::collections::{BTreeSet, HashMap};

use jumpline::spell;

use crate::support::Session;

/// Each action, with its shortcuts as they are spelt on a Mac or elsewhere.
fn shortcuts(is_mac: bool) -> Vec<(&'static str, Vec<String>)> {
    let spelt = |keys: Vec<_>| keys.iter().map(|key| spell(key, is_mac)).collect();
    let actions = Session::empty().editor().actions().into_iter();
    actions.map(|(id, keys)| (id.label, spelt(keys))).collect()
}

#[test]
fn no_two_actions_share_a_label_or_a_shortcut() {
    let (mut labels, mut owners) = (BTreeSet::new(), HashMap::new());
    for (label, keys) in shortcuts(false) {
        assert!(labels.insert(label), "{label} is there twice");
        for key in keys {
            let earlier = owners.insert(key.clone(), label);
            assert_eq!(earlier, None, "{label} also wants {key}");
        }
    }
}

#[test]
fn the_manual_lists_exactly_the_shortcuts_that_there_are() {
    let page = include_str!("../../../../docs/shortcuts.md").lines();
    let listed = page.filter(|line| line.starts_with('|') && line.ends_with("` |"));
    let listed = BTreeSet::from_iter(listed.map(String::from));
    let bound = shortcuts(false).into_iter().filter(|it| !it.1.is_empty());
    let rows = bound.map(|(label, keys)| format!("| {label} | `{}` |", keys.join("`, `")));
    let rows = BTreeSet::from_iter(rows);
    let (missing, stale) = (&rows - &listed, &listed - &rows);
    assert!(rows == listed, "add {missing:#?}, remove {stale:#?}");
}

#[test]
fn no_shortcut_is_one_that_macos_keeps_for_itself() {
    let kept = "Cmd+Tab Shift+Cmd+Tab Cmd+Space Cmd+H Option+Cmd+H Cmd+M Cmd+` Shift+Cmd+Q \
        Option+Cmd+D Shift+Cmd+3 Shift+Cmd+4 Shift+Cmd+5 Shift+Cmd+/ Ctrl+Cmd+Q Ctrl+Cmd+F Cmd+F5 \
        F11 Ctrl+Space Ctrl+Up Ctrl+Down Ctrl+Left Ctrl+Right";
    fn keys(chord: &str) -> BTreeSet<&str> {
        chord.split('+').collect()
    }
    for (label, shortcuts) in shortcuts(true) {
        for own in shortcuts {
            let is_kept = kept.split(' ').any(|chord| keys(chord) == keys(&own));
            assert!(!is_kept, "{label}: {own}");
        }
    }
}
