//! A tab that holds a world, and which of its rooms is current.
//!
//! The canvas measures from the current room's corner, so tools need know nothing of worlds. When
//! that corner changes, the camera shifts with it and nothing moves on the screen.

use std::path::{Path, PathBuf};

use jumpline_level::files::{has_extension, normalize};
use jumpline_level::level::{Bounds, Level};
use jumpline_level::world::{Room, RoomId, World};

use super::{Tab, Workspace};
use crate::Point;
use crate::geometry::{difference, distance, sum};

/// What a step has done to a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Touch {
    Edited,
    /// Another file has been renamed to it.
    Named,
}

/// The current room, with enough to find it again in another version of the world.
pub(super) struct Place {
    pub id: RoomId,
    path: PathBuf,
    name: String,
    position: Point,
    center: Point,
}

impl Place {
    fn of(room: &Room) -> Self {
        Self {
            id: room.id,
            path: room.path.clone(),
            name: room.name.clone(),
            position: room.position,
            center: room.bounds.center(),
        }
    }

    /// The same room, or else the nearest, which after a renaming is the same too.
    fn find<'a>(&self, world: &'a World) -> Option<&'a Room> {
        let away = |room: &Room| distance(room.bounds.center(), self.center);
        let nearest = || {
            let readable = world.rooms().iter().filter(|room| room.level.is_some());
            readable.min_by(|a, b| away(a).total_cmp(&away(b)))
        };
        let same = world.room_at(&self.path).map(|id| world.room(id));
        // After its folder has moved, it has another path and the same name.
        same.or_else(|| world.rooms().iter().find(|room| room.name == self.name))
            .or_else(nearest)
    }
}

impl Tab {
    /// The world, as edited, if the tab holds one.
    pub fn world(&self) -> Option<&World> {
        self.loaded.world()
    }

    /// The current room. One that cannot be read can be current too, to be moved or removed.
    pub fn room(&self) -> Option<&Room> {
        self.room_by_id(self.place.as_ref()?.id)
    }

    /// The current room's id, or the one that a plain level goes by.
    pub fn room_id(&self) -> RoomId {
        self.room().map_or_else(RoomId::default, |room| room.id)
    }

    /// Unlike [`World::room`], this can take an id from an earlier version of the world.
    pub(crate) fn room_by_id(&self, id: RoomId) -> Option<&Room> {
        self.world()?.rooms().get(id.index())
    }

    /// The room whose file is `path`.
    pub(crate) fn room_at(&self, path: &Path) -> Option<&Room> {
        self.room_by_id(self.world()?.room_at(path)?)
    }

    /// The level, or each room that could be read.
    pub(crate) fn levels(&self) -> impl Iterator<Item = &Level> {
        self.loaded.levels()
    }

    /// The level of a room that can be read. A plain level is its own one room.
    pub(crate) fn level_of(&self, id: RoomId) -> Option<&Level> {
        match self.world() {
            Some(_) => self.room_by_id(id)?.level.as_ref(),
            None => Some(self.level()),
        }
    }

    /// What a `to` in the room `from` must say, to lead to the object of this name in the room `to`.
    pub(crate) fn address(&self, from: RoomId, to: RoomId, name: &str) -> String {
        let room = self.room_by_id(to).filter(|_| from != to);
        format!("{}#{name}", room.map_or("", |room| &room.name))
    }

    /// Whether a step has given another file the name `path`.
    pub(crate) fn has_renamed_to(&self, path: &Path) -> bool {
        self.touched.get(path) == Some(&Touch::Named)
    }

    /// False while [`level`](Self::level) only stands in for a room that is not there.
    pub(crate) fn has_map(&self) -> bool {
        self.world().is_none() || self.room().is_some_and(|room| room.level.is_some())
    }

    /// Where the canvas's (0, 0) is in the world.
    pub fn origin(&self) -> Point {
        self.place.as_ref().map_or([0.0; 2], |it| it.position)
    }

    /// Where a room's own (0, 0) is on the canvas.
    pub fn offset_of(&self, id: RoomId) -> Point {
        (self.room_by_id(id)).map_or([0.0; 2], |room| difference(room.position, self.origin()))
    }

    /// A box of the world, on the canvas.
    pub fn on_canvas(&self, bounds: Bounds) -> Bounds {
        bounds.translated(self.origin().map(|length| -length))
    }

    /// The current room, or the level, on the canvas.
    pub(crate) fn bounds(&self) -> Bounds {
        (self.room()).map_or_else(|| self.level().bounds(), |it| self.on_canvas(it.bounds))
    }

    /// The box around all rooms, or the level, on the canvas.
    pub(crate) fn whole_bounds(&self) -> Bounds {
        let all = self.world().and_then(World::bounds);
        all.map_or_else(|| self.level().bounds(), |all| self.on_canvas(all))
    }

    /// The rooms that touch a box of the canvas, in the world's order. A plain level has none.
    pub(crate) fn rooms_in(&self, area: Bounds) -> Vec<&Room> {
        let Some(world) = self.world() else {
            return Vec::new();
        };
        let ids = world.rooms_in(area.translated(self.origin()));
        ids.into_iter().map(|id| world.room(id)).collect()
    }

    /// The rooms at a point of the canvas, smallest first, so that a large one hides none.
    pub(crate) fn rooms_under(&self, point: Point) -> Vec<&Room> {
        let mut rooms = self.rooms_in(Bounds::between(point, point));
        let area = |room: &Room| room.bounds.width() * room.bounds.height();
        rooms.sort_by(|a, b| area(a).total_cmp(&area(b)));
        rooms
    }

    /// The room at a point of the canvas, unless that is in the current one or within `reach` of it.
    pub(crate) fn neighbour_at(&self, point: Point, reach: f64) -> Option<&Room> {
        let is_outside = !self.bounds().expanded(reach).contains(point);
        is_outside.then(|| self.rooms_under(point).into_iter().next())?
    }

    /// Makes a room current without ending a gesture, as only the gesture's own tool may.
    /// Everything else calls [`Workspace::enter_room`].
    pub(crate) fn enter_room(&mut self, id: RoomId) {
        let before = self.level().clone();
        if let Some(place) = self.room_by_id(id).map(Place::of) {
            self.move_to(Some(place), &before);
        }
    }

    /// Brings the current room to the middle of the canvas, unless some of it is in view.
    pub(crate) fn reveal_room(&mut self, canvas: egui::Rect) {
        let middle = self.camera.visible(canvas.shrink2(canvas.size() / 8.0));
        if !self.bounds().intersects(middle) {
            self.camera.center = self.bounds().center();
        }
    }

    /// Finds the current room in a new version of the world. `before` was the tab's level.
    pub(super) fn follow_world(&mut self, before: &Level) {
        let room = self.world().and_then(|world| match &self.place {
            Some(place) => place.find(world),
            None => world.start().map(|id| world.room(id)),
        });
        self.move_to(room.map(Place::of), before);
    }

    fn move_to(&mut self, place: Option<Place>, before: &Level) {
        let origin = self.origin();
        self.place = place;
        self.camera.center = sum(self.camera.center, difference(origin, self.origin()));
        if self.world().is_some() && before.path() != self.level().path() {
            self.selection.clear();
            // Painting goes on across an edge on the layer of the same name.
            let name = (self.layer).and_then(|key| Some(&before.layer(key)?.source().name));
            let mut layers = self.level().layers().iter();
            let namesake = layers.find(|layer| Some(&layer.source().name) == name);
            self.layer = namesake.map(|layer| layer.key);
        }
        self.forget_what_is_gone();
    }

    /// The room to show once undo or redo has made the world out of `before`: one that has come or
    /// moved, or else one that has changed.
    pub(super) fn room_changed_since(&self, before: &World) -> Option<RoomId> {
        let mut changed = None;
        for room in self.room().into_iter().chain(self.world()?.rooms()) {
            let was = before.room_at(&room.path).map(|id| before.room(id));
            let Some(was) = was.filter(|was| was.position == room.position) else {
                return Some(room.id);
            };
            let levels = was.level.as_ref().zip(room.level.as_ref());
            if levels.is_some_and(|(was, now)| !was.map().is_same(now.map())) {
                changed = changed.or(Some(room.id));
            }
        }
        changed
    }
}

impl Workspace {
    /// The world that the canvas shows, if it shows one.
    pub fn world(&self) -> Option<&World> {
        self.tab()?.world()
    }

    /// Makes a room of the tab in front current. It edits nothing, and nothing moves on the screen.
    pub fn enter_room(&mut self, id: RoomId) {
        let Some(offset) = (self.tab())
            .filter(|tab| tab.room().map(|room| room.id) != Some(id))
            .and_then(|tab| tab.room_by_id(id).and(Some(tab.offset_of(id))))
        else {
            return;
        };
        self.interrupt();
        self.tab_mut().into_iter().for_each(|it| it.enter_room(id));
        self.pointer = self.pointer.map(|at| difference(at, offset));
        self.ctx.request_repaint();
    }

    /// Brings the tab that shows the file at `path` to the front, and if that is a room, the room.
    /// Gives false if it is not open.
    pub(crate) fn go_to_file(&mut self, path: &Path) -> bool {
        let Some(id) = self.tab_at(path) else {
            return false;
        };
        self.activate(id);
        if let Some(room) = self.tab().and_then(|tab| tab.room_at(path)) {
            self.enter_room(room.id);
            let canvas = self.layout.canvas;
            (self.tab_mut().into_iter()).for_each(|tab| tab.reveal_room(canvas));
        }
        true
    }

    /// Opens a room of the tab in front as a document, for an edit that is about to come. Until
    /// then it is none, so that a frame costs nothing for each room of a large world.
    pub(super) fn open_room(&mut self, path: &Path) {
        if self.documents.get(path).is_none()
            && let Some(level) = self.tab().and_then(|tab| tab.room_at(path)?.level.clone())
        {
            self.documents.insert_saved(level.map().clone());
        }
        self.touch(path, Touch::Edited);
    }

    /// Has the world in front save the file at `path`, even once that is none of its rooms.
    pub(crate) fn touch(&mut self, path: &Path, touch: Touch) {
        let is_shared = has_extension(path, "tsx") || has_extension(path, "toml");
        if let Some(tab) = (self.tab_mut()).filter(|tab| tab.world().is_some() && !is_shared) {
            let known = tab.touched.entry(normalize(path)).or_insert(touch);
            *known = touch.max(*known);
        }
    }

    /// Closes the tabs of levels that have become rooms of an open world. Their edits stay.
    pub(super) fn absorb_rooms(&mut self) {
        let worlds = Vec::from_iter(self.tabs.iter().filter_map(Tab::world).cloned());
        let is_room = |tab: &mut Tab| worlds.iter().any(|it| it.room_at(tab.path()).is_some());
        let active = self.active;
        let absorbed = (self.tabs).extract_if(.., |tab| Some(tab.id()) != active && is_room(tab));
        for tab in Vec::from_iter(absorbed) {
            self.touch(tab.path(), Touch::Edited);
            self.retired.push(tab.loaded);
        }
    }
}
