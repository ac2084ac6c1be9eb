//! The chosen animation as it plays, under a hit box and an origin that can be dragged.

use egui::accesskit::Role;
use egui::{Align2, CursorIcon, FontId, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use jumpline_level::level::{Bounds, Point};

use super::hit_box::{HitBox, SIDES};
use super::shown::{Draft, Shown, SpriteWindow};
use crate::theme::{self, Icon};

/// How near the pointer must come to an edge or to the origin, in points.
const REACH: f32 = 5.0;
/// An animation that plays once rests this long before the preview plays it again.
const REST_MILLIS: u64 = 600;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Inside,
    Left,
    Right,
    Top,
    Bottom,
    Origin,
}

/// From the frame's pixels to the window's points.
#[derive(Clone, Copy)]
struct Lens {
    zero: Pos2,
    zoom: f32,
}

impl Lens {
    fn point(self, [x, y]: Point) -> Pos2 {
        self.zero + vec2(x as f32, y as f32) * self.zoom
    }

    fn rect(self, area: Bounds) -> Rect {
        Rect::from_min_max(self.point(area.min), self.point(area.max))
    }
}

fn frame_area([width, height]: [f64; 2]) -> Bounds {
    Bounds::new(-width / 2.0, -height, width, height)
}

pub(super) fn show(ui: &mut Ui, window: &mut SpriteWindow, shown: &Shown<'_>) {
    let (all, sprite) = (ui.max_rect(), shown.sprite);
    ui.painter().rect_filled(all, theme::RADIUS, theme::HOVERED);
    // The picture holds still during a drag, so it goes by the box as it was.
    let kept = HitBox::of(&window.owner, shown.level, sprite);
    let largest = frame_area(sprite.tile_size().map(|side| side.max(1).into()));
    let subject = if sprite.repeats() {
        largest
    } else {
        largest.union(kept.bounds())
    };
    let zoom = ((all.size() - vec2(48.0, 64.0))
        / vec2(subject.width() as f32, subject.height() as f32))
    .min_elem();
    let zoom = if zoom >= 1.0 {
        zoom.floor().min(16.0)
    } else {
        zoom.max(0.01)
    };
    let middle = Vec2::from(subject.center().map(|it| it as f32));
    let lens = Lens {
        zero: (all.center() - middle * zoom).round(),
        zoom,
    };

    if let Some(animation) = shown.animation.clone().or_else(|| sprite.resting_tile()) {
        let frame = match animation.class() {
            "death" | "hurt" | "win" | "fired" => {
                animation.once_at(shown.millis % (animation.duration() + REST_MILLIS))
            }
            _ => animation.at_time(shown.millis),
        };
        let rect = lens.rect(frame_area(frame.size()));
        ui.painter()
            .rect_filled(rect, 0, theme::TEXT_DIM.gamma_multiply(0.25));
        window.view.paint_frame(ui.painter(), rect, &frame);
    }
    let caption = match sprite.faces_left() {
        Some(true) => format!("{}  The art faces left", Icon::ArrowLeft.unicode()),
        _ => format!("The art faces right  {}", Icon::ArrowRight.unicode()),
    };
    let write = |ui: &Ui, at: Pos2, text: &str| {
        ui.painter().text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(12.0),
            theme::TEXT_DIM,
        );
    };
    write(ui, all.center_top() + vec2(0.0, 14.0), &caption);
    if !sprite.repeats() {
        write(
            ui,
            all.center_bottom() - vec2(0.0, 14.0),
            "Drag the box by its edges, or the origin at its foot.",
        );
        if let Some(dragged) = hit_box(ui, lens, kept, shown.hit_box) {
            window.draft = Some(Draft::HitBox(dragged));
        }
    }
}

/// Draws the box as it is `now`, and gives what a drag has made of the one that is `kept`.
fn hit_box(ui: &Ui, lens: Lens, kept: HitBox, now: HitBox) -> Option<HitBox> {
    let (rect, origin) = (lens.rect(now.bounds()), lens.point(now.origin));
    let painter = ui.painter();
    painter.hline(
        ui.max_rect().x_range(),
        origin.y,
        (1.0, theme::TEXT_DIM.gamma_multiply(0.5)),
    );
    painter.rect_stroke(
        rect,
        0,
        (3.5, theme::VOID.gamma_multiply(0.7)),
        StrokeKind::Middle,
    );
    painter.rect(
        rect,
        0,
        theme::GOOD.gamma_multiply(0.08),
        (1.5, theme::GOOD),
        StrokeKind::Middle,
    );
    for handle in [
        rect.left_center(),
        rect.right_center(),
        rect.center_top(),
        rect.left_bottom(),
        rect.right_bottom(),
    ] {
        painter.rect_filled(
            Rect::from_center_size(handle, Vec2::splat(6.0)),
            1,
            theme::GOOD,
        );
    }
    painter.circle(origin, REACH, theme::WARNING, (1.0, theme::VOID));
    let edge = |from: Pos2, to: Pos2| Rect::from_two_pos(from, to).expand(REACH);
    let grips = [
        (Grip::Inside, "Hit box", rect, CursorIcon::Move),
        (
            Grip::Left,
            "Left of the hit box",
            edge(rect.left_top(), rect.left_bottom()),
            CursorIcon::ResizeHorizontal,
        ),
        (
            Grip::Right,
            "Right of the hit box",
            edge(rect.right_top(), rect.right_bottom()),
            CursorIcon::ResizeHorizontal,
        ),
        (
            Grip::Top,
            "Top of the hit box",
            edge(rect.left_top(), rect.right_top()),
            CursorIcon::ResizeVertical,
        ),
        (
            Grip::Bottom,
            "Bottom of the hit box",
            edge(rect.left_bottom(), rect.right_bottom()),
            CursorIcon::ResizeVertical,
        ),
        (
            Grip::Origin,
            "Origin",
            edge(origin, origin).expand(2.0),
            CursorIcon::Move,
        ),
    ];
    let mut dragged = None;
    for (grip, name, area, cursor) in grips {
        let response = ui.interact(area, ui.make_persistent_id(name), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
        let way = ui.input(|it| Some(it.pointer.latest_pos()? - it.pointer.press_origin()?));
        if let Some(way) = way.filter(|_| response.dragged()) {
            dragged = Some(moved(
                kept,
                grip,
                [way.x, way.y].map(|it| f64::from(it / lens.zoom).round()),
            ));
        }
        response.on_hover_and_drag_cursor(cursor);
    }
    dragged
}

/// A side moves with its opposite, since the art is mirrored about the origin.
fn moved(
    HitBox {
        origin: [x, y],
        size: [width, height],
    }: HitBox,
    grip: Grip,
    [across, down]: Point,
) -> HitBox {
    let side = |length: f64| length.clamp(*SIDES.start(), *SIDES.end());
    let (origin, size) = match grip {
        Grip::Inside | Grip::Origin => ([x + across, y + down], [width, height]),
        Grip::Left => ([x, y], [side(width - 2.0 * across), height]),
        Grip::Right => ([x, y], [side(width + 2.0 * across), height]),
        Grip::Top => ([x, y], [width, side(height - down)]),
        Grip::Bottom => (
            [x, y + side(height + down) - height],
            [width, side(height + down)],
        ),
    };
    HitBox { origin, size }
}
