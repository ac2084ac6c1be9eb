//! `jumpline render`.

use std::fs;

use super::gap;
use crate::support::{jumpline, map_with, program};

#[test]
fn render_writes_a_png_and_never_over_a_level() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("a.tmx"), gap(448)).unwrap();
    let render = |args: &str| jumpline(&dir, &format!("render {args}")).code;
    assert_eq!(render("a.tmx a.png"), Some(0));
    let picture = image::open(dir.path().join("a.png")).unwrap().into_rgba8();
    assert_eq!(
        (picture.dimensions(), picture[(5, 500)].0),
        ((1280, 640), [0x4b, 0x63, 0x80, 255])
    );
    for args in ["a.tmx a.tmx", "gone.tmx b.png", "a.tmx no/b.png"] {
        assert_eq!(render(args), Some(2), "{args}");
    }
    assert_eq!(
        fs::read_to_string(dir.path().join("a.tmx")).unwrap(),
        gap(448)
    );
}

#[test]
fn render_succeeds_when_nobody_reads_its_warnings() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("no_spawn.tmx"), map_with("")).unwrap();
    let (_, unread) = std::io::pipe().unwrap();
    let mut command = program(&dir);
    command.args(["render", "no_spawn.tmx", "a.png"]);
    assert!(command.stderr(unread).status().unwrap().success());
}
