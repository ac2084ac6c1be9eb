//! A formula is refused at a place within its text, or else can be worked out and renamed.
#![no_main]

use jumpline_level::formula::{Assignment, Condition, Flag, Operand, TuningChange, rename_flag};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let value = |_: &Operand| u32::MAX;
    let mistakes = [
        Condition::parse(text, Some("own")).map(|it| _ = it.holds(&value)),
        Assignment::parse_list(text, None)
            .map(|all| all.iter().for_each(|it| _ = it.result(9, &value))),
        TuningChange::parse_list(text).map(drop),
    ];
    for mistake in mistakes.iter().filter_map(|result| result.as_ref().err()) {
        assert!((1..=text.chars().count() + 1).contains(&mistake.character));
    }
    let [from, to] = ["a", "b"].map(|name| Flag::parse(name).expect("a letter is a name"));
    if let Some(renamed) = rename_flag(text, &from, &to) {
        assert_eq!(
            Condition::parse(&renamed, Some("own")).is_ok(),
            mistakes[0].is_ok()
        );
    }
});
