//! The places where the player was seen to have footing.

use jumpline_level::world::RoomId;
use jumpline_physics::SolidId;
use rustc_hash::FxHashSet;

use super::history::SituationKey;
use super::scale::cell_of;
use super::survey::Survey;
use super::trail::Node;
use crate::{Event, EventKind, State};

/// A stretch of floor, one coarse bucket wide, in one situation. On a moving solid it travels with the solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    room: RoomId,
    cell: [i64; 2],
    carrier: Option<SolidId>,
    /// Off the ground, the dashes and air jumps that are used up.
    spent: Option<u32>,
    situation: SituationKey,
}

impl Spot {
    pub fn in_no_situation(self) -> Self {
        Self {
            situation: SituationKey::default(),
            ..self
        }
    }

    /// Where the player is, whether or not they have footing.
    pub fn of(survey: &Survey<'_>, node: &Node) -> Self {
        let state = &node.state;
        let carrier = survey.movers.carrier(state);
        let feet = state.position() - carrier.map(|carrier| carrier.offset).unwrap_or_default();
        Self {
            room: state.room(),
            cell: cell_of(feet, survey.scale.cell),
            carrier: carrier.map(|carrier| carrier.id),
            spent: (state.platformer().filter(|_| !state.is_grounded()))
                .map(|it| it.controller().spent()),
            situation: node.history.key,
        }
    }
}

/// Whether a tick ended on a floor, or on a spring: one can be stuck on either.
pub(super) fn has_footing(state: &State, events: &[Event]) -> bool {
    let is_spring = |event: &Event| matches!(event.kind, EventKind::Spring(_));
    state.is_grounded() || events.iter().any(is_spring)
}

/// The first state at each [`Spot`], in the order found.
pub(super) struct Places {
    room: usize,
    spots: FxHashSet<Spot>,
    nodes: Vec<Node>,
}

impl Places {
    pub fn with_room_for(room: usize) -> Self {
        Self {
            room,
            spots: FxHashSet::default(),
            nodes: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() >= self.room
    }

    pub fn contains(&self, spot: Spot) -> bool {
        self.spots.contains(&spot)
    }

    pub fn add(&mut self, spot: Spot, node: Node) {
        self.spots.insert(spot);
        self.nodes.push(node);
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }
}
