//! What it means for the rest of a level that a thing is gone.

use jumpline_level::formula::{Comparison, Condition, Operand, Operator, Reading};

use super::{Thing, Wiring};
use crate::{Entity, Stage};

/// With more enemies than this, each that is beaten would double the work for little.
const FEW_ENEMIES: u32 = 3;

/// How the search remembers that a thing is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Memory {
    /// It is never spent, or that makes no difference.
    None,
    /// A coin or a lever. Having more of them is as good as having fewer.
    Gain,
    /// A broken block or a beaten enemy. It matters only where it was.
    Wear,
    /// A key, a lock or an ability. Every combination of them is a case of its own.
    Choice,
}

/// Whether it is remembered that an enemy is beaten, though nothing counts them. In a level with no
/// mechanisms and with hazards to die on, that is seldom what keeps a player from winning.
pub(super) fn remembers_enemies(stage: &Stage, entities: &[&Entity]) -> bool {
    let is_hazard = |it: &&Entity| it.parts.is_harmful() && !it.parts.is_enemy();
    stage
        .each_room()
        .all(|room| room.enemy_count() <= FEW_ENEMIES)
        && (stage.has_mechanisms() || !entities.iter().any(is_hazard))
}

/// Whether play can take a thing away until the next death, and the place then plays differently.
pub(super) fn is_missed_when_gone(entity: &Entity, remembers_enemies: bool) -> bool {
    let is_one_of_many = entity.parts.is_enemy() && !remembers_enemies;
    goes_for_good(entity) && is_felt(entity) && !is_one_of_many
}

pub(super) fn is_felt(entity: &Entity) -> bool {
    let (parts, player) = (&entity.parts, &entity.parts.player);
    entity.body.is_some()
        || parts.is_harmful()
        || parts.harm.heal > 0
        || parts.feel.acts()
        || parts.emitter.is_some()
        || player.refills
        || player.bounce.is_some()
        || player.launch != [None; 2]
}

fn goes_for_good(entity: &Entity) -> bool {
    let parts = &entity.parts;
    parts.is_removable() && parts.life.return_after.is_none() && entity.stream().is_none()
}

/// Finds the variables that go one way, and from those the memory of each thing.
pub(super) fn classify(wiring: &mut Wiring<'_>) {
    // The most that each can come to, or nothing if something takes from it.
    let mut totals = vec![Some(0_u32); wiring.variables.len()];
    for thing in &wiring.things {
        for &index in &thing.writes {
            let added = added_by(thing, &wiring.variables[index].operand);
            totals[index] = totals[index].zip(added).map(|(a, b)| a.saturating_add(b));
        }
    }
    let mut comparisons = Vec::new();
    (wiring.conditions.iter()).for_each(|it| gather(it, &mut comparisons));
    for (left, comparison, right) in comparisons {
        let is_exact = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        for (own, other) in [(left, right), (right, left)] {
            if let Some(index) = wiring.variable(own) {
                totals[index] = totals[index].filter(|&total| match other {
                    Operand::Number(number) => !is_exact || *number == 0 || *number >= total,
                    _ => false,
                });
            }
        }
    }
    for (variable, total) in wiring.variables.iter_mut().zip(totals) {
        variable.is_one_way =
            total.is_some() && variable.operand != Operand::Reading(Reading::Health);
    }
    let counts_coins = wiring.counts_coins();
    for thing in &mut wiring.things {
        let (entity, parts) = (thing.entity, &thing.entity.parts);
        let is_counted = counts_coins && parts.progress.coins > 0 && entity.stream().is_none();
        let is_one_way = thing
            .writes
            .iter()
            .all(|&it| wiring.variables[it].is_one_way);
        thing.memory = match thing.is_writer() {
            _ if !goes_for_good(entity) && !is_counted => Memory::None,
            true if is_one_way && parts.player.grant.is_empty() => Memory::Gain,
            true => Memory::Choice,
            false
                if is_missed_when_gone(entity, wiring.remembers_enemies)
                    || parts.player.to.is_some() =>
            {
                Memory::Wear
            }
            false => Memory::None,
        };
    }
}

/// The most that `thing` adds to `operand`, or nothing if it may take from it.
fn added_by(thing: &Thing<'_>, operand: &Operand) -> Option<u32> {
    let parts = thing.parts();
    let flag = match operand {
        Operand::Flag(flag) => flag,
        Operand::Reading(Reading::Coins) => return Some(parts.progress.coins.into()),
        _ => return Some(1),
    };
    if parts.flags.holds.as_ref() == Some(flag) {
        return None;
    }
    let mut own = parts.flags.set.iter().filter(|it| it.flag == *flag);
    own.try_fold(0_u32, |sum, assignment| match assignment.change {
        Some((Operator::Add, Operand::Number(number))) if thing.is_single_use() => {
            Some(sum.saturating_add(number))
        }
        Some((Operator::Add, _)) => Some(u32::MAX),
        Some((Operator::Set, Operand::Number(1))) => Some(sum.max(1)),
        _ => None,
    })
}

fn gather<'c>(condition: &'c Condition, found: &mut Vec<(&'c Operand, Comparison, &'c Operand)>) {
    match condition {
        Condition::Compare(left, comparison, right) => found.push((left, *comparison, right)),
        Condition::Not(inner) => gather(inner, found),
        Condition::All(all) | Condition::Any(all) => all.iter().for_each(|it| gather(it, found)),
    }
}
