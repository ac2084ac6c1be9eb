//! The dialog that chooses a file or a folder for a setting, and brings it into the game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Ui};
use jumpline_game::face::check_picture;
use jumpline_level::Error;
use jumpline_level::document::{Value, reference};
use jumpline_level::edit::{Edit, MapEdit, Owner};
use jumpline_level::files::{Disk, Files, folder_of};
use jumpline_level::game_file::{GameEdit, Key, KeyGroup, KeyType, KeyValue};
use jumpline_level::level::{Image, Tileset};
use jumpline_level::vocabulary::MUSIC;

use super::{Media, edits, previews};
use crate::assets::Asset;
use crate::theme::Icon;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

/// What the file is for.
pub(super) enum Target {
    Key(Key),
    /// The effect of this name.
    Sound(String),
    LevelMusic,
}

impl Target {
    fn holds(&self) -> KeyType {
        match self {
            Self::Key(key) => key.holds,
            Self::Sound(_) | Self::LevelMusic => KeyType::Sound,
        }
    }

    /// What it is as a file that is copied in. Maps and tilesets name other files, so they are not.
    fn asset(&self) -> Option<Asset> {
        match self.holds() {
            KeyType::Image => Some(Asset::Image),
            KeyType::Sound => Some(Asset::Sound),
            KeyType::Font => Some(Asset::Font),
            _ => None,
        }
    }

    fn pick(&self) -> Pick {
        match (self.asset(), self.holds()) {
            (Some(asset), _) => Pick::Open(asset.extensions()),
            (_, KeyType::Tileset) => Pick::Open(&["tsx"]),
            (_, KeyType::Folders) => Pick::Folder,
            _ => Pick::Open(&["tmx", "world"]),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Key(key) => key.label.to_string(),
            Self::Sound(name) => format!("Sound of {name}"),
            Self::LevelMusic => "Level's music".to_owned(),
        }
    }

    /// The edit that makes it name a file, or nothing. A level's music is no part of `game.toml`.
    pub fn game_edit(&self, path: Option<String>) -> Option<GameEdit> {
        match self {
            Self::Key(key) if key.holds == KeyType::Folders => {
                Some(GameEdit::AllowFolder { path: path? })
            }
            Self::Key(key) => Some(edits::setting(key, path.map(KeyValue::Text))),
            Self::Sound(name) => Some(GameEdit::SetSound {
                event: name.clone(),
                path,
            }),
            Self::LevelMusic => None,
        }
    }
}

pub(super) struct Chooser {
    target: Target,
    picker: PathPicker,
    failure: Option<Error>,
}

/// Where egui keeps the folder that the last file came from. The next is often beside it.
fn last_folder() -> egui::Id {
    egui::Id::unique("folder of the last setting")
}

impl Chooser {
    pub fn new(workspace: &Workspace, target: Target, current: Option<PathBuf>) -> Self {
        let last = workspace.ctx().data(|data| data.get_temp(last_folder()));
        let home = (workspace.level()).map(|it| it.game().map_or(it.path(), |game| game.path()));
        let start = (last.filter(|_| target.asset().is_some()))
            .or(current)
            .or(home.map(|file| folder_of(file).to_owned()));
        Self {
            picker: PathPicker::new(target.pick(), &start.unwrap_or_default()),
            target,
            failure: None,
        }
    }

    /// Gives false once it is closed.
    pub fn show(&mut self, ctx: &Context, workspace: &mut Workspace, media: &mut Media) -> bool {
        let title = match self.target.holds() {
            KeyType::Folders => "Choose a folder",
            _ => "Choose a file",
        };
        let pressed = widgets::dialog(ctx, title, |ui| {
            let field = self.picker.show(ui, &self.target.label(), &workspace.host);
            self.failure.take_if(|_| field.changed());
            self.preview(ui, workspace, media);
            if let Some(failure) = &self.failure {
                previews::complain(ui, &failure.to_string());
            }
            widgets::dialog_buttons(ui, &["Choose", "Cancel"])
        });
        if pressed == Some(Some(0)) {
            self.failure = self.choose(workspace).err();
        }
        let stays = pressed == Some(None) || pressed == Some(Some(0)) && self.failure.is_some();
        if !stays {
            media.speaker.stop();
        }
        stays
    }

    fn preview(&mut self, ui: &mut Ui, workspace: &Workspace, media: &mut Media) {
        let (host, speaker) = (&workspace.host, &mut media.speaker);
        let path = self.picker.path(host);
        if !path.is_file() || self.failure.is_some() {
            return;
        }
        media.previews.show(ui, self.target.holds(), &path);
        ui.horizontal(|ui| {
            let played = match &self.target {
                Target::Sound(name) => widgets::icon_button(ui, Icon::Play, "Play this file")
                    .clicked()
                    .then(|| speaker.effect(host, name, Some(&path))),
                other if other.holds() == KeyType::Sound => {
                    speaker.music_button(ui, host, "this file", &path)
                }
                _ => None,
            };
            self.failure = played.and_then(Result::err);
            let copied = self.target.asset();
            if let Some(asset) = copied.filter(|_| workspace.game_folder().lacks(&path)) {
                let note = format!("It will be copied to the game's {} folder.", asset.folder());
                widgets::note(ui, &note);
            }
        });
    }

    fn choose(&self, workspace: &mut Workspace) -> Result<(), Error> {
        let picked = self.picker.path(&workspace.host);
        let path = self.usable(&picked, workspace)?;
        let Some(level) = workspace.level() else {
            return Ok(());
        };
        let of_game = level.game().and_then(|game| {
            let edit = self.target.game_edit(Some(reference(game.path(), &path)))?;
            Some(Edit::new(game.path(), edit))
        });
        let edit = of_game.unwrap_or_else(|| {
            let property = MUSIC.with(Value::File(reference(level.path(), &path)));
            let owner = Owner::Map;
            Edit::new(level.path(), MapEdit::SetProperty { owner, property })
        });
        workspace.edit(&edits::step("Set", &self.target.label()), vec![edit]);
        if self.target.asset().is_some() {
            let folder = folder_of(&picked).to_owned();
            (workspace.ctx()).data_mut(|data| data.insert_temp(last_folder(), folder));
        }
        Ok(())
    }

    /// The path by which the game can use what was picked.
    fn usable(&self, picked: &Path, workspace: &Workspace) -> Result<PathBuf, Error> {
        let disk: Arc<dyn Files> = Arc::new(Disk);
        if let Target::Key(key) = &self.target
            && key.holds == KeyType::Image
            && key.group != KeyGroup::Game
        {
            // A logo and the HUD's icons have a lower limit than other images.
            Asset::Image.check(picked)?;
            check_picture(&Image::load(&disk, picked))?;
        }
        match (self.target.asset(), self.target.holds()) {
            (Some(asset), _) => return workspace.bring_in(asset, picked),
            (_, KeyType::Tileset) => _ = Tileset::load(&disk, picked)?,
            (_, KeyType::Folders) if picked.is_dir() => {}
            (_, KeyType::Folders) => return Err(Error::new(picked, "there is no such folder")),
            _ => _ = previews::first_map(picked)?,
        }
        Ok(picked.to_owned())
    }
}
