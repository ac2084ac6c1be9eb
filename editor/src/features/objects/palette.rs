//! The Objects panel: everything that the Place tool can put on a map.

use egui::accesskit::Role as WidgetRole;
use egui::{
    Align2, Color32, FontId, Rect, Response, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use jumpline_game::view::LevelView;
use jumpline_level::document::Gid;
use jumpline_level::level::{Level, TilesetSlot};

use super::saved::SavedSelections;
use crate::classes::{CLASSES, Class};
use crate::ids::ToolId;
use crate::theme::{self, Icon};
use crate::workspace::Workspace;
use crate::{Host, widgets};

const CARD: Vec2 = vec2(68.0, 50.0);
const GAP: f32 = 4.0;

/// Something to place.
#[derive(Clone, PartialEq)]
pub(super) enum Item {
    Class(&'static Class),
    /// A tile of the current level that has a class, as a tile object.
    Tile(Gid),
    /// The saved selection with this name.
    Saved(String),
}

pub(super) struct ObjectPalette {
    pub(super) item: Item,
    pub(super) saved: SavedSelections,
    sprites: Sprites,
    view: LevelView,
}

/// The first tile of each object class in each of a level's tilesets.
#[derive(Default)]
struct Sprites {
    tilesets: Vec<TilesetSlot>,
    found: Vec<(Gid, &'static Class)>,
}

impl Sprites {
    fn follow(&mut self, level: &Level, classes: &[&'static Class]) {
        let same = |(a, b): (&TilesetSlot, &TilesetSlot)| {
            a.first_gid == b.first_gid && a.tileset.is_same(&b.tileset)
        };
        if self.tilesets.len() == level.tilesets().len()
            && self.tilesets.iter().zip(level.tilesets()).all(same)
        {
            return;
        }
        self.tilesets = level.tilesets().to_vec();
        self.found.clear();
        for TilesetSlot { tileset, .. } in level.tilesets() {
            let mut wanted: Vec<_> = classes
                .iter()
                .copied()
                .filter(|class| !class.name.is_empty())
                .collect();
            wanted.dedup_by_key(|class| class.name);
            for tile in tileset.ids().filter_map(|id| tileset.tile(id)) {
                if let Some(index) = wanted
                    .iter()
                    .position(|class| class.name.eq_ignore_ascii_case(tile.class()))
                    && let Some(gid) = level.gid(&tile)
                {
                    self.found.push((gid, wanted.remove(index)));
                }
            }
        }
    }
}

impl ObjectPalette {
    pub(super) fn new(host: &Host) -> Self {
        Self {
            item: Item::Class(&CLASSES[2]),
            saved: SavedSelections::load(host),
            sprites: Sprites::default(),
            view: LevelView::default(),
        }
    }

    /// The class of the current item, unless it is a saved selection or a tile of another level.
    pub(super) fn class(&self) -> Option<&'static Class> {
        match self.item {
            Item::Class(class) => Some(class),
            Item::Tile(gid) => self
                .sprites
                .found
                .iter()
                .find(|(own, _)| *own == gid)
                .map(|&(_, class)| class),
            Item::Saved(_) => None,
        }
    }

    /// Catches up with the current level's tilesets.
    pub(super) fn follow(&mut self, level: &Level, classes: &[&'static Class]) {
        self.sprites.follow(level, classes);
    }

    pub(super) fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some(level) = workspace.level().cloned() else {
            return;
        };
        let current = (workspace.tool() == ToolId::PLACE).then(|| self.item.clone());
        let mut chosen = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let classes = workspace
                .classes
                .iter()
                .map(|&class| (Item::Class(class), class));
            chosen = cards(ui, &mut self.view, &level, classes, current.as_ref());
            if !self.sprites.found.is_empty() {
                widgets::section(ui, "With this level's art", |ui| {
                    let sprites = self
                        .sprites
                        .found
                        .iter()
                        .map(|&(gid, class)| (Item::Tile(gid), class));
                    chosen = chosen.take().or(cards(
                        ui,
                        &mut self.view,
                        &level,
                        sprites,
                        current.as_ref(),
                    ));
                });
            }
            widgets::section(ui, "Saved selections", |ui| {
                chosen = chosen
                    .take()
                    .or(self.saved_rows(workspace, ui, current.as_ref()))
            });
        });
        if let Some(item) = chosen {
            self.item = item;
            workspace.choose_tool(ToolId::PLACE);
        }
    }

    fn saved_rows(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        current: Option<&Item>,
    ) -> Option<Item> {
        let (mut chosen, mut unwanted) = (None, None);
        for name in self.saved.names() {
            let item = Item::Saved(name.clone());
            let row = widgets::row(ui, Icon::Bookmark, name, current == Some(&item));
            row.context_menu(|ui| {
                if ui.button("Remove from the palette").clicked() {
                    unwanted = Some(name.clone());
                }
            });
            chosen = chosen.or(row.clicked().then_some(item));
        }
        if let Some(Err(error)) = unwanted.map(|name| self.saved.remove(&name)) {
            workspace.notices.error(error);
        }
        let add = egui::Button::new(format!("{}  Save selection…", Icon::BookmarkPlus.unicode()));
        let add = ui
            .add_enabled(workspace.has_selection(), add)
            .accessible_name("Save selection");
        if add
            .on_disabled_hover_text("Select some objects first")
            .clicked()
        {
            self.saved.begin(workspace);
        }
        chosen
    }
}

/// Lays cards out in as many columns as fit. Gives the item that was clicked.
fn cards(
    ui: &mut Ui,
    view: &mut LevelView,
    level: &Level,
    items: impl Iterator<Item = (Item, &'static Class)>,
    current: Option<&Item>,
) -> Option<Item> {
    let width = ui.available_width();
    let columns = ((width + GAP) / (CARD.x + GAP)).floor().max(1.0);
    let size = vec2(((width + GAP) / columns - GAP).floor(), CARD.y);
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (item, class) in items.filter(|(_, class)| class.suits(level)) {
            let name = match item {
                Item::Tile(_) => format!("Place {} tile", class.label),
                _ => format!("Place {}", class.label),
            };
            let card = card(ui, size, class, &name, current == Some(&item));
            let picture =
                Rect::from_center_size(card.rect.center() - vec2(0.0, 7.0), Vec2::splat(26.0));
            if let Item::Tile(gid) = item {
                view.paint_tile(ui.painter(), picture, level, gid, Color32::WHITE);
            } else {
                let (icon, font) = (class.icon.unicode(), FontId::proportional(19.0));
                ui.painter().text(
                    picture.center(),
                    Align2::CENTER_CENTER,
                    icon,
                    font,
                    theme::role_color(class.role),
                );
            }
            if card.clicked() {
                chosen = Some(item);
            }
        }
    });
    chosen
}

fn card(ui: &mut Ui, size: Vec2, class: &Class, name: &str, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetRole::Button, true, selected, name));
    let fill = match (selected, response.hovered() || response.has_focus()) {
        (true, _) => theme::SELECTED,
        (false, true) => theme::HOVERED,
        (false, false) => theme::RAISED.gamma_multiply(0.6),
    };
    ui.painter().rect_filled(rect, 5, fill);
    let caption = rect.center_bottom() - vec2(0.0, 4.0);
    ui.painter().text(
        caption,
        Align2::CENTER_BOTTOM,
        class.label,
        FontId::proportional(11.5),
        theme::TEXT,
    );
    response.on_hover_text(class.help)
}
