//! The list of a sprite's animations, each with the state that it shows.

use egui::accesskit::Role;
use egui::{Button, RichText, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use jumpline_level::edit::TilesetEdit;
use jumpline_level::level::Tile;

use super::art::holders;
use super::frames::paint_fitted;
use super::shown::{Shown, SpriteWindow};
use crate::names::numbered;
use crate::theme::{self, Icon};
use crate::widgets::{self, Offer};
use crate::workspace::Workspace;

const ROW: f32 = 36.0;

pub(super) fn show(
    ui: &mut Ui,
    window: &mut SpriteWindow,
    workspace: &mut Workspace,
    shown: &Shown<'_>,
) {
    ui.horizontal(|ui| {
        ui.weak("Animations");
        if widgets::icon_button(ui, Icon::Plus, "Add an animation").clicked() {
            add(window, workspace, shown);
        }
    });
    let all = Vec::from_iter(holders(shown.sprite));
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, ROW, all.len(), |ui, rows| {
            for animation in &all[rows] {
                ui.push_id(animation.id(), |ui| {
                    row(ui, window, workspace, shown, animation)
                });
            }
        });
}

fn row(
    ui: &mut Ui,
    window: &mut SpriteWindow,
    workspace: &mut Workspace,
    shown: &Shown<'_>,
    animation: &Tile,
) {
    let name = animation.class();
    let is_chosen = shown.animation.as_ref().map(Tile::id) == Some(animation.id());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_chosen, format!("Show {name}"))
    });
    if is_chosen || response.hovered() {
        let fill = if is_chosen {
            theme::SELECTED
        } else {
            theme::RAISED
        };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
    let (picture, rest) = rect.split_left_right_at_x(rect.left() + ROW + 8.0);
    paint_fitted(
        &mut window.view,
        ui,
        picture.shrink2(vec2(6.0, 2.0)),
        &animation.at_time(shown.millis),
    );
    let rest = rest.shrink2(vec2(6.0, (ROW - theme::ROW_HEIGHT) / 2.0));
    let color = shown
        .cast
        .state(name)
        .map_or(theme::TEXT_DIM, |_| theme::TEXT);
    let button = Button::new(RichText::new(name).color(color))
        .right_text(Icon::ChevronDown.unicode().to_string())
        .truncate();
    let button = ui
        .new_child(UiBuilder::new().max_rect(rest))
        .add_sized(rest.size(), button);
    let button = button.accessible_name(format!("State of {name}"));
    if response.clicked() || button.clicked() {
        window.chosen = Some(animation.id());
    }
    let offers = || {
        let offers = shown.cast.states().iter().map(|state| Offer {
            value: state.name,
            label: state.name.into(),
            group: String::new(),
            help: state.help.into(),
        });
        offers.collect()
    };
    if let Some(state) = widgets::pick(&button, offers) {
        let edits = shown.edits(naming(shown, animation, state));
        workspace.edit(&format!("Show {name} as {state}"), edits);
    }
}

/// An animation that had the name gives it up.
fn naming(shown: &Shown<'_>, animation: &Tile, name: &str) -> Vec<TilesetEdit> {
    let rival = shown
        .sprite
        .animation(name)
        .filter(|it| it.id() != animation.id());
    let names = rival.map(|it| (it.id(), unused_name(shown, "unused")));
    let names = names.into_iter().chain([(animation.id(), name.to_owned())]);
    names
        .map(|(tile, class)| TilesetEdit::SetTileClass { tile, class })
        .collect()
}

fn unused_name(shown: &Shown<'_>, stem: &str) -> String {
    let free = numbered(stem, ' ').find(|name| shown.sprite.animation(name).is_none());
    free.unwrap_or_default()
}

fn add(window: &mut SpriteWindow, workspace: &mut Workspace, shown: &Shown<'_>) {
    let mut tiles = shown.sprite.ids().filter_map(|id| shown.sprite.tile(id));
    let Some(free) = tiles.find(|it| it.class().is_empty() && it.frames().is_empty()) else {
        return (workspace.notices).warn("A sprite cannot have more animations than frames.");
    };
    let edits = shown.edits(naming(shown, &free, &unused_name(shown, "new")));
    workspace.edit("Add an animation", edits);
    window.chosen = Some(free.id());
}
