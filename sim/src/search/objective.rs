//! What a search is after.

use jumpline_physics::{Length, Rect, Vec2};

use super::heuristic::Heuristic;
use super::places::Spot;
use super::survey::{Survey, gap};
use crate::{Entity, EventKind, State, Status};

/// Tells a search where to head and when to stop.
pub(super) trait Objective {
    /// How far `state` seems from the end, in the heuristic's units.
    fn estimate(&self, state: &State) -> u32;

    /// Whether the search ends at `state`. It is asked on every tick, of the dead too.
    fn ends_at(&self, state: &State) -> bool;

    /// Whether a route must do without this.
    fn forbids(&self, _event: EventKind) -> bool {
        false
    }

    /// What is known beforehand about standing at `spot`.
    fn prospect(&self, _spot: Spot) -> Prospect {
        Prospect::Unknown
    }
}

/// What an [`Objective`] knows about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Unknown,
    /// Getting here is as good as the end.
    Certain,
    /// Nothing comes of going on from here.
    Hopeless,
}

/// The objective for a goal, or for a point.
pub(super) struct Destination {
    /// All that the targets ever cover.
    pub areas: Vec<Rect>,
    /// For a point, where the feet are when the body touches it.
    arrival: Option<Rect>,
    heuristic: Heuristic,
}

impl Destination {
    pub fn goals(survey: &Survey<'_>) -> Self {
        let areas: Vec<_> = survey.stage.goals().map(Entity::reach).collect();
        Self {
            heuristic: Heuristic::new(survey, &areas),
            arrival: None,
            areas,
        }
    }

    pub fn point(survey: &Survey<'_>, point: Vec2) -> Self {
        let size = survey.tuning.size();
        let area = Rect::from_corners(point, point).expanded(size.x.min(size.y) / 2);
        let half = Vec2::new(size.x / 2, Length::ZERO);
        let below = Vec2::new(Length::ZERO, size.y);
        Self {
            heuristic: Heuristic::new(survey, &[area]),
            arrival: Some(Rect::from_corners(area.min - half, area.max + half + below)),
            areas: vec![area],
        }
    }

    /// The straight distance from `body` to the nearest target.
    pub fn distance(&self, body: Rect) -> Length {
        let gaps = self.areas.iter().map(|&area| gap(area, body).px());
        let lengths = gaps.map(|[x, y]| Length::from_px(libm::hypot(x, y)));
        lengths.min().unwrap_or_default()
    }
}

impl Objective for Destination {
    fn estimate(&self, state: &State) -> u32 {
        self.heuristic.estimate(state.position())
    }

    fn ends_at(&self, state: &State) -> bool {
        match self.arrival {
            Some(area) => area.contains(state.position()),
            None => state.status() == Status::Won,
        }
    }
}
