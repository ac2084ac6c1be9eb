//! A game as a web page: the page, the runtime as a script and WebAssembly, and the pack.

use std::env;
use std::path::{Path, PathBuf};

use jumpline_game::pack::SIGNATURE;
use jumpline_level::files::{Disk, Files};
use jumpline_level::{Error, Problem};

use super::build::Bundle;
use super::gather::Gathered;
use super::output::Output;

const RUNTIME_FOLDER: &str = "web-runtime";
const SCRIPT: &str = "jumpline.js";
const MODULE: &str = "jumpline_bg.wasm";
const PACK: &str = "game.pack";
/// The largest single file that itch.io serves.
const ITCH_FILE_LIMIT: usize = 200_000_000;

pub(super) fn bundle(game: &Gathered, runtime: Option<&Path>) -> Result<Bundle, Error> {
    let folder = find_runtime(runtime)?;
    let script = Disk.read(&folder.join(SCRIPT))?;
    let script = [format!("// {SIGNATURE}\n").into_bytes(), script].concat();
    let module = Disk.read(&folder.join(MODULE))?;
    if !module.starts_with(b"\0asm") {
        return Err(Error::new(folder.join(MODULE), "this is not WebAssembly"));
    }
    let module = [module, signature_section()].concat();
    let pack = game.pack.to_bytes();
    let pack = pack.map_err(|cause| Error::new(PACK, cause))?;
    let page = page(game, module.len() + pack.len());
    let too_large = (pack.len() > ITCH_FILE_LIMIT)
        .then(|| Problem::warning(format!("{PACK} is larger than itch.io allows a file to be")));
    Ok(Bundle {
        channel: "web",
        files: vec![
            Output::data("index.html", page),
            Output::data(SCRIPT, script),
            Output::data(MODULE, module),
            Output::data(PACK, pack),
        ],
        problems: Vec::from_iter(too_large),
    })
}

/// A release archive has the runtime beside the editor; in a checkout it is one folder up.
fn find_runtime(given: Option<&Path>) -> Result<PathBuf, Error> {
    let editor = env::current_exe().unwrap_or_default();
    let near_editor = editor.ancestors().skip(1).take(2);
    let places: Vec<_> = match given {
        Some(file) if file.is_file() => vec![file.with_file_name("")],
        Some(folder) => vec![folder.to_owned()],
        None => near_editor.map(|near| near.join(RUNTIME_FOLDER)).collect(),
    };
    let found = places.iter().find(|folder| folder.join(MODULE).is_file());
    found.cloned().ok_or_else(|| {
        let cause = "the web runtime is not here. Build it with `cargo xtask web` in a checkout of \
                     Jumpline, or take `web-runtime` from a release archive; then put that folder \
                     beside the editor, or name it with --runtime";
        Error::new(places.first().cloned().unwrap_or_default(), cause)
    })
}

/// A custom section with a name and no contents, which browsers skip.
fn signature_section() -> Vec<u8> {
    let length = SIGNATURE.len() as u8;
    [&[0, length + 1, length], SIGNATURE.as_bytes()].concat()
}

fn page(game: &Gathered, download_bytes: usize) -> String {
    let icon: String = game
        .icon
        .iter()
        .map(|byte| format!("%{byte:02x}"))
        .collect();
    let format = image::guess_format(&game.icon).map_or("image/png", |it| it.to_mime_type());
    // The title goes in last, so that nothing in it is taken for another blank.
    include_str!("index.html")
        .replace("{{signature}}", SIGNATURE)
        .replace("{{loader}}", include_str!("loader.js"))
        .replace("{{bytes}}", &download_bytes.to_string())
        .replace("{{icon}}", &format!("data:{format},{icon}"))
        .replace("{{title}}", &html_escape::encode_safe(&game.title))
}
