//! What a player did to get stuck, and what then stops them, in the designer's words.

use crate::InRoom;
use jumpline_level::formula::Operand;
use jumpline_physics::{Rect, SolidKind, Vec2};

use super::blunder::Blunder;
use crate::search::atlas::{Atlas, Closure, Edge, SiteId, Situation};
use crate::search::flight::Reason;
use crate::search::steps::{self, Verb};
use crate::search::wiring::{Memory, Thing, ThingId};
use crate::search::words;
use crate::{Run, Source, State};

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
    pub fn tell(mut self) -> (String, Vec<InRoom<Rect>>) {
        let mut culprits = Vec::new();
        let deed = self.deed(&mut culprits);
        let text = match self.reason.take() {
            Some(reason) => {
                culprits.extend(reason.culprits);
                format!("A player who {deed} can never finish. {}", reason.text)
            }
            None if self.is_trap && self.atlas.survey.wiring.is_blank() => {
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
        culprits.sort_unstable_by_key(|it| (it.room, it.at.min, it.at.max));
        culprits.dedup();
        (text.trim_end().to_owned(), culprits)
    }

    fn thing(&self, id: ThingId) -> &'a Thing<'a> {
        &self.atlas.survey.wiring.things[id]
    }

    fn name(&self, id: ThingId, culprits: &mut Vec<InRoom<Rect>>) -> String {
        culprits.push(self.thing(id).area());
        words::thing(self.atlas.survey.stage, self.thing(id).entity)
    }

    fn situations(&self) -> [&'a Situation; 2] {
        [self.from, self.edge.to].map(|it| self.atlas.situation_of(it))
    }

    /// What follows `a player who`.
    fn deed(&self, culprits: &mut Vec<InRoom<Rect>>) -> String {
        let survey = self.atlas.survey;
        let here = words::place(survey.stage, self.state.place());
        let wiring = &survey.wiring;
        match self.blunder {
            Blunder::Firing(id) | Blunder::Wearing(id) => {
                let (thing, name) = (self.thing(id), self.name(id, culprits));
                let mut written = thing.writes.iter().map(|&it| &wiring.variables[it].operand);
                match written.find(|it| words::spends(thing.entity, it)) {
                    Some(flag) => format!("spends {} on {name}", self.name_of_key(thing, flag)),
                    None if thing.parts().harm.is_stompable => format!("stomps {name}"),
                    None if thing.parts().flags.hold_time > 0 => {
                        format!("lets the time of {name} run out")
                    }
                    None if thing.parts().progress.is_checkpoint => format!("reaches {name}"),
                    None => {
                        let verb = Verb::of_firing(thing.entity).forms()[1];
                        format!("{verb} {name}{}", self.count_after(thing))
                    }
                }
            }
            Blunder::Pushing(source) => {
                let name = wiring
                    .things_of(source)
                    .next()
                    .map(|it| self.name(it, culprits));
                let offset = self.state.view(survey.stage).map(|it| it.offset_of(source));
                let drawn = survey.stage.crate_of(source).map(|it| it.bounds.center());
                let at = drawn.unwrap_or_default() + offset.unwrap_or_default();
                let to = words::place(
                    survey.stage,
                    InRoom {
                        room: source.room(),
                        at,
                    },
                );
                format!("pushes {} to {to}", name.unwrap_or_default())
            }
            Blunder::GettingHurt(_) => format!(
                "comes to {here} with `health` down to {}",
                self.situations()[1].game.health()
            ),
            Blunder::Dying(feet) => format!(
                "dies and comes back at {}{}",
                words::place(survey.stage, feet),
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

    /// Of a thing that counts, it is the count that does the harm.
    fn count_after(&self, thing: &Thing<'_>) -> String {
        let (values, variables) = (
            &self.situations()[1].values,
            &self.atlas.survey.wiring.variables,
        );
        let counted = thing.writes.iter().find(|&&it| values[it] > 1);
        counted.map_or(String::new(), |&it| {
            format!(
                " and so brings {} to {}",
                words::operand(&variables[it].operand),
                values[it]
            )
        })
    }

    /// The flags that a thing reads.
    fn flags_of(&self, thing: &Thing<'_>) -> String {
        let variables = &self.atlas.survey.wiring.variables;
        let mut names = Vec::from_iter(
            thing
                .reads
                .iter()
                .map(|&it| words::operand(&variables[it].operand)),
        );
        names.dedup();
        words::list(&names)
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

    /// What stops the player, as far as that can be told.
    fn loss(&self, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
        match self.blunder {
            Blunder::Wearing(_) => Some("It does not come back.".to_owned()),
            Blunder::Pushing(source) => self.missed_plate(source, culprits),
            Blunder::Firing(_) => self.side_effect(culprits),
            _ => None,
        }
        .or_else(|| {
            (!self.is_trap)
                .then(|| self.missed_errand(culprits))
                .flatten()
        })
        .or_else(|| self.obstacle(culprits))
    }

    /// The nearest of the things that `counts`.
    fn nearest(&self, to: Vec2, counts: impl Fn(&Thing<'_>) -> bool) -> Option<ThingId> {
        let all = 0..self.atlas.survey.wiring.things.len();
        all.filter(|&it| counts(self.thing(it)))
            .min_by_key(|&it| (self.thing(it).reach.center() - to).length())
    }

    /// What the blunder has made come, go, start or stop.
    fn side_effect(&self, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
        let [before, after] = self
            .situations()
            .map(|it| it.game.view(self.atlas.survey.stage, 0));
        let fate = |thing: &Thing<'_>| {
            let parts = thing.parts();
            let when = parts
                .presence
                .when
                .iter()
                .map(|it| (it, ["takes away", "puts in place"]));
            let drive = parts
                .motion
                .drive
                .iter()
                .map(|it| (&it.condition, ["stops", "starts"]));
            let (condition, fates) = when
                .chain(drive)
                .find(|(it, _)| before.holds(it) != after.holds(it))?;
            Some(fates[usize::from(after.holds(condition))])
        };
        let id = self.nearest(self.state.position(), |it| fate(it).is_some())?;
        let operands = self
            .thing(id)
            .reads
            .iter()
            .map(|&it| &self.atlas.survey.wiring.variables[it].operand);
        let changed = operands.filter(|it| before.value(it) != after.value(it));
        let (flags, fate) = (
            words::list(&Vec::from_iter(changed.map(words::operand))),
            fate(self.thing(id))?,
        );
        Some(format!(
            "That changes {flags}, which {fate} {}.",
            self.name(id, culprits)
        ))
    }

    fn missed_plate(&self, source: Source, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
        let values = &self.situations()[1].values;
        let is_free = |it: &Thing<'_>| {
            it.parts().flags.holds.is_some() && it.writes.iter().any(|&it| values[it] == 0)
        };
        let id = self.nearest(
            self.atlas.survey.stage.crate_of(source)?.bounds.center(),
            is_free,
        )?;
        let (name, purpose) = (self.name(id, culprits), self.purpose(id, culprits)?);
        Some(format!(
            "It can no longer be brought to {name}, which holds {purpose}."
        ))
    }

    /// The first thing on the route that the player has yet to do, and no longer can.
    fn missed_errand(&self, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
        let (survey, [_, after]) = (self.atlas.survey, self.situations());
        let deeds = steps::deeds(survey.stage, self.route);
        let on_route = deeds
            .iter()
            .filter_map(|it| survey.wiring.things_of(it.entity.source).next());
        let missed = on_route.filter(|&id| {
            let thing = self.thing(id);
            let is_done = match thing.is_remembered() {
                true => after.is_spent(id),
                false => thing.writes.iter().any(|&it| after.values[it] > 0),
            };
            thing.is_writer() && !is_done && !self.closure.fired.contains(&id)
        });
        // A switch that is behind the player may have done its job, but a key that is still there has not.
        let id = missed.min_by_key(|&id| !self.thing(id).is_remembered())?;
        let (thing, name) = (self.thing(id), self.name(id, culprits));
        Some(match self.purpose(id, culprits) {
            _ if thing.parts().firing.needs.is_some() && thing.entity.body.is_some() => {
                format!(
                    "They cannot open {name}, which needs {}.",
                    self.flags_of(thing)
                )
            }
            Some(purpose) => format!("They cannot get to {name}, which sets {purpose}."),
            None => format!("They cannot get to {name}."),
        })
    }

    /// The flag that a thing writes, and what reads it.
    fn purpose(&self, id: ThingId, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
        let (wiring, [_, after]) = (&self.atlas.survey.wiring, self.situations());
        let variable = *self.thing(id).writes.first()?;
        let flag = words::operand(&wiring.variables[variable].operand);
        let is_reader = |&it: &ThingId| {
            it != id && self.thing(it).reads.contains(&variable) && !after.is_spent(it)
        };
        Some(match (0..wiring.things.len()).find(is_reader) {
            Some(reader) => format!("{flag} for {}", self.name(reader, culprits)),
            None => flag,
        })
    }

    /// A goal that is not ready, or else the nearest door that is shut or lift that has stopped.
    fn obstacle(&self, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
        let view = self.situations()[1].game.view(self.atlas.survey.stage, 0);
        let is_unready = |it: &Thing<'_>| {
            let mut conditions = it
                .parts()
                .firing
                .needs
                .iter()
                .chain(&it.parts().presence.when);
            it.parts().progress.wins && conditions.any(|it| !view.holds(it))
        };
        let has_stopped = |it: &Thing<'_>| {
            it.parts()
                .motion
                .drive
                .as_ref()
                .is_some_and(|it| !view.holds(&it.condition))
        };
        let is_shut = |it: &Thing<'_>| {
            let (parts, is_there) = (it.parts(), view.is_there(&view.sight(it.entity)));
            let is_locked = parts
                .firing
                .needs
                .as_ref()
                .is_some_and(|it| !view.holds(it));
            it.entity.body == Some(SolidKind::Solid)
                && is_there
                && (is_locked || parts.presence.when.is_some())
        };
        let here = self.state.position();
        let is_by = |it: &Thing<'_>| self.closure.area.is_some_and(|area| area.touches(it.reach));
        let id = (self.nearest(here, |it| is_by(it) && is_unready(it)))
            .or_else(|| self.nearest(here, |it| is_by(it) && (has_stopped(it) || is_shut(it))))?;
        let (thing, name) = (self.thing(id), words::capitalised(&self.name(id, culprits)));
        let flags = self.flags_of(thing);
        Some(match is_unready(thing) {
            true => format!("{name} still needs another value of {flags}."),
            false if has_stopped(thing) => format!("{name} has stopped, and depends on {flags}."),
            false => format!("{name} is shut, and depends on {flags}."),
        })
    }

    /// What the player has used up nearby, on an earlier passage.
    fn wear(&self, culprits: &mut Vec<InRoom<Rect>>) -> Option<String> {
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

    fn useless_death(&self, culprits: &mut Vec<InRoom<Rect>>) -> String {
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
