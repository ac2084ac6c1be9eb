//! One open level or world, and how it is being looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use jumpline_game::{Source, Stage, State};
use jumpline_level::Error;
use jumpline_level::document::{LayerKey, LayerKind, ObjectKey};
use jumpline_level::edit::{Documents, History};
use jumpline_level::level::{Bounds, Level, ResolvedObject};

use super::automapping::KnownRules;
use super::rooms::{Place, Touch};
use super::{Loaded, Selection};
use crate::Point;
use crate::camera::Camera;
use crate::geometry::{sum, world_rect};

/// Names a tab for as long as the editor runs, whatever becomes of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TabId(u64);

impl TabId {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// What the inspector shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// The selected objects.
    Objects,
    /// One layer.
    Layer(LayerKey),
    /// The map as a whole.
    Map,
}

/// An open level or world.
pub struct Tab {
    id: TabId,
    pub(super) loaded: Loaded,
    pub(super) place: Option<Place>,
    /// In a world, the files that its steps have touched, which need not be rooms any more.
    pub(super) touched: BTreeMap<PathBuf, Touch>,
    /// The automapping rules of its maps, latest first.
    pub(super) rules: Vec<KnownRules>,
    untitled: bool,
    pub(super) history: History,
    /// What was selected when each position of the history was last left, and in which map.
    selections: BTreeMap<usize, (PathBuf, Box<[ObjectKey]>)>,
    /// The selected objects.
    pub selection: Selection,
    /// The current layer: the Layers panel marks it, tools draw on it, and the inspector shows it.
    pub layer: Option<LayerKey>,
    /// The part of the map that the canvas shows.
    pub camera: Camera,
    /// Whether the inspector shows the current layer, and not the map, while no object is selected.
    inspects_layer: bool,
    /// False until the canvas, which knows its own size, has aimed the camera.
    pub(crate) framed: bool,
    /// The moment of the playtest that the canvas shows, or none for the level as drawn.
    pub(crate) shown_state: Option<State>,
    /// The middle of the camera whose parallax the canvas shows, if it shows any.
    pub(crate) eye: Option<Point>,
}

impl Tab {
    pub(super) fn new(id: TabId, loaded: Loaded, untitled: bool) -> Self {
        let mut tab = Self {
            id,
            loaded,
            place: None,
            touched: BTreeMap::new(),
            rules: Vec::new(),
            untitled,
            history: History::default(),
            selections: BTreeMap::new(),
            selection: Selection::default(),
            layer: None,
            camera: Camera::default(),
            inspects_layer: false,
            framed: false,
            shown_state: None,
            eye: None,
        };
        tab.follow_world(&tab.level().clone());
        tab
    }

    /// The tab's lasting name.
    pub fn id(&self) -> TabId {
        self.id
    }

    /// The world's file, or the level's. An untitled level has a path too, which does not exist yet.
    pub fn path(&self) -> &Path {
        self.loaded.path()
    }

    /// The name of that file.
    pub fn name(&self) -> String {
        self.path()
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    /// What a sentence calls it.
    pub(crate) fn noun(&self) -> &'static str {
        self.world().map_or("level", |_| "world")
    }

    /// Whether the level has yet to be given a file.
    pub fn is_untitled(&self) -> bool {
        self.untitled
    }

    /// The level or the current room, as edited.
    pub fn level(&self) -> &Level {
        let room = self.room().and_then(|room| room.level.as_ref());
        room.unwrap_or(self.loaded.level())
    }

    /// The stage of [`level`](Self::level), to draw and to query, unless its tuning is at fault.
    pub fn stage(&self) -> Option<&Stage> {
        let whole = self.whole_stage().filter(|_| self.has_map())?;
        Some(whole.room(self.room_id())).filter(|own| own.room_id() == self.room_id())
    }

    /// The stage of the whole world or level, which is the one to play and to search.
    pub fn whole_stage(&self) -> Option<&Stage> {
        self.loaded.stage.as_ref().ok()
    }

    /// All that the tab holds, to hand to another thread.
    pub(crate) fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    /// Why there is no stage.
    pub(crate) fn stage_error(&self) -> Option<&Error> {
        self.loaded.stage.as_ref().err()
    }

    /// How many tiles the player sees at once, rounded up.
    pub(crate) fn screen_in_tiles(&self) -> [u32; 2] {
        let (view, tile) = (self.view_size(), self.level().tile_size());
        [0, 1].map(|axis| (view[axis] / tile[axis]).ceil().max(1.0) as u32)
    }

    /// The steps that were made in this tab.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The selected objects, resolved.
    pub fn selected(&self) -> impl Iterator<Item = &ResolvedObject> {
        self.selection
            .iter()
            .filter_map(|key| self.level().object(key))
    }

    /// The box around the selected objects.
    pub(crate) fn selection_bounds(&self) -> Option<Bounds> {
        self.selection.bounds(self.level())
    }

    /// The tick of the playtest that the canvas shows, or zero.
    pub(crate) fn shown_tick(&self) -> u32 {
        self.shown_state.as_ref().map_or(0, State::tick)
    }

    /// The moment that the canvas shows, unless the player is then in another room.
    pub(crate) fn state_here(&self) -> Option<&State> {
        (self.shown_state.as_ref()).filter(|state| state.room() == self.room_id())
    }

    /// How far the canvas shows an object from where it is drawn, by its motion and by parallax.
    pub(crate) fn displacement(&self, key: ObjectKey) -> Point {
        let object = self.eye.and_then(|_| self.level().object(key));
        sum(
            self.motion(key),
            object.map_or([0.0; 2], |it| self.drift(it.layer)),
        )
    }

    /// How far an object has moved or been pushed.
    fn motion(&self, key: ObjectKey) -> Point {
        let offset = |stage| match self.state_here().and_then(|it| it.view(stage)) {
            Some(view) => view.offset_of(stage.source(key)),
            None => stage.offset_of(key, self.state_here().map_or(0, State::clock)),
        };
        self.stage().map(offset).unwrap_or_default().px()
    }

    /// The objects that the canvas shows in a box, from the back to the front.
    pub(crate) fn objects_shown_in(&self, area: Bounds) -> Vec<&ResolvedObject> {
        let mut shown = self.drifted_into(area);
        let (Some(stage), Some(state)) = (self.stage(), self.state_here()) else {
            return shown;
        };
        let mut away = BTreeSet::from_iter(stage.movers().map(|(key, ..)| key));
        if let Some(view) = state.view(stage) {
            view.things_in(world_rect(area), |thing| {
                if let (Source::Object { room, key }, Some(_)) =
                    (thing.entity.source, thing.arrival)
                    && room == self.room_id()
                {
                    away.insert(key);
                }
            });
        }
        let is_away = |key| self.motion(key) != [0.0; 2];
        shown.retain(|object| !is_away(object.key));
        let away = away.into_iter().filter(|&key| is_away(key));
        shown.extend(
            away.filter_map(|key| self.level().object(key))
                .filter(|object| {
                    (object.bounds.translated(self.displacement(object.key))).intersects(area)
                }),
        );
        shown
    }

    /// The displacement of the selection, unless its objects have gone different ways.
    pub(crate) fn selection_displacement(&self) -> Option<Point> {
        let mut each = self.selection.iter().map(|key| self.displacement(key));
        let first = each.next()?;
        let is_still = self.shown_tick() == 0 && self.drifting_layers().next().is_none();
        (is_still || each.all(|other| other == first)).then_some(first)
    }

    /// What the inspector shows now.
    pub(crate) fn inspected(&self) -> Subject {
        match self.layer {
            _ if !self.selection.is_empty() => Subject::Objects,
            Some(key) if self.inspects_layer => Subject::Layer(key),
            _ => Subject::Map,
        }
    }

    /// Makes a layer current, and shows it in the inspector.
    pub(crate) fn select_layer(&mut self, key: LayerKey) {
        self.layer = Some(key);
        self.inspects_layer = true;
        self.selection.clear();
    }

    /// Shows the map as a whole in the inspector.
    pub(crate) fn select_map(&mut self) {
        self.inspects_layer = false;
        self.selection.clear();
    }

    /// Selects objects. If they are all on one layer, that becomes current.
    pub(crate) fn select_objects(&mut self, keys: impl IntoIterator<Item = ObjectKey>) {
        self.selection.set(keys);
        let first = self.selected().next().map(|object| object.layer);
        let shared = first.filter(|&first| self.selected().all(|object| object.layer == first));
        self.layer = shared.or(self.layer);
    }

    /// Brings a point to the middle of the canvas.
    pub fn look_at(&mut self, point: Point) {
        self.camera.center = point;
        self.framed = true;
    }

    /// Brings an object to the middle of the canvas, as nearly as its layer's parallax lets it.
    pub(crate) fn look_at_object(&mut self, key: ObjectKey) {
        let Some(object) = self.level().object(key) else {
            return;
        };
        let middle = sum(object.bounds.center(), self.motion(key));
        let (level, layer) = (self.level(), object.layer);
        let speed =
            (level.layer(layer).filter(|_| self.eye.is_some())).map_or([1.0; 2], |it| it.parallax);
        let origin = level.map().header().parallax_origin;
        // The camera that has it in its middle, which the level's edges may stop short.
        let wanted =
            [0, 1].map(|axis| origin[axis] + (middle[axis] - origin[axis]) / speed[axis].max(0.01));
        self.eye = self.eye.map(|_| self.game_view_at(wanted).center());
        self.look_at(sum(middle, self.drift(layer)));
    }

    /// Notes what is selected, before the history moves on from where it is.
    pub(super) fn remember_selection(&mut self) {
        if !self.history.in_gesture() {
            let keys = self.selection.iter().collect();
            let map = self.level().path().to_owned();
            self.selections.insert(self.history.position(), (map, keys));
        }
    }

    /// Selects what was selected when the history was last here.
    pub(super) fn recall_selection(&mut self) {
        if let Some((map, keys)) = self.selections.get(&self.history.position())
            && (self.world().is_none() || map == self.level().path())
        {
            self.selection.set(keys.iter().copied());
            self.forget_what_is_gone();
        }
    }

    /// Moves on to what `documents` hold. Gives false if that is the same.
    pub(super) fn follow(&mut self, documents: &Documents) -> bool {
        let next = self.loaded.updated(documents);
        let has_changed = !next.is_same(&self.loaded);
        if has_changed {
            self.replace(next, self.untitled);
        }
        has_changed
    }

    /// Shows another level or world, and gives the one before.
    pub(super) fn replace(&mut self, loaded: Loaded, untitled: bool) -> Loaded {
        let before = self.level().clone();
        let old = std::mem::replace(&mut self.loaded, loaded);
        self.untitled = untitled;
        self.follow_world(&before);
        old
    }

    pub(super) fn forget_what_is_gone(&mut self) {
        let level = &self.level().clone();
        self.selection.follow(level);
        if self.layer.is_none_or(|key| level.layer(key).is_none()) {
            let layers = level.layers();
            let topmost = layers.iter().rfind(|layer| {
                let kind = &layer.source().kind;
                layer.visible
                    && !layer.locked
                    && matches!(kind, LayerKind::Objects(_) | LayerKind::Tiles(_))
            });
            self.layer = topmost.or(layers.last()).map(|layer| layer.key);
        }
    }
}
