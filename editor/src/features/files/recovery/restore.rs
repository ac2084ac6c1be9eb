//! Offering the copies that earlier runs left behind, and taking their work back in.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use jumpline_level::Error;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::world::is_world;

use super::archive::{self, RealFile};
use super::{Claim, EXTENSION, Message};
use crate::features::files::dialog::{Dialog, Flow, file_list, warning};
use crate::features::files::opening::Finish;
use crate::features::files::{LevelFiles, folders, leftovers, name_of, reload};
use crate::widgets;
use crate::workspace::{Loaded, Touch, Workspace};

/// Asks about each copy that no running window holds.
pub(in crate::features::files) fn offer(files: &mut LevelFiles, workspace: &mut Workspace) {
    let folder = files.recovery.folder.as_deref();
    folder.inspect(|folder| leftovers::sweep(folder));
    let entries = folder.iter().flat_map(fs::read_dir).flatten().flatten();
    let is_ours = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| extension == EXTENSION || extension == "lock")
    };
    let copies: BTreeSet<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(is_ours)
        .map(|path| path.with_extension(EXTENSION))
        .collect();
    let mut in_use = 0;
    for path in copies {
        let claim = Claim::take(path.clone());
        in_use += usize::from(claim.is_none() || path.exists());
        match claim
            .filter(|_| path.exists())
            .map(|claim| (claim, archive::list(&path)))
        {
            Some((claim, Ok(real))) => files.ask(workspace, RecoverDialog::new(claim, real)),
            Some((_, Err(cause))) => workspace.notices.warn(format!(
                "The recovery copy {} cannot be read: {cause}",
                path.display()
            )),
            None => {}
        }
    }
    // The one in use is this window's own.
    if in_use == 1 {
        folders::remove_copies(&workspace.host);
    }
}

struct RecoverDialog {
    claim: Option<Claim>,
    paths: Vec<PathBuf>,
    /// Files that hold something which the work did not start from.
    overtaken: Vec<String>,
}

impl RecoverDialog {
    fn new(claim: Claim, real: Vec<RealFile>) -> Self {
        let overtaken = real.iter().filter(|file| file.is_overtaken);
        Self {
            overtaken: overtaken.map(|file| name_of(&file.path)).collect(),
            claim: Some(claim),
            paths: real.into_iter().map(|file| file.path).collect(),
        }
    }
}

impl Dialog for RecoverDialog {
    fn title(&self) -> &'static str {
        "Recover unsaved work?"
    }

    fn subject(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| &*claim.path)
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        ui.label("Jumpline was closed before changes to these files were saved.");
        file_list(ui, &self.paths);
        if !self.overtaken.is_empty() {
            let names = self.overtaken.join(", ");
            let advice = "You will be asked which version to keep.";
            let text = format!("Also changed by another program: {names}. {advice}");
            warning(ui, &text);
        }
        widgets::note(
            ui,
            "Recovering opens them with those changes. Nothing is written until you save.",
        );
        let Some(answer) = widgets::dialog_buttons(ui, &["Recover", "Not Now", "Discard"]) else {
            return Flow::Stay;
        };
        match (answer, self.claim.take()) {
            (0, Some(claim)) => files.load(workspace, "the recovery copy".into(), || read(claim)),
            (2, Some(claim)) => claim.discard(),
            _ => {}
        }
        Flow::Close
    }
}

/// Reads a copy and builds its levels, which is slow.
fn read(claim: Claim) -> Result<Finish, Error> {
    let work = archive::unpack(&claim.path).map_err(|cause| Error::new(&claim.path, cause))?;
    let mut documents = Documents::new(Arc::new(Disk));
    for document in &work.documents {
        // The real file may be gone or damaged, and then the copy is all there is.
        _ = documents.open(document.path());
        documents.insert_unsaved(document.clone());
    }
    let real = archive::list(&claim.path).map_err(|cause| Error::new(&claim.path, cause))?;
    let mut load = |path: &Path| {
        let own = match is_world(path) {
            true => documents.open(path)?.clone(),
            false => documents.open_map(path)?.clone().into(),
        };
        let game = GameFile::find(&Disk, path).filter(|game| documents.open(game).is_ok());
        let game = game.and_then(|game| documents.game(&game).cloned());
        Ok::<_, Error>(Loaded::of_document(&own, game, &documents)?.warmed())
    };
    let levels = Vec::from_iter(
        work.levels
            .iter()
            .map(|level| (load(&level.path), level.clone())),
    );
    Ok(Box::new(move |files, workspace| {
        for document in work.documents {
            let on_disk = documents.saved(document.path()).cloned();
            take_in(workspace, on_disk, document);
        }
        for (loaded, level) in levels {
            match loaded {
                Ok(loaded) => _ = files.show_level(workspace, loaded, level.untitled),
                Err(error) => {
                    workspace.notices.error(error);
                    continue;
                }
            }
            // Which of them came by a renaming is not known, so none is taken for a new room.
            for path in level.files.iter().rev().map(Path::new) {
                workspace.touch(path, Touch::Named);
                if workspace
                    .tab()
                    .is_some_and(|tab| tab.room_at(path).is_some())
                {
                    workspace.go_to_file(path);
                }
            }
        }
        for file in real.into_iter().filter(|file| file.is_overtaken) {
            // What the file holds now counts as unseen, so nothing replaces it without asking.
            reload::forget_file(workspace, &file.path);
            files.watcher.follow(workspace);
            files.watcher.look_again(file.path);
        }
        files.keep_recovery_copy(workspace);
        _ = files.recovery.messages.send(Message::Supersede(claim));
    }))
}

fn take_in(workspace: &mut Workspace, on_disk: Option<Document>, recovered: Document) {
    if workspace.documents().get(recovered.path()).is_some() {
        return workspace.replace_document("Recover unsaved work", recovered);
    }
    workspace.change_documents(|documents| {
        on_disk
            .into_iter()
            .for_each(|on_disk| documents.mark_saved(on_disk));
        documents.insert_unsaved(recovered);
    });
}
