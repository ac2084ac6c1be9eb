//! What is being played: a game's list of levels, or one level alone.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::files::{self, Files};
use jumpline_level::game_file::{self, GameFile, Word};
use jumpline_level::level::{Face, Level};
use jumpline_level::vocabulary::{MUSIC, TITLE};
use jumpline_level::world::{RoomId, is_world};

use crate::pack::Pack;
use crate::{Stage, StageOptions};

/// The save of levels that belong to no game, which holds only settings.
const NO_GAME: &str = "lone levels";

pub(crate) struct Game {
    pub(super) files: Arc<dyn Files>,
    pub(super) file: Option<GameFile>,
    pub(super) face: Face,
    pub(super) levels: Vec<ListedLevel>,
    /// One level, played at once, with no title screen.
    pub(super) is_lone_level: bool,
    /// Being tried by its designer, so no save is read or written.
    pub(super) is_trial: bool,
    /// The lone level, or what is drawn behind the menus.
    pub(super) opening: Option<Stage>,
    options: StageOptions,
}

/// A level in the list.
pub(super) struct ListedLevel {
    pub(super) path: PathBuf,
    /// Its name in the save.
    pub(super) key: String,
    name: OnceCell<String>,
}

impl ListedLevel {
    fn new(path: PathBuf, key: &str) -> Self {
        Self {
            path,
            key: key.to_owned(),
            name: OnceCell::new(),
        }
    }
}

impl Game {
    /// Opens the game that a `game.toml` describes.
    pub(crate) fn whole(
        files: Arc<dyn Files>,
        path: &Path,
        options: StageOptions,
    ) -> Result<Self, Error> {
        let file = GameFile::load(&*files, path)?;
        let entry = |written: &String| ListedLevel::new(file.resolve(&*files, written), written);
        let levels: Vec<_> = file.levels().iter().map(entry).collect();
        let backdrop = file.backdrop().map(|path| file.resolve(&*files, path));
        let backdrop = backdrop.or_else(|| Some(levels.first()?.path.clone()));
        let mut game = Self {
            files,
            file: Some(file.clone()),
            face: Face::default(),
            levels,
            is_lone_level: false,
            is_trial: false,
            opening: None,
            options,
        };
        game.opening = backdrop.map(|path| game.load(&path)).transpose()?;
        let shared = game
            .opening
            .as_ref()
            .map(|stage| stage.level().face().clone());
        game.face = shared.unwrap_or_else(|| Face::load(&game.files, &file));
        Ok(game)
    }

    pub(crate) fn packed(pack: Pack, options: StageOptions) -> Result<Self, Error> {
        Self::whole(Arc::new(pack), Path::new(game_file::FILE_NAME), options)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn lone(stage: Stage, options: StageOptions) -> Self {
        Self {
            files: stage.level().files().clone(),
            file: stage.level().game().cloned(),
            face: stage.level().face().clone(),
            levels: vec![ListedLevel::new(stage.path().to_owned(), "")],
            is_lone_level: true,
            is_trial: false,
            opening: Some(stage),
            options,
        }
    }

    fn load(&self, path: &Path) -> Result<Stage, Error> {
        let game = self.file.as_ref().map(GameFile::path);
        Stage::load(self.files.clone(), path, game, &self.options)
    }

    pub(super) fn stage(&self, index: usize) -> Result<Stage, Error> {
        let path = &self.levels[index].path;
        match &self.opening {
            Some(stage) if stage.path() == path => Ok(stage.clone()),
            _ => self.load(path),
        }
    }

    pub(super) fn title(&self) -> String {
        match self.file.as_ref().and_then(GameFile::title) {
            _ if self.is_lone_level => self.level_name(0).to_owned(),
            Some(title) if !title.trim().is_empty() => title.to_owned(),
            _ => self.face.word(Word::Untitled).to_owned(),
        }
    }

    /// What tells this game's save from the others.
    pub(super) fn id(&self) -> &str {
        self.file.as_ref().map_or(NO_GAME, save_id)
    }

    /// A win counts only in the game as its designer made it.
    pub(super) fn keeps_progress(&self) -> bool {
        let StageOptions { room, at, set, .. } = &self.options;
        !self.is_lone_level && room.is_none() && at.is_none() && set.is_empty()
    }

    pub(super) fn level_name(&self, index: usize) -> &str {
        let ListedLevel { path, name, .. } = &self.levels[index];
        name.get_or_init(|| {
            let numbered = || self.face.phrase(Word::LevelNumber, &[&(index + 1)]);
            let of_file = || name_from_file(path).unwrap_or_else(numbered);
            if is_world(path) {
                return of_file();
            }
            let map = match &self.opening {
                Some(stage) if stage.path() == path => Ok(stage.level().map().clone()),
                _ => (self.files.read(path)).and_then(|bytes| Map::parse(&bytes, path)),
            };
            let title = map
                .as_ref()
                .ok()
                .and_then(|map| TITLE.text(map.properties()));
            title.map_or_else(of_file, str::to_owned)
        })
    }

    /// The music of a level, or else of the game.
    pub(super) fn music(&self, level: Option<&Level>) -> Option<PathBuf> {
        let of_game = || self.file_named_by(GameFile::music);
        level.and_then(level_music).or_else(of_game)
    }

    pub(super) fn file_named_by(&self, key: fn(&GameFile) -> Option<&str>) -> Option<PathBuf> {
        let file = self.file.as_ref()?;
        let reference = key(file).filter(|reference| !reference.is_empty())?;
        Some(file.resolve(&*self.files, reference))
    }
}

/// The id that a game's saves are kept under. A game with no `id` keeps them by taking this one.
pub fn save_id(game: &GameFile) -> &str {
    match game.id().or(game.title()) {
        // An id that can be seen, and that names the same folder.
        Some(blank) if blank.trim().is_empty() => "-",
        id => id.unwrap_or(NO_GAME),
    }
}

/// The file that a level's `music` property names.
pub fn level_music(level: &Level) -> Option<PathBuf> {
    let reference = MUSIC.text(level.map().properties())?;
    Some(files::resolve(&**level.files(), level.path(), reference))
}

/// What the map calls a room of a world.
pub(super) fn room_title(stage: &Stage, room: RoomId) -> String {
    let level = stage.room(room).level();
    own_title(level).unwrap_or_else(|| {
        level
            .face()
            .phrase(Word::RoomNumber, &[&(room.index() + 1)])
    })
}

/// The name that a map has from its `title` or from its file.
pub(crate) fn own_title(level: &Level) -> Option<String> {
    let title = TITLE.text(level.map().properties()).map(str::to_owned);
    title.or_else(|| name_from_file(level.path()))
}

/// `03-long_way.tmx` is "Long way". A file with only a number has no name.
pub(crate) fn name_from_file(path: &Path) -> Option<String> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(['-', '_'], " ");
    let (number, words) = stem.split_once(' ').unwrap_or((&stem, ""));
    let mut letters = number
        .parse::<u32>()
        .map_or(&*stem, |_| words)
        .trim()
        .chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_without_a_title_is_named_after_its_file() {
        for (file, name) in [
            ("levels/03-long_way.tmx", Some("Long way")),
            ("03.tmx", None),
            ("été 2.tmx", Some("Été 2")),
        ] {
            assert_eq!(name_from_file(Path::new(file)).as_deref(), name);
        }
    }
}
