//! What overlays and tools draw on.

use egui::emath::GuiRounding;
use egui::epaint::Vertex;
use egui::{
    Align2, Color32, FontId, Mesh, Modifiers, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
    vec2,
};
use jumpline_game::draw::{Moment, Viewport};
use jumpline_game::view::{self, LevelView};
use jumpline_level::level::{Bounds, Level, Outline};

use crate::camera::Camera;
use crate::geometry::difference;
use crate::{Point, theme};

/// The canvas during one frame.
pub(crate) struct Canvas<'a> {
    pub(crate) painter: &'a Painter,
    pub(crate) rect: Rect,
    pub(crate) camera: Camera,
    pub(crate) view: &'a mut LevelView,
    /// Where the pointer is on the map, while it is over the canvas or dragging.
    pub(crate) pointer: Option<Point>,
    /// An earlier overlay has a mark or a handle under the pointer, which hints must not cover.
    pub(crate) is_pointer_taken: bool,
    pub(crate) modifiers: Modifiers,
    pub(crate) playing: bool,
}

impl Canvas<'_> {
    pub(crate) fn to_screen(&self, point: Point) -> Pos2 {
        self.camera.to_screen(self.rect, point)
    }

    pub(crate) fn to_world(&self, position: Pos2) -> Point {
        self.camera.to_world(self.rect, position)
    }

    pub(crate) fn screen_rect(&self, bounds: Bounds) -> Rect {
        Rect::from_min_max(self.to_screen(bounds.min), self.to_screen(bounds.max))
    }

    /// The part of the map that is in view.
    pub(crate) fn visible(&self) -> Bounds {
        self.camera.visible(self.rect)
    }

    /// The canvas as a room measures it, given the offset of that room on it.
    pub(crate) fn shifted(&mut self, offset: Point) -> Canvas<'_> {
        Canvas {
            camera: Camera {
                center: difference(self.camera.center, offset),
                ..self.camera
            },
            pointer: self.pointer.map(|at| difference(at, offset)),
            view: self.view,
            ..*self
        }
    }

    /// Whether tiles are so small that markers would be specks, and there would be thousands.
    pub(crate) fn shows_specks(&self, level: &Level) -> bool {
        const SMALLEST_TILE: f64 = 6.0;
        level.tile_size()[1] * self.camera.zoom < SMALLEST_TILE
    }

    /// What is in view, as a list of things to draw wants it.
    pub(crate) fn viewport(&self) -> Viewport {
        view::viewport(
            self.painter,
            self.rect,
            self.camera.center,
            self.camera.zoom,
        )
    }

    /// The pointer, unless it is [taken](Self::is_pointer_taken).
    pub(crate) fn free_pointer(&self) -> Option<Point> {
        self.pointer.filter(|_| !self.is_pointer_taken)
    }

    /// The pointer as a tool would get it, if it were pressed where it is.
    pub(crate) fn hovering(&self) -> Option<Pointer> {
        self.pointer
            .map(|at| Pointer::pressed(at, self.modifiers, self.camera.zoom))
    }

    /// Paints as much of a level as shows through `window`, a part of the canvas.
    pub(crate) fn paint_level(&mut self, window: Rect, level: &Level, moment: &Moment) {
        let window = window.round_to_pixels(self.painter.pixels_per_point());
        if window.intersects(self.rect) {
            let (painter, Camera { center, zoom }) =
                (self.painter.with_clip_rect(window), self.camera);
            self.view
                .paint(&painter, self.rect, center, zoom, level, moment);
        }
    }

    pub(crate) fn line(&self, points: &[Point], stroke: Stroke) {
        self.painter.line(self.on_screen(points), stroke);
    }

    /// A dashed line, whose cost follows the part of it that is in view.
    pub(crate) fn dashed(&self, points: &[Point], stroke: Stroke) {
        for pair in self.on_screen(points).windows(2) {
            if let Some(ends) = clipped([pair[0], pair[1]], self.rect) {
                self.painter
                    .extend(Shape::dashed_line(&ends, stroke, 6.0, 4.0));
            }
        }
    }

    pub(crate) fn outline(&self, outline: &Outline, stroke: Stroke) {
        match outline {
            Outline::Polygon(points) => {
                self.painter
                    .add(Shape::closed_line(self.on_screen(points), stroke));
            }
            Outline::Polyline(points) => self.line(points, stroke),
            Outline::Point(point) => {
                self.painter
                    .circle_stroke(self.to_screen(*point), 5.0, stroke);
            }
            _ => {
                let rect = self.screen_rect(outline.bounds());
                self.painter
                    .rect_stroke(rect, 0, stroke, StrokeKind::Middle);
            }
        }
    }

    /// [`Self::outline`] for each that is in view. Boxes share one mesh, at a fraction of the cost.
    pub(crate) fn outlines(&self, outlines: impl Iterator<Item = Outline>, stroke: Stroke) {
        let (visible, density) = (self.visible(), self.painter.pixels_per_point());
        let width = (stroke.width * density).round().max(1.0) / density;
        let (mut mesh, most) = (Mesh::default(), outlines.size_hint().1.unwrap_or(0));
        mesh.reserve_vertices(8 * most);
        mesh.reserve_triangles(8 * most);
        for outline in outlines.filter(|outline| outline.bounds().intersects(visible)) {
            let Outline::Rect(bounds) = outline else {
                self.outline(&outline, stroke);
                continue;
            };
            let outer = self.screen_rect(bounds).expand(width / 2.0);
            let outer = outer.intersect(self.rect.expand(2.0 * width));
            add_frame(
                &mut mesh,
                outer.round_to_pixels(density),
                width,
                stroke.color,
            );
        }
        self.painter.add(mesh);
    }

    /// A small label on a dark chip, centred on `at` but kept in view.
    pub(crate) fn tag(&self, at: Pos2, text: impl Into<String>) {
        self.chip(at, Align2::CENTER_CENTER, text.into());
    }

    /// A [`tag`](Self::tag) that ends at `at`, however many lines it takes.
    pub(crate) fn tag_above(&self, at: Pos2, text: impl Into<String>) {
        self.chip(at, Align2::CENTER_BOTTOM, text.into());
    }

    /// A [`tag`](Self::tag) that hangs from `at`.
    pub(crate) fn tag_below(&self, at: Pos2, text: impl Into<String>) {
        self.chip(at, Align2::CENTER_TOP, text.into());
    }

    /// A [`tag`](Self::tag) to the right of `at`.
    pub(crate) fn tag_beside(&self, at: Pos2, text: impl Into<String>) {
        self.chip(at, Align2::LEFT_CENTER, text.into());
    }

    fn chip(&self, at: Pos2, anchor: Align2, text: String) {
        let widest = (self.rect.width() - 24.0).clamp(80.0, 380.0);
        let galley = self
            .painter
            .layout(text, FontId::proportional(12.0), theme::TEXT, widest);
        let padding = vec2(6.0, 3.0);
        let size = galley.size() + 2.0 * padding;
        let at = anchor.anchor_size(at, size).center();
        let room = self.rect.shrink2(size / 2.0 + Vec2::splat(4.0));
        let chip = Align2::CENTER_CENTER.anchor_size(at.max(room.min).min(room.max), size);
        self.painter
            .rect_filled(chip, theme::RADIUS, Color32::from_black_alpha(205));
        self.painter.galley(chip.min + padding, galley, theme::TEXT);
    }

    /// Marks a point that can be dragged.
    pub(crate) fn handle(&self, point: Point) {
        let square = Rect::from_center_size(self.to_screen(point), Vec2::splat(7.0));
        self.painter.rect(
            square,
            1,
            theme::TEXT,
            (1.0, theme::SELECTED),
            StrokeKind::Outside,
        );
    }

    fn on_screen(&self, points: &[Point]) -> Vec<Pos2> {
        points.iter().map(|&point| self.to_screen(point)).collect()
    }
}

/// Adds a band of this width along the inside of `outer`.
fn add_frame(mesh: &mut Mesh, outer: Rect, width: f32, color: Color32) {
    let inner = outer.shrink2((outer.size() / 2.0).min(Vec2::splat(width)));
    let first = mesh.vertices.len() as u32;
    for rect in [outer, inner] {
        let corners = [rect.min, rect.right_top(), rect.max, rect.left_bottom()];
        mesh.vertices
            .extend(corners.map(|corner| Vertex::untextured(corner, color)));
    }
    for side in 0..4 {
        let (from, to) = (first + side, first + (side + 1) % 4);
        mesh.indices
            .extend([from, to, to + 4, from, to + 4, from + 4]);
    }
}

/// The part of a segment that is inside `rect`.
fn clipped([from, to]: [Pos2; 2], rect: Rect) -> Option<[Pos2; 2]> {
    let along = to - from;
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        // A segment parallel to this axis's sides divides by zero, and the infinities do the right thing.
        let [a, b] = [rect.min, rect.max].map(|side| (side[axis] - from[axis]) / along[axis]);
        enter = enter.max(a.min(b));
        leave = leave.min(a.max(b));
    }
    (enter < leave).then(|| [enter, leave].map(|share| rect.clamp(from + along * share)))
}

/// The pointer during a gesture, on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pointer {
    pub(crate) at: Point,
    /// Where the button went down.
    pub(crate) origin: Point,
    pub(crate) modifiers: Modifiers,
    /// Whether it is the right button.
    pub(crate) secondary: bool,
    /// Whether this is the second press of a double click.
    pub(crate) double: bool,
    /// Whether it has gone far enough to be a drag and not a click.
    pub(crate) moved: bool,
    /// Points on the screen for each pixel of the map.
    pub(crate) zoom: f64,
}

impl Pointer {
    /// A single press of the left button.
    pub(crate) fn pressed(at: Point, modifiers: Modifiers, zoom: f64) -> Self {
        Self {
            at,
            origin: at,
            modifiers,
            secondary: false,
            double: false,
            moved: false,
            zoom,
        }
    }
}
