//! The look of the board.

use egui::{Color32, Mesh, Rect, Stroke, StrokeKind, Ui};
use jumpline_level::level::{Bounds, Outline, Tile};

use super::SharedShape;
use super::changes::Change;
use super::gestures::{Surface, Tool};
use super::outlines::{self, Handle};
use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::features::tiles::collision::fill;
use crate::features::tiles::palette::{Bench, shapes};
use crate::{Point, theme};

/// Grid lines that would be nearer than this, in points, are left out.
const FINEST_GRID: f64 = 5.0;

impl Bench<'_> {
    pub(super) fn paint_board(
        &mut self,
        ui: &Ui,
        (rect, camera): (Rect, Camera),
        tile: &Tile,
        shared: &[SharedShape<'_>],
        surface: &Surface<'_>,
        pointer: Option<Point>,
    ) {
        let (painter, hand) = (&ui.painter_at(rect), &self.palette.board.hand);
        let canvas = Canvas {
            painter,
            rect,
            camera,
            view: &mut self.palette.view,
            pointer,
            is_pointer_taken: false,
            modifiers: ui.input(|input| input.modifiers),
            playing: false,
        };
        let picture = canvas.screen_rect(Bounds::between([0.0; 2], surface.size));
        painter.rect_filled(rect, theme::RADIUS, theme::BACKDROP);
        painter.rect_filled(picture, 0, theme::VOID);
        canvas.view.paint_frame(painter, picture, tile);
        grid(&canvas, picture, surface);

        let pending = pointer.and_then(|at| hand.pending(surface, at));
        let is_new = matches!(pending, Some(Change::Add { .. }));
        let current = match &pending {
            Some(change) => change.outcome(surface.selected),
            None => surface.selected.cloned(),
        };
        let mut current_color = theme::WARNING;
        for it in shared {
            let color = shapes::color_of(it.shape);
            if !is_new && surface.selected == Some(&it.shape.outline) {
                current_color = color;
            } else {
                let strength = if it.lacking == 0 { 1.0 } else { 0.45 };
                shape(
                    &canvas,
                    &it.shape.outline,
                    color.gamma_multiply(strength),
                    1.5,
                );
            }
        }
        if let Some(outline) = &current {
            shape(&canvas, outline, current_color, 2.5);
            for (handle, at) in outlines::handles(outline) {
                match handle {
                    Handle::Corner(_) => canvas.handle(at),
                    Handle::Edge(_) => dot(&canvas, at),
                }
            }
        }
        let next = pointer
            .filter(|_| hand.tool != Tool::Select)
            .map(|at| surface.landing(at));
        let traced = Vec::from_iter(hand.corners().iter().copied().chain(next));
        canvas.line(&traced, Stroke::new(2.0, theme::WARNING));
        traced.into_iter().for_each(|corner| dot(&canvas, corner));
    }
}

fn grid(canvas: &Canvas<'_>, picture: Rect, surface: &Surface<'_>) {
    let stroke = Stroke::new(1.0, Color32::from_white_alpha(14));
    (canvas.painter).rect_stroke(picture, 0, (1.0, theme::HOVERED), StrokeKind::Outside);
    let is_clear = |step: &[f64; 2]| step[0].min(step[1]) * canvas.camera.zoom >= FINEST_GRID;
    let Some(step) = surface.step.filter(is_clear) else {
        return;
    };
    for axis in 0..2 {
        let places = (1..).map(|index| f64::from(index) * step[axis]);
        for at in places.take_while(|&at| at < surface.size[axis]) {
            let mut ends = [[0.0; 2], surface.size];
            ends.iter_mut().for_each(|end| end[axis] = at);
            canvas.line(&ends, stroke);
        }
    }
}

fn shape(canvas: &Canvas<'_>, outline: &Outline, color: Color32, width: f32) {
    let mut inside = Mesh::default();
    fill(outline, color.gamma_multiply(0.25), canvas, &mut inside);
    canvas.painter.add(inside);
    // A dark casing keeps the line clear on bright art.
    let casing = Color32::from_black_alpha(color.a() / 4 * 3);
    canvas.outline(outline, Stroke::new(width + 2.0, casing));
    canvas.outline(outline, Stroke::new(width, color));
}

fn dot(canvas: &Canvas<'_>, at: Point) {
    (canvas.painter).circle(
        canvas.to_screen(at),
        3.0,
        theme::TEXT,
        (1.0, theme::SELECTED),
    );
}
