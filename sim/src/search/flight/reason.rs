//! Why a spree fails, in the designer's words.

use crate::InRoom;
use std::collections::VecDeque;

use jumpline_level::formula::{Condition, Operand};
use jumpline_physics::Rect;

use super::Reason;
use super::ranges::could_be;
use super::spree::Spree;
use crate::search::wiring::ThingId;
use crate::search::words;

/// A chain of keys behind doors is followed this far.
const MOST_LINKS: usize = 3;

pub(super) fn of(spree: &Spree<'_>) -> Reason {
    let mut telling = Telling {
        spree,
        named: Vec::new(),
        sentences: Vec::new(),
    };
    let ends = spree.ends();
    let areas = Vec::from_iter(ends.iter().map(|(area, _)| *area));
    match telling.first_obstacle(&areas) {
        Some(door) => {
            let (name, need) = (telling.name(door), telling.need_of(door));
            telling.say(format!("the way is shut by {name}, which {need}"));
            telling.explain(door);
        }
        None => match ends
            .iter()
            .find_map(|(_, goal)| goal.filter(|&it| spree.is_touched[it]))
        {
            Some(goal) => {
                let (name, need) = (telling.name(goal), telling.need_of(goal));
                telling.say(format!("{name} {need}"));
                telling.explain(goal);
            }
            None => telling.say("solids seal off the way".to_owned()),
        },
    }
    Reason {
        text: telling.sentences.join(" "),
        culprits: telling
            .named
            .iter()
            .map(|&it| spree.thing(it).area())
            .collect(),
    }
}

struct Telling<'a> {
    spree: &'a Spree<'a>,
    named: Vec<ThingId>,
    sentences: Vec<String>,
}

impl<'a> Telling<'a> {
    fn say(&mut self, sentence: String) {
        self.sentences.push(words::capitalised(&sentence) + ".");
    }

    fn name(&mut self, id: ThingId) -> String {
        self.named.push(id);
        words::thing(self.spree.survey.stage, self.spree.thing(id).entity)
    }

    /// The door or the portal that comes first on the way to `areas` that has fewest of them.
    fn first_obstacle(&self, areas: &[InRoom<Rect>]) -> Option<ThingId> {
        let (spree, regions) = (self.spree, self.spree.regions);
        let targets = Vec::from_iter(areas.iter().flat_map(|&it| regions.touching(it)));
        let reached = (0..regions.all.len()).filter(|&it| spree.is_reached[it]);
        let mut queue = VecDeque::from_iter(reached.map(|it| (it, None)));
        let mut is_seen = vec![false; regions.all.len()];
        while let Some((id, first)) = queue.pop_front() {
            if std::mem::replace(&mut is_seen[id], true) {
                continue;
            } else if targets.contains(&id) {
                return first;
            }
            let shut = |next: usize| {
                regions.all[next]
                    .doors
                    .iter()
                    .copied()
                    .find(|&it| !spree.is_passable(it))
            };
            let region = &regions.all[id];
            let walks = region.neighbours.iter().map(|&next| (next, shut(next)));
            let leaps = region
                .leaps
                .iter()
                .map(|&(it, next)| (next, (!spree.is_ready(it)).then_some(it)));
            for (next, obstacle) in walks.chain(leaps) {
                match obstacle {
                    Some(_) => queue.push_back((next, first.or(obstacle))),
                    None => queue.push_front((next, first)),
                }
            }
        }
        None
    }

    /// The condition that keeps a door shut, or a thing from firing.
    fn condition_of(&self, id: ThingId) -> Option<&'a Condition> {
        let parts = self.spree.thing(id).parts();
        let mut all = parts.firing.needs.iter().chain(&parts.presence.when);
        let first = all.clone().next();
        all.find(|it| !self.spree.ranges.allow(it, true)).or(first)
    }

    /// The numbers that hold it back.
    fn operands_of(&self, id: ThingId) -> Vec<&'a Operand> {
        let ranges = &self.spree.ranges;
        let mut conditions = Vec::from_iter(self.condition_of(id));
        while let [Condition::All(all) | Condition::Any(all)] = conditions[..] {
            let is_stuck = |it: &&Condition| !(ranges.allow(it, true) && ranges.allow(it, false));
            conditions = all.iter().filter(is_stuck).collect();
        }
        let mut operands = Vec::from_iter(conditions.into_iter().flat_map(Condition::operands));
        operands.retain(|it| !matches!(it, Operand::Number(_)));
        operands.dedup();
        operands
    }

    fn need_of(&self, id: ThingId) -> String {
        let names = Vec::from_iter(self.operands_of(id).into_iter().map(words::operand));
        match self.spree.thing(id).parts().firing.needs {
            _ if names.is_empty() => "never gives way".to_owned(),
            Some(_) => format!("needs {}", words::list(&names)),
            None => format!("depends on {}", words::list(&names)),
        }
    }

    /// Says why what `id` needs never comes about.
    fn explain(&mut self, id: ThingId) {
        let (spree, wiring) = (self.spree, &self.spree.survey.wiring);
        let Some((operand, variable)) =
            (self.operands_of(id).into_iter()).find_map(|it| Some((it, wiring.variable(it)?)))
        else {
            return;
        };
        let flag = words::operand(operand);
        let writers =
            (0..wiring.things.len()).filter(|&it| spree.thing(it).writes.contains(&variable));
        let givers =
            Vec::from_iter(writers.filter(|&it| !words::spends(spree.thing(it).entity, operand)));
        let is_left = |&it: &ThingId| {
            let (thing, mut after) = (spree.thing(it), spree.ranges.clone());
            after.fire(thing, !spree.game.has_counted(thing.entity.source));
            !spree.is_fired[it]
                && !spree.game.is_kept(thing.entity.source)
                && after.of(operand) != spree.ranges.of(operand)
        };
        let Some(giver) = givers.iter().copied().find(is_left) else {
            let [least, most] = spree.ranges.of(operand);
            let is_spent = spree
                .opened
                .iter()
                .any(|&it| spree.thing(it).writes.contains(&variable));
            let lower = |it: &Operand| {
                if it == operand {
                    [0, most]
                } else {
                    spree.ranges.of(it)
                }
            };
            let is_past = least > 1
                && self
                    .condition_of(id)
                    .is_some_and(|it| could_be(it, true, &lower) && could_be(it, false, &lower));
            return self.say(match givers[..] {
                [] => format!("nothing in the level sets {flag}"),
                _ if is_past => {
                    format!("{flag} is {least} already, and nothing is left that lowers it")
                }
                _ if is_spent => format!("there is not enough of {flag} for every lock on the way"),
                _ if least == most => format!("nothing is left that changes {flag} from {most}"),
                _ if most == u32::MAX => {
                    format!("nothing that can be reached gives {flag} the right value")
                }
                _ => format!("all that can be reached brings {flag} only to {most}"),
            });
        };
        let is_first_mention = !self.named.contains(&giver);
        let name = self.name(giver);
        let obstacle = self.first_obstacle(&[spree.thing(giver).area()]);
        let (sentence, next) = match obstacle {
            _ if spree.is_touched[giver] => (
                self.need_of(giver),
                Some(giver).filter(|_| is_first_mention),
            ),
            Some(door) if self.named.contains(&door) => (
                format!(
                    "is behind {} itself",
                    words::sort_of(spree.thing(door).entity)
                ),
                None,
            ),
            Some(door) => (
                format!(
                    "is behind {}, which {}",
                    self.name(door),
                    self.need_of(door)
                ),
                Some(door),
            ),
            None => ("is walled in".to_owned(), None),
        };
        self.say(format!("{name} would set {flag}, but {sentence}"));
        if let Some(next) = next.filter(|_| self.sentences.len() <= MOST_LINKS) {
            self.explain(next);
        }
    }
}
