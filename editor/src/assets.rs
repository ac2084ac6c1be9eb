//! The one way that a file comes into a game: checked, and copied in if it is from elsewhere.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::audio;
use jumpline_game::face::Font;
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files, absolute, has_extension, stem_of};
use jumpline_level::level::Image;
use jumpline_level::save::{Batch, Replace};

use crate::names::numbered;
use crate::workspace::Workspace;

/// What a file is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    /// A picture.
    Image,
    /// An effect, or music.
    Sound,
    /// A TrueType or OpenType font.
    Font,
    /// A picture or an Aseprite file, to make a sprite of.
    Sprite,
}

impl Asset {
    /// What a file is, going by its name.
    pub fn of(path: &Path) -> Option<Self> {
        let mut all = [Self::Image, Self::Sound, Self::Font, Self::Sprite].into_iter();
        all.find(|asset| asset.extensions().iter().any(|it| has_extension(path, it)))
    }

    /// The extensions for a file picker to list.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Image => &["png", "jpg", "jpeg", "gif", "bmp", "webp"],
            Self::Sound => &["wav", "ogg"],
            Self::Font => &["ttf", "otf"],
            Self::Sprite => &[
                "png", "jpg", "jpeg", "gif", "bmp", "webp", "aseprite", "ase",
            ],
        }
    }

    /// The folder of the game that copies go to.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Image | Self::Sprite => "art",
            Self::Sound => "sounds",
            Self::Font => "fonts",
        }
    }

    /// Reads the whole file, to find out whether the game can use it.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        let most_mib = if self == Self::Font { 32 } else { 64 };
        if fs::metadata(path).is_ok_and(|it| it.len() > most_mib << 20) {
            let cause = format!("the file size is over the limit of {most_mib} MiB");
            return Err(Error::new(path, cause));
        }
        match self {
            Self::Image | Self::Sprite => {
                let image = Image::load(&(Arc::new(Disk) as Arc<dyn Files>), path);
                image.decoded();
                image.error().cloned().map_or(Ok(()), Err)
            }
            Self::Sound => audio::check(&Disk, path),
            Self::Font => Font::load(&Disk, path).map(drop),
        }
    }
}

/// Where files are brought to. A level that is in no game has no such place, and uses files where
/// they lie.
#[derive(Clone, Debug, Default)]
pub struct GameFolder(Option<PathBuf>);

impl GameFolder {
    /// The folder of this `game.toml`.
    pub fn of(game_file: &Path) -> Self {
        Self(absolute(game_file).parent().map(Path::to_owned))
    }

    /// Where it is.
    pub fn path(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// The copy that the game already has of a file from elsewhere.
    pub(crate) fn copy_of(&self, asset: Asset, path: &Path) -> Option<PathBuf> {
        let folder = self
            .0
            .as_ref()
            .filter(|_| self.lacks(path))?
            .join(asset.folder());
        let bytes = Disk.read(path).ok()?;
        let mut copies = names_for(path).map_while(|name| Disk.in_any_case(&folder.join(name)));
        copies.find(|copy| Disk.read(copy).is_ok_and(|it| it == bytes))
    }

    /// Whether `path` would have to be copied in.
    pub fn lacks(&self, path: &Path) -> bool {
        self.0.is_some() && self.within(path).is_none()
    }

    /// `path` as the game spells it, if it is in the folder, be that through a link.
    fn within(&self, path: &Path) -> Option<PathBuf> {
        let (root, path) = (self.0.as_ref()?, absolute(path));
        let linked = || {
            Some(
                root.join(
                    Disk.identity(&path)
                        .strip_prefix(Disk.identity(root))
                        .ok()?,
                ),
            )
        };
        Some(path.clone())
            .filter(|it| it.starts_with(root))
            .or_else(linked)
    }

    /// Checks all of `paths`, copies in those from elsewhere, and gives the paths to use. If one
    /// is refused, nothing is written.
    pub fn bring_in(&self, asset: Asset, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        paths.iter().try_for_each(|path| asset.check(path))?;
        self.copy_in(Path::new(asset.folder()), paths)
    }

    /// Copies those of `paths` that are from elsewhere to the game's `folder`, all or none. Nothing
    /// is replaced: a file that is there already is used, and one that differs gets a number.
    pub(crate) fn copy_in(&self, folder: &Path, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let Some(root) = &self.0 else {
            return Ok(paths.iter().map(|path| absolute(path)).collect());
        };
        // By the path in lower case, since some disks do not tell cases apart.
        let mut copies = BTreeMap::<String, (PathBuf, Vec<u8>)>::new();
        let mut brought = Vec::new();
        for path in paths {
            if let Some(own) = self.within(path) {
                brought.push(own);
                continue;
            }
            let bytes = Disk.read(path)?;
            for target in names_for(path).map(|name| root.join(folder).join(name)) {
                let key = target.to_string_lossy().to_lowercase();
                let usable = match (copies.get(&key), Disk.in_any_case(&target)) {
                    (Some((copy, same)), _) => (*same == bytes).then(|| copy.clone()),
                    (None, Some(old)) => Disk.read(&old).is_ok_and(|it| it == bytes).then_some(old),
                    (None, None) if target.symlink_metadata().is_ok() => None,
                    (None, None) => {
                        copies.insert(key, (target.clone(), bytes.clone()));
                        Some(target)
                    }
                };
                if let Some(usable) = usable {
                    brought.push(usable);
                    break;
                }
            }
        }
        let mut batch = Batch::making_folders();
        for (target, bytes) in copies.values() {
            batch.file(target, bytes, Replace::Nothing);
        }
        batch.commit()?;
        Ok(brought)
    }
}

/// Names for a copy of `path` that every system takes, the best first.
fn names_for(path: &Path) -> impl Iterator<Item = String> {
    let everywhere = sanitize_filename::Options {
        windows: true,
        truncate: true,
        replacement: "_",
    };
    let stem = sanitize_filename::sanitize_with_options(stem_of(path), everywhere);
    let extension = path.extension().unwrap_or_default().display().to_string();
    numbered(&stem, '-').map(move |stem| format!("{stem}.{extension}"))
}

impl Workspace {
    /// The folder of the current level's game.
    pub fn game_folder(&self) -> GameFolder {
        let game = self.level().and_then(|level| level.game());
        game.map(|game| GameFolder::of(game.path()))
            .unwrap_or_default()
    }

    /// [`GameFolder::bring_in`], for one file.
    pub fn bring_in(&self, asset: Asset, path: &Path) -> Result<PathBuf, Error> {
        let mut brought = self.game_folder().bring_in(asset, &[path.to_owned()])?;
        Ok(brought.swap_remove(0))
    }
}
