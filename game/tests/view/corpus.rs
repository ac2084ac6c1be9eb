//! Real maps, drawn by us and by Tiled.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use jumpline_game::draw::{RenderOptions, render};
use jumpline_level::document::LayerKind;
use jumpline_level::edit::{LayerFields, MapEdit};
use jumpline_level::files::Disk;
use jumpline_level::level::{Level, Tile};

/// Qt and we round differently where alpha blends.
const TOLERANCE: u8 = 2;

#[test]
#[ignore = "needs JUMPLINE_CORPUS and tmxrasterizer"]
fn tile_and_image_layers_match_tmxrasterizer() {
    let scratch = tempfile::tempdir().unwrap();
    let (mut compared, mut faults) = (0, Vec::new());
    for path in crate::common::corpus_files("tmx") {
        let Some(level) = Level::load(Arc::new(Disk), &path, None)
            .ok()
            .filter(is_comparable)
        else {
            println!("skipped {}", path.display());
            continue;
        };
        let level = without_objects(&level);
        let (ours, theirs) = (
            render(&level, &RenderOptions::default()).unwrap(),
            rasterize(&level, scratch.path()),
        );
        let same = ours
            .pixels()
            .zip(theirs.pixels())
            .filter(|(a, b)| look_alike(**a, **b))
            .count();
        let share = same as f64 / theirs.pixels().len() as f64;
        println!("{:8.4}% {}", share * 100.0, path.display());
        if ours.dimensions() != theirs.dimensions() || share < 0.999 {
            faults.push(format!(
                "{}: {share:.4}, {:?} and {:?}",
                path.display(),
                ours.dimensions(),
                theirs.dimensions()
            ));
        }
        compared += 1;
    }
    assert!(compared > 0, "no map to compare");
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Every tile in use has its picture, and none is a part of an image in a collection: Tiled 1.8,
/// which Debian has, draws the whole image for those. Nor has an image grown wider, since
/// `tmxrasterizer` then draws the wrong tiles.
fn is_comparable(level: &Level) -> bool {
    let is_plain = |tile: Tile| {
        tile.picture().is_some_and(|picture| {
            let is_whole = picture.rect[2..] == picture.image.size();
            !picture.image.is_missing()
                && tile.tileset().new_columns() == 0
                && (is_whole || tile.tileset().image().is_some())
        })
    };
    let cells = level
        .layers()
        .iter()
        .filter_map(|layer| layer.tiles())
        .flat_map(|grid| grid.cells());
    let gids: BTreeSet<_> = cells.map(|(_, gid)| gid).collect();
    let mut images = level
        .layers()
        .iter()
        .filter_map(|layer| layer.image.as_ref());
    gids.into_iter()
        .all(|gid| level.tile(gid).is_some_and(is_plain))
        && images.all(|image| !image.is_missing())
}

fn without_objects(level: &Level) -> Level {
    let layers = level
        .map()
        .all_layers()
        .filter(|layer| matches!(layer.kind, LayerKind::Objects(_)));
    level.with_map(layers.fold(level.map().clone(), |map, layer| {
        let fields = LayerFields {
            visible: Some(false),
            ..LayerFields::default()
        };
        map.apply(&MapEdit::SetLayer {
            layer: layer.key.into(),
            fields,
        })
        .expect("a layer to hide")
    }))
}

fn rasterize(level: &Level, folder: &Path) -> RgbaImage {
    let (map, png) = (folder.join("map.tmx"), folder.join("map.png"));
    std::fs::write(&map, level.map().moved_to(&map).expect("a copy").to_bytes())
        .expect("room for the map");
    let mut command = Command::new("tmxrasterizer");
    let output = command
        .args([&map, &png])
        .env("QT_QPA_PLATFORM", "offscreen")
        .output()
        .expect("tmxrasterizer");
    assert!(
        output.status.success(),
        "{}: {output:?}",
        level.path().display()
    );
    image::open(png).expect("a PNG").into_rgba8()
}

fn look_alike(a: Rgba<u8>, b: Rgba<u8>) -> bool {
    let seen = |Rgba(pixel): Rgba<u8>, channel: usize| match channel {
        3 => pixel[3],
        _ => (u16::from(pixel[channel]) * u16::from(pixel[3]) / 255) as u8,
    };
    a == b || (0..4).all(|channel| seen(a, channel).abs_diff(seen(b, channel)) <= TOLERANCE)
}
