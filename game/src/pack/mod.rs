//! A game's files as one value: what an export attaches to a runtime, or serves beside it.
//!
//! A pack is a plain zip. Its `pack.json` gives the format's version and lists the files by the
//! paths that the game asks for, which start from the folder of `game.toml`.

#[cfg(not(target_arch = "wasm32"))]
mod attached;
mod classes;
mod own_classes;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Display;
use std::hash::Hasher;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use jumpline_level::Error;
use jumpline_level::files::{Files, MAX_FILE_BYTES, names_among, normalize};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

#[cfg(not(target_arch = "wasm32"))]
pub use self::attached::{APP_PACK, APP_PROGRAM};
pub use self::classes::unknown_classes;
#[cfg(not(target_arch = "wasm32"))]
pub use self::own_classes::has_own_classes;
pub(crate) use self::own_classes::mark_own_classes;

/// Stands near the start or the end of every file that an export writes, a pack among them, so that
/// the next export knows which files it may replace.
pub const SIGNATURE: &str = "Exported by Jumpline";

/// What a runtime says of a pack that is too new for it. Only a program that reads packs holds these
/// words, so an export knows the runtime of any release and platform by them: never reword them.
pub const RUNTIME_MARK: &str =
    "this game was exported by a newer Jumpline than the one that plays it";

const VERSION: u32 = 1;
const MANIFEST: &str = "pack.json";
/// How much a pack may unfold to, all of which is held in memory.
const MAX_BYTES: u64 = 2 * MAX_FILE_BYTES;

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    #[serde(default)]
    files: Vec<String>,
}

/// The files of one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack(BTreeMap<String, Vec<u8>>);

impl Pack {
    /// Adds a file under the path by which the game asks for it. That may lead out of the game's
    /// folder, as in `../art/tiles.png`.
    pub fn insert(&mut self, path: &Path, bytes: Vec<u8>) {
        self.0.insert(portable(path), bytes);
    }

    /// The path of every file, in order, with `/` between folders.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Unfolds a pack and checks every file in it. `name` is the pack's, for errors.
    pub fn parse(bytes: &[u8], name: &Path) -> Result<Self, Error> {
        let mut reader = PackReader::new(bytes).map_err(|cause| damaged(name, cause))?;
        let manifest = reader.manifest().map_err(|cause| damaged(name, cause))?;
        if manifest.version > VERSION {
            // Or an optimiser could spell the words out in pieces, where no export finds them.
            return Err(Error::new(name, std::hint::black_box(RUNTIME_MARK)));
        }
        let mut pack = Self::default();
        for (index, path) in manifest.files.into_iter().enumerate() {
            let bytes = reader.read(&entry_name(index, &path));
            let bytes = bytes.map_err(|cause| damaged(name, format!("{path}: {cause}")))?;
            pack.0.insert(path, bytes);
        }
        Ok(pack)
    }

    /// The pack as a file. The same files always give the same bytes.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let manifest = serde_json::to_vec(&Manifest {
            version: VERSION,
            files: self.0.keys().cloned().collect(),
        })?;
        let size: usize = self.0.values().map(Vec::len).sum();
        if (size + manifest.len()) as u64 > MAX_BYTES {
            return Err(too_large());
        }
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::DEFAULT.system(zip::System::Unix);
        zip.set_comment(SIGNATURE)?;
        zip.start_file(MANIFEST, options)?;
        zip.write_all(&manifest)?;
        for (index, (path, bytes)) in self.0.iter().enumerate() {
            zip.start_file(entry_name(index, path), options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn get(&self, path: &Path) -> Option<&Vec<u8>> {
        let path = portable(path);
        self.0.get(&path).or_else(|| {
            // Only Windows knows `C:/art.png` as absolute; elsewhere it comes after a folder.
            let drive = path.find(":/")?.checked_sub(1)?;
            self.0.get(path.get(drive..)?)
        })
    }
}

impl Files for Pack {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = self.get(path).cloned();
        bytes.ok_or_else(|| Error::new(path, "file not found"))
    }

    fn exists(&self, path: &Path) -> bool {
        self.get(path).is_some()
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        names_among(self.paths().map(Path::new), folder)
    }
}

/// Stands in a pack for a path that would tell players about the designer's disk. Saved progress is
/// found by it, so it must never change.
pub fn disguised(path: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(path.as_bytes());
    format!("{:016x}", hasher.finish())
}

struct PackReader<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    budget: u64,
}

impl<'a> PackReader<'a> {
    fn new(bytes: &'a [u8]) -> io::Result<Self> {
        Ok(Self {
            zip: ZipArchive::new(Cursor::new(bytes))?,
            budget: MAX_BYTES,
        })
    }

    fn manifest(&mut self) -> io::Result<Manifest> {
        Ok(serde_json::from_slice(&self.read(MANIFEST)?)?)
    }

    /// Reading an entry to its end checks its CRC.
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let entry = self.zip.by_name(name)?;
        let size = entry.size();
        self.budget = self.budget.checked_sub(size).ok_or_else(too_large)?;
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 != size {
            return Err(io::Error::other("it is not as long as it should be"));
        }
        Ok(bytes)
    }
}

fn portable(path: &Path) -> String {
    let path = normalize(path);
    (path.to_string_lossy()).replace(std::path::MAIN_SEPARATOR, "/")
}

/// A file's name in the zip, which never leads out of the folder that it is unzipped to.
fn entry_name(index: usize, path: &str) -> String {
    if path.starts_with("../") || path.starts_with('/') || path.contains([':', '\\']) {
        let name = path.rsplit(['/', ':', '\\']).next().unwrap_or(path);
        format!("collected/{index}-{name}")
    } else {
        format!("game/{path}")
    }
}

fn too_large() -> io::Error {
    let limit = MAX_BYTES >> 20;
    io::Error::other(format!("the files come to more than {limit} MiB"))
}

fn damaged(name: &Path, cause: impl Display) -> Error {
    let advice = "Please download the game again.";
    Error::new(
        name,
        format!("the game's data is damaged ({cause}). {advice}"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    pub(super) fn sample() -> Pack {
        let mut pack = Pack::default();
        for path in [
            "game.toml",
            "été/a b.tmx",
            "../art/a.png",
            "/a.png",
            "C:/a.png",
        ] {
            pack.insert(Path::new(path), path.repeat(9).into_bytes());
        }
        pack
    }

    #[test]
    fn files_come_back_by_the_paths_that_the_game_uses() {
        let bytes = sample().to_bytes().unwrap();
        let pack = Pack::parse(&bytes, Path::new("p")).unwrap();
        assert_eq!(pack, sample());
        assert!(pack.exists(Path::new("été/../../art/a.png")));
        assert!(pack.exists(&Path::new("été").join("C:/a.png")));
        assert!(!pack.exists(Path::new("art/a.png")));
    }

    #[test]
    fn a_disguise_is_the_same_in_every_release() {
        assert_eq!(disguised("/home/ana/01.tmx"), "16a96ca90f190c39");
    }

    #[test]
    fn no_entry_leads_out_of_its_folder() {
        let bytes = sample().to_bytes().unwrap();
        let mut zip = ZipArchive::new(Cursor::new(bytes)).unwrap();
        for index in 0..zip.len() {
            assert!(zip.by_index(index).unwrap().enclosed_name().is_some());
        }
    }

    #[test]
    fn damage_is_reported_or_harmless() {
        let whole = sample().to_bytes().unwrap();
        for index in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[index] ^= 0x55;
            for bytes in [&flipped, &whole[..index]] {
                match Pack::parse(bytes, Path::new("p")) {
                    Ok(pack) => assert_eq!(pack, sample(), "byte {index}"),
                    Err(error) => assert!(error.cause().contains("damaged"), "{error}"),
                }
            }
        }
    }
}
