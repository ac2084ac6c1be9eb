//! The dialog that brings in a tileset: a `.tsx`, or an image to cut into tiles.

use std::path::{Path, PathBuf};

use egui::{Context, Label, Ui};
use jumpline_level::Error;
use jumpline_level::document::{TilesetFile, reference};
use jumpline_level::edit::{Edit, MapEdit};
use jumpline_level::files::{has_extension, resolve, stem_of};
use jumpline_level::level::{Level, Tileset};

use super::cutting::{Cutting, Sheet};
use super::existing::Existing;
use crate::assets::Asset;
use crate::features::tiles::art_folder::art_folder;
use crate::names::numbered;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick, field};
use crate::workspace::Workspace;

const TYPES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "webp", "tsx"];
const LABEL: &str = "Import Tileset";

pub(super) struct Import {
    /// `None` if the file came with the question.
    picker: Option<PathPicker>,
    path: PathBuf,
    source: ChosenFile,
    /// The tileset that the image already has, which is used unless a new one is asked for.
    existing: Option<Existing>,
    cuts_again: bool,
    cutting: Cutting,
    embeds: bool,
}

/// What the chosen file turned out to be.
enum ChosenFile {
    Nothing,
    Unusable(String),
    Tileset(Tileset),
    Image(Sheet),
}

pub(super) enum ImportStep {
    Open,
    Cancelled,
    /// The level has it at this index among its tilesets, or will once a large map has caught up.
    Added(usize),
}

impl Import {
    /// Asks for the file too, unless it is `given`.
    pub(super) fn new(workspace: &Workspace, given: Option<PathBuf>) -> Option<Self> {
        let header = workspace.level()?.map().header();
        let picker = || PathPicker::new(Pick::Open(TYPES), &art_folder(workspace));
        let mut import = Self {
            picker: given.is_none().then(picker),
            path: PathBuf::new(),
            source: ChosenFile::Nothing,
            existing: None,
            cuts_again: false,
            cutting: Cutting {
                tile_size: [header.tile_width, header.tile_height],
                margin: 0,
                spacing: 0,
                key: None,
            },
            embeds: false,
        };
        import.choose(workspace, given.unwrap_or_default());
        Some(import)
    }

    fn choose(&mut self, workspace: &Workspace, path: PathBuf) {
        let Some(level) = workspace.level().filter(|_| path != self.path) else {
            return;
        };
        self.source = ChosenFile::read(level, &path, workspace.ctx());
        let find = |image: &Path| Existing::find(image, level, workspace.documents());
        self.existing = matches!(self.source, ChosenFile::Image(_))
            .then(|| {
                let copy = workspace.game_folder().copy_of(Asset::Image, &path);
                copy.and_then(|copy| find(&copy)).or_else(|| find(&path))
            })
            .flatten();
        self.path = path;
    }

    pub(super) fn show(&mut self, workspace: &mut Workspace, ctx: &Context) -> ImportStep {
        let Some(level) = workspace.level().cloned() else {
            return ImportStep::Cancelled;
        };
        // A tileset's file says all that there is to ask.
        if self.picker.is_none() && matches!(self.source, ChosenFile::Tileset(_)) {
            return self.finish(workspace, &level);
        }
        let pressed = widgets::dialog(ctx, LABEL, |ui| {
            match &mut self.picker {
                Some(picker) => {
                    picker.show(ui, "Image or .tsx", &workspace.host);
                    let path = picker.path(&workspace.host);
                    self.choose(workspace, path);
                }
                None => {
                    _ = ui.strong(
                        self.path
                            .file_name()
                            .unwrap_or_default()
                            .display()
                            .to_string(),
                    )
                }
            }
            self.details(ui);
            let is_usable = matches!(self.source, ChosenFile::Image(_) | ChosenFile::Tileset(_));
            if is_usable && workspace.game_folder().lacks(&self.path) {
                widgets::note(
                    ui,
                    "It is copied into the game's folder, for every level to use.",
                );
            }
            widgets::dialog_buttons(ui, &["Import", "Cancel"])
        });
        match pressed {
            Some(None) => ImportStep::Open,
            Some(Some(0)) => self.finish(workspace, &level),
            _ => ImportStep::Cancelled,
        }
    }

    fn finish(&mut self, workspace: &mut Workspace, level: &Level) -> ImportStep {
        match self.add(workspace, level) {
            Ok(Some(index)) => return ImportStep::Added(index),
            Ok(None) if self.picker.is_none() && matches!(self.source, ChosenFile::Tileset(_)) => {
                return ImportStep::Cancelled;
            }
            Ok(None) => {}
            Err(error) => self.source = ChosenFile::Unusable(error.to_string()),
        }
        ImportStep::Open
    }

    fn details(&mut self, ui: &mut Ui) {
        match &self.source {
            ChosenFile::Nothing => {}
            ChosenFile::Unusable(cause) => _ = ui.colored_label(theme::DANGER, cause),
            ChosenFile::Tileset(tileset) => {
                let (name, count) = (tileset.name(), tileset.ids().count());
                ui.label(format!("\"{name}\", with {count} tiles"));
            }
            ChosenFile::Image(sheet) => {
                let sheet = sheet.clone();
                self.offer_existing(ui);
                if self.reused().is_none() {
                    self.cutting.fields(ui);
                    field(ui, "Storage", |ui| {
                        ui.checkbox(&mut self.embeds, "Embed in this level, with no .tsx")
                    });
                    self.cutting.preview(ui, &sheet);
                }
            }
        }
    }

    fn offer_existing(&mut self, ui: &mut Ui) {
        let words = match &self.existing {
            None => return,
            Some(Existing::InLevel(_)) => "This level already has a tileset of this image.".into(),
            Some(Existing::File(tsx)) => {
                let name = tsx.file_name().unwrap_or_default().display();
                format!("This image already has a tileset, {name}, which will be used.")
            }
        };
        ui.add_enabled(!self.cuts_again, Label::new(words).wrap());
        ui.checkbox(&mut self.cuts_again, "Make another tileset of it");
    }

    fn reused(&self) -> Option<&Existing> {
        self.existing.as_ref().filter(|_| !self.cuts_again)
    }

    fn add(&mut self, workspace: &mut Workspace, level: &Level) -> Result<Option<usize>, Error> {
        let (tsx, mut edits) = match (&self.source, self.reused()) {
            (_, Some(Existing::InLevel(index))) => return Ok(Some(*index)),
            (_, Some(Existing::File(tsx))) => brought_in(tsx, workspace)?,
            (ChosenFile::Tileset(_), _) => brought_in(&self.path, workspace)?,
            (ChosenFile::Image(sheet), _) if self.cutting.counts(sheet).contains(&0) => {
                return Ok(None);
            }
            (ChosenFile::Image(sheet), _) => {
                let image = workspace.bring_in(Asset::Image, &self.path)?;
                if self.embeds {
                    let tileset = self.cutting.tileset(level.path(), &image, sheet);
                    let done = workspace.edit_map(LABEL, [MapEdit::EmbedTileset { tileset }]);
                    return Ok(done.map(|_| level.tilesets().len()));
                }
                let mut names = names_beside(&image);
                let tsx = names
                    .find(|it| !workspace.documents().is_taken(it))
                    .unwrap_or_default();
                let make = Edit::new(&tsx, self.cutting.tileset(&tsx, &image, sheet));
                (tsx, vec![make])
            }
            (ChosenFile::Unusable(_), _) => return Ok(None),
            (ChosenFile::Nothing, _) => {
                self.source = ChosenFile::Unusable("Choose an image or a .tsx file.".into());
                return Ok(None);
            }
        };
        let source = reference(level.path(), &tsx);
        edits.push(Edit::new(level.path(), MapEdit::AddTileset { source }));
        let slots = level.tilesets();
        let linked = slots.iter().position(|it| it.tileset.path() == Some(&tsx));
        Ok((workspace.edit(LABEL, edits)).map(|_| linked.unwrap_or(slots.len())))
    }
}

/// Names for a `.tsx` beside `file`, the best first.
fn names_beside(file: &Path) -> impl Iterator<Item = PathBuf> {
    numbered(&stem_of(file), '-').map(|name| file.with_file_name(name + ".tsx"))
}

/// The path that the game has for a `.tsx`. One from elsewhere has its images copied in, and comes
/// with the edit that makes its own copy.
fn brought_in(tsx: &Path, workspace: &Workspace) -> Result<(PathBuf, Vec<Edit>), Error> {
    let (game, documents) = (workspace.game_folder(), workspace.documents());
    let Some(root) = game.path().filter(|_| game.lacks(tsx)) else {
        return Ok((tsx.to_owned(), Vec::new()));
    };
    let (file, art) = (
        TilesetFile::load(&**documents.files(), tsx)?,
        Asset::Image.folder(),
    );
    let written = file.references();
    let paths = Vec::from_iter(
        written
            .iter()
            .map(|it| resolve(&**documents.files(), tsx, it)),
    );
    for path in &paths {
        Asset::of(path).map_or(Ok(()), |asset| asset.check(path))?;
    }
    let copies = game.copy_in(Path::new(art), &paths)?;
    let first = root.join(art).join(tsx.file_name().unwrap_or_default());
    let copy = file.copied_to(&first, |old| {
        Some(reference(
            &first,
            &copies[written.iter().position(|it| it == old)?],
        ))
    })?;
    let is_copy = |path: &Path| {
        (documents.current_tileset(path)).is_ok_and(|it| it.to_bytes() == copy.to_bytes())
    };
    let home = names_beside(&first)
        .find(|it| !documents.is_taken(it) || is_copy(it))
        .unwrap_or_default();
    let make = (!documents.is_taken(&home)).then(|| copy.copied_to(&home, |_| None));
    Ok((home, Vec::from_iter(make.transpose()?.map(Edit::create))))
}

impl ChosenFile {
    fn read(level: &Level, path: &Path, ctx: &Context) -> Self {
        let read = match has_extension(path, "tsx") {
            _ if !level.files().exists(path) => return Self::Nothing,
            true => Tileset::load(level.files(), path).map(Self::Tileset),
            false => Sheet::read(level, path, ctx).map(Self::Image),
        };
        read.unwrap_or_else(|error| Self::Unusable(error.to_string()))
    }
}
