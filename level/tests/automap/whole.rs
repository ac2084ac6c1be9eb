//! Rules applied to a whole map.

use jumpline_level::automap::Scope;
use jumpline_level::document::{Gid, Value};

use crate::support::{Folder, LEVEL, level, properties, rule_map};

/// What it shows, the rule map's options and layers, the layer `g` of a level, and the layer that
/// the last output names, afterwards.
type Case = (
    &'static str,
    &'static str,
    &'static [&'static str],
    &'static str,
    &'static str,
);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("a tile for another", "", &["input_g: a", "output_g: b"], "ac .a", "bc .b"),
    ("rules match together", "", &["input_g: a.b", "output_g: b.c"], "ab", "bc"),
    ("or in order", "MatchInOrder=true", &["input_g: a.b", "output_g: b.c"], "ab", "cc"),
    ("a match spoils the next", "MatchInOrder=true", &["input_g: aa", "output_g: bc"], "aaaaa", "bcbca"),
    ("a match makes the next", "MatchInOrder=true", &["input_g: a _", "output_g: . a"], ". a . .", ". a a a"),
    ("the later rule wins", "", &["input_g: .a .. a.", "output_d: .b .. c."], "a", "c"),
    ("corners join a rule", "", &["input_g: a. ..", "output_d: .. .b"], "a. ..", ".. .b"),
    ("a result alone is no rule", "", &["input_g: a..", "output_d: ..b"], "aaa", "..."),
    ("layers of one index mix", "", &["input_g: aa", "input_g: bb", "output_d: c."], "aabbc", "ccc.."),
    ("indexes do not", "", &["input1_g: aa", "input2_g: bb", "output_d: c."], "aabbc", "c.c.."),
    ("an unused index matches nothing", "", &["input1_g: a.b", "input2_g: ..c", "output_d: d.e"], "abcf", "dee."),
    ("inputnot", "", &["inputnot_g: a", "inputnot_g: _", "output_d: c"], "ab.", ".c."),
    ("inputnot takes from input", "", &["input_g: a", "input_g: b", "inputnot_g: a", "output_d: c"], "ab.", ".c."),
    ("two layers", "", &["input_g: a", "input_missing: _", "output_d: c"], "ab", "c."),
    ("NonEmpty and Empty", "", &["input_g: #_", "output_g: _c"], "ab..", "a.c."),
    ("not NonEmpty", "", &["inputnot_g: #", "output_d: c"], "a.", ".c"),
    ("Ignore", "", &["input_g: a-b", "output_d: -c-"], "a.b", ".c."),
    ("Other takes in empty cells", "", &["input_g: a?", "output_d: .c"], "aaba.", "..c.c"),
    ("unless Empty is used", "", &["input_g: _a?", "output_d: ..c"], ".ab.a.", "..c..."),
    ("Negate", "", &["input_g: ab", "input_g: .!", "output_d: c."], "abaca", "..c.."),
    ("AutoEmpty", "", &["input_h: __", "input_g AutoEmpty=true: a.", "output_d: c."], "aba.", "..c."),
    ("flips count", "", &["input_g: a", "output_d: B"], "aA", "B."),
    ("unless ignored", "", &["input_g IgnoreHorizontalFlip=true: a", "output_d: b"], "aA", "bb"),
    ("the edge stops a pattern", "", &["input_g: _a", "output_d: .c"], "a.a", "..c"),
    ("MatchOutsideMap", "MatchOutsideMap=true", &["input_g: _a", "output_d: cc"], "a.a", "ccc"),
    ("OverflowBorder", "OverflowBorder=true", &["input_g: aa", "output_d: .c"], "a.a", "c.."),
    ("WrapBorder", "WrapBorder=true", &["input_g: ba", "output_d: cd"], "a.b", "d.c"),
    ("NoOverlappingOutput", "NoOverlappingOutput=true", &["input_g: aa", "output_d: bc"], "aaaaa", "bcbc."),
    ("ModX and OffsetX", "ModX=3 OffsetX=1", &["input_g: a", "output_d: b"], "aaaaa", ".b..b"),
    ("ModY", "mody=2", &["input_g: a", "output_d: b"], "a a a", "b . b"),
    ("Disabled", "Disabled=true", &["input_g: a", "output_d: b"], "a", "."),
    ("no chance", "Probability=0", &["input_g: a", "output_d: b"], "a", "."),
    ("no weight", "", &["input_g: a", "output1_d Probability=0: b", "output2_d: c"], "aaaa", "cccc"),
    ("no index is no choice", "", &["input_g: a.", "output_d: b.", "output1_d: .c", "output2_d: .."], "a.a.", "bcbc"),
    ("DeleteTiles comes first", "DeleteTiles=true", &["input_g: _", "output_g: b"], "ac.", "bbb"),
    ("regions part rules", "", &["regions: pp.", "input_g: a.c", "output_d: b.c"], "aaca.c", ".b...."),
    ("regions bring order", "", &["regions_input: p.p", "regions_output: p.p", "input_g: a.b", "output_g: b.c"], "ab", "cc"),
    ("a comment", "", &["//note: p", "Input_g: a", "OUTPUT_d: b"], "a", "b"),
];

#[test]
fn rules_do_what_tileds_manual_says() {
    for (what, options, layers, ground, expected) in CASES {
        let tmx = level(&[&format!("g: {ground}")]);
        let mut folder = Folder::new(&tmx, &[rule_map(options, layers)]);
        let target = layers
            .last()
            .unwrap()
            .split(['_', ':', ' '])
            .nth(1)
            .unwrap();
        assert_eq!(
            folder.automap(Scope::Whole).rows(target),
            *expected,
            "{what}"
        );
    }
}

#[test]
fn a_rectangle_sets_options_for_the_rules_inside_it() {
    let area = format!(
        r#"<objectgroup name="rule_options"><object x="30" y="1" width="20" height="9">{}</object></objectgroup>"#,
        properties("IgnoreLock=true")
    );
    let rules = rule_map("", &["input_g: a.b", "output_g: c.d", &area]);
    let mut folder = Folder::new(&level(&["g locked: ab"]), &[rules]);
    assert_eq!(folder.automap(Scope::Whole).rows("g"), "ad");
}

#[test]
fn a_rule_map_sees_what_the_one_before_did() {
    let rules = [["input_g: a", "output_d: b"], ["input_d: b", "output_e: c"]];
    let mut folder = Folder::new(&level(&["g: a."]), &rules.map(|it| rule_map("", &it)));
    assert_eq!(folder.automap(Scope::Whole).rows("e"), "c.");
}

#[test]
fn chance_follows_the_weights_and_never_changes() {
    let layers = ["input_g: a", "output1_d Probability=3: b", "output2_d: c"];
    let ground = format!("g: {}", vec!["a".repeat(100); 80].join(" "));
    let mut folder = Folder::new(&level(&[&ground]), &[rule_map("Probability=0.5", &layers)]);
    let rows = folder.automap(Scope::Whole).rows("d");
    for (letter, expected) in [('.', 4000), ('b', 3000), ('c', 1000)] {
        assert!(
            rows.matches(letter).count().abs_diff(expected) < 150,
            "{letter}"
        );
    }
    let once = folder.map().clone();
    assert!(folder.automap(Scope::Whole).map().is_same(&once));
}

#[test]
fn layers_tilesets_and_properties_come_only_with_a_result() {
    let layers = [
        "input_g: _.a",
        "output_d role=none: b..",
        "output_unused: ..c",
    ];
    let bare = level(&["g: .."]).replace(r#"<tileset firstgid="1" source="t.tsx"/>"#, "");
    let mut folder = Folder::new(&bare, &[rule_map("", &layers)]);
    assert_eq!(folder.automap(Scope::Whole).rows("d"), "bb");
    let [_, added] = folder.map().layers() else {
        panic!("one layer is added");
    };
    assert_eq!(added.properties.get("role"), Some(&Value::from("none")));
    assert_eq!(folder.map().tilesets().len(), 1);
}

#[test]
fn an_infinite_map_has_no_edge() {
    let tmx = level(&["g: ."]).replace(r#"infinite="0""#, r#"infinite="1""#);
    let rules = rule_map("", &["input_g: _ a", "output_d: b ."]);
    let mut folder = Folder::new(&tmx, &[rules]);
    let script =
        r#"[{"op": "set_tile", "layer": "g", "x": -65, "y": -64, "gid": 1}, {"op": "automap"}]"#;
    folder.script(script).unwrap();
    let cells = Vec::from_iter(folder.map().layers()[1].tiles().unwrap().cells());
    assert_eq!(cells, [([-65, -65], Gid(2))]);

    let far = script.replace("-65", "900000").replace("-64", "900000");
    let refusal = folder.script(&far).unwrap_err();
    assert!(refusal.contains("over the limit"), "{refusal}");
    assert!(folder.0.is_edited(LEVEL.as_ref()));
}
