//! What is open: the documents, their tabs, and the one path by which they change.

mod actions;
mod automapping;
mod background;
mod deferred;
mod editing;
mod game;
mod launcher;
mod layout;
mod loaded;
mod mark;
mod moving;
mod new_words;
mod notices;
mod offsets;
mod parallax;
mod preferences;
mod requests;
mod rooms;
mod selection;
mod showing;
mod snapshot;
mod tab;
mod undoing;

use std::path::Path;
use std::sync::Arc;

use egui::{Context, Modifiers};
use jumpline_game::Stage;
use jumpline_level::document::ObjectKey;
use jumpline_level::edit::{Document, Documents, History};
use jumpline_level::files::{Disk, has_extension, normalize};
use jumpline_level::level::Level;
use jumpline_level::world::is_world;

pub use actions::spell;
pub(crate) use actions::{ActionInfo, Actions, Menu};
pub(crate) use deferred::MOST_PAINTED_AT_ONCE;
pub use launcher::Launch;
use launcher::Launcher;
pub(crate) use layout::{Arrangement, Dock, Layout, Pane, PanelInfo, Region};
pub(crate) use loaded::Loaded;
pub(crate) use mark::MarkAnswer;
pub(crate) use moving::MovedLevel;
pub(crate) use notices::{Notice, Notices, Tone};
pub(crate) use offsets::{Offsets, same_room};
pub(crate) use preferences::{Preferences, Snap};
pub(crate) use requests::{ArtUse, Broadcast, Playback};
pub(crate) use rooms::Touch;
pub use selection::Selection;
pub use tab::{Subject, Tab, TabId};

use crate::classes::{CLASSES, Class};
use crate::ids::{ActionId, ToolId};
use crate::{Host, Point, memory};
use background::BackgroundStep;
use deferred::DeferredPreview;
use editing::GestureHolder;
use mark::Marking;
use requests::Requests;

/// The state that all features share. Each keeps the rest to itself.
pub struct Workspace {
    documents: Documents,
    tabs: Vec<Tab>,
    active: Option<TabId>,
    last_id: TabId,
    /// What keeps the open gesture open, unless a tool does.
    holder: Option<GestureHolder>,
    deferred: Option<DeferredPreview>,
    background: Option<BackgroundStep>,
    /// Whether the documents have a typed value that the levels lack.
    is_typed_ahead: bool,
    marking: Marking,
    /// Levels that were replaced whole in the last frame, and are slow to free.
    retired: Vec<Loaded>,
    interrupted: bool,
    tool: ToolId,
    pointer: Option<Point>,
    /// Untitled maps as they began. Until one is edited, closing it loses nothing.
    untouched: Vec<Document>,
    step_writes: usize,
    ctx: Context,
    pub(crate) requests: Requests,
    pub(crate) actions: Actions,
    pub(crate) notices: Notices,
    launcher: Launcher,
    pub(crate) layout: Layout,
    pub(crate) preferences: Preferences,
    pub(crate) host: Host,
    /// The classes that are no kinds: the core's, then those that features add.
    pub(crate) classes: Vec<&'static Class>,
}

impl Workspace {
    pub(crate) fn new(ctx: &Context, host: Host) -> Self {
        Self {
            documents: Documents::new(Arc::new(Disk)),
            tabs: Vec::new(),
            active: None,
            last_id: TabId::default(),
            holder: None,
            deferred: None,
            background: None,
            is_typed_ahead: false,
            marking: Marking::default(),
            retired: Vec::new(),
            interrupted: false,
            tool: ToolId::SELECT,
            pointer: None,
            untouched: Vec::new(),
            step_writes: 0,
            ctx: ctx.clone(),
            requests: Requests::default(),
            actions: Actions::default(),
            notices: Notices::default(),
            launcher: Launcher::default(),
            layout: Layout::new(Vec::new()),
            preferences: Preferences::default(),
            classes: CLASSES.iter().collect(),
            host,
        }
    }

    /// Takes in what other threads have done, and hands them what is slow.
    pub(crate) fn begin_frame(&mut self) {
        // By now the features have moved on too, so these are the last references.
        if !self.retired.is_empty() {
            let retired = std::mem::take(&mut self.retired);
            std::thread::spawn(move || {
                drop(retired);
                memory::give_back();
            });
        }
        self.take_background_step(false);
        self.poll_preview();
        self.poll_launches();
    }

    /// Every open file, as edited.
    pub fn documents(&self) -> &Documents {
        &self.documents
    }

    /// The open levels, from left to right.
    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The tab that the canvas shows.
    pub fn tab(&self) -> Option<&Tab> {
        self.tab_by_id(self.active?)
    }

    /// The tab that the canvas shows, to change its selection or its view.
    pub fn tab_mut(&mut self) -> Option<&mut Tab> {
        self.tabs
            .iter_mut()
            .find(|tab| Some(tab.id()) == self.active)
    }

    pub(crate) fn has_selection(&self) -> bool {
        self.tab().is_some_and(|tab| !tab.selection.is_empty())
    }

    pub(crate) fn select(&mut self, keys: impl IntoIterator<Item = ObjectKey>) {
        if let Some(tab) = self.tab_mut() {
            tab.select_objects(keys);
        }
    }

    pub(crate) fn tab_by_id(&self, id: TabId) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id() == id)
    }

    /// The tab that shows the level, the world or the room at `path`.
    pub(crate) fn tab_at(&self, path: &Path) -> Option<TabId> {
        let path = normalize(path);
        let shows_it = |tab: &&Tab| normalize(tab.path()) == path || tab.room_at(&path).is_some();
        let mut front_first = self.tab().into_iter().chain(&self.tabs);
        front_first.find(shows_it).map(Tab::id)
    }

    /// The level that the canvas shows, or the current room.
    pub fn level(&self) -> Option<&Level> {
        self.tab().map(Tab::level)
    }

    /// The stage of that level or room, to draw and to query, if it can be played.
    pub fn stage(&self) -> Option<&Stage> {
        self.tab()?.stage()
    }

    /// The stage of the whole world or level that the canvas shows, to play and to search.
    pub(crate) fn whole_stage(&self) -> Option<&Stage> {
        self.tab()?.whole_stage()
    }

    /// Whether any file that the tab [uses](Tab::uses) has edits that are not on disk.
    pub fn is_unsaved(&self, tab: &Tab) -> bool {
        self.documents.modified().any(|it| tab.uses(it.path()))
    }

    /// The documents that hold work which is not on disk.
    pub(crate) fn unsaved_work(&self) -> impl Iterator<Item = &Document> {
        let is_untouched = |it: &Document| self.untouched.iter().any(|start| start.is_same(it));
        self.documents
            .modified()
            .filter(move |it| !is_untouched(it))
    }

    /// Shows a level in a new tab. Those of its files that are open already stay as edited.
    pub(crate) fn open(&mut self, level: impl Into<Loaded>, untitled: bool) -> TabId {
        self.take_background_step(true);
        self.last_id = self.last_id.next();
        let tab = Tab::new(self.last_id, level.into(), untitled);
        self.adopt(&tab.loaded, untitled);
        self.tabs.push(tab);
        self.activate(self.last_id);
        self.absorb_rooms();
        self.refresh();
        self.last_id
    }

    /// Puts another level in a tab, which keeps its view, its selection and its history.
    pub(crate) fn replace_level(&mut self, id: TabId, level: impl Into<Loaded>, untitled: bool) {
        self.interrupt();
        let loaded = level.into();
        self.adopt(&loaded, untitled);
        if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id() == id) {
            self.retired.push(tab.replace(loaded, untitled));
        }
        self.refresh();
    }

    /// Puts a copy of a tab's world in its place. The edits are in the copy, so the original's
    /// files are let go as they are on disk, with the steps that changed them.
    pub(crate) fn replace_by_copy(&mut self, id: TabId, copy: Loaded) {
        self.interrupt();
        let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id() == id) else {
            return;
        };
        let original = std::mem::take(&mut tab.touched).into_keys();
        let original = Vec::from_iter(original.chain([tab.path().to_owned()]));
        tab.history = History::default();
        self.replace_level(id, copy, false);
        for path in original {
            if !self.tabs.iter().any(|tab| tab.uses(&path)) {
                self.documents.close(&path);
            }
        }
    }

    fn adopt(&mut self, loaded: &Loaded, untitled: bool) {
        let level = loaded.level();
        if self.documents.get(loaded.path()).is_none() {
            // The sample's levels are untitled too, but each has a file in its scratch folder.
            if let Some(world) = loaded.world() {
                self.documents.insert_saved(world.file().clone());
            } else if untitled && !level.path().is_file() {
                self.untouched.push(level.map().clone().into());
                self.documents.insert_unsaved(level.map().clone());
            } else {
                self.documents.insert_saved(level.map().clone());
            }
        }
        if let Some(game) = level.game()
            && self.documents.get(game.path()).is_none()
        {
            self.documents.insert_saved(game.clone());
        }
    }

    /// Closes a tab and drops its map's edits, without asking.
    pub(crate) fn close(&mut self, id: TabId) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id() == id) else {
            return;
        };
        self.interrupt();
        let closed = self.tabs.remove(index);
        if !self.tabs.iter().any(|tab| tab.uses(closed.path())) {
            self.documents.close(closed.path());
        }
        self.untouched.retain(|start| start.path() != closed.path());
        self.retired.push(closed.loaded);
        if self.active == Some(id) {
            self.active = self.tabs.get(index).or(self.tabs.last()).map(Tab::id);
        }
        self.ctx.request_repaint();
    }

    pub(crate) fn activate(&mut self, id: TabId) {
        if self.active != Some(id) && self.tab_by_id(id).is_some() {
            self.interrupt();
            self.active = Some(id);
            self.ctx.request_repaint();
        }
    }

    /// Runs an action at the end of the frame, if it is enabled then.
    pub fn invoke(&mut self, action: ActionId) {
        self.actions.invoke(action);
        self.ctx.request_repaint();
    }

    /// The current tool.
    pub fn tool(&self) -> ToolId {
        self.tool
    }

    pub(crate) fn choose_tool(&mut self, tool: ToolId) {
        self.tool = tool;
    }

    /// Where the pointer is on the map, while it is over the canvas.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub(crate) fn set_pointer(&mut self, pointer: Option<Point>) {
        self.pointer = pointer;
    }

    /// The distance between the places that points snap to, if they snap. Ctrl inverts the choice.
    pub(crate) fn snap_step(&self, modifiers: Modifiers) -> Option<[f64; 2]> {
        let snap = self.preferences.snap.inverted_if(modifiers.command);
        snap.step(self.level()?.tile_size())
    }

    /// The nearest point that the designer's snapping allows.
    pub(crate) fn snap(&self, point: Point, modifiers: Modifiers) -> Point {
        match self.snap_step(modifiers) {
            // Adding zero turns -0 into 0.
            Some(step) => [0, 1].map(|axis| (point[axis] / step[axis]).round() * step[axis] + 0.0),
            None => point.map(|value| (value * 100.0).round() / 100.0 + 0.0),
        }
    }

    /// The window. Ask it for a frame only while something moves.
    pub(crate) fn ctx(&self) -> &Context {
        &self.ctx
    }
}

impl Tab {
    /// Whether `path` is the tab's world, one of its maps, its game, or a file of its
    /// tilesets or rules.
    pub(crate) fn uses(&self, path: &Path) -> bool {
        let slots = self.levels().flat_map(Level::tilesets);
        let is_tileset = || {
            let is_map = || has_extension(path, "tmx") || is_world(path);
            let mut tilesets = slots.map(|it| &it.tileset).chain(self.level().sprites());
            !is_map() && tilesets.any(|own| own.path() == Some(path))
        };
        self.path() == path
            || self.touched.contains_key(path)
            || self.level().game().is_some_and(|game| game.path() == path)
            || self.room_at(path).is_some()
            || self.has_rule_file(path)
            || is_tileset()
    }
}
