//! A run that the search has found, as it is listed and drawn.

use egui::{Color32, Pos2, Rect, Shape};
use jumpline_game::search::{self, Step};
use jumpline_game::{Entry, EventKind, Replay, Run, Stage, State};
use jumpline_level::level::Bounds;
use jumpline_level::world::RoomId;
use rustc_hash::FxHashSet;

use crate::Point;
use crate::canvas::Canvas;
use crate::geometry::{distance, sum};
use crate::workspace::Offsets;

/// Keeps a line readable over any art.
pub(super) const HALO: Color32 = Color32::from_black_alpha(150);

/// The least distance between the points of a line, in points on the screen.
const GRAIN: f32 = 2.0;
/// In a world, a stretch has an arrow if the last was at least this far back on the screen.
const BETWEEN_ARROWS: f64 = 100.0;

/// A run from the spawn, and what is shown of it. Making one plays the run.
pub(crate) struct Way {
    pub(crate) run: Run,
    pub(crate) steps: Vec<Step>,
    trail: Vec<Stretch>,
    /// How many rooms it goes through.
    pub(super) rooms: usize,
}

/// The player's feet on each tick, from one door, death or edge of a room to the next.
struct Stretch {
    room: RoomId,
    feet: Vec<Point>,
    bounds: Bounds,
    length: f64,
}

impl Way {
    pub(super) fn of(stage: &Stage, run: &Run) -> Self {
        let mut replay = Replay::new(stage, run);
        let (mut trail, mut stretch) = (Vec::new(), Stretch::from(replay.state()));
        while replay.advance().is_some() {
            let state = replay.state();
            let is_cut = (replay.events().iter()).any(|it| is_leap(it.kind));
            if !is_cut {
                stretch.extend(state.position_from(stage, stretch.room).px());
            }
            if is_cut || state.room() != stretch.room {
                trail.push(std::mem::replace(&mut stretch, Stretch::from(state)));
            }
        }
        trail.push(stretch);
        Self {
            run: run.clone(),
            steps: search::steps(stage, run),
            rooms: FxHashSet::from_iter(trail.iter().map(|it| it.room)).len(),
            trail,
        }
    }

    /// Its cost follows the length that is on the screen, however many ticks that stands for.
    pub(super) fn draw(&self, canvas: &Canvas<'_>, offsets: &Offsets, color: Color32) {
        let (visible, mut lines, mut arrows) = (canvas.visible(), Vec::new(), Vec::new());
        let mut since_arrow = 0.0;
        for stretch in &self.trail {
            let is_in_view =
                |&offset: &Point| stretch.bounds.translated(offset).intersects(visible);
            let Some(offset) = offsets.get(stretch.room).filter(is_in_view) else {
                continue;
            };
            let length = stretch.length * canvas.camera.zoom;
            let stride = (stretch.feet.len() as f64 * f64::from(GRAIN) / length.max(1.0)).max(1.0);
            let feet = stretch.feet.iter().step_by(stride as usize);
            let to_screen = |&feet| canvas.to_screen(sum(feet, offset));
            let mut points = Vec::from_iter(feet.map(to_screen));
            points.dedup_by(|next, kept| next.distance(*kept) < GRAIN);
            // It must end where the next begins.
            points.truncate(points.len().saturating_sub(1).max(1));
            points.extend(stretch.feet.last().map(to_screen));
            since_arrow += length;
            if self.rooms > 1 && since_arrow >= BETWEEN_ARROWS {
                since_arrow = 0.0;
                arrows.extend(arrow(&points, color));
            }
            let in_view = |a: &Pos2, b: &Pos2| canvas.rect.intersects(Rect::from_two_pos(*a, *b));
            let seen = points.chunk_by(in_view).filter(|seen| seen.len() > 1);
            lines.extend(seen.map(<[_]>::to_vec));
        }
        let halos = lines
            .iter()
            .map(|line| Shape::line(line.clone(), (4.0, HALO)));
        canvas.painter.extend(halos);
        (canvas.painter).extend(
            lines
                .into_iter()
                .map(|line| Shape::line(line, (2.0, color))),
        );
        canvas.painter.extend(arrows);
    }
}

/// Whether the player was put somewhere, and did not go there.
fn is_leap(event: EventKind) -> bool {
    match event {
        EventKind::Entered { by, .. } => by != Entry::Edge,
        other => matches!(other, EventKind::Travelled { .. } | EventKind::Respawned),
    }
}

/// An arrowhead a third of the way along, so that those of a way there and back do not meet.
fn arrow(line: &[Pos2], color: Color32) -> Option<Shape> {
    let &[at, next] = line.get(line.len() / 3..)?.first_chunk()?;
    let way = (next - at).normalized() * 6.0;
    let corners = vec![at + way, at - way - way.rot90(), at - way + way.rot90()];
    Some(Shape::convex_polygon(corners, color, (1.0, HALO)))
}

impl From<&State> for Stretch {
    fn from(state: &State) -> Self {
        let feet = state.position().px();
        Self {
            room: state.room(),
            feet: vec![feet],
            bounds: Bounds::between(feet, feet),
            length: 0.0,
        }
    }
}

impl Stretch {
    fn extend(&mut self, feet: Point) {
        self.length += self.feet.last().map_or(0.0, |&last| distance(last, feet));
        self.bounds = self.bounds.union(Bounds::between(feet, feet));
        self.feet.push(feet);
    }
}
