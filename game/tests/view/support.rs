//! Small levels, in memory.

use std::path::Path;
use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions};
use jumpline_level::files::Memory;
use jumpline_level::level::Level;

pub use crate::common::png_from_fn as png;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const SOLID: [u8; 4] = [0x4b, 0x63, 0x80, 255];
pub const WHITE: [u8; 4] = [255; 4];

/// Four 16 px tiles in a row: blue with a red 4x2 mark at its top left, green, red and white.
pub const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
    <image source="tiles.png" width="64" height="16"/></tileset>"#;

/// A map of 16 px tiles, beside `tiles.png` and any other files.
pub fn level_with(attributes: &str, body: &str, files: &[(&str, &[u8])]) -> Level {
    let map = format!(
        r#"<map orientation="orthogonal" tilewidth="16" tileheight="16" {attributes}>{body}</map>"#
    );
    let tiles = png(64, 16, |x, y| {
        if x < 4 && y < 2 {
            RED
        } else {
            [BLUE, GREEN, RED, WHITE][x as usize / 16]
        }
    });
    let own = [("level.tmx", map.as_bytes()), ("tiles.png", &tiles)];
    load(own.iter().chain(files).copied().collect())
}

fn load(files: Memory) -> Level {
    Level::load(Arc::new(files), Path::new("level.tmx"), None).expect("a level")
}

/// A tile layer whose rows are lines of `csv`.
pub fn layer(attributes: &str, csv: &str) -> String {
    let (height, width) = (
        csv.lines().count(),
        csv.lines().next().map_or(0, |row| row.split(',').count()),
    );
    let cells = csv.replace('\n', ",");
    format!(
        r#"<layer width="{width}" height="{height}" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

pub fn object(class: &str, [x, y, width, height]: [i32; 4]) -> String {
    format!(r#"<object type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

/// A level of 32 px tiles with no art.
pub fn stage([columns, rows]: [u32; 2], objects: &[String], set: &[(&str, &str)]) -> Stage {
    let map = format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="32" tileheight="32">
        <objectgroup>{}</objectgroup></map>"#,
        objects.concat()
    );
    let mut options = StageOptions::default();
    options.set = set
        .iter()
        .map(|&(key, value)| (key.into(), value.into()))
        .collect();
    Stage::new(&load([("level.tmx", map)].into_iter().collect()), &options).expect("a stage")
}

pub fn run(text: &str) -> Run {
    Run::parse(text.as_bytes(), Path::new("test.run")).expect("a run")
}
