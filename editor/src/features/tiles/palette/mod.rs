//! The Tilesets panel, where tiles are chosen, and the Tile panel, where they are described.

mod animation;
mod board;
mod choosing;
mod custom;
mod cutting;
mod existing;
mod import;
mod library;
mod marks;
mod new_terrain;
mod settings;
mod shapes;
mod sheet;
mod terrain_settings;
mod terrains;
mod tile_panel;
mod users;
mod zoom;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

use egui::{Align, ComboBox, Context, Layout, Popup, TextEdit, Ui};
use jumpline_game::view::LevelView;
use jumpline_level::edit::{Edit, MapEdit, TilesetEdit};
use jumpline_level::level::{Image, Level, Tile, TilesetSlot};

use super::terrain::marks::Marks;
use super::{Stamp, TileKit, Tiles};
use crate::ids::{ActionId, PanelId};
use crate::names::short_name;
use crate::registry::{Action, Dock, Menu, Registrar};
use crate::theme::{BEHIND_ART, Icon, ROW_HEIGHT};
use crate::widgets::{self, action_button, icon_button};
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) struct TilePalette {
    view: LevelView,
    /// The image whose texture `view` holds.
    textured: Option<u64>,
    zoom: zoom::SheetZoom,
    /// The drag over the sheet that is choosing tiles.
    sweep: Option<choosing::Sweep>,
    pub(super) board: board::Board,
    mode: Mode,
    /// The terrain marks of a drag, by tile, until the tileset has them.
    marked: BTreeMap<u32, Marks>,
    library: library::Library,
    /// Narrows a collection to the images whose names have these words.
    pub(super) search: String,
    /// The old and the new name of the tile property that was last renamed.
    renamed: Option<[String; 2]>,
    import: Option<import::Import>,
    /// Files that wait for their turn in the import dialog.
    waiting: VecDeque<PathBuf>,
    /// The index of the tileset that was imported, to show once the level has it.
    imported: Option<usize>,
    settings: Option<settings::Settings>,
    new_terrain: Option<new_terrain::NewTerrain>,
}

/// What a click on a tile does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Choose,
    /// Gives its nearest edge or corner the chosen terrain.
    MarkTerrain,
    /// Adds it to the chosen tile's animation.
    AddFrame,
}

impl TilePalette {
    /// Goes back to choosing tiles. Gives true if clicks did something else.
    pub(super) fn stop_marking(&mut self) -> bool {
        self.marked.clear();
        std::mem::take(&mut self.mode) != Mode::Choose
    }

    pub(super) fn import_all(&mut self, paths: &[PathBuf]) {
        self.waiting.extend(paths.iter().cloned());
    }

    fn toggle(&mut self, mode: Mode) {
        self.mode = if self.mode == mode {
            Mode::Choose
        } else {
            mode
        };
    }
}

/// One of the current level's tilesets, as both panels work on it.
struct Bench<'a> {
    level: &'a Level,
    slot: &'a TilesetSlot,
    kit: &'a mut TileKit,
    palette: &'a mut TilePalette,
    workspace: &'a mut Workspace,
}

impl<'a> Bench<'a> {
    fn new(tiles: &'a mut Tiles, workspace: &'a mut Workspace, level: &'a Level) -> Option<Self> {
        let kit = tiles.kits.entry(workspace.tab()?.id()).or_default();
        kit.tileset = kit.tileset.min(level.tilesets().len().checked_sub(1)?);
        let slot = &level.tilesets()[kit.tileset];
        // A set that has just been made reaches a large map a moment later.
        if !workspace.is_preview_deferred() {
            let last = slot.tileset.terrains().len().saturating_sub(1);
            kit.terrain_set = kit.terrain_set.min(last);
        }
        let palette = &mut tiles.palette;
        let image = slot.tileset.image().map(Image::id);
        if std::mem::replace(&mut palette.textured, image) != image {
            palette.view = LevelView::default();
        }
        Some(Self {
            level,
            slot,
            kit,
            palette,
            workspace,
        })
    }

    fn aimed(&self, changes: impl IntoIterator<Item = TilesetEdit>) -> Vec<Edit> {
        let (map, files) = (self.level.map(), &**self.level.files());
        let aim = |change| Edit::tileset(map, self.kit.tileset, files, change);
        changes.into_iter().filter_map(aim).collect()
    }

    fn edit(&mut self, label: &str, changes: impl IntoIterator<Item = TilesetEdit>) {
        self.workspace.edit(label, self.aimed(changes));
    }

    fn adjust(
        &mut self,
        widget: &egui::Response,
        label: &str,
        changes: impl IntoIterator<Item = TilesetEdit>,
    ) {
        self.workspace.adjust(widget, label, self.aimed(changes));
    }

    fn paint_tile(&mut self, ui: &Ui, rect: egui::Rect, id: u32) {
        let tile = self.slot.tileset.tile(id);
        (self.palette.view).paint_swatch(ui.painter(), rect, self.level, tile);
    }

    /// A square of this side with a tile in it.
    fn swatch(&mut self, ui: &mut Ui, side: f32, id: u32) -> egui::Rect {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        ui.painter().rect_filled(rect, 0, BEHIND_ART);
        self.paint_tile(ui, rect, id);
        rect
    }

    /// Offers the tiles in the columns that the image has gained.
    fn new_columns(&mut self, ui: &mut Ui) {
        const LABEL: &str = "Add the New Columns";
        if self.slot.tileset.new_columns() == 0
            || self.kit.guest.is_some()
            || !ui.button(LABEL).clicked()
        {
            return;
        }
        let index = self.kit.tileset;
        self.kit.fit_tilesets(self.workspace);
        let slots = self.workspace.level().map_or(&[][..], Level::tilesets);
        if slots
            .get(index)
            .is_some_and(|slot| slot.tileset.new_columns() > 0)
        {
            (self.workspace).edit_map(LABEL, [MapEdit::WidenTileset { index }]);
            let slots = self.workspace.level().map_or(&[][..], Level::tilesets);
            let image = |slot: &TilesetSlot| slot.tileset.image().map(Image::id);
            let copy = slots
                .iter()
                .rposition(|slot| image(slot) == image(self.slot));
            self.kit.tileset = copy.unwrap_or(index);
        }
    }
}

impl TileKit {
    /// The stamp's tiles that are in the tileset on show, each once.
    pub(super) fn chosen_tiles(&self, level: &Level) -> Vec<Tile> {
        let Some(slot) = level.tilesets().get(self.tileset) else {
            return Vec::new();
        };
        let tiles = self
            .stamp
            .distinct()
            .iter()
            .filter_map(|gid| level.tile(*gid));
        tiles
            .filter(|tile| tile.tileset().is_same(&slot.tileset))
            .collect()
    }
}

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    registry.panel(PanelId::TILESETS, Dock::LeftBottom, panel);
    registry.panel(PanelId::TILE, Dock::Right, tile_panel::panel);
    registry.panel(PanelId::TILE_SHAPES, Dock::Right, board::panel);
    terrains::register(registry);
    let import = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.palette.import = import::Import::new(workspace, None);
    };
    let edit = |_: &mut Tiles, workspace: &mut Workspace| {
        workspace.layout.reveal(PanelId::TILESETS);
        workspace.layout.reveal(PanelId::TILE);
    };
    let settings = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.palette.settings = settings::Settings::new(tiles.kit_mut(workspace), workspace);
    };
    let has_tileset = |tiles: &Tiles, workspace: &Workspace| {
        let level = tiles
            .kit(workspace)
            .map_or(workspace.level(), |kit| kit.level(workspace));
        level.is_some_and(|level| !level.tilesets().is_empty())
    };
    let has_own_tileset = |tiles: &Tiles, workspace: &Workspace| {
        tiles.kit(workspace).is_none_or(|kit| kit.guest.is_none())
            && workspace
                .level()
                .is_some_and(|level| !level.tilesets().is_empty())
    };
    registry.actions([
        Action::new(ActionId::IMPORT_TILESET, import).menu(Menu::Tile, 30),
        Action::new(ActionId::EDIT_TILE, edit)
            .menu(Menu::Tile, 31)
            .enabled(has_tileset),
        Action::new(ActionId::TILESET_SETTINGS, settings)
            .menu(Menu::Tile, 32)
            .enabled(has_tileset),
        Action::new(ActionId::REMOVE_TILESET, remove)
            .menu(Menu::Tile, 33)
            .enabled(has_own_tileset),
    ]);
}

fn remove(tiles: &mut Tiles, workspace: &mut Workspace) {
    let kit = tiles.kit_mut(workspace);
    let edit = MapEdit::RemoveTileset { index: kit.tileset };
    let label = ActionId::REMOVE_TILESET.label;
    if workspace.edit_map(label, [edit]).is_some() {
        (kit.stamp, kit.tileset) = (Stamp::default(), 0);
        workspace
            .notices
            .info("The tileset and its tiles are removed from this level. Undo brings them back.");
    }
}

pub(super) fn dialogs(tiles: &mut Tiles, workspace: &mut Workspace, ctx: &Context) {
    terrains::dialog(tiles, workspace, ctx);
    tiles
        .palette
        .settings
        .take_if(|it| !it.show(workspace, ctx));
    import_dialog(tiles, workspace, ctx);
    if workspace.is_preview_deferred() {
        return;
    }
    if !ctx.input(|input| input.pointer.any_down()) {
        tiles.palette.marked.clear();
    }
    if let Some(index) = tiles.palette.imported.take() {
        let kit = tiles.kit_mut(workspace);
        kit.follow_numbering(workspace);
        kit.tileset = index;
        workspace.layout.reveal(PanelId::TILESETS);
        ctx.request_repaint();
    }
}

fn import_dialog(tiles: &mut Tiles, workspace: &mut Workspace, ctx: &Context) {
    let palette = &mut tiles.palette;
    if palette.import.is_none()
        && palette.imported.is_none()
        && let Some(path) = palette.waiting.pop_front()
    {
        palette.import = import::Import::new(workspace, Some(path));
        ctx.request_repaint();
    }
    let Some(import) = &mut palette.import else {
        return;
    };
    match import.show(workspace, ctx) {
        import::ImportStep::Open => return,
        import::ImportStep::Cancelled => palette.waiting.clear(),
        import::ImportStep::Added(index) => palette.imported = Some(index),
    }
    palette.import = None;
}

fn panel(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    tiles.kit_mut(workspace).follow_numbering(workspace);
    let is_bare = |it: &Level| it.tilesets().is_empty();
    if tiles
        .kit_mut(workspace)
        .level(workspace)
        .is_some_and(is_bare)
    {
        let others = tiles.palette.library.others(workspace);
        let readable = |tsx: &&PathBuf| workspace.documents().current_tileset(tsx).is_ok();
        if let Some(first) = others.iter().find(readable) {
            tiles.kit_mut(workspace).show_tileset(workspace, first);
        }
    }
    let Some(level) = tiles.kit_mut(workspace).level(workspace).cloned() else {
        return;
    };
    let Some(mut bench) = Bench::new(tiles, workspace, &level) else {
        let words = "Drop a picture of tiles, some props or a Tiled tileset on the window.";
        widgets::empty(ui, Icon::LayoutGrid, words);
        ui.add_space(6.0);
        return ui
            .vertical_centered(|ui| {
                if widgets::primary_button(ui, ActionId::IMPORT_TILESET.label).clicked() {
                    workspace.invoke(ActionId::IMPORT_TILESET);
                }
                if ui.button(ActionId::ADD_ASSETS.label).clicked() {
                    workspace.invoke(ActionId::ADD_ASSETS);
                }
            })
            .inner;
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| bench.header(ui)));
    if bench.slot.tileset.is_missing() {
        return widgets::empty(
            ui,
            Icon::ImageOff,
            "This tileset cannot be read. The Problems panel says why.",
        );
    }
    if bench.slot.tileset.image().is_none() {
        let search = TextEdit::singleline(&mut bench.palette.search).hint_text("Search");
        let search = search
            .desired_width(f32::INFINITY)
            .margin(egui::vec2(6.0, 3.0));
        ui.add(search).accessible_name("Search props");
    }
    bench.new_columns(ui);
    bench.terrain_chips(ui);
    match bench.palette.mode {
        Mode::Choose => {}
        Mode::MarkTerrain => {
            widgets::note(ui, "Drag over edges and corners to mark them. Esc ends.");
        }
        Mode::AddFrame => widgets::note(ui, "Click tiles to add them as frames. Esc ends."),
    }
    bench.sheet(ui);
}

impl Bench<'_> {
    /// Laid out from the right.
    fn header(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        Popup::menu(&icon_button(ui, Icon::Ellipsis, "More tileset actions")).show(|ui| {
            let actions = [
                ActionId::TILESET_SETTINGS,
                ActionId::ADD_ASSETS,
                ActionId::REMOVE_TILESET,
            ];
            crate::shell::menu_entries(ui, self.workspace, &[&actions]);
        });
        action_button(ui, self.workspace, ActionId::EDIT_TILE);
        action_button(ui, self.workspace, ActionId::IMPORT_TILESET);
        self.palette.zoom.buttons(ui);
        let room = egui::vec2(ui.available_width(), ROW_HEIGHT);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            let menu = ComboBox::from_id_salt("tileset")
                .selected_text(self.slot.tileset.name())
                .width(room.x)
                .truncate();
            let menu = menu.show_ui(ui, |ui| self.tileset_entries(ui));
            if menu.response.accessible_name("Tileset").clicked() {
                self.palette.library.forget();
            }
        });
    }

    /// The level's tilesets, and then the rest of the game's.
    fn tileset_entries(&mut self, ui: &mut Ui) {
        let own = self
            .workspace
            .level()
            .map_or(0, |level| level.tilesets().len());
        for (index, slot) in self.level.tilesets().iter().enumerate().take(own) {
            let entry = ui.selectable_value(&mut self.kit.tileset, index, slot.tileset.name());
            if entry.changed() {
                (self.kit.terrain, self.palette.mode) = (None, Mode::Choose);
            }
        }
        let others = self.palette.library.others(self.workspace);
        if !others.is_empty() {
            widgets::note(ui, "NOT YET USED HERE");
        }
        for tsx in others {
            let is_shown = self.slot.tileset.path() == Some(&tsx);
            let entry = ui.selectable_label(is_shown, short_name(&tsx));
            if entry.on_hover_text(tsx.display().to_string()).clicked() {
                self.kit.show_tileset(self.workspace, &tsx);
                self.palette.mode = Mode::Choose;
            }
        }
    }
}
