//! What a designer can get wrong, and what they are told.

use jumpline_level::Severity::{self, Error, Warning};
use jumpline_sim::Stage;

use super::scene::{Form, scene};
use crate::level::{classic, load};

#[track_caller]
fn assert_told(stage: &Stage, severity: Severity, words: &[&str]) {
    let all = Vec::from_iter(stage.level().problems().iter().chain(stage.problems()));
    let mut severe = all.iter().filter(|problem| problem.severity == severity);
    let is_told = severe.any(|problem| words.iter().all(|word| problem.message.contains(word)));
    assert!(is_told, "no {severity:?} has {words:?}: {all:#?}");
}

#[test]
fn a_mistake_names_the_thing_the_property_and_the_place() {
    let deep = format!("when={}a{}", "(".repeat(40), ")".repeat(40));
    for (properties, words) in [
        ("when=a and or b", &["`when`", "character 7"][..]),
        ("needs=(a", &["`needs`", "character 3"]),
        (
            "set=coins = 1",
            &["`set`", "character 1", "read, but not set"],
        ),
        ("set=$flag = 1", &["`set`", "needs a `flag`"]),
        ("grant=player_width = 3", &["`grant`", "character 1"]),
        ("tune=gravty *= 2", &["`tune`", "`gravity`"]),
        ("on=bunp", &["`on`", "`bump`"]),
        ("emit=shoot", &["`emit`", "`shot`"]),
        ("to=#exot", &["`to`", "`exit`"]),
        ("emit=shot, emit_every=0.02, emit_speed=1", &["256"]),
        (&deep, &["`when`", "32"]),
    ] {
        let legend = format!("t: , {properties}");
        let level = scene("PXtG ####", &legend);
        let stage = level.stage(Form::Rectangles);
        assert_told(&stage, Error, &[words, &["Object 5"]].concat());
        assert!(!stage.is_whole(), "{properties}");
        assert_told(&level.stage(Form::Cells), Error, words);
    }
}

#[test]
fn a_to_into_a_solid_is_an_error() {
    let level = scene("PpG### ###### ###X## ######", "p: portal, to=#exit");
    let rock = r#"<object id="70" type="solid" x="0" y="32" width="192" height="96"/></objectgroup>
</map>"#;
    let stage = level.stage_of(
        level
            .tmx(Form::Cells)
            .replace("</objectgroup>\n</map>", rock),
    );
    assert_told(&stage, Error, &["`to`", "into a solid"]);
}

#[test]
fn a_kind_that_is_like_nothing_or_like_itself_is_an_error() {
    for (game, words) in [
        ("kind.a.like = \"crumbel\"", &["crumbel", "`crumble`"][..]),
        (
            "kind.a.like = \"b\"\nkind.b.like = \"a\"",
            &["`like`", "ring"],
        ),
        ("kind.a.when = \"x >\"", &["`when`", "character 4"]),
    ] {
        assert_told(
            &scene("PaG ###", "a: a").in_game(game).stage(Form::Cells),
            Error,
            words,
        );
    }
}

#[test]
fn a_flag_that_is_never_set_is_a_warning() {
    let stage = scene("PkLG ####", "k: key, flag=ruby | L: lock, flag=rubby").stage(Form::Cells);
    assert_told(&stage, Warning, &["`rubby`", "did you mean `ruby`"]);
}

#[test]
fn a_map_with_no_mark_keeps_its_own_words() {
    let tmx = scene("PdG ###", "d: gate").tmx(Form::Rectangles);
    let stage = Stage::new(&load(&tmx), &classic()).expect("it loads");
    assert_eq!(super::scene::misses(&stage, "30 right", "won=1"), [""; 0]);
    assert_told(&stage, Warning, &["`gate`", "jumpline = 2"]);

    let mark =
        r#"<properties><property name="jumpline" type="int" value="2"/></properties><tileset"#;
    let stage = Stage::new(&load(tmx.replace("<tileset", mark)), &classic()).expect("it loads");
    assert_eq!(super::scene::misses(&stage, "30 right", "won=0"), [""; 0]);
}

#[test]
fn a_door_that_leads_nowhere_is_a_warning() {
    let stage = scene("PdG ###", "d: door").stage(Form::Rectangles);
    assert_told(&stage, Warning, &["Object 3", "`to`"]);
}

#[test]
fn a_to_that_could_mean_two_objects_is_an_error() {
    let stage = scene("PdXXG #####", "d: door, to=#exit").stage(Form::Rectangles);
    assert_told(&stage, Error, &["Object 3", "5 and 7", "\"exit\""]);
}
