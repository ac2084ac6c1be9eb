//! What the editor may use of the machine that it runs on.

use std::path::PathBuf;

/// The editor's surroundings. Tests give it a temporary folder and no desktop.
#[derive(Clone, Debug)]
pub struct Host {
    /// Where recovery copies, recent files and saved selections are kept, if anywhere.
    pub data_dir: Option<PathBuf>,
    /// Where file pickers start, and what a typed relative path starts from.
    pub start_dir: PathBuf,
    /// Whether native dialogs, gamepads, sound and the file manager may be used.
    pub desktop: bool,
}

impl Host {
    /// The user's own desktop.
    pub(crate) fn desktop() -> Self {
        let folders = directories::ProjectDirs::from("", "", "jumpline");
        Self {
            data_dir: folders.map(|folders| folders.data_dir().to_owned()),
            start_dir: std::env::current_dir().unwrap_or_default(),
            desktop: true,
        }
    }
}
