//! Chores for Jumpline's maintainers, run from the top of a checkout as `cargo xtask NAME`.

mod dist;
mod notices;
mod web;
mod workspace;

use std::env;

use anyhow::{Result, bail};

use crate::workspace::Workspace;

const USAGE: &str = "\
usage: cargo xtask web | dist | notices

  web      build the runtime for `jumpline export --web`, into target/web-runtime
  dist     build a release archive with the editor and both runtimes, into target/dist
  notices  write the licence notices that go with every export, after Cargo.lock has changed";

fn main() -> Result<()> {
    let task = match Vec::from_iter(env::args().skip(1)).join(" ").as_str() {
        "web" => web::build,
        "dist" => dist::build,
        "notices" => notices::write,
        _ => bail!("{USAGE}"),
    };
    println!("wrote {}", task(&Workspace::find()?)?.display());
    Ok(())
}
