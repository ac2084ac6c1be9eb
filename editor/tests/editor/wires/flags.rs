//! Listing, describing and renaming flags.

use std::sync::Arc;

use jumpline::ActionId;
use jumpline_level::files::Disk;
use jumpline_level::level::Level;

use super::{GAME, part, thing};
use crate::support::{Session, map_with};

const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="t" tilewidth="32" tileheight="32" tilecount="2" columns="0">
 <tile id="0" type="lock"/>
 <tile id="1" type="solid"><properties><property name="when" value="Key &gt; 1"/></properties></tile>
</tileset>"#;

const PAINTED: &str = r#"<tileset firstgid="1" source="t.tsx"/>
 <layer id="7" name="Walls" width="2" height="1"><properties><property name="when" value="key or keys"/></properties>
 <data encoding="csv">1,2</data></layer><objectgroup"#;

fn game(tables: &str, level: &str, other: &str) -> Session {
    let (game, other) = (format!("{GAME}{tables}"), map_with(other));
    let files = [
        ("game.toml", &*game),
        ("level.tmx", level),
        ("other.tmx", &other),
        ("t.tsx", TILESET),
    ];
    let mut session = Session::with_files(
        &files.map(|(name, text)| (name, text.as_bytes())),
        "level.tmx",
    );
    session.click_label("Flags panel");
    session
}

fn saved(session: &mut Session) -> [Level; 2] {
    session.action(ActionId::SAVE);
    session.wait_until(|it| it.workspace().documents().modified().next().is_none());
    ["level.tmx", "other.tmx"]
        .map(|name| Level::load(Arc::new(Disk), &session.dir().join(name), None).unwrap())
}

fn names(level: &Level) -> Vec<String> {
    Vec::from_iter(
        level
            .flag_uses()
            .iter()
            .map(|(_, it)| it.flag.name().to_lowercase()),
    )
}

#[test]
fn a_rename_reaches_all_that_shares_the_flag_in_one_step() {
    let tables = "[kind.gem]\nlike = \"key\"\n[kind.toll]\nneeds = \"key\"\nset = \"key -= 1\"\n[flag.key]\nshow = true\n";
    let things = [
        thing(1, "key", ""),
        thing(2, "gem", ""),
        thing(3, "toll", ""),
        thing(4, "npc", "say: key"),
    ];
    let level = map_with(&things.concat()).replacen("<objectgroup", PAINTED, 1);
    let mut session = game(
        tables,
        &level,
        &[thing(1, "gem", ""), thing(2, "lock", "")].concat(),
    );
    let before = saved(&mut session).each_ref().map(names);
    assert!(before[0].len() > 10);

    session.fill("Flag name", "gold");
    assert_eq!(session.steps(), ["Rename flag key"]);
    let after = saved(&mut session);
    let renamed = |name: &String| {
        if name == "key" {
            "gold".to_owned()
        } else {
            name.clone()
        }
    };
    assert_eq!(
        after.each_ref().map(names),
        before
            .each_ref()
            .map(|it| Vec::from_iter(it.iter().map(renamed)))
    );
    let tables = Vec::from_iter(
        after[0]
            .flag_tables()
            .iter()
            .map(|it| (it.flag.name(), it.show)),
    );
    assert_eq!(
        (tables, &*part(&after[0], 4, "say")),
        (vec![("gold", true)], "key")
    );

    session.undo();
    assert_eq!(saved(&mut session).each_ref().map(names), before);
}

#[test]
fn a_flag_that_shares_no_file_is_renamed_in_its_level_alone() {
    let key = thing(1, "key", "");
    let mut session = game("", &map_with(&key), &key);
    session.fill("Flag name", "gold");
    assert_eq!(
        saved(&mut session).each_ref().map(names),
        [["gold"], ["key"]]
    );
}

#[test]
fn a_bad_or_taken_name_is_refused_with_the_reason() {
    let level = map_with(&[thing(1, "key", ""), thing(2, "switch", "")].concat());
    let other = [thing(1, "key", ""), thing(2, "key", "flag: gold")].concat();
    let mut session = game("[flag.key]\nshow = true\n", &level, &other);
    for (name, reason) in [
        ("SWITCH", "There is a flag `SWITCH` in level.tmx already."),
        ("gold", "There is a flag `gold` in other.tmx already."),
        (
            "coins",
            "That cannot be a flag's name: `coins` can be read, but not set.",
        ),
    ] {
        session.fill("Flag name", name);
        assert!(
            session.has_label(reason) && session.steps().is_empty(),
            "{name}"
        );
    }
}

#[test]
fn the_panel_goes_to_a_use_and_writes_the_flags_table() {
    let mut session = game(
        "",
        &map_with(&[thing(1, "key", ""), thing(2, "gate", "")].concat()),
        "",
    );
    session.click_label("switch");
    session.click_label("Object 2 (gate) reads it");
    assert_eq!(
        Vec::from_iter(session.tab().selected().map(|it| it.id)),
        [2]
    );
    session.fill("Starts at", "3");
    let tables = session.level().flag_tables().iter();
    assert_eq!(
        Vec::from_iter(tables.map(|it| (it.flag.name(), it.start))),
        [("switch", 3)]
    );
    session.fill("Starts at", "0");
    assert!(session.level().flag_tables().is_empty());
}
