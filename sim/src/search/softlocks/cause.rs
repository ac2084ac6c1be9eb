//! What a player did to get stuck, and what then stops them, in the designer's words.

use jumpline_level::formula::Operand;
use jumpline_physics::Rect;

use super::blunder::Blunder;
use crate::search::atlas::{Atlas, Closure, Edge, SiteId, Situation};
use crate::search::flight::Reason;
use crate::search::steps::{self, Verb};
use crate::search::wiring::{Memory, Thing, ThingId};
use crate::search::words;
use crate::{Run, State};

pub(super) struct Story<'a> {
    pub is_trap: bool,
    pub atlas: &'a Atlas<'a>,
    pub from: SiteId,
    pub edge: Edge,
    pub blunder: Blunder,
    /// Where the way in ends.
    pub state: &'a State,
    pub closure: &'a Closure,
    /// What the wiring proves, if anything.
    pub reason: Option<Reason>,
    /// A run that wins from the spawn.
    pub route: &'a Run,
}

impl<'a> Story<'a> {
    /// The cause, and the bounds of the things that it names.
    pub fn tell(mut self) -> (String, Vec<Rect>) {
        let mut culprits = Vec::new();
        let deed = self.deed(&mut culprits);
        let text = match self.reason.take() {
            Some(reason) => {
                culprits.extend(reason.culprits);
                format!("A player who {deed} can never finish. {}", reason.text)
            }
            None if self.is_trap => {
                format!(
                    "No way out was found for a player who {deed}. They can neither win nor die there."
                )
            }
            None => {
                let loss = self
                    .loss(&mut culprits)
                    .map(|it| it + " ")
                    .unwrap_or_default();
                let death = match self.blunder {
                    Blunder::Dying(_) => String::new(),
                    _ if !self.closure.can_die => {
                        "There is no way to die and start again.".to_owned()
                    }
                    _ => self.useless_death(&mut culprits),
                };
                let wear = self.wear(&mut culprits).unwrap_or_default();
                format!("No way to finish was found for a player who {deed}. {wear}{loss}{death}")
            }
        };
        culprits.sort_unstable_by_key(|it| (it.min, it.max));
        culprits.dedup();
        (text.trim_end().to_owned(), culprits)
    }

    fn thing(&self, id: ThingId) -> &'a Thing<'a> {
        &self.atlas.survey.wiring.things[id]
    }

    fn name(&self, id: ThingId, culprits: &mut Vec<Rect>) -> String {
        culprits.push(self.thing(id).reach);
        words::thing(self.atlas.survey.stage, self.thing(id).entity)
    }

    fn situations(&self) -> [&'a Situation; 2] {
        [self.from, self.edge.to].map(|it| self.atlas.situation_of(it))
    }

    /// What follows `a player who`.
    fn deed(&self, culprits: &mut Vec<Rect>) -> String {
        let (survey, here) = (self.atlas.survey, words::place(self.state.position()));
        let wiring = &survey.wiring;
        match self.blunder {
            Blunder::Firing(id) | Blunder::Wearing(id) => {
                let (thing, name) = (self.thing(id), self.name(id, culprits));
                let mut written = thing.writes.iter().map(|&it| &wiring.variables[it].operand);
                match written.find(|it| words::spends(thing.entity, it)) {
                    Some(flag) => format!("spends {} on {name}", self.name_of_key(thing, flag)),
                    None if thing.parts().harm.is_stompable => format!("stomps {name}"),
                    None if thing.parts().progress.is_checkpoint => format!("reaches {name}"),
                    None => format!("{} {name}", Verb::of_firing(thing.entity).forms()[1]),
                }
            }
            Blunder::Pushing(source) => {
                let name = wiring
                    .things_of(source)
                    .next()
                    .map(|it| self.name(it, culprits));
                let offset = self.state.view(survey.stage).map(|it| it.offset_of(source));
                let drawn = survey.stage.crate_of(source).map(|it| it.bounds.center());
                let to = words::place(drawn.unwrap_or_default() + offset.unwrap_or_default());
                format!("pushes {} to {to}", name.unwrap_or_default())
            }
            Blunder::GettingHurt(_) => format!(
                "comes to {here} with `health` down to {}",
                self.situations()[1].game.health()
            ),
            Blunder::Dying(feet) => format!(
                "dies and comes back at {}{}",
                words::place(feet),
                self.flags_lost()
            ),
            Blunder::Entering(_) => {
                let passage = self.atlas.chart.passage(self.edge.passage);
                let mut givers = passage.deeds.iter().filter_map(|&it| wiring.giver_of(it));
                let before = self.atlas.chart.ledges[self.atlas.graph[self.from].ledge as usize]
                    .feet
                    .left;
                match givers.find(|&it| self.thing(it).parts().player.to.is_some()) {
                    Some(portal) => {
                        format!("goes through {} to {here}", self.name(portal, culprits))
                    }
                    None if self.state.position().y > before.y + survey.scale.cell => {
                        format!("drops to {here}")
                    }
                    None => format!("gets to {here}"),
                }
            }
        }
    }

    fn name_of_key(&self, lock: &Thing<'_>, flag: &Operand) -> String {
        let mut things = self.atlas.survey.wiring.things.iter();
        let gives = |it: &&Thing<'_>| it.writes == lock.writes && !words::spends(it.entity, flag);
        things
            .find(gives)
            .map_or_else(|| words::operand(flag), |it| words::sort_of(it.entity))
    }

    fn flags_lost(&self) -> String {
        let ([before, after], variables) = (self.situations(), &self.atlas.survey.wiring.variables);
        let changed = (0..variables.len()).filter(|&it| before.values[it] != after.values[it]);
        let names = Vec::from_iter(changed.map(|it| words::operand(&variables[it].operand)));
        match names.is_empty() {
            true => String::new(),
            false => format!(" with {} put back", words::list(&names)),
        }
    }

    /// What the player can no longer do, that the route does.
    fn loss(&self, culprits: &mut Vec<Rect>) -> Option<String> {
        let (survey, [before, after]) = (self.atlas.survey, self.situations());
        let wiring = &survey.wiring;
        let on_route = steps::deeds(survey.stage, self.route);
        let on_route = on_route
            .iter()
            .filter_map(|it| wiring.things_of(it.entity.source).next());
        let mut lost = on_route.filter(|&id| {
            let thing = self.thing(id);
            let is_set = |&it: &usize| wiring.variables[it].is_one_way && after.values[it] > 0;
            let is_done =
                after.is_spent(id) || !thing.is_remembered() && thing.writes.iter().any(is_set);
            let is_given = thing
                .writes
                .iter()
                .any(|&it| !thing.is_remembered() && after.values[it] > 0);
            thing.is_writer() && !is_done && !is_given && !self.closure.fired.contains(&id)
        });
        let flipped = |&id: &ThingId| {
            self.thing(id)
                .conditions
                .iter()
                .any(|&it| before.truths[it] != after.truths[it])
        };
        let changed = (0..wiring.things.len())
            .filter(flipped)
            .filter(|&it| self.thing(it).parts().presence.when.is_some());
        let nearest = changed
            .min_by_key(|&it| (self.thing(it).reach.center() - self.state.position()).length());
        if let (Blunder::Firing(_), Some(id)) = (self.blunder, nearest) {
            let (thing, view) = (self.thing(id), after.game.view(survey.stage, 0));
            let is_there = thing
                .parts()
                .presence
                .when
                .as_ref()
                .is_some_and(|it| view.holds(it));
            let flags = Vec::from_iter(
                thing
                    .reads
                    .iter()
                    .map(|&it| words::operand(&wiring.variables[it].operand)),
            );
            let (name, flags) = (self.name(id, culprits), words::list(&flags));
            let fate = if is_there {
                "puts in place"
            } else {
                "takes away"
            };
            return Some(format!("That changes {flags}, which {fate} {name}."));
        } else if let Blunder::Wearing(_) = self.blunder {
            return Some("It does not come back.".to_owned());
        }
        let id = match self.blunder {
            Blunder::Pushing(source) => {
                let from = survey.stage.crate_of(source)?.bounds.center();
                let plates = (0..wiring.things.len()).filter(|&it| {
                    let thing = self.thing(it);
                    thing.parts().flags.holds.is_some()
                        && thing.writes.iter().any(|&it| after.values[it] == 0)
                });
                plates.min_by_key(|&it| (self.thing(it).reach.center() - from).length())?
            }
            _ => lost.next()?,
        };
        let (thing, name) = (self.thing(id), self.name(id, culprits));
        let Some(&variable) = thing.writes.first() else {
            return Some(format!("They cannot get back to {name}."));
        };
        let flag = words::operand(&wiring.variables[variable].operand);
        let reader = (0..wiring.things.len()).find(|&it| {
            it != id && self.thing(it).reads.contains(&variable) && !after.is_spent(it)
        });
        let purpose = reader
            .map(|it| format!(" for {}", self.name(it, culprits)))
            .unwrap_or_default();
        Some(match self.blunder {
            Blunder::Pushing(_) => {
                format!("It can no longer be brought to {name}, which holds {flag}{purpose}.")
            }
            _ if thing.reads.contains(&variable) => {
                format!("They cannot open {name}, which needs {flag}.")
            }
            _ => format!("They cannot get to {name}, which sets {flag}{purpose}."),
        })
    }

    /// What the player has used up nearby, on an earlier passage.
    fn wear(&self, culprits: &mut Vec<Rect>) -> Option<String> {
        let worn = self.situations()[1]
            .spent
            .iter()
            .filter(|&&it| self.thing(it).memory == Memory::Wear);
        let distance =
            |id: ThingId| (self.thing(id).reach.center() - self.state.position()).length();
        let nearest = worn.copied().min_by_key(|&it| distance(it))?;
        let is_near = distance(nearest) < self.atlas.survey.scale.leap * 3;
        (is_near && matches!(self.blunder, Blunder::Entering(_)))
            .then(|| format!("By then {} is gone. ", self.name(nearest, culprits)))
    }

    fn useless_death(&self, culprits: &mut Vec<Rect>) -> String {
        let checkpoint = self.situations()[1].game.checkpoint();
        match checkpoint.and_then(|it| self.atlas.survey.wiring.things_of(it).next()) {
            Some(id) if self.blunder == Blunder::Firing(id) => {
                "Dying only leads back to it.".to_owned()
            }
            Some(id) => format!("Dying only leads back to {}.", self.name(id, culprits)),
            None => "Dying does not undo it.".to_owned(),
        }
    }
}
