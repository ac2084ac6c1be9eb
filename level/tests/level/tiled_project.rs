//! The `.tiled-project` that is kept beside a game.
#![allow(clippy::unwrap_used, reason = "a test helper fails by panicking")]

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use jumpline_level::edit::Documents;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{FACING, ON, WALK};
use jumpline_level::{Error, tiled_project};
use serde_json::{Value, json};
use tempfile::TempDir;

const PLANK: &str = "[kind.plank]\nlike = 'crumble'\non = ['Stand', 'dash']\nvanish_after = 0.25";

/// A game of one level, whose tiles are 16 px.
struct Game(TempDir);

impl Game {
    fn new() -> Self {
        let game = Self(TempDir::new().unwrap());
        game.write_level("");
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write_level(&self, objects: &str) {
        let map = r#"<map width="40" height="20" tilewidth="16" tileheight="16">"#;
        let map = format!("{map}<objectgroup>{objects}</objectgroup></map>");
        fs::write(self.path("a.tmx"), map).unwrap();
    }

    fn save_as_written(&self, toml: &str) -> Result<(), Error> {
        fs::write(self.path("game.toml"), toml).unwrap();
        let game = GameFile::load(&Disk, &self.path("game.toml")).unwrap();
        tiled_project::update(&game, &Documents::new(Arc::new(Disk)), &["gravity"])
    }

    fn save(&self, kinds: &str) -> Result<(), Error> {
        self.save_as_written(&format!("jumpline = 2\nlevels = ['a.tmx']\n{kinds}"))
    }

    fn project(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn types(&self) -> Value {
        self.project(tiled_project::FILE_NAME)["propertyTypes"].take()
    }
}

fn all(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    (all(list).iter().find(|it| it["name"] == name)).unwrap_or(&Value::Null)
}

fn named_mut<'a>(list: &'a mut Value, name: &str) -> &'a mut Value {
    let mut entries = list.as_array_mut().unwrap().iter_mut();
    entries.find(|it| it["name"] == name).unwrap()
}

#[test]
fn each_kind_is_a_class_with_its_defaults() {
    let game = Game::new();
    game.save_as_written("levels = ['a.tmx']").unwrap();
    assert!(!game.path(tiled_project::FILE_NAME).exists());

    game.save(&format!("{PLANK}\n[kind.belt]\npush_x = 50"))
        .unwrap();
    let types = game.types();
    for (class, member, type_name, value) in [
        ("plank", "vanish_after", "float", json!(0.25)),
        ("plank", "return_after", "float", json!(2)),
        ("plank", "on", "string", json!("stand,dash")),
        ("lock", "joined", "bool", json!(true)),
        ("lock", "needs", "string", json!("$flag")),
        ("coin", "coins", "int", json!(1)),
        ("coin", "return_after", "string", json!("")),
        ("door", "to", "string", json!("")),
        ("solid", "path", "object", json!(0)),
        ("conveyor", "push_x", "float", json!(48)),
        ("belt", "push_x", "float", json!(50)),
    ] {
        let class = named(&types, class);
        assert_eq!(class["useAs"], json!(["object", "tile"]));
        let member = named(&class["members"], member);
        assert_eq!(
            [&member["type"], &member["value"]],
            [&json!(type_name), &value]
        );
    }
    let enum_of = |class, member| {
        let member = named(&named(&types, class)["members"], member);
        named(&types, member["propertyType"].as_str().unwrap())
    };
    assert_eq!(enum_of("plank", "on")["valuesAsFlags"], true);
    assert_eq!(
        enum_of("walker", "walk")["values"],
        json!(["", "walls", "ledges"])
    );
    assert!(all(&enum_of("cannon", "emit")["values"]).contains(&json!("plank")));
}

#[test]
fn a_map_is_offered_each_tuning_key_once() {
    let game = Game::new();
    for kinds in ["", PLANK] {
        game.save(kinds).unwrap();
        let types = game.types();
        let members = all(&named(&types, "jumpline_map")["members"]).iter();
        assert_eq!(members.filter(|it| it["name"] == "gravity").count(), 1);
    }
}

#[test]
fn what_is_the_designers_is_kept_and_a_deleted_kind_goes() {
    let game = Game::new();
    let own = json!([
        {"id": 7, "name": "Key", "type": "class", "members": [], "note": "mine"},
        {"id": 2, "name": "Weather", "type": "enum", "values": ["rain"]},
    ]);
    let project = json!({"zeta": 1, "propertyTypes": own, "folders": ["maps"]});
    let write = |it: &Value| fs::write(game.path("Mine.tiled-project"), it.to_string()).unwrap();
    write(&project);
    game.save(PLANK).unwrap();
    assert!(!game.path(tiled_project::FILE_NAME).exists());

    // In Tiled, the designer then changes two of our classes, and adds one with the next id.
    let mut project = game.project("Mine.tiled-project");
    let types = &mut project["propertyTypes"];
    let weight = json!({"name": "weight", "type": "int", "value": 3});
    let lock = named_mut(types, "lock");
    lock["color"] = json!("#ff102030");
    lock["members"].as_array_mut().unwrap().push(weight.clone());
    named_mut(types, "gate")["name"] = json!("portcullis");
    let last = all(types).iter().map(|it| it["id"].as_u64().unwrap()).max();
    let boss = json!({"id": last.unwrap() + 1, "name": "boss", "type": "class"});
    types.as_array_mut().unwrap().push(boss);
    let names = |types: &Value| Vec::from_iter(all(types).iter().map(|it| it["name"].clone()));
    let mut expected = names(types);
    write(&project);

    game.save("[kind.boss]\ndamage = 3\n[kind.lock]\nlike = 'lock'\nflag = 'gold'")
        .unwrap();
    let new = game.project("Mine.tiled-project");
    let keys = Vec::from_iter(new.as_object().unwrap().keys());
    assert_eq!(keys, ["zeta", "propertyTypes", "folders"]);
    let types = &new["propertyTypes"];
    expected.retain(|name| name != "plank");
    expected.push(json!("gate"));
    assert_eq!(names(types), expected);
    assert_eq!(&all(types)[..2], all(&own));
    assert!(named(types, "key").is_null());
    for name in ["portcullis", "boss"] {
        assert_eq!(named(types, name), named(&project["propertyTypes"], name));
    }
    let lock = named(types, "lock");
    assert_eq!(lock["color"], "#ff102030");
    assert_eq!(named(&lock["members"], "weight"), &weight);
    assert_eq!(named(&lock["members"], "flag")["value"], "gold");
    let mut ids = Vec::from_iter(all(types).iter().map(|it| it["id"].as_i64().unwrap()));
    ids.sort_unstable();
    assert!(ids.is_sorted_by(|a, b| a < b) && ids[ids.len() - 1] < i32::MAX.into());
}

#[test]
fn a_project_that_is_up_to_date_or_malformed_is_not_touched() {
    let game = Game::new();
    game.save(PLANK).unwrap();
    let mut compact = game.project(tiled_project::FILE_NAME);
    compact.sort_all_objects();
    let path = game.path(tiled_project::FILE_NAME);
    for (text, fault) in [
        (&*format!("\u{feff}{compact}"), None),
        ("{\n\"folders\": [,]}", Some("line 2")),
        ("[]", Some("braces")),
        (r#"{"propertyTypes": 3}"#, Some("`propertyTypes`")),
    ] {
        fs::write(&path, text).unwrap();
        match (game.save(PLANK), fault) {
            (Err(error), Some(words)) => {
                assert!(
                    error.file() == path && error.cause().contains(words),
                    "{error}"
                );
            }
            (result, fault) => assert_eq!((result, fault), (Ok(()), None)),
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// Tiled writes a member out when it is changed, and all of them when it is asked to resolve classes.
#[test]
fn a_thing_with_every_member_written_out_means_what_its_class_does() {
    let game = Game::new();
    game.save(PLANK).unwrap();
    let types = game.types();
    let written = |member: &Value| {
        let value = &member["value"];
        let value = value.as_str().map_or_else(|| value.to_string(), Into::into);
        let custom = member
            .get("propertyType")
            .map(|it| format!("propertytype={it}"));
        let (name, type_name, custom) =
            (&member["name"], &member["type"], custom.unwrap_or_default());
        format!(r#"<property name={name} type={type_name} {custom} value="{value}"/>"#)
    };
    for class in all(&types).iter().filter(|it| it["useAs"][0] == "object") {
        let (name, members) = (&class["name"], all(&class["members"]));
        let [bare, resolved] = [&[], members].map(|members| {
            let properties = String::from_iter(members.iter().map(written));
            game.write_level(&format!(
                r#"<object id="1" type={name} width="16" height="16"><properties>{properties}</properties></object>"#
            ));
            let level = Level::load(Arc::new(Disk), &game.path("a.tmx"), None).unwrap();
            let thing = level.object_by_id(1).unwrap();
            let choices = [&ON, &WALK, &FACING].map(|it| it.choices(&thing.parts));
            let problems = Vec::from_iter(level.problems().iter().map(ToString::to_string));
            (thing.role, choices, thing.flag_uses.to_vec(), problems)
        });
        assert_eq!(bare, resolved, "{name}");
    }
}
