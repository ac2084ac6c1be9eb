//! Playing a level in the canvas.

use crate::feature::{Feature, Registrar};
use crate::workspace::Workspace;

/// Playing a level in the canvas.
pub struct Playtest;

impl Playtest {
    pub(crate) fn new(_workspace: &Workspace) -> Self {
        Self
    }
}

impl Feature for Playtest {
    fn register(_registry: &mut Registrar<'_, Self>) {}
}
