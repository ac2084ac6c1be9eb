//! The overlay of what collides, and why.

use egui::{Align2, Color32, FontId, Mesh, Rect, Shape, Stroke, vec2};
use jumpline_level::document::{ChunkPos, LayerKey};
use jumpline_level::level::{Bounds, Collider, Level, Outline, Role};
use rustc_hash::FxHashMap;

use super::TileLayer;
use crate::canvas::Canvas;
use crate::classes::role_icon;
use crate::{Point, theme};

/// Below this many points to a tile, edges and icons would only be noise.
const DETAIL_SIZE: f64 = 6.0;
/// More chunks in view would take longer than a frame.
const MOST_CHUNKS: usize = 1024;
/// So would a level of more objects than this, from so far that a tile is under `FAR_SIZE` points.
const MOST_OBJECTS: usize = 10_000;
const FAR_SIZE: f64 = 2.0;

#[derive(Default)]
pub(super) struct Overlay {
    level: Option<Level>,
    /// The merged colliders of the chunks that have been in view.
    chunks: FxHashMap<(LayerKey, ChunkPos), Vec<Collider>>,
}

impl Overlay {
    pub(super) fn draw(&mut self, level: &Level, canvas: &Canvas<'_>) {
        self.follow(level);
        let view = canvas.visible();
        let tile_size = level.tile_size()[1] * canvas.camera.zoom;
        let in_view = Vec::from_iter(chunks_in(level, view).take(MOST_CHUNKS + 1));
        if in_view.len() > MOST_CHUNKS
            || tile_size < FAR_SIZE && level.objects().nth(MOST_OBJECTS).is_some()
        {
            canvas.tag(
                canvas.rect.center_top() + vec2(0.0, 24.0),
                "Zoom in to see what collides",
            );
            return;
        }
        for &(layer, chunk) in &in_view {
            self.chunks
                .entry((layer, chunk))
                .or_insert_with(|| merged(level, layer, chunk));
        }
        // In play, a mover is not where it is drawn.
        let objects = level
            .objects_in(view)
            .into_iter()
            .filter(|object| !canvas.playing || level.travel(object).is_none());
        let of_objects: Vec<_> = objects
            .flat_map(|object| level.object_colliders(object))
            .collect();
        let colliders = in_view
            .iter()
            .filter_map(|key| self.chunks.get(key))
            .flatten()
            .chain(&of_objects);

        let is_detailed = tile_size >= DETAIL_SIZE;
        let opacity = if is_detailed { 0.4 } else { 0.8 };
        let (mut fills, mut details) = (Mesh::default(), Vec::new());
        for collider in colliders.filter(|collider| collider.outline.bounds().intersects(view)) {
            let color = theme::role_color(collider.role).gamma_multiply(opacity);
            fill(&collider.outline, color, canvas, &mut fills);
            if is_detailed || matches!(collider.outline, Outline::Polyline(_)) {
                details.push(collider);
            }
        }
        if !canvas.playing {
            canvas
                .painter
                .rect_filled(canvas.rect, 0, Color32::from_black_alpha(150));
        }
        canvas.painter.add(fills);
        details
            .into_iter()
            .for_each(|collider| outline(collider, canvas));
        if !canvas.playing {
            legend(level, canvas);
            if let Some(pointer) = canvas.pointer
                && let Some(text) = explain(level, pointer)
            {
                canvas.tag(canvas.to_screen(pointer) - vec2(0.0, 30.0), text);
            }
        }
    }

    /// Forgets the chunks that differ in `level`.
    fn follow(&mut self, level: &Level) {
        let old = self.level.replace(level.clone());
        match old.map(|old| level.changes_since(&old)) {
            Some(changes) if !changes.everything => {
                for key in &changes.chunks {
                    self.chunks.remove(key);
                }
            }
            _ => self.chunks.clear(),
        }
    }
}

/// The chunks whose tiles may reach into `view`.
fn chunks_in(level: &Level, view: Bounds) -> impl Iterator<Item = (LayerKey, ChunkPos)> {
    let view = view.expanded(level.tile_overhang());
    let of_layer = move |layer| {
        let target = TileLayer::of(layer, level, None)?;
        let [first, last] = [view.min, view.max].map(|corner| {
            let [x, y] = target.cell_at(corner);
            ChunkPos::of_cell(x, y)
        });
        let is_inside = move |at: &ChunkPos| {
            (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y)
        };
        let places = layer.tiles()?.chunks().map(|(at, _)| at);
        Some(places.filter(is_inside).map(move |at| (layer.key, at)))
    };
    level.layers().iter().filter_map(of_layer).flatten()
}

/// A chunk's colliders, with rectangles joined along rows and then down columns.
fn merged(level: &Level, layer: LayerKey, chunk: ChunkPos) -> Vec<Collider> {
    let mut rows: Vec<Collider> = Vec::new();
    level.chunk_colliders(layer, chunk, |_, collider| {
        if !rows
            .last_mut()
            .is_some_and(|last| absorb(last, &collider, 0))
        {
            rows.push(collider);
        }
    });
    rows.sort_by(|a, b| a.outline.bounds().min[0].total_cmp(&b.outline.bounds().min[0]));
    // Every row of one-way tiles is a floor of its own.
    rows.dedup_by(|below, above| above.role != Role::OneWay && absorb(above, below, 1));
    rows
}

/// Grows `collider` over `next`, if that continues it along `axis`.
fn absorb(collider: &mut Collider, next: &Collider, axis: usize) -> bool {
    let (Outline::Rect(own), Outline::Rect(other)) = (&mut collider.outline, &next.outline) else {
        return false;
    };
    let across = |bounds: &Bounds| [bounds.min[1 - axis], bounds.max[1 - axis]];
    let continues = collider.role == next.role
        && own.max[axis] == other.min[axis]
        && across(own) == across(other);
    if continues {
        own.max[axis] = other.max[axis];
    }
    continues
}

pub(super) fn fill(outline: &Outline, color: Color32, canvas: &Canvas<'_>, mesh: &mut Mesh) {
    match outline {
        Outline::Rect(bounds) => mesh.add_colored_rect(canvas.screen_rect(*bounds), color),
        Outline::Polygon(points) if is_convex(points) => {
            let first = mesh.vertices.len() as u32;
            points
                .iter()
                .for_each(|point| mesh.colored_vertex(canvas.to_screen(*point), color));
            (2..points.len() as u32)
                .for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
        }
        _ => {}
    }
}

fn is_convex(points: &[Point]) -> bool {
    let turn = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|step| points[(index + step) % points.len()]);
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    };
    let mut corners = 0..points.len();
    corners.clone().all(|index| turn(index) >= 0.0) || corners.all(|index| turn(index) <= 0.0)
}

/// Roles differ by more than colour: a one-way shows only its top, and a trigger has an icon.
fn outline(collider: &Collider, canvas: &Canvas<'_>) {
    let color = theme::role_color(collider.role).lerp_to_gamma(Color32::WHITE, 0.25);
    match (&collider.outline, collider.role) {
        (Outline::Rect(bounds), Role::OneWay) => {
            canvas.line(&bounds.corners()[..2], Stroke::new(3.0, color));
        }
        (Outline::Polyline(points), Role::OneWay) => canvas.dashed(points, Stroke::new(3.0, color)),
        (Outline::Polyline(points), _) => canvas.line(points, Stroke::new(2.5, color)),
        (outline, _) => canvas.outline(outline, Stroke::new(1.0, color)),
    }
    let rect = canvas
        .screen_rect(collider.outline.bounds())
        .intersect(canvas.rect);
    if collider.role != Role::Solid && rect.size().min_elem() >= 14.0 {
        let icon = role_icon(collider.role);
        theme::paint_icon(canvas.painter, rect.center(), icon, 12.0, Color32::WHITE);
    }
}

fn legend(level: &Level, canvas: &Canvas<'_>) {
    let mut counts = level.counts();
    counts.retain(|role, _| role.is_tangible());
    let mut lines = Vec::from_iter(counts.into_iter().map(|(role, count)| {
        let text = format!("{}  {} {count}", role_icon(role).unicode(), role.label());
        (text, theme::role_color(role))
    }));
    if lines.is_empty() {
        lines.push((
            "Nothing collides. Give a layer a role.".into(),
            theme::WARNING,
        ));
    }
    let (backing, mut covered) = (canvas.painter.add(Shape::Noop), Rect::NOTHING);
    let mut at = canvas.rect.min + vec2(18.0, 16.0);
    for (text, color) in lines {
        let font = FontId::proportional(12.0);
        covered |= canvas.painter.text(at, Align2::LEFT_TOP, text, font, color);
        at.y += 17.0;
    }
    let chip = Shape::rect_filled(
        covered.expand2(vec2(8.0, 6.0)),
        theme::RADIUS,
        Color32::from_black_alpha(205),
    );
    canvas.painter.set(backing, chip);
}

/// The role of what is at `point`, and the reason: the topmost thing that collides, or else the topmost.
fn explain(level: &Level, point: Point) -> Option<String> {
    let cells = level.layers().iter().filter_map(|layer| {
        let target = TileLayer::of(layer, level, None)?;
        let gid = Some(target.get(target.cell_at(point))).filter(|gid| !gid.is_empty())?;
        let verdict = level.cell_role(layer.key, gid);
        Some((verdict.role, verdict.reason))
    });
    let near = level.objects_in(Bounds::between(point, point).expanded(3.0));
    let objects = near
        .iter()
        .filter(|object| object.outline.contains(point, 3.0));
    let all = cells.chain(objects.map(|object| (object.role, object.reason.clone())));
    let (role, reason) = all.max_by_key(|(role, _)| role.is_tangible())?;
    Some(format!("{}: {reason}", role.label()))
}
