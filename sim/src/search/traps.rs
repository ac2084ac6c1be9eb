//! Places that a player can get into, and then neither win nor die.
//!
//! From each place that the reach holds, a small search looks for a way out: a win, a death, or a
//! place that is known to have one. Most end at the next floor along. One that runs out of states
//! has been all round a trap.

use jumpline_physics::Rect;
use rustc_hash::FxHashMap;

use super::bucket::Resolution;
use super::explorer::{Explorer, Halt};
use super::objective::{Destination, Objective, Prospect};
use super::places::Spot;
use super::route::RouteSearch;
use super::survey::Survey;
use super::verdict::Limit;
use crate::{Run, State, Status};

/// The ticks that the finest passes get to find a way out which the others missed.
const LAST_TRY: u64 = 150_000;

pub(super) struct Traps<'a> {
    survey: &'a Survey<'a>,
    escape: Escape<'a>,
    areas: Vec<Rect>,
    /// For the small searches, one at a time.
    memory: usize,
}

/// The objective for any way out.
struct Escape<'a> {
    goals: &'a Destination,
    known: FxHashMap<Spot, Prospect>,
}

impl Objective for Escape<'_> {
    fn estimate(&self, state: &State) -> u32 {
        self.goals.estimate(state)
    }

    fn ends_at(&self, state: &State) -> bool {
        state.status() != Status::Playing
    }

    fn prospect(&self, spot: Spot) -> Prospect {
        self.known.get(&spot).copied().unwrap_or(Prospect::Unknown)
    }
}

impl<'a> Traps<'a> {
    /// `route` wins from the spawn.
    pub fn new(from_spawn: &RouteSearch<'a>, route: Option<&Run>) -> Self {
        let (survey, goals) = (from_spawn.shared.survey, from_spawn.shared.objective);
        let mut traps = Self {
            survey,
            escape: Escape {
                goals,
                known: FxHashMap::default(),
            },
            areas: Vec::new(),
            memory: from_spawn.spare_memory(),
        };
        if let Some(route) = route {
            traps.clear_along(State::start(survey.stage), route);
        }
        traps
    }

    /// The traps that hold any place which `from_spawn` has found, or nothing if cut short.
    pub fn among(&mut self, from_spawn: &RouteSearch<'_>) -> Option<Vec<Rect>> {
        let places = &from_spawn.finds().places;
        self.memory = from_spawn.spare_memory();
        // Where a level cannot be won, its start is still no trap: it is all that a death leads to.
        if let Some(first) = places
            .nodes()
            .first()
            .filter(|_| self.escape.known.is_empty())
        {
            let start = Spot::of(self.survey, &first.state);
            self.escape.known.insert(start, Prospect::Certain);
        }
        for place in places.nodes() {
            if !self
                .escape
                .known
                .contains_key(&Spot::of(self.survey, &place.state))
            {
                self.judge(&place.state)?;
            }
        }
        let mut areas = self.areas.clone();
        areas.sort_unstable_by_key(|area| (area.min, area.max));
        Some(areas)
    }

    fn judge(&mut self, start: &State) -> Option<()> {
        let mut search = Explorer::new(self.survey, &self.escape, start.clone(), self.memory);
        let mut halt = search.seek(|search| !search.can_advance(Resolution::FINE));
        if let Halt::Paused = halt {
            let limit = search.finds().work + LAST_TRY;
            halt = search.seek(|search| search.finds().work >= limit);
        }
        match halt {
            Halt::Arrived(link) => {
                let way_out = search.shared.trail.run(link);
                self.clear_along(start.clone(), &way_out);
            }
            Halt::GaveUp(Limit::Time) => return None,
            _ if !search.has_exhausted(Resolution::COARSE) => return None,
            _ => {
                let inside = search.shared.finds.places;
                self.condemn(
                    inside
                        .nodes()
                        .iter()
                        .map(|place| &place.state)
                        .chain([start]),
                );
            }
        }
        Some(())
    }

    /// Every place on a way out has a way out.
    fn clear_along(&mut self, start: State, run: &Run) {
        let first = Spot::of(self.survey, &start);
        let mut walk = Explorer::new(self.survey, self.escape.goals, start, self.memory);
        walk.follow(run);
        let places = walk.finds().places.nodes().iter();
        for spot in places
            .map(|place| Spot::of(self.survey, &place.state))
            .chain([first])
        {
            self.escape.known.insert(spot, Prospect::Certain);
        }
    }

    fn condemn<'s>(&mut self, states: impl Iterator<Item = &'s State>) {
        let mut bodies = Vec::new();
        for state in states {
            self.escape
                .known
                .insert(Spot::of(self.survey, state), Prospect::Hopeless);
            bodies.push(self.survey.body(state));
        }
        let Some(mut area) = bodies.into_iter().reduce(Rect::union) else {
            return;
        };
        let margin = self.survey.scale.cell;
        while let Some(near) = self
            .areas
            .iter()
            .position(|a| a.expanded(margin).touches(area))
        {
            area = area.union(self.areas.swap_remove(near));
        }
        self.areas.push(area);
    }
}
