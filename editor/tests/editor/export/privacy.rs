//! A pack holds only what the game needs, from where the designer allows.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use jumpline_game::pack::{Pack, disguised};
use jumpline_level::files::Files;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use super::{DESKTOP, Desk, GAME, LEVEL, TILESET, WAV, WEB, files_in, level_with, map_with};

/// The names and contents of all that the web export's pack unzips to.
fn unzipped(desk: &Desk) -> String {
    desk.unzip(&desk.part(".pack"), "pack");
    let files = files_in(&desk.path("pack")).into_iter();
    let texts = files.map(|(name, bytes)| name + &String::from_utf8_lossy(&bytes));
    texts.collect()
}

fn packed_game(desk: &Desk) -> (Arc<Pack>, GameFile) {
    let bytes = fs::read(desk.path(&desk.part(".pack"))).unwrap();
    let pack = Pack::parse(&bytes, Path::new("p")).unwrap();
    let game = GameFile::load(&pack, Path::new("game.toml")).unwrap();
    (Arc::new(pack), game)
}

#[test]
fn a_pack_says_nothing_of_the_designers_disk_or_notes() {
    let desk = Desk::new();
    let root = desk.0.path().display().to_string();
    let root_name = desk.0.path().file_name().unwrap().to_str().unwrap();
    let level = level_with(&format!(
        r#"<object id="7" template="{root}/game/bush.tx" x="8" y="8"/>
        <object id="8" x="8" y="8"><text>a &lt;!-- sign --&gt;</text></object>"#
    ));
    let head = format!(
        r#"<editorsettings><export target="{root}/secret.json"/></editorsettings><!-- secret -->
        <properties>
         <property name="music" value="{root}/game/it's&amp;m.wav"/>
         <property name="plan" type="file" value="{root}/secret.txt"/>
         <property name="up" type="file" value="../../../{root_name}/game/plan.txt"/>
         <property name="far" type="file">C:\secret\plan.txt</property>
         <property name="near" type="file" value="plan.txt"/>
        </properties><?secret?><tileset firstgid="1" source="{root}/shared/t.tsx"/>"#
    );
    let level = level.replace(
        r#"<tileset firstgid="1" source="../../shared/t.tsx"/>"#,
        &head,
    );
    let prolog = "<!-- secret --><!DOCTYPE map SYSTEM 'secret.dtd'>";
    desk.write(
        "game/levels/a.tmx",
        format!("{prolog}{level}<!-- secret -->"),
    );
    let image = format!("<!-- secret --><image source=\"../../{root_name}/shared/t.png");
    desk.write(
        "shared/t.tsx",
        TILESET.replace("<image source=\"t.png", &image),
    );
    desk.write(
        "game/bush.tx",
        format!(
            r#"<template><!-- secret --><tileset firstgid="1" source="{root}/shared/t.tsx"/>
            <object gid="1"/></template>"#
        ),
    );
    desk.write("game/it's&m.wav", WAV);
    desk.write(
        "game/game.toml",
        format!(
            "# secret\n{GAME}Icon = '{root}/shared/t.png' # secret\nending = '# 1'\n\
             [sounds]\njump = \"{root}/game/it's&m.wav\"\n[tuning]\ngravity = 1400.5"
        ),
    );
    desk.export(WEB);

    let all = unzipped(&desk);
    for private in [root_name, "secret", "shared", "editorsettings", "allowed_f"] {
        assert!(!all.contains(private), "{private}: {all}");
    }
    for needed in ["a &lt;!-- sign --&gt;", "\"plan.txt\"", "# 1", "1400.5"] {
        assert!(all.contains(needed), "{needed}: {all}");
    }
    let (pack, game) = packed_game(&desk);
    assert!(pack.exists(game.icon().unwrap().as_ref()));
    assert!(pack.exists(game.sound("jump").unwrap().as_ref()));
    let level = Level::load(pack, "levels/a.tmx".as_ref(), Some(game.path())).unwrap();
    assert_eq!(level.problems(), []);
    assert!(level.object_by_id(7).unwrap().tile.is_some());
}

#[test]
fn levels_keep_the_paths_under_which_progress_is_saved() {
    let desk = Desk::new();
    let rooted = desk.path("game/levels/c.tmx").display().to_string();
    desk.write("game/levels/c.tmx", LEVEL);
    // A level from outside that uses art from inside.
    desk.write("shared/b.tmx", LEVEL.replace("../../shared", "../game"));
    desk.write("game/t.tsx", TILESET.replace("t.png", "../shared/t.png"));
    let levels = format!("'./levels/a.tmx', '../shared/b.tmx', '{rooted}'");
    let game = GAME.replace("'levels/a.tmx'", &levels);
    desk.write(
        "game/game.toml",
        game + "[renamed]\n'Old/A.tmx' = './levels/a.tmx'",
    );
    desk.export(WEB);

    let (_, game) = packed_game(&desk);
    let listed = ["./levels/a.tmx", "../shared/b.tmx", "levels/c.tmx"];
    assert_eq!(game.levels(), listed);
    assert!(game.former_paths(listed[0]).eq(["Old/A.tmx"]));
    assert!(game.former_paths(listed[2]).eq([disguised(&rooted)]));
    let all = unzipped(&desk);
    assert!(!all.contains(&rooted) && !all.contains("../game"), "{all}");
}

#[test]
#[cfg(unix)]
fn a_file_from_outside_ships_only_once_its_folder_is_allowed() {
    let layer = |source: &str| {
        map_with(&format!(
            r#"<imagelayer visible="0"><image source="{source}"/></imagelayer>"#
        ))
    };
    for (link, level, file) in [
        (
            Some(("LICENSE", "../private/deed")),
            LEVEL.into(),
            "LICENSE",
        ),
        (None, layer("../../private/me.png"), "me.png"),
        (
            Some(("i.png", "../private/me.png")),
            layer("../i.png"),
            "i.png",
        ),
        (
            Some(("art", "../private")),
            layer("../art/me.png"),
            "me.png",
        ),
    ] {
        let desk = Desk::new();
        desk.write("private/deed", "mine");
        fs::copy(desk.path("shared/t.png"), desk.path("private/me.png")).unwrap();
        desk.write("game/levels/a.tmx", level);
        if let Some((name, target)) = link {
            std::os::unix::fs::symlink(target, desk.path("game").join(name)).unwrap();
        }
        let errors = desk.refused(&format!("{DESKTOP} --unproven"));
        assert!(errors.contains(file), "{errors}");
        assert!(!desk.path("out").exists());

        let line = errors.lines().find(|it| it.starts_with("allowed_folders"));
        let game = GAME.replace("allowed_folders = ['../shared']", line.unwrap());
        desk.write("game/game.toml", game);
        assert_eq!(desk.export(DESKTOP), "");
    }
}
