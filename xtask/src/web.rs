//! The web runtime: the game's library as WebAssembly, with the script that binds it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace::{Workspace, cargo};

const TARGET: &str = "wasm32-unknown-unknown";

pub fn build(workspace: &Workspace, folder: Option<PathBuf>) -> Result<PathBuf> {
    cargo(&["web-module"])
        .with_context(|| format!("the build needs `rustup target add {TARGET}`"))?;
    let folder = folder.unwrap_or_else(|| workspace.target.join("web-runtime"));
    Bindgen::new()
        .input_path(workspace.target.join(TARGET).join("web/jumpline_game.wasm"))
        .web(true)?
        .out_name("jumpline")
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&folder)
        .context("is wasm-bindgen-cli-support in xtask/Cargo.toml at wasm-bindgen's version?")?;
    Ok(folder)
}
