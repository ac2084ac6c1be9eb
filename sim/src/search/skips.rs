//! Wins that leave out a thing which is `required`.

use jumpline_physics::Vec2;

use super::atlas::{Atlas, End, Ways};
use super::destination::{Destination, Quest};
use super::explorer::Halt;
use super::flight::Flight;
use super::parallel;
use super::polish::{polish, verified};
use super::route::{PATIENCE, RouteSearch};
use super::survey::Survey;
use super::words;
use crate::{Entity, EventKind, Run, Source, State};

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

/// The search for skips. It starts before the atlas is made, as that may take all the time there is.
#[derive(Default)]
pub(super) struct Skips<'a> {
    pub found: Vec<Skip>,
    /// The required things that are neither skipped so far, nor proved to be needed.
    in_doubt: Vec<&'a Entity>,
}

enum Attempt {
    Skipped(Run),
    Needed,
    InDoubt,
}

impl<'a> Skips<'a> {
    /// Those that `route` shows, or that a search finds before its guide is lost.
    pub fn seek(
        survey: &Survey<'a>,
        goals: &Destination,
        flight: Option<&Flight<'_>>,
        route: &Run,
    ) -> Self {
        let start = State::start(survey.stage);
        let attempt = |entity: &Entity| {
            let quest = without(goals, entity);
            if let Some(route) = verified(survey, &quest, &start, route) {
                return Attempt::Skipped(route);
            } else if flight.is_some_and(|it| it.rules_out(&start, quest).is_some()) {
                return Attempt::Needed;
            }
            let memory = survey.memory / 2 / MOST_THREADS;
            let mut search = RouteSearch::for_quest(survey, quest, start.clone(), memory);
            match search.seek_while_gaining(PATIENCE) {
                Halt::Arrived(link) => tidied(survey, &quest, &search.run(link)),
                _ => None,
            }
            .map_or(Attempt::InDoubt, Attempt::Skipped)
        };
        let mut required = survey.entities.clone();
        required.retain(|entity| entity.parts.firing.is_required);
        required.dedup_by_key(|entity| entity.source);
        let attempts = parallel::map(survey.threads.min(MOST_THREADS), required.clone(), attempt);

        let mut skips = Self::default();
        for (entity, attempt) in required.into_iter().zip(attempts) {
            match attempt {
                Attempt::Skipped(route) => skips.found.push(Skip::of(survey, entity, route)),
                Attempt::InDoubt => skips.in_doubt.push(entity),
                Attempt::Needed => {}
            }
        }
        skips
    }

    /// All the skips, with those that only the atlas shows.
    pub fn with_those_in(mut self, atlas: &Atlas<'_>, goals: &Destination) -> Vec<Skip> {
        let survey = atlas.survey;
        let skip = |entity: &Entity| {
            let rough = by_atlas(atlas, entity.source)?;
            let route = tidied(survey, &without(goals, entity), &rough)?;
            Some(Skip::of(survey, entity, route))
        };
        if !survey.budget.is_spent() {
            let found = parallel::map(survey.threads.min(MOST_THREADS), self.in_doubt, skip);
            self.found.extend(found.into_iter().flatten());
        }
        self.found
    }
}

fn without<'a>(goals: &'a Destination, entity: &Entity) -> Quest<'a> {
    Quest {
        destination: goals,
        without: Some(entity.source),
    }
}

fn tidied(survey: &Survey<'_>, quest: &Quest<'_>, rough: &Run) -> Option<Run> {
    let start = State::start(survey.stage);
    let route = verified(survey, quest, &start, rough)?;
    Some(polish(survey, quest, &start, route))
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
