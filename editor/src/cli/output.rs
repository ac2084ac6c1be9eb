//! The file that a command is told to write, and what it may replace.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::ImageFormat;
use jumpline_level::Error;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;
use jumpline_level::save::Replace;

/// The endings of a game's other files. A map may have any ending but these and an image's.
const NOT_MAPS: [&str; 14] = [
    "toml", "tsx", "tx", "run", "json", "tmj", "tsj", "world", "txt", "md", "ogg", "wav", "html",
    "zip",
];
const CREDITS: [&str; 4] = ["credits", "license", "licence", "copying"];

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Map,
    Picture,
}

pub(super) struct Output<'a> {
    path: &'a Path,
    kind: Kind,
    force: bool,
}

impl<'a> Output<'a> {
    /// Refuses a name that is for another kind of file, as after a slip in the order of arguments.
    pub(super) fn new(path: &'a Path, kind: Kind, force: bool) -> Result<Self, Error> {
        let lower = |part: &OsStr| part.to_string_lossy().to_lowercase();
        let fits = match (path.extension().map(lower), kind) {
            (None, _) => !CREDITS.contains(&&*lower(path.file_name().unwrap_or_default())),
            (Some(end), Kind::Picture) => end == "png",
            (Some(end), Kind::Map) => {
                !NOT_MAPS.contains(&&*end) && ImageFormat::from_extension(&end).is_none()
            }
        };
        let cause = match kind {
            _ if fits || force => return Ok(Self { path, kind, force }),
            Kind::Map => "this name is for another kind of file: a level's ends in .tmx",
            Kind::Picture => "the picture is a PNG, so its name must end in .png",
        };
        Err(Error::new(
            path,
            format!("{cause} (--force writes it anyway)"),
        ))
    }

    /// What the output may replace, when it is made from the level `source`.
    ///
    /// `is_new` knows the bytes to be written, and `is_source` those that the source has too.
    pub(super) fn may_replace(
        &self,
        source: Source<'_>,
        is_new: impl Fn(&[u8]) -> bool + 'a,
        is_source: impl Fn(&[u8]) -> bool + 'a,
    ) -> Replace<'a> {
        if self.force {
            return Replace::output_or(Replace::Anything);
        }
        match self.user(source) {
            Some(user) => unless(is_new, format!("{} uses this file", user.display())),
            None => Replace::output_or(unless(
                is_source,
                "this file is no earlier output, or has been edited since".into(),
            )),
        }
    }

    /// A game or a level that uses the file which the output would replace.
    fn user(&self, source: Source<'_>) -> Option<PathBuf> {
        let real = self.path.canonicalize().ok()?;
        let is_output = |path: &PathBuf| path.canonicalize().is_ok_and(|path| path == real);
        let user_of = |level: &Level| {
            (level.dependencies().iter().any(is_output)).then(|| level.path().to_owned())
        };
        let own_game = match source {
            Source::Path(path) => GameFile::find(&Disk, path),
            Source::Loaded(level) if user_of(level).is_some() => return user_of(level),
            Source::Loaded(level) => level.game().map(|game| game.path().to_owned()),
        };
        let around = [self.path, &real].map(|path| GameFile::find(&Disk, path));
        let mut games = Vec::from_iter(around.into_iter().chain([own_game]).flatten());
        games.dedup_by_key(|game| game.canonicalize().ok());
        games.into_iter().find_map(|path| {
            let game = GameFile::load(&Disk, &path).ok()?;
            let file = |written: &str| game.resolve(&Disk, written);
            let mut maps = game.level_paths(&Disk);
            maps.extend(game.backdrop().map(file));
            if maps.iter().chain(&game.icon().map(file)).any(is_output) {
                return Some(path);
            }
            // Only pictures are worth loading every level for: a level draws no other map.
            let maps = maps.iter().filter(|_| self.kind == Kind::Picture);
            maps.filter_map(|map| Level::load(Arc::new(Disk), map, Some(&path)).ok())
                .find_map(|level| user_of(&level))
        })
    }
}

/// The level that an output is made from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Path(&'a Path),
    Loaded(&'a Level),
}

fn unless<'a>(is_spare: impl Fn(&[u8]) -> bool + 'a, cause: String) -> Replace<'a> {
    Replace::only_if(move |old| match is_spare(old) {
        true => Ok(()),
        false => Err(format!(
            "{cause}; choose another name, or replace it with --force"
        )),
    })
}
