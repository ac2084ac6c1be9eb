//! The file that a command is told to write, and what it may replace.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use image::ImageFormat;
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;
use jumpline_level::save::Replace;
use jumpline_level::world::is_world;

use crate::features::export::user_of;

/// The endings of a game's other files. A map may have any ending but these and an image's.
const NOT_MAPS: [&str; 17] = [
    "toml", "tsx", "tx", "run", "json", "tmj", "tsj", "tj", "ldtk", "ldtkl", "world", "txt", "md",
    "ogg", "wav", "html", "zip",
];
const CREDITS: [&str; 4] = ["credits", "license", "licence", "copying"];
const ADVICE: &str = "choose another name, or replace it with --force";

/// What a command writes.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Map,
    World,
    Picture,
}

pub(super) struct Output<'a> {
    path: &'a Path,
    force: bool,
}

impl<'a> Output<'a> {
    /// Refuses a name that is for another kind of file, as after a slip in the order of arguments.
    pub(super) fn new(path: &'a Path, kind: Kind, force: bool) -> Result<Self, Error> {
        let lower = |part: &OsStr| part.to_string_lossy().to_lowercase();
        let fits = match (path.extension().map(lower), kind) {
            (_, Kind::World) => is_world(path),
            (None, _) => !CREDITS.contains(&&*lower(path.file_name().unwrap_or_default())),
            (Some(end), Kind::Picture) => end == "png",
            (Some(end), Kind::Map) => {
                !NOT_MAPS.contains(&&*end) && ImageFormat::from_extension(&end).is_none()
            }
        };
        let cause = match kind {
            _ if fits || force => return Ok(Self { path, force }),
            Kind::Map => "this name is for another kind of file: a level's ends in .tmx",
            Kind::World => "this name is for another kind of file: a world's ends in .world",
            Kind::Picture => "the picture is a PNG, so its name must end in .png",
        };
        Err(Error::new(
            path,
            format!("{cause} (--force writes it anyway)"),
        ))
    }

    /// What the output may replace, when it is made from the file `source`, whose maps may be
    /// `loaded`. `is_new` knows the bytes to be written.
    pub(super) fn may_replace(
        &self,
        source: &'a Path,
        loaded: &[&Level],
        is_new: impl Fn(&[u8]) -> bool,
    ) -> Result<Replace<'a>, Error> {
        if self.force {
            return Ok(Replace::output_or(Replace::Anything));
        }
        let changes = Disk.exists(self.path) && !is_new(&Disk.read(self.path)?);
        if changes && let Some(user) = self.user(source, loaded) {
            let cause = format!("{} uses this file; {ADVICE}", user.display());
            return Err(Error::new(self.path, cause));
        }
        Ok(Replace::output_or(Replace::only_if(move |old| {
            let is_copy = Disk.read(source).is_ok_and(|source| source == old);
            let cause = "this file is no earlier output, or has been edited since";
            is_copy.then_some(()).ok_or(format!("{cause}; {ADVICE}"))
        })))
    }

    /// A file that uses the one which the output would replace.
    fn user(&self, source: &Path, loaded: &[&Level]) -> Option<PathBuf> {
        let real = Disk.identity(self.path);
        let is_output = |path: &Path| Disk.identity(path) == real;
        let used = BTreeSet::from_iter(loaded.iter().flat_map(|level| level.dependencies()));
        if used.iter().any(|it| is_output(it)) {
            return Some(source.to_owned());
        }
        let given = loaded.first().and_then(|level| level.game());
        let given = given.map(|it| it.path().to_owned());
        let around = [self.path, &real, source].map(|path| GameFile::find(&Disk, path));
        let mut games = Vec::from_iter(around.into_iter().chain([given]).flatten());
        games.dedup_by_key(|game| Disk.identity(game));
        (games.iter()).find_map(|game| user_of(&GameFile::load(&Disk, game).ok()?, is_output))
    }
}
