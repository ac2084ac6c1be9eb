//! One open level, and how it is being looked at.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use jumpline_game::{Source, Stage, StageOptions, State};
use jumpline_level::Error;
use jumpline_level::document::{LayerKey, LayerKind, ObjectKey};
use jumpline_level::edit::History;
use jumpline_level::level::{Bounds, Image, Level, MAX_IMAGE_PIXELS, ResolvedObject};

use super::Selection;
use crate::Point;
use crate::camera::Camera;
use crate::geometry::world_rect;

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

/// A level with its stage. Building the stage of a large level is slow, so do it in a job.
#[derive(Clone)]
pub(crate) struct Loaded {
    level: Level,
    stage: Result<Stage, Error>,
}

impl Loaded {
    pub(crate) fn new(level: Level) -> Self {
        let stage = Stage::new(&level, &StageOptions::default());
        Self { level, stage }
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }

    /// Does now what its first frame would have to: decodes its pictures, and lists its problems.
    pub(crate) fn warmed(self) -> Self {
        let level = &self.level;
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
        level.problems();
        self
    }

    /// The same for a later state of the level, at a cost that follows the difference.
    pub(super) fn updated(&self, level: Level) -> Self {
        match &self.stage {
            Ok(stage) => Self {
                stage: stage.updated(&level),
                level,
            },
            Err(_) => Self::new(level),
        }
    }
}

impl From<Level> for Loaded {
    fn from(level: Level) -> Self {
        Self::new(level)
    }
}

/// An open level.
pub struct Tab {
    id: TabId,
    pub(super) loaded: Loaded,
    untitled: bool,
    pub(super) history: History,
    /// What was selected when each position of the history was last left.
    selections: BTreeMap<usize, Box<[ObjectKey]>>,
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
}

impl Tab {
    pub(super) fn new(id: TabId, loaded: Loaded, untitled: bool) -> Self {
        let mut tab = Self {
            id,
            loaded,
            untitled,
            history: History::default(),
            selections: BTreeMap::new(),
            selection: Selection::default(),
            layer: None,
            camera: Camera::default(),
            inspects_layer: false,
            framed: false,
            shown_state: None,
        };
        tab.forget_what_is_gone();
        tab
    }

    /// The tab's lasting name.
    pub fn id(&self) -> TabId {
        self.id
    }

    /// The level's file. An untitled level has a path too, which does not exist yet.
    pub fn path(&self) -> &Path {
        self.level().path()
    }

    /// The name of the level's file.
    pub fn name(&self) -> String {
        self.path()
            .file_name()
            .unwrap_or_default()
            .display()
            .to_string()
    }

    /// Whether the level has yet to be given a file.
    pub fn is_untitled(&self) -> bool {
        self.untitled
    }

    /// The level, as edited.
    pub fn level(&self) -> &Level {
        &self.loaded.level
    }

    /// The level ready to play, unless its tuning is at fault.
    pub fn stage(&self) -> Option<&Stage> {
        self.loaded.stage.as_ref().ok()
    }

    /// Why there is no stage.
    pub(crate) fn stage_error(&self) -> Option<&Error> {
        self.loaded.stage.as_ref().err()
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

    /// How far the canvas shows an object from where it is drawn, having moved or been pushed.
    pub(crate) fn displacement(&self, key: ObjectKey) -> Point {
        let offset = |stage| match self.shown_state.as_ref().and_then(|it| it.view(stage)) {
            Some(view) => view.offset_of(stage.source(key)),
            None => stage.offset_of(key, self.shown_tick()),
        };
        self.stage().map(offset).unwrap_or_default().px()
    }

    /// The objects that the canvas shows in a box, from the back to the front.
    pub(crate) fn objects_shown_in(&self, area: Bounds) -> Vec<&ResolvedObject> {
        let mut shown = self.level().objects_in(area);
        let (Some(stage), Some(state)) = (self.stage(), &self.shown_state) else {
            return shown;
        };
        let mut away = BTreeSet::from_iter(stage.movers().map(|(key, ..)| key));
        if let Some(view) = state.view(stage) {
            view.things_in(world_rect(area), |thing| {
                if let (Source::Object { key, .. }, Some(_)) = (thing.entity.source, thing.arrival)
                {
                    away.insert(key);
                }
            });
        }
        let is_away = |key| self.displacement(key) != [0.0; 2];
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
        (self.shown_tick() == 0 || each.all(|other| other == first)).then_some(first)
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

    /// Notes what is selected, before the history moves on from where it is.
    pub(super) fn remember_selection(&mut self) {
        if !self.history.in_gesture() {
            let keys = self.selection.iter().collect();
            self.selections.insert(self.history.position(), keys);
        }
    }

    /// Selects what was selected when the history was last here.
    pub(super) fn recall_selection(&mut self) {
        if let Some(keys) = self.selections.get(&self.history.position()) {
            self.selection.set(keys.iter().copied());
            self.selection.follow(&self.loaded.level);
        }
    }

    /// Moves on to a later state of the level. Gives false if it is the same.
    pub(super) fn show(&mut self, level: Level) -> bool {
        if level.is_same(self.level()) {
            return false;
        }
        self.replace(self.loaded.updated(level), self.untitled);
        true
    }

    /// Shows another level, and gives the one before.
    pub(super) fn replace(&mut self, loaded: Loaded, untitled: bool) -> Loaded {
        let old = std::mem::replace(&mut self.loaded, loaded);
        self.untitled = untitled;
        self.forget_what_is_gone();
        old
    }

    fn forget_what_is_gone(&mut self) {
        let level = &self.loaded.level;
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
