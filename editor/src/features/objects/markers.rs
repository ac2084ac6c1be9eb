//! Draws what the game does not show: spawns, paths, bare shapes and the selection.

use egui::{Align2, Color32, FontId, Shape, Stroke, StrokeKind, Vec2, vec2};
use jumpline_level::level::{Bounds, Outline, ResolvedObject, Role};

use crate::canvas::Canvas;
use crate::classes::role_icon;
use crate::geometry::{standing_at, sum};
use crate::theme;
use crate::workspace::Tab;

/// Of a larger selection, only what is in view is looked at.
const MOST_OUTLINED: usize = 2000;

/// The box that stands for a point object: the player's for a spawn, and a tile's otherwise.
pub(super) fn marker_box(tab: &Tab, object: &ResolvedObject) -> Bounds {
    let tile = tab.level().tile_size();
    match (&object.outline, object.role) {
        (_, Role::Spawn) => standing_at(object.feet(), player_size(tab)),
        (Outline::Point(point), Role::None) => Bounds {
            min: *point,
            max: *point,
        }
        .expanded(tile[1] / 8.0),
        (Outline::Point(point), _) => standing_at(*point, tile),
        _ => object.bounds,
    }
}

pub(super) fn player_size(tab: &Tab) -> [f64; 2] {
    match tab.stage() {
        Some(stage) => stage.settings().movement.size().px(),
        None => tab.level().tile_size(),
    }
}

pub(super) fn draw_markers(canvas: &Canvas<'_>, tab: &Tab) {
    let level = tab.level();
    let shown =
        |object: &&ResolvedObject| level.layer(object.layer).is_some_and(|layer| layer.visible);
    if !canvas.shows_specks(level) {
        for object in tab
            .objects_shown_in(canvas.visible())
            .into_iter()
            .filter(shown)
        {
            draw_marker(canvas, tab, object);
        }
    }
    for spawn in level.objects_with(Role::Spawn).filter(shown) {
        draw_spawn(canvas, tab, spawn);
    }
}

fn draw_marker(canvas: &Canvas<'_>, tab: &Tab, object: &ResolvedObject) {
    let color = theme::role_color(object.role);
    let unseen_in_game = !object.visible
        || (object.gid.is_none() && (object.role == Role::None || object.reason.is_foreign()));
    match object.role {
        Role::Path => {
            let mut points = shown_outline(tab, object).points();
            if matches!(object.outline, Outline::Polygon(_)) {
                points.extend(points.first().copied());
            }
            canvas.dashed(&points, Stroke::new(1.5, color));
            for &point in &points {
                canvas
                    .painter
                    .circle_filled(canvas.to_screen(point), 2.5, color);
            }
        }
        _ if unseen_in_game => {
            let stroke = Stroke::new(1.0, color.gamma_multiply(0.8));
            match tab.displacement(object.key) {
                [0.0, 0.0] => canvas.outline(&object.outline, stroke),
                _ => draw_outline(canvas, tab, object, stroke),
            }
            let caption = if object.name.is_empty() {
                &object.class
            } else {
                &object.name
            };
            if object.role == Role::None
                && !caption.is_empty()
                && canvas.camera.zoom * tab.level().tile_size()[1] >= 16.0
            {
                let at = canvas.to_screen(sum(object.bounds.min, tab.displacement(object.key)))
                    - vec2(0.0, 3.0);
                let (painter, font) = (canvas.painter, FontId::proportional(11.0));
                let plate = painter.add(Shape::Noop);
                let text = painter.text(at, Align2::LEFT_BOTTOM, caption, font, theme::TEXT);
                let fill = Color32::from_black_alpha(150);
                painter.set(
                    plate,
                    Shape::rect_filled(text.expand2(vec2(3.0, 1.0)), 2, fill),
                );
            }
        }
        _ => {}
    }
}

fn draw_spawn(canvas: &Canvas<'_>, tab: &Tab, spawn: &ResolvedObject) {
    let body = canvas.screen_rect(marker_box(tab, spawn).translated(tab.drift(spawn.layer)));
    let body = body.expand2((Vec2::splat(6.0) - body.size()).max(Vec2::ZERO) / 2.0);
    if !canvas.rect.intersects(body) {
        return;
    }
    let fill = theme::BACKDROP
        .lerp_to_gamma(theme::GOOD, 0.25)
        .gamma_multiply(0.8);
    canvas
        .painter
        .rect(body, 3, fill, (1.5, theme::GOOD), StrokeKind::Inside);
    let size = (body.size().min_elem() * 0.85).round().min(32.0);
    if size >= 8.0 {
        let icon = role_icon(Role::Spawn).unicode();
        canvas.painter.text(
            body.center(),
            Align2::CENTER_CENTER,
            icon,
            FontId::proportional(size),
            theme::GOOD,
        );
    }
}

/// An object's edge where the canvas shows it, or that of the marker which stands for it.
fn shown_outline(tab: &Tab, object: &ResolvedObject) -> Outline {
    let displacement = tab.displacement(object.key);
    let displaced = |&point| sum(point, displacement);
    match &object.outline {
        Outline::Polygon(points) => Outline::Polygon(points.iter().map(displaced).collect()),
        Outline::Polyline(points) => Outline::Polyline(points.iter().map(displaced).collect()),
        Outline::Point(_) => Outline::Rect(marker_box(tab, object).translated(displacement)),
        other => Outline::Rect(other.bounds().translated(displacement)),
    }
}

pub(super) fn draw_outline(
    canvas: &Canvas<'_>,
    tab: &Tab,
    object: &ResolvedObject,
    stroke: Stroke,
) {
    canvas.outline(&shown_outline(tab, object), stroke);
}

/// Outlines the selected objects, or tints their box where they are too many to make out.
pub(crate) fn draw_selection(canvas: &Canvas<'_>, tab: &Tab) {
    let (level, visible) = (tab.level(), canvas.visible());
    let outline = |objects: &mut dyn Iterator<Item = &ResolvedObject>| {
        let outlines = objects.map(|object| shown_outline(tab, object));
        canvas.outlines(outlines, Stroke::new(1.5, theme::ACCENT));
    };
    if tab.selection.len() <= MOST_OUTLINED {
        outline(&mut tab.selected());
    } else if !canvas.shows_specks(level) {
        let in_view = tab.objects_shown_in(visible).into_iter();
        outline(&mut in_view.filter(|object| tab.selection.contains(object.key)));
    } else if let Some(bounds) = tab.selection_bounds() {
        let tint = theme::ACCENT.gamma_multiply(0.2);
        let rect = canvas.screen_rect(bounds).intersect(canvas.rect);
        canvas.painter.rect_filled(rect, 0, tint);
    }
    draw_turns(canvas, tab);
}

/// Shows where each selected mover will turn.
fn draw_turns(canvas: &Canvas<'_>, tab: &Tab) {
    if tab.selection.len() > 16 || canvas.playing {
        return;
    }
    let selected = tab.selected();
    for (object, travel) in
        selected.filter_map(|object| Some((object, tab.level().travel(object)?)))
    {
        let stroke = Stroke::new(1.0, theme::VIOLET.gamma_multiply(0.7));
        let here = tab.displacement(object.key);
        for &offset in travel.offsets.iter().filter(|&&turn| turn != here).take(64) {
            let corners = Outline::Rect(object.bounds).points();
            let ghost: Vec<_> = corners
                .iter()
                .chain(corners.first())
                .map(|&corner| sum(corner, offset))
                .collect();
            canvas.dashed(&ghost, stroke);
        }
    }
}
