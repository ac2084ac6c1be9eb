//! The levels that were opened last.

use std::path::{Path, PathBuf};

use egui::{Button, Ui};
use jumpline_level::save::{Batch, Replace};
use serde::{Deserialize, Serialize};

use super::{LevelFiles, name_of};
use crate::Host;
use crate::workspace::Workspace;

const MOST: usize = 10;

pub(super) struct Recent {
    file: Option<PathBuf>,
    /// Newest first.
    pub paths: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct StoredPaths {
    version: u32,
    paths: Vec<PathBuf>,
}

// The list is a convenience, so a failure to read or write it is not worth a word.
impl Recent {
    pub fn load(host: &Host) -> Self {
        let file = host
            .data_dir
            .as_ref()
            .map(|folder| folder.join("recent.json"));
        Self {
            paths: file.as_deref().and_then(read).unwrap_or_default(),
            file,
        }
    }

    pub fn note(&mut self, path: &Path) {
        // Another window may have added to it.
        let on_disk = self.file.as_deref().and_then(read);
        let mut paths = on_disk.unwrap_or_else(|| self.paths.clone());
        paths.retain(|other| other != path && other.is_file());
        paths.insert(0, path.to_owned());
        paths.truncate(MOST);
        self.store(paths);
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    fn store(&mut self, paths: Vec<PathBuf>) {
        let stored = StoredPaths { version: 1, paths };
        if let Some(file) = &self.file
            && let Ok(bytes) = serde_json::to_vec_pretty(&stored)
        {
            _ = Batch::making_folders()
                .file(file, bytes, Replace::Anything)
                .commit();
        }
        self.paths = stored.paths;
    }
}

fn read(file: &Path) -> Option<Vec<PathBuf>> {
    let stored: StoredPaths = serde_json::from_slice(&std::fs::read(file).ok()?).ok()?;
    Some(stored.paths)
}

/// The last folders of a path, which tell one `01.tmx` from another.
pub(super) fn whereabouts(path: &Path) -> String {
    let folders = path.ancestors().skip(1).take(2).filter_map(Path::file_name);
    let folders = PathBuf::from_iter(Vec::from_iter(folders).into_iter().rev());
    folders.display().to_string()
}

pub(super) fn menu(files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
    if files.recent.paths.is_empty() {
        ui.weak("Nothing yet");
        return;
    }
    for path in &files.recent.paths {
        let entry = Button::new(name_of(path)).shortcut_text(whereabouts(path));
        if ui
            .add(entry)
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            workspace.request_open(path);
        }
    }
    ui.separator();
    if ui.button("Clear List").clicked() {
        files.recent.store(Vec::new());
    }
}
