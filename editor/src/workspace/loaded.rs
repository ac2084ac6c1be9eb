//! What a tab holds: a level or a world, with its stage.

use std::path::{Path, PathBuf};

use jumpline_game::{Stage, StageOptions};
use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::{Image, Level, MAX_IMAGE_PIXELS};
use jumpline_level::world::{World, WorldFile, is_world};

/// A level or a world, with its stage. Building a large one is slow, so do it in a job.
#[derive(Clone)]
pub(crate) struct Loaded {
    /// For a world, a blank level of its game, which stands in while no room can be read.
    level: Level,
    world: Option<World>,
    pub(super) stage: Result<Stage, Error>,
}

impl Loaded {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            stage: Stage::new(&level, &StageOptions::default()),
            level,
            world: None,
        }
    }

    pub(crate) fn of_world(world: World) -> Result<Self, Error> {
        let path = world.path().with_extension("no room");
        let model = world.rooms().iter().find_map(|room| room.level.as_ref());
        let tile = model.map_or([32; 2], |it| it.tile_size().map(|side| side as u32));
        let map = Map::new(&path, [1; 2], tile)?;
        Ok(Self {
            level: Level::new(world.files().clone(), &path, map, world.game().cloned())?,
            stage: Stage::of_world(&world, &StageOptions::default()),
            world: Some(world),
        })
    }

    /// The world of `file`, with whatever is `open` as it is edited.
    pub(crate) fn open_world(
        file: WorldFile,
        game: Option<GameFile>,
        open: &Documents,
    ) -> Result<Self, Error> {
        Self::of_world(World::new(open.files().clone(), file, game)?.updated(open))
    }

    /// The level of a map, or the world of a `.world`.
    pub(crate) fn of_document(
        document: &Document,
        game: Option<GameFile>,
        open: &Documents,
    ) -> Result<Self, Error> {
        match document {
            Document::Map(map) => {
                Level::new(open.files().clone(), map.path(), map.clone(), game).map(Self::new)
            }
            Document::World(file) => Self::open_world(file.clone(), game, open),
            other => Err(Error::new(other.path(), "this is not a map or a world")),
        }
    }

    /// The level or the world at `path`, with whatever is `open` as it is edited.
    pub(crate) fn read(
        path: &Path,
        game: Option<GameFile>,
        open: &Documents,
    ) -> Result<Self, Error> {
        if is_world(path) {
            return Self::open_world(open.current_world(path)?, game, open);
        }
        let files = open.files();
        let map = (open.map(path).cloned()).map_or_else(|| Map::load(&**files, path), Ok)?;
        Ok(Self::new(
            Level::new(files.clone(), path, map, game)?.updated(open),
        ))
    }

    /// The `.world` or the `.tmx`.
    pub(crate) fn path(&self) -> &Path {
        self.world().map_or(self.level.path(), World::path)
    }

    pub(crate) fn stage(&self) -> Result<&Stage, Error> {
        self.stage.as_ref().map_err(Error::clone)
    }

    /// The level. Of a world's, only the game is real.
    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// The level, or each room that could be read.
    pub(crate) fn levels(&self) -> impl Iterator<Item = &Level> {
        let rooms = self.world.iter().flat_map(World::rooms);
        let lone = self.world.is_none().then_some(&self.level);
        rooms.filter_map(|room| room.level.as_ref()).chain(lone)
    }

    /// Every file that it uses, whether or not that could be read.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let rooms = self.world.iter().flat_map(World::rooms);
        let own = rooms.map(|room| room.path.clone());
        (self.levels().flat_map(Level::dependencies))
            .chain(own)
            .chain([self.path().to_owned()])
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let worlds = self.world().zip(other.world());
        self.level.is_same(&other.level) && worlds.is_none_or(|(a, b)| a.is_same(b))
    }

    /// Does now what its first frame would have to: decodes its pictures, and lists its problems.
    pub(crate) fn warmed(self) -> Self {
        let first = (self.world()).and_then(|world| world.room(world.start()?).level.as_ref());
        let level = first.unwrap_or(&self.level);
        let sheets = level
            .tilesets()
            .iter()
            .filter_map(|slot| slot.tileset.image());
        let layers = level
            .layers()
            .iter()
            .filter_map(|layer| layer.image.as_ref());
        // A level may name far more than it shows, and those can wait.
        let mut pixels = 0;
        let fits = |image: &&Image| {
            pixels += image.size().map(u64::from).iter().product::<u64>();
            pixels <= MAX_IMAGE_PIXELS
        };
        for image in layers.chain(sheets).take_while(fits) {
            image.pixels();
        }
        _ = self
            .world()
            .map_or_else(|| level.problems(), World::problems);
        self
    }

    /// The same as `documents` have it, at a cost that follows the difference.
    pub(crate) fn updated(&self, documents: &Documents) -> Self {
        let world = self.world().map(|world| world.updated(documents));
        self.derived(self.level.updated(documents), world)
    }

    /// The same with these files, which are not open for editing, read again.
    pub(super) fn reloaded(&self, changed: &[PathBuf], open: &Documents) -> Self {
        let world = self.world().map(|it| it.reloaded(changed).updated(open));
        self.derived(self.level.reloaded(changed), world)
    }

    fn derived(&self, level: Level, world: Option<World>) -> Self {
        let mut next = Self {
            level,
            world,
            stage: self.stage.clone(),
        };
        if !next.is_same(self) {
            next.stage = match (&self.stage, &next.world) {
                (Ok(stage), Some(world)) => stage.updated_world(world),
                (Ok(stage), None) => stage.updated(&next.level),
                (Err(_), Some(world)) => Stage::of_world(world, &StageOptions::default()),
                (Err(_), None) => Stage::new(&next.level, &StageOptions::default()),
            };
        }
        next
    }
}

impl From<Level> for Loaded {
    fn from(level: Level) -> Self {
        Self::new(level)
    }
}
