//! The file of a game's font.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::Files;
use crate::{Digest, Error};

/// The largest font, in bytes.
pub const MAX_FONT_BYTES: usize = 32 << 20;

/// A TrueType or OpenType file whose tables are all there. Clones share the bytes.
#[derive(Clone)]
pub struct FontFile {
    path: PathBuf,
    digest: Digest,
    bytes: Arc<Vec<u8>>,
}

impl FontFile {
    /// Reads the file, and refuses one that is too large, cut short or no font.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let bytes = files.read(path)?;
        check(&bytes).map_err(|cause| Error::new(path, cause))?;
        Ok(Self {
            path: path.to_owned(),
            digest: Digest::of(&bytes),
            bytes: Arc::new(bytes),
        })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Tells its contents from any other font's.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// Its contents.
    pub fn bytes(&self) -> &Arc<Vec<u8>> {
        &self.bytes
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FontFile({:?})", self.path)
    }
}

/// What sets the text panics on a broken list of tables, and passes over a table that is cut short.
fn check(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_FONT_BYTES {
        let limit = MAX_FONT_BYTES >> 20;
        return Err(format!("the font's size is over the limit of {limit} MiB"));
    }
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true") => {}
        Some(b"ttcf") => return Err("this is a collection of fonts; choose a .ttf or .otf".into()),
        _ => return Err("this is not a TrueType or OpenType font".into()),
    }
    let tables = tables(bytes).ok_or("the font is cut short")?;
    let table = |name: &str| Some(tables.iter().find(|it| it.0 == name.as_bytes())?.1);
    let needed = ["cmap", "head", "hhea", "hmtx", "maxp"];
    if let Some(name) = needed.into_iter().find(|name| table(name).is_none()) {
        return Err(format!("the font is damaged: it has no `{name}` table"));
    }
    let units = table("head").filter(|head| head.len() >= 54);
    match units.map(|head| u16::from_be_bytes([head[18], head[19]])) {
        Some(16..=16_384) => Ok(()),
        _ => Err("the font is damaged: it does not say how large its letters are".into()),
    }
}

/// The name and the contents of each table.
fn tables(bytes: &[u8]) -> Option<Vec<(&[u8], &[u8])>> {
    let number = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let table = |index: usize| {
        let record = 12 + 16 * index;
        let (start, length) = (number(record + 8)?, number(record + 12)?);
        Some((
            &bytes[record..record + 4],
            bytes.get(start..)?.get(..length)?,
        ))
    };
    (0..number(4)? >> 16).map(table).collect()
}
