//! Tile tools, tilesets, layers and the rules that give them roles.

mod art_folder;
mod blockout;
mod brush;
mod cells;
mod chance;
mod chosen_tool;
mod clipboard;
mod collision;
mod fitting;
mod guest;
mod ids;
mod layers;
mod palette;
mod props;
mod roles;
mod rules;
mod section;
mod stamp;
mod stored;
mod terrain;
mod tile_layer;
mod tools;

use egui::{Context, Event, Key, Modifiers, Ui};
use jumpline_level::document::{CellRect, LayerKey};
use jumpline_level::level::{Level, TilesetSlot};
use jumpline_level::world::RoomId;
use rustc_hash::FxHashMap;

use crate::assets::Asset;
use crate::canvas::Canvas;
use crate::ids::{ActionId, PanelId, ToolId};
use crate::registry::{Action, Dock, Feature, Menu, Registrar};
use crate::theme;
use crate::workspace::{ArtUse, Broadcast, Subject, Tab, TabId, Workspace};
use clipboard::Pasted;
use section::Section;
use stamp::Stamp;
use tile_layer::TileLayer;

/// Tile tools, tilesets and layers.
#[derive(Default)]
pub struct Tiles {
    kits: FxHashMap<TabId, TileKit>,
    layers: layers::Layers,
    palette: palette::TilePalette,
    collision: Option<collision::Overlay>,
    stored: stored::StoredStamps,
    conversion: Option<blockout::Conversion>,
    /// Whether the tool was a tile tool in the last frame.
    had_tile_tool: bool,
    /// The tab and its room in the last frame.
    place: Option<(TabId, RoomId)>,
}

/// What the designer is holding in one tab.
#[derive(Default)]
struct TileKit {
    /// In a world, the room that all this is for.
    room: Option<Level>,
    guest: Option<guest::Guest>,
    stamp: Stamp,
    /// The tilesets that the gids of the stamp and the section count in.
    numbered_by: Vec<TilesetSlot>,
    /// Whether those tilesets have been fitted as far as they can be.
    is_fitted: bool,
    /// The index of the tileset that the palette shows.
    tileset: usize,
    /// The index of that tileset's Wang set that the terrain brush uses.
    terrain_set: usize,
    /// Which of its terrains, from 1, with 0 for the eraser. With none, the first.
    terrain: Option<u8>,
    /// Whether that terrain was taken up after the stamp, so that lines, shapes and fills use it.
    holds_terrain: bool,
    brush_size: brush::BrushSize,
    /// Whether each cell gets any one of the stamp's tiles.
    is_random: bool,
    /// Changes with each gesture, so that painting at random again gives other tiles.
    seed: u64,
    /// The selected cells. Painting stays inside them.
    region: Option<CellRect>,
    /// A pasted section, which follows the pointer until a click puts it down.
    section: Option<Section>,
    /// The tile layer that was last current.
    layer: Option<LayerKey>,
}

impl Tiles {
    /// Whether the overlay of what collides is on.
    pub fn shows_collision(&self) -> bool {
        self.collision.is_some()
    }

    fn kit(&self, workspace: &Workspace) -> Option<&TileKit> {
        self.kits.get(&workspace.tab()?.id())
    }

    fn kit_mut(&mut self, workspace: &Workspace) -> &mut TileKit {
        self.kits
            .entry(workspace.tab().map(Tab::id).unwrap_or_default())
            .or_default()
    }

    fn toggle_collision(&mut self, _workspace: &mut Workspace) {
        self.collision = self.collision.is_none().then(collision::Overlay::default);
    }
}

impl Feature for Tiles {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        tools::register(registry);
        stored::register(registry);
        blockout::register(registry);
        layers::register(registry);
        palette::register(registry);
        registry.panel(PanelId::RULES, Dock::Right, rules::panel);
        let edit_rules =
            |_: &mut Self, workspace: &mut Workspace| workspace.layout.reveal(PanelId::RULES);
        registry.actions([
            Action::new(ActionId::EDIT_RULES, edit_rules).menu(Menu::Level, 30),
            Action::new(ActionId::SHOW_COLLISION, Self::toggle_collision)
                .menu(Menu::View, 31)
                .shortcut(Modifiers::NONE, Key::C)
                .checked(|tiles, _| tiles.shows_collision()),
        ]);
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        let Broadcast::UseArt(art_use, paths) = message else {
            return;
        };
        let done = match art_use {
            ArtUse::Tilesets => return self.palette.import_all(paths),
            ArtUse::Props => {
                self.palette.search.clear();
                props::add(self.kit_mut(workspace), workspace, paths)
            }
            ArtUse::Backdrops => (workspace.game_folder())
                .copy_in(Asset::Image.folder().as_ref(), paths)
                .map(|copies| layers::backdrop::add(workspace, &copies)),
        };
        done.unwrap_or_else(|error| workspace.notices.error(error));
    }

    fn raw_input(&mut self, workspace: &mut Workspace, events: &mut Vec<Event>) {
        stored::take_keys(self, workspace, events);
        self.palette.board.take_keys(workspace, events);
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.conversion.take_if(|it| it.poll(workspace));
        let place = workspace.tab().map(|tab| (tab.id(), tab.room_id()));
        if std::mem::replace(&mut self.place, place) != place {
            // What was under way was about the other level's layers and tilesets.
            self.layers = layers::Layers::default();
            self.palette.stop_marking();
        }
        self.kit_mut(workspace).follow_room(workspace);
        let current = workspace
            .tab()
            .and_then(|tab| tab.level().layer(tab.layer?));
        if let Some(layer) = current.filter(|layer| layer.tiles().is_some()) {
            self.kit_mut(workspace).layer = Some(layer.key);
        }
        if workspace.tool() != ToolId::SELECT_TILES {
            self.kits.values_mut().for_each(|kit| kit.section = None);
        }
        self.kit_mut(workspace).follow_tool(workspace.tool());
        self.kit_mut(workspace).keep_fitted(workspace);
        let has_tile_tool = chosen_tool::is_chosen(workspace);
        if !std::mem::replace(&mut self.had_tile_tool, has_tile_tool) && has_tile_tool {
            workspace.layout.bring_forward(PanelId::TILESETS);
        }
    }

    fn escape(&mut self, workspace: &mut Workspace) -> bool {
        if self.palette.board.escape() {
            return true;
        }
        let kit = self.kit_mut(workspace);
        let is_deselected = chosen_tool::is_chosen(workspace) && kit.region.take().is_some();
        kit.section.take().is_some() || is_deselected || self.palette.stop_marking()
    }

    fn paste(&mut self, workspace: &mut Workspace, text: &str) -> bool {
        let Some(pasted) = clipboard::paste(workspace, text) else {
            return false;
        };
        let kit = self.kit_mut(workspace);
        kit.follow_numbering(workspace);
        kit.region = None;
        match pasted {
            Pasted::Stamp(stamp) => {
                kit.stamp = stamp;
                workspace.choose_tool(ToolId::STAMP);
            }
            Pasted::Section(section) => {
                kit.section = Some(section);
                workspace.choose_tool(ToolId::SELECT_TILES);
            }
        }
        true
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if let Some((overlay, level)) = self.collision.as_mut().zip(workspace.level()) {
            overlay.draw(level, canvas);
        }
        if let Some(kit) = self
            .kit(workspace)
            .filter(|_| chosen_tool::is_chosen(workspace))
            && let Some((region, target)) = kit.region.zip(TileLayer::find(kit, workspace))
        {
            let bounds = target.bounds(region);
            let [a, b, c, d] = bounds.corners();
            let rect = canvas.screen_rect(bounds).intersect(canvas.rect);
            canvas
                .painter
                .rect_filled(rect, 0, theme::ACCENT.gamma_multiply(0.14));
            canvas.dashed(&[a, b, c, d, a], (1.5, theme::ACCENT).into());
        }
    }

    fn inspect(&mut self, workspace: &mut Workspace, subject: Subject, ui: &mut Ui) {
        if let Subject::Layer(key) = subject {
            self.layers.inspect(workspace, key, ui);
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.layers.dialogs(workspace, ctx);
        palette::dialogs(self, workspace, ctx);
    }

    fn tab_closed(&mut self, tab: TabId) {
        self.kits.remove(&tab);
    }
}
