//! What stands between a player and a thing, and what would help.

use jumpline_level::formula::{Comparison, Condition, Operand, Reading};
use jumpline_physics::SolidKind;

use crate::parts::Cue;
use crate::search::heuristic::Bar;
use crate::search::survey::Survey;
use crate::search::wiring::Thing;
use crate::search::words;
use crate::{Platformer, Source, View};

/// A condition, and whether it is wanted true or false.
#[derive(Clone, Copy)]
pub(super) struct Need<'a> {
    condition: &'a Condition,
    is_wanted: bool,
}

impl<'a> Need<'a> {
    pub fn of(condition: &'a Condition, is_wanted: bool) -> Self {
        Self {
            condition,
            is_wanted,
        }
    }

    /// What must come true before a thing can fire.
    pub fn to_fire(thing: &Thing<'a>, view: &View<'_, '_>) -> Option<Self> {
        let parts = &thing.entity.parts;
        let is_about_dashes =
            |it: &&Condition| it.operands().contains(&&Operand::Reading(Reading::Spent));
        let mut conditions = parts.presence.when.iter().chain(&parts.firing.needs);
        let unmet = conditions.find(|it| !view.holds(it) && !is_about_dashes(it));
        unmet.map(|condition| Self::of(condition, true))
    }

    /// What must come about before a door or a portal lets the player through.
    pub fn to_pass(thing: &Thing<'a>, view: &View<'_, '_>) -> Option<Self> {
        let parts = &thing.entity.parts;
        if parts.player.to.is_some() || parts.life.vanish_after.is_some() && is_solid(thing) {
            return Self::to_fire(thing, view);
        }
        (parts.presence.when.as_ref()).map(|when| Self::of(when, false))
    }

    /// Whether doing all that can be done to `thing` would bring it nearer.
    pub fn is_helped_by(self, thing: &Thing<'_>, view: &View<'_, '_>) -> bool {
        let now = |operand: &Operand| view.value(operand);
        let then = |operand: &Operand| value_after(thing, view, operand);
        gap(self.condition, self.is_wanted, &then) < gap(self.condition, self.is_wanted, &now)
    }
}

pub(super) fn is_solid(thing: &Thing<'_>) -> bool {
    thing.entity.body == Some(SolidKind::Solid)
}

/// How each wired thing stands in the way of a player who does `without` one of them.
pub(super) fn bars(
    survey: &Survey<'_>,
    game: &Platformer,
    view: &View<'_, '_>,
    without: Option<Source>,
) -> Vec<Bar> {
    let has_dash = game.tuning(survey.stage).dash;
    let wiring = &survey.wiring;
    // Whether anything is left that could set a variable, other than by spending it.
    let mut can_change = Vec::from_iter(wiring.variables.iter().map(|it| {
        matches!(
            it.operand,
            Operand::Reading(Reading::Health | Reading::Enemies)
        )
    }));
    for thing in wiring
        .things
        .iter()
        .filter(|it| !(it.is_remembered() && game.is_spent(it.entity.source)))
    {
        for &variable in &thing.writes {
            let is_lock =
                is_solid(thing) && words::spends(thing.entity, &wiring.variables[variable].operand);
            can_change[variable] |= !is_lock || view.value(&wiring.variables[variable].operand) > 0;
        }
    }
    let bar_of = |thing: &Thing<'_>| {
        let parts = thing.parts();
        let must_fire = parts.life.vanish_after.is_some() || parts.player.to.is_some();
        match bar(thing, game, view, has_dash) {
            _ if must_fire && Some(thing.entity.source) == without => Bar::Sealed,
            Bar::Shut if !thing.reads.iter().any(|&it| can_change[it]) => Bar::Sealed,
            bar => bar,
        }
    };
    survey.wiring.things.iter().map(bar_of).collect()
}

fn bar(thing: &Thing<'_>, game: &Platformer, view: &View<'_, '_>, has_dash: bool) -> Bar {
    let (parts, is_gone) = (thing.parts(), game.is_gone(thing.entity.source));
    let is_off = (parts.presence.when.as_ref()).is_some_and(|when| !view.holds(when));
    if parts.player.to.is_some() {
        return match Need::to_fire(thing, view) {
            _ if is_gone => Bar::Sealed,
            Some(_) => Bar::Shut,
            None => Bar::Open,
        };
    }
    let gives_way = parts.firing.is_on(Cue::Touch)
        || parts.firing.is_on(Cue::Use)
        || parts.firing.is_on(Cue::Dash) && has_dash;
    let is_in_the_way = is_solid(thing) || parts.is_harmful() && !parts.harm.is_stompable;
    if !is_in_the_way || thing.entity.moves() || is_gone || is_off || parts.cycle().is_some() {
        Bar::Open
    } else if Need::to_pass(thing, view).is_some() {
        Bar::Shut
    } else if gives_way {
        Bar::Open
    } else {
        Bar::Doubtful
    }
}

/// What `operand` would be once `thing` had done all that it can.
pub(super) fn value_after(thing: &Thing<'_>, view: &View<'_, '_>, operand: &Operand) -> u32 {
    let (parts, value) = (thing.parts(), view.value(operand));
    match operand {
        Operand::Flag(flag) if parts.flags.holds.as_ref() == Some(flag) => 1,
        Operand::Flag(flag) => (parts.flags.set.iter().filter(|it| it.flag == *flag))
            .fold(value, |old, it| it.result(old, &|it| view.value(it))),
        Operand::Reading(Reading::Coins) => value.saturating_add(parts.progress.coins.into()),
        Operand::Reading(Reading::Enemies) => value.saturating_sub(parts.is_enemy().into()),
        Operand::Reading(Reading::Health) => value + u32::from(parts.harm.heal),
        _ => value,
    }
}

/// By how much the numbers are off from making `condition` what is wanted.
fn gap(condition: &Condition, is_wanted: bool, value: &impl Fn(&Operand) -> u32) -> u64 {
    match condition {
        Condition::Not(inner) => gap(inner, !is_wanted, value),
        Condition::All(all) | Condition::Any(all) => {
            let gaps = all.iter().map(|it| gap(it, is_wanted, value));
            match matches!(condition, Condition::All(_)) == is_wanted {
                true => gaps.sum(),
                // Progress on any of them counts, though another may be nearer.
                false => gaps.fold(1, u64::saturating_mul),
            }
        }
        Condition::Compare(..) if condition.holds(value) == is_wanted => 0,
        Condition::Compare(left, comparison, right) => {
            let is_exact = matches!(comparison, Comparison::Equal | Comparison::Unequal);
            let apart = u64::from(left.value(value).abs_diff(right.value(value)));
            if is_exact { apart.max(1) } else { apart + 1 }
        }
    }
}
