//! Pictures and real maps, for the tests of several targets.
#![allow(dead_code, reason = "each target uses its own part")]

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, Rgba, RgbaImage};

pub fn png_from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)));
    image.write_to(&mut bytes, ImageFormat::Png).expect("a PNG");
    bytes.into_inner()
}

pub fn corpus() -> PathBuf {
    let root = std::env::var_os("JUMPLINE_CORPUS").expect("JUMPLINE_CORPUS names a folder of maps");
    Path::new(&root).canonicalize().expect("the corpus exists")
}

/// Real files of other tools than Tiled, and Tiled's JSON.
pub fn import_corpus() -> PathBuf {
    let root = std::env::var_os("JUMPLINE_IMPORT_CORPUS");
    let root = root.expect("JUMPLINE_IMPORT_CORPUS names a folder of projects");
    Path::new(&root).canonicalize().expect("the corpus exists")
}

/// The corpus's files of one kind, in order. There is at least one.
pub fn corpus_files(extension: &str) -> Vec<PathBuf> {
    let (mut pending, mut found) = (vec![corpus()], Vec::new());
    while let Some(path) = pending.pop() {
        if let Ok(entries) = path.read_dir() {
            pending.extend(entries.flatten().map(|entry| entry.path()));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    assert!(!found.is_empty(), "the corpus has no .{extension} files");
    found.sort();
    found
}
