//! Searching for routes while the level is drawn.

use crate::feature::{Feature, Registrar};
use crate::workspace::Workspace;

/// Searching for routes while the level is drawn.
pub struct Routes;

impl Routes {
    pub(crate) fn new(_workspace: &Workspace) -> Self {
        Self
    }
}

impl Feature for Routes {
    fn register(_registry: &mut Registrar<'_, Self>) {}
}
