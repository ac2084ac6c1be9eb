//! The files of a game in the making, and what the designer must be told about it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::RgbaImage;

use super::Import;
use crate::files::{self, Files, Memory, has_extension, stem_of};
use crate::game_file::{FILE_NAME, GameFile};
use crate::level::Image;
use crate::{Error, aseprite};

pub(super) const LEVELS: &str = "levels";
pub(super) const ART: &str = "art";
const MUSIC: &str = "music";

/// In characters. File systems allow 255 bytes, and a name may need a number and an extension.
const LONGEST_NAME: usize = 56;
/// Names that Windows keeps for devices, whatever their extension.
const DEVICES: &str = "con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3";

pub(super) struct Draft {
    pub source: Arc<dyn Files>,
    folder: PathBuf,
    files: Memory,
    /// For each path in lower case, how often it has been asked for.
    taken: BTreeMap<String, usize>,
    /// Where each file that has been copied has gone.
    copies: BTreeMap<PathBuf, PathBuf>,
    left_out: BTreeSet<String>,
    changed: BTreeSet<String>,
}

impl Draft {
    pub fn new(source: Arc<dyn Files>, folder: &Path) -> Self {
        Self {
            source,
            folder: files::normalize(folder),
            files: Memory::default(),
            taken: BTreeMap::new(),
            copies: BTreeMap::new(),
            left_out: BTreeSet::new(),
            changed: BTreeSet::new(),
        }
    }

    pub fn game_path(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    pub fn leave_out(&mut self, sentence: impl Into<String>) {
        self.left_out.insert(sentence.into());
    }

    pub fn note_change(&mut self, sentence: impl Into<String>) {
        self.changed.insert(sentence.into());
    }

    /// A path in the game's `folder` that no other file has, on any system.
    pub fn reserve(&mut self, folder: &str, stem: &str, extension: &str) -> PathBuf {
        let stem = safe_name(stem);
        let mut name = format!("{folder}/{stem}.{}", safe_name(extension));
        let first = name.to_lowercase();
        while self.taken.contains_key(&name.to_lowercase()) {
            let count = self.taken.entry(first.clone()).or_default();
            *count += 1;
            name = format!("{folder}/{stem}-{count}.{}", safe_name(extension));
        }
        self.taken.insert(name.to_lowercase(), 1);
        files::normalize(&self.folder.join(name))
    }

    pub fn add(&mut self, path: &Path, bytes: impl AsRef<[u8]>) {
        self.files.insert(path, bytes);
    }

    /// Adds a picture that the import has made.
    pub fn add_picture(&mut self, stem: &str, pixels: &RgbaImage) -> Result<PathBuf, Error> {
        let path = self.reserve(ART, stem, "png");
        self.add(
            &path,
            aseprite::to_png(pixels).map_err(|it| Error::new(&path, it))?,
        );
        Ok(path)
    }

    /// Where `file` has been copied to, if it has.
    pub fn copy_of(&self, file: &Path) -> Option<PathBuf> {
        self.copies.get(&self.source.identity(file)).cloned()
    }

    /// Gives the copy of `file` a place, which it keeps even if there is nothing to copy.
    pub fn place_copy(&mut self, file: &Path, folder: &str, extension: &str) -> PathBuf {
        let copy = self.reserve(folder, &stem_of(file), extension);
        self.copies.insert(self.source.identity(file), copy.clone());
        copy
    }

    /// The file that `referrer` names as `written`. Projects move between systems and folders, so
    /// one that is not there is looked for in any letter case, and then beside the referrer.
    pub fn find(&mut self, referrer: &Path, written: &str) -> PathBuf {
        let named = files::resolve(&*self.source, referrer, written);
        if self.source.exists(&named) {
            return named;
        }
        let beside = referrer.with_file_name(named.file_name().unwrap_or_default());
        let found = [&named, &beside]
            .into_iter()
            .find_map(|it| self.source.in_any_case(it));
        let Some(found) = found else { return named };
        let other = found.display();
        self.note_change(format!(
            "There is no {written}, so {other} was taken for it."
        ));
        found
    }

    /// Copies an image. What is no image is never copied, since a stranger's map can name any file.
    pub fn copy_image(&mut self, file: &Path) -> PathBuf {
        self.copy_if(file, ART, |source| {
            Image::load(source, file).error().cloned()
        })
    }

    /// Copies a piece of music.
    pub fn copy_music(&mut self, file: &Path) -> PathBuf {
        let is_sound = has_extension(file, "ogg") || has_extension(file, "wav");
        let refusal = || Error::new(file, "music must be Ogg Vorbis or WAV");
        self.copy_if(file, MUSIC, |_| (!is_sound).then(refusal))
    }

    fn copy_if(
        &mut self,
        file: &Path,
        folder: &str,
        objection: impl FnOnce(&Arc<dyn Files>) -> Option<Error>,
    ) -> PathBuf {
        if let Some(copy) = self.copy_of(file) {
            return copy;
        }
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let copy = self.place_copy(file, folder, &extension);
        match objection(&self.source).map_or_else(|| self.source.read(file), Err) {
            Ok(bytes) => self.add(&copy, bytes),
            Err(error) => self.leave_missing(&error, &copy),
        }
        copy
    }

    /// Tells that a file cannot be copied, and where the game will look for it.
    pub fn leave_missing(&mut self, error: &Error, copy: &Path) {
        let place = copy.strip_prefix(&self.folder).unwrap_or(copy).display();
        self.leave_out(format!("{error}. The game looks for it at {place}."));
    }

    pub fn finish(self, game: GameFile) -> Import {
        let maps = self
            .files
            .iter()
            .filter(|(path, _)| has_extension(path, "tmx"));
        Import {
            game,
            maps: maps.count(),
            files: self.files,
            left_out: self.left_out.into_iter().collect(),
            changed: self.changed.into_iter().collect(),
        }
    }
}

/// `name` as one part of a path, with nothing in it that any system or `to` would read otherwise.
pub(super) fn safe_name(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "_-+() .".contains(letter);
    let letters = name.chars().take(LONGEST_NAME);
    let safe = String::from_iter(letters.map(|letter| if is_safe(letter) { letter } else { '_' }));
    let safe = safe.trim_matches([' ', '.']);
    let first_part = safe.split('.').next().unwrap_or_default();
    let is_device = DEVICES
        .split(' ')
        .any(|it| it.eq_ignore_ascii_case(first_part));
    match safe.is_empty() || is_device {
        true => format!("_{safe}"),
        false => safe.to_owned(),
    }
}
