use jumpline::ActionId;
use jumpline_level::level::Role;

use super::*;

/// Two one-way crumbles with one `vanish_after`, and each a `return_after` of its own.
fn planks() -> String {
    let plank = |id: u32| {
        format!(
            r#"<object id="{id}" type="crumble" x="64" y="{}" width="96" height="16"><properties>
            <property name="one_way" type="bool" value="true"/>
            <property name="vanish_after" type="float" value="0.25"/>
            <property name="return_after" type="int" value="{id}"/></properties></object>"#,
            id * 64
        )
    };
    plank(1) + &plank(2)
}

#[test]
fn a_kind_takes_what_the_selection_shares_and_changes_all_its_things() {
    let mut session = game("jumpline = 2\n", [&planks(), ""]);
    let before = (game_text(&session), session.bytes());
    session.action(ActionId::SELECT_ALL);
    session.action(ActionId::MAKE_A_KIND);
    session.fill("Kind name", "Lock");
    assert!(session.has_label("The name lock is taken."));
    session.fill("Kind name", "Rotten plank");
    session.frames(2);
    let table = "[kind.rotten_plank]\nlike = \"crumble\"\nrole = \"one_way\"\nsize = [3, 0.5]\nvanish_after = 0.25\n";
    assert!(
        game_text(&session).ends_with(table),
        "{}",
        game_text(&session)
    );
    for id in [1, 2] {
        let plank = object(&session, id);
        assert_eq!((&*plank.class, plank.role), ("rotten_plank", Role::OneWay));
        assert_eq!(plank.properties.len(), 1);
        assert_eq!(text_of(plank, "return_after"), id.to_string());
    }
    assert!(session.has_label("Place Rotten plank"));

    reach(&mut session, "Edit Kind");
    session.fill("Vanishes after", "4");
    assert_eq!(
        [1, 2].map(|id| text_of(object(&session, id), "vanish_after")),
        ["4"; 2]
    );
    session.undo();
    session.undo();
    assert_eq!((game_text(&session), session.bytes()), before);
}

#[test]
fn a_lone_level_gets_a_game_for_its_first_kind() {
    let mut session = Session::with_map(&map_with(BLOCK));
    session.click(ON_BLOCK);
    session.action(ActionId::MAKE_A_KIND);
    session.fill("Kind name", "slab");
    session.frames(2);
    assert_eq!(object(&session, 1).kind.as_ref().unwrap().name, "slab");
    assert_eq!(object(&session, 1).role, Role::Solid);
}

#[test]
fn a_kind_is_deleted_only_if_no_level_of_the_game_uses_it() {
    for (other_level, is_kept) in [(&*BLOCK.replace("solid", "pad"), true), (BLOCK, false)] {
        let mut session = game(
            "jumpline = 2\n[kind.pad]\nlaunch_y = -900\n",
            ["", other_level],
        );
        session.click_label("Kinds panel");
        reach(&mut session, "Delete Kind");
        assert_eq!(session.level().kinds().get("pad").is_some(), is_kept);
        let notice = is_kept.then_some("Object 1 of b.tmx uses pad, so it stays.");
        assert_eq!(session.editor().notices().next(), notice);
    }
}

#[test]
fn a_stock_kind_can_be_changed_for_the_game_and_restored() {
    let mut session = inspecting(&BLOCK.replace("solid", "conveyor"));
    reach(&mut session, "Edit Kind");
    session.fill("Push X", "-40");
    assert_eq!(text_of(object(&session, 1), "push_x"), "-40");
    assert_eq!(object(&session, 1).role, Role::Solid);
    reach(&mut session, "Restore the Stock Kind");
    assert_eq!(text_of(object(&session, 1), "push_x"), "96");
}

#[test]
fn a_kind_gets_a_sound_and_does_without_a_part_that_it_would_inherit() {
    let head = "jumpline = 2\n[kind.plank]\nlike = 'crumble'\n";
    let mut session = game(head, [&BLOCK.replace("solid", "plank"), ""]);
    session.click_label("Kinds panel");
    reach(&mut session, "Sound");
    session.type_text("breakable");
    session.key(Key::Enter);
    reach(&mut session, "Do without Returns after");
    let plank = object(&session, 1);
    assert_eq!(
        plank.kind.as_ref().unwrap().sound.as_deref(),
        Some("breakable")
    );
    assert_eq!(plank.parts.get("return_after"), None);
    assert!(!session.has_label("Returns after") && errors(&session).is_empty());
    add_part(&mut session, "returns after");
    reach(
        &mut session,
        "Reset Returns after to 2, from the kind crumble",
    );
    assert_eq!(text_of(object(&session, 1), "return_after"), "2");
}

#[test]
fn a_kind_is_renamed_in_every_file_in_one_step() {
    let toml = "jumpline = 2\nlevels = ['a.tmx', 'b.tmx']\n\n# Bouncy.\n[kind.pad] # Ours.\n\
                launch_y = -900\n\n[kind.gun]\nlike = \"pad\"\nemit = \"pad\"\n\n\
                [[rule]]\nname = 'boing'\nrole = \"pad\"\n";
    let tiles = r#"<tileset name="t" tilewidth="32" tileheight="32" tilecount="1" columns="0"><tile id="0" type="pad"/></tileset>"#;
    let painted = r#"<tileset firstgid="1" source="t.tsx"/><layer id="7" width="1" height="1"><data encoding="csv">1</data></layer><objectgroup"#;
    let objects = BLOCK.replace("solid", "Pad") + r#"<object id="2" template="pad.tx"/>"#;
    let map = map_with(&objects).replace("<objectgroup", painted);
    let template = r#"<template><object type="pad" width="8" height="8"/></template>"#;
    let files = [
        ("game.toml", toml),
        ("t.tsx", tiles),
        ("pad.tx", template),
        ("a.tmx", &map),
        ("b.tmx", &map),
    ];
    let mut session = Session::with_texts(&files, "a.tmx");
    session.click_label("Kinds panel");
    session.fill("Name of the kind", "gun");
    session.frames(2);
    assert!(session.has_label("The name gun is taken."));
    session.fill("Name of the kind", "Jump pad");
    session.frames(2);
    assert_eq!(session.steps(), ["Rename kind pad"]);
    session.action(ActionId::SAVE);
    let read = |name| std::fs::read_to_string(session.dir().join(name)).unwrap();
    assert_eq!(read("game.toml"), toml.replace("pad", "jump_pad"));
    assert_eq!(read("t.tsx"), tiles.replace("pad", "jump_pad"));
    for name in ["a.tmx", "b.tmx"] {
        assert_eq!(
            read(name).matches(r#"type="jump_pad""#).count(),
            2,
            "{name}"
        );
    }
    session.undo();
    assert_eq!((&*game_text(&session), session.text()), (toml, map));
}
