//! What `edit`, `render` and `new` may replace, and how two of them take turns.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use tempfile::TempDir;

use crate::support::{Ending, png_from_fn, program, write};

const GAME: &str = "title = 'Two'\nicon = 'icon.png'\nlevels = ['a.tmx', 'b.tmx']\n";
const TILESET: &str = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
 <image source="t.png" width="8" height="8"/>
</tileset>"#;
const LEVEL: &str = r#"<map orientation="orthogonal" width="8" height="8" tilewidth="8" tileheight="8" nextobjectid="2">
 <tileset firstgid="1" source="t.tsx"/>
 <objectgroup><object id="1" gid="1" x="0" y="8" width="8" height="8"/></objectgroup>
</map>"#;
const MOVE: &str = r#"[{"op":"move_object","id":1,"dx":1}]"#;

/// A game of two levels, and apart from it a home and a temporary folder.
struct Desk {
    game: TempDir,
    machine: TempDir,
}

impl Desk {
    fn new() -> Self {
        let [game, machine] = [(); 2].map(|()| TempDir::new().unwrap());
        let desk = Self { game, machine };
        let sky = r#"<imagelayer><image source="sky.png"/></imagelayer></map>"#;
        for (name, text) in [
            ("game.toml", GAME),
            ("t.tsx", TILESET),
            ("a.tmx", LEVEL),
            ("b.tmx", &LEVEL.replace("</map>", sky)),
            ("draft.tmx", &format!("{LEVEL}\n")),
            ("a.run", "60 right"),
            ("LICENSE", "Mine"),
            ("none.json", "[]"),
            ("move.json", MOVE),
        ] {
            desk.write(name, text);
        }
        for name in ["t.png", "icon.png", "sky.png", "photo.png"] {
            write(&desk.game, name, png_from_fn(8, 8, |_, _| [9, 9, 9, 255]));
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.game.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = (fs::read_dir(&self.game).unwrap()).map(|entry| entry.unwrap().path());
        paths.map(|it| (it.clone(), fs::read(it).ok())).collect()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = program(&self.game);
        command.args(args.split(' '));
        command.env("HOME", self.machine.path().join("home"));
        command.env("TMPDIR", self.machine.path());
        command.env_remove("XDG_CACHE_HOME");
        command
    }

    #[track_caller]
    fn run(&self, args: &str) {
        let output = self.command(args).output().unwrap();
        assert!(output.status.success(), "{args}: {output:?}");
    }

    #[track_caller]
    fn assert_refused(&self, args: &str, cause: &str) {
        let before = self.files();
        let Ending { code, errors, .. } = Ending::of(&mut self.command(args));
        assert_eq!(code, Some(2), "{args}: {errors}");
        assert!(errors.contains(cause), "{args}: {errors}");
        assert!(before == self.files(), "{args} changed a file");
    }
}

#[test]
fn no_output_replaces_a_designers_file_without_force() {
    let edit = "edit a.tmx move.json -o";
    let render = "render a.tmx";
    for (command, out, cause) in [
        (edit, "game.toml", "another kind"),
        (edit, "T.TSX", "another kind"),
        (edit, "a.run", "another kind"),
        (edit, "t.png", "another kind"),
        (edit, "move.json", "another kind"),
        (edit, "new.toml", "another kind"),
        (edit, "LICENSE", "another kind"),
        (edit, "b.tmx", "game.toml uses this file"),
        (edit, "draft.tmx", "no earlier output"),
        (render, "LICENSE", "must end in .png"),
        (render, "b.tmx", "must end in .png"),
        (render, "icon.png", "game.toml uses this file"),
        (render, "./t.png", "a.tmx uses this file"),
        (render, "sky.png", "b.tmx uses this file"),
        (render, "photo.png", "no earlier output"),
    ] {
        let desk = Desk::new();
        desk.assert_refused(&format!("{command} {out}"), cause);
        let before = fs::read(desk.path(out)).ok();
        desk.run(&format!("{command} {out} --force"));
        assert_ne!(fs::read(desk.path(out)).ok(), before, "{out}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_hides_neither_a_used_file_nor_the_source() {
    let desk = Desk::new();
    for (link, to) in [("l.tmx", "game.toml"), ("l.png", "sky.png"), ("here", ".")] {
        std::os::unix::fs::symlink(to, desk.path(link)).unwrap();
    }
    desk.assert_refused("edit a.tmx move.json -o l.tmx", "--force");
    desk.assert_refused("edit a.tmx move.json -o here/b.tmx", "uses this file");
    desk.assert_refused("render a.tmx l.png", "uses this file");
    desk.run("edit a.tmx move.json -o here/a.tmx");
    assert_eq!(desk.read("a.tmx"), LEVEL.replace("x=\"0\"", "x=\"1\""));
}

#[test]
fn a_script_writes_its_outputs_again_until_they_are_edited_or_used() {
    let desk = Desk::new();
    // The home is a file, so nothing can be kept in it.
    fs::write(desk.machine.path().join("home"), "").unwrap();
    let count = desk.files().len();
    desk.write("out.tmx", "");
    for edits in ["move.json", "move.json", "none.json", "move.json"] {
        desk.run(&format!("edit a.tmx {edits} -o out.tmx"));
        desk.run("render out.tmx out.png");
    }
    assert_eq!(desk.files().len(), count + 2);

    let used = GAME.replace("icon.png", "out.png");
    desk.write("game.toml", &used.replace("b.tmx", "out.tmx"));
    desk.run("edit a.tmx move.json -o out.tmx");
    desk.assert_refused("edit a.tmx none.json -o out.tmx", "uses this file");
    desk.assert_refused("render a.tmx out.png", "uses this file");

    desk.write("game.toml", GAME);
    let next = r#"<properties><property name="next" type="file" value="out.tmx"/></properties>"#;
    desk.write("b.tmx", &LEVEL.replace("</map>", &format!("{next}</map>")));
    desk.assert_refused("edit a.tmx none.json -o out.tmx", "b.tmx uses this file");

    desk.write("b.tmx", LEVEL);
    desk.write("out.tmx", &format!("{}<!-- mine -->", desk.read("out.tmx")));
    desk.assert_refused("edit a.tmx none.json -o out.tmx", "edited since");
    desk.write("out.tmx", LEVEL);
    desk.run("edit a.tmx move.json -o out.tmx");
}

#[test]
fn with_an_output_no_other_file_may_change() {
    let desk = Desk::new();
    for (edit, file) in [
        (r#""op":"set_title","title":"New""#, "game.toml"),
        (
            r#""op":"set_tile_class","tile":0,"class":"hazard""#,
            "t.tsx",
        ),
        (r#""op":"remove_object","id":1,"file":"b.tmx""#, "b.tmx"),
        (
            r#""op":"new_tileset","file":"n.tsx","image":"t.png","tile_width":8,"tile_height":8"#,
            "n.tsx",
        ),
    ] {
        desk.write("e.json", &format!("[{{{edit}}}]"));
        for out in ["out.tmx", "out.tmx --force", "a.tmx"] {
            let args = format!("edit a.tmx e.json -o {out}");
            desk.assert_refused(&args, &format!("change {file}"));
        }
    }
}

#[test]
fn edits_at_the_same_time_all_reach_the_level_its_tileset_and_its_game() {
    let desk = Desk::new();
    let names = Vec::from_iter((0..20).map(|number| format!("mark{number}x")));
    for name in &names {
        let edits = format!(
            r#"[{{"op":"move_object","id":1,"dx":1}},
                {{"op":"set_tile_property","name":"{name}","value":true}},
                {{"op":"set_sound","event":"{name}","path":""}}]"#
        );
        desk.write(name, &edits);
    }
    let count = desk.files().len();
    let start = |(level, edits): (&str, &str)| {
        let mut command = desk.command(&format!("edit {level} {edits}"));
        command.stderr(Stdio::piped()).spawn().unwrap()
    };
    let own = (["a.tmx", "b.tmx"].into_iter().cycle()).zip(names.iter().map(String::as_str));
    for child in Vec::from_iter(own.chain([("a.tmx", "move.json"); 10]).map(start)) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert!(desk.read("a.tmx").contains("x=\"20\"") && desk.read("b.tmx").contains("x=\"10\""));
    for file in ["t.tsx", "game.toml"].map(|name| desk.read(name)) {
        assert!(names.iter().all(|name| file.contains(name)), "{file}");
    }
    assert_eq!(desk.files().len(), count);
}

#[test]
fn each_new_game_has_an_id_of_its_own() {
    let desk = Desk::new();
    let [one, two] = ["one/my-game", "two/my-game"].map(|folder| {
        desk.run(&format!("new {folder}"));
        let game = GameFile::load(&Disk, &desk.path(folder).join("game.toml")).unwrap();
        game.id().unwrap().to_owned()
    });
    assert_ne!(one, two);
}

/// A limit on the size of files fails a write halfway just as a full disk does, and needs no root.
#[cfg(unix)]
#[test]
fn a_new_game_that_does_not_fit_leaves_nothing() {
    let desk = Desk::new();
    let before = desk.files();
    let output = Command::new("sh")
        .args([
            "-c",
            r#"trap "" XFSZ; ulimit -f 16; exec "$0" new all/mine"#,
        ])
        .arg(env!("CARGO_BIN_EXE_jumpline"))
        .current_dir(&desk.game)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert!(before == desk.files());
    desk.run("new all/mine");
}
