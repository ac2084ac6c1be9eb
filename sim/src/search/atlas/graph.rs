//! Ledges in situations, the passages between them, and which of them lead to a win.

use rustc_hash::FxHashMap;

use super::chart::{LedgeId, PassageId};
use super::situation::SituationId;

pub(in crate::search) type SiteId = u32;

/// Where every passage that wins leads.
pub(in crate::search) const WON: SiteId = 0;

/// A ledge, in one situation.
#[derive(Default)]
pub(in crate::search) struct Site {
    pub ledge: LedgeId,
    pub situation: SituationId,
    /// The passage by which it was found. The start has none.
    pub entry: Option<PassageId>,
    pub edges: Vec<Edge>,
    /// Those that lead here, for as long as it is not known to win.
    sources: Vec<SiteId>,
    /// How many of its ledge's forays have been tried for edges.
    pub forays_seen: u32,
    /// How fine the finest of them is that holds here.
    pub fineness: Option<u8>,
    /// Whether the map has taken it in, so that what it leads to is mapped too.
    pub is_mapped: bool,
    /// Whether it was the first on its ledge to be.
    pub is_first: bool,
    pub wins: bool,
    /// What a search from it came to, if it found no win.
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Doubt {
    /// There was no more to try.
    Lost,
    /// There was too much to try.
    Undecided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Edge {
    pub passage: PassageId,
    pub to: SiteId,
}

pub(in crate::search) struct Graph {
    sites: Vec<Site>,
    ids: FxHashMap<(LedgeId, SituationId), SiteId>,
    edges: usize,
}

impl Graph {
    pub fn new() -> Self {
        let won = Site {
            wins: true,
            ..Site::default()
        };
        Self {
            sites: vec![won],
            ids: FxHashMap::default(),
            edges: 0,
        }
    }

    /// With the slack that its lists grow by.
    pub fn bytes(&self) -> usize {
        self.sites.len() * 2 * size_of::<Site>() + self.edges * 2 * size_of::<Edge>()
    }

    /// Every site but [`WON`], in the order found.
    pub fn ids(&self) -> std::ops::Range<SiteId> {
        WON + 1..self.sites.len() as SiteId
    }

    pub fn find(&self, ledge: LedgeId, situation: SituationId) -> Option<SiteId> {
        self.ids.get(&(ledge, situation)).copied()
    }

    pub fn intern(
        &mut self,
        ledge: LedgeId,
        situation: SituationId,
        entry: Option<PassageId>,
    ) -> SiteId {
        *self.ids.entry((ledge, situation)).or_insert_with(|| {
            self.sites.push(Site {
                ledge,
                situation,
                entry,
                ..Site::default()
            });
            self.sites.len() as SiteId - 1
        })
    }

    pub fn connect(&mut self, from: SiteId, edge: Edge) {
        self[from].edges.push(edge);
        self.edges += 1;
        if self[edge.to].wins {
            self.mark_winning(from);
        } else if !self[from].wins {
            self[edge.to].sources.push(from);
        }
    }

    /// Marks a site as winning, and all that lead to it.
    pub fn mark_winning(&mut self, site: SiteId) {
        let mut pending = vec![site];
        while let Some(site) = pending.pop() {
            let site = &mut self[site];
            (site.wins, site.doubt) = (true, None);
            pending.extend(std::mem::take(&mut site.sources));
        }
    }
}

impl std::ops::Index<SiteId> for Graph {
    type Output = Site;

    fn index(&self, id: SiteId) -> &Site {
        &self.sites[id as usize]
    }
}

impl std::ops::IndexMut<SiteId> for Graph {
    fn index_mut(&mut self, id: SiteId) -> &mut Site {
        &mut self.sites[id as usize]
    }
}
