//! Makes the sample game's pictures, tilesets, sound effects and music.
//!
//! `cargo run --example sample_art -- assets`

mod art;
mod sound;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{fs, io};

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

fn make_all(folder: &Folder) -> io::Result<()> {
    art::write(folder)?;
    sound::write(folder)
}

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1) else {
        eprintln!("usage: sample_art FOLDER");
        return ExitCode::from(2);
    };
    match make_all(&Folder(folder.into())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
