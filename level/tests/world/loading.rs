//! Rooms, their joins, what they share, and what is wrong with them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use jumpline_level::files::{Disk, Files, Memory};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::{Bounds, Level, Role};
use jumpline_level::world::{Side, World};
use jumpline_level::{Error, ProblemKind};

use crate::common::png_from_fn;
use crate::support::*;

const TILESET: &str =
    r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>"#;
const USES_TILESET: &str = r#"<tileset firstgid="1" source="t.tsx"/>"#;

#[test]
fn patterns_place_maps_by_their_names_after_the_entries() {
    let file = r#"{"patterns": [{"regexp": "(-?\\d+)_(\\d+)", "multiplierX": 160,
        "multiplierY": -80, "offsetX": 5, "offsetY": 7}], "maps": [{"fileName": "z.tmx"}]}"#;
    let map = room(SPAWN);
    let mut files = vec![(WORLD, file)];
    let taken = ["z.tmx", "B02_1.TMX", "a-1_0.tmx"];
    let left = [
        "a-1_0.run",
        "a-1_0.tmx~",
        "._a-1_0.tmx",
        "sub/3_3.tmx",
        "b.tmx",
    ];
    files.extend(taken.iter().chain(&left).map(|name| (*name, &*map)));
    let world = load(&files);
    assert_eq!(
        places(&world),
        "z.tmx@0,0 a-1_0.tmx@-155,7 B02_1.TMX@325,-73"
    );
    assert_eq!(messages(&world), [""; 0]);
}

#[test]
fn each_fault_is_a_gap_that_names_it_and_the_other_rooms_load() {
    let entry = |json: &str| format!("{{\"maps\": [{{\"fileName\": \"a.tmx\"}},\n{json}]}}");
    let file = |name: &str| entry(&format!("{{\"fileName\": {name:?}}}"));
    let pattern = |json: &str| {
        format!(
            "{},\n\"patterns\": [{json}]}}",
            r#"{"maps": [{"fileName": "a.tmx"}]"#
        )
    };
    #[rustfmt::skip]
    let cases = [
        (file("no.tmx"), "w.world:2:1: the room no.tmx cannot be read: no.tmx: file not found"),
        (file("B.tmx"), "b.tmx differs from it only in letter case"),
        (file("bad.tmx"), "the room bad.tmx cannot be read: bad.tmx:1:"),
        (file("iso.tmx"), "only orthogonal maps"),
        (file("blobs.tmx"), "blobs.tmx: The map's mode is blobs"),
        (file(WORLD), "a world cannot be a room"),
        (file("./a.tmx"), "w.world:2:1: the room ./a.tmx is listed twice: also as a.tmx on line 1"),
        (entry("{\"x\": 1}"), "w.world:2:1: this entry of `maps` has no `fileName`"),
        (entry("\"b.tmx\""), "w.world:2:1: this entry of `maps` has no `fileName`"),
        (entry(r#"{"fileName": "b.tmx", "x": 1e300}"#), "w.world:2:28: the room b.tmx has no place: `x` is over"),
        (entry(r#"{"fileName": "b.tmx", "y": 0.5}"#), "`y` must be a whole number, not 0.5"),
        (entry(r#"{"fileName": "b.tmx", "y": "nan"}"#), "`y` must be a whole number"),
        (pattern(r#"{"regexp": "("}"#), "w.world:2:25: the regexp `(` cannot be used"),
        (pattern(r#"{"regexp": "(a)"}"#), "it must capture two numbers"),
        (pattern(r#"{"regexp": "((a{999}){999})"}"#), "cannot be used"),
        (pattern("{}"), "a pattern has no `regexp`"),
        (pattern(r#"{"regexp": "(1)_(2)", "multiplierY": 0}"#), "`multiplierY` cannot be 0"),
        (pattern(r#"{"regexp": "^(b)(.)tmx"}"#), "the room b.tmx has no place: \"b\" is not"),
        (pattern(r#"{"regexp": "(1)_(2)", "multiplierY": 1e9}"#), "its position is over the limit"),
        (pattern(r#"{"regexp": "(1)_(2)"}, {"regexp": "(1).(2)"}"#), "1_2.tmx is listed twice"),
        (pattern(r#"{"regexp": "(1)_(2)"}"#).replace("}]", r#"}, {"fileName": "1_2.tmx"}]"#)
            .replace(r#")"}, {"fileName": "1_2.tmx"}"#, ")\"}"), "1_2.tmx is listed twice"),
    ];
    let (good, blobs) = (room(SPAWN), room_with(&property("mode", "blobs"), ""));
    for (text, expected) in cases {
        let world = load(&[
            (WORLD, &text),
            ("a.tmx", &good),
            ("b.tmx", &good),
            ("1_2.tmx", &good),
            ("bad.tmx", "<map"),
            ("iso.tmx", &good.replace("orthogonal", "isometric")),
            ("blobs.tmx", &blobs),
        ]);
        let [problem] = world.problems() else {
            panic!("{text}: {:#?}", messages(&world));
        };
        assert!(problem.is_gap(), "{problem}");
        assert!(problem.message.contains(expected), "{problem}");
        assert_eq!(world.start(), world.find("a.tmx"));
        assert_eq!(world.file().to_bytes(), text.as_bytes());
    }
    let empty = load(&[(WORLD, "{}")]);
    assert_eq!(messages(&empty), ["error: w.world: the world has no rooms"]);
    assert!(empty.problems()[0].is_gap() && empty.start().is_none());
}

#[test]
fn a_spawn_a_goal_and_a_flag_may_be_in_any_room() {
    let with = |a: &str, b: &str| {
        let (file, [a, b]) = (row(&["a.tmx", "b.tmx"]), [a, b].map(room));
        load(&[
            (WORLD, &file),
            ("game.toml", GAME),
            ("a.tmx", &a),
            ("b.tmx", &b),
        ])
    };
    let [key, lock] = ["key", "lock"].map(|class| thing(class, "flag", "brass"));
    let sound = with(&format!("{GOAL}{lock}"), &format!("{SPAWN}{key}"));
    assert_eq!(messages(&sound), [""; 0]);
    assert_eq!(sound.start(), sound.find("b.tmx"));

    let lacking = with("", &lock);
    let [goal, flag, spawn] = lacking.problems() else {
        panic!("{:#?}", messages(&lacking));
    };
    assert_eq!((goal.kind, goal.room), (ProblemKind::NoGoal, None));
    assert_eq!(
        flag.message,
        "b.tmx: The flag `brass` is read, but never set"
    );
    assert_eq!(flag.room, lacking.find("b.tmx"));
    assert!(spawn.message.starts_with("No room has a spawn"));
}

#[test]
fn a_fault_in_a_shared_file_is_told_once_and_a_rooms_own_for_each() {
    let map = room_with(
        USES_TILESET,
        &format!("{SPAWN}{GOAL}{}", thing("gate", "when", "1 +")),
    );
    let world = load(&[
        (WORLD, &row(&["a.tmx", "b.tmx"])),
        (
            "game.toml",
            &format!("{GAME}titel = 'x'\n[kind.odd]\nlike = 'nothing'"),
        ),
        ("a.tmx", &map),
        ("b.tmx", &map),
        ("t.tsx", TILESET),
    ]);
    let all = messages(&world);
    let count = |word| all.iter().filter(|it| it.contains(word)).count();
    let words = ["titel", "nothing", "t.png", "a.tmx: ", "b.tmx: "];
    assert_eq!(words.map(count), [1; 5], "{all:#?}");
}

#[test]
fn an_object_that_another_room_leads_to_is_no_goal_by_its_name() {
    let exit = room(r#"<object id="5" name="exit" width="16" height="16"/>"#);
    let role = |to: &str| {
        let (file, door) = (row(&["a.tmx", "sub/b.tmx"]), room(&thing("door", "to", to)));
        let world = load(&[
            (WORLD, &file),
            ("game.toml", GAME),
            ("a.tmx", &door),
            ("sub/b.tmx", &exit),
        ]);
        let level = world.rooms()[1].level.as_ref().unwrap();
        level.object_by_id(5).unwrap().role
    };
    assert_eq!(role("sub/b.tmx#other"), Role::Goal);
    assert_ne!(role("sub/b.tmx#Exit"), Role::Goal);
    assert_ne!(role("b.tmx#exit"), Role::Goal);
}

#[test]
fn joins_and_areas_are_what_comparing_every_pair_finds() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut files, mut entries) = (Memory::default(), Vec::new());
    for index in 0..150 {
        let ([x, y], [width, height]) = (
            [(); 2].map(|()| random.i32(-9..9) * 160),
            [(); 2].map(|()| random.u32(1..4)),
        );
        entries.push(format!(
            r#"{{"fileName": "{index}.tmx", "x": {x}, "y": {y}}}"#
        ));
        let map =
            format!(r#"<map width="{width}" height="{height}" tilewidth="160" tileheight="160"/>"#);
        files.insert(
            format!("{index}.tmx"),
            if index % 10 == 0 { "" } else { &map },
        );
    }
    files.insert(WORLD, format!(r#"{{"maps": [{}]}}"#, entries.join(",")));
    let world = load_from(Arc::new(files), WORLD.as_ref());
    let mut total = 0;
    for room in world.rooms() {
        let (own, mut expected) = (room.bounds, Vec::new());
        for other in world
            .rooms()
            .iter()
            .filter(|it| it.level.is_some() && room.level.is_some())
        {
            let Bounds { min, max } = other.bounds;
            for (side, axis, touches) in [
                (Side::Left, 1, own.min[0] == max[0]),
                (Side::Right, 1, own.max[0] == min[0]),
                (Side::Top, 0, own.min[1] == max[1]),
                (Side::Bottom, 0, own.max[1] == min[1]),
            ] {
                let span = [own.min[axis].max(min[axis]), own.max[axis].min(max[axis])];
                if touches && span[0] < span[1] {
                    expected.push((other.id, side, span.map(|end| end - own.min[axis])));
                }
            }
        }
        let mut found = Vec::from_iter(
            world
                .joins(room.id)
                .iter()
                .map(|it| (it.other, it.side, it.span)),
        );
        found.sort_by_key(|(other, ..)| *other);
        assert_eq!(found, expected);
        total += found.len();
        let near = world.rooms().iter().filter(|it| it.bounds.intersects(own));
        assert_eq!(world.rooms_in(own), Vec::from_iter(near.map(|it| it.id)));
    }
    assert!(total > 100);
}

/// Notes each file that is read.
#[derive(Debug)]
struct Watched(Memory, Mutex<Vec<PathBuf>>);

impl Files for Watched {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.1.lock().expect("no test panics").push(path.into());
        self.0.read(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.exists(path)
    }
}

#[test]
fn what_rooms_share_is_read_once_and_each_knows_only_what_it_uses() {
    let user = room_with(USES_TILESET, r#"<object id="1" template="o.tx"/>"#);
    let mut files = Memory::from_iter([
        (WORLD, &*row(&["a.tmx", "b.tmx", "c.tmx"])),
        ("a.tmx", &user),
        ("b.tmx", &room("")),
        ("c.tmx", &user),
        ("t.tsx", TILESET),
        ("o.tx", "<template><object/></template>"),
    ]);
    files.insert("t.png", png_from_fn(16, 16, |_, _| [9; 4]));
    let files = Arc::new(Watched(files, Mutex::default()));
    let world = load_from(files.clone(), WORLD.as_ref());
    let [a, b, c] = [0, 1, 2].map(|index| world.rooms()[index].level.clone().unwrap());
    assert_eq!(
        c.dependencies(),
        ["o.tx", "t.png", "t.tsx"].map(PathBuf::from)
    );
    assert!(b.dependencies().is_empty());
    assert!(a.tilesets()[0].tileset.is_same(&c.tilesets()[0].tileset));
    assert!(std::ptr::eq(a.kinds(), b.kinds()));
    world.problems();
    assert_eq!(files.1.lock().unwrap().len(), 7, "{:?}", files.1);
}

#[test]
fn reloading_follows_rooms_art_and_the_folder_and_keeps_what_is_half_written() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        [folder.path().join(name)]
    };
    let [path] = write(WORLD, by_pattern().as_bytes());
    write("t.tsx", TILESET.as_bytes());
    write("t.png", &png_from_fn(16, 16, |_, _| [9; 4]));
    write("r_0_0.tmx", room_with(USES_TILESET, SPAWN).as_bytes());
    let second = write("r_1_0.tmx", room("").as_bytes());
    let level = |world: &World, index: usize| world.rooms()[index].level.clone().unwrap();
    let old = load_from(Arc::new(Disk), &path);
    assert!(old.reloaded(&second).is_same(&old));

    let new = old.reloaded(&write("t.png", &png_from_fn(48, 16, |_, _| [9; 4])));
    assert_eq!(level(&new, 0).tilesets()[0].tileset.ids().count(), 3);
    assert!(level(&new, 1).is_same(&level(&old, 1)));

    let new = new.reloaded(&write("r_1_0.tmx", b"<map wid"));
    assert!(level(&new, 1).is_same(&level(&old, 1)));
    assert!(messages(&new)[0].contains("its last good version stands in"));
    let new = new.reloaded(&write("r_1_0.tmx", room(GOAL).as_bytes()));
    assert_eq!(level(&new, 1).objects().count(), 1);
    assert_eq!(messages(&new), [""; 0]);

    let new = new.reloaded(&write("r_0_1.tmx", room("").as_bytes()));
    fs::remove_file(&second[0]).unwrap();
    assert_eq!(
        places(&new.reloaded(&second)),
        "r_0_0.tmx@0,0 r_0_1.tmx@0,80"
    );
}

#[test]
fn a_room_finds_the_game_and_the_world_that_list_it() {
    let file =
        format!(r#"{{"maps": [{{"fileName": "../../far/a.tmx"}}], "patterns": [{PATTERN}]}}"#);
    let files = Arc::new(Memory::from_iter([
        ("/g/game.toml", "levels = ['one.tmx', 'w/w.world']"),
        ("/g/w/w.world", &file),
        ("/g/w/r_0_0.tmx", &room(SPAWN)),
        ("/g/w/other.tmx", &room(SPAWN)),
        ("/far/a.tmx", &room(SPAWN)),
    ]));
    let containing = |room: &str| World::containing(&*files, room.as_ref());
    assert_eq!(containing("/g/w/r_0_0.tmx"), Some("/g/w/w.world".into()));
    assert_eq!(containing("/far/a.tmx"), Some("/g/w/w.world".into()));
    assert_eq!(containing("/g/w/other.tmx"), None);
    let game = GameFile::load(&*files, "/g/game.toml".as_ref()).unwrap();
    let maps = ["/g/one.tmx", "/far/a.tmx", "/g/w/r_0_0.tmx"];
    assert_eq!(game.map_paths(&*files), maps.map(PathBuf::from));

    let alone = Level::load(files, "/far/a.tmx".as_ref(), None).unwrap();
    assert_eq!(alone.game().map(GameFile::path), Some(game.path()));
    assert_eq!(alone.problems(), [], "a room needs no goal of its own");
}
