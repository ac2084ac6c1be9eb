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
mod log;
mod passage;
mod premises;
mod rations;
mod sectors;
mod situation;
mod tiers;
mod travel;
mod twins;
mod ways;

use std::collections::VecDeque;

use jumpline_physics::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::resolution::Resolution;
use super::survey::Survey;
use crate::{Event, InRoom, Run, State};
use chart::{Chart, PassageId};
use foray::Order;
use graph::{Graph, WON};
use rations::{Effort, Rations};
use sectors::Sectors;
use situation::{SituationId, Situations};
use twins::TwinKey;

pub(super) use chart::LedgeId;
pub(super) use fate::{Closure, Fate};
pub(super) use graph::{Doubt, Edge, SiteId};
pub(super) use ledge::Ledge;
pub(super) use passage::End;
pub(super) use situation::Situation;
pub use tiers::Tier;
pub(super) use ways::Ways;

/// How many leaps away a ledge still counts as around a point.
const CLOSE_LEAPS: i64 = 3;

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
    /// The mapped sites on a ledge that differ only in gains.
    siblings: FxHashMap<(LedgeId, u64), Vec<SiteId>>,
    /// The first mapped of the sites on a ledge that differ only in their checkpoint.
    twins: FxHashMap<TwinKey, SiteId>,
    /// The twins that can win with no death.
    deathless: FxHashSet<TwinKey>,
    /// The checkpoints that deaths have been followed to, each with the player's choices and about how many gains.
    rebirths: FxHashSet<(InRoom<Vec2>, u64, u32)>,
    respawns: FxHashMap<InRoom<Vec2>, LedgeId>,
    rations: Rations,
}

impl<'a> Atlas<'a> {
    /// One that stays within three quarters of the survey's memory.
    pub fn new(survey: &'a Survey<'a>) -> Option<Self> {
        let first = passage::settled(survey, &State::start(survey.stage));
        let rations = Rations::of(survey);
        let mut atlas = Self {
            survey,
            chart: Chart::new(survey),
            sectors: Sectors::new(survey, survey.memory / 4 * 3 - rations.memory),
            situations: Situations::new(survey, first.platformer()?.clone()),
            graph: Graph::new(),
            start: WON,
            mapped: Vec::new(),
            route: Run::default(),
            route_ticks: FxHashMap::default(),
            siblings: FxHashMap::default(),
            twins: FxHashMap::default(),
            deathless: FxHashSet::default(),
            rebirths: FxHashSet::default(),
            respawns: FxHashMap::default(),
            rations,
        };
        let ledge = atlas.respawn_ledge(survey.stage.start());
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
                &State::start_in(survey.stage, situation.respawn_point(), 0),
            ),
        }
    }

    /// Whether a player who has just come to `ledge` could stop there with nothing happening.
    pub fn is_safe_landing(&self, ledge: &Ledge, state: &State, events: &[Event]) -> bool {
        !passage::is_fleeting(self.survey, state)
            && passage::landing(self.survey, ledge, state, events).is_some()
    }

    /// The middle of each coin that no foray has touched.
    pub fn coins_missed(&self) -> Vec<InRoom<Vec2>> {
        let missed = self
            .survey
            .coins()
            .filter(|it| !self.chart.coins.contains(&it.source));
        let mut missed = Vec::from_iter(missed.map(|it| it.in_its_room(it.bounds.center())));
        missed.sort_unstable();
        missed
    }

    /// Whether the memory did not suffice to go on from every site.
    pub fn has_run_short(&self) -> bool {
        self.rations.has_run_short
    }

    /// Maps all that the player can get to at `resolution`. Gives whether time and memory sufficed.
    pub fn map(&mut self, resolution: Resolution) -> bool {
        self.map_where(resolution, |_| true)
    }

    /// Maps the ledges around `points` with every mover timed finely, which is too slow for a whole level.
    pub fn look_closer(&mut self, points: &[InRoom<Vec2>]) -> bool {
        let radius = self.survey.scale.leap * CLOSE_LEAPS;
        let is_close = |ledge: &Ledge| {
            let ends = [ledge.feet.left, ledge.feet.right];
            (points.iter())
                .any(|&point| ends.iter().any(|&end| (end - point.at).length() <= radius))
        };
        self.survey.movers.is_empty() || self.map_where(Resolution::FINE, is_close)
    }

    fn map_where(&mut self, resolution: Resolution, counts: impl Fn(&Ledge) -> bool) -> bool {
        let mut queue = VecDeque::from(self.mapped.clone());
        while !queue.is_empty() {
            let mut waiting = Vec::new();
            while let Some(site) = queue.pop_front() {
                if queue.len().is_multiple_of(256) && self.survey.budget.is_spent() {
                    return false;
                }
                if !self.is_affordable(site, Effort::Map) {
                    self.rations.has_run_short |= self.graph[site].forays_seen == 0;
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
                    && counts(&self.chart.ledges[self.graph[site].ledge as usize])
                    && self.is_worth_a_foray(site, resolution, Effort::Map)
                {
                    waiting.push(site);
                }
            }
            if !self.explore(&waiting, resolution) {
                return false;
            }
            queue.extend(waiting);
            if queue.is_empty() {
                queue.extend(self.follow_deaths());
            }
        }
        self.chart.bytes() < self.rations.memory
    }

    /// Whether no foray that holds at `site` is as fine as `resolution`.
    fn lacks(&self, site: SiteId, resolution: Resolution) -> bool {
        self.graph[site].fineness < Some(resolution.fineness())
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
                site.fineness = site
                    .fineness
                    .max(foray.resolution.map(Resolution::fineness));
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

    fn respawn_ledge(&mut self, feet: InRoom<Vec2>) -> LedgeId {
        *self.respawns.entry(feet).or_insert_with(|| {
            let state = State::start_in(self.survey.stage, feet, 0);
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
                self.rations.wear_work += foray.work * u64::from(is_extra);
                self.chart.add(ledge, foray);
            }
        }
        is_whole
    }
}
