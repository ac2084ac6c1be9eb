//! Sound effects and tunes, written as Ogg Vorbis to keep the web build small.

mod effects;
mod music;
mod synth;

use std::io::{self, Seek, Write};
use std::process::Command;

use crate::Folder;
use synth::RATE;

const MUSIC_PEAK: f32 = 0.55;

pub fn write(folder: &Folder) -> io::Result<()> {
    for (name, peak, track) in effects::all() {
        folder.write(&format!("sounds/{name}.ogg"), ogg(&track.pcm(peak), 5)?)?;
    }
    for tune in &music::TUNES {
        let pcm = tune.track().pcm(MUSIC_PEAK);
        folder.write(&format!("music/{}.ogg", tune.name), ogg(&pcm, 2)?)?;
    }
    Ok(())
}

/// Encodes 16-bit mono samples with `oggenc`, at a quality from 0 to 10.
fn ogg(pcm: &[u8], quality: u8) -> io::Result<Vec<u8>> {
    let mut input = tempfile::tempfile()?;
    input.write_all(pcm)?;
    input.rewind()?;
    let encoder = Command::new("oggenc")
        .args(["--raw", "--raw-chan=1", &format!("--raw-rate={RATE}")])
        // A fixed serial number makes the same sound give the same bytes.
        .args([
            &format!("--quality={quality}"),
            "--serial=1",
            "--quiet",
            "-",
        ])
        .stdin(input)
        .output()
        .map_err(|error| {
            io::Error::other(format!("cannot run oggenc (from vorbis-tools): {error}"))
        })?;
    if !encoder.status.success() {
        let cause = String::from_utf8_lossy(&encoder.stderr);
        return Err(io::Error::other(format!("oggenc failed: {cause}")));
    }
    Ok(encoder.stdout)
}
