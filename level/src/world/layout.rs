//! Where a world's rooms are, and which of them share an edge.

use std::sync::OnceLock;

use super::{Room, RoomId};
use crate::level::{Bounds, Places};

/// One of the four edges of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The edge with the least x.
    Left,
    /// The edge with the most x.
    Right,
    /// The edge with the least y.
    Top,
    /// The edge with the most y.
    Bottom,
}

impl Side {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The side of a neighbour that touches this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The axis that the edge runs along: 0 for x, and 1 for y.
    pub fn along(self) -> usize {
        usize::from(matches!(self, Self::Left | Self::Right))
    }

    /// Where this edge of `bounds` is, on the axis that it does not run along.
    pub fn line(self, bounds: Bounds) -> f64 {
        match self {
            Self::Left | Self::Top => bounds.min[1 - self.along()],
            Self::Right | Self::Bottom => bounds.max[1 - self.along()],
        }
    }
}

/// A stretch of edge that a room shares with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Join {
    /// The neighbour.
    pub other: RoomId,
    /// The edge of this room that the neighbour is at.
    pub side: Side,
    /// From where to where along that edge, in this room's own pixels.
    pub span: [f64; 2],
}

/// Worked out when it is first asked for, and kept until a room moves or changes size.
#[derive(Debug)]
pub(super) struct Layout {
    places: OnceLock<Places<RoomId>>,
    edges: OnceLock<[Edges; 4]>,
    joins: Vec<OnceLock<Vec<Join>>>,
}

/// One side of every playable room, in order of line and then of start.
#[derive(Debug)]
struct Edges {
    all: Vec<Edge>,
    longest: f64,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    line: f64,
    span: [f64; 2],
    room: RoomId,
}

impl Edge {
    fn of(room: &Room, side: Side) -> Self {
        Self {
            // Adding zero turns -0 into 0, which sorts differently.
            line: side.line(room.bounds) + 0.0,
            span: [room.bounds.min, room.bounds.max].map(|corner| corner[side.along()]),
            room: room.id,
        }
    }
}

impl Edges {
    fn new(rooms: &[Room], side: Side) -> Self {
        let playable = rooms.iter().filter(|room| room.is_playable());
        let mut all = Vec::from_iter(playable.map(|room| Edge::of(room, side)));
        all.sort_by(|a, b| (a.line.total_cmp(&b.line)).then(a.span[0].total_cmp(&b.span[0])));
        let lengths = all.iter().map(|edge| edge.span[1] - edge.span[0]);
        Self {
            longest: lengths.fold(0.0, f64::max),
            all,
        }
    }

    /// Those that lie along `own`, each cut to the stretch that they share.
    fn along(&self, own: Edge) -> impl Iterator<Item = Edge> {
        let earliest = (own.line, own.span[0] - self.longest);
        let first = (self.all).partition_point(|edge| (edge.line, edge.span[0]) < earliest);
        let near = self.all[first..].iter();
        near.take_while(move |edge| edge.line == own.line && edge.span[0] < own.span[1])
            .map(move |edge| Edge {
                span: [edge.span[0].max(own.span[0]), edge.span[1].min(own.span[1])],
                ..*edge
            })
            .filter(move |edge| edge.span[0] < edge.span[1] && edge.room != own.room)
    }
}

impl Layout {
    pub fn new(room_count: usize) -> Self {
        Self {
            places: OnceLock::new(),
            edges: OnceLock::new(),
            joins: vec![OnceLock::new(); room_count],
        }
    }

    pub fn joins(&self, rooms: &[Room], id: RoomId) -> &[Join] {
        let room = &rooms[id.index()];
        self.joins[id.index()].get_or_init(|| {
            let edges = (self.edges).get_or_init(|| Side::ALL.map(|side| Edges::new(rooms, side)));
            let sides = Side::ALL.into_iter().filter(|_| room.is_playable());
            let joins_on = |side: Side| {
                let shared = edges[side.opposite() as usize].along(Edge::of(room, side));
                shared.map(move |edge| Join {
                    other: edge.room,
                    side,
                    span: edge.span.map(|end| end - room.position[side.along()]),
                })
            };
            sides.flat_map(joins_on).collect()
        })
    }

    pub fn rooms_in(&self, rooms: &[Room], area: Bounds) -> Vec<RoomId> {
        let places = self.places.get_or_init(|| {
            let mut places = Places::default();
            for room in rooms {
                places.change(room.id, None, Some(room.bounds));
            }
            places
        });
        let mut found = places.near(area);
        found.retain(|id| rooms[id.index()].bounds.intersects(area));
        found.sort_unstable();
        found
    }
}
