//! What the Objects panel offers: a class for each kind, and a few that are no kinds.

use std::borrow::Cow;
use std::sync::Arc;

use jumpline_level::kinds::Kind;
use jumpline_level::level::{Level, Mode, Role};
use jumpline_level::vocabulary::{EMIT, PUSHABLE, TO, VANISH_AFTER, WIN};

use crate::theme::Icon;

const BASICS: &str = "Basics";

/// How an object of a class is put on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A rectangle in the top left of a cell.
    Block,
    /// A rectangle that stands on the ground.
    Standing,
    /// A rectangle in the middle of a cell. Dragging lays a row of them.
    Floating,
    /// The point under a pair of feet.
    Feet,
    Ellipse,
    Text,
}

#[derive(Clone)]
pub(crate) struct Class {
    pub(crate) label: Cow<'static, str>,
    /// The class as it is written in the file. A sign has none.
    pub(crate) name: Cow<'static, str>,
    pub(crate) role: Role,
    pub(crate) help: Cow<'static, str>,
    pub(crate) form: Form,
    /// The size that a click gives it, in tiles.
    pub(crate) size: [f64; 2],
    pub(crate) kind: Option<Arc<Kind>>,
}

#[rustfmt::skip]
pub(crate) static CLASSES: [Class; 5] = [
    Class::new("Solid", "solid", Role::Solid, (Form::Block, [3.0, 1.0]), "Ground, walls and ceilings"),
    Class::new("One-way", "solid", Role::OneWay, (Form::Block, [3.0, 0.5]), "A ledge to jump up through"),
    Class::new("Spawn", "spawn", Role::Spawn, (Form::Feet, [0.75, 1.0]), "Where the player starts"),
    Class::new("Ladder", "ladder", Role::Ladder, (Form::Standing, [1.0, 3.0]), "Climbed with up and down"),
    Class::new("Sign", "", Role::Sign, (Form::Text, [5.0, 1.0]), "Words for the player to read"),
];

impl Class {
    pub(crate) const fn new(
        label: &'static str,
        name: &'static str,
        role: Role,
        (form, size): (Form, [f64; 2]),
        help: &'static str,
    ) -> Self {
        Self {
            label: Cow::Borrowed(label),
            name: Cow::Borrowed(name),
            role,
            help: Cow::Borrowed(help),
            form,
            size,
            kind: None,
        }
    }

    pub(crate) fn of_kind(kind: &Arc<Kind>) -> Self {
        Self {
            label: kind_label(&kind.name).into(),
            name: kind.name.clone().into(),
            role: kind.role,
            help: kind.help.clone().unwrap_or_default().into(),
            form: form_of(kind),
            size: kind.size,
            kind: Some(kind.clone()),
        }
    }

    /// The heading that its card is under.
    pub(crate) fn group(&self) -> &str {
        self.kind.as_deref().map_or(BASICS, group_of)
    }

    /// Whether it would lead nowhere by itself, and so is placed as two that lead to each other.
    pub(crate) fn is_pair(&self) -> bool {
        self.kind.as_ref().is_some_and(|kind| {
            matches!(kind.look.as_deref(), Some("door" | "portal"))
                && TO.get(&kind.parts).is_none()
                && WIN.get(&kind.parts).is_none()
        })
    }

    /// The class that the rectangle and polygon tools draw.
    pub(crate) fn platform(one_way: bool) -> &'static Self {
        &CLASSES[usize::from(one_way)]
    }

    /// Whether it does anything in this level.
    pub(crate) fn suits(&self, level: &Level) -> bool {
        level.mode().uses(self.role) && (self.kind.is_none() || level.mode() == Mode::Platformer)
    }
}

/// How a kind's things rest, going by what they do.
fn form_of(kind: &Kind) -> Form {
    let [width, height] = kind.size;
    let is_platform = matches!(kind.role, Role::Solid | Role::OneWay);
    let needs_floor = [&PUSHABLE, &EMIT]
        .iter()
        .any(|it| it.get(&kind.parts).is_some());
    // A sprite's hit box need not be square.
    let has_pick_ups_look = matches!(
        kind.look.as_deref(),
        Some("coin" | "key" | "heart" | "refill" | "ability")
    );
    let is_pick_up = VANISH_AFTER.get(&kind.parts).is_some()
        && (has_pick_ups_look || width == height && width < 1.0);
    match kind.role {
        Role::Checkpoint if !kind.is_own => Form::Feet,
        _ if is_platform && height <= 1.0 && !needs_floor => Form::Block,
        _ if is_platform => Form::Standing,
        _ if is_pick_up => Form::Floating,
        _ if width > 1.0 && height > 1.0 => Form::Block,
        _ => Form::Standing,
    }
}

/// A kind's name as people read it: `Bounce pad`.
pub(crate) fn kind_label(name: &str) -> String {
    let name = name.replace('_', " ");
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    match &*name {
        "npc" => name.to_uppercase(),
        _ => first.chain(letters).collect(),
    }
}

fn group_of(kind: &Kind) -> &str {
    let usual = if kind.is_own { "This game's" } else { "Other" };
    kind.group.as_deref().unwrap_or(usual)
}

/// The `plain` classes and the level's kinds, group by group. The game's own groups follow the basics.
pub(crate) fn offered(level: &Level, plain: &[&Class]) -> Vec<Class> {
    let plain = plain.iter().map(|&class| class.clone());
    let mut classes = Vec::from_iter(plain.chain(level.kinds().offered().map(Class::of_kind)));
    classes.retain(|class| class.suits(level));
    let rank = |class: &Class| {
        let first = classes.iter().position(|it| it.group() == class.group());
        let is_own = first.and_then(|first| classes[first].kind.as_ref());
        let is_own = is_own.is_some_and(|kind| kind.is_own);
        let is_last = (class.kind.as_ref()).is_some_and(|it| !it.is_own && it.group.is_none());
        (class.group() != BASICS, !is_own, is_last, first)
    };
    let mut sorted = classes.clone();
    sorted.sort_by_cached_key(rank);
    sorted
}

pub(crate) fn role_icon(role: Role) -> Icon {
    match role {
        Role::Solid => Icon::BrickWall,
        Role::OneWay => Icon::ArrowUpFromLine,
        Role::Spawn => Icon::PersonStanding,
        Role::Goal => Icon::Trophy,
        Role::Checkpoint => Icon::Flag,
        Role::Coin => Icon::Coins,
        Role::Hazard => Icon::Flame,
        Role::Enemy => Icon::Bug,
        Role::Spring => Icon::ChevronsUp,
        Role::Ladder => Icon::Rows4,
        Role::Sign => Icon::Type,
        Role::Path => Icon::Spline,
        Role::Sensor => Icon::Puzzle,
        Role::None => Icon::SquareDashed,
        _ => Icon::CircleDot,
    }
}
