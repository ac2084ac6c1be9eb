//! File > New Blob Level.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::{Color, Map, Properties};
use jumpline_level::edit::{MapEdit, MapFields, Owner};
use jumpline_level::files::{Disk, normalize};
use jumpline_level::level::Level;
use jumpline_level::vocabulary::{MODE, Mode, PLAYER};

use super::object::new_blob;
use crate::names::unused_path;
use crate::object_edits::NewObject;
use crate::workspace::Workspace;

const SIZE_IN_TILES: [u32; 2] = [40, 24];
const TILE_SIZE: [u32; 2] = [32; 2];

/// Opens an untitled level beside the current one, in the same game.
pub(super) fn open(workspace: &mut Workspace) {
    let current = workspace.level();
    let folder = current
        .and_then(|level| level.path().parent())
        .unwrap_or(&workspace.host.start_dir);
    let is_open = |path: &Path| workspace.documents().get(path).is_some();
    let path = normalize(&unused_path(folder, "Blobs", ".tmx", is_open));
    let game = current.and_then(Level::game).cloned();
    match map(&path).and_then(|map| Level::new(Arc::new(Disk), &path, map, game)) {
        Ok(level) => _ = workspace.open(level, true),
        Err(error) => workspace.notices.error(error),
    }
}

/// It can be won as it is: a player, three meals and a rival.
fn map(path: &Path) -> Result<Map, Error> {
    let blobs = [
        new_blob([480.0, 384.0], 20.0, [0.0; 2]).with(PLAYER.with(true)),
        new_blob([600.0, 384.0], 14.0, [0.0; 2]),
        new_blob([720.0, 384.0], 18.0, [0.0; 2]),
        new_blob([860.0, 384.0], 24.0, [0.0; 2]),
        new_blob([760.0, 190.0], 34.0, [-8.0, 0.0]),
    ];
    let add = |NewObject { fields, properties }| MapEdit::AddObject {
        layer: None,
        fields,
        properties: Properties::from_iter(properties),
    };
    let setting = [
        MapEdit::property(Owner::Map, &MODE, Some(Mode::Blobs.name())),
        MapEdit::SetMap {
            fields: MapFields {
                background: Some(Some(Color::rgb(0x08, 0x0a, 0x18))),
                ..MapFields::default()
            },
        },
    ];
    let empty = Map::new(path, SIZE_IN_TILES, TILE_SIZE)?;
    let mut edits = setting.into_iter().chain(blobs.map(add));
    edits.try_fold(empty, |map, edit| map.apply(&edit))
}
