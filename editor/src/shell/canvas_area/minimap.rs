//! A small picture of the whole level or world, for finding one's way.

use egui::accesskit::Role as WidgetRole;
use egui::{
    Color32, ColorImage, Mesh, Pos2, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui,
    Vec2, WidgetInfo, pos2, vec2,
};
use jumpline_level::level::{Bounds, Level, Outline, Role};
use jumpline_level::world::World;

use crate::camera::Camera;
use crate::job::Job;
use crate::workspace::{Tab, Workspace};
use crate::{Point, theme};

/// The most room that it takes, in points.
const ROOM: Vec2 = vec2(176.0, 104.0);
const PIXELS_PER_POINT: f64 = 2.0;

#[derive(Default)]
pub(super) struct Minimap {
    /// The level that the picture shows, or will once the job ends.
    level: Option<Level>,
    job: Option<Job<ColorImage>>,
    picture: Option<TextureHandle>,
}

impl Minimap {
    /// Shows the minimap in a corner of the canvas, unless the whole level is in view anyway.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        canvas: Rect,
        visible: Bounds,
        workspace: &mut Workspace,
    ) {
        let settled = !workspace.in_gesture();
        let Some(tab) = workspace.tab_mut() else {
            return;
        };
        let bounds = tab.whole_bounds();
        let all_in_view = visible.contains(bounds.min) && visible.contains(bounds.max);
        if all_in_view
            || bounds.width().min(bounds.height()) <= 0.0
            || canvas.size().min_elem() < ROOM.x
        {
            return;
        }
        let room = ROOM.min(canvas.size() / 4.0);
        let zoom = f64::min(
            f64::from(room.x) / bounds.width(),
            f64::from(room.y) / bounds.height(),
        );
        if tab.world().is_none() {
            self.refresh(ui, tab.level(), zoom * PIXELS_PER_POINT, settled);
        }

        let size = vec2(
            (bounds.width() * zoom) as f32,
            (bounds.height() * zoom) as f32,
        );
        let rect = Rect::from_min_size(canvas.right_top() + vec2(-size.x - 14.0, 14.0), size);
        let camera = Camera {
            center: bounds.center(),
            zoom,
        };
        let frame = rect.expand(4.0);
        let response = ui.interact(
            frame,
            ui.scope_id().with("minimap"),
            Sense::CLICK | Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetRole::Image, true, "Minimap"));
        if let Some(position) = response.interact_pointer_pos() {
            tab.look_at(camera.to_world(rect, rect.clamp(position)));
            ui.ctx().request_repaint();
        }

        let painter = ui.painter();
        painter.rect(
            frame,
            theme::RADIUS,
            theme::BACKDROP.gamma_multiply(0.92),
            (1.0, theme::HOVERED),
            StrokeKind::Outside,
        );
        if tab.world().is_some() {
            painter.add(rooms(tab, camera, rect));
        } else if let Some(picture) = &self.picture {
            painter.image(
                picture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        let [min, max] =
            [visible.min, visible.max].map(|corner| rect.clamp(camera.to_screen(rect, corner)));
        let view = Rect::from_min_max(min, max);
        painter.rect(
            view,
            1,
            theme::ACCENT.gamma_multiply(0.1),
            (1.0, theme::ACCENT),
            StrokeKind::Outside,
        );
    }

    fn refresh(&mut self, ui: &Ui, level: &Level, scale: f64, settled: bool) {
        if let Some(job) = &mut self.job {
            if let Some(image) = job.poll() {
                self.picture = Some(ui.ctx().load_texture(
                    "minimap",
                    image,
                    TextureOptions::LINEAR,
                ));
            } else if !job.is_finished() {
                return;
            }
            self.job = None;
        }
        if settled
            && !self
                .level
                .as_ref()
                .is_some_and(|shown| shown.is_same(level))
        {
            let level = level.clone();
            self.level = Some(level.clone());
            self.job = Some(Job::run(ui.ctx(), move || Sketch::of(&level, scale)));
        }
    }
}

/// A box for each room of a world.
fn rooms(tab: &Tab, camera: Camera, rect: Rect) -> Mesh {
    let mut mesh = Mesh::default();
    let others = tab.world().into_iter().flat_map(World::rooms);
    for room in others.chain(tab.room()) {
        let Bounds { min, max } = tab.on_canvas(room.bounds);
        let own = Rect::from_min_max(camera.to_screen(rect, min), camera.to_screen(rect, max));
        let color = match room.level {
            None => theme::DANGER,
            Some(_) if room.id == tab.room_id() => theme::ACCENT,
            Some(_) => theme::role_color(Role::Solid).gamma_multiply(0.55),
        };
        mesh.add_colored_rect(own.shrink((own.size().min_elem() / 8.0).min(0.75)), color);
    }
    mesh
}

/// A picture of a level's roles. Its cost follows its own size, not the number of cells.
struct Sketch {
    image: ColorImage,
    origin: Point,
    /// Pixels of the picture for each pixel of the map.
    scale: f64,
}

impl Sketch {
    fn of(level: &Level, scale: f64) -> ColorImage {
        let bounds = level.bounds();
        let size =
            [bounds.width(), bounds.height()].map(|side| ((side * scale).round() as usize).max(1));
        let image = ColorImage::filled(size, Color32::TRANSPARENT);
        let mut sketch = Self {
            image,
            origin: bounds.min,
            scale,
        };
        let tile = level.tile_size();
        for layer in level.layers().iter().filter(|layer| layer.visible) {
            let Some(grid) = layer.tiles() else { continue };
            sketch.fill(bounds, |point, under| {
                let [x, y] = [0, 1]
                    .map(|axis| ((point[axis] - layer.offset[axis]) / tile[axis]).floor() as i32);
                let gid = Some(grid.get(x, y)).filter(|gid| !gid.is_empty())?;
                let role = level.cell_role(layer.key, gid).role;
                (role != Role::None || under == Color32::TRANSPARENT).then(|| color(role))
            });
        }
        for object in level
            .objects()
            .filter(|object| !matches!(object.role, Role::None | Role::Path))
        {
            let exact = matches!(object.outline, Outline::Polygon(_) | Outline::Polyline(_));
            sketch.fill(object.bounds, |point, _| {
                (!exact || object.outline.contains(point, 1.0 / scale)).then(|| color(object.role))
            });
        }
        sketch.image
    }

    /// Asks for the colour of each pixel that `area` touches, given its middle and its colour now.
    fn fill(&mut self, area: Bounds, color_at: impl Fn(Point, Color32) -> Option<Color32>) {
        let [columns, rows] = [0, 1].map(|axis| {
            let [low, high] =
                [area.min, area.max].map(|corner| (corner[axis] - self.origin[axis]) * self.scale);
            low as usize
                ..(high.max(low.floor() + 1.0).round() as usize).min(self.image.resolution()[axis])
        });
        for y in rows {
            for x in columns.clone() {
                let point =
                    [0, 1].map(|axis| self.origin[axis] + ([x, y][axis] as f64 + 0.5) / self.scale);
                let pixel = &mut self.image[(x, y)];
                *pixel = color_at(point, *pixel).unwrap_or(*pixel);
            }
        }
    }
}

fn color(role: Role) -> Color32 {
    match role {
        Role::None => theme::RAISED,
        _ => theme::role_color(role),
    }
}
