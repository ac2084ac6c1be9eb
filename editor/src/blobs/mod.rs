//! Editing blob levels.

use crate::feature::{Feature, Registrar};
use crate::workspace::Workspace;

/// Editing blob levels.
pub struct Blobs;

impl Blobs {
    pub(crate) fn new(_workspace: &Workspace) -> Self {
        Self
    }
}

impl Feature for Blobs {
    fn register(_registry: &mut Registrar<'_, Self>) {}
}
