//! Turning a game into a download or a web page.

use crate::feature::{Feature, Registrar};
use crate::workspace::Workspace;

/// Turning a game into a download or a web page.
pub struct Export;

impl Export {
    pub(crate) fn new(_workspace: &Workspace) -> Self {
        Self
    }
}

impl Feature for Export {
    fn register(_registry: &mut Registrar<'_, Self>) {}
}
