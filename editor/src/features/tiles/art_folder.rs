//! Where a dialog for an image starts.

use std::path::{Path, PathBuf};

use jumpline_level::level::Image;

use crate::workspace::Workspace;

/// Where to look for art: beside the level's other art, or else beside the level.
pub(super) fn art_folder(workspace: &Workspace) -> PathBuf {
    let beside = workspace.tab().and_then(|tab| {
        let image = tab
            .level()
            .tilesets()
            .iter()
            .find_map(|slot| slot.tileset.image());
        let files = image
            .map(Image::path)
            .into_iter()
            .chain([tab.level().path()]);
        files
            .filter_map(Path::parent)
            .find(|folder| folder.is_dir())
    });
    beside.unwrap_or(&workspace.host.start_dir).to_owned()
}
