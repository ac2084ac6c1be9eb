//! What an export refuses to ship.

use std::fs;

use super::{CAGE, DESKTOP, Desk, GAME, LEVEL, WEB, level_with, map_with};

#[test]
fn a_level_that_is_not_shown_to_be_winnable_ships_only_as_unproven() {
    let blobs = r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
     <properties><property name="mode" value="blobs"/></properties>
     <objectgroup>
      <object id="1" type="blob" x="100" y="100" width="20" height="20"><ellipse/>
       <properties><property name="player" type="bool" value="true"/></properties>
      </object>
      <object id="2" type="blob" x="500" y="300" width="60" height="60"><ellipse/></object>
     </objectgroup>
    </map>"#;
    for (level, cause) in [
        (level_with(CAGE), "seal"),
        (LEVEL.replace("goal", "coin"), "no goal"),
        (blobs.to_owned(), "clear run"),
    ] {
        let desk = Desk::new();
        desk.write("game/levels/b.tmx", level);
        let listed = GAME.replace("a.tmx'", "a.tmx', 'levels/b.tmx'");
        desk.write("game/game.toml", listed);
        let output = desk.try_export(DESKTOP);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{errors}");
        assert!(
            errors.contains("b.tmx") && !errors.contains("a.tmx"),
            "{errors}"
        );
        assert!(errors.contains(cause), "{errors}");
        assert!(!desk.path("out").exists());

        let warnings = desk.export(&format!("{DESKTOP} --unproven"));
        assert!(warnings.contains("b.tmx: There is no proof"), "{warnings}");
        assert!(desk.pack().paths().any(|path| path == "levels/b.tmx"));
    }
}

#[test]
fn the_search_stands_in_for_a_clear_run() {
    let desk = Desk::new();
    for run in ["60 left", "sixty"] {
        desk.write("game/levels/a.run", run);
        assert!(desk.export(DESKTOP).contains("found another way"));
    }
    fs::remove_file(desk.path("game/levels/a.run")).unwrap();
    assert_eq!(desk.export(&format!("{DESKTOP} --strict")), "");
    assert!(!desk.path("game/levels/a.run").exists());
}

#[test]
fn bad_input_is_refused_even_as_unproven() {
    let object = |class: &str, property: &str| {
        level_with(&format!(
            r#"<object id="9" type="{class}" x="0" y="0" width="32" height="32">
             <properties><property {property}/></properties></object>"#
        ))
    };
    let image = |source: &str| {
        map_with(&format!(
            r#"<imagelayer visible="0"><image source="{source}"/></imagelayer>"#
        ))
    };
    let music = r#"<properties><property name="Music" value="gone.ogg"/></properties>"#;
    let level = "game/levels/a.tmx";
    for (file, contents, cause) in [
        (level, object("", r#"name="role" value="hazrd""#), "hazrd"),
        (
            level,
            object("solid", r#"name="path" type="object" value="77""#),
            "77",
        ),
        (level, object("fan", r#"name="lift" value="3""#), "\"fan\""),
        (level, image("a.run"), "a.run: this is not"),
        (level, image("../../shared/t.tsx"), "t.tsx: this is not"),
        (level, image("../../runtime"), "runtime: this is not"),
        (level, map_with(music), "gone.ogg"),
        ("game/game.toml", "id = 'a'".into(), "no levels"),
        ("runtime", "\x7fELF jumpline-game".into(), "no Jumpline"),
    ] {
        let desk = Desk::new();
        desk.write(file, contents);
        let errors = desk.refused(&format!("{DESKTOP} --unproven"));
        assert!(errors.contains(cause), "{cause}: {errors}");
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn a_class_is_refused_only_if_it_seems_to_need_code() {
    let area = r#"<object id="9" type="fan" x="0" y="0" width="32" height="32">"#;
    let picture = r#"<object id="9" type="fan" gid="1" x="0" y="32">"#;
    let property = |name, value| {
        format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
    };
    let rule = |role| format!("[[rule]]\nclass = 'Fan'\nrole = '{role}'");
    let point = r#"<object id="9" type="fan"><point/>"#;
    let (lift, note) = (property("lift", "3"), property("author", "Ana"));
    for (object, properties, rules, ships) in [
        (area, "", "", false),
        (area, &note, "", false),
        (picture, &lift, "", false),
        (picture, "", "", true),
        (picture, &note, "", true),
        (point, "", "", true),
        (point, &note, "", true),
        (area, &property("role", "none"), "", true),
        (area, "", &rule("none"), true),
        (area, "", &rule("hazard"), true),
    ] {
        let (desk, object) = (Desk::new(), format!("{object}{properties}</object>"));
        desk.write("game/levels/a.tmx", level_with(&object));
        desk.write("game/game.toml", format!("{GAME}{rules}"));
        let output = desk.try_export(DESKTOP);
        let code = if ships { 0 } else { 2 };
        assert_eq!(output.status.code(), Some(code), "{object} {output:?}");
    }
}

#[test]
fn the_sample_and_the_first_releases_game_ship_without_a_word() {
    let desk = Desk::with_sample();
    assert_eq!(
        desk.export("sample --out out --runtime runtime --strict"),
        ""
    );

    let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/game");
    for (name, bytes) in super::files_in(frozen.as_ref()) {
        desk.write(&format!("old/{name}"), bytes);
    }
    let args = "old --out new --runtime runtime --strict";
    let line = id_line(&desk, args);
    assert!(line.starts_with(r#"id = "Frozen "#), "{line}");
    let text = fs::read_to_string(desk.path("old/game.toml")).unwrap();
    desk.write("old/game.toml", format!("{line}\n{text}"));
    assert_eq!(desk.export(args), "");
}

fn id_line(desk: &Desk, args: &str) -> String {
    let errors = desk.refused(args);
    let line = errors.lines().find(|line| line.starts_with("id = "));
    line.unwrap().to_owned()
}

#[test]
fn games_of_one_title_are_given_different_ids_with_the_same_words() {
    for (title, words) in [("title = 'Walk'", "idWalk"), ("", "idlonelevels")] {
        let [one, two] = [(); 2].map(|()| {
            let desk = Desk::new();
            desk.write("game/game.toml", title);
            let line = id_line(&desk, DESKTOP);
            assert_eq!(id_line(&desk, DESKTOP), line);
            assert_eq!(line.replace(|c: char| !c.is_alphanumeric(), ""), words);
            line
        });
        assert_ne!(one, two);
    }
}

#[test]
fn a_resized_image_ships_unless_a_tile_in_use_is_cut_off() {
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2">
     <image source="t.png" width="16" height="16"/><tile id="3" type="coin"/></tileset>"#;
    let cell = r#"<layer width="1" height="1"><data encoding="csv">4</data></layer>"#;
    for level in [level_with(r#"<object id="9" gid="4"/>"#), map_with(cell)] {
        for (width, height, ships) in [(24, 32, true), (8, 16, false), (16, 8, false)] {
            let desk = Desk::new();
            desk.write("shared/t.tsx", tileset);
            desk.write("game/levels/a.tmx", &level);
            let image = image::RgbaImage::new(width, height);
            image.save(desk.path("shared/t.png")).unwrap();
            match ships {
                true => assert_eq!(desk.export(DESKTOP), ""),
                false => assert!(desk.refused(DESKTOP).contains("has been cut off")),
            }
        }
    }
}

#[test]
fn a_web_runtime_must_be_ours() {
    for (part, contents) in [
        ("jumpline.js", "<html>"),
        ("jumpline_bg.wasm", "\0asm\x01\0\0\0"),
    ] {
        let desk = Desk::new();
        desk.write(&format!("web/{part}"), contents);
        assert!(desk.refused(WEB).contains(&format!("{part}: this is not")));
    }
}

#[test]
fn a_page_past_the_limits_of_itch_io_is_refused() {
    let desk = Desk::new();
    let module = fs::File::options()
        .write(true)
        .open(desk.path("web/jumpline_bg.wasm"));
    module.unwrap().set_len(200_000_001).unwrap();
    assert!(desk.refused(WEB).contains("itch.io's limit"));
    assert!(!desk.path("out").exists());
}
