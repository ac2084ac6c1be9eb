use jumpline_level::formula::{Assignment, Condition, Flag, Operand, TuningChange, rename_flag};
use jumpline_level::game_file::{GameEdit, GameFile, Lasts};
use proptest::prelude::*;

/// A flag's value is the length of its name, and a reading is 0.
fn value(operand: &Operand) -> u32 {
    match operand {
        Operand::Flag(flag) => flag.name().len() as u32,
        _ => 0,
    }
}

#[test]
fn conditions_read_as_they_are_spoken() {
    for (text, holds) in [
        ("a", true),
        ("coins", false),
        ("abc = 3 AND ab != 3", true),
        ("not a = 2", true),
        ("a or coins and health", true),
        ("(a or coins) and health", false),
        ("not not $flag >= 4", true),
        ("2 < ab or 2 > ab or not 2 <= ab", false),
    ] {
        let condition = Condition::parse(text, Some("four")).expect(text);
        assert_eq!(condition.holds(&value), holds, "{text}");
    }
}

#[test]
fn a_flag_is_renamed_only_as_a_whole_word() {
    let [from, to] = ["key", "clé"].map(|name| Flag::parse(name).expect(name));
    let renamed = rename_flag("KEY>keys or(not  key)", &from, &to);
    assert_eq!(renamed.as_deref(), Some("clé>keys or(not  clé)"));
    assert_eq!(rename_flag("red_key and $key", &from, &to), None);
}

#[test]
fn kinds_and_flags_are_written_as_a_person_would() {
    let before = "title = \"A\" # mine\n\n[tuning]\ndash = true\n";
    let set = |key: &str, value: &str| GameEdit::SetKindKey {
        kind: "plank".into(),
        key: key.into(),
        value: Some(value.into()),
    };
    let (flag, start, lasts, show) = ("gems".to_owned(), 0, Lasts::Life, true);
    let apply = |game: GameFile, edit: &GameEdit| game.apply(edit).expect("the edit applies");
    let game = GameFile::parse(before.as_bytes(), "game.toml".as_ref()).expect("it parses");
    let edits = [
        GameEdit::SetMark { on: true },
        set("like", "crumble"),
        set("size", "2, 0.5"),
        GameEdit::SetFlag {
            flag: flag.clone(),
            start,
            lasts,
            show,
        },
    ];
    let game = edits.iter().fold(game, apply);
    let after = "title = \"A\" # mine\njumpline = 2\n\n[tuning]\ndash = true\n\n[kind.plank]\nlike = \"crumble\"\n\
                 size = [2, 0.5]\n\n[flag.gems]\nlasts = \"life\"\nshow = true\n";
    assert_eq!(String::from_utf8_lossy(&game.to_bytes()), after);
    let edits = [
        GameEdit::RemoveKind {
            kind: "plank".into(),
        },
        GameEdit::RemoveFlag { flag },
        GameEdit::SetMark { on: false },
    ];
    assert_eq!(
        String::from_utf8_lossy(&edits.iter().fold(game, apply).to_bytes()),
        before
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mistake_is_at_a_place_in_the_text(
        text in r"(a|é|\$flag|coins|not|and|toggle|9|99999999999|[()=<>!+*;\n .-]){0,12}",
    ) {
        let mistakes = [
            Condition::parse(&text, None).err(),
            Assignment::parse_list(&text, Some("own")).err(),
            TuningChange::parse_list(&text).err(),
        ];
        for mistake in mistakes.into_iter().flatten() {
            prop_assert!((1..=text.chars().count() + 1).contains(&mistake.character));
        }
    }
}
