//! Selections that the designer has saved under a name, for use in any level.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use egui::{Context, TextEdit};
use jumpline_level::{Error, save};
use serde::{Deserialize, Serialize};

use super::clipboard;
use crate::ids::PanelId;
use crate::workspace::Workspace;
use crate::{Host, widgets};

const FILE_NAME: &str = "palette.json";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct StoredSelection {
    version: u32,
    /// The TMX text of each selection, by name.
    selections: BTreeMap<String, String>,
}

impl StoredSelection {
    fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        match serde_json::from_slice::<Self>(bytes) {
            Ok(stored) if stored.version <= VERSION => Ok(stored),
            Ok(_) => Err(Error::new(path, "it was written by a newer Jumpline")),
            Err(cause) => Err(Error::new(path, cause)),
        }
    }
}

pub(super) struct SavedSelections {
    path: Option<PathBuf>,
    stored: StoredSelection,
    naming: Option<Naming>,
}

/// A selection that is being given its name.
struct Naming {
    name: String,
    tmx: String,
}

impl SavedSelections {
    /// A file that cannot be read lists nothing. Saving says why, and leaves it alone.
    pub(super) fn load(host: &Host) -> Self {
        let path = host.data_dir.as_ref().map(|folder| folder.join(FILE_NAME));
        let stored = path
            .as_deref()
            .and_then(|path| StoredSelection::parse(&fs::read(path).ok()?, path).ok());
        Self {
            path,
            stored: stored.unwrap_or_default(),
            naming: None,
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.stored.selections.keys()
    }

    pub(super) fn tmx(&self, name: &str) -> Option<&str> {
        self.stored.selections.get(name).map(String::as_str)
    }

    /// Asks for a name for the selection.
    pub(super) fn begin(&mut self, workspace: &Workspace) {
        let tmx = workspace.tab().and_then(clipboard::copied);
        self.naming = tmx.map(|tmx| Naming {
            name: String::new(),
            tmx,
        });
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<(), Error> {
        self.change(|selections| selections.remove(name))
    }

    pub(super) fn dialog(&mut self, workspace: &mut Workspace, ctx: &Context) {
        let Some(mut naming) = self.naming.take() else {
            return;
        };
        let pressed = widgets::dialog(ctx, "Save selection to the palette", |ui| {
            let field = widgets::field(ui, "Palette name", |ui| {
                ui.add(TextEdit::singleline(&mut naming.name).hint_text("Spike pit"))
            });
            if naming.name.is_empty() && !field.lost_focus() {
                field.request_focus();
            }
            let taken = self.tmx(naming.name.trim()).is_some();
            widgets::note(ui, "It will be in the Objects panel of every level.");
            widgets::dialog_buttons(ui, &[if taken { "Replace" } else { "Save" }, "Cancel"])
        });
        let name = naming.name.trim().to_owned();
        match pressed {
            Some(Some(0)) if !name.is_empty() => {
                match self.change(|selections| selections.insert(name.clone(), naming.tmx.clone()))
                {
                    Ok(()) => workspace.layout.reveal(PanelId::OBJECTS),
                    Err(error) => workspace.notices.error(error),
                }
            }
            Some(Some(0) | None) => self.naming = Some(naming),
            _ => {}
        }
    }

    /// Starts from the file as it is now, since another editor may have added to it.
    fn change(
        &mut self,
        change: impl Fn(&mut BTreeMap<String, String>) -> Option<String>,
    ) -> Result<(), Error> {
        let Some(path) = &self.path else {
            change(&mut self.stored.selections);
            return Ok(());
        };
        save::update(path, |old| {
            self.stored = old.map_or(Ok(StoredSelection::default()), |old| {
                StoredSelection::parse(old, path)
            })?;
            self.stored.version = VERSION;
            change(&mut self.stored.selections);
            serde_json::to_vec_pretty(&self.stored).map_err(|cause| Error::new(path, cause))
        })
    }
}
