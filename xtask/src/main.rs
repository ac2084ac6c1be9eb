//! Chores for Jumpline's maintainers, run from the top of a checkout as `cargo xtask NAME`.

mod dist;
mod notices;
mod web;
mod workspace;

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::workspace::Workspace;

const USAGE: &str = "\
usage: cargo xtask web | dist | notices | art

  web      build the runtime for `jumpline export --web`, into target/web-runtime
  dist     build a release archive with the editor and both runtimes, into target/dist
  notices  write the licence notices that go with every export, after Cargo.lock has changed
  art      draw the sample game's pictures and make its sound, into assets";

fn art(workspace: &Workspace) -> Result<PathBuf> {
    workspace::cargo(&[
        "run",
        "--manifest-path=xtask/art/Cargo.toml",
        "--",
        "assets",
    ])?;
    Ok(workspace.root.join("assets"))
}

fn main() -> Result<()> {
    let task = match Vec::from_iter(env::args().skip(1)).join(" ").as_str() {
        "web" => web::build,
        "dist" => dist::build,
        "notices" => notices::write,
        "art" => art,
        _ => bail!("{USAGE}"),
    };
    println!("wrote {}", task(&Workspace::find()?)?.display());
    Ok(())
}
