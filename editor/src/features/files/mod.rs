//! Opening, saving and recovering levels, and following their files on disk.

mod closing;
mod delete;
mod dialog;
mod duplicate;
mod folders;
mod game_panel;
mod goal;
mod ids;
pub(crate) mod importing;
mod leftovers;
mod level_builder;
mod lost_folder;
mod new_game;
mod new_level;
mod new_world;
mod on_disk;
mod opening;
pub(crate) mod projects;
mod recent;
mod recovery;
mod reload;
mod rename;
mod renaming;
mod room_list;
mod sample;
mod save_as;
mod saving;
mod tasks;
pub(crate) mod templates;
mod trash;
mod watcher;
mod welcome;
mod world_copy;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Context, Key, Modifiers, Ui};
use jumpline_level::Digest;
use jumpline_level::files::Memory;
use jumpline_level::game_file::GameFile;

use self::dialog::Dialog;
use self::goal::Goal;
use self::new_level::New;
use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Feature, Menu, Registrar};
use crate::workspace::{Broadcast, Tab, TabId, Workspace};

/// Opening, saving and recovering levels.
pub struct LevelFiles {
    /// Questions for the designer. The last is the one on show.
    dialogs: Vec<Box<dyn Dialog>>,
    tasks: tasks::FileTasks,
    /// For each file, a version besides the saved one that the designer has chosen to overwrite.
    given_up: BTreeMap<PathBuf, Digest>,
    known_folders: lost_folder::KnownFolders,
    recent: recent::Recent,
    recovery: recovery::Recovery,
    watcher: watcher::Watcher,
    /// The designer has had their say, so nothing more is asked or kept.
    quitting: bool,
}

impl LevelFiles {
    pub(crate) fn new(workspace: &Workspace) -> Self {
        Self {
            dialogs: Vec::new(),
            tasks: tasks::FileTasks::default(),
            given_up: BTreeMap::new(),
            known_folders: lost_folder::KnownFolders::default(),
            recent: recent::Recent::load(&workspace.host),
            recovery: recovery::Recovery::new(workspace),
            watcher: watcher::Watcher::new(workspace.ctx()),
            quitting: false,
        }
    }

    /// Whether a level is still being read.
    pub fn is_loading(&self) -> bool {
        self.tasks.is_opening()
    }

    /// Whether an open file is being saved, renamed or reloaded.
    pub fn is_busy(&self) -> bool {
        self.tasks.is_changing()
    }

    /// Whether the window has been told to close.
    pub fn is_quitting(&self) -> bool {
        self.quitting
    }

    /// Asks a question, in place of any earlier asking of it.
    fn ask(&mut self, workspace: &Workspace, dialog: impl Dialog + 'static) {
        let question = (dialog.title(), dialog.subject());
        self.dialogs
            .retain(|it| (it.title(), it.subject()) != question);
        self.dialogs.push(Box::new(dialog));
        workspace.ctx().request_repaint();
    }

    fn see_to_requests(&mut self, workspace: &mut Workspace) {
        if let Some(paths) = workspace.requests.save.take() {
            self.save(workspace, Goal::SaveFiles(paths.into()));
        }
        workspace.requests.is_saving &= self.is_busy();
        if let Some(id) = workspace.requests.close.take() {
            self.guard(workspace, Goal::Close(id));
        }
        if let Some((id, position)) = workspace.requests.step.take() {
            self.step_over_rename(workspace, id, position);
        }
    }

    /// Lists the open levels at or below `place` as recent files.
    fn note_recent_in(&mut self, workspace: &Workspace, place: &Path) {
        for tab in workspace.tabs() {
            if tab.path().starts_with(place) && !tab.is_untitled() {
                self.recent.note(tab.path());
            }
        }
    }

    fn keep_recovery_copy(&mut self, workspace: &Workspace) {
        let work = workspace
            .unsaved_work()
            .filter(|_| !self.quitting)
            .cloned()
            .collect();
        self.recovery.follow(work, workspace);
    }
}

/// An action on the current tab.
fn on_tab(id: ActionId, run: fn(&mut LevelFiles, &mut Workspace, TabId)) -> Action<LevelFiles> {
    Action::new(id, move |files, workspace| {
        if let Some(id) = workspace.tab().map(Tab::id) {
            run(files, workspace, id);
        }
    })
}

/// An action on the current level, if its game lists it.
fn on_listed(
    id: ActionId,
    run: fn(&mut LevelFiles, &mut Workspace, &GameFile, &Path),
) -> Action<LevelFiles> {
    fn listed(workspace: &Workspace) -> Option<(GameFile, PathBuf)> {
        let tab = workspace.tab()?;
        let game = tab.level().game()?;
        // This is asked in every frame, so it must not look at the disk.
        let mut paths = game.level_paths(&Memory::default()).into_iter();
        Some((game.clone(), paths.find(|path| path == tab.path())?))
    }
    Action::new(id, move |files, workspace| {
        if let Some((game, path)) = listed(workspace) {
            run(files, workspace, &game, &path);
        }
    })
    .menu(Menu::Level, 21)
    .enabled(|_, workspace| listed(workspace).is_some())
}

impl Feature for LevelFiles {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        let (command, shift, alt) = (Modifiers::COMMAND, Modifiers::SHIFT, Modifiers::ALT);
        registry.actions([
            Action::new(ActionId::NEW_LEVEL, |files, it| {
                new_level::ask(files, it, New::Level)
            })
            .menu(Menu::File, 10)
            .shortcut(command, Key::N)
            .always(),
            Action::new(ActionId::NEW_WORLD, |files, it| {
                new_level::ask(files, it, New::World)
            })
            .menu(Menu::File, 10)
            .always(),
            Action::new(ActionId::MAKE_WORLD_FROM_LEVEL, new_world::from_level)
                .menu(Menu::World, 10)
                .enabled(|_, workspace| workspace.tab().is_some_and(|it| it.world().is_none())),
            Action::new(ActionId::NEW_GAME, new_game::ask)
                .menu(Menu::File, 11)
                .shortcut(command | shift, Key::N)
                .always(),
            Action::new(ActionId::OPEN, opening::ask)
                .menu(Menu::File, 12)
                .shortcut(command, Key::O)
                .always(),
            Action::new(ActionId::IMPORT_GAME, importing::ask)
                .menu(Menu::File, 14)
                .always(),
            Action::new(ActionId::OPEN_SAMPLE_GAME, sample::open)
                .menu(Menu::File, 14)
                .always(),
            on_tab(ActionId::SAVE, |files, workspace, id| {
                files.save(workspace, Goal::Save(id))
            })
            .menu(Menu::File, 20)
            .shortcut(command, Key::S),
            on_tab(ActionId::SAVE_AS, |files, workspace, id| {
                save_as::ask(files, workspace, id, Goal::Save(id))
            })
            .menu(Menu::File, 21)
            .shortcut(command | shift, Key::S),
            on_tab(ActionId::SAVE_ALL, |files, workspace, _| {
                files.save(workspace, Goal::SaveAll)
            })
            .menu(Menu::File, 22)
            .shortcut(command | alt, Key::S),
            on_tab(ActionId::CLOSE_LEVEL, |files, workspace, id| {
                files.guard(workspace, Goal::Close(id))
            })
            .menu(Menu::File, 90)
            .shortcut(command, Key::W),
            Action::new(ActionId::QUIT, |files: &mut Self, workspace| {
                files.guard(workspace, Goal::Quit)
            })
            .menu(Menu::File, 91)
            .shortcut(command, Key::Q)
            .always(),
            on_tab(ActionId::RENAME_LEVEL, rename::ask_for_tab)
                .menu(Menu::Level, 20)
                .enabled(|_, workspace| workspace.tab().is_some_and(|tab| tab.path().is_file())),
            on_listed(ActionId::DUPLICATE_LEVEL, duplicate::run),
            on_listed(ActionId::DELETE_LEVEL, delete::ask),
        ]);
        registry.submenu("Open Recent", Menu::File, 13, recent::menu);
        registry.panel(PanelId::LEVELS, Dock::RightTop, game_panel::show);
        registry.welcome(welcome::show);
    }

    /// Opens what the command line names, and offers any work that an earlier run left behind.
    fn start(&mut self, workspace: &mut Workspace, path: Option<&Path>) {
        recovery::offer(self, workspace);
        if let Some(path) = path {
            self.open_path(workspace, path);
        } else if workspace.host.desktop && self.recent.is_empty() && self.dialogs.is_empty() {
            // Somebody with no work of their own yet gets something to play.
            sample::open(self, workspace);
            workspace.broadcast(Broadcast::Newcomer);
        }
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        match message {
            Broadcast::Open(path) => self.open_path(workspace, path),
            Broadcast::CopySample => sample::with_copy(self, workspace, |_, workspace, folder| {
                workspace.broadcast(Broadcast::SampleCopied(folder))
            }),
            _ => {}
        }
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.open_dropped_files(workspace);
        self.finish_tasks(workspace);
        self.see_to_requests(workspace);
        self.follow_disk(workspace);
        self.guard_window(workspace);
        self.keep_recovery_copy(workspace);
        if let Some(error) = self.recovery.take_failure() {
            workspace
                .notices
                .warn(format!("No recovery copy is being kept. {error}"));
        }
    }

    fn status(&mut self, _workspace: &mut Workspace, ui: &mut Ui) {
        self.tasks.show_status(ui);
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        dialog::show_topmost(self, workspace, ctx);
    }

    fn exit(&mut self, workspace: &mut Workspace) {
        self.wait_for_changes(workspace);
        // Some systems end a program without giving it the chance to ask.
        self.keep_recovery_copy(workspace);
        self.recovery.flush();
    }
}

/// The name of a file or folder, to show.
fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .display()
        .to_string()
}
