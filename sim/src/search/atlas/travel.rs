//! Turns a way through the atlas into a real run, by one small search for each passage.

use jumpline_physics::Vec2;

use super::Atlas;
use super::graph::{Edge, WON};
use super::passage::{self, End, Passage};
use super::situation::Situation;
use super::ways::Ways;
use crate::search::explorer::{Explorer, Halt};
use crate::search::heuristic::STEP;
use crate::search::objective::{Aim, Objective, Prospect};
use crate::search::parking;
use crate::search::survey::Survey;
use crate::search::trail::Node;
use crate::{Event, EventKind, Input, Run, State, Status, step};

/// The ticks that the search for one passage may simulate.
const LEG_WORK: u64 = 400_000;
/// A player who is not back within a minute of a death is given up.
const LONGEST_RESPAWN: u32 = 60 * 60;

impl Atlas<'_> {
    /// A run from the spawn along `edges`, and the state that it ends in. It keeps to the route while it can.
    pub fn travel(&self, edges: &[Edge]) -> Option<(Run, State)> {
        let known = edges
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, edge)| Some((index + 1, *self.route_ticks.get(&edge.to)?)));
        let (done, ticks) = known.unwrap_or_default();
        self.travel_after(ticks, &edges[done..])
    }

    /// A run along the way to a win, if `ways` has one, with no help from the route.
    pub fn travel_to_win(&self, ways: &Ways) -> Option<(Run, State)> {
        ways.last_step(WON)?;
        self.travel_after(0, &ways.to(WON))
    }

    fn travel_after(&self, route_ticks: u32, edges: &[Edge]) -> Option<(Run, State)> {
        let survey = self.survey;
        let mut journey = Journey {
            survey,
            run: Run::default(),
            state: State::start(survey.stage),
        };
        journey.play(self.route.inputs().take(route_ticks as usize))?;
        for edge in edges {
            let leg = Leg {
                survey,
                passage: self.chart.passage(edge.passage),
                situation: self.situation_of(edge.to),
            };
            let mut search = Explorer::new(survey, leg, journey.state.clone(), survey.memory / 4);
            let Halt::Arrived(link) = search.seek_for(LEG_WORK) else {
                return None;
            };
            journey.play(search.run(link).inputs())?;
            for _ in 0..LONGEST_RESPAWN {
                if journey.state.status() != Status::Dead {
                    break;
                }
                journey.play([Input::default()])?;
            }
        }
        Some((journey.run, journey.state))
    }
}

struct Journey<'a> {
    survey: &'a Survey<'a>,
    run: Run,
    state: State,
}

impl Journey<'_> {
    /// Gives nothing if time runs out.
    fn play(&mut self, inputs: impl IntoIterator<Item = Input>) -> Option<()> {
        let mut events = Vec::new();
        for input in inputs {
            events.clear();
            step(self.survey.stage, &mut self.state, input, &mut events);
            self.run.push(input, 1);
            (!self.survey.budget.runs_out_at(self.state.tick().into())).then_some(())?;
        }
        Some(())
    }
}

/// The objective to do what a passage does. A node's note is how many of its deeds are done.
struct Leg<'a> {
    survey: &'a Survey<'a>,
    passage: &'a Passage,
    /// What it is to lead to.
    situation: &'a Situation,
}

impl Leg<'_> {
    fn leads_to_its_situation(&self, state: &State) -> bool {
        let Some(mut game) = state.platformer().cloned() else {
            return false;
        };
        if state.status() == Status::Dead {
            game.suppose_death(self.survey.stage);
        }
        game.settle(self.survey.stage, state.clock());
        let now = state.with(game.clone());
        let parked = parking::parked(self.survey, &now).filter(|_| state.status() != Status::Dead);
        Situation::of(
            self.survey,
            game,
            self.situation.spent.to_vec(),
            parked.collect(),
        )
        .key()
            == self.situation.key()
    }
}

impl Aim for Leg<'_> {
    fn ends_at(&self, state: &State, _: &[Event]) -> bool {
        match state.status() {
            Status::Playing => false,
            Status::Won => self.passage.end == End::Won,
            Status::Dead => self.passage.end == End::Died && self.leads_to_its_situation(state),
        }
    }

    fn forbids(&self, event: EventKind) -> bool {
        let wiring = &self.survey.wiring;
        let lasts = wiring.giver_of(event).is_some_and(|id| {
            let thing = &wiring.things[id];
            thing.is_remembered() || thing.parts().firing.is_required
        });
        lasts && self.passage.end != End::Won && !self.passage.deeds.contains(&event)
    }
}

impl Objective for Leg<'_> {
    fn estimate(&mut self, node: &mut Node) -> u32 {
        let wiring = &self.survey.wiring;
        let left = self.passage.deeds.iter().skip(node.note as usize);
        let stops = left.filter_map(|&it| Some(wiring.things[wiring.giver_of(it)?].reach.center()));
        let (mut from, mut length) = (node.state.position(), 0_i64);
        for to in stops.chain([self.passage.arrival.position()]) {
            let Vec2 { x, y } = to - std::mem::replace(&mut from, to);
            length = length.saturating_add(x.abs().0 + y.abs().0);
        }
        let tiles = length.saturating_mul(STEP.into()) / (self.survey.scale.cell.0 * 2);
        tiles.min(1 << 20) as u32
    }

    fn notice(&mut self, node: &mut Node, events: &[Event]) {
        for event in events {
            node.note += u32::from(self.passage.deeds.get(node.note as usize) == Some(&event.kind));
        }
    }

    fn prospect(&mut self, node: &Node, events: &[Event]) -> Prospect {
        let (survey, state) = (self.survey, &node.state);
        let End::Landed(ledge) = self.passage.end else {
            return Prospect::Unknown;
        };
        let is_there = match state.is_grounded() {
            true => ledge.holds(survey, state),
            false => super::Ledge::under(survey, state, events) == Some(ledge),
        };
        match is_there
            && self.leads_to_its_situation(state)
            && passage::landing(survey, &ledge, state, events).is_some()
        {
            true => Prospect::Certain,
            false => Prospect::Unknown,
        }
    }

    fn distinction(&self, node: &Node) -> u64 {
        u64::from(node.history.key) ^ u64::from(node.note)
    }
}
