//! Wins that leave out a thing which is `required`.

use jumpline_physics::Vec2;

use super::atlas::{Atlas, End, Ways};
use super::destination::{Destination, Quest};
use super::explorer::Halt;
use super::flight::Flight;
use super::parallel;
use super::polish::{polish, verified};
use super::route::RouteSearch;
use super::survey::Survey;
use super::words;
use crate::{Entity, EventKind, Run, Source, State};

/// The ticks that the search may simulate for any one thing, beyond what the route took.
const LEAST_WORK: u64 = 1_500_000;
/// The memory is shared out among this many searches, however many cores there are.
const MOST_THREADS: usize = 4;

/// A win that never fires a `required` thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skip {
    /// The thing.
    pub source: Source,
    /// Its id in the map, if it is an object.
    pub id: Option<u32>,
    /// What a message calls it, at the start of a sentence.
    pub name: String,
    /// Its middle, in the room of its source.
    pub position: Vec2,
    /// The win, from the spawn.
    pub route: Run,
}

/// The skips that `route` or the atlas shows, or that are found in a few times the `work` that the route took.
pub(super) fn find(
    atlas: &Atlas<'_>,
    goals: &Destination,
    flight: Option<&Flight<'_>>,
    (route, work): (&Run, u64),
) -> Vec<Skip> {
    let (survey, start) = (atlas.survey, State::start(atlas.survey.stage));
    let win_without = |source| {
        let quest = Quest {
            destination: goals,
            without: Some(source),
        };
        if let Some(route) = verified(survey, &quest, &start, route) {
            return Some(route);
        } else if survey.budget.is_spent()
            || flight.is_some_and(|it| it.rules_out(&start, quest).is_some())
        {
            return None;
        }
        let mut search = RouteSearch::for_quest(
            survey,
            quest,
            start.clone(),
            survey.memory / 2 / MOST_THREADS,
        );
        let rough = match search.seek_for(LEAST_WORK + 4 * work) {
            Halt::Arrived(link) => search.run(link),
            _ => by_atlas(atlas, source)?,
        };
        Some(polish(
            survey,
            &quest,
            &start,
            verified(survey, &quest, &start, &rough)?,
        ))
    };
    let mut required = survey.entities.clone();
    required.retain(|entity| entity.parts.firing.is_required);
    required.dedup_by_key(|entity| entity.source);
    let skip = |entity: &Entity| Some(Skip::of(survey, entity, win_without(entity.source)?));
    let found = parallel::map(survey.threads.min(MOST_THREADS), required, skip);
    found.into_iter().flatten().collect()
}

fn by_atlas(atlas: &Atlas<'_>, source: Source) -> Option<Run> {
    let ways = Ways::by(atlas, |_, _, passage| {
        (passage.end != End::Died && !passage.deeds.contains(&EventKind::Fired(source)))
            .then_some(1)
    });
    Some(atlas.travel_to_win(&ways)?.0)
}

impl Skip {
    /// What is wrong, as a sentence.
    pub fn message(&self) -> String {
        format!(
            "{} is required, but the level can be won without it.",
            self.name
        )
    }

    fn of(survey: &Survey<'_>, entity: &Entity, route: Run) -> Self {
        let level = survey.stage.room(entity.source.room()).level();
        let id = (entity.source.object()).and_then(|key| Some(level.object(key)?.id));
        Self {
            source: entity.source,
            id,
            name: words::capitalised(&words::thing(survey.stage, entity)),
            position: survey
                .stage
                .off_plan(entity.in_its_room(entity.bounds.center())),
            route,
        }
    }
}
