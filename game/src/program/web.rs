//! The game on a web page, whose script calls the functions that are exported here.

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use egui::Context;
use jumpline_level::game_file;
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlCanvasElement};

use super::app::App;
use super::game::Game;
use crate::pack::{Pack, mark_own_classes};
use crate::{Run, Stage, StageOptions};

const PACK_NAME: &str = "game.pack";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);
}

static CLASSES: OnceLock<StageOptions> = OnceLock::new();

/// Is the whole of `main` for a game that has classes of its own. The page calls `start` afterwards.
#[inline]
pub fn main_with(classes: StageOptions) -> ExitCode {
    mark_own_classes();
    _ = CLASSES.set(classes);
    ExitCode::SUCCESS
}

fn classes() -> StageOptions {
    CLASSES.get().cloned().unwrap_or_default()
}

/// Plays a pack on a canvas.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, pack: Vec<u8>) -> Result<(), JsValue> {
    let game = Pack::parse(&pack, Path::new(PACK_NAME))
        .and_then(|pack| Game::packed(pack, classes()))
        .map_err(JsError::from)?;
    let create: eframe::AppCreator = Box::new(|creation| {
        creation.egui_ctx.set_fonts(crate::face::fonts());
        Ok(Box::new(App::new(&creation.egui_ctx, game)))
    });
    let runner = eframe::WebRunner::new();
    runner.start(canvas, Default::default(), create).await
}

/// What `jumpline-game replay` prints for a level of a pack and the text of a run.
#[wasm_bindgen]
pub fn replay(pack: &[u8], level: &str, run: &str) -> Result<String, JsError> {
    let files = Arc::new(Pack::parse(pack, Path::new(PACK_NAME))?);
    let game = Path::new(game_file::FILE_NAME);
    let stage = Stage::load(files, Path::new(level), Some(game), &classes())?;
    let run = Run::parse(run.as_bytes(), Path::new("run"))?;
    Ok(crate::report_on(&stage, &crate::replay(&stage, &run)))
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

pub(super) fn is_full_screen(_: &Context) -> bool {
    document().is_some_and(|document| document.fullscreen_element().is_some())
}

pub(super) fn set_full_screen(context: &Context, on: bool) {
    let Some(document) = document().filter(|_| on != is_full_screen(context)) else {
        return;
    };
    match document.document_element() {
        Some(page) if on => _ = page.request_fullscreen(),
        _ => document.exit_fullscreen(),
    }
}

pub(super) fn log(message: impl Display) {
    warn(&message.to_string());
}
