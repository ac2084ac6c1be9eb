//! What an export may replace.

use std::fs::{self, File};
use std::io::Write;

use jumpline_game::pack::{Pack, SIGNATURE};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{DESKTOP, Desk, LEVEL, WEB, files_in};

fn desk_with(title: &str, id: &str) -> Desk {
    let desk = Desk::new();
    name_game(&desk, title, id);
    desk
}

fn name_game(desk: &Desk, title: &str, id: &str) {
    let game = format!("title = '{title}'\nid = '{id}'\nlevels = ['levels/a.tmx']\n");
    desk.write("game/game.toml", game);
    let tileset = LEVEL.lines().nth(1).unwrap();
    desk.write("game/levels/a.tmx", LEVEL.replace(tileset, ""));
}

fn remove_zips(desk: &Desk) {
    for name in files_in(&desk.path("out")).keys() {
        if name.ends_with(".zip") {
            fs::remove_file(desk.path("out").join(name)).unwrap();
        }
    }
}

#[track_caller]
fn assert_refused(desk: &Desk, args: &str, cause: &str) {
    let before = files_in(&desk.path("out"));
    let error = desk.refused(args);
    assert!(error.contains(cause), "{error}");
    assert!(before == files_in(&desk.path("out")));
}

#[test]
fn another_games_export_stays_even_if_it_has_the_same_title() {
    for (first, second) in [(WEB, WEB), (DESKTOP, DESKTOP), (WEB, DESKTOP)] {
        for (title, keeps_zip) in [("One", true), ("Two", true), ("Two", false)] {
            let desk = desk_with("One", "one");
            desk.export(first);
            if !keeps_zip {
                remove_zips(&desk);
            }
            name_game(&desk, title, "two");
            assert_refused(&desk, second, "another game");
        }
    }
}

#[test]
fn force_replaces_what_is_in_the_way_and_nothing_else() {
    let desk = desk_with("One", "one");
    desk.export(WEB);
    desk.write("out/index.html", "mine");
    desk.write("out/notes.txt", "mine");
    name_game(&desk, "Two", "two");
    assert_refused(&desk, WEB, "--force");
    desk.export(&format!("{WEB} --force"));
    let files = files_in(&desk.path("out"));
    assert!(String::from_utf8_lossy(&files["index.html"]).contains("<title>Two"));
    assert_eq!(files["notes.txt"], b"mine");
}

#[test]
fn the_same_game_is_exported_again_after_any_change_and_a_move() {
    for (args, keeps_zip) in [(WEB, true), (WEB, false), (DESKTOP, true), (DESKTOP, false)] {
        let (desk, other_machine) = (desk_with("Old", "same"), desk_with("New", "same"));
        desk.export(args);
        if !keeps_zip {
            remove_zips(&desk);
        }
        for (name, bytes) in files_in(&desk.path("out")) {
            other_machine.write(&format!("out/{name}"), bytes);
        }
        other_machine.write("game/CREDITS.txt", "Art by Ann");
        for args in [args, WEB, DESKTOP] {
            other_machine.export(args);
        }
    }
}

#[test]
fn a_pages_files_are_named_by_their_content_and_those_of_the_last_version_go() {
    let desk = desk_with("One", "one");
    let export = || {
        desk.export(WEB);
        let page = fs::read_to_string(desk.path("out/index.html")).unwrap();
        let names = [".js", ".wasm", ".pack"].map(|ending| desk.part(ending));
        assert!(names.iter().all(|it| page.contains(&it["out/".len()..])));
        assert_eq!(files_in(&desk.path("out")).len(), 7);
        names
    };
    desk.write("out/game.notes.pack.txt", "mine");
    let mut before = export();
    assert_eq!(export(), before);
    let sources = ["web/jumpline.js", "web/jumpline_bg.wasm", "game/game.toml"];
    for (index, source) in sources.into_iter().enumerate() {
        let old = fs::read(desk.path(source)).unwrap();
        desk.write(source, [&old[..], b"\nending = 'New'"].concat());
        let now = export();
        assert!((0..3).all(|part| (now[part] != before[part]) == (part == index)));
        before = now;
    }
}

#[test]
fn a_file_that_was_edited_by_hand_stays() {
    for (args, name, keeps_zip) in [
        (WEB, "index.html", true),
        (WEB, "index.html", false),
        (WEB, "LICENSES.txt", false),
        (WEB, ".js", false),
        (WEB, ".wasm", true),
        (WEB, ".pack", true),
        (WEB, "One-web.zip", true),
        (DESKTOP, "One", true),
    ] {
        let desk = desk_with("One", "one");
        desk.export(args);
        let path = desk.part(name);
        if !keeps_zip {
            remove_zips(&desk);
        }
        desk.write(
            &path,
            [fs::read(desk.path(&path)).unwrap(), "mine".into()].concat(),
        );
        assert_refused(&desk, args, &format!("{name}: this is in the way"));
    }
    let desk = desk_with("One", "one");
    desk.export(WEB);
    let mut file = File::options();
    let file = file.read(true).write(true);
    let mut zip = ZipWriter::new_append(file.open(desk.path("out/One-web.zip")).unwrap()).unwrap();
    let date = zip::DateTime::from_date_and_time(2020, 1, 1, 0, 0, 0).unwrap();
    let options = SimpleFileOptions::DEFAULT.last_modified_time(date);
    zip.start_file("README", options).unwrap();
    zip.finish().unwrap();
    assert_refused(&desk, WEB, "One-web.zip: this is in the way");
}

/// The first release sealed nothing, and asked for no id.
fn export_as_the_first_release(desk: &Desk, title: &str) {
    let mut pack = Pack::default();
    pack.insert("game.toml".as_ref(), format!("title = '{title}'").into());
    desk.write("out/game.pack", "");
    let mut zip = ZipWriter::new(File::create(desk.path("out/Old-web.zip")).unwrap());
    zip.set_comment(SIGNATURE).unwrap();
    for (name, bytes) in [
        ("game.pack", pack.to_bytes().unwrap()),
        ("index.html", format!("<!-- {SIGNATURE} -->").into()),
        ("LICENSES.txt", format!("{SIGNATURE}\n\nMIT").into()),
    ] {
        zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(&bytes).unwrap();
        desk.write(&format!("out/{name}"), bytes);
    }
    zip.finish().unwrap();
}

#[test]
fn an_untouched_export_of_the_first_release_is_replaced_by_its_own_game() {
    for (title, id) in [("Old", "random"), ("New", "Old"), ("New", "Old +-.~")] {
        let desk = desk_with(title, id);
        export_as_the_first_release(&desk, "Other");
        assert_refused(&desk, WEB, "another game");
        export_as_the_first_release(&desk, "Old");
        desk.write("out/index.html", format!("<!-- {SIGNATURE} --> mine"));
        assert_refused(&desk, WEB, "index.html: this is in the way");
        export_as_the_first_release(&desk, "Old");
        desk.export(WEB);
        assert!(!desk.path("out/game.pack").exists());
    }
}
