//! The gaps in a room's walls that lead nowhere.

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use super::Stage;

/// An edge is looked at in this many steps for each length of the player's body.
const STEPS_PER_BODY: i64 = 8;

/// A gap in the wall at a room's edge that the player would fit, and cannot go through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// The stretch of the edge, which has no thickness.
    pub area: Rect,
    /// What is beyond it.
    pub fault: OpeningFault,
}

/// Why an [`Opening`] leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningFault {
    /// The room next door has a wall there.
    IntoWall,
    /// There is no room next door.
    IntoNothing,
}

/// What a short stretch of an edge is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stretch {
    Wall,
    Open,
    Blind(OpeningFault),
}

impl Stage {
    /// The openings of one room of a world that lead into a wall or into nothing. The open sky is none.
    pub fn openings(&self, room: RoomId) -> Vec<Opening> {
        let Some(room) = self.0.rooms.as_ref().and_then(|rooms| rooms.get(room)) else {
            return Vec::new();
        };
        let Rect { min, max } = room.alone.bounds();
        let (top_right, bottom_left) = (Vec2::new(max.x, min.y), Vec2::new(min.x, max.y));
        let (x, y) = (
            Vec2::new(Length::PIXEL, Length::ZERO),
            Vec2::new(Length::ZERO, Length::PIXEL),
        );
        let edges = [
            (min, bottom_left, -x),
            (top_right, max, x),
            (min, top_right, -y),
            (bottom_left, max, y),
        ];
        let stretch = |line: Rect, outwards: Vec2| {
            let beyond = line.swept(outwards);
            match room.neighbours.iter().any(|it| it.bounds.overlaps(beyond)) {
                _ if room.alone.is_walled(line.swept(-outwards)) => Stretch::Wall,
                false => Stretch::Blind(OpeningFault::IntoNothing),
                true if room.joined.is_walled(beyond) => Stretch::Blind(OpeningFault::IntoWall),
                true => Stretch::Open,
            }
        };
        let find = || {
            let body = room.alone.settings().movement.size();
            let along = |(from, to, outwards)| {
                along(Rect::from_corners(from, to), body, |line| {
                    stretch(line, outwards)
                })
            };
            edges.into_iter().flat_map(along).collect()
        };
        room.joined.0.openings.get_or_init(find).clone()
    }

    /// Whether a solid that is always there is in `area`.
    fn is_walled(&self, area: Rect) -> bool {
        let mut is_walled = false;
        (self.world()).pieces_in(area, 0, |it| {
            is_walled |= !it.is_moving() && it.blocks(area)
        });
        self.colliders().bodies.visit(area, |it| {
            is_walled |=
                it.body == Some(SolidKind::Solid) && it.is_fixture() && it.shape.overlaps(area);
        });
        is_walled
    }
}

/// The blind openings in one `edge`.
fn along(edge: Rect, body: Vec2, stretch: impl Fn(Rect) -> Stretch) -> Vec<Opening> {
    const MOST_STEPS: i64 = 1 << 16;
    let is_upright = edge.width() == Length::ZERO;
    let (length, fit) = match is_upright {
        true => (edge.height(), body.y),
        false => (edge.width(), body.x),
    };
    let step = (fit / STEPS_PER_BODY)
        .max(length / MOST_STEPS)
        .max(Length(1));
    let point = |steps: usize| {
        let distance = (step * steps as i64).min(length);
        edge.min
            + if is_upright {
                Vec2::new(Length::ZERO, distance)
            } else {
                Vec2::new(distance, Length::ZERO)
            }
    };
    let line = |from, to| Rect::from_corners(point(from), point(to));
    let count = (length.0 as u64).div_ceil(step.0 as u64) as usize;
    let stretches = Vec::from_iter((0..count).map(|at| stretch(line(at, at + 1))));
    // A step at each end may be partly in the wall.
    let fits = |part: &[Stretch]| step * (part.len() as i64 + 1) >= fit;

    let (mut openings, mut next) = (Vec::new(), 0);
    for gap in stretches.chunk_by(|a, b| (*a == Stretch::Wall) == (*b == Stretch::Wall)) {
        let (from, to) = (next, next + gap.len());
        next = to;
        let mut parts = gap.chunk_by(|a, b| a == b);
        if gap[0] == Stretch::Wall
            || !fits(gap)
            || parts.any(|it| it[0] == Stretch::Open && fits(it))
        {
            continue;
        }
        let has_jambs = to < count && (is_upright || from > 0);
        let fault = match gap
            .iter()
            .all(|it| *it == Stretch::Blind(OpeningFault::IntoNothing))
        {
            true if has_jambs => OpeningFault::IntoNothing,
            true => continue,
            false => OpeningFault::IntoWall,
        };
        // Under the open sky, the floor of a room above is no wall.
        if has_jambs || is_upright {
            let area = line(from, to);
            openings.push(Opening { area, fault });
        }
    }
    openings
}
