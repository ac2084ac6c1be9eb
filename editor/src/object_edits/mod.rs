//! Adding objects and changing how they behave, for every feature that does so.

mod create;
mod one_way;
pub(crate) mod paths;

pub(crate) use create::{NewObject, ObjectLayer, add_objects, preview_additions, target_layer};
pub(crate) use one_way::{is_one_way, is_platform, set_one_way};
pub(crate) use paths::{can_move, path_of};

use jumpline_level::level::{Level, Mode, ResolvedObject, Role};

use crate::ids::ActionId;

/// Whether parts would do anything on it. They make a sensor of what has no role.
pub(crate) fn can_have_parts(level: &Level, object: &ResolvedObject) -> bool {
    level.mode() == Mode::Platformer && (object.role.is_tangible() || object.role == Role::None)
}

/// The actions that arrange several objects.
pub(crate) const ARRANGING: [ActionId; 8] = [
    ActionId::ALIGN_LEFT,
    ActionId::ALIGN_CENTRES,
    ActionId::ALIGN_RIGHT,
    ActionId::ALIGN_TOP,
    ActionId::ALIGN_MIDDLES,
    ActionId::ALIGN_BOTTOM,
    ActionId::DISTRIBUTE_HORIZONTALLY,
    ActionId::DISTRIBUTE_VERTICALLY,
];
