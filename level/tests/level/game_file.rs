//! Reading and editing `game.toml`.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::files::Memory;
use jumpline_level::game_file::{GameEdit, GameFile, Rule};
use jumpline_level::level::{Level, Role};
use jumpline_level::text::Encoding;

const SAMPLE: &str = r#"# My game
title = "Caves" # for now
levels = [
    "a.tmx", # easy
    # the hard one
    "b.tmx",
]

[tuning]
# Floaty on purpose
gravity = 1_200

# Arcade's maps
[[rule]]
layer = "Platforms" # all of them
role = "one_way"

[[rule]]
tileset = "t"
tiles = "26-51"
role = "hazard"

[sounds]
jump = "j.wav"
"#;

fn parse(bytes: impl AsRef<[u8]>) -> GameFile {
    GameFile::parse(bytes.as_ref(), Path::new("game.toml")).expect("it parses")
}

fn refusal(text: &str) -> String {
    let parsed = GameFile::parse(text.as_bytes(), Path::new("game.toml"));
    parsed.expect_err("it is refused").to_string()
}

fn edited(text: &str, json: &str) -> String {
    let edit: GameEdit = serde_json::from_str(json).expect("it is an edit");
    let game = parse(text).apply(&edit).expect("it applies");
    String::from_utf8(game.to_bytes()).expect("it is UTF-8")
}

#[test]
fn reads_alike_however_it_was_saved() {
    let shouting = SAMPLE
        .replace("title", "Title")
        .replace("[tuning]", "[TUNING]");
    let shouting = shouting
        .replace("gravity", "Gravity")
        .replace("one_way", "One-Way")
        .replace("[[rule]]", "[[Rule]]");
    for text in [SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n"), shouting] {
        for encoding in [
            Encoding::Utf8,
            Encoding::Utf8Bom,
            Encoding::Utf16Le,
            Encoding::Utf16Be,
        ] {
            let bytes = encoding.encode(&text);
            let game = parse(&bytes);
            assert_eq!(
                (game.title(), game.levels()),
                (Some("Caves"), &["a.tmx", "b.tmx"].map(String::from)[..])
            );
            let gravity = &game.tuning()[0];
            assert_eq!(
                (&*gravity.key, &*gravity.value, gravity.line),
                ("gravity", "1200", 11)
            );
            assert_eq!(game.rules(), parse(SAMPLE).rules());
            assert_eq!(
                (game.sound("Jump"), game.problems()),
                (Some("j.wav"), &[][..])
            );
            assert_eq!(game.to_bytes(), bytes);

            let retitled = game
                .apply(&GameEdit::SetTitle {
                    title: "Tunnels é".into(),
                })
                .unwrap();
            assert_eq!(
                retitled.to_bytes(),
                encoding.encode(&text.replace("Caves", "Tunnels é"))
            );
        }
    }
}

#[test]
fn faults_are_named_with_their_line() {
    let conflict = "levels = [\n<<<<<<< HEAD\n'a.tmx',\n=======\n'b.tmx',\n>>>>>>> other\n]";
    for (text, place, cause) in [
        (conflict, "game.toml:2", "merge conflict"),
        ("title = 'a'\ntitle 'b'", "game.toml:2", "="),
        ("title = 'a'\nTitle = 'b'", "game.toml:2", "twice"),
        ("\nlevels = 'a.tmx'", "game.toml:2", "list of paths"),
        (r#"levels = ["maps\two.tmx"]"#, "game.toml:1", "backslash"),
        ("tuning = 3", "game.toml:1", "[tuning]"),
        ("[tuning]\ngravity = [1]", "game.toml:2", "`gravity`"),
        ("[rule]\nrole = 'solid'", "game.toml:1", "[[rule]]"),
        (
            "[[rule]]\nlayer = 'a'\nrole = 'floor'",
            "game.toml:3",
            "\"floor\" is not a role",
        ),
        (
            "[[rule]]\nlayr = 'a'\nrole = 'solid'",
            "game.toml:2",
            "`layr`",
        ),
        ("\n[[rule]]\nlayer = 'a'", "game.toml:2", "no `role`"),
        (
            "[[rule]]\nvalue = 1\nrole = 'solid'",
            "game.toml:1",
            "no `property`",
        ),
        (
            "[[rule]]\ntileset = 't'\ntiles = '9-2'\nrole = 'solid'",
            "game.toml:3",
            "\"9-2\"",
        ),
    ] {
        let error = refusal(text);
        assert!(
            error.starts_with(place) && error.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_key_of_the_designers_own_is_only_a_warning() {
    for (text, is_error) in [
        ("author = 'me'", false),
        ("version = '1.0'", false),
        ("tags = ['cave']", false),
        ("[credits]\nart = 'Ana'", false),
        ("[player]\nartist = 'Ana'", false),
        ("preset = 'classic'", true),
        ("tileset = 'hero.tsx'", true),
        ("role = 'hazard'", true),
        ("[physics]\ngravity = 9", true),
    ] {
        let found = Vec::from_iter(parse(text).problems().iter().map(|it| it.is_error()));
        assert_eq!(found, [is_error], "{text}");
    }
}

#[test]
fn a_misspelt_or_misplaced_key_is_an_error_with_its_likely_cause() {
    for (text, place, advice, is_gap) in [
        (
            "title = 'a'\nlevles = []",
            "game.toml:2:1",
            "did you mean `levels`?",
            true,
        ),
        (
            "[tunning]\ngravity = 9",
            "game.toml:1:2",
            "did you mean `tuning`?",
            true,
        ),
        (
            "[player]\nlevels = []",
            "game.toml:2:1",
            "at the top of the file",
            true,
        ),
        ("gravity = 9", "game.toml:1:1", "the keys here are", true),
        (
            "titel = 'a'",
            "game.toml:1:1",
            "did you mean `title`?",
            false,
        ),
    ] {
        let game = parse(text);
        let problem = &game.problems()[0];
        assert!(
            problem.message.starts_with(place) && problem.message.contains(advice),
            "{problem}"
        );
        assert_eq!(
            (problem.is_error(), problem.is_gap()),
            (true, is_gap),
            "{text}"
        );
    }
    for table in ["tuning", "sounds", "renamed", "[rule]"] {
        let error = refusal(&format!("[{table}]\nlevels = ['a.tmx']"));
        assert!(error.contains("at the top of the file"), "{error}");
    }
}

#[test]
fn a_renamed_level_keeps_its_former_paths_and_stays_the_backdrop() {
    let mut game = parse("backdrop = './A.tmx' # calm\nlevels = ['A.tmx', 'x.tmx']\n");
    for (path, former) in [
        ("b.tmx", &["A.tmx"][..]),
        ("c.tmx", &["A.tmx", "b.tmx"]),
        ("A.tmx", &["b.tmx", "c.tmx"]),
    ] {
        let rename = GameEdit::RenameLevel {
            index: 0,
            path: path.into(),
        };
        game = game.apply(&rename).unwrap();
        assert_eq!(game.levels(), [path, "x.tmx"]);
        assert_eq!(Vec::from_iter(game.former_paths(path)), former);
        assert_eq!(game.former_paths("x.tmx").count(), 0);
        assert!(
            game.to_bytes()
                .starts_with(format!("backdrop = \"{path}\" # calm\n").as_bytes())
        );
    }
}

#[test]
fn keys_that_are_added_stay_above_the_tables() {
    let allow = |path: &str| GameEdit::AllowFolder { path: path.into() };
    let edits = [
        GameEdit::SetId { id: "caves".into() },
        GameEdit::SetBackdrop {
            path: Some("sky.tmx".into()),
        },
        allow("../art"),
        allow("../art/"),
    ];
    let game = parse("[tuning]\ngravity = 9\n");
    let game = edits
        .iter()
        .try_fold(game, |game, edit| game.apply(edit))
        .unwrap();
    assert_eq!(
        (game.id(), game.backdrop()),
        (Some("caves"), Some("sky.tmx"))
    );
    assert_eq!(game.allowed_folders(), ["../art"]);
}

#[test]
fn an_edit_changes_only_its_own_lines() {
    let levels = "    \"a.tmx\", # easy\n    # the hard one\n    \"b.tmx\",\n";
    let first_rule =
        "# Arcade's maps\n[[rule]]\nlayer = \"Platforms\" # all of them\nrole = \"one_way\"\n";
    let second_rule = "[[rule]]\ntileset = \"t\"\ntiles = \"26-51\"\nrole = \"hazard\"\n";
    let both_rules = format!("{first_rule}\n{second_rule}");
    let swapped_rules = format!("{second_rule}\n{first_rule}");
    for (json, old, new) in [
        (
            r#"{"op":"set_tuning","key":"gravity","value":1200}"#,
            "",
            "",
        ),
        (
            r#"{"op":"set_tuning","key":"GRAVITY","value":0.5}"#,
            "1_200",
            "0.5",
        ),
        (
            r#"{"op":"set_tuning","key":"gravity"}"#,
            "gravity = 1_200\n",
            "",
        ),
        (
            r#"{"op":"set_tuning","key":"preset","value":"classic"}"#,
            "1_200\n",
            "1_200\npreset = \"classic\"\n",
        ),
        (
            r#"{"op":"add_level","path":"c.tmx"}"#,
            "\"b.tmx\",\n",
            "\"b.tmx\",\n    \"c.tmx\",\n",
        ),
        (
            r#"{"op":"remove_level","index":0}"#,
            "    \"a.tmx\", # easy\n",
            "",
        ),
        (
            r#"{"op":"move_level","from":1,"to":0}"#,
            levels,
            "    # the hard one\n    \"b.tmx\",\n    \"a.tmx\", # easy\n",
        ),
        (
            r#"{"op":"set_rule","index":0,"rule":{"layer":"Ledges","role":"one_way"}}"#,
            "Platforms",
            "Ledges",
        ),
        (
            r#"{"op":"move_rule","from":0,"to":1}"#,
            &both_rules,
            &swapped_rules,
        ),
        (
            r#"{"op":"remove_rule","index":0}"#,
            first_rule,
            "# Arcade's maps\n",
        ),
        (
            r#"{"op":"add_rule","rule":{"name":"x","role":"goal"}}"#,
            "\n[sounds]",
            "\n[[rule]]\nname = \"x\"\nrole = \"goal\"\n\n[sounds]",
        ),
    ] {
        let expected = SAMPLE.replacen(old, new, 1);
        assert_eq!(edited(SAMPLE, json), expected, "{json}");
        assert_eq!(
            edited(&SAMPLE.replace('\n', "\r\n"), json),
            expected.replace('\n', "\r\n"),
            "{json}"
        );
    }
}

#[test]
fn other_ways_to_write_lists_and_tables_are_edited_in_their_own_style() {
    let add = r#"{"op":"add_level","path":"c","index":0}"#;
    for (text, json, expected) in [
        ("levels = []\n", add, "levels = [\"c\"]\n"),
        ("levels = ['a', 'b']", add, "levels = [\"c\", 'a', 'b']\n"),
        ("title = 'x'", add, "title = 'x'\nlevels = [\"c\"]\n"),
        (
            "levels = ['a', # one\n  'b']\n",
            r#"{"op":"move_level","from":0,"to":1}"#,
            "levels = [\n  'b', 'a' # one\n]\n",
        ),
        (
            "tuning.gravity = 1\n",
            r#"{"op":"set_tuning","key":"step_up","value":2}"#,
            "tuning.gravity = 1\ntuning.step_up = 2\n",
        ),
        (
            "rule = [{role = 'coin'}, {role = 'goal'}]\n",
            r#"{"op":"remove_rule","index":0}"#,
            "rule = [{role = 'goal'}]\n",
        ),
    ] {
        assert_eq!(edited(text, json), expected);
    }
}

#[test]
fn any_text_comes_back_as_it_was_given() {
    for text in ["\"'''\\", "a\nb\r\nc", "# [x] = 跳"] {
        let mut rule = Rule::new(Role::Coin);
        rule.name = Some(text.into());
        let game = parse(SAMPLE.replace('\n', "\r\n"));
        let game = game
            .apply(&GameEdit::AddRule {
                rule: rule.clone(),
                index: Some(0),
            })
            .unwrap();
        assert_eq!(parse(game.to_bytes()).rules()[0], rule);
        assert_eq!(
            parse(GameFile::new("game.toml", text).to_bytes()).title(),
            Some(text)
        );
    }
}

#[test]
fn an_index_past_the_end_is_refused() {
    for edit in [
        GameEdit::RemoveLevel { index: 2 },
        GameEdit::MoveRule { from: 0, to: 2 },
    ] {
        assert!(
            parse(SAMPLE)
                .apply(&edit)
                .unwrap_err()
                .cause()
                .contains("index 2")
        );
    }
}

#[test]
fn the_nearest_game_file_above_a_level_is_found() {
    let files = Memory::from_iter([
        ("/g/game.toml", ""),
        ("/g/demo/game.toml", ""),
        ("../game.toml", ""),
    ]);
    for (level, found) in [
        ("/g/levels/a/1.tmx", Some("/g/game.toml")),
        ("/g/demo/1.tmx", Some("/g/demo/game.toml")),
        ("/h/1.tmx", None),
        ("1.tmx", Some("../game.toml")),
    ] {
        assert_eq!(
            GameFile::find(&files, Path::new(level)).as_deref(),
            found.map(Path::new)
        );
    }
}

#[test]
fn each_key_of_a_long_table_knows_its_line() {
    let keys = (0..20_000).map(|number| format!("key{number} = 1\n"));
    let text = format!("[tuning]\n{}", String::from_iter(keys));
    let game = parse(text);
    let lines = game.tuning().iter().map(|facts| facts.line);
    assert!(lines.eq(2..20_002));
}

#[test]
fn a_kind_that_replaces_a_stock_kind_keeps_its_place() {
    let names = |kinds: &str| {
        let game = format!("jumpline = 2\n{kinds}");
        let files = Memory::from_iter([("a.tmx", crate::support::map("")), ("game.toml", game)]);
        let level = Level::load(Arc::new(files), Path::new("a.tmx"), None).unwrap();
        Vec::from_iter(level.kinds().iter().map(|kind| kind.name.clone()))
    };
    let own = names("kind.gem.like = \"coin\"\nkind.goal.like = \"goal\"");
    assert_eq!(own, [names(""), vec!["gem".to_owned()]].concat());
}
