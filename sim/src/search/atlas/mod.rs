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
mod sectors;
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
use super::digest::digest;
use super::survey::Survey;
use crate::{Event, Run, State};
use chart::{Chart, PassageId};
use foray::Order;
use graph::Graph;
use sectors::Sectors;
use situation::{SituationId, Situations};

/// How many sites are mapped that differ only in which gains were made, or in what was worn away earlier.
const MOST_ALIKE: u8 = 3;
/// How many situations are mapped on one ledge.
const MOST_SITES_ON_A_LEDGE: u32 = 4096;
/// How many forays the map makes from one ledge, and how many of them are made again finely.
const MOST_FORAYS: usize = 48;
const MOST_FINE_FORAYS: usize = 3;
/// The ticks that the map may spend on ledges that it knows, for the sake of crates and broken blocks.
const WEAR_WORK: u64 = 2_000_000;
/// How many sites are mapped that differ only in crates and broken blocks.
const MOST_WORN: u32 = 64;

pub(super) struct Atlas<'a> {
    pub survey: &'a Survey<'a>,
    pub chart: Chart<'a>,
    sectors: Sectors<'a>,
    pub situations: Situations,
    pub graph: Graph,
    pub start: SiteId,
    /// The sites that the map has taken in, in that order.
    pub mapped: Vec<SiteId>,
    /// The route that it was told of, and for each site on that the tick at which it gets there.
    route: Run,
    route_ticks: FxHashMap<SiteId, u32>,
    alike: FxHashMap<u64, u8>,
    worn: FxHashMap<(LedgeId, u64, u32), u32>,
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
            chart: Chart::new(survey),
            sectors: Sectors::new(survey, survey.memory / 2),
            situations: Situations::new(survey, first.platformer()?.clone()),
            graph: Graph::new(),
            start: WON,
            mapped: Vec::new(),
            route: Run::default(),
            route_ticks: FxHashMap::default(),
            alike: FxHashMap::default(),
            worn: FxHashMap::default(),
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
                if !self.is_affordable(site, Effort::Map) {
                    continue;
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
        let is_spared = self.is_only_worn(site) && self.wear_work > WEAR_WORK * effort as u64;
        let most = match effort {
            Effort::Map if !resolution.is_coarse() => MOST_FINE_FORAYS,
            _ if is_spared => 0,
            _ => MOST_FORAYS,
        };
        made < most * effort as usize && self.chart.bytes() < self.memory
    }

    /// Whether a foray from its ledge would hold at `site`, but for crates and broken blocks.
    fn is_only_worn(&self, site: SiteId) -> bool {
        let mut forays = self.chart.forays[self.graph[site].ledge as usize].iter();
        let situation = self.situation_of(site);
        forays.any(|it| {
            it.resolution.is_some() && it.premises.hold_but_for_wear(self.survey, situation)
        })
    }

    fn has_room(&self, effort: Effort) -> bool {
        let bytes = self.chart.bytes() + self.situations.bytes() + self.graph.bytes();
        bytes < self.memory / 3 * (1 + effort as usize)
    }

    /// When memory runs short, only the route and the first site on each ledge are gone on from.
    fn is_affordable(&self, site: SiteId, effort: Effort) -> bool {
        self.has_room(effort) || self.graph[site].is_first || self.route_ticks.contains_key(&site)
    }

    /// The same for sites that are not worth telling apart when there are many.
    fn likeness(&self, site: SiteId, effort: Effort) -> u64 {
        let situation = self.situation_of(site);
        let gains = match effort {
            Effort::Map => roughly(situation.gains),
            Effort::Judge => situation.gains,
        };
        let wear = (roughly(situation.wear), situation.latest_wear);
        digest(&(self.graph[site].ledge, situation.core, gains, wear))
    }

    fn but_for_wear(&self, site: SiteId) -> (LedgeId, u64, u32) {
        let situation = self.situation_of(site);
        (
            self.graph[site].ledge,
            situation.core,
            roughly(situation.gains),
        )
    }

    fn is_worth_mapping(&self, site: SiteId) -> bool {
        if site == WON || self.graph[site].is_mapped {
            return false;
        }
        (self.sites_on.get(&self.graph[site].ledge)).is_none_or(|&count| {
            count < MOST_SITES_ON_A_LEDGE
                && self.has_room(Effort::Map)
                && (self.worn.get(&self.but_for_wear(site))).is_none_or(|&it| it < MOST_WORN)
                && (self.alike.get(&self.likeness(site, Effort::Map)))
                    .is_none_or(|&it| it < MOST_ALIKE)
        })
    }

    fn take_in(&mut self, site: SiteId) {
        if site == WON || std::mem::replace(&mut self.graph[site].is_mapped, true) {
            return;
        }
        let (ledge, rest) = (self.graph[site].ledge, self.situation_of(site).rest);
        self.mapped.push(site);
        if self.situation_of(site).wear > 0 {
            *self.worn.entry(self.but_for_wear(site)).or_default() += 1;
        }
        let count = self.sites_on.entry(ledge).or_default();
        self.graph[site].is_first = *count == 0;
        *count += 1;
        let alike = self
            .alike
            .entry(self.likeness(site, Effort::Map))
            .or_default();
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
        let firsts = Vec::from_iter(firsts.copied());
        let starts = Vec::from_iter(firsts.iter().map(|&site| (site, self.state_at(site))));
        let orders = Vec::from_iter(starts.into_iter().map(|(site, start)| Order {
            ledge: self.chart.ledges[self.graph[site].ledge as usize],
            situation: &self.situations[self.graph[site].situation],
            start,
        }));
        let (forays, mut is_whole) = (self.sectors.explore(&orders, resolution), true);
        for (site, foray) in firsts.into_iter().zip(forays) {
            is_whole &= foray.as_ref().is_some_and(|it| it.resolution.is_some());
            if let Some(foray) = foray {
                let ledge = self.graph[site].ledge;
                let is_extra = resolution.is_coarse() && self.is_only_worn(site);
                self.wear_work += foray.work * u64::from(is_extra);
                self.chart.add(ledge, foray);
            }
        }
        is_whole
    }
}

/// Small counts as they are, and large ones by their order of size.
fn roughly(count: u32) -> u32 {
    count.min(6 + count.max(1).ilog2())
}
