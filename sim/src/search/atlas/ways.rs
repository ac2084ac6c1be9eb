//! The cheapest ways from the start to the sites of an atlas.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Atlas;
use super::graph::{Edge, SiteId};
use super::passage::{End, Passage};

/// What a death adds to a way, where a plain passage is 1.
const DEATH_COST: u32 = 10_000;

pub(in crate::search) struct Ways {
    /// For each site, the one before it and the edge from there.
    before: Vec<Option<(SiteId, Edge)>>,
    /// The sites that have a way, cheapest first.
    pub order: Vec<SiteId>,
}

impl Ways {
    /// The shortest, with as few deaths and deeds as will do. Following the route is cheaper than leaving it.
    pub fn plainest(atlas: &Atlas<'_>) -> Self {
        Self::by(atlas, |from, edge, passage| {
            let is_on_route = atlas.route_ticks.contains_key(&edge.to);
            let is_along =
                is_on_route && (from == atlas.start || atlas.route_ticks.contains_key(&from));
            let death = DEATH_COST * u32::from(passage.end == End::Died);
            Some(
                death
                    + if is_along {
                        1
                    } else {
                        3 + passage.deeds.len() as u32
                    },
            )
        })
    }

    /// `cost` gives nothing for an edge that is not to be taken.
    pub fn by(atlas: &Atlas<'_>, cost: impl Fn(SiteId, Edge, &Passage) -> Option<u32>) -> Self {
        let count = atlas.graph.ids().end as usize;
        let (mut costs, mut before, mut order) =
            (vec![u32::MAX; count], vec![None; count], Vec::new());
        let mut queue = BinaryHeap::from([Reverse((0, atlas.start))]);
        costs[atlas.start as usize] = 0;
        while let Some(Reverse((so_far, site))) = queue.pop() {
            if so_far > costs[site as usize] {
                continue;
            }
            order.push(site);
            for &edge in &atlas.graph[site].edges {
                let more = cost(site, edge, atlas.chart.passage(edge.passage));
                let total = more.map_or(u32::MAX, |more| more.saturating_add(so_far));
                if total < costs[edge.to as usize] {
                    (costs[edge.to as usize], before[edge.to as usize]) =
                        (total, Some((site, edge)));
                    queue.push(Reverse((total, edge.to)));
                }
            }
        }
        Self { before, order }
    }

    pub fn last_step(&self, site: SiteId) -> Option<(SiteId, Edge)> {
        *self.before.get(site as usize)?
    }

    /// The edges from the start to `site`.
    pub fn to(&self, site: SiteId) -> Vec<Edge> {
        let steps = std::iter::successors(self.last_step(site), |(from, _)| self.last_step(*from));
        let mut edges = Vec::from_iter(steps.map(|(_, edge)| edge));
        edges.reverse();
        edges
    }
}
