//! Runs that were found some other way, taken in as passages.

use rustc_hash::FxHashSet;

use super::Atlas;
use super::graph::SiteId;
use super::ledge::Ledge;
use super::log::{Foray, Log};
use super::passage::{self, End};
use crate::search::places::{Places, Spot, has_footing};
use crate::search::surfaces;
use crate::search::trail::Node;
use crate::{EventKind, Input, Run, State, Status, step};

/// A run's floors are kept for this many spots between one ledge and the next.
const MOST_PLACES: usize = 4096;

impl Atlas<'_> {
    /// Takes in a run that wins from the spawn, so that no jump on it is too hard for the map.
    pub fn learn_route(&mut self, route: &Run) {
        let sites = self.learn(self.start, State::start(self.survey.stage), route);
        self.route = route.clone();
        self.route_ticks = sites.into_iter().rev().collect();
    }

    /// Takes in a run from `state`, which is at `site`. Gives the sites on it, each with its tick.
    pub fn learn(&mut self, mut site: SiteId, mut state: State, run: &Run) -> Vec<(SiteId, u32)> {
        let mut sites = Vec::new();
        let mut inputs = run.inputs().peekable();
        while inputs.peek().is_some() && state.status() == Status::Playing {
            let Some(foray) = self.next_passage(site, &mut state, &mut inputs) else {
                break;
            };
            let (passage, has_passage) =
                (self.chart.passages.len() as u32, !foray.passages.is_empty());
            self.chart.add(self.graph[site].ledge, foray);
            if has_passage {
                site = self.follow(site, passage);
                self.take_in(site);
                sites.push((site, state.tick()));
            }
        }
        sites
    }

    /// Plays `inputs` until they come to another site, or end. Gives nothing if time runs out.
    fn next_passage(
        &self,
        site: SiteId,
        state: &mut State,
        inputs: &mut impl Iterator<Item = Input>,
    ) -> Option<Foray> {
        let survey = self.survey;
        let (mut log, mut node) = (Log::new(survey, state), Node::root(survey, state.clone()));
        let home = (
            self.chart.ledges[self.graph[site].ledge as usize],
            node.history.key,
        );
        let (mut events, mut coins) = (Vec::new(), FxHashSet::default());
        let mut places = Places::with_room_for(MOST_PLACES);
        for input in inputs {
            events.clear();
            step(survey.stage, &mut node.state, input, &mut events);
            node.history.follow(survey, &node.state, &events);
            log.follow(&mut node, &events);
            coins.extend(
                events
                    .iter()
                    .filter(|it| matches!(it.kind, EventKind::Coin(_)))
                    .filter_map(|it| it.kind.source()),
            );
            if survey.budget.runs_out_at(node.state.tick().into()) {
                return None;
            } else if node.state.status() != Status::Playing {
                break;
            } else if !has_footing(&node.state, &events) {
                continue;
            }
            let is_home = node.state.is_grounded() && home.0.holds(survey, &node.state);
            let is_news = !is_home || node.note > 0 || node.history.key != home.1;
            if is_news
                && !passage::is_fleeting(survey, &node.state)
                && let Some(ledge) = Ledge::under(survey, &node.state, &events)
                && let Some(arrival) = passage::landing(survey, &ledge, &node.state, &events)
            {
                log.record(End::Landed(ledge), &node, arrival);
                break;
            }
            let spot = Spot::of(survey, &node);
            if !places.contains(spot) && !places.is_full() {
                places.add(spot, node.clone());
            }
        }
        *state = node.state;
        Some(Foray {
            surfaces: [Vec::new(), surfaces::under(survey, places.nodes())],
            coins: coins.into_iter().collect(),
            ..log.close(self.situation_of(site))
        })
    }
}
