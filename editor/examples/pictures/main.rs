//! Makes every picture in the manual, by working the editor as its tests do. It needs no display.
//!
//! `cargo xtask pictures`, with the names of some scenes to make only those.
#![expect(
    clippy::unwrap_used,
    reason = "like a test, it stops at the first surprise"
)]

#[path = "../../tests/editor/support/memory.rs"]
mod memory;
mod painter;
mod scenes;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/editor/support/session/mod.rs"]
mod session;
mod studio;
#[path = "../../tests/editor/tutorial/steps.rs"]
mod tutorial;

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use memory::Memory;
use scenes::SCENES;
use session::Session;
use studio::Studio;

fn main() -> ExitCode {
    let (wanted, names) = (Vec::from_iter(env::args().skip(1)), SCENES.map(|it| it.0));
    if let Some(unknown) = wanted.iter().find(|it| !names.contains(&it.as_str())) {
        eprintln!("`{unknown}` is none of the scenes: {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, scene) in SCENES {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            scene(&Studio::default());
        }
    }
    ExitCode::SUCCESS
}

/// Writes a file, and its folder if need be.
fn write(folder: impl AsRef<Path>, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.as_ref().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
