//! The kinds of object that the palette offers. To add one, add a row, or let a
//! feature register its own.

use jumpline_level::level::{Level, Role};

use crate::theme::Icon;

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

pub(crate) struct Class {
    pub(crate) label: &'static str,
    /// The class as it is written in the file. A sign has none.
    pub(crate) name: &'static str,
    pub(crate) role: Role,
    pub(crate) icon: Icon,
    pub(crate) help: &'static str,
    pub(crate) form: Form,
    /// The size that a click gives it, in tiles.
    pub(crate) size: [f64; 2],
}

const fn class(
    label: &'static str,
    name: &'static str,
    role: Role,
    icon: Icon,
    (form, size): (Form, [f64; 2]),
    help: &'static str,
) -> Class {
    Class {
        label,
        name,
        role,
        icon,
        help,
        form,
        size,
    }
}

#[rustfmt::skip]
pub(crate) static CLASSES: [Class; 11] = [
    class("Solid", "solid", Role::Solid, Icon::BrickWall, (Form::Block, [3.0, 1.0]), "Ground, walls and ceilings"),
    class("One-way", "solid", Role::OneWay, Icon::ArrowUpFromLine, (Form::Block, [3.0, 0.5]), "A ledge to jump up through"),
    class("Spawn", "spawn", Role::Spawn, Icon::PersonStanding, (Form::Feet, [0.75, 1.0]), "Where the player starts"),
    class("Goal", "goal", Role::Goal, Icon::Trophy, (Form::Standing, [1.0, 2.0]), "Touching it wins the level"),
    class("Checkpoint", "checkpoint", Role::Checkpoint, Icon::Flag, (Form::Feet, [0.75, 1.0]), "Where the player returns after a death"),
    class("Coin", "coin", Role::Coin, Icon::Coins, (Form::Floating, [0.5, 0.5]), "Something to collect; drag to lay a row"),
    class("Hazard", "hazard", Role::Hazard, Icon::Flame, (Form::Standing, [1.0, 0.5]), "Spikes: touching them kills"),
    class("Enemy", "enemy", Role::Enemy, Icon::Bug, (Form::Standing, [0.75, 0.75]), "Patrols a path; a stomp defeats it"),
    class("Spring", "spring", Role::Spring, Icon::ChevronsUp, (Form::Standing, [1.0, 0.5]), "Throws the player upward"),
    class("Ladder", "ladder", Role::Ladder, Icon::Rows4, (Form::Standing, [1.0, 3.0]), "Climbed with up and down"),
    class("Sign", "", Role::Sign, Icon::Type, (Form::Text, [5.0, 1.0]), "Words for the player to read"),
];

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Class {
    /// The class that the rectangle and polygon tools draw.
    pub(crate) fn platform(one_way: bool) -> &'static Self {
        &CLASSES[usize::from(one_way)]
    }

    /// Whether it does anything in this level.
    pub(crate) fn suits(&self, level: &Level) -> bool {
        level.mode().uses(self.role)
    }
}

pub(crate) fn role_icon(role: Role) -> Icon {
    match CLASSES.iter().find(|class| class.role == role) {
        Some(class) => class.icon,
        None if role == Role::Path => Icon::Spline,
        None if role == Role::None => Icon::SquareDashed,
        None => Icon::CircleDot,
    }
}
