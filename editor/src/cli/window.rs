//! Opens the editor's window.

use std::path::{Path, PathBuf};

use egui::ViewportBuilder;

use super::Failure;
use crate::{Editor, Host};

const HEADLESS_COMMANDS: &str = "jumpline new, import, info, edit, render, check and export";

/// Runs the editor on a level or a game, or on nothing, until its window is closed.
pub(super) fn run(path: Option<PathBuf>) -> Result<(), Failure> {
    let path = path.map(|path| existing(&path)).transpose()?;
    jumpline_game::cli::require_display(HEADLESS_COMMANDS)
        .map_err(|missing| Failure::Usage(missing.to_string()))?;

    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png"));
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_title("Jumpline")
            .with_app_id("jumpline")
            .with_icon(icon.unwrap_or_default())
            .with_inner_size([1440.0, 900.0])
            .with_min_inner_size([720.0, 440.0]),
        // Dithering would add noise to flat pixel art.
        dithering: false,
        // The menu that winit would make takes Cmd+Q and ends the program on the spot. Without it
        // the keys reach our own Quit, which asks about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            use winit::platform::macos::EventLoopBuilderExtMacOS;
            builder.with_default_menu(false);
        })),
        ..eframe::NativeOptions::default()
    };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        let mut editor = Editor::new(&creation.egui_ctx, Host::desktop(), path.as_deref());
        if let Some(storage) = creation.storage {
            editor.restore(storage);
        }
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    });
    eframe::run_native("Jumpline", options, create).map_err(|cause| {
        Failure::Usage(format!(
            "cannot open a window: {cause}\nThese work without one: {HEADLESS_COMMANDS}"
        ))
    })
}

/// A mistyped path is better told on the terminal than in a window.
fn existing(path: &Path) -> Result<PathBuf, jumpline_level::Error> {
    let absolute = path.metadata().and_then(|_| std::path::absolute(path));
    absolute.map_err(|cause| jumpline_level::Error::new(path, cause))
}
