//! What is done to rooms, each as one step.

use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::document::{Map, Properties, Shape};
use jumpline_level::edit::{Change, Edit, MapEdit, ObjectFields};
use jumpline_level::level::{Bounds, Level};
use jumpline_level::world::{Room, World, is_world};

use super::blank;
use crate::Point;
use crate::geometry::{difference, size_of, sum};
use crate::names::short_name;
use crate::workspace::{Tab, Workspace};

/// The edits that give `room` this `area` of the world. If its size changes, its contents stay put.
pub(super) fn placing(workspace: &Workspace, room: &Room, area: Bounds) -> Vec<Edit> {
    let by = difference(area.min, room.bounds.min);
    let Some(world) = workspace.world().filter(|_| area != room.bounds) else {
        return Vec::new();
    };
    let tile = room.level.as_ref().map_or([1.0; 2], Level::tile_size);
    let cells = |lengths: Point| [0, 1].map(|axis| (lengths[axis] / tile[axis]).round() as i32);
    let ([left, top], [right, bottom]) = (cells(by), cells(difference(area.max, room.bounds.max)));
    let resize = MapEdit::ResizeMap {
        left: -left,
        top: -top,
        right,
        bottom,
    };
    // The world may show a preview, in which the room has another id.
    let moving = (world.room_at(&room.path))
        .filter(|_| by != [0.0; 2])
        .map(|id| world.moving(id, sum(room.position, by)));
    let resizing = ([left, top] != [right, bottom]).then(|| Edit::new(&room.path, resize));
    moving.into_iter().flatten().chain(resizing).collect()
}

/// A file beside the current room that nothing has: `stem` with the first free number from `first`.
fn free_path(workspace: &Workspace, tab: &Tab, stem: &str, first: usize) -> PathBuf {
    let beside = tab.room().map_or(tab.path(), |room| &room.path);
    let mut paths = (first..).map(|number| beside.with_file_name(format!("{stem}_{number}.tmx")));
    let is_free =
        |path: &PathBuf| tab.room_at(path).is_none() && !workspace.documents().is_taken(path);
    paths.find(is_free).unwrap_or_default()
}

/// Makes the step that brings the room at `path`, and enters it.
fn bring(workspace: &mut Workspace, label: &str, path: &Path, edits: Result<Vec<Edit>, Error>) {
    match edits {
        Ok(edits) => {
            if workspace.edit(label, edits).is_some() {
                workspace.go_to_file(path);
            }
        }
        Err(error) => workspace.notices.error(error),
    }
}

/// Adds an empty room like the current one in this `area` of the world.
pub(super) fn draw(workspace: &mut Workspace, area: Bounds) {
    let Some((tab, world)) = workspace.tab().zip(workspace.world()) else {
        return;
    };
    let path = free_path(workspace, tab, "room", world.rooms().len() + 1);
    let tile = tab.level().tile_size();
    let size = [0, 1].map(|axis| (size_of(area)[axis] / tile[axis]).round() as u32);
    let edits = blank::like(tab.level(), &path, size).map(|map| world.adding(map, area.min));
    bring(workspace, "Draw room", &path, edits);
}

/// The first place to the right of `start`, or `start` itself, where it overlaps no room.
fn free_place(world: &World, start: Bounds) -> Point {
    let mut area = start;
    loop {
        let in_the_way = world.rooms_in(area.expanded(-0.25)).into_iter();
        let ends = in_the_way.map(|id| world.room(id).bounds.max[0]);
        match ends.reduce(f64::max).filter(|end| *end > area.min[0]) {
            Some(end) => area = Bounds::new(end.ceil(), area.min[1], start.width(), start.height()),
            None => return area.min,
        }
    }
}

pub(super) fn duplicate(workspace: &mut Workspace) {
    let Some((tab, world)) = workspace.tab().zip(workspace.world()) else {
        return;
    };
    let Some(room) = tab.room() else { return };
    let name = short_name(&room.path);
    let counted = name
        .rsplit_once('_')
        .filter(|(_, it)| it.parse::<u32>().is_ok());
    let path = free_path(workspace, tab, counted.map_or(&name, |(stem, _)| stem), 2);
    let by = difference(free_place(world, room.bounds), room.bounds.min);
    let edits = world.duplicating(room.id, &path, sum(room.position, by));
    bring(workspace, "Duplicate room", &path, edits);
}

/// Makes a room of the map at `path`, beside the current one.
pub(super) fn add_existing(workspace: &mut Workspace, path: &Path) -> Result<(), Error> {
    let Some((tab, world)) = workspace.tab().zip(workspace.world()) else {
        return Ok(());
    };
    if is_world(path) {
        return Err(Error::new(path, "a world cannot be a room of a world"));
    } else if tab.room_at(path).is_some() {
        return Err(Error::new(path, "the world has this room already"));
    }
    let open = workspace
        .documents()
        .map(path)
        .filter(|_| path.is_file())
        .cloned();
    let map = open.map_or_else(|| Map::load(&**world.files(), path), Ok)?;
    let level = Level::new(world.files().clone(), path, map, world.game().cloned())?;
    let start = tab.room().map_or([0.0; 2], |room| room.bounds.min);
    let area = level
        .bounds()
        .translated(difference(start, level.bounds().min));
    let position = difference(free_place(world, area), level.bounds().min);
    let edits = world.listing(level.map(), position);
    bring(workspace, "Add room", path, Ok(edits));
    Ok(())
}

pub(super) fn remove(workspace: &mut Workspace) {
    let Some((tab, world)) = workspace.tab().zip(workspace.world()) else {
        return;
    };
    let Some(room) = tab.room() else { return };
    let mut edits = world.removing(room.id, workspace.documents());
    // A room whose new name is not saved yet only looks new: its old file is about to go.
    edits.retain(|edit| edit.change != Change::Remove || !tab.has_renamed_to(&room.path));
    let fate = match edits.iter().any(|edit| edit.change == Change::Remove) || room.level.is_none()
    {
        true => "",
        false => " Its file stays.",
    };
    let notice = format!("Took {} out of the world.{fate}", short_name(&room.path));
    if workspace.edit("Remove room", edits).is_some() {
        workspace.notices.info(notice);
    }
}

/// Gives the current room the file `to`.
pub(super) fn rename(workspace: &mut Workspace, to: &Path) -> Result<(), Error> {
    let Some((tab, world)) = workspace.tab().zip(workspace.world()) else {
        return Ok(());
    };
    let Some(room) = tab.room() else {
        return Ok(());
    };
    let edits = world.renaming(room.id, to, workspace.documents())?;
    // A refusal belongs in the dialog, where another name can be tried.
    workspace.documents().clone().apply(&edits)?;
    bring(workspace, "Rename room", to, Ok(edits));
    Ok(())
}

/// Makes play start in the current room, which gets a spawn on its first floor if it has none.
pub(super) fn start_here(workspace: &mut Workspace) {
    let Some((tab, world)) = workspace.tab().zip(workspace.world()) else {
        return;
    };
    let Some(room) = tab.room() else { return };
    let mut edits = world.starting_in(room.id);
    if tab.level().spawn().is_none() {
        let on_floor = tab.stage().map(|stage| stage.spawn().px());
        let [x, y] = on_floor.unwrap_or(tab.bounds().center());
        let fields = ObjectFields {
            class: Some("spawn".into()),
            x: Some(x),
            y: Some(y),
            shape: Some(Shape::Point),
            ..ObjectFields::default()
        };
        edits.extend(workspace.on_map([MapEdit::AddObject {
            layer: None,
            fields,
            properties: Properties::default(),
        }]));
    }
    workspace.edit("Start in room", edits);
}
