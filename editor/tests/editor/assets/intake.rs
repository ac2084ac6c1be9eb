//! Dropping and picking files.

use std::path::Path;

use jumpline::assets::{Asset, GameFolder};
use jumpline_level::game_file::keys;

use super::*;

fn font() -> Vec<u8> {
    let fonts = egui::FontDefinitions::default().font_data;
    let bytes = fonts.values().map(|it| (*it.font).as_ref().to_vec());
    bytes.max_by_key(Vec::len).unwrap()
}

#[test]
fn a_bad_file_is_refused_by_name_and_cause_and_nothing_beside_it_is_copied() {
    let (good, font) = (png(32, 32), font());
    let mut garbled = png_from_fn(64, 64, |x, y| [(x * y) as u8, x as u8, y as u8, 255]);
    garbled[60..90].fill(0xff);
    let mut blank = font.clone();
    let tables = 12 + 16 * usize::from(font[5]);
    blank[tables..].fill(0);
    let cases: [(Asset, &str, &[u8], &str); 8] = [
        (Asset::Image, "text.png", b"text", "not a PNG"),
        (
            Asset::Image,
            "cut.png",
            &good[..good.len() - 20],
            "cut short",
        ),
        (Asset::Image, "garbled.png", &garbled, ""),
        (Asset::Image, "wide.png", &png(40_000, 1), "over the limit"),
        (Asset::Sound, "cut.wav", &WAV[..20], "cannot be played"),
        (Asset::Font, "text.ttf", b"text", "not a TrueType"),
        (Asset::Font, "cut.ttf", &font[..font.len() / 2], "cut short"),
        (Asset::Font, "blank.ttf", &blank, "damaged"),
    ];
    let dir = tempfile::tempdir().unwrap();
    let game = GameFolder::of(&dir.path().join("game/game.toml"));
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(dir.path().join(name), bytes).unwrap();
        dir.path().join(name)
    };
    for (asset, name, bytes, cause) in cases {
        let sound = match asset {
            Asset::Sound => WAV,
            Asset::Font => &font,
            _ => &good,
        };
        let error = game
            .bring_in(asset, &[write("good", sound), write(name, bytes)])
            .unwrap_err();
        assert!(
            error.file().ends_with(name) && error.cause().contains(cause),
            "{error}"
        );
    }
    let huge = write("huge.ogg", b"");
    std::fs::File::create(&huge)
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    assert!(
        game.bring_in(Asset::Sound, &[huge])
            .unwrap_err()
            .cause()
            .contains("64 MiB")
    );
    assert!(!dir.path().join("game").exists());
}

#[test]
fn a_copy_replaces_nothing_and_is_made_once() {
    let s = game(&[
        ("pack/ROCK.png", &png(8, 8)),
        ("same/rock.png", &png(64, 64)),
    ]);
    let before = s.game_files();
    let bring = |name: &str| {
        let path = s
            .workspace()
            .bring_in(Asset::Image, &s.dir().join(name))
            .unwrap();
        path.strip_prefix(s.dir().join("game")).unwrap().to_owned()
    };
    assert_eq!(bring("same/rock.png"), Path::new("art/rock.png"));
    assert_eq!(bring("game/art/rock.png"), Path::new("art/rock.png"));
    assert_eq!(s.game_files(), before);
    assert_eq!(
        [(); 2].map(|()| bring("pack/ROCK.png")),
        [Path::new("art/ROCK-2.png"); 2]
    );
    let mut after = s.game_files();
    assert_eq!(after.remove(Path::new("art/ROCK-2.png")), Some(png(8, 8)));
    assert_eq!(after, before);
}

#[test]
fn a_mixed_drop_asks_once_and_each_file_goes_where_it_belongs() {
    let mut s = game(&[
        ("pack/cave.png", &png(96, 48)),
        ("pack/sky.png", &png(300, 200)),
        ("pack/tree.png", &png(21, 40)),
        ("pack/odd.png", &png(22, 40)),
        ("pack/wall_jump.wav", WAV),
        ("pack/theme.wav", WAV),
        ("pack/pixel.ttf", &font()),
        ("pack/bad.png", b"text"),
        ("pack/notes.txt", b"text"),
    ]);
    s.drop_assets(&["pack"]);
    assert!(
        s.harness
            .query_by_label_contains("bad.png is refused: this is not a PNG")
            .is_some()
    );
    for (file, purpose) in [
        ("odd.png", "Leave it out"),
        ("theme.wav", "This level's music"),
    ] {
        s.click_label(&format!("Other uses of {file}"));
        s.click_label(purpose);
    }
    s.click_label("Add");
    s.wait_for_label("Width of a tile");
    s.click_label("Import");
    s.action(ActionId::SAVE);
    let names = Vec::from_iter(
        s.game_files()
            .into_keys()
            .filter(|it| it.iter().count() > 1),
    );
    let expected = [
        "art/cave.png",
        "art/cave.tsx",
        "art/props/tree.png",
        "art/props.tsx",
        "art/rock.png",
        "art/rock.tsx",
        "art/sky.png",
        "fonts/pixel.ttf",
        "sounds/theme.wav",
        "sounds/wall_jump.wav",
    ];
    assert_eq!(names, expected.map(Path::new));
    assert_eq!(
        s.level().game().unwrap().sound("wall_jump"),
        Some("sounds/wall_jump.wav")
    );
    assert_eq!(
        s.level().game().unwrap().text(&keys::FONT),
        Some("fonts/pixel.ttf")
    );
    for words in [
        r#"value="sounds/theme.wav""#,
        r#"source="art/sky.png""#,
        r#"source="art/cave.tsx""#,
    ] {
        assert!(s.text().contains(words), "{words}");
    }
}

#[test]
fn a_refused_or_cancelled_drop_changes_nothing() {
    let mut s = game(&[
        ("bad.wav", b"RIFF"),
        ("song.mp3", b"ID3"),
        ("tiles.png", &png(64, 64)),
    ]);
    let before = s.game_files();
    s.drop_files(&["bad.wav", "song.mp3"]);
    s.wait_until(|s| {
        s.has_notice("bad.wav: cannot be played") && s.has_notice("song.mp3: a game takes")
    });
    s.drop_assets(&["tiles.png"]);
    s.click_label("Add");
    s.wait_for_label("Width of a tile");
    s.click_label("Cancel");
    assert!(s.steps().is_empty() && s.game_files() == before);
}

#[test]
fn a_tileset_from_elsewhere_comes_with_its_image_and_no_question() {
    let tsx = ROCK.replace("rock.png", "../images/rock.png");
    let mut s = game(&[
        ("pack/sets/ice.tsx", tsx.as_bytes()),
        ("pack/images/rock.png", &png(64, 80)),
    ]);
    for _ in 0..2 {
        s.drop_files(&["pack/sets/ice.tsx"]);
        s.wait_until(|s| !s.steps().is_empty());
        s.frames(30);
    }
    s.action(ActionId::SAVE);
    std::fs::remove_dir_all(s.dir().join("pack")).unwrap();
    let saved = tiled::Loader::new()
        .load_tmx_map(s.dir().join("game/a.tmx"))
        .unwrap();
    let images = Vec::from_iter(
        saved
            .tilesets()
            .iter()
            .map(|it| &it.image.as_ref().unwrap().source),
    );
    assert_eq!(images, [&s.dir().join("game/art/rock-2.png")]);
}

#[test]
fn several_files_are_picked_with_ctrl_and_shift() {
    let image = png(9, 9);
    let mut s = game(&["a.png", "b.png", "c.png", "d.png"].map(|name| (name, &*image)));
    s.chord(Modifiers::COMMAND, Key::I);
    s.wait_for_label("a.png");
    s.click_label("a.png");
    s.with(Modifiers::SHIFT, |s| s.click_label("c.png"));
    s.with(Modifiers::COMMAND, |s| s.click_label("b.png"));
    s.click_label("Choose");
    s.wait_for_label("Add Assets");
    let asked = ["a", "b", "c", "d"].map(|it| s.has_label(&format!("{it}.png as Props")));
    assert_eq!(asked, [true, false, true, false]);
}
