//! Which built-in look and sound a thing has.

use jumpline_level::document::Properties;
use jumpline_level::formula::{Flag, Operand};
use jumpline_level::kinds::{Kind, Kinds};
use jumpline_level::level::{Level, Role};
use jumpline_level::vocabulary::{self as words, Definition};

use crate::Parts;

/// One for each stock kind, and a few for things that are of no kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Goal,
    Coin,
    Checkpoint,
    Spring,
    Hazard,
    Enemy,
    Walker,
    Cannon,
    Shot,
    Key,
    Lock,
    Switch,
    Plate,
    Gate,
    Crumble,
    Breakable,
    Blink,
    Crate,
    Conveyor,
    Ice,
    Water,
    Wind,
    Refill,
    Ability,
    Heart,
    Door,
    Portal,
    Npc,
    Camera,
    Secret,
    Solid,
    OneWay,
    Ladder,
    /// Says something, and is nobody.
    Sign,
    /// Changes how the player moves.
    Field,
}

const STOCK: [(&str, Look); 30] = [
    ("goal", Look::Goal),
    ("coin", Look::Coin),
    ("checkpoint", Look::Checkpoint),
    ("spring", Look::Spring),
    ("hazard", Look::Hazard),
    ("enemy", Look::Enemy),
    ("walker", Look::Walker),
    ("cannon", Look::Cannon),
    ("shot", Look::Shot),
    ("key", Look::Key),
    ("lock", Look::Lock),
    ("switch", Look::Switch),
    ("plate", Look::Plate),
    ("gate", Look::Gate),
    ("crumble", Look::Crumble),
    ("breakable", Look::Breakable),
    ("blink", Look::Blink),
    ("crate", Look::Crate),
    ("conveyor", Look::Conveyor),
    ("ice", Look::Ice),
    ("water", Look::Water),
    ("wind", Look::Wind),
    ("refill", Look::Refill),
    ("ability", Look::Ability),
    ("heart", Look::Heart),
    ("door", Look::Door),
    ("portal", Look::Portal),
    ("npc", Look::Npc),
    ("camera", Look::Camera),
    ("secret", Look::Secret),
];

impl Look {
    /// The look that a thing's kind names, or else the one that best says what it does.
    pub(crate) fn of(role: Role, kind: Option<&Kind>, parts: &Properties) -> Option<Self> {
        let named = |look: &str| STOCK.iter().find(|(name, _)| *name == look);
        let look = kind.and_then(|kind| kind.look.as_deref());
        let named = look.and_then(|look| named(look).or_else(|| named(Kinds::stock_name(look)?)));
        Some(match (named, role) {
            _ if !role.is_tangible() => return None,
            (Some(&(_, look)), _) => look,
            (_, Role::Solid) => Self::of_body(parts).unwrap_or(Self::Solid),
            (_, Role::OneWay) => Self::of_body(parts).unwrap_or(Self::OneWay),
            (_, Role::Ladder) => Self::Ladder,
            _ => return Self::of_sensor(parts),
        })
    }

    pub(crate) fn of_parts(parts: &Parts) -> Option<Self> {
        Self::of(parts.role, parts.kind.as_deref(), &parts.properties)
    }

    /// The name of its stock kind.
    pub(crate) fn name(self) -> Option<&'static str> {
        let stock = STOCK.iter().find(|(_, look)| *look == self);
        stock.map(|(name, _)| *name)
    }

    fn of_body(parts: &Properties) -> Option<Self> {
        let has = |part| has(parts, part);
        let delay = words::VANISH_AFTER.number(parts);
        Some(match delay {
            _ if parts.is_empty() => return None,
            _ if has(&words::EMIT) => Self::Cannon,
            _ if has(&words::PUSHABLE) => Self::Crate,
            _ if has(&words::DAMAGE) && !has(&words::STOMPABLE) => Self::Hazard,
            _ if has(&words::PUSH_X) => Self::Conveyor,
            Some(_) if has(&words::NEEDS) => Self::Lock,
            Some(0.0) => Self::Breakable,
            Some(_) => Self::Crumble,
            _ if has(&words::CYCLE) => Self::Blink,
            _ if has(&words::HOLDS) => Self::Plate,
            _ if has(&words::TUNE) => Self::Ice,
            _ => return None,
        })
    }

    fn of_sensor(parts: &Properties) -> Option<Self> {
        let has = |part| has(parts, part);
        let swims = || tunes(parts, "swim").is_some_and(|it| it > 0.0);
        let pushes = || has(&words::PUSH_X) || has(&words::PUSH_Y);
        let throws = || [&words::BOUNCE, &words::LAUNCH_X, &words::LAUNCH_Y].map(has);
        Some(match () {
            () if has(&words::WIN) => Self::Goal,
            () if has(&words::EMIT) => Self::Cannon,
            () if has(&words::PUSHABLE) => Self::Crate,
            () if has(&words::WALK) && has(&words::DAMAGE) => Self::Walker,
            () if has(&words::STOMPABLE) => Self::Enemy,
            () if has(&words::DAMAGE) => Self::Hazard,
            () if has(&words::CHECKPOINT) => Self::Checkpoint,
            () if has(&words::COINS) => Self::Coin,
            () if has(&words::HEAL) => Self::Heart,
            () if has(&words::GRANT) => Self::Ability,
            () if has(&words::REFILL) => Self::Refill,
            () if has(&words::TO) && is_used(parts) => Self::Door,
            () if has(&words::TO) => Self::Portal,
            () if throws().contains(&true) => Self::Spring,
            () if has(&words::HOLDS) => Self::Plate,
            () if has(&words::SET) && has(&words::VANISH_AFTER) => Self::Key,
            () if has(&words::SET) => Self::Switch,
            () if swims() => Self::Water,
            () if pushes() => Self::Wind,
            () if has(&words::TUNE) => Self::Field,
            () if has(&words::WALK) => Self::Npc,
            () if has(&words::SAY) => Self::Sign,
            () if has(&words::FADE) => Self::Secret,
            () if has(&words::CAMERA) => Self::Camera,
            () if has(&words::VANISH_AFTER) || has(&words::CYCLE) => Self::Field,
            () => return None,
        })
    }
}

/// Whether a part is given and not switched off.
pub(crate) fn has(parts: &Properties, part: &Definition) -> bool {
    let is_nothing = part.number(parts) == Some(0.0) && part.name != words::VANISH_AFTER.name;
    let is_off = part.takes == words::Takes::Bool && part.bool(parts) != Some(true);
    part.get(parts).is_some() && !is_nothing && !is_off
}

/// The number with which it changes a tuning key while the player touches it, if it does.
pub(crate) fn tunes(parts: &Properties, key: &str) -> Option<f64> {
    let mut changes = words::TUNE.tuning(parts).into_iter();
    Some(changes.rfind(|it| it.key.eq_ignore_ascii_case(key))?.number)
}

/// The parts of every object of a level, and of every kind of cell.
pub(crate) fn all_parts(level: &Level) -> impl Iterator<Item = &Properties> {
    let of_cells = level.layers().iter().flat_map(|layer| layer.cell_parts());
    level.objects().map(|object| &object.parts).chain(of_cells)
}

/// Whether a press of up fires it.
pub(crate) fn is_used(parts: &Properties) -> bool {
    words::ON.choices(parts).contains(&"use")
}

/// The flag that a thing stands for: its own if it uses that, or else the first that it does use.
pub(crate) fn flag_of(parts: &Properties) -> Option<Flag> {
    let set = words::SET.assignments(parts).into_iter();
    let mut used = Vec::from_iter(set.map(|assignment| assignment.flag));
    used.extend(words::HOLDS.flag(parts));
    let conditions = [&words::NEEDS, &words::WHEN].map(|part| part.condition(parts));
    for operand in conditions.iter().flatten().flat_map(|it| it.operands()) {
        if let Operand::Flag(flag) = operand {
            used.push(flag.clone());
        }
    }
    let own = words::FLAG.flag(parts);
    own.filter(|own| used.is_empty() || used.contains(own))
        .or_else(|| used.into_iter().next())
}
