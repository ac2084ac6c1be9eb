//! Finding and checking the files of a drop, off the window's thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files, has_extension};
use jumpline_level::level::Image;
use walkdir::{DirEntry, WalkDir};

use crate::assets::Asset;

/// A folder with more files than this was not meant to be added.
const MOST_FILES: usize = 2000;
const THUMBNAIL_SIDE: u32 = 96;

#[derive(Default)]
pub(super) struct Scan {
    pub(super) found: Vec<Found>,
    /// `.tsx` files, and Aseprite's, which say themselves what they are.
    pub(super) tilesets: Vec<PathBuf>,
    pub(super) sprites: Vec<PathBuf>,
    pub(super) refused: Vec<Error>,
    /// How many files in folders are of no use to a game.
    pub(super) passed_over: usize,
}

/// An image, a sound or a font that the game can use.
pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) asset: Asset,
    /// An image's size, and a small copy of it.
    pub(super) picture: Option<([u32; 2], RgbaImage)>,
}

impl Scan {
    pub(super) fn of(paths: &[PathBuf], is_cancelled: impl Fn() -> bool) -> Self {
        let (mut scan, mut seen) = (Self::default(), BTreeSet::new());
        for path in paths {
            let files = if path.is_dir() {
                scan.within(path)
            } else {
                vec![path.clone()]
            };
            for file in files.into_iter().take_while(|_| !is_cancelled()) {
                if seen.insert(file.clone()) {
                    scan.check(file)
                        .unwrap_or_else(|error| scan.refused.push(error));
                }
            }
        }
        scan
    }

    fn within(&mut self, folder: &Path) -> Vec<PathBuf> {
        let is_shown =
            |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
        let entries = WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown);
        let entries = Vec::from_iter(entries.take(MOST_FILES + 2));
        if entries.len() > MOST_FILES + 1 {
            let cause = format!("this folder is over the limit of {MOST_FILES} files at a time");
            self.refused.push(Error::new(folder, cause));
            return Vec::new();
        }
        let mut files = Vec::new();
        for entry in entries {
            match entry.map(DirEntry::into_path) {
                Ok(path) if !path.is_file() => {}
                Ok(path) if Asset::of(&path).is_some() || has_extension(&path, "tsx") => {
                    files.push(path)
                }
                Ok(_) => self.passed_over += 1,
                Err(error) => self.refused.push(Error::new(folder, error)),
            }
        }
        if files.is_empty() {
            self.refused.push(Error::new(
                folder,
                "this folder has no game.toml, and no images, sounds or fonts",
            ));
        }
        files
    }

    fn check(&mut self, path: PathBuf) -> Result<(), Error> {
        if has_extension(&path, "tsx") && path.is_file() {
            self.tilesets.push(path);
            return Ok(());
        }
        let Some(asset) = Asset::of(&path) else {
            Disk.exists(&path)
                .then_some(())
                .ok_or_else(|| Error::new(&path, "file not found"))?;
            let cause = "a game takes PNG, JPEG, GIF, BMP, WebP and Aseprite images, WAV and Ogg sounds, \
                         and TrueType and OpenType fonts";
            return Err(Error::new(path, cause));
        };
        asset.check(&path)?;
        match asset {
            Asset::Sprite => self.sprites.push(path),
            _ => self.found.push(Found {
                picture: (asset == Asset::Image).then(|| picture(&path)).flatten(),
                path,
                asset,
            }),
        }
        Ok(())
    }
}

fn picture(path: &Path) -> Option<([u32; 2], RgbaImage)> {
    let image = Image::load(&(Arc::new(Disk) as Arc<dyn Files>), path);
    let [width, height] = image.size();
    let shrink = width.max(height).div_ceil(THUMBNAIL_SIDE).max(1);
    let [width, height] = [width, height].map(|side| (side / shrink).max(1));
    Some((
        image.size(),
        imageops::resize(image.pixels()?, width, height, FilterType::Nearest),
    ))
}
