//! Adding objects and changing how they behave, for every feature that does so.

mod create;
mod layers;
mod one_way;
pub(crate) mod paths;
mod transform;

pub(crate) use create::{
    NewObject, ObjectLayer, add_objects, landed, layer_among, preview_additions, target_layer,
};
pub(crate) use layers::move_to_layer;
pub(crate) use one_way::{is_one_way, is_platform, set_one_way};
pub(crate) use paths::{can_move, path_of};
pub(crate) use transform::Transform;

use jumpline_level::level::{Level, Mode, ResolvedObject, Role};
use jumpline_level::vocabulary::TO;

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

/// Whether an object leads somewhere, or is of a kind that should.
pub(crate) fn is_door(object: &ResolvedObject) -> bool {
    let look = object.kind.as_ref().and_then(|kind| kind.look.as_deref());
    // In a map that has no mark yet, a door has only its class.
    let is_named = |name: &str| ["door", "portal"].contains(&&*name.to_lowercase());
    TO.get(&object.parts).is_some() || is_named(look.unwrap_or(&object.class))
}
