//! The game as a whole: its settings, a level's music, and playing it from its title screen.

mod chooser;
mod edits;
mod fields;
mod files;
mod ids;
mod previews;
mod rows;
mod speaker;
mod whole_game;
mod window;

use std::path::PathBuf;

use egui::{Context, Key, Modifiers};
use jumpline_game::player::level_music;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;

use self::chooser::{Chooser, Target};
use self::previews::Previews;
use self::speaker::Speaker;
pub use self::whole_game::Unsaved;
use self::window::Window;
use crate::ids::ActionId;
use crate::registry::{Action, Feature, Menu, Registrar};
use crate::workspace::Workspace;

#[derive(Default)]
pub(crate) struct GameSettings {
    /// Kept while it is closed, so that it opens at the same page.
    window: Window,
    is_open: bool,
    chooser: Option<Chooser>,
    media: Media,
}

/// What shows and plays the game's files.
#[derive(Default)]
struct Media {
    previews: Previews,
    speaker: Speaker,
}

/// The current level's game. If it has none, a notice says so.
fn required_game(workspace: &mut Workspace) -> Option<GameFile> {
    let game = workspace.level()?.game().cloned();
    if game.is_none() {
        let advice = "This level is not part of a game. File > New Game makes one.";
        workspace.notices.warn(advice);
    }
    game
}

/// What plays in the current level: its own music, or else its game's.
fn music_of_level(workspace: &Workspace) -> Option<PathBuf> {
    let level = workspace.level()?;
    let of_game = |game: &GameFile| Some(game.resolve(&Disk, game.music()?));
    level_music(level).or_else(|| level.game().and_then(of_game))
}

impl GameSettings {
    fn open(&mut self, workspace: &mut Workspace) {
        self.is_open = required_game(workspace).is_some();
    }

    fn play_whole_game(&mut self, workspace: &mut Workspace) {
        if let Some(game) = required_game(workspace) {
            self.media.speaker.stop();
            whole_game::play(workspace, &game);
        }
    }

    fn choose_level_music(&mut self, workspace: &mut Workspace) {
        let current = music_of_level(workspace);
        self.chooser = Some(Chooser::new(workspace, Target::LevelMusic, current));
    }

    fn play_level_music(&mut self, workspace: &mut Workspace) {
        let toggled = music_of_level(workspace);
        let toggled = toggled.map(|path| self.media.speaker.toggle(&workspace.host, &path));
        if let Some(Err(error)) = toggled {
            workspace.notices.error(error);
        }
    }
}

impl Feature for GameSettings {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.actions([
            Action::new(ActionId::GAME_SETTINGS, Self::open)
                .menu(Menu::File, 30)
                .shortcut(Modifiers::COMMAND, Key::Comma),
            Action::new(ActionId::PLAY_WHOLE_GAME, Self::play_whole_game)
                .menu(Menu::Play, 11)
                .shortcut(Modifiers::NONE, Key::F4),
            Action::new(ActionId::CHOOSE_LEVEL_MUSIC, Self::choose_level_music)
                .menu(Menu::Level, 40),
            Action::new(ActionId::PLAY_LEVEL_MUSIC, Self::play_level_music)
                .menu(Menu::Level, 41)
                .enabled(|_, workspace| music_of_level(workspace).is_some())
                .checked(|it, _| it.media.speaker.playing().is_some()),
        ]);
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        let had_dialog = self.is_open || self.chooser.is_some();
        if self.is_open {
            self.is_open = (self.window).show(ctx, workspace, &mut self.media, &mut self.chooser);
        }
        (self.chooser).take_if(|chooser| !chooser.show(ctx, workspace, &mut self.media));
        if self.is_open || self.chooser.is_some() {
            return;
        }
        // Music must not outlast the button that stops it.
        let playing = self.media.speaker.playing();
        if had_dialog || playing.is_some() && playing != music_of_level(workspace).as_deref() {
            self.media.speaker.stop();
            self.media.previews = Previews::default();
        }
    }
}
