//! Edit lists: the JSON that `jumpline edit` reads.

mod fields;
mod game_ops;
mod map_ops;
mod tileset_ops;
mod values;
mod world_ops;

use std::path::{Path, PathBuf};

use serde_json::value::RawValue;

use self::fields::Fields;
pub(crate) use self::world_ops::{RoomOp, Source};
use super::{Created, Document, Documents, Edit, fitting};
use crate::files::resolve;
use crate::game_file::{GameEdit, GameFile};
use crate::{Error, Place, text};

/// The world that a list of edits is for.
pub(crate) trait Rooms {
    /// The file of the room of this name.
    fn path_of(&mut self, room: &str, documents: &Documents) -> Result<PathBuf, String>;

    /// The edits that `op` comes to.
    fn edits(&mut self, room: &str, op: RoomOp, open: &Documents) -> Result<Vec<Edit>, String>;
}

/// A list of edits for a level, its tilesets and its game.
///
/// Each edit is understood in the light of those before it, so it may name what they added.
#[derive(Clone, Debug)]
pub struct EditList {
    path: PathBuf,
    level: PathBuf,
    text: String,
    /// Each edit's offset in the text, and its fields.
    entries: Vec<(usize, Fields)>,
}

impl EditList {
    /// Reads the bytes of the JSON file at `path`, which holds edits for the file at `level`.
    pub fn parse(bytes: &[u8], path: &Path, level: &Path) -> Result<Self, Error> {
        let text = text::decode(bytes, path)?.0.into_owned();
        let raw: Vec<&RawValue> = serde_json::from_str(&text).map_err(|error| {
            let place = Place {
                line: error.line().max(1),
                column: Some(error.column().max(1)),
            };
            Error::new(
                path,
                format!(
                    "this is not a JSON list of edits: {}",
                    without_place(&error)
                ),
            )
            .at(place)
        })?;
        let entry = |(index, raw): (usize, &&RawValue)| {
            let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
            let fields = serde_json::from_str(raw.get()).map_err(|error| {
                let cause = format!("edit {}: {}", index + 1, without_place(&error));
                Error::new(path, cause).at(Place::of_offset(&text, offset))
            });
            Ok((offset, fields?))
        };
        let entries = raw
            .iter()
            .enumerate()
            .map(entry)
            .collect::<Result<_, Error>>()?;
        Ok(Self {
            path: path.into(),
            level: level.into(),
            text,
            entries,
        })
    }

    /// The map or the world that the edits are for.
    pub fn level(&self) -> &Path {
        &self.level
    }

    /// Applies all of the edits to a map, or if one is refused, none. The error says which,
    /// counted from 1.
    pub fn apply(&self, documents: &mut Documents) -> Result<Created, Error> {
        self.apply_among(documents, None)
    }

    /// As [`apply`](Self::apply), to a world if there are `rooms`.
    pub(crate) fn apply_among(
        &self,
        documents: &mut Documents,
        mut rooms: Option<&mut (dyn Rooms + 'static)>,
    ) -> Result<Created, Error> {
        let (mut draft, mut created) = (documents.clone(), Created::default());
        if rooms.is_none() {
            draft.open_map(&self.level)?;
        }
        for (index, (offset, fields)) in self.entries.iter().enumerate() {
            let mut fields = fields.clone();
            let refusal = |op: &str, cause: String| {
                let cause = format!("edit {}{op}: {cause}", index + 1);
                Error::new(&self.path, cause).at(Place::of_offset(&self.text, *offset))
            };
            let op = fields
                .required::<String>("op")
                .map_err(|cause| refusal("", cause))?
                .to_lowercase();
            let named = format!(" ({op})");
            let edits = match rooms.as_deref_mut() {
                Some(rooms) => self.interpret_in_world(&op, fields, &mut draft, rooms),
                None if RoomOp::needs_world(&op) || fields.has("room") => {
                    Err("only a world has rooms, and this level is one map".into())
                }
                None => (self.interpret(&op, fields, &self.level, &mut draft)).map(|it| vec![it]),
            };
            for edit in edits.map_err(|cause| refusal(&named, cause))? {
                draft.apply_one(&edit, &mut created).map_err(|error| {
                    match error.file() == self.level {
                        true => refusal(&named, error.cause().into()),
                        false => refusal(&named, error.to_string()),
                    }
                })?;
            }
        }
        // Last, so that every edit's numbers mean what they do in the file.
        for document in draft.clone().modified() {
            if let (Some(Document::Game(old)), Document::Game(new)) =
                (draft.saved(document.path()), document)
            {
                game_ops::check(old, new).map_err(|cause| Error::new(&self.path, cause))?;
            }
            if let Document::Map(mut map) = document.clone() {
                fitting::recut_embedded(&mut map, &draft)
                    .map_err(|fault| Error::new(document.path(), fault.cause))?;
                draft.insert_unsaved(map);
            }
        }
        *documents = draft;
        Ok(created)
    }

    fn interpret_in_world(
        &self,
        op: &str,
        mut fields: Fields,
        documents: &mut Documents,
        rooms: &mut dyn Rooms,
    ) -> Result<Vec<Edit>, String> {
        if !RoomOp::needs_world(op) && (fields.has("file") || GameEdit::OPS.contains(&op)) {
            if fields.has("room") {
                return Err("this edit is for another file, so it can have no `room`".into());
            }
            return Ok(vec![self.interpret(op, fields, &self.level, documents)?]);
        }
        let room: String = fields.required("room")?;
        if let Some(op) = RoomOp::read(op, &mut fields)? {
            fields.finish()?;
            return rooms.edits(&room, op, documents);
        }
        let map = rooms.path_of(&room, documents)?;
        Ok(vec![self.interpret(op, fields, &map, documents)?])
    }

    /// An edit that names no other file is for `map`.
    fn interpret(
        &self,
        op: &str,
        mut fields: Fields,
        map: &Path,
        documents: &mut Documents,
    ) -> Result<Edit, String> {
        let files = documents.files().clone();
        let file = fields
            .optional::<String>("file")?
            .map(|file| resolve(&*files, &self.level, &file));
        if GameEdit::OPS.contains(&op) {
            let file = file.or_else(|| GameFile::find(&*files, &self.level));
            let file = file.ok_or("the level has no game.toml above it")?;
            return match documents.open(&file).map_err(|error| error.to_string())? {
                Document::Game(game) => Ok(Edit::new(file, game_ops::read(op, fields, game)?)),
                _ => Err("`file` must name a game.toml".into()),
            };
        }
        let file = file.unwrap_or_else(|| map.to_owned());
        let edit = match tileset_ops::read(op, &mut fields, &file, documents)? {
            Some(edit) => edit,
            None => {
                let mut map = documents
                    .open_map(&file)
                    .map_err(|error| error.to_string())?
                    .clone();
                map_ops::name_tile(op, &mut fields, &mut map, documents)?;
                let edit = map_ops::read(op, &mut fields, &map, documents)?;
                documents.insert_unsaved(map);
                Edit::new(file, edit)
            }
        };
        fields.finish()?;
        Ok(edit)
    }
}

/// The message of `error`, without the place that `serde_json` adds to it.
fn without_place(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().replace(&place, "")
}
