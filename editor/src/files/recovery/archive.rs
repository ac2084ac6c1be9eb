//! The format of a recovery copy: a zip of the unsaved files, and a list of where they belong.
//!
//! Every later release must read every version of it.

use std::error::Error;
use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use jumpline_level::edit::Document;
use jumpline_level::files::MAX_FILE_BYTES;
use serde::{Deserialize, Serialize, Serializer};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files::name_of;

const VERSION: u32 = 1;
const MANIFEST: &str = "manifest.json";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Unsaved documents, and the levels to open to see them.
pub(super) struct Work {
    pub levels: Vec<OpenLevel>,
    pub documents: Vec<Document>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OpenLevel {
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    pub untitled: bool,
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
}

/// A path that is not Unicode comes back a little wrong, which is better than no copy.
fn lossy<S: Serializer>(path: &Path, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

pub(super) fn pack(work: &Work) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut files = Vec::new();
    for (index, document) in work.documents.iter().enumerate() {
        let entry = format!("{index}/{}", name_of(document.path()));
        zip.start_file(&entry, options)?;
        zip.write_all(&document.to_bytes())?;
        files.push(Entry {
            path: document.path().to_owned(),
            entry,
        });
    }
    zip.start_file(MANIFEST, options)?;
    serde_json::to_writer_pretty(
        &mut zip,
        &Manifest {
            version: VERSION,
            levels: work.levels.clone(),
            files,
        },
    )?;
    Ok(zip.finish()?.into_inner())
}

/// The real files that the copy at `path` has work for.
pub(super) fn list(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(open(path)?
        .1
        .files
        .into_iter()
        .map(|file| file.path)
        .collect())
}

pub(super) fn unpack(path: &Path) -> Result<Work> {
    let (mut zip, Manifest { levels, files, .. }) = open(path)?;
    let parse = |file: &Entry| Ok(Document::parse(&read(&mut zip, &file.entry)?, &file.path)?);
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
