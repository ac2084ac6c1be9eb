//! Choosing a sprite's art, and making the sprite of it.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use jumpline_level::Error;
use jumpline_level::document::Property;
use jumpline_level::edit::{Edit, NewTileset};
use jumpline_level::files::{folder_of, stem_of};
use jumpline_level::level::{Level, REPEATS};

use super::art::{Art, setting};
use super::hit_box;
use super::owner::Owner;
use super::sources::{self, Found};
use crate::assets::Asset;
use crate::job::Job;
use crate::names::numbered;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) struct Choosing {
    owner: Owner,
    question: Question,
    /// Whether the art joins the sprite, and does not replace it.
    adds: bool,
    /// The tileset that the art is for, while it is being read.
    reading: Option<(PathBuf, Job<Result<Found, Error>>)>,
    /// The files that were last read.
    files: Vec<PathBuf>,
    error: Option<String>,
    is_served: bool,
}

enum Question {
    Which(PathPicker),
    ForWhom(Vec<PathBuf>),
}

impl Choosing {
    fn new(owner: Owner, question: Question, adds: bool) -> Self {
        Self {
            owner,
            question,
            adds,
            reading: None,
            files: Vec::new(),
            error: None,
            is_served: false,
        }
    }

    /// Asks for files, starting in the folder that the last ones came from.
    pub(super) fn files(workspace: &Workspace, owner: &Owner, adds: bool) -> Self {
        let last = workspace
            .ctx()
            .data(|data| data.get_temp::<PathBuf>(last_folder()));
        let game = workspace.level().and_then(Level::game);
        let folder = last.or(game.map(|game| folder_of(game.path()).to_owned()));
        let picker = PathPicker::new(
            Pick::Many(Asset::Sprite.extensions()),
            &folder.unwrap_or_default(),
        );
        Self::new(owner.clone(), Question::Which(picker), adds)
    }

    pub(super) fn for_whom(owner: Owner, files: Vec<PathBuf>) -> Self {
        Self::new(owner, Question::ForWhom(files), false)
    }

    /// Files that are dropped together may come in several frames, so later ones join the earlier.
    pub(super) fn take_drop(&mut self, workspace: &Workspace, dropped: Vec<PathBuf>) {
        let earlier = self.reading.take().map(|_| std::mem::take(&mut self.files));
        self.start(workspace, [earlier.unwrap_or_default(), dropped].concat());
    }

    /// Whoever has got a sprite by it.
    pub(super) fn into_served(self) -> Option<Owner> {
        self.is_served.then_some(self.owner)
    }

    /// Says whether it stays open.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let read = self
            .reading
            .as_mut()
            .and_then(|(home, job)| Some((job.poll()?, home.clone())));
        if let Some((read, home)) = read {
            self.reading = None;
            match read {
                Ok(found) => {
                    self.is_served = self.make(workspace, &home, found).is_some();
                    return false;
                }
                Err(error) => self.error = Some(error.to_string()),
            }
        }
        let title = match self.adds {
            true => "Add art to the sprite",
            false => "Make a sprite",
        };
        widgets::dialog(ctx, title, |ui| self.form(ui, workspace)).unwrap_or(false)
    }

    fn form(&mut self, ui: &mut Ui, workspace: &Workspace) -> bool {
        let Some(level) = workspace.level() else {
            return false;
        };
        let is_reading = self.reading.is_some();
        let files = ui.add_enabled_ui(!is_reading, |ui| match &mut self.question {
            Question::Which(picker) => {
                widgets::note(
                    ui,
                    "Choose a sheet, a strip or an Aseprite file, or go into a folder of frames or \
                                   strips. Ctrl+click chooses several. Files from elsewhere are copied into the game.",
                );
                if picker.show(ui, "Art", &workspace.host).changed() {
                    self.error = None;
                }
                picker.paths(&workspace.host)
            }
            Question::ForWhom(files) => {
                ui.label("Whose sprite is this?");
                self.owner = self.owner.picker(ui, level).unwrap_or(self.owner.clone());
                files.clone()
            }
        });
        let files = files.inner;
        if let Some(error) = &self.error {
            ui.colored_label(theme::DANGER, error);
        }
        let answer = match &files[..] {
            _ if is_reading => "Reading…",
            [path] if path.is_dir() => "Use This Folder",
            _ => "Use",
        };
        match widgets::dialog_buttons(ui, &[answer, "Cancel"]) {
            Some(0) if !is_reading => self.start(workspace, files),
            Some(1) => return false,
            _ => {}
        }
        true
    }

    fn start(&mut self, workspace: &Workspace, files: Vec<PathBuf>) {
        let Some((level, home)) = workspace.level().zip(self.home(workspace)) else {
            self.error = Some("Sprites are kept in game.toml, and this level has none.".into());
            return;
        };
        if self.adds
            && files
                .iter()
                .any(|it| jumpline_level::aseprite::is_named(it))
        {
            self.error =
                Some("An Aseprite file is a whole sprite, so it cannot be added to one.".into());
            return;
        }
        if let Some(folder) = files.first().and_then(|it| it.parent()) {
            workspace
                .ctx()
                .data_mut(|data| data.insert_temp(last_folder(), folder.to_owned()));
        }
        let (game, cast, tileset) = (
            workspace.game_folder(),
            self.owner.cast(level),
            home.clone(),
        );
        self.files.clone_from(&files);
        let job = Job::run(workspace.ctx(), move || {
            sources::read(&files, &game, &tileset, cast)
        });
        (self.reading, self.error) = (Some((home, job)), None);
    }

    /// New art gets a new tileset, since a map may use the old one's tiles.
    fn home(&self, workspace: &Workspace) -> Option<PathBuf> {
        let level = workspace.level()?;
        if self.adds {
            return Some(self.owner.sprite(level)?.path()?.to_owned());
        }
        let folder = folder_of(level.game()?.path()).join(Asset::Sprite.folder());
        let stem = format!(
            "{}-sprite",
            self.owner
                .name()
                .replace(|it: char| !it.is_alphanumeric(), "_")
        );
        let mut paths = numbered(&stem, '-').map(|name| folder.join(name + ".tsx"));
        paths.find(|path| !workspace.documents().is_taken(path))
    }

    fn make(&self, workspace: &mut Workspace, home: &Path, found: Found) -> Option<()> {
        let (level, owner) = (workspace.level()?.clone(), &self.owner);
        if self.adds {
            let mut art = Art::of(owner.sprite(&level)?, workspace.documents())?;
            art.add(found.art, owner.cast(&level));
            return workspace
                .edit("Add art to a sprite", art.edits(home))
                .map(drop);
        }
        let mut art = Art::default();
        art.add(found.art, owner.cast(&level));
        let first = &art.sheets[0];
        let tileset = NewTileset {
            name: stem_of(home),
            image: first.image.clone(),
            image_size: first.image_size,
            tile_size: first.frame_size,
            ..NewTileset::default()
        };
        let mut edits = vec![Edit::new(home, tileset)];
        edits.extend(art.edits(home));
        edits.extend(found.link.into_iter().flat_map(|it| it.edits(home)));
        if owner.likely_repeats(&level, first.frame_size[1]) {
            edits.push(setting(home, Property::new(REPEATS, true)));
        }
        edits.extend(owner.giving(&level, Some(home)));
        let label = format!("Give the {} a sprite", owner.name());
        workspace.commit();
        workspace.extend(&label, edits)?;
        hit_box::start_from_pixels(workspace, owner, &label);
        workspace.commit();
        Some(())
    }
}

fn last_folder() -> egui::Id {
    egui::Id::unique("the folder of the last sprite")
}
