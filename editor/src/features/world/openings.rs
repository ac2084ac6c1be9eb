//! Marks the openings in a room's edge that lead into a wall, or into nothing.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Mesh, Pos2, Rect, Vec2, vec2};
use jumpline_game::{Opening, OpeningFault};
use jumpline_level::level::{Bounds, Level};
use jumpline_level::world::{Join, Room, World};
use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::theme::{self, Icon};
use crate::workspace::Tab;

/// The time in each frame for looking at rooms that have changed or come into view.
const BUDGET: Duration = Duration::from_millis(1);
/// In a room narrower than this, in points, marks would be specks.
const NARROWEST: f32 = 40.0;
const THICKNESS: f32 = 4.0;

#[derive(Default)]
pub(super) struct Openings {
    rooms: FxHashMap<PathBuf, Known>,
    frame: u64,
    /// Where the pointer is on a mark, and what that says.
    pointed_at: Option<(Pos2, &'static str)>,
}

/// A room's faulty openings, and all that they follow from.
struct Known {
    openings: Vec<Opening>,
    joins: Vec<Join>,
    /// The room's level and then its neighbours', each with its place.
    levels: Vec<(Level, [f64; 2])>,
    last_seen: u64,
}

fn levels_around<'a>(
    world: &'a World,
    room: &'a Room,
) -> impl Iterator<Item = (&'a Level, [f64; 2])> {
    let neighbours = (world.joins(room.id).iter()).map(|join| world.room(join.other));
    let all = std::iter::once(room).chain(neighbours);
    all.filter_map(|room| Some((room.level.as_ref()?, room.position)))
}

impl Known {
    fn holds_for(&self, world: &World, room: &Room) -> bool {
        let mut pairs = self.levels.iter().zip(levels_around(world, room));
        self.joins == world.joins(room.id)
            && pairs.all(|((was, place), (now, position))| was.is_same(now) && *place == position)
    }
}

fn reason(opening: &Opening) -> &'static str {
    match opening.fault {
        OpeningFault::IntoWall => "This opening leads into a wall of the next room.",
        OpeningFault::IntoNothing => "This opening leads nowhere: no room joins it.",
    }
}

impl Openings {
    pub fn marked(&self) -> impl Iterator<Item = &'static str> {
        self.rooms.values().flat_map(|it| &it.openings).map(reason)
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, tab: &Tab, rooms: &[&Room]) {
        let is_wide = |room: &&Room| (room.bounds.width() * canvas.camera.zoom) as f32 >= NARROWEST;
        let mut rooms = Vec::from_iter(rooms.iter().copied().filter(is_wide));
        rooms.sort_by_key(|room| room.id != tab.room_id());
        if !self.follow(tab, &rooms) {
            canvas.painter.ctx().request_repaint();
        }
        let pointer = canvas.free_pointer().map(|at| canvas.to_screen(at));
        let (mut bars, mut icons, mut pointed_at) = (Mesh::default(), Vec::new(), None);
        for room in rooms {
            let known = self.rooms.get(&room.path);
            for opening in known.iter().flat_map(|known| &known.openings) {
                let (bar, inward) = bar(canvas, tab, room, opening);
                let (color, icon) = match opening.fault {
                    OpeningFault::IntoWall => (theme::DANGER, Icon::BrickWall),
                    OpeningFault::IntoNothing => (theme::WARNING, Icon::CircleOff),
                };
                let seen = bar.intersect(canvas.rect);
                if !seen.is_positive() {
                    continue;
                }
                bars.add_colored_rect(seen, color.gamma_multiply(0.85));
                let badge = seen.center() + inward * 13.0;
                let has_badge = (room.bounds.width() * canvas.camera.zoom) as f32 > 4.0 * NARROWEST;
                icons.extend(has_badge.then_some((badge, icon, color)));
                if pointer.is_some_and(|at| {
                    seen.expand(3.0).contains(at) || has_badge && at.distance(badge) < 10.0
                }) {
                    pointed_at = pointer.zip(Some(reason(opening)));
                }
            }
        }
        canvas.painter.add(bars);
        for (at, icon, color) in icons {
            canvas
                .painter
                .circle(at, 9.0, theme::BACKDROP, (1.0, color));
            theme::paint_icon(canvas.painter, at, icon, 11.0, color);
        }
        canvas.is_pointer_taken |= pointed_at.is_some();
        self.pointed_at = pointed_at;
    }

    pub fn explain(&self, canvas: &Canvas<'_>) {
        if let Some((at, reason)) = self.pointed_at.filter(|_| !canvas.playing) {
            canvas.tag_above(at - vec2(0.0, 14.0), reason);
        }
    }

    /// Keeps the openings of just these rooms. Gives false if some must wait for the next frame.
    fn follow(&mut self, tab: &Tab, rooms: &[&Room]) -> bool {
        self.frame += 1;
        let (start, mut is_done) = (Instant::now(), true);
        let mut has_looked = false;
        if let Some((world, stage)) = tab.world().zip(tab.whole_stage()) {
            for &room in rooms.iter().filter(|room| room.is_playable()) {
                if let Some(known) = self.rooms.get_mut(&room.path) {
                    known.last_seen = self.frame;
                    if known.holds_for(world, room) {
                        continue;
                    }
                }
                if std::mem::replace(&mut has_looked, true) && start.elapsed() > BUDGET {
                    is_done = false;
                    continue;
                }
                let levels = levels_around(world, room).map(|(level, at)| (level.clone(), at));
                let known = Known {
                    openings: stage.openings(room.id),
                    joins: world.joins(room.id).to_vec(),
                    levels: levels.collect(),
                    last_seen: self.frame,
                };
                self.rooms.insert(room.path.clone(), known);
            }
        }
        self.rooms.retain(|_, it| it.last_seen == self.frame);
        is_done
    }
}

/// A bar on the screen along the inside of an opening's edge, and the way into the room.
fn bar(canvas: &Canvas<'_>, tab: &Tab, room: &Room, opening: &Opening) -> (Rect, Vec2) {
    let [x, y, width, height] = opening.area.px();
    let area = Bounds::new(x, y, width, height).translated(tab.offset_of(room.id));
    let (mut bar, frame) = (
        canvas.screen_rect(area),
        canvas.screen_rect(tab.on_canvas(room.bounds)),
    );
    let across = usize::from(width > height);
    let (edge, inward) = match bar.center()[across] < frame.center()[across] {
        true => (frame.min[across], 1.0),
        false => (frame.max[across], -1.0),
    };
    let inner = edge + inward * THICKNESS.min(frame.width() / 32.0);
    (bar.min[across], bar.max[across]) = (edge.min(inner), edge.max(inner));
    let mut way = Vec2::ZERO;
    way[across] = inward;
    (bar, way)
}
