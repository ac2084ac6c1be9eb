//! How much of a level's situations an atlas takes on, where there are too many for all.

use rustc_hash::FxHashMap;

use super::Atlas;
use super::chart::LedgeId;
use super::graph::{SiteId, WON};
use crate::search::digest::digest;
use crate::search::resolution::Resolution;
use crate::search::survey::Survey;

/// How many sites are mapped that differ only in which gains were made, or in what was worn away earlier.
const MOST_ALIKE: u8 = 3;
/// How many situations are mapped on one ledge.
const MOST_SITES_ON_A_LEDGE: u32 = 4096;
/// How many forays the map makes from one ledge, and how many of them are made again finely.
const MOST_FORAYS: usize = 48;
const MOST_FINE_FORAYS: usize = 3;
/// The ticks that the map may spend on ledges that it knows, for the sake of crates and broken blocks.
const WEAR_WORK: u64 = 2_000_000;
/// So many rooms of a world get the rations of one level.
const ROOMS_TO_A_LEVEL: usize = 8;
/// How many sites are mapped that differ only in crates and broken blocks.
const MOST_WORN: u32 = 64;
/// Each checkpoint has a map of its own, until those take one part in this many of the memory.
const TWINS_SHARE: usize = 32;

/// How far a search of the graph may go beyond what the map allows itself.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Map = 1,
    Judge = 2,
}

/// What has been given out.
#[derive(Default)]
pub(super) struct Rations {
    /// How many sites are mapped: of each likeness, with wear, and on each ledge.
    alike: FxHashMap<u64, u8>,
    worn: FxHashMap<(LedgeId, u64, u32), u32>,
    sites_on: FxHashMap<LedgeId, u32>,
    pub wear_work: u64,
    most_wear_work: u64,
    /// The bytes for all that the atlas keeps.
    pub memory: usize,
    pub has_run_short: bool,
}

impl Rations {
    pub fn of(survey: &Survey<'_>) -> Self {
        let rooms = survey.stage.each_room().count();
        let levels = rooms.div_ceil(ROOMS_TO_A_LEVEL).max(1);
        Self {
            most_wear_work: WEAR_WORK * levels as u64,
            // Many rooms have more to keep, and their forays need less to work in.
            memory: survey.memory / if levels > 1 { 2 } else { 4 },
            ..Self::default()
        }
    }
}

impl Atlas<'_> {
    pub(super) fn is_worth_a_foray(
        &self,
        site: SiteId,
        resolution: Resolution,
        effort: Effort,
    ) -> bool {
        let forays = self.chart.forays[self.graph[site].ledge as usize].iter();
        let made = forays
            .filter(|it| it.resolution == Some(resolution))
            .count();
        let is_spared = self.rations.wear_work > self.rations.most_wear_work * effort as u64
            && self.is_only_worn(site);
        let most = match effort {
            Effort::Map if !resolution.is_coarse() => MOST_FINE_FORAYS,
            _ if is_spared => 0,
            _ => MOST_FORAYS,
        };
        made < most * effort as usize && self.chart.bytes() < self.rations.memory
    }

    /// Whether a foray from its ledge would hold at `site`, but for crates and broken blocks.
    pub(super) fn is_only_worn(&self, site: SiteId) -> bool {
        let mut forays = self.chart.forays[self.graph[site].ledge as usize].iter();
        let situation = self.situation_of(site);
        forays.any(|it| {
            it.resolution.is_some() && it.premises.hold_but_for_wear(self.survey, situation)
        })
    }

    fn has_room(&self, effort: Effort) -> bool {
        let bytes = self.chart.bytes() + self.situations.bytes() + self.graph.bytes();
        bytes < self.rations.memory / 3 * (1 + effort as usize)
    }

    /// Whether one site now stands for all that differ only in their checkpoint.
    pub(super) fn spares_twins(&self) -> bool {
        self.respawns.len() > 1
            && self.situations.bytes() + self.graph.bytes() > self.rations.memory / TWINS_SHARE
    }

    /// When memory runs short, only the route and the first site on each ledge are gone on from.
    pub(super) fn is_affordable(&self, site: SiteId, effort: Effort) -> bool {
        self.has_room(effort) || self.graph[site].is_first || self.route_ticks.contains_key(&site)
    }

    /// The same for sites that are not worth telling apart when there are many.
    pub(super) fn likeness(&self, site: SiteId, effort: Effort) -> u64 {
        let situation = self.situation_of(site);
        let (core, gains) = match effort {
            Effort::Map if self.spares_twins() => (situation.choices, roughly(situation.gains)),
            Effort::Map => (situation.core, roughly(situation.gains)),
            Effort::Judge => (situation.core, situation.gains),
        };
        let wear = (roughly(situation.wear), situation.latest_wear);
        digest(&(self.graph[site].ledge, core, gains, wear))
    }

    fn but_for_wear(&self, site: SiteId) -> (LedgeId, u64, u32) {
        let situation = self.situation_of(site);
        (
            self.graph[site].ledge,
            situation.core,
            roughly(situation.gains),
        )
    }

    pub(super) fn is_worth_mapping(&self, site: SiteId) -> bool {
        let is_spared = || self.spares_twins() && self.twins.contains_key(&self.twin_key(site));
        if site == WON || self.graph[site].is_mapped || is_spared() {
            return false;
        }
        (self.rations.sites_on.get(&self.graph[site].ledge)).is_none_or(|&count| {
            count < MOST_SITES_ON_A_LEDGE
                && self.has_room(Effort::Map)
                && (self.rations.worn.get(&self.but_for_wear(site)))
                    .is_none_or(|&it| it < MOST_WORN)
                && (self.rations.alike.get(&self.likeness(site, Effort::Map)))
                    .is_none_or(|&it| it < MOST_ALIKE)
        })
    }

    pub(super) fn take_in(&mut self, site: SiteId) {
        if site == WON || std::mem::replace(&mut self.graph[site].is_mapped, true) {
            return;
        }
        let (ledge, rest) = (self.graph[site].ledge, self.situation_of(site).rest);
        self.mapped.push(site);
        self.twins.entry(self.twin_key(site)).or_insert(site);
        if self.situation_of(site).wear > 0 {
            *self
                .rations
                .worn
                .entry(self.but_for_wear(site))
                .or_default() += 1;
        }
        let count = self.rations.sites_on.entry(ledge).or_default();
        self.graph[site].is_first = *count == 0;
        *count += 1;
        let alike = self
            .rations
            .alike
            .entry(self.likeness(site, Effort::Map))
            .or_default();
        *alike = alike.saturating_add(1);
        if self.survey.wiring.variables.iter().any(|it| it.is_one_way) {
            self.siblings.entry((ledge, rest)).or_default().push(site);
        }
    }
}

/// Small counts as they are, and large ones by their order of size.
pub(super) fn roughly(count: u32) -> u32 {
    count.min(6 + count.max(1).ilog2())
}
