//! Jump guides and the camera's frame, for the surface under the pointer.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use jumpline_game::analysis::{Guide, GuideEnd, GuideKind, footing};
use jumpline_game::view::Camera;
use jumpline_game::{Stage, State};
use jumpline_level::level::Mode;
use jumpline_level::level::{Bounds, Role};
use jumpline_level::world::RoomId;
use jumpline_physics::Vec2;

use super::playthrough::Playthrough;
use super::{trail, words};
use crate::Point;
use crate::canvas::Canvas;
use crate::geometry::difference;
use crate::ids::ToolId;
use crate::theme;
use crate::workspace::{Workspace, same_room};

/// The tools that place platforms. Under the others, arcs would only be in the way.
const TOOLS: [ToolId; 3] = [ToolId::SELECT, ToolId::RECTANGLE, ToolId::RULER];

pub(super) struct Guides {
    pub(super) shows_arcs: bool,
    pub(super) shows_frame: bool,
    pointed: Option<Fan>,
    /// Stays where it is while the pointer goes to place the next platform.
    pinned: Option<Fan>,
    /// Under the Rectangle tool, the last surface that was pointed at stays as if it were pinned.
    lingering: Option<Fan>,
}

/// Every jump from one place.
struct Fan {
    stage: Stage,
    feet: Vec2,
    /// The moment that the jumps start from, in the room that measures `feet` and the guides.
    now: State,
    guides: Vec<Guide>,
}

impl Default for Guides {
    fn default() -> Self {
        Self {
            shows_arcs: true,
            shows_frame: true,
            pointed: None,
            pinned: None,
            lingering: None,
        }
    }
}

impl Guides {
    pub(super) fn pointed(&self) -> &[Guide] {
        self.pointed.as_ref().map_or(&[], |fan| &fan.guides)
    }

    pub(super) fn pinned(&self) -> &[Guide] {
        self.kept().map_or(&[], |fan| &fan.guides)
    }

    fn kept(&self) -> Option<&Fan> {
        self.pinned.as_ref().or(self.lingering.as_ref())
    }

    pub(super) fn is_pinned(&self) -> bool {
        self.pinned.is_some()
    }

    pub(super) fn unpin(&mut self) {
        (self.pinned, self.lingering) = (None, None);
    }

    /// Pins the guides under the pointer; or, with none there or the same again, takes the pin out.
    pub(super) fn toggle_pin(&mut self, workspace: &mut Workspace) {
        let place = |fan: &Fan| (fan.now.room(), fan.feet);
        let old = self.pinned.take().as_ref().map(place);
        self.pinned = self.pointed.take().filter(|fan| Some(place(fan)) != old);
        self.shows_arcs |= self.pinned.is_some();
        if old.is_none() && self.pinned.is_none() {
            workspace
                .notices
                .info("Point at a surface and press J to pin its jump guides.");
        }
    }

    /// Pins the guides of the floor at a point of the room that play starts in.
    pub(super) fn pin_at(&mut self, workspace: &Workspace, point: Point) {
        self.shows_arcs = true;
        self.pinned = workspace.whole_stage().and_then(|stage| {
            let now = State::start(stage);
            let feet = footing(stage, point, stage.level().tile_size()[1], &now)?;
            Some(Fan::at(self.pinned.take(), stage, feet, now))
        });
    }

    /// While `paused`, things, flags and grants are as the playhead has them.
    pub(super) fn show(
        &mut self,
        workspace: &Workspace,
        canvas: &mut Canvas<'_>,
        paused: Option<&Playthrough>,
    ) {
        let stage =
            (workspace.whole_stage()).filter(|stage| stage.level().mode() == Mode::Platformer);
        let Some((tab, stage)) = workspace.tab().zip(stage) else {
            self.pointed = None;
            return;
        };
        let state = paused.map_or_else(|| State::start(stage), |it| it.state().clone());
        // The footing within so many tiles of a point of a room, and the moment to jump from it.
        let stand = |room: RoomId, point: Point, tiles: f64| {
            let own = Some(stage.room(room)).filter(|own| own.room_id() == room)?;
            let now = match state.room() == room {
                true => state.clone(),
                // With the player far off, no solid is waiting for room to appear.
                false => state.put_in(
                    stage,
                    room,
                    own.bounds().min - own.settings().movement.size(),
                ),
            };
            let feet = footing(stage, point, tiles * own.level().tile_size()[1], &now)?;
            Some((feet, now))
        };
        let is_wanted = (self.shows_arcs || self.shows_frame)
            && TOOLS.contains(&workspace.tool())
            && !(tab.world().is_some() && canvas.shows_specks(tab.level()));
        let pointed = canvas
            .free_pointer()
            .filter(|_| is_wanted)
            .and_then(|pointer| {
                let point = dragged_top(workspace, pointer).unwrap_or(pointer);
                let room = tab
                    .neighbour_at(point, 0.0)
                    .map_or(tab.room_id(), |it| it.id);
                stand(room, difference(point, tab.offset_of(room)), 1.0)
            });
        if workspace.tool() != ToolId::RECTANGLE || pointed.is_some() && !workspace.in_gesture() {
            self.lingering = None;
        } else if self.lingering.is_none() {
            self.lingering = self.pointed.take();
        }
        self.pointed = pointed.map(|(feet, now)| Fan::at(self.pointed.take(), stage, feet, now));
        for kept in [&mut self.pinned, &mut self.lingering] {
            *kept = kept.take().and_then(|fan| {
                let room = same_room(&fan.stage, fan.now.room(), tab.world())?;
                let (feet, now) = stand(room, fan.feet.px(), 2.0)?;
                Some(Fan::at(Some(fan), stage, feet, now))
            });
        }

        let frame = match (&self.pointed, paused) {
            (Some(fan), _) => Some(Camera::new(stage, &fan.now.put_at(stage, fan.feet)).shot(1.0)),
            (None, paused) => paused.map(|playthrough| playthrough.shot(1.0)),
        };
        if let Some(shot) = frame.filter(|_| self.shows_frame) {
            draw_frame(
                canvas,
                shot.frame(stage).translated(tab.offset_of(shot.room)),
            );
        }
        if self.shows_arcs && (self.pointed.is_some() || self.kept().is_some()) {
            let faint = if self.kept().is_some() { 0.4 } else { 1.0 };
            let fans = self.kept().map(|fan| (fan, 1.0)).into_iter();
            for (fan, strength) in fans.chain(self.pointed.as_ref().map(|fan| (fan, faint))) {
                fan.draw(&canvas.shifted(tab.offset_of(fan.now.room())), strength);
            }
            draw_legend(canvas, self.is_pinned());
        }
    }
}

/// Names the three lines in a corner of the canvas.
fn draw_legend(canvas: &Canvas<'_>, is_pinned: bool) {
    const SAMPLE: f32 = 22.0;
    const GAP: f32 = 6.0;
    let pin = if is_pinned { "J unpins" } else { "J pins" };
    let entries = [
        (Some(GuideKind::Tap), "Tap"),
        (Some(GuideKind::Full), "Held"),
        (Some(GuideKind::Running), "Running"),
        (None, pin),
    ];
    let (painter, font) = (canvas.painter, FontId::proportional(12.0));
    let (chip, start) = (
        painter.add(Shape::Noop),
        canvas.rect.left_bottom() + vec2(18.0, -20.0),
    );
    let mut at = start;
    for (kind, name) in entries {
        if let Some(kind) = kind {
            draw_arc(canvas, vec![at, at + vec2(SAMPLE, 0.0)], kind, theme::CYAN);
            at.x += SAMPLE + GAP;
        }
        let color = kind.map_or(theme::TEXT_DIM, |_| theme::TEXT);
        at.x = painter
            .text(at, Align2::LEFT_CENTER, name, font.clone(), color)
            .right()
            + 2.0 * GAP;
    }
    let rect = Rect::from_min_max(start - vec2(8.0, 11.0), at + vec2(-4.0, 11.0));
    painter.set(
        chip,
        Shape::rect_filled(rect, theme::RADIUS, Color32::from_black_alpha(205)),
    );
}

/// Dots, dashes and a full line tell the three apart without colour.
fn draw_arc(canvas: &Canvas<'_>, line: Vec<Pos2>, kind: GuideKind, color: Color32) {
    if kind == GuideKind::Running {
        return trail::cased_line(canvas, line, Stroke::new(2.0, color));
    }
    let casing = Color32::from_black_alpha(color.a() / 4);
    canvas.painter.line(line.clone(), (3.5, casing));
    let line = near(canvas, line);
    canvas.painter.extend(match kind {
        GuideKind::Tap => Shape::dotted_line(&line, color, 5.0, 1.2),
        _ => Shape::dashed_line(&line, Stroke::new(1.3, color), 6.0, 4.0),
    });
}

/// The top of the platform that is being dragged or drawn, as near to the pointer as it goes.
fn dragged_top(workspace: &Workspace, pointer: Point) -> Option<Point> {
    let tab = workspace.tab().filter(|_| workspace.in_gesture())?;
    let near = Bounds::new(pointer[0], pointer[1], 0.0, 0.0).expanded(8.0);
    let mut under = tab.level().objects_in(near).into_iter();
    let Bounds { min, max } = under
        .find(|object| {
            matches!(object.role, Role::Solid | Role::OneWay) && tab.selection.contains(object.key)
        })?
        .bounds;
    Some([pointer[0].clamp(min[0], max[0]), min[1]])
}

impl Fan {
    fn at(old: Option<Self>, stage: &Stage, feet: Vec2, now: State) -> Self {
        let old = old.filter(|fan| fan.stage.is_same(stage) && fan.feet == feet && fan.now == now);
        old.unwrap_or_else(|| Self {
            stage: stage.clone(),
            feet,
            guides: Guide::all_from(stage, feet, &now),
            now,
        })
    }

    fn draw(&self, canvas: &Canvas<'_>, strength: f32) {
        let size = self
            .stage
            .room_of(&self.now)
            .settings()
            .movement
            .size()
            .px();
        let color = theme::CYAN.gamma_multiply(strength);
        let ghost = |feet: Pos2, color: Color32| {
            let body = trail::body(canvas, feet, size);
            canvas.painter.rect(
                body,
                2,
                color.gamma_multiply(0.18),
                (1.0, color),
                StrokeKind::Inside,
            );
        };
        ghost(canvas.to_screen(self.feet.px()), color);
        for guide in &self.guides {
            let line: Vec<Pos2> = guide
                .path
                .iter()
                .map(|feet| canvas.to_screen(feet.px()))
                .collect();
            let Some(&end) = line.last() else { continue };
            draw_arc(canvas, line, guide.kind, color);
            match guide.end {
                GuideEnd::Dies => trail::cross(canvas, end),
                GuideEnd::Wins => drop(canvas.painter.circle_filled(end, 4.5, theme::GOOD)),
                GuideEnd::Lands => drop(canvas.painter.circle_filled(end, 3.0, color)),
                _ => {}
            }
            if guide.kind == GuideKind::Running && guide.end == GuideEnd::Lands && strength == 1.0 {
                ghost(end, color.gamma_multiply(0.6));
                self.name_distance(canvas, guide, end);
            }
        }
    }

    fn name_distance(&self, canvas: &Canvas<'_>, guide: &Guide, end: Pos2) {
        let (Some(&from), Some(&to)) = (guide.path.first(), guide.path.last()) else {
            return;
        };
        let across = (to.x - from.x).abs().px();
        if canvas.rect.contains(end) && across * canvas.camera.zoom > 40.0 {
            let tiles = words::tiles(across, self.stage.room_of(&self.now).level().tile_size()[0]);
            canvas.tag(end + vec2(0.0, 16.0), format!("{tiles:.1} tiles"));
        }
    }
}

/// A line as far as it stays near the canvas, since dots and dashes cost by length.
fn near(canvas: &Canvas<'_>, mut line: Vec<Pos2>) -> Vec<Pos2> {
    let around = canvas.rect.expand2(canvas.rect.size());
    line.truncate(
        line.iter()
            .position(|&at| !around.contains(at))
            .unwrap_or(line.len()),
    );
    line
}

/// A viewfinder's corners, and a faint line between them.
fn draw_frame(canvas: &Canvas<'_>, frame: Bounds) {
    let (rect, color) = (canvas.screen_rect(frame), theme::TEXT.gamma_multiply(0.7));
    canvas.painter.rect_stroke(
        rect,
        0,
        (1.0, color.gamma_multiply(0.25)),
        StrokeKind::Middle,
    );
    let arm = (rect.size().min_elem() / 6.0).min(18.0);
    for corner in [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
    ] {
        let inwards = rect.center() - corner;
        let ends = [
            vec2(arm.copysign(inwards.x), 0.0),
            vec2(0.0, arm.copysign(inwards.y)),
        ];
        trail::cased_line(
            canvas,
            vec![corner + ends[0], corner, corner + ends[1]],
            Stroke::new(2.0, color),
        );
    }
}
