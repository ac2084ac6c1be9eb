//! Tiled shows each room of a world that we wrote once, and where we put it.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::level::Bounds;
use jumpline_level::save::{Batch, Replace};

use crate::common::png_from_fn;
use crate::support::*;

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_the_rooms_where_our_edits_left_them() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for x in 0..5 {
        let art = format!(r#"<imagelayer><image source="{x}.png"/></imagelayer>"#);
        fs::write(at(&format!("r_{x}_0.tmx")), room_with(&art, "")).unwrap();
        fs::write(
            at(&format!("{x}.png")),
            png_from_fn(160, 80, |_, _| [x, 0, 0, 255]),
        )
        .unwrap();
    }
    fs::write(at(WORLD), by_pattern()).unwrap();
    let mut it = Editor::new(load_from(Arc::new(Disk), &at(WORLD)));
    it.step(&it.world.moving(it.id("r_1_0.tmx"), [32.0, 80.0]));
    it.step(&it.world.removing(it.id("r_2_0.tmx"), &it.documents));
    let renaming = it
        .world
        .renaming(it.id("r_3_0.tmx"), &at("é r_0_1.tmx"), &it.documents);
    it.step(&renaming.unwrap());
    let copying = it
        .world
        .duplicating(it.id("r_4_0.tmx"), &at("s/c.tmx"), [400.0, 80.0]);
    it.step(&copying.unwrap());
    let mut batch = Batch::making_folders();
    for document in it.documents.modified() {
        batch.document(document, Replace::Anything);
    }
    batch.commit().unwrap();

    let mut rasterizer = Command::new("tmxrasterizer");
    rasterizer
        .args([at(WORLD), at("out.png")])
        .env("QT_QPA_PLATFORM", "offscreen");
    assert!(rasterizer.output().unwrap().status.success());
    let picture = image::open(at("out.png")).unwrap().into_rgba8();
    let world = load_from(Arc::new(Disk), &at(WORLD));
    assert_eq!((world.rooms().len(), picture.dimensions()), (5, (800, 160)));
    for (x, y, pixel) in picture.enumerate_pixels() {
        let spot = Bounds::new(f64::from(x) + 0.5, f64::from(y) + 0.5, 0.0, 0.0);
        let expected = world.rooms_in(spot).first().map_or([0; 4], |id| {
            let layer = &world.room(*id).level.as_ref().unwrap().layers()[0];
            layer.image.as_ref().unwrap().pixels().unwrap()[(0, 0)].0
        });
        assert_eq!(pixel.0, expected, "at {x}, {y}");
    }
}
