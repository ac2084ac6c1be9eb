//! Chores for Jumpline's maintainers, run from the top of a checkout as `cargo xtask NAME`.

mod dist;
mod notices;
mod pads;
mod web;
mod workspace;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::workspace::Workspace;

const USAGE: &str = "\
usage: cargo xtask web [FOLDER] | dist | notices | pads | art | pictures [SCENE]...

  web      build the runtime for `jumpline export --web`, into FOLDER or target/web-runtime
  dist     build a release archive with the editor and both runtimes, into target/dist
  notices  write the licence notices that go with every export, after Cargo.lock has changed
  pads     write the table of gamepads for Linux, after gilrs has been updated
  art      draw the sample game's pictures and make its sound, into assets
  pictures make the manual's pictures, or those of some scenes, into docs/images; needs ImageMagick";

fn art(workspace: &Workspace) -> Result<PathBuf> {
    workspace::cargo(&[
        "run",
        "--manifest-path=xtask/art/Cargo.toml",
        "--",
        "assets",
    ])?;
    Ok(workspace.root.join("assets"))
}

fn pictures(workspace: &Workspace, scenes: &[OsString]) -> Result<PathBuf> {
    // Optimised, so that each search gets as far as it does for a user.
    workspace::cargo(&["build", "--release", "--workspace", "--example=pictures"])?;
    let program = workspace.target.join("release/examples/pictures");
    let status = Command::new(program).args(scenes).status()?;
    ensure!(status.success(), "not all of the pictures were made");
    Ok(workspace.root.join("docs/images"))
}

fn main() -> Result<()> {
    let args = Vec::from_iter(env::args_os().skip(1));
    let workspace = &Workspace::find()?;
    let written = match (args.first().and_then(|task| task.to_str()), args.get(1..)) {
        (Some("web"), Some([])) => web::build(workspace, None),
        (Some("web"), Some([folder])) => web::build(workspace, Some(folder.into())),
        (Some("dist"), Some([])) => dist::build(workspace),
        (Some("notices"), Some([])) => notices::write(workspace),
        (Some("pads"), Some([])) => pads::write(workspace),
        (Some("art"), Some([])) => art(workspace),
        (Some("pictures"), Some(scenes)) => pictures(workspace, scenes),
        _ => bail!("{USAGE}"),
    };
    println!("wrote {}", written?.display());
    Ok(())
}
