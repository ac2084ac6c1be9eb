use std::fs;

use jumpline_game::{Run, Stage, StageOptions, replay};
use jumpline_level::files::Disk;
use jumpline_level::level::{Level, Role};

use crate::support::{Ending, Session, Window, as_tiled_exports_it, jumpline, map_with};

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_editor_names_the_commands_that_need_none() {
    let Ending { code, errors, .. } = jumpline(".", "");
    assert_eq!(code, Some(2));
    for command in ["new", "info", "edit", "render", "check", "export"] {
        assert!(errors.contains(command), "{errors}");
    }
}

#[test]
fn a_path_that_does_not_exist_is_named() {
    let Ending { code, errors, .. } = jumpline(".", "nowhere.tmx");
    assert!(
        code == Some(2) && errors.contains("nowhere.tmx"),
        "{errors}"
    );
}

#[test]
#[cfg(unix)]
fn the_commands_that_new_suggests_survive_a_shell() {
    let dir = tempfile::tempdir().unwrap();
    let said = jumpline(&dir, "new a$b").out;
    assert!(said.contains("jumpline-game 'a$b'"), "{said}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and Tiled"]
fn a_ledge_drawn_in_the_real_window_can_be_jumped_through_and_opens_elsewhere() {
    let map = map_with(
        r#"<object id="1" type="solid" x="0" y="576" width="1280" height="64"/>
           <object id="2" type="spawn" x="320" y="576"><point/></object>"#,
    );
    let twin = Session::like_a_window(&map);
    let [from, to] = [[256.0, 512.0], [384.0, 544.0]].map(|point| {
        let position = twin.editor().to_screen(point);
        [position.x, position.y].map(|value| value.round() as i32)
    });
    let dir = twin.into_dir();
    let path = dir.path().join("level.tmx");

    let window = Window::open(&["level.tmx"], dir.path());
    window.wait_for(|| window.title().starts_with("level.tmx -"));
    window.key("r");
    window.drag(from, to);
    window.wait_for(|| window.title().starts_with("level.tmx*"));
    for key in ["o", "F5", "space", "Escape", "ctrl+s"] {
        window.key(key);
    }
    window.wait_for(|| fs::read_to_string(&path).unwrap() != map && !window.title().contains('*'));

    let level = Level::load(std::sync::Arc::new(Disk), &path, None).unwrap();
    assert_eq!(level.objects_with(Role::OneWay).count(), 1);
    let stage = Stage::new(&level, &StageOptions::default()).unwrap();
    let jump = Run::parse(b"5\n40 jump\n30\n", "jump.run".as_ref()).unwrap();
    assert_eq!(replay(&stage, &jump).position().px(), [320.0, 512.0]);

    let theirs = tiled::Loader::new().load_tmx_map(&path).unwrap();
    assert_eq!(theirs.layers().len(), 1);
    assert!(as_tiled_exports_it(&path).contains("one_way"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_first_start_opens_the_sample() {
    let dir = tempfile::TempDir::new().unwrap();
    let window = Window::open(&[""; 0], dir.path());
    window.wait_for(|| window.title().starts_with("01.tmx"));
}
