//! Whether a win can be reached from a site.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jumpline_physics::Rect;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Atlas;
use super::chart::LedgeId;
use super::graph::{Doubt, SiteId};
use super::passage::End;
use super::rations::Effort;
use crate::search::resolution::Resolution;
use crate::search::wiring::ThingId;

/// How many sites that are alike one search goes on from.
const MOST_ALIKE: u32 = 12;
/// How many sites are tried in the order found, since a win is mostly known close by.
const NEAREST: usize = 100;
/// How many sites with fewer gains are looked at for one that is known to win.
const MOST_SIBLINGS: usize = 32;
/// A search that can no longer show a site to be lost looks at this many for a win.
const MOST_WHEN_UNDECIDED: usize = 500;

pub(in crate::search) enum Fate {
    Wins,
    /// No win was found, and this is all that the player can get to.
    Loses(Closure),
    /// There was too much to try, or too little time.
    Undecided,
}

/// All that can be done from a site.
#[derive(Default)]
pub(in crate::search) struct Closure {
    pub ledges: FxHashSet<LedgeId>,
    pub fired: FxHashSet<ThingId>,
    /// All that a player on those ledges can touch.
    pub area: Option<Rect>,
    pub can_die: bool,
    /// One of the sites that a death leads to.
    pub respawn: Option<SiteId>,
}

/// A search of the graph from one site. It tries the least usual sites first, and then those with most gains.
#[derive(Default)]
struct Inquiry {
    queue: BinaryHeap<(Reverse<u32>, u32, Reverse<SiteId>)>,
    seen: FxHashSet<SiteId>,
    alike: FxHashMap<u64, u32>,
    /// For each ledge and all but the gains, the sites that it has gone on from.
    tried: FxHashMap<(LedgeId, u64), Vec<SiteId>>,
    visited: Vec<SiteId>,
}

impl Atlas<'_> {
    /// Settles, for every mapped site, whether it wins. Gives whether there was time.
    pub fn judge_all(&mut self) -> bool {
        for site in self.mapped.clone() {
            if self.is_affordable(site, Effort::Map) {
                self.expand(site);
            }
        }
        self.share_wins();
        for site in self.mapped.clone() {
            if !self.graph[site].wins && self.graph[site].doubt.is_none() {
                self.inquire(site, Resolution::COARSE, true);
                if self.survey.budget.is_spent() {
                    return false;
                }
            }
        }
        true
    }

    /// Forgets what searches have come to, now that there are more passages.
    pub fn reopen(&mut self) {
        self.graph
            .ids()
            .for_each(|site| self.graph[site].doubt = None);
    }

    /// Searches all that `site` leads to, with forays at `resolution`.
    pub fn fate_of(&mut self, site: SiteId, resolution: Resolution) -> Fate {
        self.sectors.forget_the_air();
        self.inquire(site, resolution, false)
    }

    fn inquire(&mut self, root: SiteId, resolution: Resolution, trusts_doubts: bool) -> Fate {
        let (mut inquiry, mut is_whole) = (Inquiry::default(), true);
        self.offer(&mut inquiry, root);
        let mut waiting = Vec::new();
        while !self.graph[root].wins && (is_whole || inquiry.visited.len() < MOST_WHEN_UNDECIDED) {
            let site = match inquiry.queue.pop() {
                Some((.., Reverse(site))) if self.is_outdone(&mut inquiry, site) => continue,
                Some((.., Reverse(site))) => site,
                None if waiting.is_empty() => break,
                None => {
                    is_whole &= self.explore(&waiting, resolution);
                    for site in std::mem::take(&mut waiting) {
                        is_whole =
                            is_whole && self.go_on(&mut inquiry, site, resolution, &mut waiting);
                    }
                    continue;
                }
            };
            match self.graph[site].doubt.filter(|_| trusts_doubts) {
                Some(doubt) => is_whole &= doubt == Doubt::Lost,
                None => {
                    inquiry.visited.push(site);
                    is_whole &= self.go_on(&mut inquiry, site, resolution, &mut waiting);
                }
            }
        }
        if self.graph[root].wins {
            return Fate::Wins;
        }
        for &site in &inquiry.visited {
            let site = &mut self.graph[site];
            site.doubt = if is_whole {
                Some(Doubt::Lost)
            } else {
                site.doubt.or(Some(Doubt::Undecided))
            };
        }
        match is_whole {
            true => Fate::Loses(self.closure(&inquiry.visited)),
            false => Fate::Undecided,
        }
    }

    /// Queues what `site` leads to. Gives whether all of that is known, or will be once `waiting` is served.
    fn go_on(
        &mut self,
        inquiry: &mut Inquiry,
        site: SiteId,
        resolution: Resolution,
        waiting: &mut Vec<SiteId>,
    ) -> bool {
        if self.has_winning_twin(site) || self.has_winning_sibling(site) {
            self.graph.mark_winning(site);
            return true;
        }
        let is_late = site.is_multiple_of(64) && self.survey.budget.is_spent();
        if is_late || !(self.graph[site].forays_seen > 0 || self.is_affordable(site, Effort::Judge))
        {
            return false;
        }
        self.expand(site);
        for index in 0..self.graph[site].edges.len() {
            self.offer(inquiry, self.graph[site].edges[index].to);
        }
        if !self.lacks(site, resolution) {
            return true;
        }
        let is_allowed = self.is_worth_a_foray(site, resolution, Effort::Judge);
        waiting.extend(is_allowed.then_some(site));
        // A finer foray is only a second opinion.
        is_allowed || !self.lacks(site, Resolution::COARSE)
    }

    fn offer(&self, inquiry: &mut Inquiry, site: SiteId) {
        if inquiry.seen.insert(site) {
            let alike = inquiry
                .alike
                .entry(self.likeness(site, Effort::Judge))
                .or_default();
            *alike += 1;
            let key = match inquiry.seen.len() <= NEAREST {
                true => (Reverse(0), u32::MAX - inquiry.seen.len() as u32),
                false => (Reverse(*alike), self.situation_of(site).gains),
            };
            if *alike <= MOST_ALIKE {
                inquiry.queue.push((key.0, key.1, Reverse(site)));
            }
        }
    }

    /// Whether the search has been on its ledge with the same gains and more.
    fn is_outdone(&self, inquiry: &mut Inquiry, site: SiteId) -> bool {
        if self.siblings.is_empty() {
            return false;
        }
        let situation = self.situation_of(site);
        let tried = inquiry
            .tried
            .entry((self.graph[site].ledge, situation.rest))
            .or_default();
        let is_outdone = tried
            .iter()
            .any(|&it| self.situation_of(it).includes(situation));
        if !is_outdone {
            tried.retain(|&it| !situation.includes(self.situation_of(it)));
            tried.push(site);
        }
        is_outdone
    }

    fn has_winning_sibling(&self, site: SiteId) -> bool {
        let situation = self.situation_of(site);
        let siblings = self.siblings.get(&(self.graph[site].ledge, situation.rest));
        let winners = siblings
            .into_iter()
            .flatten()
            .filter(|&&it| self.graph[it].wins);
        winners
            .take(MOST_SIBLINGS)
            .any(|&it| situation.includes(self.situation_of(it)))
    }

    fn closure(&self, sites: &[SiteId]) -> Closure {
        let mut closure = Closure::default();
        for site in sites.iter().map(|&it| &self.graph[it]) {
            closure.ledges.insert(site.ledge);
            let feet = self.chart.ledges[site.ledge as usize].feet;
            let bodies = [feet.left, feet.right].map(|it| {
                Rect::from_feet(it, self.survey.tuning.size()).expanded(self.survey.scale.cell)
            });
            closure.area = bodies.into_iter().chain(closure.area).reduce(Rect::union);
            let forays = self.chart.forays[site.ledge as usize].iter();
            let holding = forays.filter(|it| {
                it.premises
                    .hold_in(self.survey, &self.situations[site.situation])
            });
            for passage in holding
                .flat_map(|it| it.passages.clone())
                .map(|it| self.chart.passage(it))
            {
                (closure.fired).extend(
                    passage
                        .deeds
                        .iter()
                        .filter_map(|&it| self.survey.wiring.giver_of(it)),
                );
                closure.can_die |= passage.end == End::Died;
            }
            let mut deaths = site
                .edges
                .iter()
                .filter(|it| self.chart.passage(it.passage).end == End::Died);
            closure.respawn = closure.respawn.or(deaths.next().map(|it| it.to));
        }
        closure
    }
}
