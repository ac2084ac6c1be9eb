//! Terrain: tiles that are picked to join their neighbours, from a tileset's Wang sets.

mod catalog;
mod cell_map;
mod draft;
pub(super) mod marks;
mod set;
pub(super) mod slopes;
mod surface;
pub(super) mod template;

pub(super) use catalog::{Catalog, SetId, TerrainId};
pub(super) use draft::Draft;
pub(super) use set::{Member, WangSet, Want, allowed_flags, members};
pub(super) use surface::{Neighbour, Surface};
