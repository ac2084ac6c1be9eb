//! Applies a JSON list of edits to a world and its rooms.

use std::path::PathBuf;

use super::{RoomId, World, is_world};
use crate::Error;
use crate::document::Map;
use crate::edit::{Created, Documents, Edit, EditList, RoomOp, Rooms, Source};
use crate::files::{has_extension, resolve};
use crate::game_file::GameFile;

impl EditList {
    /// As [`apply`](Self::apply), where the level may be a world too.
    pub fn apply_to_level(&self, documents: &mut Documents) -> Result<Created, Error> {
        if !is_world(self.level()) {
            return self.apply(documents);
        }
        let (mut draft, files) = (documents.clone(), documents.files().clone());
        draft.open(self.level())?;
        let game = GameFile::find(&*files, self.level());
        let game = game.map(|path| draft.current_game(&path)).transpose()?;
        let world = World::new(files, draft.current_world(self.level())?, game)?;
        let created = self.apply_among(&mut draft, Some(&mut Script(world)))?;
        *documents = draft;
        Ok(created)
    }
}

/// The world as it was when an edit last needed it.
struct Script(World);

impl Rooms for Script {
    fn path_of(&mut self, room: &str, documents: &Documents) -> Result<PathBuf, String> {
        // Most edits only change what is in a room, and those need no new world.
        let is_same = (documents.world(self.0.path())).is_some_and(|it| it.is_same(self.0.file()));
        if !is_same {
            self.0 = self.0.updated(documents);
        }
        Ok(self.0.room(self.find(room)?).path.clone())
    }

    fn edits(&mut self, room: &str, op: RoomOp, open: &Documents) -> Result<Vec<Edit>, String> {
        self.0 = self.0.updated(open);
        let (world, id) = (&self.0, || self.find(room));
        let edits = match op {
            RoomOp::Add { position, source } => return self.adding(room, position, source, open),
            RoomOp::Move { x, y } => {
                let [old_x, old_y] = world.room(id()?).position;
                Ok(world.moving(
                    id()?,
                    [x.map_or(old_x, f64::from), y.map_or(old_y, f64::from)],
                ))
            }
            RoomOp::Resize(sides) => world.resizing(id()?, sides),
            RoomOp::Rename { to } => world.renaming(id()?, &self.new_path(&to)?, open),
            RoomOp::Remove => Ok(world.removing(id()?, open)),
            RoomOp::Start => Ok(world.starting_in(id()?)),
        };
        edits.map_err(|error| error.to_string())
    }
}

impl Script {
    fn find(&self, room: &str) -> Result<RoomId, String> {
        self.0.require(room).map_err(|error| error.cause().into())
    }

    fn new_path(&self, name: &str) -> Result<PathBuf, String> {
        let path = resolve(&**self.0.files(), self.0.path(), name);
        match has_extension(&path, "tmx") {
            true => Ok(path),
            false => Err(format!(
                "a room's name must end in .tmx, and {name} does not"
            )),
        }
    }

    fn adding(
        &self,
        room: &str,
        position: [f64; 2],
        source: Source,
        documents: &Documents,
    ) -> Result<Vec<Edit>, String> {
        let (world, path) = (&self.0, self.new_path(room)?);
        if world.room_at(&path).is_some() {
            return Err(format!("the world has the room {room} already"));
        }
        let edits = match source {
            Source::File if !documents.will_exist(&path) => {
                let advice = "give a `width` and a `height`, or a `copy_of`, to make it";
                return Err(format!("there is no file {}; {advice}", path.display()));
            }
            Source::File => {
                (documents.clone().open_map(&path)).map(|map| world.listing(map, position))
            }
            Source::CopyOf(original) => world.duplicating(self.find(&original)?, &path, position),
            Source::Blank { size, tile_size } => {
                let start = world.start().and_then(|id| world.room(id).level.as_ref());
                let usual = start.map(|level| level.tile_size().map(|side| side as u32));
                let [width, height] =
                    [0, 1].map(|axis| tile_size[axis].or(usual.map(|it| it[axis])));
                let missing = "the first room needs a `tile_width` and a `tile_height`";
                let tile_size = width.zip(height).ok_or(missing)?.into();
                Map::new(&path, size, tile_size).map(|map| world.adding(map, position))
            }
        };
        edits.map_err(|error| error.to_string())
    }
}
