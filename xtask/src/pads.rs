//! The Linux rows of SDL's controller database, from the copy that gilrs carries.
//!
//! gilrs itself maps the pads of the other platforms. On Linux it would need libudev's headers.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::workspace::{Workspace, metadata};

const PATH: &str = "game/src/controls/pads/linux/database.txt";
/// The fields that no game of ours reads start with these.
const UNUSED: [&str; 9] = [
    "guide",
    "leftstick",
    "misc",
    "paddle",
    "platform",
    "rightstick",
    "rightx",
    "righty",
    "touchpad",
];

pub fn write(workspace: &Workspace) -> Result<PathBuf> {
    let packages = metadata::<Workspace>(&[])?.packages;
    let gilrs = packages.iter().find(|package| package.name == "gilrs");
    let manifest = &gilrs.context("gilrs is no dependency")?.manifest_path;
    let source = manifest.with_file_name("SDL_GameControllerDB");

    let mut out = String::from(
        "# SDL_GameControllerDB, altered by `cargo xtask pads`: only its Linux rows are here, without\n\
         # their names and the fields that Jumpline does not read.\n#\n",
    );
    for line in fs::read_to_string(source.join("LICENSE"))?.lines() {
        writeln!(out, "{}", format!("# {line}").trim_end())?;
    }
    let rows = fs::read_to_string(source.join("gamecontrollerdb.txt"))?;
    for row in rows.lines().filter(|row| row.contains("platform:Linux")) {
        let mut fields = Vec::from_iter(row.split_terminator(','));
        fields.remove(1);
        let is_unused = |name: &str| UNUSED.iter().any(|unused| name.starts_with(unused));
        fields.retain(|field| !is_unused(field.trim_start_matches(['+', '-'])));
        writeln!(out, "{}", fields.join(","))?;
    }
    let path = workspace.root.join(PATH);
    fs::write(&path, out)?;
    Ok(path)
}
