//! The ledges that have been found, and the forays from each.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledge::Ledge;
use super::log::Foray;
use super::passage::{End, Passage};
use super::premises::Premises;
use crate::Source;
use crate::search::resolution::Resolution;
use crate::search::surfaces::Surface;
use crate::search::survey::Survey;

pub(in crate::search) type LedgeId = u32;
pub(in crate::search) type PassageId = u32;

pub(in crate::search) struct Chart<'a> {
    survey: &'a Survey<'a>,
    pub ledges: Vec<Ledge>,
    by_ledge: FxHashMap<Ledge, LedgeId>,
    /// For each ledge, in the order made.
    pub(super) forays: Vec<Vec<Charted>>,
    /// Each with the ledge that it lands on.
    pub passages: Vec<(Passage, Option<LedgeId>)>,
    pub coins: FxHashSet<Source>,
}

/// A foray, with its passages in the chart's list.
pub(super) struct Charted {
    pub premises: Premises,
    pub passages: Range<PassageId>,
    pub surfaces: [Vec<Surface>; 2],
    pub resolution: Option<Resolution>,
}

impl<'a> Chart<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        Self {
            survey,
            ledges: Vec::new(),
            by_ledge: FxHashMap::default(),
            forays: Vec::new(),
            passages: Vec::new(),
            coins: FxHashSet::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.passages.len() * (self.survey.node_bytes + size_of::<Passage>())
    }

    pub fn find(&self, ledge: &Ledge) -> Option<LedgeId> {
        self.by_ledge.get(ledge).copied()
    }

    pub fn intern(&mut self, ledge: Ledge) -> LedgeId {
        *self.by_ledge.entry(ledge).or_insert_with(|| {
            self.ledges.push(ledge);
            self.forays.push(Vec::new());
            self.ledges.len() as LedgeId - 1
        })
    }

    pub fn passage(&self, id: PassageId) -> &Passage {
        &self.passages[id as usize].0
    }

    /// The passages from a ledge, in any situation.
    pub fn passages_from(
        &self,
        ledge: LedgeId,
    ) -> impl Iterator<Item = &(Passage, Option<LedgeId>)> {
        let ids = self.forays[ledge as usize]
            .iter()
            .flat_map(|it| it.passages.clone());
        ids.map(|id| &self.passages[id as usize])
    }

    pub(super) fn add(&mut self, ledge: LedgeId, foray: Foray) {
        let first = self.passages.len() as PassageId;
        for passage in foray.passages {
            let to = match passage.end {
                End::Landed(ledge) => Some(self.intern(ledge)),
                End::Died | End::Won => None,
            };
            self.passages.push((passage, to));
        }
        self.coins.extend(foray.coins);
        self.forays[ledge as usize].push(Charted {
            premises: foray.premises,
            passages: first..self.passages.len() as PassageId,
            surfaces: foray.surfaces,
            resolution: foray.resolution,
        });
    }
}
