//! The Objects panel: everything that the Place tool can put on a map.

use std::sync::Arc;

use egui::accesskit::Role as WidgetRole;
use egui::{
    Align2, Color32, FontId, Painter, Rect, Response, RichText, ScrollArea, Sense, TextEdit,
    TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, vec2,
};
use jumpline_game::view::LevelView;
use jumpline_level::document::Gid;
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Level, Mode, TilesetSlot};

use super::saved::SavedSelections;
use crate::classes::{self, Class, role_icon};
use crate::ids::ToolId;
use crate::theme::{self, Icon};
use crate::workspace::{Broadcast, Workspace};
use crate::{Host, widgets};

const CARD: Vec2 = vec2(68.0, 50.0);
const GAP: f32 = 4.0;

/// Something to place.
#[derive(Clone, PartialEq)]
pub(super) enum Item {
    /// The class with this label.
    Class(String),
    /// A tile of the current level that has a class, as a tile object.
    Tile(Gid),
    /// The saved selection with this name.
    Saved(String),
}

pub(super) struct ObjectPalette {
    pub(super) item: Item,
    pub(super) saved: SavedSelections,
    search: String,
    cards: Cards,
    view: LevelView,
}

/// Each class, followed by the first tile that has it in each of a level's tilesets.
#[derive(Default)]
struct Cards {
    mode: Option<Mode>,
    kinds: Vec<Arc<Kind>>,
    tilesets: Vec<TilesetSlot>,
    all: Vec<(Item, Class)>,
}

impl Cards {
    fn follow(&mut self, level: &Level, plain: &[&Class]) {
        let same = |(a, b): (&TilesetSlot, &TilesetSlot)| {
            a.first_gid == b.first_gid && a.tileset.is_same(&b.tileset)
        };
        if self.mode == Some(level.mode())
            && self.kinds.iter().eq(level.kinds().offered())
            && self.tilesets.len() == level.tilesets().len()
            && self.tilesets.iter().zip(level.tilesets()).all(same)
        {
            return;
        }
        *self = Self {
            mode: Some(level.mode()),
            kinds: level.kinds().offered().cloned().collect(),
            tilesets: level.tilesets().to_vec(),
            all: Vec::new(),
        };
        for class in classes::offered(level, plain) {
            let item = Item::Class(class.label.to_string());
            // With no mark, a tile that is called a door is some other engine's.
            let is_known = class.kind.is_none() || level.kinds().get(&class.name).is_some();
            let is_first = self.all.iter().all(|(_, other)| other.name != class.name);
            let tile = |slot: &TilesetSlot| {
                let mut tiles = slot.tileset.described_tiles();
                let tile = tiles.find(|tile| class.name.eq_ignore_ascii_case(tile.class()))?;
                level.gid(&tile).map(Item::Tile)
            };
            let has_tiles = is_known && is_first && !class.name.is_empty();
            let tiles = level
                .tilesets()
                .iter()
                .filter(|_| has_tiles)
                .filter_map(tile);
            let items = [item].into_iter().chain(tiles);
            self.all.extend(items.map(|item| (item, class.clone())));
        }
    }
}

impl ObjectPalette {
    pub(super) fn new(host: &Host) -> Self {
        Self {
            item: Item::Class("Spawn".into()),
            saved: SavedSelections::load(host),
            search: String::new(),
            cards: Cards::default(),
            view: LevelView::default(),
        }
    }

    /// The class of the current item, unless it is a saved selection or one of another level.
    pub(super) fn class(&self) -> Option<&Class> {
        let mut cards = self.cards.all.iter();
        cards.find_map(|(item, class)| (*item == self.item).then_some(class))
    }

    /// Catches up with the current level's kinds and tilesets.
    pub(super) fn follow(&mut self, level: &Level, classes: &[&'static Class]) {
        // A search must not hide the card of a kind that has just been made.
        if level.kinds().offered().count() > self.cards.kinds.len() {
            self.search.clear();
        }
        self.cards.follow(level, classes);
    }

    pub(super) fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Some(level) = workspace.level().cloned() else {
            return;
        };
        let search = TextEdit::singleline(&mut self.search).hint_text("Search");
        let search = ui.add(search.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)));
        let search = search.accessible_name("Search objects");
        if search.gained_focus() {
            widgets::start_typing(&search, &self.search);
        }
        let is_found = |(_, class): &&(Item, Class)| {
            widgets::is_found(&self.search, &[&class.label, class.group(), &class.help])
        };
        let found = Vec::from_iter(self.cards.all.iter().filter(is_found).cloned());
        let current = (workspace.tool() == ToolId::PLACE).then(|| self.item.clone());
        let mut chosen = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let has_saved = self.saved.names().next().is_some();
            if has_saved {
                chosen = self.saved_section(workspace, ui, current.as_ref());
            }
            for group in found.chunk_by(|a, b| a.1.group() == b.1.group()) {
                let title = group[0].1.group();
                if search.changed() {
                    widgets::unfold(ui, title);
                }
                widgets::section(ui, title, |ui| {
                    let view = &mut self.view;
                    let clicked = cards(ui, view, workspace, &level, group, current.as_ref());
                    chosen = chosen.take().or(clicked);
                });
            }
            if found.is_empty() {
                widgets::note(ui, "No card has those words.");
            }
            if !has_saved {
                self.saved_section(workspace, ui, None);
            }
        });
        if let Some(item) = chosen {
            self.item = item;
            workspace.choose_tool(ToolId::PLACE);
        }
    }

    fn saved_section(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        current: Option<&Item>,
    ) -> Option<Item> {
        let mut chosen = None;
        widgets::section(ui, "Saved selections", |ui| {
            chosen = self.saved_rows(workspace, ui, current)
        });
        chosen
    }

    fn saved_rows(
        &mut self,
        workspace: &mut Workspace,
        ui: &mut Ui,
        current: Option<&Item>,
    ) -> Option<Item> {
        let (mut chosen, mut unwanted) = (None, None);
        let is_found = |name: &&String| widgets::is_found(&self.search, &[name]);
        for name in self.saved.names().filter(is_found) {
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
    workspace: &mut Workspace,
    level: &Level,
    items: &[(Item, Class)],
    current: Option<&Item>,
) -> Option<Item> {
    let width = ui.available_width();
    let columns = ((width + GAP) / (CARD.x + GAP)).floor().max(1.0);
    let size = vec2(((width + GAP) / columns - GAP).floor(), CARD.y);
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for (item, class) in items {
            let name = match item {
                Item::Tile(_) => format!("Place {} tile", class.label),
                _ => format!("Place {}", class.label),
            };
            let card = card(ui, size, class, &name, current == Some(item));
            if ui.is_rect_visible(card.rect) {
                let middle = card.rect.center() - vec2(0.0, 7.0);
                // A wide thing is cut short, so that its pattern can be made out.
                let shape = vec2(
                    class.size[0].min(2.0 * class.size[1]) as f32,
                    class.size[1] as f32,
                );
                let shape = shape * (vec2(40.0, 26.0) / shape).min_elem();
                let picture = match (item, &class.kind) {
                    (Item::Class(_), Some(_)) => shape.round(),
                    _ => Vec2::splat(26.0),
                };
                let picture = Rect::from_center_size(middle, picture);
                paint(view, ui.painter(), picture, level, item, class);
            }
            if let Some(kind) = &class.kind {
                card.context_menu(|ui| {
                    if ui.button("Edit Kind").clicked() {
                        workspace.broadcast(Broadcast::EditKind(kind.name.clone()));
                    }
                });
            }
            if card.clicked() {
                chosen = Some(item.clone());
            }
        }
    });
    chosen
}

/// Paints an item as the game would, or else its role's icon.
pub(super) fn paint(
    view: &mut LevelView,
    painter: &Painter,
    rect: Rect,
    level: &Level,
    item: &Item,
    class: &Class,
) {
    match (item, &class.kind) {
        (Item::Tile(gid), _) => view.paint_tile(painter, rect, level, *gid, Color32::WHITE),
        (_, Some(kind)) => view.paint_kind(painter, rect, level, kind),
        _ => {
            let size = (rect.size().min_elem() * 0.72).round().clamp(8.0, 24.0);
            let (icon, font) = (role_icon(class.role).unicode(), FontId::proportional(size));
            let color = theme::role_color(class.role);
            painter.text(rect.center(), Align2::CENTER_CENTER, icon, font, color);
        }
    }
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
    let label = WidgetText::from(RichText::new(&*class.label).size(11.5));
    let label = label.into_galley(
        ui,
        Some(TextWrapMode::Truncate),
        size.x - 4.0,
        TextStyle::Body,
    );
    let place =
        Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 4.0), label.size());
    ui.painter().galley(place.min, label, theme::TEXT);
    response.on_hover_ui(|ui| {
        ui.strong(&*class.label);
        if !class.help.is_empty() {
            ui.label(&*class.help);
        }
    })
}
