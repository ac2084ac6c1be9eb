//! Wins that leave out a thing which is `required`.

use jumpline_physics::Vec2;

use super::explorer::{Explorer, Halt};
use super::objective::{Destination, Objective};
use super::polish::verified;
use super::route::RouteSearch;
use crate::{Entity, EventKind, Run, Source, State};

/// The ticks that the search may simulate for any one thing, beyond what the route took.
const LEAST_WORK: u64 = 1_500_000;

/// A win that never fires a `required` thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skip {
    /// The thing.
    pub source: Source,
    /// Its id in the map, if it is an object.
    pub id: Option<u32>,
    /// What a message calls it.
    pub name: String,
    /// Its middle.
    pub position: Vec2,
    /// The win, from the spawn.
    pub route: Run,
}

/// The objective to win without one thing.
struct Without<'a> {
    goals: &'a Destination,
    thing: Source,
}

impl Objective for Without<'_> {
    fn estimate(&self, state: &State) -> u32 {
        self.goals.estimate(state)
    }

    fn ends_at(&self, state: &State) -> bool {
        self.goals.ends_at(state)
    }

    fn forbids(&self, event: EventKind) -> bool {
        event == EventKind::Fired(self.thing)
    }
}

/// The skips that can be found in a few times the work that `route` took.
pub(super) fn find(from_spawn: &RouteSearch<'_>, route: &Run) -> Vec<Skip> {
    let (survey, goals) = (from_spawn.shared.survey, from_spawn.shared.objective);
    let (start, allowance) = (&from_spawn.start, LEAST_WORK + 4 * from_spawn.finds().work);
    let skip = |entity: &Entity| {
        let without = Without {
            goals,
            thing: entity.source,
        };
        let route = verified(survey, &without, start, route).or_else(|| {
            let mut search =
                Explorer::new(survey, &without, start.clone(), from_spawn.spare_memory());
            let Halt::Arrived(link) = search.seek(|search| search.finds().work >= allowance) else {
                return None;
            };
            verified(survey, &without, start, &search.shared.trail.run(link))
        })?;
        let id = match entity.source {
            Source::Object(key) => survey.stage.level().object(key).map(|object| object.id),
            Source::Cell { .. } => None,
        };
        Some(Skip {
            source: entity.source,
            id,
            name: survey.stage.name_of(entity.source),
            position: entity.bounds.center(),
            route,
        })
    };
    let mut required = survey.entities.clone();
    required.retain(|entity| entity.parts.firing.is_required);
    required.dedup_by_key(|entity| entity.source);
    let in_time = required
        .into_iter()
        .take_while(|_| !survey.budget.is_spent());
    in_time.filter_map(skip).collect()
}
