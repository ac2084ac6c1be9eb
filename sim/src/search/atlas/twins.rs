//! Sites that differ only in their checkpoint.
//!
//! A world with many checkpoints is too large to map once for each. Twins have the same ways on until
//! the player dies, so the first to be mapped stands for the rest, and only the deaths are followed for each.

use std::collections::{BTreeMap, VecDeque};

use jumpline_physics::Vec2;

use super::Atlas;
use super::chart::{LedgeId, PassageId};
use super::graph::{SiteId, WON};
use super::passage::{End, Passage};
use super::rations::roughly;
use crate::InRoom;

/// What twins have in common.
pub(super) type TwinKey = (LedgeId, u64);

/// How a search among twins came to one of them.
#[derive(Clone, Copy)]
enum Arrival {
    /// It stands for this site, which has the checkpoint in question.
    For(SiteId),
    From(SiteId, PassageId),
}

impl Atlas<'_> {
    pub(super) fn twin_key(&self, site: SiteId) -> TwinKey {
        let situation = self.situation_of(site);
        (self.graph[site].ledge, situation.but_for_checkpoint)
    }

    /// For each site, the mapped one that stands for it.
    fn first_twins(&self) -> Vec<Option<SiteId>> {
        let twin = |site| self.twins.get(&self.twin_key(site)).copied();
        let others = self.graph.ids().map(twin);
        [Some(WON)].into_iter().chain(others).collect()
    }

    /// Takes in a way to each new state that a death can lead to, at any checkpoint. Gives the sites that adds.
    pub(super) fn follow_deaths(&mut self) -> Vec<SiteId> {
        if !self.spares_twins() {
            return Vec::new();
        }
        let (known, twins) = (self.mapped.len(), self.first_twins());
        let passages = self.chart.passages.iter();
        let keeps = Vec::from_iter(passages.map(|(it, _)| self.keeps_checkpoint(it)));
        let mut by_checkpoint = BTreeMap::<_, Vec<_>>::new();
        for site in self.graph.ids() {
            let checkpoint = self.situation_of(site).respawn_point();
            by_checkpoint.entry(checkpoint).or_default().push(site);
        }
        let budget = self.survey.budget;
        let in_time = by_checkpoint.into_iter().take_while(|_| !budget.is_spent());
        let mut ways = Vec::new();
        for (checkpoint, sites) in in_time {
            ways.extend(self.ways_to_die(checkpoint, &sites, &twins, &keeps));
        }
        for (mut site, passages) in ways {
            self.take_in(site);
            for passage in passages {
                site = self.follow(site, passage);
                self.take_in(site);
            }
        }
        self.mapped[known..].to_vec()
    }

    fn keeps_checkpoint(&self, passage: &Passage) -> bool {
        let wiring = &self.survey.wiring;
        let mut givers = passage.deeds.iter().filter_map(|&it| wiring.giver_of(it));
        !givers.any(|it| wiring.things[it].parts().progress.is_checkpoint)
    }

    /// The deaths that are new for `checkpoint`, each as one of its `sites` and the passages from there.
    fn ways_to_die(
        &mut self,
        checkpoint: InRoom<Vec2>,
        sites: &[SiteId],
        twins: &[Option<SiteId>],
        keeps_checkpoint: &[bool],
    ) -> Vec<(SiteId, Vec<PassageId>)> {
        let (mut arrivals, mut ways) = (vec![None; twins.len()], Vec::new());
        let starts = sites.iter().map(|&it| (it, Arrival::For(it)));
        let mut queue = VecDeque::from_iter(starts);
        while let Some((site, arrival)) = queue.pop_front() {
            let is_new = |&twin: &SiteId| arrivals[twin as usize].is_none();
            let Some(twin) = twins[site as usize].filter(is_new) else {
                continue;
            };
            arrivals[twin as usize] = Some(arrival);
            let edges = self.graph[twin].edges.iter();
            for edge in edges.filter(|it| keeps_checkpoint[it.passage as usize]) {
                let arrival = Arrival::From(twin, edge.passage);
                if self.chart.passage(edge.passage).end != End::Died {
                    queue.push_back((edge.to, arrival));
                    continue;
                }
                let after = &self.situations[self.graph[edge.to].situation];
                let rebirth = (checkpoint, after.choices, roughly(after.gains));
                if self.rebirths.insert(rebirth) {
                    ways.extend(way_to(arrival, &arrivals));
                }
            }
        }
        ways
    }

    /// Marks each site as winning whose twin can win with no death, since the checkpoint is then of no account.
    pub(super) fn share_wins(&mut self) {
        if !self.spares_twins() {
            return;
        }
        let twins = self.first_twins();
        let mut sources = vec![Vec::new(); twins.len()];
        for &site in &self.mapped {
            let edges = self.graph[site].edges.iter();
            for edge in edges.filter(|it| self.chart.passage(it.passage).end != End::Died) {
                if let Some(to) = twins[edge.to as usize] {
                    sources[to as usize].extend(twins[site as usize]);
                }
            }
        }
        let (mut wins, mut pending) = (vec![false; twins.len()], vec![WON]);
        while let Some(twin) = pending.pop() {
            wins[twin as usize] = true;
            pending.append(&mut sources[twin as usize]);
        }
        let winners = self.twins.iter().filter(|&(_, &it)| wins[it as usize]);
        self.deathless = winners.map(|(&key, _)| key).collect();
        for site in self.graph.ids() {
            if self.has_winning_twin(site) {
                self.graph.mark_winning(site);
            }
        }
    }

    pub(super) fn has_winning_twin(&self, site: SiteId) -> bool {
        self.deathless.contains(&self.twin_key(site))
    }
}

fn way_to(mut last: Arrival, arrivals: &[Option<Arrival>]) -> Option<(SiteId, Vec<PassageId>)> {
    let mut passages = Vec::new();
    loop {
        match last {
            Arrival::For(site) => {
                passages.reverse();
                return Some((site, passages));
            }
            Arrival::From(twin, passage) => {
                passages.push(passage);
                last = arrivals[twin as usize]?;
            }
        }
    }
}
