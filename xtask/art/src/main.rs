//! Makes the sample game's pictures, tilesets, sound effects and music.
//!
//! `cargo xtask art`

mod art;
mod sound;

use std::path::PathBuf;
use std::{env, fs, io};

use anyhow::Context;

/// The game's folder, into which everything is written.
struct Folder(PathBuf);

impl Folder {
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))
            .and_then(|()| fs::write(&path, bytes))
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    }
}

fn main() -> anyhow::Result<()> {
    let folder = Folder(
        env::args_os()
            .nth(1)
            .context("name the game's folder")?
            .into(),
    );
    art::write(&folder)?;
    Ok(sound::write(&folder)?)
}
