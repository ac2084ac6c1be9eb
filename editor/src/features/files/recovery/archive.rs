//! The format of a recovery copy: a zip of the unsaved files, and a list of where they belong.
//!
//! Every later release must read every version of it.

use std::error::Error;
use std::fs::File;
use std::hash::Hasher;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use jumpline_level::edit::Document;
use jumpline_level::files::{Disk, Files, MAX_FILE_BYTES};
use serde::{Deserialize, Serialize, Serializer};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::features::files::name_of;

/// The second added worlds, and files that are to be removed.
const VERSION: u32 = 2;
const MANIFEST: &str = "manifest.json";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Unsaved documents, and the levels to open to see them.
pub(super) struct Work {
    pub levels: Vec<OpenLevel>,
    pub documents: Vec<Document>,
}

/// A real file that a copy has work for.
pub(super) struct RealFile {
    pub path: PathBuf,
    /// Whether it holds something that the work did not start from.
    pub is_overtaken: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OpenLevel {
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    pub untitled: bool,
    /// For a world, the files of the work that it saves, which need not all be its rooms.
    #[serde(default)]
    pub files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    levels: Vec<OpenLevel>,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// The real file.
    #[serde(serialize_with = "lossy")]
    path: PathBuf,
    /// Its name in the zip.
    entry: String,
    /// The [`digest`] of what the real file was known to hold. A copy need not have one.
    #[serde(default)]
    base: Option<String>,
    /// Whether saving is to remove the file, as it does a room's old one.
    #[serde(default)]
    removed: bool,
}

impl Entry {
    fn is_overtaken(&self, copy: &Path) -> bool {
        let written = |path: &Path| path.metadata().ok()?.modified().ok();
        match &self.base {
            Some(base) => Disk
                .read(&self.path)
                .is_ok_and(|bytes| digest(&bytes) != *base),
            None => written(&self.path) > written(copy),
        }
    }
}

/// 64-bit FNV-1a. The hashers of `std` and `rustc-hash` may change between releases.
fn digest(bytes: &[u8]) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

/// A path that is not Unicode comes back a little wrong, which is better than no copy.
fn lossy<S: Serializer>(path: &Path, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

/// `saved` has what the real files were last known to hold. One that it lacks counts as empty.
pub(super) fn pack(work: &Work, saved: &[Document]) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut files = Vec::new();
    for (index, document) in work.documents.iter().enumerate() {
        let entry = format!("{index}/{}", name_of(document.path()));
        zip.start_file(&entry, options)?;
        zip.write_all(&document.to_bytes())?;
        let base = saved.iter().find(|saved| saved.path() == document.path());
        files.push(Entry {
            path: document.path().to_owned(),
            entry,
            removed: document.is_removed(),
            base: Some(digest(&base.map(Document::to_bytes).unwrap_or_default())),
        });
    }
    zip.start_file(MANIFEST, options)?;
    let manifest = Manifest {
        version: VERSION,
        levels: work.levels.clone(),
        files,
    };
    serde_json::to_writer_pretty(&mut zip, &manifest)?;
    Ok(zip.finish()?.into_inner())
}

/// The real files that the copy at `path` has work for.
pub(super) fn list(path: &Path) -> Result<Vec<RealFile>> {
    let (_, Manifest { levels, files, .. }) = open(path)?;
    // An untitled level is given its file when it is saved, which asks before it replaces one.
    let is_untitled = |path: &Path| {
        levels
            .iter()
            .any(|level| level.untitled && level.path == path)
    };
    let real = |file: Entry| RealFile {
        is_overtaken: !is_untitled(&file.path) && file.is_overtaken(path),
        path: file.path,
    };
    Ok(files.into_iter().map(real).collect())
}

pub(super) fn unpack(path: &Path) -> Result<Work> {
    let (mut zip, Manifest { levels, files, .. }) = open(path)?;
    let parse = |file: &Entry| match file.removed {
        true => Ok(Document::removed(&file.path)),
        false => Ok(Document::parse(&read(&mut zip, &file.entry)?, &file.path)?),
    };
    Ok(Work {
        levels,
        documents: files.iter().map(parse).collect::<Result<_>>()?,
    })
}

fn open(path: &Path) -> Result<(ZipArchive<File>, Manifest)> {
    let mut zip = ZipArchive::new(File::open(path)?)?;
    let manifest: serde_json::Value = serde_json::from_slice(&read(&mut zip, MANIFEST)?)?;
    if manifest["version"]
        .as_u64()
        .is_some_and(|version| version > VERSION.into())
    {
        return Err("it was written by a newer release of Jumpline".into());
    }
    Ok((zip, serde_json::from_value(manifest)?))
}

fn read(zip: &mut ZipArchive<File>, entry: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    zip.by_name(entry)?
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
