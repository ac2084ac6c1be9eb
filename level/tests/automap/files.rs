//! Finding and reading rule files, and what is said of bad ones.

use jumpline_level::automap::{RuleList, Scope};

use crate::support::{Folder, LEVEL, level, rule_map};

/// A level of `ab`, the rule maps `a.tmx` and `b.tmx` that each make their tile `p`, and `files`.
fn folder(files: &[(&str, &str)]) -> Folder {
    let [a, b] = ["input_g: a", "input_g: b"].map(|it| rule_map("", &[it, "output_g: p"]));
    let own = [(LEVEL, &*level(&["g: ab"])), ("a.tmx", &a), ("b.tmx", &b)];
    Folder::with_files(&[&own, files].concat())
}

#[test]
fn lists_have_comments_includes_and_filters() {
    let project = ("game.tiled-project", r#"{"automappingRulesFile": "b.tmx"}"#);
    let cases: &[(&[(&str, &str)], &str)] = &[
        (
            &[("rules.txt", "\u{feff}# no\r\n // no\r\n\r\n  ./a.tmx \r\n")],
            "pb",
        ),
        (&[("rules.txt", "[town*]\na.tmx\n[*]\nb.tmx")], "ap"),
        (
            &[("rules.txt", "[l?ve[k-m]*]\na.tmx\n[level]\nb.tmx")],
            "pb",
        ),
        (
            &[
                ("rules.txt", "sub\\more.txt\nb.tmx"),
                ("sub/more.txt", "../a.tmx\n[x]"),
            ],
            "pp",
        ),
        (
            &[
                ("rules.txt", "[x]\nmore.txt"),
                ("more.txt", "a.tmx\n[*]\nb.tmx"),
            ],
            "ap",
        ),
        (&[project], "ap"),
        (&[project, ("rules.txt", "a.tmx")], "pb"),
    ];
    for (files, expected) in cases {
        let mut folder = folder(files);
        assert_eq!(
            folder.script(r#"[{"op": "automap"}]"#),
            Ok(vec![]),
            "{files:?}"
        );
        assert_eq!(folder.rows("g"), *expected, "{files:?}");
    }
}

#[test]
fn a_bad_file_is_named_and_the_others_still_apply() {
    let wide = format!("input_g: {}", "a".repeat(65));
    let no_tileset = rule_map("", &["input_g: b", "output_g: p"]).replace("t.tsx", "gone.tsx");
    let cases = [
        ("gone.tmx", "", "rules.txt:1: gone.tmx: file not found"),
        (
            "rules.txt",
            "",
            "rules.txt:1: rules.txt: this list includes itself",
        ),
        (
            "bad.txt",
            "\nrules.txt",
            "bad.txt:2: rules.txt: this list includes itself",
        ),
        (LEVEL, "", "a map cannot be its own rule map"),
        ("bad.tmx", "<map", "bad.tmx:1"),
        (
            "bad.tmx",
            &rule_map("", &["input_g: a"]),
            "bad.tmx: a rule map needs a layer called output",
        ),
        (
            "bad.tmx",
            &rule_map("", &["Ground: a"]),
            "bad.tmx: the layer \"Ground\" needs a name like",
        ),
        (
            "bad.tmx",
            &rule_map("", &[&wide, &wide.replace("input", "output")]),
            "limit of 64",
        ),
        (
            "bad.tmx",
            &no_tileset,
            "bad.tmx: its tileset cannot be read: gone.tsx",
        ),
    ];
    for (name, text, expected) in cases {
        let list = format!("{name}\na.tmx");
        let mut folder = folder(&[("rules.txt", &list), ("bad.txt", text), ("bad.tmx", text)]);
        let refusal = folder.script(r#"[{"op": "automap"}]"#).unwrap_err();
        assert!(refusal.contains(expected), "{refusal}");
        assert_eq!(folder.rules().problems().len(), 1);
        assert_eq!(folder.automap(Scope::Whole).rows("g"), "pb");
    }
}

#[test]
fn lists_that_multiply_are_refused() {
    let lists = Vec::from_iter(
        (0..40).map(|at| (format!("{at}.txt"), format!("{0}.txt\n{0}.txt", at + 1))),
    );
    let mut files = Vec::from_iter(lists.iter().map(|(name, text)| (&**name, &**text)));
    files.push(("40.txt", "a.tmx"));
    let refusal = folder(&files).script(r#"[{"op": "automap", "rules": "0.txt"}]"#);
    assert!(refusal.unwrap_err().contains("limit of 1000"));
}

#[test]
fn the_op_names_missing_rules_and_ignored_options() {
    let odd = rule_map(
        "WrapBoarder=true ModX=often",
        &["input_g: a", "output_g: p"],
    );
    let mut folder = folder(&[("odd.tmx", &odd)]);
    let refusal = folder.script(r#"[{"op": "automap"}]"#).unwrap_err();
    assert!(refusal.contains("there is no rules.txt"), "{refusal}");
    let warnings = folder.script(r#"[{"op": "automap", "rules": "odd.tmx"}]"#);
    let expected = [
        "odd.tmx: on the map, `ModX` is ignored, since it is not a number",
        "odd.tmx: on the map, `WrapBoarder` is ignored, since it is no option; did you mean `WrapBorder`?",
    ];
    assert_eq!(warnings.unwrap(), expected);
}

#[test]
fn changing_a_list_keeps_its_other_lines() {
    let folder = folder(&[("rules.txt", "# mine\r\na.tmx\r\nb.tmx\r\n[town*]\r\nc.tmx")]);
    let mut list = RuleList::load(&folder.0, "rules.txt".as_ref()).unwrap();
    assert!(list.swap(1, 2) && !list.swap(2, 4));
    list.remove(4);
    list.push("#new.tmx".as_ref());
    assert_eq!(
        list.to_bytes(),
        b"# mine\r\nb.tmx\r\na.tmx\r\n[town*]\r\n[*]\r\n./#new.tmx\r\n"
    );
}
