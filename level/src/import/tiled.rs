//! Copies Tiled's maps and worlds into a game, as XML, with all that they use.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::draft::{ART, Draft, LEVELS};
use crate::Error;
use crate::class_defaults::ClassDefaults;
use crate::document::xml::{Element, Fault};
use crate::document::{self, paths, reference};
use crate::files::{self, AUTOMAP_TILES, stem_of};
use crate::game_file::{GameEdit, GameFile};
use crate::level::Level;
use crate::vocabulary::{MUSIC, TO, target_file, target_name};
use crate::world::{World, WorldFile, is_world};
use crate::{json, text, tiled_project};

/// The keys of a `game.toml` that say how its levels play, and name no file.
const KEYS_OF_PLAY: [&str; 5] = ["jumpline", "tuning", "rule", "kind", "flag"];

pub(super) fn import(sources: &[PathBuf], draft: &mut Draft) -> Result<GameFile, Error> {
    let mut game = game_like_that_of(&sources[0], draft)?;
    let mut maps = Vec::new();
    // Every map has its place before any is copied, since they may name one another.
    for source in sources {
        if draft.copy_of(source).is_some() {
            continue;
        }
        let level = if is_world(source) {
            place_world(source, draft, &mut maps)?
        } else {
            // This refuses what could not be played.
            Level::load(draft.source.clone(), source, None)?;
            maps.push(source.clone());
            draft.place_copy(source, LEVELS, "tmx")
        };
        if let Ok(run) = draft.source.read(&source.with_extension("run")) {
            draft.add(&level.with_extension("run"), run);
        }
        let path = reference(game.path(), &level);
        game = game.apply(&GameEdit::AddLevel { path, index: None })?;
    }
    let mut copier = Copier {
        pending: Vec::from_iter(maps.into_iter().map(|map| (map, "map"))),
        draft,
    };
    while let Some((file, root_name)) = copier.pending.pop() {
        copier.copy(&file, root_name)?;
    }
    copy_custom_types(&sources[0], draft)?;
    Ok(game)
}

/// A game with no levels, which plays them as the game of `source` does, if that has one.
fn game_like_that_of(source: &Path, draft: &mut Draft) -> Result<GameFile, Error> {
    let game = GameFile::new(draft.game_path(), &stem_of(source));
    let (_, Some(own)) = GameFile::for_level(&*draft.source, source, None)? else {
        return Ok(game);
    };
    let (bytes, path) = (own.to_bytes(), own.path());
    let parsed = text::decode(&bytes, path)?
        .0
        .parse::<toml_edit::DocumentMut>();
    let mut keys = parsed.map_err(|cause| Error::new(path, cause))?;
    keys.retain(|key, _| {
        let key = key.to_lowercase();
        let is_kept = KEYS_OF_PLAY.contains(&&*key) || key == "title";
        if !is_kept && !["levels", "id"].contains(&&*key) {
            draft.leave_out(format!("The `{key}` of {}.", path.display()));
        }
        is_kept
    });
    GameFile::parse(keys.to_string().as_bytes(), game.path())
}

fn place_world(
    source: &Path,
    draft: &mut Draft,
    maps: &mut Vec<PathBuf>,
) -> Result<PathBuf, Error> {
    let world = World::load(draft.source.clone(), source, None)?;
    let copy = draft.place_copy(source, LEVELS, "world");
    let mut rooms = Vec::new();
    for room in world.rooms() {
        world.level_of(room.id)?;
        let place = draft.copy_of(&room.path).unwrap_or_else(|| {
            maps.push(room.path.clone());
            draft.place_copy(&room.path, LEVELS, "tmx")
        });
        let size = [room.bounds.width(), room.bounds.height()];
        rooms.push((reference(&copy, &place), room.position, size));
    }
    let rooms = rooms
        .iter()
        .map(|(name, position, size)| (&**name, *position, *size));
    draft.add(&copy, WorldFile::of_rooms(&copy, rooms)?.to_bytes());
    Ok(copy)
}

/// Gives the game the classes and enums of the project that `source` is in.
fn copy_custom_types(source: &Path, draft: &mut Draft) -> Result<(), Error> {
    let defaults = ClassDefaults::find(&*draft.source, source);
    match (defaults.project(), defaults.error()) {
        (_, Some(error)) => draft.leave_out(format!("{error}.")),
        (Some(path), None) => {
            let bytes = draft.source.read(path)?;
            let project: Json = json::parse(&text::decode(&bytes, path)?.0, path)?;
            let types = project.get("propertyTypes").cloned().unwrap_or(json!([]));
            let copy = json!({"folders": ["."], "propertyTypes": types});
            let place = draft.game_path().with_file_name(tiled_project::FILE_NAME);
            draft.add(&place, format!("{copy:#}\n"));
        }
        (None, None) => {}
    }
    Ok(())
}

struct Copier<'a> {
    draft: &'a mut Draft,
    /// Files that have a place and are still to be copied, each with the name of its root element.
    pending: Vec<(PathBuf, &'static str)>,
}

impl Copier<'_> {
    fn copy(&mut self, file: &Path, root_name: &str) -> Result<(), Error> {
        let copy = self.draft.copy_of(file).unwrap_or_default();
        let bytes = match self.draft.source.read(file) {
            Ok(bytes) => bytes,
            Err(error) => {
                self.draft.leave_missing(&error, &copy);
                return Ok(());
            }
        };
        let (envelope, mut root) = document::source::read(bytes, file, root_name)?;
        let mut repoint = |element: &Element, written: &str| {
            let target = self.follow(element, file, written)?;
            Some(reference(&copy, &target))
        };
        repoint_all(&mut root, &mut repoint).map_err(|fault| fault.in_file(file))?;
        self.draft.add(&copy, envelope.to_bytes(&root));
        Ok(())
    }

    /// Where the file that `element` names as `written` is in the game, if it is there.
    fn follow(&mut self, element: &Element, referrer: &Path, written: &str) -> Option<PathBuf> {
        let draft = &mut *self.draft;
        if written.is_empty() || written.starts_with("data:") || written.ends_with(AUTOMAP_TILES) {
            return None;
        }
        let (root_name, folder, extension) = match element.name() {
            "tileset" => ("tileset", ART, "tsx"),
            "object" => ("template", "templates", "tx"),
            "image" => {
                let file = draft.find(referrer, written);
                return Some(draft.copy_image(&file));
            }
            "export" => return None,
            _ if is_called(element, MUSIC.name) => {
                let file = draft.find(referrer, written);
                return Some(draft.copy_music(&file));
            }
            _ => {
                let copy = draft.copy_of(&files::resolve(&*draft.source, referrer, written));
                if copy.is_none() {
                    draft.leave_out(format!("The file {written}, which a property names."));
                }
                return copy;
            }
        };
        let file = draft.find(referrer, written);
        Some(draft.copy_of(&file).unwrap_or_else(|| {
            self.pending.push((file.clone(), root_name));
            draft.place_copy(&file, folder, extension)
        }))
    }
}

fn is_called(element: &Element, name: &str) -> bool {
    element.is("property")
        && element
            .get("name")
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
}

/// Replaces each path within `element` for which `repoint` gives another.
fn repoint_all(
    element: &mut Element,
    repoint: &mut impl FnMut(&Element, &str) -> Option<String>,
) -> Result<(), Fault> {
    let is_door = is_called(element, TO.name);
    let attribute = paths::path_attribute(element);
    let attribute = attribute.or((is_door || is_called(element, MUSIC.name)).then_some("value"));
    let new = attribute
        .and_then(|name| element.get(name))
        .and_then(|written| match is_door {
            true => Some(format!(
                "{}#{}",
                repoint(element, target_file(&written)?)?,
                target_name(&written)
            )),
            false => repoint(element, &written),
        });
    if let Some((name, new)) = attribute.zip(new) {
        element.set_text(name, &new)?;
    }
    element.update_children(|child| repoint_all(child, repoint))
}
