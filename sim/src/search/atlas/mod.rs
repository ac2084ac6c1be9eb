//! The map of a level: which ledges the player can get to, in which situations, and by which passages.
//!
//! Physics is played only in forays, each from one ledge to those around it. A foray holds in every
//! situation that agrees on the things that it came near, so a key or a switch costs new forays only
//! around its own doors. The rest is a search over a graph. It is a guide to where to look: what is
//! reported as possible has been played from the spawn.

mod chart;
mod fate;
mod foray;
mod graph;
mod learn;
mod ledge;
mod passage;
mod premises;
mod situation;
mod tiers;
mod travel;
mod ways;

use std::collections::VecDeque;

use jumpline_physics::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use chart::LedgeId;
pub(super) use fate::{Closure, Fate};
pub(super) use graph::{Doubt, Edge, SiteId, WON};
pub(super) use ledge::Ledge;
pub(super) use passage::End;
pub(super) use situation::Situation;
pub use tiers::Tier;
pub(super) use ways::Ways;

use super::bucket::Resolution;
use super::survey::Survey;
use crate::fingerprint::fingerprint;
use crate::{Event, Run, State};
use chart::{Chart, Order, PassageId};
use graph::Graph;
use situation::{SituationId, Situations};

/// How many sites are mapped that differ only in which gains were made, or in what was worn away earlier.
const MOST_ALIKE: u8 = 3;
/// How many situations are mapped on one ledge.
const MOST_SITES_ON_A_LEDGE: u32 = 4096;
/// How many forays the map makes from one ledge, and how many of them are made again finely.
const MOST_FORAYS: usize = 48;
const MOST_FINE_FORAYS: usize = 3;
/// The ticks that the map may spend on ledges that it knows, for the sake of crates and broken blocks.
const WEAR_WORK: u64 = 6_000_000;
/// A ledge gets this many forays whatever they cost.
const LEAST_FORAYS: usize = 4;

pub(super) struct Atlas<'a> {
    pub survey: &'a Survey<'a>,
    pub chart: Chart<'a>,
    pub situations: Situations,
    pub graph: Graph,
    pub start: SiteId,
    /// The sites that the map has taken in, in that order.
    pub mapped: Vec<SiteId>,
    /// The route that it was told of, and for each site on that the tick at which it gets there.
    route: Run,
    route_ticks: FxHashMap<SiteId, u32>,
    alike: FxHashMap<u64, u8>,
    sites_on: FxHashMap<LedgeId, u32>,
    /// The mapped sites on a ledge that differ only in gains.
    siblings: FxHashMap<(LedgeId, u64), Vec<SiteId>>,
    respawns: FxHashMap<Vec2, LedgeId>,
    wear_work: u64,
    /// For all that is kept.
    memory: usize,
}

/// How far a search of the graph may go beyond what the map allows itself.
#[derive(Clone, Copy)]
enum Effort {
    Map = 1,
    Judge = 2,
}

impl<'a> Atlas<'a> {
    /// One that keeps no more than a quarter of the survey's memory, and works in half of it.
    pub fn new(survey: &'a Survey<'a>) -> Option<Self> {
        let first = passage::settled(survey, &State::start(survey.stage));
        let mut atlas = Self {
            survey,
            chart: Chart::new(survey, survey.memory / 2),
            situations: Situations::new(survey, first.platformer()?.clone()),
            graph: Graph::new(),
            start: WON,
            mapped: Vec::new(),
            route: Run::default(),
            route_ticks: FxHashMap::default(),
            alike: FxHashMap::default(),
            sites_on: FxHashMap::default(),
            siblings: FxHashMap::default(),
            respawns: FxHashMap::default(),
            wear_work: 0,
            memory: survey.memory / 4,
        };
        let ledge = atlas.respawn_ledge(survey.stage.spawn());
        atlas.start = atlas.graph.intern(ledge, 0, None);
        atlas.take_in(atlas.start);
        Some(atlas)
    }

    pub fn situation_of(&self, site: SiteId) -> &Situation {
        &self.situations[self.graph[site].situation]
    }

    /// A state that could be at `site`, made up from the one that came to its ledge.
    pub fn state_at(&self, site: SiteId) -> State {
        let (survey, situation) = (self.survey, self.situation_of(site));
        match self.graph[site].entry.map(|it| self.chart.passage(it)) {
            Some(passage) if passage.end != End::Died => situation.at(survey, &passage.arrival),
            _ => situation.at(
                survey,
                &State::start_at(survey.stage, situation.respawn_point(), 0),
            ),
        }
    }

    /// Whether a player who has just come to `ledge` could stop there with nothing happening.
    pub fn is_safe_landing(&self, ledge: &Ledge, state: &State, events: &[Event]) -> bool {
        !passage::is_fleeting(self.survey, state)
            && passage::landing(self.survey, ledge, state, events).is_some()
    }

    /// Maps all that the player can get to at `resolution`. Gives whether time and memory sufficed.
    pub fn map(&mut self, resolution: Resolution) -> bool {
        let mut queue = VecDeque::from(self.mapped.clone());
        while !queue.is_empty() {
            let mut waiting = Vec::new();
            while let Some(site) = queue.pop_front() {
                if queue.len().is_multiple_of(256) && self.survey.budget.is_spent() {
                    return false;
                }
                self.expand(site);
                for index in 0..self.graph[site].edges.len() {
                    let next = self.graph[site].edges[index].to;
                    if self.is_worth_mapping(next) {
                        self.take_in(next);
                        queue.push_back(next);
                    }
                }
                if self.lacks(site, resolution)
                    && self.is_worth_a_foray(site, resolution, Effort::Map)
                {
                    waiting.push(site);
                }
            }
            if !self.explore(&waiting, resolution) {
                return false;
            }
            queue.extend(waiting);
        }
        self.chart.bytes() < self.memory
    }

    /// Whether no foray that holds at `site` is as fine as `resolution`.
    fn lacks(&self, site: SiteId, resolution: Resolution) -> bool {
        self.graph[site]
            .rank
            .is_none_or(|rank| usize::from(rank) < resolution.rank)
    }

    fn is_worth_a_foray(&self, site: SiteId, resolution: Resolution, effort: Effort) -> bool {
        let forays = self.chart.forays[self.graph[site].ledge as usize].iter();
        let made = forays
            .filter(|it| it.resolution == Some(resolution))
            .count();
        let is_worn = self.situation_of(site).wear > 0;
        let most = match effort {
            Effort::Map if !resolution.is_coarse() => MOST_FINE_FORAYS,
            _ if is_worn && self.wear_work > WEAR_WORK * effort as u64 => LEAST_FORAYS,
            _ => MOST_FORAYS,
        };
        made < most * effort as usize && self.chart.bytes() < self.memory
    }

    fn has_room(&self, effort: Effort) -> bool {
        let bytes = self.chart.bytes() + self.situations.bytes() + self.graph.bytes();
        bytes < self.memory / 3 * (1 + effort as usize)
    }

    /// The same for sites that are not worth telling apart when there are many.
    fn likeness(&self, site: SiteId) -> u64 {
        let situation = self.situation_of(site);
        let wear = situation.wear.min(6 + situation.wear.max(1).ilog2());
        let (core, gains, latest) = (situation.core, situation.gains, situation.latest_wear);
        fingerprint(&(self.graph[site].ledge, core, gains, wear, latest))
    }

    fn is_worth_mapping(&self, site: SiteId) -> bool {
        if site == WON || self.graph[site].is_mapped {
            return false;
        }
        (self.sites_on.get(&self.graph[site].ledge)).is_none_or(|&count| {
            count < MOST_SITES_ON_A_LEDGE
                && self.has_room(Effort::Map)
                && (self.alike.get(&self.likeness(site))).is_none_or(|&it| it < MOST_ALIKE)
        })
    }

    fn take_in(&mut self, site: SiteId) {
        if site == WON || std::mem::replace(&mut self.graph[site].is_mapped, true) {
            return;
        }
        let (ledge, rest) = (self.graph[site].ledge, self.situation_of(site).rest);
        self.mapped.push(site);
        *self.sites_on.entry(ledge).or_default() += 1;
        let alike = self.alike.entry(self.likeness(site)).or_default();
        *alike = alike.saturating_add(1);
        if self.survey.wiring.variables.iter().any(|it| it.is_one_way) {
            self.siblings.entry((ledge, rest)).or_default().push(site);
        }
    }

    /// Gives a site the passages of the forays that hold there, and that it has not seen yet.
    fn expand(&mut self, id: SiteId) {
        let (ledge, situation) = (self.graph[id].ledge, self.graph[id].situation);
        while let Some(foray) =
            self.chart.forays[ledge as usize].get(self.graph[id].forays_seen as usize)
        {
            let site = &mut self.graph[id];
            site.forays_seen += 1;
            if foray
                .premises
                .hold_in(self.survey, &self.situations[situation])
            {
                site.rank = site.rank.max(foray.resolution.map(|it| it.rank as u8));
                foray
                    .passages
                    .clone()
                    .for_each(|it| _ = self.follow(id, it));
            }
        }
    }

    /// The site that a passage leads to from another. An edge joins them, if it is the first or plainer.
    fn follow(&mut self, from: SiteId, id: PassageId) -> SiteId {
        let to = self.target(self.graph[from].situation, id);
        let deeds = |id| {
            self.chart.passage(id).deeds.len()
                + usize::from(self.chart.passage(id).end == End::Died)
        };
        let is_better = |known: &Edge| known.to != to || deeds(id) < deeds(known.passage);
        if to != from && self.graph[from].edges.iter().all(is_better) {
            self.graph.connect(from, Edge { passage: id, to });
        }
        to
    }

    fn target(&mut self, situation: SituationId, id: PassageId) -> SiteId {
        let (passage, ledge) = &self.chart.passages[id as usize];
        if passage.end == End::Won {
            return WON;
        }
        let (ledge, after) = (
            *ledge,
            self.situations.after(self.survey, situation, passage),
        );
        let ledge =
            ledge.unwrap_or_else(|| self.respawn_ledge(self.situations[after].respawn_point()));
        self.graph.intern(ledge, after, Some(id))
    }

    fn respawn_ledge(&mut self, feet: Vec2) -> LedgeId {
        *self.respawns.entry(feet).or_insert_with(|| {
            let state = State::start_at(self.survey.stage, feet, 0);
            let ledge = Ledge::under(self.survey, &state, &[]);
            let ledge = ledge.filter(|it| passage::landing(self.survey, it, &state, &[]).is_some());
            self.chart.intern(ledge.unwrap_or(Ledge::at(feet)))
        })
    }

    /// Makes a foray for the first of `sites` on each ledge: it may well do for the others.
    fn explore(&mut self, sites: &[SiteId], resolution: Resolution) -> bool {
        let mut ledges = FxHashSet::default();
        let firsts = sites
            .iter()
            .filter(|&&it| ledges.insert(self.graph[it].ledge));
        let starts = Vec::from_iter(firsts.map(|&it| (it, self.state_at(it))));
        let orders = Vec::from_iter(starts.into_iter().map(|(site, start)| Order {
            ledge: self.graph[site].ledge,
            situation: &self.situations[self.graph[site].situation],
            start,
        }));
        let is_extra = |it: &Order<'_>| {
            it.situation.wear > 0 && self.chart.forays[it.ledge as usize].len() > 1
        };
        let extras = Vec::from_iter(orders.iter().map(is_extra));
        let Some(work) = self.chart.explore(&orders, resolution) else {
            return false;
        };
        self.wear_work += work
            .iter()
            .zip(extras)
            .map(|(work, it)| work * u64::from(it))
            .sum::<u64>();
        true
    }
}
