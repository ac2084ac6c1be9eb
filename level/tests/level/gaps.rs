//! What leaves a level incomplete, and what does not.

use jumpline_level::ProblemKind;
use jumpline_level::level::Level;

use crate::support::*;

const GONE: &str = r#"<tileset firstgid="1" source="gone.tsx"/>"#;

fn object(class: &str, pairs: &str) -> String {
    let inside = properties(pairs);
    objects(
        "o",
        &format!(r#"<object id="1" type="{class}" width="9" height="9">{inside}</object>"#),
    )
}

/// A map whose layer of this name has a tile of this class, with these properties.
fn tile(layer_name: &str, class: &str, pairs: &str) -> String {
    tileset_with_tile(class, pairs) + &layer(&format!(r#"name="{layer_name}""#), "", &[1])
}

/// A map with a spike whose own image is missing.
fn lost_picture(size: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="c" tilewidth="64" tileheight="64">
        <tile id="0" type="hazard"><image source="gone.png" {size}/></tile></tileset>"#
    ) + &layer(r#"name="a""#, "", &[1])
}

fn gaps(level: &Level) -> Vec<&str> {
    let gaps = level
        .problems()
        .iter()
        .filter(|it| it.is_gap() && it.is_error());
    gaps.map(|gap| &*gap.message).collect()
}

#[test]
fn what_could_change_play_is_a_gap_with_its_likely_cause() {
    for (body, cause) in [
        (
            GONE.to_owned() + &layer(r#"name="Background""#, "", &[1]),
            "gone.tsx: file not found",
        ),
        (
            GONE.to_owned() + &objects("o", r#"<object gid="1"/>"#),
            "gone.tsx: file not found",
        ),
        (
            objects("o", r#"<object template="acid.tx"/>"#),
            "Acid.tx differs from it only in letter case",
        ),
        (
            tileset("") + &layer(r#"name="a""#, "", &[99]),
            "in no tileset",
        ),
        (objects("o", r#"<object gid="99"/>"#), "in no tileset"),
        (lost_picture(""), "takes its size from an image"),
        (object("gaol", ""), "did you mean `goal`?"),
        (object("", "role=hazrd"), "did you mean `hazard`?"),
        (object("", "rol=hazard"), "did you mean `role`?"),
        (object("solid", "one_wya=true"), "did you mean `one_way`?"),
        (object("solid", "oneWay=true"), "did you mean `one_way`?"),
        (object("solid", "one_way=yes"), "not true or false"),
        (object("spring", "sped=300"), "did you mean `speed`?"),
        (object("spring", "speed=fast"), "not a number"),
        (object("enemy", "loop=always"), "not true or false"),
        (object("enemy", "path:object=7"), "no object 7"),
        (object("enemy", "path:float=1.5"), "must be an object"),
        (object("enemy", "paht:object=7"), "did you mean `path`?"),
        (tile("Ground", "hazrd", ""), "did you mean `hazard`?"),
        (tile("Ground", "", "role=lader"), "did you mean `ladder`?"),
        (tile("Ground", "spring", "speed=high"), "not a number"),
        (
            objects("o", &properties("role=hazrd")),
            "did you mean `hazard`?",
        ),
        (properties("mode=blob"), "did you mean `blobs`?"),
        (properties("mdoe=blobs"), "did you mean `mode`?"),
        (
            properties("mode=blobs") + &object("blob", "vx=left"),
            "not a number",
        ),
    ] {
        let level = load_with(&body, &[("Acid.tx", b"")]);
        let gaps = gaps(&level);
        assert!(
            gaps.len() == 1 && gaps[0].contains(cause),
            "{cause}: {:?}",
            level.problems()
        );
    }
}

#[test]
fn missing_art_and_other_games_words_are_no_errors() {
    let art = properties("role=none");
    for body in [
        GONE.to_owned(),
        GONE.to_owned() + &layer(r#"name="a""#, &art, &[1]),
        GONE.to_owned() + &objects("o", &format!(r#"<object gid="1">{art}</object>"#)),
        tileset("") + &layer(r#"name="a""#, &art, &[99]),
        tile("Ground", "hazard", "").replace("t.png", "gone.png"),
        lost_picture(r#"width="16" height="16""#),
        tileset_with_tile("", "role=hazrd"),
        tile("Hazards", "hazrd", ""),
        tile("Ground", "", "oneway=true"),
        object("goat", ""),
        object("coins", ""),
        object("gaol", "role=none"),
        object("BatEnemy", "speed=fast loop=pingpong"),
        object("solid", "rope=true loot=1 seed=4 speed=3 sped=2"),
        properties("model=castle code=7"),
    ] {
        let level = load(&body);
        assert!(
            !level.problems().iter().any(|it| it.is_error()),
            "{:?}",
            level.problems()
        );
    }
}

#[test]
fn a_word_that_a_rule_reads_is_no_mistake() {
    let game = b"rule = [{ class = 'gaol', role = 'solid' }, { property = 'role', value = 'boss', role = 'enemy' }]";
    let level = load_with(
        &(object("gaol", "") + &object("", "role=boss")),
        &[("game.toml", game)],
    );
    assert_eq!(gaps(&level), [""; 0]);
}

#[test]
fn only_a_listed_level_needs_a_goal() {
    for (game, body, lacks_goal) in [
        ("levels = ['./a.tmx']", String::new(), true),
        ("levels = ['a.tmx']", object("goal", ""), false),
        ("levels = ['a.tmx']", properties("mode=blobs"), false),
        ("backdrop = 'a.tmx'", String::new(), false),
    ] {
        let level = load_with(&body, &[("game.toml", game.as_bytes())]);
        let errors = level.problems().iter().filter(|it| it.is_error());
        let expected = lacks_goal.then_some(ProblemKind::NoGoal);
        assert!(errors.map(|it| it.kind).eq(expected), "{game}");
    }
}
