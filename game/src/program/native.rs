//! The game in a window of its own.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use egui::{Context, IconData, Ui, Vec2, ViewportBuilder, ViewportCommand};
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{self, GameFile};
use jumpline_level::level::{Face, Image};

use super::app::App;
use super::game::Game;
use super::ui::{self, Canvas, Cursor, Row, Sheet};
use crate::{Stage, StageOptions};

const LARGEST_FIRST_WINDOW: Vec2 = Vec2::new(1600.0, 960.0);
const LARGEST_ICON: u32 = 256;

/// Plays a level, a world, a game's folder or a `game.toml` in a window, until that is closed.
pub fn play(path: &Path, options: StageOptions) -> Result<(), Error> {
    show(open(path, None, options)?).map_err(|cause| Error::new(path, cause))
}

/// Plays the game whose `game.toml` is at `path` as a new player finds it, and keeps nothing.
pub fn try_out(files: Arc<dyn Files>, path: &Path) -> Result<(), Error> {
    let mut game = Game::whole(files, path, StageOptions::default())?;
    game.is_trial = true;
    show(game).map_err(|cause| Error::new(path, cause))
}

/// Opens a game, or a level with the given `game.toml` or else the nearest.
pub(crate) fn open(path: &Path, game: Option<&Path>, options: StageOptions) -> Result<Game, Error> {
    let files = Arc::new(Disk);
    if path.is_dir() {
        let own = path.join(game_file::FILE_NAME);
        Game::whole(files, game.unwrap_or(&own), options)
    } else if (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        Game::whole(files, game.unwrap_or(path), options)
    } else {
        Ok(Game::lone(
            Stage::load(files, path, game, &options)?,
            options,
        ))
    }
}

/// Why no window opened.
#[derive(Debug, thiserror::Error)]
#[error("the window did not open: {0}")]
pub(crate) struct WindowError(#[from] eframe::Error);

pub(crate) fn show(game: Game) -> Result<(), WindowError> {
    let view = game
        .opening
        .as_ref()
        .map(|stage| stage.settings().view.px());
    let view = view.map_or(ui::SIZE, |[x, y]| Vec2::new(x as f32, y as f32));
    // The window keeps a file of its own in the folder of this name.
    let id = if game.is_trial { "trial" } else { game.id() };
    let viewport = ViewportBuilder::default()
        .with_inner_size(first_window_size(view))
        .with_app_id(super::save::folder_name(id))
        .with_icon(icon(&game).unwrap_or_default());
    run(&game.title(), viewport, |context| App::new(context, game))
}

/// Shows why a game cannot start, for a player who started it without a terminal.
pub(crate) fn show_failure(cause: &str) -> Result<(), WindowError> {
    let viewport = ViewportBuilder::default().with_inner_size(ui::SIZE);
    let sheet = Sheet::panel("This game cannot start", vec![Row::new("Close", ())]);
    run("Error", viewport, |_| {
        Failure(sheet.saying(cause).pinning_all_rows(), Cursor::default())
    })
}

fn run<A: eframe::App>(
    title: &str,
    viewport: ViewportBuilder,
    app: impl FnOnce(&Context) -> A,
) -> Result<(), WindowError> {
    let options = eframe::NativeOptions {
        viewport: viewport.with_min_inner_size(ui::SIZE / 2.0),
        centered: true,
        persist_window: false,
        ..Default::default()
    };
    let title = title.replace(char::is_control, " ");
    let create: eframe::AppCreator = Box::new(|creation| Ok(Box::new(app(&creation.egui_ctx))));
    Ok(eframe::run_native(&title, options, create)?)
}

/// A small view starts at a whole multiple of its size, and a huge one shrunk.
fn first_window_size(view: Vec2) -> Vec2 {
    let enlarged = view * (ui::SIZE / view).min_elem().ceil();
    enlarged * (LARGEST_FIRST_WINDOW / enlarged).min_elem().min(1.0)
}

fn icon(game: &Game) -> Option<IconData> {
    let own = game.file_named_by(GameFile::icon);
    let own = own.and_then(|path| Image::load(&game.files, &path).pixels().cloned());
    let mut image = match own {
        Some(pixels) => pixels.into(),
        None => image::load_from_memory(super::DEFAULT_ICON).ok()?,
    };
    if image.width().max(image.height()) > LARGEST_ICON {
        image = image.thumbnail(LARGEST_ICON, LARGEST_ICON);
    }
    Some(IconData {
        width: image.width(),
        height: image.height(),
        rgba: image.into_rgba8().into_raw(),
    })
}

struct Failure(Sheet<()>, Cursor);

impl eframe::App for Failure {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let canvas = Canvas::new(ui.painter().clone(), ui.max_rect(), &Face::default());
        canvas.fill(canvas.bounds(), canvas.colors().dark);
        let clicked = self.0.show(ui, &canvas, &mut self.1, false).is_some();
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        if clicked || pressed(egui::Key::Enter) || pressed(egui::Key::Escape) {
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

/// Without a window manager, a window never gets the focus.
pub(super) const FOCUS_AT_START: Option<bool> = None;

pub(super) fn is_handheld() -> bool {
    false
}

pub(super) fn is_full_screen(context: &Context) -> bool {
    context.input(|input| input.viewport().fullscreen == Some(true))
}

pub(super) fn set_full_screen(context: &Context, on: bool) {
    if on != is_full_screen(context) {
        context.send_viewport_cmd(ViewportCommand::Fullscreen(on));
    }
}

/// Tells whoever started the game from a terminal.
pub(super) fn log(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}
