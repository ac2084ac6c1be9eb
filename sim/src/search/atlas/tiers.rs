//! The floors that can be reached, by what the player must have first.

use jumpline_level::formula::{Flag, Operand};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Atlas;
use super::graph::{Edge, SiteId, WON};
use super::passage::Passage;
use super::ways::Ways;
use crate::EventKind;
use crate::search::surfaces::{self, Surface};
use crate::search::wiring::{Memory, ThingId};
use crate::search::words;

/// What getting something adds to a way, where a plain passage is 1.
const MEANS_COST: u32 = 10_000;

/// The floors that open up together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tier {
    /// What opens them, such as `From the start` or `After the red key`.
    pub label: String,
    /// The flag that does it, if one does.
    pub flag: Option<Flag>,
    /// The floors.
    pub surfaces: Vec<Surface>,
}

/// Something that the player has got on a way, by its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Means {
    name: String,
    flag: Option<Flag>,
}

impl Atlas<'_> {
    /// Every floor that the player was seen to stand on.
    pub fn surfaces(&self) -> Vec<Surface> {
        let forays = self.chart.forays.iter().flatten();
        surfaces::joined(
            forays
                .flat_map(|it| &it.surfaces)
                .flatten()
                .copied()
                .collect(),
        )
    }

    /// Nothing if the player needs nothing to get anywhere.
    pub fn tiers(&self) -> Vec<Tier> {
        if self.survey.wiring.is_blank() {
            return Vec::new();
        }
        let ways = Ways::by(self, |from, edge, passage| {
            Some(1 + MEANS_COST * u32::from(self.opener(from, edge, passage).is_some()))
        });
        // Each list of means once, and for each site its place among them.
        let (mut lists, mut list_of) = (vec![Vec::<Means>::new()], FxHashMap::default());
        let (mut floors, mut is_used) = (Vec::<(usize, Vec<Surface>)>::new(), FxHashSet::default());
        let mut further = Vec::new();
        for &site in ways.order.iter().filter(|&&it| it != WON) {
            let (mut list, mut before) = (0, 0);
            if let Some((from, edge)) = ways.last_step(site) {
                before = list_of.get(&from).copied().unwrap_or(0);
                list = self.extend(&mut lists, before, from, edge);
            }
            list_of.insert(site, list);
            let ledge = self.graph[site].ledge;
            let is_first = is_used.insert((ledge, usize::MAX));
            for (index, foray) in self.chart.forays[ledge as usize].iter().enumerate() {
                if foray.premises.hold_in(self.survey, self.situation_of(site))
                    && is_used.insert((ledge, index))
                {
                    // The floor under a key is reached before the key is.
                    let is_under = is_first && self.is_under_opener(&ways, site);
                    let list = if is_under { before } else { list };
                    match floors.iter_mut().find(|(it, _)| *it == list) {
                        Some((_, surfaces)) => surfaces.extend(&foray.surfaces[0]),
                        None => floors.push((list, foray.surfaces[0].clone())),
                    }
                    further.push((list, foray.surfaces[1].clone()));
                }
            }
        }
        // What a foray came to after a change belongs to whichever tier has it as its own.
        floors.extend(further.into_iter().filter(|(_, it)| !it.is_empty()));
        let tiers = tiers_of(&lists, floors);
        if tiers.len() > 1 { tiers } else { Vec::new() }
    }

    /// The thing on an edge that lets the player do more, if there is one. A lock only uses up what a key gave.
    fn opener(&self, from: SiteId, edge: Edge, passage: &Passage) -> Option<ThingId> {
        if passage.effect == 0 || edge.to == WON {
            return None;
        }
        let (wiring, before, after) = (
            &self.survey.wiring,
            self.situation_of(from),
            self.situation_of(edge.to),
        );
        let has_changed = before.truths != after.truths || before.grants != after.grants;
        let mut deeds = passage.deeds.iter().rev().filter_map(|&deed| {
            let id = wiring.giver_of(deed)?;
            let thing = &wiring.things[id];
            let spends = |&it: &usize| words::spends(thing.entity, &wiring.variables[it].operand);
            let counts =
                has_changed || thing.memory == Memory::Choice || matches!(deed, EventKind::Held(_));
            (counts && thing.is_writer() && !thing.writes.iter().any(spends)).then_some(id)
        });
        let pushed = passage
            .crates
            .iter()
            .filter(|_| has_changed)
            .find_map(|&it| wiring.things_of(it).next());
        pushed.or_else(|| deeds.next())
    }

    fn is_under_opener(&self, ways: &Ways, site: SiteId) -> bool {
        ways.last_step(site).is_some_and(|(from, edge)| {
            let passage = self.chart.passage(edge.passage);
            let opener = self
                .opener(from, edge, passage)
                .map(|it| &self.survey.wiring.things[it]);
            opener.is_some_and(|it| it.reach.touches(self.survey.body(&passage.arrival)))
        })
    }

    /// The place among `lists` of the one at `before`, with what `edge` adds to it.
    fn extend(
        &self,
        lists: &mut Vec<Vec<Means>>,
        before: usize,
        from: SiteId,
        edge: Edge,
    ) -> usize {
        let Some(id) = self.opener(from, edge, self.chart.passage(edge.passage)) else {
            return before;
        };
        let (wiring, after) = (&self.survey.wiring, self.situation_of(edge.to));
        let thing = &wiring.things[id];
        let sort = words::sort_of(thing.entity);
        let is_like = |&&other: &&ThingId| wiring.things[other].writes == thing.writes;
        let count = after.spent.iter().filter(is_like).count();
        let means = Means {
            name: match sort.strip_prefix("the ") {
                Some(noun) if count > 1 && thing.memory == Memory::Gain => {
                    words::several(count, noun)
                }
                _ => sort,
            },
            flag: thing
                .writes
                .iter()
                .find_map(|&it| match &wiring.variables[it].operand {
                    Operand::Flag(flag) => Some(flag.clone()),
                    _ => None,
                }),
        };
        let mut list = lists[before].clone();
        list.extend(Some(means).filter(|it| !lists[before].contains(it)));
        let is_same =
            |it: &Vec<Means>| it.len() == list.len() && it.iter().all(|it| list.contains(it));
        lists.iter().position(is_same).unwrap_or_else(|| {
            lists.push(list);
            lists.len() - 1
        })
    }
}

/// Each tier has the floors that no earlier one has, and is named for what it needs beyond an earlier one.
fn tiers_of(lists: &[Vec<Means>], floors: Vec<(usize, Vec<Surface>)>) -> Vec<Tier> {
    let (mut tiers, mut named, mut taken) =
        (Vec::<Tier>::new(), Vec::<&[Means]>::new(), Vec::new());
    for (list, surfaces) in floors {
        let (list, surfaces) = (
            &lists[list],
            surfaces::without(surfaces::joined(surfaces), &taken),
        );
        if surfaces.is_empty() {
            continue;
        }
        taken.extend(&surfaces);
        let earlier = named
            .iter()
            .filter(|it| it.len() < list.len() && it.iter().all(|means| list.contains(means)));
        let earlier = earlier
            .max_by_key(|it| it.len())
            .copied()
            .unwrap_or_default();
        let new = Vec::from_iter(list.iter().filter(|it| !earlier.contains(it)));
        let label = match Vec::from_iter(new.iter().map(|it| it.name.clone())) {
            names if names.is_empty() => "From the start".to_owned(),
            names => format!("After {}", words::list(&names)),
        };
        named.push(list);
        match tiers.iter_mut().find(|it| it.label == label) {
            Some(tier) => {
                tier.surfaces = surfaces::joined([&tier.surfaces[..], &surfaces].concat())
            }
            None => tiers.push(Tier {
                label,
                flag: new.last().and_then(|it| it.flag.clone()),
                surfaces,
            }),
        }
    }
    tiers
}

#[cfg(test)]
mod tests {
    use jumpline_physics::Vec2;

    use super::*;

    #[test]
    fn floors_that_come_up_later_keep_the_name_of_their_tier() {
        let floor = |y| Surface {
            room: Default::default(),
            left: Vec2::from_px(0.0, y),
            right: Vec2::from_px(32.0, y),
        };
        let (name, flag) = ("the key".to_owned(), None);
        let floors = [(0, 0.0), (1, 32.0), (1, 64.0)].map(|(list, y)| (list, vec![floor(y)]));
        let tiers = tiers_of(&[Vec::new(), vec![Means { name, flag }]], floors.into());
        let found = Vec::from_iter(tiers.iter().map(|it| (&*it.label, it.surfaces.len())));
        assert_eq!(found, [("From the start", 1), ("After the key", 2)]);
    }
}
