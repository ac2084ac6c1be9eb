use std::fs;

use super::{DESKTOP, Desk, GAME, LEVEL, WAV, WEB, files_in};

#[test]
fn a_download_is_a_program_its_notices_and_a_zip_of_the_two() {
    let desk = Desk::new();
    desk.write("game/CREDITS.txt", "Art by Ana");
    let output = desk.try_export(DESKTOP);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(String::from_utf8_lossy(&output.stdout).contains("Walk-linux.zip USER/GAME:linux"));

    desk.unzip("out/Walk-linux.zip", "unzipped");
    let mut files = files_in(&desk.path("out"));
    files.remove("Walk-linux.zip");
    assert_eq!(Vec::from_iter(files.keys()), ["LICENSES.txt", "Walk"]);
    assert!(files == files_in(&desk.path("unzipped")));
    let notices = String::from_utf8_lossy(&files["LICENSES.txt"]);
    for expected in [
        "Art by Ana",
        "* egui ",
        "UBUNTU FONT LICENCE",
        "Mozilla Public License",
    ] {
        assert!(notices.contains(expected), "{expected}");
    }
}

#[test]
fn the_pack_holds_exactly_the_files_that_are_used() {
    let desk = Desk::new();
    let music = r#"<properties><property name="music" type="file" value="../m.wav"/></properties>"#;
    desk.write(
        "game/levels/a.tmx",
        LEVEL.replace("<tileset", &format!("{music}<tileset")),
    );
    desk.write(
        "game/game.toml",
        format!("{GAME}[sounds]\njump = 'j.wav'\nland = ''"),
    );
    for name in ["game/m.wav", "game/j.wav", "game/unused.wav"] {
        desk.write(name, WAV);
    }
    desk.write("game/levels/draft.tmx", LEVEL);
    desk.export(DESKTOP);

    let pack = desk.pack();
    let names = pack.paths().filter_map(|path| path.rsplit('/').next());
    assert_eq!(
        Vec::from_iter(names),
        ["t.png", "t.tsx", "game.toml", "j.wav", "a.tmx", "m.wav"]
    );
}

#[test]
fn the_same_game_gives_the_same_bytes_wherever_it_is() {
    let (first, second) = (Desk::new(), Desk::new());
    fs::rename(second.path("game"), second.path("moved")).unwrap();
    for args in [DESKTOP, WEB, DESKTOP] {
        first.export(args);
        second.export(&args.replacen("game", "./moved/game.toml", 1));
        assert!(files_in(&first.path("out")) == files_in(&second.path("out")));
    }
}

#[test]
fn a_missing_or_broken_file_blocks_the_export_and_nothing_is_written() {
    let with = |line: &str| Some(format!("{GAME}{line}"));
    let game = "game/game.toml";
    for (file, contents, expected) in [
        ("shared/t.png", None, "t.png: file not found"),
        ("shared/t.png", Some("not a picture".into()), "t.png"),
        ("shared/t.tsx", None, "t.tsx: file not found"),
        ("shared/t.tsx", Some("<tileset".into()), "t.tsx"),
        ("game/levels/a.tmx", None, "a.tmx: file not found"),
        ("game/levels/a.tmx", Some("<map>\n<".into()), "a.tmx:"),
        (game, None, "game.toml: file not found"),
        (game, with("icon = 'i.png'"), "i.png: file not found"),
        (game, with("icon = 'levels/a.run'"), "a.run"),
        (game, with("music = 'levels/a.tmx'"), "cannot be played"),
        (game, with("[tuning]\ngravty = 1"), "game.toml:6"),
        ("runtime", Some("text".into()), "not a program"),
    ] {
        let desk = Desk::new();
        match contents {
            Some(text) => desk.write(file, text),
            None => fs::remove_file(desk.path(file)).unwrap(),
        }
        let errors = desk.refused(DESKTOP);
        assert!(errors.contains(expected), "{expected}: {errors}");
        assert!(!errors.contains("placeholder"), "{errors}");
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn with_strict_a_warning_blocks_the_export() {
    let (desk, strict) = (Desk::new(), format!("{DESKTOP} --strict"));
    let run = fs::read(desk.path("game/levels/a.run")).unwrap();
    desk.write("game/levels/a.run", "60 left");
    assert_eq!(desk.try_export(&strict).status.code(), Some(1));
    assert!(!desk.path("out").exists());
    desk.write("game/levels/a.run", run);
    assert_eq!(desk.try_export(&strict).status.code(), Some(0));
}

#[test]
fn only_files_that_an_export_wrote_are_replaced() {
    let desk = Desk::new();
    desk.write("out/notes.txt", "mine");
    desk.export(WEB);
    desk.write("game/game.toml", format!("{GAME}ending = 'New'"));
    desk.export(WEB);
    desk.write("out/index.html", "mine too");
    let before = files_in(&desk.path("out"));

    assert!(desk.refused(WEB).contains("index.html: this is in the way"));
    assert!(before == files_in(&desk.path("out")));
    assert_eq!(before["notes.txt"], b"mine");
}

#[test]
fn a_title_stays_text_in_the_page() {
    let desk = Desk::new();
    desk.write(
        "game/game.toml",
        GAME.replace("Walk", r#"</title><b>"A&B" {{loader}}"#),
    );
    desk.export(WEB);
    desk.unzip("out/title-b-A-B-loader-web.zip", "unzipped");
    let page = fs::read_to_string(desk.path("unzipped/index.html")).unwrap();
    let title = "<title>&lt;&#x2F;title&gt;&lt;b&gt;&quot;A&amp;B&quot; {{loader}}</title>";
    assert!(page.contains(title) && !page.contains("<b>"));
}
