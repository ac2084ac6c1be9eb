//! What the editor can do. Each feature is a folder that knows the core, and no other feature.

mod automap;
pub mod blobs;
pub(crate) mod export;
pub(crate) mod files;
pub mod guesses;
mod inspector;
mod intake;
mod kinds;
mod objects;
pub(crate) mod playtest;
pub(crate) mod routes;
pub mod settings;
mod sprites;
pub(crate) mod tiles;
mod tour;
mod wires;
pub mod world;

use crate::registry::{Plugins, Registry};
use crate::workspace::Workspace;

/// Adds every feature. Overlays are drawn, and hooks are called, in this order.
pub(crate) fn add_all(registry: &mut Registry, plugins: &mut Plugins, workspace: &Workspace) {
    registry.add(plugins, world::Worlds::default());
    registry.add(plugins, sprites::Sprites::default());
    registry.add(plugins, objects::Objects::new(workspace));
    registry.add(plugins, inspector::Inspector::default());
    registry.add(plugins, kinds::GameKinds::default());
    registry.add(plugins, tiles::Tiles::default());
    registry.add(plugins, automap::Automapping::default());
    registry.add(plugins, guesses::Guesses::default());
    registry.add(plugins, files::LevelFiles::new(workspace));
    registry.add(plugins, objects::ObjectList::default());
    registry.add(plugins, intake::Intake::default());
    registry.add(plugins, blobs::Blobs::new());
    registry.add(plugins, settings::GameSettings::default());
    registry.add(plugins, export::Export::new(workspace));
    registry.add(plugins, wires::Wires::default());
    registry.add(plugins, routes::Routes::default());
    registry.add(plugins, playtest::Playtest::new());
    registry.add(plugins, tour::Tour::default());
}
