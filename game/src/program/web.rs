//! The game on a web page, whose script calls the functions that are exported here.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use egui::accesskit::{Node, TreeUpdate};
use egui::{Context, FullOutput, Ui};
use jumpline_level::files::Files;
use jumpline_level::game_file;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlCanvasElement};

use super::app::App;
use super::game::Game;
use crate::face::built_in;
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

thread_local! {
    static RUNNER: eframe::WebRunner = eframe::WebRunner::new();
    /// It is kept here so that it outlives a canvas.
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    /// What the last frame told screen readers, once [`status`] has been called.
    static LABELS: RefCell<Option<Vec<Value>>> = const { RefCell::new(None) };
}

/// Shows [`APP`] on one canvas.
struct Host;

impl eframe::App for Host {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if LABELS.with_borrow(Option::is_some) {
            ui.ctx().enable_accesskit();
        }
        APP.with_borrow_mut(|app| app.as_mut().map(|app| app.frame(ui)));
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if let Some(TreeUpdate { nodes, .. }) = &output.platform_output.accesskit_update {
            LABELS.set(Some(nodes.iter().filter_map(|(_, it)| label(it)).collect()));
        }
    }
}

fn label(node: &Node) -> Option<Value> {
    let (text, area) = (node.label().or(node.value())?, node.bounds()?);
    Some(json!({"text": text, "value": node.value(), "box": [area.x0, area.y0, area.x1, area.y1]}))
}

async fn show(
    canvas: HtmlCanvasElement,
    prepare: impl FnOnce(&Context) + 'static,
) -> Result<(), JsValue> {
    let create: eframe::AppCreator = Box::new(|creation| {
        creation.egui_ctx.set_fonts(crate::face::fonts());
        prepare(&creation.egui_ctx);
        Ok(Box::new(Host))
    });
    let runner = RUNNER.with(Clone::clone);
    runner.start(canvas, Default::default(), create).await
}

/// Plays a pack on a canvas.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, pack: Vec<u8>) -> Result<(), JsValue> {
    let pack = Pack::parse(&pack, Path::new(PACK_NAME)).map_err(JsError::from)?;
    if let Ok(letters) = pack.read(Path::new(built_in::LETTERS_IN_PACK)) {
        built_in::PACKED_LETTERS.get_or_init(|| letters);
    }
    let game = Game::packed(pack, classes()).map_err(JsError::from)?;
    show(canvas, |context| APP.set(Some(App::new(context, game)))).await
}

/// Goes on with the game on a new canvas, after the old one has lost its WebGL context.
#[wasm_bindgen]
pub async fn resume(canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let move_to = |context: &Context| {
        APP.with_borrow_mut(|app| app.as_mut().map(|app| app.move_to(context)));
    };
    show(canvas, move_to).await
}

/// What the page shows now, as JSON. Its labels are gathered from the first call on.
#[wasm_bindgen]
pub fn status() -> String {
    let mut status = APP.with_borrow(|app| app.as_ref().map(App::status).unwrap_or_default());
    status["labels"] = LABELS.with_borrow_mut(|it| it.get_or_insert_default().clone().into());
    status.to_string()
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

/// The page gives its canvas the focus, and eframe tells only of a change.
pub(super) const FOCUS_AT_START: Option<bool> = Some(true);

pub(super) fn is_handheld() -> bool {
    let query =
        web_sys::window().and_then(|window| window.match_media("(pointer: coarse)").ok()?);
    query.is_some_and(|query| query.matches())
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
