//! Tile tools, tilesets and layers.

use crate::feature::{Feature, Registrar};
use crate::workspace::Workspace;

/// Tile tools, tilesets and layers.
pub struct Tiles;

impl Tiles {
    pub(crate) fn new(_workspace: &Workspace) -> Self {
        Self
    }
}

impl Feature for Tiles {
    fn register(_registry: &mut Registrar<'_, Self>) {}
}
