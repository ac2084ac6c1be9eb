//! A Tiled `.world` with its maps resolved: one level, whose maps are its rooms.
//!
//! ```
//! use std::sync::Arc;
//! use jumpline_level::files::Memory;
//! use jumpline_level::world::{Side, World};
//!
//! let room = r#"<map width="20" height="10" tilewidth="16" tileheight="16"/>"#;
//! let world = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 320, "y": 64}]}"#;
//! let files = Memory::from_iter([("caves.world", world), ("a.tmx", room), ("b.tmx", room)]);
//! let world = World::load(Arc::new(files), "caves.world".as_ref(), None)?;
//!
//! let join = world.joins(world.rooms()[0].id)[0];
//! assert_eq!(world.room(join.other).name, "b.tmx");
//! assert_eq!((join.side, join.span), (Side::Right, [64.0, 160.0]));
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod build;
mod edits;
mod layout;
mod problems;
mod relinking;
mod renaming;
mod roster;
mod script;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use crate::key::RoomId;
pub use crate::world_file::{
    Listed, MAX_PATTERNS, MAX_ROOMS, MAX_WORLD_BYTES, Mention, WorldEdit, WorldFile, is_world,
};
pub use layout::{Join, Side};

use crate::document::Map;
use crate::edit::Documents;
use crate::files::{self, Files};
use crate::game_file::GameFile;
use crate::level::{Bounds, Level, Mode, Shelf};
use crate::{Error, Problem, spelling};
use build::{Beside, Draft};
use layout::Layout;
use roster::Roster;

/// A world, ready to draw and to play. Like a [`Level`], it never changes: an edit derives a new
/// world, which shares every room that the edit did not touch. Clones share everything.
#[derive(Clone)]
pub struct World(Arc<Inner>);

struct Inner {
    file: WorldFile,
    game: Option<GameFile>,
    shelf: Shelf,
    beside: Arc<Beside>,
    roster: Arc<Roster>,
    rooms: Vec<Room>,
    /// Why each of these rooms could not be read, the last time that was tried.
    unread: FxHashMap<RoomId, Error>,
    layout: Arc<Layout>,
    start: OnceLock<Option<RoomId>>,
    problems: OnceLock<Vec<Problem>>,
}

/// One map of a world.
#[derive(Clone, Debug)]
pub struct Room {
    /// Its place in [`World::rooms`], which an edit to the world may change.
    pub id: RoomId,
    /// Its file's name, as the world gives it.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// Where its own (0, 0) is in the world.
    pub position: [f64; 2],
    /// Its extent in the world, from the map's own size.
    pub bounds: Bounds,
    /// `None` if it could not be read. A gap among the world's problems says why.
    pub level: Option<Level>,
}

impl Room {
    /// Whether it could be read, and is a platformer. No other room is joined or started in.
    pub fn is_playable(&self) -> bool {
        (self.level.as_ref()).is_some_and(|level| level.mode() == Mode::Platformer)
    }
}

impl World {
    /// Reads the world at `path` and all its rooms, with the game file at `game`, or else with the
    /// one that it [belongs to](GameFile::find).
    ///
    /// It fails only if the `.world` itself or the game file cannot be used.
    pub fn load(files: Arc<dyn Files>, path: &Path, game: Option<&Path>) -> Result<Self, Error> {
        let (path, game) = GameFile::for_level(&*files, path, game)?;
        let file = WorldFile::load(&*files, &path)?;
        Self::new(files, file, game)
    }

    /// The world of a file that is already read. It fails if there are more than [`MAX_ROOMS`].
    pub fn new(
        files: Arc<dyn Files>,
        file: WorldFile,
        game: Option<GameFile>,
    ) -> Result<Self, Error> {
        let empty = Self(Arc::new(Inner::empty(files, file, game)));
        let mut draft = Draft::of(&empty.0);
        draft.list_folder();
        draft.list_rooms();
        let refusal = draft.roster.refusal.clone();
        refusal.map_or_else(|| Ok(empty.after(draft)), Err)
    }

    /// The path of the world that has the map at `room`, among those that the map's game lists.
    pub fn containing(files: &dyn Files, room: &Path) -> Option<PathBuf> {
        let game = GameFile::load(files, &GameFile::find(files, room)?).ok()?;
        game.world_of(files, room)
    }

    /// The world with its file, rooms, game file and tilesets as `documents` has them, where it
    /// does. A room's map need not have been saved yet.
    #[must_use]
    pub fn updated(&self, documents: &Documents) -> Self {
        let mut draft = Draft::of(&self.0);
        draft.has_new_art = draft.shelf.follow(documents);
        if let Some(game) = self.game().and_then(|game| documents.game(game.path())) {
            draft.game = Some(game.clone());
        }
        if let Some(file) = documents.world(self.path()) {
            draft.file = file.clone();
        }
        if draft.follow_folder(documents) || !draft.file.is_same(self.file()) {
            draft.list_rooms();
        }
        for map in documents.maps() {
            let Some(id) = draft.roster.at(map.path()) else {
                continue;
            };
            let old = draft.earlier(id).and_then(|room| room.level.as_ref());
            if !old.is_some_and(|old| old.map().is_same(map)) {
                draft.maps.insert(id, Ok(map.clone()));
            }
        }
        self.after(draft)
    }

    /// The world with the `changed` rooms, images, templates and tilesets read again, and with
    /// any map that has come to fit a pattern. One that cannot be read, as when it is half
    /// written, stays as it was and adds a problem.
    ///
    /// The `.world` and the game file are not read: [`updated`](Self::updated) brings those, and
    /// puts back the rooms that are open for editing.
    #[must_use]
    pub fn reloaded(&self, changed: &[PathBuf]) -> Self {
        let changed = Vec::from_iter(changed.iter().map(|path| files::normalize(path)));
        let mut draft = Draft::of(&self.0);
        draft.has_new_art = draft.shelf.reload(&changed);
        let is_beside = |path: &PathBuf| path.parent() == Some(self.file().folder());
        if changed.iter().any(is_beside) && draft.list_folder() {
            draft.list_rooms();
        }
        for path in &changed {
            let Some(id) = draft.roster.at(path) else {
                continue;
            };
            let old = draft.earlier(id);
            let is_sound = old.is_some_and(|old| !self.0.unread.contains_key(&old.id));
            let old = old.and_then(|room| room.level.as_ref()).map(Level::map);
            let is_known = |map: &Map| old.is_some_and(|old| old.to_bytes() == map.to_bytes());
            let read = draft.read_map(path);
            if !(is_sound && read.as_ref().is_ok_and(is_known)) {
                draft.maps.insert(id, read);
            }
        }
        self.after(draft)
    }

    /// The world as part of another game, or of none.
    #[must_use]
    pub fn with_game(&self, game: Option<GameFile>) -> Self {
        let mut draft = Draft::of(&self.0);
        draft.game = game;
        self.after(draft)
    }

    fn after(&self, draft: Draft<'_>) -> Self {
        draft.finish().unwrap_or_else(|| self.clone())
    }

    /// Whether both are clones of one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Where the `.world` is.
    pub fn path(&self) -> &Path {
        self.file().path()
    }

    /// The world as its file has it.
    pub fn file(&self) -> &WorldFile {
        &self.0.file
    }

    /// The game that it belongs to.
    pub fn game(&self) -> Option<&GameFile> {
        self.0.game.as_ref()
    }

    /// Where its files come from.
    pub fn files(&self) -> &Arc<dyn Files> {
        self.0.shelf.files()
    }

    /// Every room once, in the file's order: `maps`, and then `patterns`.
    pub fn rooms(&self) -> &[Room] {
        &self.0.rooms
    }

    /// One room. It panics if `id` is not of this world.
    pub fn room(&self, id: RoomId) -> &Room {
        &self.0.rooms[id.index()]
    }

    /// A room's level, or why it has none.
    pub fn level_of(&self, id: RoomId) -> Result<&Level, Error> {
        let room = self.room(id);
        let unread = || Error::new(&room.path, "this room cannot be read");
        (room.level.as_ref()).ok_or_else(|| self.error_of(id).cloned().unwrap_or_else(unread))
    }

    /// Why a room's file could not be read, the last time that was tried.
    pub fn error_of(&self, id: RoomId) -> Option<&Error> {
        self.0.unread.get(&id)
    }

    /// Whether a pattern gives the room its place, and not an entry of `maps`.
    pub fn is_by_pattern(&self, id: RoomId) -> bool {
        self.0.roster.is_by_pattern(id)
    }

    /// The room that a person means by `name`: a path from the world's folder, or from the
    /// working folder, or else a file name that only one room has.
    pub fn find(&self, name: &str) -> Option<RoomId> {
        let roster = &self.0.roster;
        (roster.named_from(self.file().folder(), name))
            .or_else(|| self.room_at(Path::new(name)))
            .or_else(|| roster.only_one_called(name))
    }

    /// As [`find`](Self::find), with an error that says which rooms there are.
    pub fn require(&self, name: &str) -> Result<RoomId, Error> {
        const MOST_NAMED: usize = 8;
        self.find(name).ok_or_else(|| {
            let names = || self.rooms().iter().map(|room| &*room.name);
            let advice = spelling::suggestion(name, names()).unwrap_or_else(|| {
                let more = (names().len() > MOST_NAMED).then_some("…");
                let some = Vec::from_iter(names().take(MOST_NAMED).chain(more));
                format!("it has [{}]", some.join(", "))
            });
            Error::new(
                self.path(),
                format!("the world has no room {name}; {advice}"),
            )
        })
    }

    /// The room that the `cave.tmx` of a `to` in the room `from` means: a path from the world's
    /// folder, or from that room's, or else a file name that only one room has.
    pub fn target_room(&self, from: RoomId, file: &str) -> Option<RoomId> {
        self.0.target_room(from, file)
    }

    /// The room whose file is at `path`.
    pub fn room_at(&self, path: &Path) -> Option<RoomId> {
        self.0.roster.leading_to(&**self.files(), path)
    }

    /// Where play starts: the first room that has a spawn, or else the first that can be played.
    pub fn start(&self) -> Option<RoomId> {
        *self.0.start.get_or_init(|| {
            let playable = || self.rooms().iter().filter(|room| room.is_playable());
            let has_spawn = |room: &&Room| room.level.as_ref().and_then(Level::spawn).is_some();
            let is_plain = |room: &&Room| room.level.as_ref().is_some_and(Level::has_plain_spawn);
            let with_spawn = playable()
                .find(is_plain)
                .or_else(|| playable().find(has_spawn));
            Some(with_spawn.or(playable().next())?.id)
        })
    }

    /// The stretches of its edge that a room shares with rooms that can be played.
    pub fn joins(&self, id: RoomId) -> &[Join] {
        self.0.layout.joins(self.rooms(), id)
    }

    /// The rooms that touch an area of the world, in order.
    pub fn rooms_in(&self, area: Bounds) -> Vec<RoomId> {
        self.0.layout.rooms_in(self.rooms(), area)
    }

    /// The box around all its rooms, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        let all = self.rooms().iter().map(|room| room.bounds);
        all.reduce(Bounds::union)
    }
}

impl Inner {
    fn target_room(&self, from: RoomId, file: &str) -> Option<RoomId> {
        let (roster, file) = (&self.roster, file.trim());
        (roster.named_from(self.file.folder(), file))
            .or_else(|| roster.named_from(self.rooms[from.index()].path.parent()?, file))
            .or_else(|| roster.only_one_called(file))
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({:?})", self.path())
    }
}
