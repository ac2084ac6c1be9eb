//! A game as a web page: the page, the runtime as a script and WebAssembly, and the pack.

use std::path::Path;

use jumpline_game::pack::{RUNTIME_MARK, SIGNATURE};
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{GameFile, keys};
use jumpline_level::{Digest, Error};
use serde_json::{Value, json};

use super::bundle::{Bundle, holds, size_text};
use super::output::Output;

const SCRIPT: &str = "jumpline.js";
pub(super) const MODULE: &str = "jumpline_bg.wasm";
pub(super) const PACK: &str = "game.pack";
/// How the script declares what `loader.js` calls.
const ENTRY_POINT: &str = "function start(";

// From https://itch.io/docs/creators/html5. Its limit on the length of a path is out of our reach.
const ITCH_FILE_BYTES: usize = 200_000_000;
const ITCH_TOTAL_BYTES: usize = 500_000_000;
const ITCH_FILES: usize = 1000;

/// `icon` is the bytes of an image file.
pub(super) fn bundle(
    pack: Vec<u8>,
    game: &GameFile,
    title: &str,
    icon: &[u8],
    folder: &Path,
) -> Result<Bundle, Error> {
    let part = |name: &str, start: &[u8], mark: &str| {
        let bytes = Disk.read(&folder.join(name))?;
        let cause = "this is not part of Jumpline's web runtime; take the whole `web-runtime` \
                     folder from a release archive";
        let is_ours = bytes.starts_with(start) && holds(&bytes, mark);
        (is_ours.then_some(bytes)).ok_or_else(|| Error::new(folder.join(name), cause))
    };
    let module = [part(MODULE, b"\0asm", RUNTIME_MARK)?, signature_section()].concat();
    let script = part(SCRIPT, b"", ENTRY_POINT)?;
    let script = [format!("// {SIGNATURE}\n").into_bytes(), script].concat();
    let parts = [(SCRIPT, script), (MODULE, module), (PACK, pack)]
        .map(|(name, bytes)| Output::data(hashed(name, &bytes), bytes));
    let [script, module, pack] =
        (parts.each_ref()).map(|part| json!({"name": part.name, "size": part.size()}));
    let listing = json!({"script": script, "module": module, "pack": pack});
    let page = Output::data("index.html", page(game, title, icon, &listing));
    Ok(Bundle {
        channel: "web",
        files: [page].into_iter().chain(parts).collect(),
    })
}

/// A name that changes with the content, so that no cache can mix the files of two versions.
fn hashed(name: &str, bytes: &[u8]) -> String {
    name.replacen('.', &format!(".{}.", Digest::of(bytes)), 1)
}

/// Whether a file of this name is one that some version of a page loads.
pub(super) fn is_part(name: &str) -> bool {
    let is_hash = |it: &str| it.len() == 16 && it.chars().all(|it| it.is_ascii_hexdigit());
    let plain = Vec::from_iter(name.split('.').filter(|it| !is_hash(it))).join(".");
    [SCRIPT, MODULE, PACK].contains(&&*plain)
}

/// Why itch.io would refuse a page with files of these names and sizes, if it would.
pub(super) fn past_limits(files: &[(String, usize)]) -> Option<String> {
    let excess = |what: &str, size, limit| {
        let [shown, allowed] = [size, limit].map(size_text);
        (size > limit).then(|| format!("{what} is {shown}, and itch.io's limit is {allowed}"))
    };
    let total = files.iter().map(|(_, size)| size).sum();
    let too_many = || format!("the page has more than itch.io's limit of {ITCH_FILES} files");
    let cause = (files.iter())
        .find_map(|(name, size)| excess(name, *size, ITCH_FILE_BYTES))
        .or_else(|| excess("the whole page", total, ITCH_TOTAL_BYTES))
        .or_else(|| (files.len() > ITCH_FILES).then(too_many))?;
    Some(format!(
        "{cause}; use smaller art and Ogg music, or export a download"
    ))
}

/// A custom section with a name and no contents, which browsers skip.
fn signature_section() -> Vec<u8> {
    let length = SIGNATURE.len() as u8;
    [&[0, length + 1, length], SIGNATURE.as_bytes()].concat()
}

fn page(game: &GameFile, title: &str, icon: &[u8], files: &Value) -> String {
    let format = image::guess_format(icon).map_or("image/png", |it| it.to_mime_type());
    let icon: String = icon.iter().map(|byte| format!("%{byte:02x}")).collect();
    let colored = [keys::DARK, keys::SOFT, keys::ACCENT].iter().fold(
        include_str!("index.html").to_owned(),
        |page, key| {
            page.replace(
                &format!("{{{{{}}}}}", key.path),
                game.text(key).unwrap_or(key.default),
            )
        },
    );
    // The title goes in last, so that nothing in it is taken for another blank.
    colored
        .replace("{{signature}}", SIGNATURE)
        .replace("{{loader}}", include_str!("loader.js"))
        .replace("{{files}}", &files.to_string())
        .replace("{{icon}}", &format!("data:{format},{icon}"))
        .replace("{{title}}", &html_escape::encode_safe(title))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_of_itch_io_is_held_to_the_byte() {
        for (sizes, cause) in [
            (&[200_000_000, 200_000_000, 100_000_000][..], None),
            (&[1, 200_000_001], Some("game.pack is 200.00 MB")),
            (&[200_000_000, 200_000_000, 100_000_001], Some("the whole")),
            (&[1; 1000], None),
            (&[1; 1001], Some("1000 files")),
        ] {
            let files = Vec::from_iter(sizes.iter().map(|size| (PACK.to_owned(), *size)));
            match (past_limits(&files), cause) {
                (Some(found), Some(cause)) => assert!(found.contains(cause), "{found}"),
                (found, cause) => assert_eq!(found.as_deref(), cause),
            }
        }
    }
}
