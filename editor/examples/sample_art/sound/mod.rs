//! Sound effects, written as WAV, and tunes, written as Ogg Vorbis.

mod effects;
mod music;
mod synth;

use std::io;
use std::process::Command;

use crate::Folder;
use synth::RATE;

pub fn write_effects(folder: &Folder) -> io::Result<()> {
    for (name, peak, track) in effects::all() {
        folder.write(&format!("sounds/{name}.wav"), wav(&track.pcm(peak)))?;
    }
    Ok(())
}

/// Needs `oggenc`: there is no Vorbis encoder in pure Rust.
pub fn write_music(folder: &Folder) -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let source = scratch.path().join("tune.wav");
    for tune in &music::TUNES {
        std::fs::write(&source, wav(&tune.track().pcm(0.55)))?;
        let encoder = Command::new("oggenc")
            // A fixed serial number makes the same tune give the same bytes.
            .args(["--quiet", "--quality=2", "--serial=1", "--output=-"])
            .arg(&source)
            .output()
            .map_err(|error| {
                io::Error::other(format!("cannot run oggenc (from vorbis-tools): {error}"))
            })?;
        if !encoder.status.success() {
            let cause = String::from_utf8_lossy(&encoder.stderr);
            return Err(io::Error::other(format!("oggenc failed: {cause}")));
        }
        folder.write(&format!("music/{}.ogg", tune.name), encoder.stdout)?;
    }
    Ok(())
}

/// A WAV file of 16-bit mono samples.
fn wav(pcm: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let (encoding, channels, frame_bytes, bits) = (1u16, 1u16, 2u16, 16u16);
    let format = [
        &encoding.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(frame_bytes)).to_le_bytes(),
        &frame_bytes.to_le_bytes(),
        &bits.to_le_bytes(),
    ]
    .concat();
    let body = [
        b"WAVE".to_vec(),
        chunk(b"fmt ", &format),
        chunk(b"data", pcm),
    ]
    .concat();
    chunk(b"RIFF", &body)
}
