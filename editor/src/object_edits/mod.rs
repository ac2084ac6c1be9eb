//! Adding objects and changing how they behave, for every feature that does so.

mod create;
mod one_way;
pub(crate) mod paths;

pub(crate) use create::{NewObject, ObjectLayer, add_objects, preview_additions, target_layer};
pub(crate) use one_way::{is_one_way, is_platform, set_one_way};
pub(crate) use paths::{can_move, path_of};

use crate::ids::ActionId;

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
