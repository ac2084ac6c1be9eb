//! Small LDtk projects, and pictures of their levels made straight from their tile lists.

use std::path::Path;

use image::{Pixel, RgbaImage, imageops};
use jumpline_game::draw::{RenderOptions, render};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Ending, jumpline, png_from_fn, write};

pub const GRID: i64 = 1;
pub const ART: i64 = 2;
pub const ENTITIES: i64 = 3;

/// A project of 8 px tiles, whose int grid has walls, ladders and a value with no name.
pub fn project(levels: Vec<Value>) -> Value {
    let values = json!([{"value": 1, "identifier": "walls", "color": "#000000"},
        {"value": 2, "identifier": "ladder"}, {"value": 7}]);
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels,
        "defs": {
            "layers": [
                {"uid": ENTITIES, "identifier": "Entities"},
                {"uid": ART, "identifier": "Art", "autoRuleGroups": [{}]},
                {"uid": GRID, "identifier": "IntGrid", "intGridValues": values}],
            "entities": [{"uid": 5, "width": 8, "height": 16, "pivotX": 0.5, "pivotY": 1, "tileRenderMode": "FitInside"}],
            "tilesets": [{"uid": 9, "identifier": "Atlas", "relPath": "atlas.png", "tileGridSize": 8,
                "spacing": 1, "padding": 2, "enumTags": [{"enumValueId": "Wet", "tileIds": [4]}]}],
        },
    })
}

/// A level of 10 by 6 tiles, with its layers from front to back.
pub fn level(name: &str, [x, y]: [i32; 2], layers: Vec<Value>) -> Value {
    json!({"identifier": name, "worldX": x, "worldY": y, "pxWid": 80, "pxHei": 48, "layerInstances": layers})
}

pub fn layer(uid: i64, contents: Value) -> Value {
    let (name, kind, key) = match uid {
        GRID => ("IntGrid", "IntGrid", "intGridCsv"),
        ART => ("Art", "AutoLayer", "autoLayerTiles"),
        _ => ("Entities", "Entities", "entityInstances"),
    };
    json!({"__identifier": name, "__type": kind, "__cWid": 10, "__gridSize": 8, "__tilesetDefUid": 9,
        "layerDefUid": uid, key: contents})
}

pub fn floor() -> Value {
    layer(GRID, (0..60).map(|cell| i32::from(cell >= 50)).collect())
}

/// An entity that stands on the floor. Each field is a name, a type and a value.
pub fn entity(class: &str, iid: &str, x: i32, fields: &[(&str, &str, Value)]) -> Value {
    let field = |(name, kind, value): &(_, _, _)| json!({"__identifier": name, "__type": kind, "__value": value});
    json!({"__identifier": class, "iid": iid, "defUid": 5, "px": [x, 40],
        "fieldInstances": Value::from_iter(fields.iter().map(field))})
}

/// Imports `project` to `out` in a new folder. The image's edge cuts its last tiles short.
pub fn import(project: &Value) -> (TempDir, Ending) {
    let dir = TempDir::new().unwrap();
    let pixel = |x: u32, y: u32| {
        [
            (x * 9) as u8,
            (y * 9) as u8,
            99,
            if (x + 2 * y).is_multiple_of(3) {
                0
            } else {
                255
            },
        ]
    };
    write(&dir, "atlas.png", png_from_fn(26, 26, pixel));
    write(&dir, "p.ldtk", format!("{project:#}"));
    let ending = jumpline(&dir, "import p.ldtk --out out");
    (dir, ending)
}

/// What the tile lists of `level` draw, with tiles of `side` pixels from `atlas`.
pub fn picture(level: &Value, atlas: &RgbaImage, side: u32) -> RgbaImage {
    let number = |value: &Value| value.as_i64().unwrap_or(0);
    let mut picture = RgbaImage::new(
        number(&level["pxWid"]) as u32,
        number(&level["pxHei"]) as u32,
    );
    for layer in level["layerInstances"].as_array().unwrap().iter().rev() {
        let lists = ["autoLayerTiles", "gridTiles"].map(|key| layer[key].as_array());
        for tile in lists.into_iter().flatten().flatten() {
            let mut part = RgbaImage::new(side, side);
            imageops::replace(
                &mut part,
                atlas,
                -number(&tile["src"][0]),
                -number(&tile["src"][1]),
            );
            if number(&tile["f"]) & 1 != 0 {
                imageops::flip_horizontal_in_place(&mut part);
            }
            if number(&tile["f"]) & 2 != 0 {
                imageops::flip_vertical_in_place(&mut part);
            }
            let alpha = [&tile["a"], &layer["__opacity"]].map(|it| it.as_f64().unwrap_or(1.0));
            part.pixels_mut()
                .for_each(|it| it[3] = (f64::from(it[3]) * alpha[0] * alpha[1]).round() as u8);
            let x = number(&tile["px"][0]) + number(&layer["__pxTotalOffsetX"]);
            let y = number(&tile["px"][1]) + number(&layer["__pxTotalOffsetY"]);
            imageops::overlay(&mut picture, &part, x, y);
        }
    }
    picture
}

/// Checks that the map at `path` draws `expected`, but for the rounding of blended colours.
#[track_caller]
pub fn assert_draws(path: &Path, expected: &RgbaImage) {
    let drawn = render(&super::load(path), &RenderOptions::default()).unwrap();
    let weighed = |pixel: &image::Rgba<u8>| {
        pixel.map_without_alpha(|it| (u32::from(it) * u32::from(pixel[3]) / 255) as u8)
    };
    for (x, y, wanted) in expected.enumerate_pixels() {
        let [own, wanted] = [&drawn[(x, y)], wanted].map(weighed);
        let is_close = (0..4).all(|channel| own[channel].abs_diff(wanted[channel]) <= 4);
        assert!(
            is_close,
            "{} at {x}, {y}: {own:?}, not {wanted:?}",
            path.display()
        );
    }
}
