//! File > New Level, and New World.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{DragValue, Ui};
use jumpline_level::Error;
use jumpline_level::document::limits::{MAX_SIDE, MAX_TILE_SIZE};
use jumpline_level::document::{Map, reference};
use jumpline_level::edit::{Edit, MapEdit};
use jumpline_level::files::{Disk, normalize};
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::level::Level;
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::is_world;

use super::dialog::{Dialog, Flow, Submit};
use super::level_builder::{LevelBuilder, block};
use super::{LevelFiles, folders, name_of, new_world, rename, save_as};
use crate::names::unused_path;
use crate::workspace::Workspace;
use crate::{theme, widgets};

/// What is to be made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum New {
    Level,
    /// With its first room.
    World,
}

impl New {
    fn extension(self) -> &'static str {
        match self {
            Self::Level => "tmx",
            Self::World => "world",
        }
    }
}

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace, new: New) {
    let game = workspace.level().and_then(Level::game).cloned();
    ask_in(files, workspace, game, new);
}

/// Asks for a new level or world, which may join `game`.
pub(super) fn ask_in(
    files: &mut LevelFiles,
    workspace: &mut Workspace,
    game: Option<GameFile>,
    new: New,
) {
    let header = workspace.level().map(|level| level.map().header());
    // A backdrop is drawn for the height of its level.
    let has_backdrop = |level: &&Level| level.layers().iter().any(|layer| layer.image.is_some());
    let backdrop = workspace.level().filter(has_backdrop);
    let size = match new {
        New::Level => [
            60,
            backdrop.map_or(20, |level| level.map().header().height.max(8)),
        ],
        New::World => (workspace.tab()).map_or([30, 17], |tab| tab.screen_in_tiles()),
    };
    let dialog = NewLevelDialog {
        new,
        size,
        tile_size: header.map_or([32; 2], |header| [header.tile_width, header.tile_height]),
        furnished: true,
        model: (workspace.tab().filter(|tab| tab.has_map())).map(|tab| tab.level().clone()),
        takes_scenery: true,
        joins_game: game.is_some(),
        name: game
            .as_ref()
            .map_or_else(|| "world".to_owned(), |game| next_name(game, workspace)),
        game,
        submit: Submit::default(),
    };
    files.ask(workspace, dialog);
}

/// Where a game keeps its levels.
fn levels_folder(game: &GameFile) -> PathBuf {
    let paths = game.level_paths(&Disk);
    // The copy of a world has a folder to itself.
    let last_map = paths.iter().rfind(|path| !is_world(path));
    (last_map.or(paths.first()))
        .and_then(|path| path.parent())
        .map_or_else(|| game.path().with_file_name("levels"), Path::to_owned)
}

fn next_name(game: &GameFile, workspace: &Workspace) -> String {
    let folder = levels_folder(game);
    let mut names = (game.levels().len() + 1..).map(|number| format!("{number:02}"));
    names
        .find(|name| {
            // A level and a world of one name would share a clear run.
            let is_free =
                |it| rename::free_level_path(None, &folder, (name, it), workspace).is_ok();
            is_free("tmx") && is_free("world")
        })
        .unwrap_or_default()
}

fn list(game: &GameFile, path: &Path, workspace: &mut Workspace) {
    let listing = GameEdit::AddLevel {
        path: reference(game.path(), path),
        index: None,
    };
    workspace.edit("Add level to game", vec![Edit::new(game.path(), listing)]);
}

struct NewLevelDialog {
    new: New,
    size: [u32; 2],
    tile_size: [u32; 2],
    furnished: bool,
    /// The level that was on show. One that joins its game starts with its tilesets.
    model: Option<Level>,
    takes_scenery: bool,
    game: Option<GameFile>,
    joins_game: bool,
    name: String,
    submit: Submit,
}

impl Dialog for NewLevelDialog {
    fn title(&self) -> &'static str {
        match self.new {
            New::Level => "Make a new level",
            New::World => "Make a new world",
        }
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let number = |ui: &mut Ui, label, value: &mut u32, most, unit| {
            widgets::field(ui, label, |ui| {
                ui.add_sized(
                    [120.0, theme::ROW_HEIGHT],
                    DragValue::new(value).range(1..=most).suffix(unit),
                )
            });
        };
        if self.new == New::World {
            widgets::field(ui, "File name", |ui| {
                ui.text_edit_singleline(&mut self.name)
            });
            widgets::note(
                ui,
                "Its rooms go in a folder of that name. This is the first of them:",
            );
        }
        number(ui, "Width", &mut self.size[0], MAX_SIDE, " tiles");
        number(ui, "Height", &mut self.size[1], MAX_SIDE, " tiles");
        let [tile_width, tile_height] = &mut self.tile_size;
        number(ui, "Tile width", tile_width, MAX_TILE_SIZE, " px");
        number(ui, "Tile height", tile_height, MAX_TILE_SIZE, " px");
        ui.add_space(4.0);
        ui.checkbox(
            &mut self.furnished,
            "Start with a floor, a spawn and a goal",
        );
        if let Some(game) = &self.game {
            ui.checkbox(
                &mut self.joins_game,
                format!("Add it to {}", game.title().unwrap_or("the game")),
            );
            ui.add_enabled_ui(self.joins_game, |ui| {
                if self.new == New::Level {
                    widgets::field(ui, "File name", |ui| {
                        ui.text_edit_singleline(&mut self.name)
                    });
                }
                if let Some(model) = &self.model {
                    let label =
                        format!("Take the backdrop and layers of {}", name_of(model.path()));
                    ui.checkbox(&mut self.takes_scenery, label);
                }
            });
        }
        let mut submit = std::mem::take(&mut self.submit);
        let flow = submit.show(ui, "Create", || {
            match self.game.clone().filter(|_| self.joins_game) {
                game if self.new == New::World => self.add_world(game, files, workspace),
                Some(game) => self.add_to(&game, files, workspace),
                None => self.open_untitled(files, workspace),
            }
        });
        self.submit = submit;
        flow
    }
}

impl NewLevelDialog {
    fn open_untitled(
        &self,
        files: &mut LevelFiles,
        workspace: &mut Workspace,
    ) -> Result<(), Error> {
        let is_open = |path: &Path| workspace.documents().get(path).is_some();
        let folder = folders::current_folder(workspace);
        let path = normalize(&unused_path(&folder, "Untitled", ".tmx", is_open));
        let map = self.map(&path, None)?;
        let game = save_as::game_above(workspace, &path)?;
        let level = Level::new(Arc::new(Disk), &path, map, game)?;
        files.show_level(workspace, level.into(), true);
        Ok(())
    }

    fn add_to(
        &self,
        game: &GameFile,
        files: &mut LevelFiles,
        workspace: &mut Workspace,
    ) -> Result<(), Error> {
        let path = rename::free_level_path(
            None,
            &levels_folder(game),
            (&self.name, self.new.extension()),
            workspace,
        )?;
        let map = self.map(&path, self.model.as_ref())?;
        Batch::making_folders()
            .file(&path, map.to_bytes(), Replace::Nothing)
            .commit()?;
        files.show_level(
            workspace,
            Level::new(Arc::new(Disk), &path, map, Some(game.clone()))?.into(),
            false,
        );
        list(game, &path, workspace);
        Ok(())
    }

    fn add_world(
        &self,
        game: Option<GameFile>,
        files: &mut LevelFiles,
        workspace: &mut Workspace,
    ) -> Result<(), Error> {
        let folder =
            (game.as_ref()).map_or_else(|| folders::current_folder(workspace), levels_folder);
        let path =
            rename::free_level_path(None, &folder, (&self.name, self.new.extension()), workspace)?;
        let room = path.with_extension("").join("room_1.tmx");
        let first = self.map(&room, self.model.as_ref().filter(|_| game.is_some()))?;
        let above = game
            .clone()
            .map_or_else(|| save_as::game_above(workspace, &path), |it| Ok(Some(it)))?;
        new_world::create(files, workspace, (&path, first), above)?;
        game.inspect(|game| list(game, &path, workspace));
        Ok(())
    }

    fn map(&self, path: &Path, model: Option<&Level>) -> Result<Map, Error> {
        let mut builder = LevelBuilder::new(Map::new(path, self.size, self.tile_size)?);
        if let Some(model) = model {
            builder.take_tilesets(model, self.tile_size)?;
            if self.takes_scenery {
                builder.take_scenery(model)?;
            }
        }
        for edit in self.furniture().into_iter().filter(|_| self.furnished) {
            builder.apply(edit)?;
        }
        builder.finish()
    }

    fn furniture(&self) -> [MapEdit; 3] {
        let [columns, rows] = self.size.map(f64::from);
        let add = |class, area| block(class, area, self.tile_size);
        let (floor, margin) = (rows - 1.0, (columns / 4.0).min(3.0));
        [
            add("solid", [0.0, floor, columns, 1.0]),
            add("spawn", [margin, floor, 0.0, 0.0]),
            add("goal", [columns - margin, floor - 2.0, 1.0, 2.0]),
        ]
    }
}
