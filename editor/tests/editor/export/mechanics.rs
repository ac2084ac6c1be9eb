//! Games with kinds and flags.

use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions, replay, report};
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use super::*;

#[test]
fn the_cookbook_plays_the_same_from_its_pack_and_leaves_its_project_behind() {
    let desk = Desk::new();
    for (name, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../cookbook")) {
        desk.write(&format!("book/{name}"), bytes);
    }
    let toml = fs::read_to_string(desk.path("book/game.toml")).unwrap();
    let more = "[kind.bare]\n[kind.bell]\nsound = 'ding'\n[sounds]\nding = 'ding.wav'\n";
    desk.write("book/game.toml", toml + more);
    desk.write("book/ding.wav", WAV);
    desk.write("book/game.tiled-project", "{}");
    assert_eq!(desk.export("book --out out --runtime runtime"), "");

    let pack = Pack::attached_to(&desk.path("out/Cookbook"))
        .unwrap()
        .unwrap();
    assert!(pack.exists("ding.wav".as_ref()) && !pack.exists("game.tiled-project".as_ref()));
    let (pack, disk): (Arc<dyn Files>, Arc<dyn Files>) = (Arc::new(pack), Arc::new(Disk));
    let game = GameFile::load(&Disk, &desk.path("book/game.toml")).unwrap();
    for name in game.levels() {
        let run = Run::load(&Disk, &Run::path_beside(&game.resolve(&Disk, name))).unwrap();
        let play = |files: &Arc<dyn Files>, folder: &Path| {
            let game = folder.join("game.toml");
            let level = Level::load(files.clone(), &folder.join(name), Some(&game)).unwrap();
            let stage = Stage::new(&level, &StageOptions::default()).unwrap();
            let kinds = Vec::from_iter(level.kinds().iter().cloned());
            (
                report(&replay(&stage, &run)),
                kinds,
                level.flag_tables().to_vec(),
            )
        };
        assert_eq!(play(&pack, "".as_ref()), play(&disk, &desk.path("book")));
    }
}

#[test]
fn a_place_that_a_door_leads_to_may_have_any_class() {
    let desk = Desk::new();
    desk.write("game/game.toml", format!("jumpline = 2\n{GAME}"));
    let objects = r##"<objectgroup><object id="8" type="door" y="-200" width="8" height="8">
        <properties><property name="to" value="#attic"/></properties></object>
        <object id="9" name="attic" type="landing" x="32" y="-200" width="8" height="8"/></objectgroup>"##;
    desk.write("game/levels/a.tmx", map_with(objects));
    desk.export("game --out out --runtime runtime");
    let unused = objects.replace("#attic", "");
    desk.write("game/levels/a.tmx", map_with(&unused));
    assert!(
        desk.refused("game --out out --runtime runtime")
            .contains("landing")
    );
}

#[test]
fn json_files_ship_as_xml_and_class_defaults_ship_without_their_project() {
    let desk = Desk::new();
    let shelf = r#"<object id="8" type="Shelf" width="8" height="8"/>"#;
    desk.write(
        "game/levels/a.tmx",
        level_with(shelf).replace("t.tsx", "t.tsj"),
    );
    desk.write(
        "shared/t.tsj",
        r#"{"tilewidth": 8, "tileheight": 8, "image": "t.png"}"#,
    );
    let class = r#"{"name": "Shelf", "useAs": ["object"], "members": [{"name": "role", "value": "one_way"}]}"#;
    let project = format!(r#"{{"folders": ["private"], "propertyTypes": [{class}]}}"#);
    desk.write("studio.tiled-project", project);
    desk.export(DESKTOP);
    let pack = Arc::new(desk.pack());
    let level = Level::load(pack.clone(), "levels/a.tmx".as_ref(), None).unwrap();
    assert_eq!(level.object_by_id(8).unwrap().role.name(), "one_way");
    assert!(!level.tilesets()[0].tileset.image().unwrap().is_missing());
    let shipped = pack
        .read(level.class_defaults().project().unwrap())
        .unwrap();
    assert!(!String::from_utf8(shipped).unwrap().contains("private"));
}
