//! Finds the game that a level belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{FILE_NAME, GameFile};
use crate::Error;
use crate::files::{self, Files};
use crate::world_file::{WorldFile, is_world};

/// How many of the folders above a level are searched for a game in a folder next to it.
const NEIGHBOURHOOD: usize = 3;

impl GameFile {
    /// The `game.toml` that lists `level` or its world, or else the nearest one in the folders above it.
    ///
    /// A game that lists it is looked for above the level, then above the working folder, and then
    /// in the folders next to the level's, from where it would be listed as `../shared/01.tmx`.
    pub fn find(files: &dyn Files, level: &Path) -> Option<PathBuf> {
        let real = files.identity(level);
        let game_in = |folder: PathBuf| Some(folder.join(FILE_NAME)).filter(|it| files.exists(it));
        let games_above = |path: &Path| files::folders_above(path).filter_map(game_in);
        let above: Vec<_> = games_above(level).chain(games_above(&real)).collect();
        let here = files.identity(Path::new(FILE_NAME));
        let next_door = real
            .ancestors()
            .skip(1)
            .take(NEIGHBOURHOOD)
            .flat_map(|folder| {
                let names = files.names_in(folder).into_iter();
                names.filter_map(|name| game_in(folder.join(name)))
            });
        let lists_it = |path: &PathBuf| {
            Self::load(files, path).is_ok_and(|game| game.listing_of(files, level).is_some())
        };
        // A game that cannot be read may be the one that lists it.
        let is_unreadable = |path: &&PathBuf| Self::load(files, path).is_err();
        let mut candidates = above
            .iter()
            .cloned()
            .chain(games_above(&here))
            .chain(next_door);
        candidates
            .find(lists_it)
            .or_else(|| above.iter().find(is_unreadable).or(above.first()).cloned())
    }

    /// The path by which its game reaches `level`, and that game: the one at `game`, or else the
    /// one that it [belongs to](Self::find).
    pub(crate) fn for_level(
        files: &dyn Files,
        level: &Path,
        game: Option<&Path>,
    ) -> Result<(PathBuf, Option<Self>), Error> {
        let game = game
            .map(Path::to_owned)
            .or_else(|| Self::find(files, level));
        let game = game.map(|game| Self::load(files, &game)).transpose()?;
        // Its references start from where the game lists it, whichever link it was named through.
        let listed = game.as_ref().and_then(|it| it.listing_of(files, level));
        Ok((listed.unwrap_or_else(|| level.to_owned()), game))
    }

    /// The path by which the game reaches `level`, if it lists that file or a world that has it
    /// as a room. It is `level` itself, unless a link gives the file two names.
    pub fn listing_of(&self, files: &dyn Files, level: &Path) -> Option<PathBuf> {
        let as_room = || (self.worlds(files)).find_map(|world| world.listing_of(files, level));
        self.own_listing_of(files, level).or_else(as_room)
    }

    /// Whether `level` itself is in the list of levels.
    pub fn lists(&self, files: &dyn Files, level: &Path) -> bool {
        self.own_listing_of(files, level).is_some()
    }

    /// The first of its worlds that has the map at `room`.
    pub fn world_of(&self, files: &dyn Files, room: &Path) -> Option<PathBuf> {
        let mut worlds = self.worlds(files);
        let world = worlds.find(|world| world.listing_of(files, room).is_some())?;
        Some(world.path().to_owned())
    }

    /// The file of every map that is played, once: each level, or else its rooms.
    pub fn map_paths(&self, files: &dyn Files) -> Vec<PathBuf> {
        let maps_of = |level: PathBuf| match is_world(&level) {
            true => {
                let rooms = WorldFile::load(files, &level).and_then(|world| world.rooms(files));
                Vec::from_iter(rooms.into_iter().flatten().map(|room| room.path))
            }
            false => vec![level],
        };
        let mut seen = BTreeSet::new();
        let all = self.level_paths(files).into_iter().flat_map(maps_of);
        all.filter(|path| seen.insert(path.clone())).collect()
    }

    /// The worlds among its levels that can be read.
    fn worlds(&self, files: &dyn Files) -> impl Iterator<Item = WorldFile> {
        let paths = self
            .level_paths(files)
            .into_iter()
            .filter(|it| is_world(it));
        paths.filter_map(|path| WorldFile::load(files, &path).ok())
    }

    fn own_listing_of(&self, files: &dyn Files, level: &Path) -> Option<PathBuf> {
        let (listed, name) = (self.level_paths(files), absolute(level));
        if listed.iter().any(|path| absolute(path) == name) {
            return Some(level.to_owned());
        }
        let real = files.identity(level);
        listed.into_iter().find(|path| files.identity(path) == real)
    }
}

fn absolute(path: &Path) -> PathBuf {
    files::normalize(std::path::absolute(path).as_deref().unwrap_or(path))
}
