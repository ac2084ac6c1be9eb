//! From a search to a verdict.

use jumpline_physics::Rect;

use super::atlas::{Atlas, Ways};
use super::destination::{Destination, Quest};
use super::explorer::{Explorer, Halt};
use super::flight::{self, Flight, Grain};
use super::guide::{Abilities, Guide};
use super::options::Options;
use super::polish::{polish, verified};
use super::resolution::Resolution;
use super::survey::Survey;
use super::verdict::{Attempt, Limit, Verdict};
use crate::{Replay, Run, Stage, State, Status};

/// Most levels are solved within this many ticks of work, before any proof is worth trying.
const FIRST_TRY: u64 = 200_000;
/// After this many, the slower proof and the map are worth it too.
const SECOND_TRY: u64 = 2_000_000;
/// A guide that has gained no ground for this many is lost.
pub(super) const PATIENCE: u64 = 1_500_000;

pub(super) type RouteSearch<'a> = Explorer<'a, Guide<'a>>;

impl<'a> RouteSearch<'a> {
    pub fn for_quest(
        survey: &'a Survey<'a>,
        quest: Quest<'a>,
        start: State,
        memory: usize,
    ) -> Self {
        let for_guide = if survey.wiring.is_blank() {
            0
        } else {
            memory / 6
        };
        Self::new(
            survey,
            Guide::new(survey, quest, for_guide),
            start,
            memory - for_guide,
        )
    }
}

/// The search for a route, in stages between which other things may be tried.
pub(super) struct Finder<'a> {
    survey: &'a Survey<'a>,
    quest: Quest<'a>,
    search: RouteSearch<'a>,
    wins_by_dying: bool,
}

impl<'a> Finder<'a> {
    pub fn new(
        survey: &'a Survey<'a>,
        destination: &'a Destination,
        start: State,
        memory: usize,
    ) -> Self {
        Self {
            survey,
            quest: destination.quest(),
            search: RouteSearch::for_quest(survey, destination.quest(), start, memory),
            wins_by_dying: false,
        }
    }

    /// From the spawn, with the memory that an atlas leaves.
    pub fn from_spawn(survey: &'a Survey<'a>, destination: &'a Destination) -> Self {
        Self::new(
            survey,
            destination,
            State::start(survey.stage),
            survey.memory / 4 * 3,
        )
    }

    /// The ticks that it has simulated.
    pub fn work(&self) -> u64 {
        self.search.finds().work
    }

    /// The first of `runs` that gets there.
    pub fn try_known(&self, runs: &[Run]) -> Option<Verdict> {
        runs.iter().find_map(|run| self.verified(run))
    }

    /// Searches while the coarse pass has hope, and tries for a proof at the points where that fades.
    pub fn first_tries(&mut self) -> Option<Verdict> {
        let (survey, areas) = (self.survey, &self.quest.destination.targets);
        if areas.is_empty() {
            return Some(Verdict::NoGoal);
        }
        for (work, grain) in [(FIRST_TRY, Grain::Rough), (SECOND_TRY, Grain::Close)] {
            let halt = self.search.seek(|search| {
                let has_hope = search.can_advance(Resolution::COARSE) || work == FIRST_TRY;
                search.finds().work >= work || !has_hope
            });
            if let Halt::Arrived(_) | Halt::GaveUp(Limit::Time) = halt {
                return Some(self.verdict(halt));
            } else if flight::is_sealed(survey, &self.search.start.state, areas, grain) {
                return Some(Verdict::Unreachable);
            }
            let flight = (work == FIRST_TRY).then(|| Flight::over(survey)).flatten();
            if let Some(reason) =
                flight.and_then(|it| it.rules_out(&self.search.start.state, self.quest))
            {
                return Some(Verdict::LockedOut(reason.text));
            }
        }
        None
    }

    /// Follows the guide until it is lost, and then one that fetches every ability first.
    ///
    /// A world's errands take longer than the first tries, but much less time than its map.
    pub fn try_errands(&mut self) -> Option<Verdict> {
        let (survey, start) = (self.survey, self.search.start.state.clone());
        if !survey.wiring.has_memory() {
            return None;
        } else if let Halt::Arrived(link) = self.search.seek_while_gaining(PATIENCE) {
            return self.verified(&self.search.run(link));
        }
        let mut things = survey.wiring.things.iter();
        if things.all(|it| it.parts().player.grant.is_empty()) {
            return None;
        }
        let mut search = RouteSearch::for_quest(survey, self.quest, start, survey.memory / 4);
        search.shared.objective.abilities = Abilities::First;
        match search.seek_while_gaining(PATIENCE) {
            Halt::Arrived(link) => self.verified(&search.run(link)),
            _ => None,
        }
    }

    /// Follows the way to a win that a map shows. It has no trouble with errands that the wiring does not tell of.
    pub fn try_atlas(&mut self, atlas: &mut Atlas<'_>) -> Option<Verdict> {
        atlas.fate_of(atlas.start, Resolution::COARSE);
        let (run, end) = atlas.travel_to_win(&Ways::plainest(atlas))?;
        self.wins_by_dying = end.deaths() > 0;
        self.verified(&run)
    }

    /// Searches until it has simulated `work` ticks in all.
    pub fn last_try(&mut self, work: u64) -> Verdict {
        let halt = self.search.seek(|search| search.finds().work >= work);
        self.verdict(halt)
    }

    /// A route that is plainer than `rough`.
    pub fn tidy(survey: &Survey<'_>, destination: &Destination, rough: Run) -> Run {
        polish(
            survey,
            &destination.quest(),
            &State::start(survey.stage),
            rough,
        )
    }

    fn verified(&self, run: &Run) -> Option<Verdict> {
        verified(self.survey, &self.quest, &self.search.start.state, run).map(Verdict::Solved)
    }

    fn verdict(&self, halt: Halt) -> Verdict {
        match halt {
            Halt::Arrived(link) => self.verified(&self.search.run(link)).unwrap_or_else(|| {
                // With time left, it is longer than a run can be.
                self.give_up(if self.survey.budget.is_spent() {
                    Limit::Time
                } else {
                    Limit::Memory
                })
            }),
            Halt::GaveUp(limit) => self.give_up(limit),
            Halt::Paused => self.give_up(Limit::Work),
        }
    }

    pub fn give_up(&self, limit: Limit) -> Verdict {
        let (survey, closest) = (self.survey, self.search.finds().closest);
        let body = Rect::from_feet(closest.feet.at, survey.tuning.size());
        Verdict::NoRouteFound(Attempt {
            limit,
            budget: survey.budget.length,
            resolution: self.search.finest().cell(survey),
            states: self.search.buckets(),
            closest: survey.stage.off_plan(closest.feet),
            room: closest.feet.room,
            room_name: survey.stage.room_name(closest.feet.room).map(str::to_owned),
            distance: self.quest.destination.distance(body),
            run: self.search.run(closest.link),
            wins_by_dying: self.wins_by_dying,
        })
    }
}

/// A route from a known run, or else a search to the end for one, tidied.
pub(super) fn find(survey: &Survey<'_>, destination: &Destination, known_runs: &[Run]) -> Verdict {
    let mut finder = Finder::from_spawn(survey, destination);
    if let Some(verdict) = finder.try_known(known_runs) {
        return verdict;
    }
    let by_atlas = |finder: &mut Finder<'_>| {
        let is_of_use = survey.wiring.has_memory() && !destination.is_point();
        let mut atlas = is_of_use.then(|| Atlas::new(survey))??;
        atlas.map(Resolution::COARSE);
        finder.try_atlas(&mut atlas)
    };
    let verdict = finder.first_tries().or_else(|| finder.try_errands());
    let verdict = verdict.or_else(|| by_atlas(&mut finder));
    match verdict.unwrap_or_else(|| finder.last_try(u64::MAX)) {
        Verdict::Solved(rough) => Verdict::Solved(Finder::tidy(survey, destination, rough)),
        verdict => verdict,
    }
}

/// The verdict on a level that cannot be searched: only a run that wins all of it says anything.
pub(super) fn without_search(stage: &Stage, options: &Options<'_>) -> Verdict {
    if !stage.is_whole() {
        return Verdict::Incomplete;
    }
    let budget = options.start_clock();
    let wins = |run: &&Run| {
        let mut replay = Replay::new(stage, run);
        replay.finish(|| budget.is_spent()) && replay.state().status() == Status::Won
    };
    match options.known_runs.iter().find(wins) {
        Some(run) => Verdict::Solved(run.clone()),
        None => Verdict::NoRouteFound(Attempt::unsearched(stage)),
    }
}
