//! From the files that a designer has chosen to a sprite's art.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::document::reference;
use jumpline_level::edit::{FrameSheet, MAX_FRAMES};
use jumpline_level::files::{Disk, Files, folder_of, stem_of};
use jumpline_level::level::{Image, MAX_IMAGE_PIXELS};
use jumpline_level::{Error, aseprite, game_file};
use walkdir::WalkDir;

use super::art::{Animation, Art, by_rows, filled_rows};
use super::guess;
use super::link::{Link, Reading};
use super::states::{Cast, words};
use crate::assets::{Asset, GameFolder};

const MAX_FILES: usize = 1024;
/// How many folders deep, and through how many entries, frames are looked for.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 20_000;

/// What some files hold. Its animations have the names that the artist gave them.
pub(super) struct Found {
    pub(super) art: Art,
    pub(super) link: Option<Link>,
}

struct Source {
    path: PathBuf,
    /// Its folder, from that of whatever was chosen.
    folder: PathBuf,
}

pub(super) fn is_art(path: &Path) -> bool {
    matches!(Asset::of(path), Some(Asset::Image | Asset::Sprite))
        || path.is_dir() && !path.join(game_file::FILE_NAME).exists()
}

/// Reads `chosen` for the tileset at `home`. Only once all is found sound is anything copied in.
pub(super) fn read(
    chosen: &[PathBuf],
    game: &GameFolder,
    home: &Path,
    cast: Cast,
) -> Result<Found, Error> {
    let sources = list(chosen)?;
    if let Some(Source { path, .. }) = sources.iter().find(|it| aseprite::is_named(&it.path)) {
        if sources.len() > 1 {
            return Err(Error::new(
                path,
                "an Aseprite file is a whole sprite, so choose it by itself",
            ));
        }
        Asset::Sprite.check(path)?;
        let reading = Reading::of(path)?;
        let brought = game.copy_in(
            Path::new(Asset::Sprite.folder()),
            std::slice::from_ref(path),
        )?;
        let (art, link) = reading.keep_beside(&brought[0], home)?;
        return Ok(Found {
            art,
            link: Some(link),
        });
    }
    let images = load(&sources)?;
    let mut art = match &images[..] {
        [image] => of_sheet(image, cast),
        _ => of_many(&sources, &images),
    };
    if art.count() > MAX_FRAMES {
        return Err(Error::new(
            &chosen[0],
            format!("it is over the limit of {MAX_FRAMES} frames"),
        ));
    }
    art.animations.retain(|it| !it.frames.is_empty());
    if art.animations.is_empty() {
        return Err(Error::new(
            &chosen[0],
            "there is nothing on it: every pixel is clear",
        ));
    }
    let mut sheets = art.sheets.iter_mut();
    for together in sources.chunk_by(|a, b| a.folder == b.folder) {
        let paths = Vec::from_iter(together.iter().map(|it| it.path.clone()));
        let folder = Path::new(Asset::Sprite.folder()).join(&together[0].folder);
        for (path, sheet) in game.copy_in(&folder, &paths)?.iter().zip(&mut sheets) {
            sheet.image = reference(home, path);
        }
    }
    Ok(Found { art, link: None })
}

/// The files among and within `chosen`, in the order in which a person would count them.
fn list(chosen: &[PathBuf]) -> Result<Vec<Source>, Error> {
    let mut sources = Vec::new();
    for path in chosen {
        if !path.is_dir() {
            sources.push(Source {
                path: path.clone(),
                folder: PathBuf::new(),
            });
            continue;
        } else if !is_art(path) {
            return Err(Error::new(
                path,
                "this is a whole game; choose a picture, or a folder of frames",
            ));
        }
        let entries = WalkDir::new(path)
            .min_depth(1)
            .max_depth(MAX_DEPTH)
            .into_iter();
        let entries =
            entries.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        let mut own = Vec::new();
        for (index, entry) in entries.enumerate() {
            let file = entry.map_err(|cause| Error::new(path, cause))?.into_path();
            if index == MAX_ENTRIES {
                return Err(Error::new(
                    path,
                    format!("it is over the limit of {MAX_ENTRIES} files and folders"),
                ));
            } else if file.is_file() && is_art(&file) {
                let folder = folder_of(&file).strip_prefix(path.parent().unwrap_or(path));
                let folder = folder.map(Path::to_owned).unwrap_or_default();
                own.push(Source { path: file, folder });
            }
        }
        // Art packs keep the files that their frames were exported from among those frames.
        if own.iter().any(|it| !aseprite::is_named(&it.path)) {
            own.retain(|it| !aseprite::is_named(&it.path));
        } else if own.is_empty() {
            return Err(Error::new(path, "there are no pictures in this folder"));
        }
        sources.extend(own);
    }
    if !(1..=MAX_FILES).contains(&sources.len()) {
        let cause = format!(
            "a sprite can be made of 1 to {MAX_FILES} pictures, and not {}",
            sources.len()
        );
        return Err(Error::new(
            chosen.first().cloned().unwrap_or_default(),
            cause,
        ));
    }
    let natural = |name: &str| {
        let padded = |word: String| {
            if is_number(&word) {
                format!("{word:0>20}")
            } else {
                word
            }
        };
        Vec::from_iter(words(name).into_iter().map(padded))
    };
    sources.sort_by_cached_key(|it| {
        (
            natural(&it.folder.to_string_lossy()),
            natural(&stem_of(&it.path)),
            it.path.clone(),
        )
    });
    Ok(sources)
}

fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

fn load(sources: &[Source]) -> Result<Vec<Image>, Error> {
    let (disk, mut pixels): (Arc<dyn Files>, _) = (Arc::new(Disk), 0);
    let images = sources.iter().map(|Source { path, .. }| {
        Asset::Sprite.check(path)?;
        let image = Image::load(&disk, path);
        pixels += image.size().map(u64::from).iter().product::<u64>();
        if pixels > MAX_IMAGE_PIXELS {
            let cause = format!(
                "with it, the sprite is over the limit of {MAX_IMAGE_PIXELS} pixels in all"
            );
            return Err(Error::new(path, cause));
        }
        image.pixels();
        image.error().cloned().map_or(Ok(image), Err)
    });
    images.collect()
}

fn guessed(image: &Image) -> FrameSheet {
    let guess = |pixels| guess::frame_size(&stem_of(image.path()), pixels);
    FrameSheet {
        image: String::new(),
        image_size: image.size(),
        frame_size: image.pixels().map_or(image.size(), guess),
        margin: 0,
        spacing: 0,
    }
}

fn of_sheet(image: &Image, cast: Cast) -> Art {
    let sheet = guessed(image);
    let stem = title(&stem_of(image.path())).join(" ");
    let rows = image.pixels().map(|it| by_rows(&sheet, it, cast, &stem));
    Art {
        sheets: vec![sheet],
        animations: rows.unwrap_or_default(),
    }
}

/// The words of a file's name, without its frame's number or its size.
fn title(stem: &str) -> Vec<String> {
    let mut words = words(stem);
    words.retain(|word| !is_number(word) && !["x", "strip", "sheet"].contains(&&**word));
    words
}

/// Files whose names differ only in a number are one animation. Each is a frame, or a strip.
fn of_many(sources: &[Source], images: &[Image]) -> Art {
    let mut art = Art {
        sheets: images.iter().map(guessed).collect(),
        animations: Vec::new(),
    };
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, Source { path, folder }) in sources.iter().enumerate() {
        let name = [words(&folder.to_string_lossy()), title(&stem_of(path))].concat();
        groups.entry(name).or_default().push(index);
    }
    for files in groups.values().filter(|files| files.len() > 1) {
        if files.iter().any(|&file| art.sheets[file].count() < 3) {
            files
                .iter()
                .for_each(|&file| art.sheets[file].frame_size = images[file].size());
        }
    }
    for (name, files) in &groups {
        // A word that every name has is the character's, and not the animation's.
        let is_shared =
            |word: &&String| groups.len() > 1 && groups.keys().all(|it| it.contains(word));
        let mut own = Vec::from_iter(name.iter().filter(|it| !is_shared(it)).cloned());
        own.dedup();
        let frames = files.iter().flat_map(|&file| {
            let (sheet, start) = (&art.sheets[file], art.start_of(file));
            let filled = images[file].pixels().filter(|_| sheet.count() > 1);
            let ids = filled.map_or(vec![0], |pixels| filled_rows(sheet, pixels).concat());
            ids.into_iter().map(move |id| start + id)
        });
        let name = if own.is_empty() {
            "idle".into()
        } else {
            own.join(" ")
        };
        let animation = Animation::new(name, frames);
        art.animations.push(animation);
    }
    art
}
