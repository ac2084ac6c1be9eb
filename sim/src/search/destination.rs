//! The goals of a level, or a point in it.

use jumpline_physics::{Length, Rect, Vec2};

use super::heuristic::{Field, Going, Lift, Terrain};
use super::objective::Aim;
use super::scale::gap;
use super::survey::Survey;
use crate::{Event, EventKind, InRoom, Source, State, Status};

/// Where a route is to lead, with the way there as it would be if every door were open.
pub(super) struct Destination {
    /// All that the targets ever cover.
    pub areas: Vec<Rect>,
    /// The same, each with its room.
    pub targets: Vec<InRoom<Rect>>,
    pub terrain: Terrain,
    pub field: Field,
    /// For a point, where the feet are when the body touches it.
    arrival: Option<Rect>,
}

/// The aim to get to a destination, perhaps without firing one thing.
#[derive(Clone, Copy)]
pub(super) struct Quest<'a> {
    pub destination: &'a Destination,
    pub without: Option<Source>,
}

impl Destination {
    pub fn goals(survey: &Survey<'_>) -> Self {
        let targets = survey.stage.goals().map(|it| it.in_its_room(it.reach()));
        Self::new(survey, targets.collect(), None)
    }

    /// `point` is as its room measures it.
    pub fn point(survey: &Survey<'_>, InRoom { room, at }: InRoom<Vec2>) -> Self {
        let point = at + survey.stage.room(room).origin();
        let size = survey.tuning.size();
        let area = Rect::from_corners(point, point).expanded(size.x.min(size.y) / 2);
        let half = Vec2::new(size.x / 2, Length::ZERO);
        let below = Vec2::new(Length::ZERO, size.y);
        let arrival = Rect::from_corners(area.min - half, area.max + half + below);
        Self::new(survey, vec![InRoom { room, at: area }], Some(arrival))
    }

    fn new(survey: &Survey<'_>, targets: Vec<InRoom<Rect>>, arrival: Option<Rect>) -> Self {
        let areas = Vec::from_iter(targets.iter().map(|it| it.at));
        let mut terrain = Terrain::blank(survey);
        let mut field = Field::default();
        if !areas.is_empty() {
            terrain.read(survey);
            let lift = Lift::of(survey, &terrain, None);
            field = Field::towards(&Going::open(survey, &terrain, &lift), &areas);
        }
        Self {
            areas,
            targets,
            terrain,
            field,
            arrival,
        }
    }

    pub fn is_point(&self) -> bool {
        self.arrival.is_some()
    }

    pub fn quest(&self) -> Quest<'_> {
        Quest {
            destination: self,
            without: None,
        }
    }

    /// The straight distance from `body` to the nearest target.
    pub fn distance(&self, body: Rect) -> Length {
        let gaps = self.areas.iter().map(|&area| gap(area, body).px());
        let lengths = gaps.map(|[x, y]| Length::from_px(libm::hypot(x, y)));
        lengths.min().unwrap_or_default()
    }
}

impl Aim for Quest<'_> {
    fn ends_at(&self, state: &State, _: &[Event]) -> bool {
        match self.destination.arrival {
            Some(area) => area.contains(state.position()),
            None => state.status() == Status::Won,
        }
    }

    fn forbids(&self, event: EventKind) -> bool {
        matches!(event, EventKind::Fired(source) if Some(source) == self.without)
    }
}
