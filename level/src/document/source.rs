//! From a file's bytes to its XML, whichever of Tiled's two formats it is in.

use std::path::Path;

use super::limits::exceeded;
use super::tiled_json;
use super::xml::{Element, Envelope, Span};
use crate::Error;
use crate::files::{MAX_FILE_BYTES, has_extension};
use crate::text::{self, Encoding};

/// Whether `path` is named as Tiled names its JSON maps, tilesets and templates. Those are read as
/// the XML that Tiled would write for them, and are never written.
pub fn is_json(path: &Path) -> bool {
    let extensions = ["tmj", "tsj", "tj", "json"];
    extensions.iter().any(|known| has_extension(path, known))
}

/// Refuses to change or write a file that [is JSON](is_json).
pub fn require_xml(path: &Path) -> Result<(), Error> {
    let cause = "Tiled's JSON is read, but never written; use its XML format, or make a game of \
                 the map with `jumpline import` or File > Import";
    match is_json(path) {
        true => Err(Error::new(path, cause)),
        false => Ok(()),
    }
}

/// The XML of a map, tileset or template, unchecked, and how it is encoded.
pub fn read_xml(bytes: Vec<u8>, path: &Path, root_name: &str) -> Result<(String, Encoding), Error> {
    source(bytes, path, root_name).map(|(source, encoding)| (String::from(&*source), encoding))
}

/// Reads a file whose root element must be called `root_name`.
pub(crate) fn read(
    bytes: Vec<u8>,
    path: &Path,
    root_name: &str,
) -> Result<(Envelope, Element), Error> {
    let (source, encoding) = source(bytes, path, root_name)?;
    Envelope::parse(source, encoding, path, root_name)
}

fn source(bytes: Vec<u8>, path: &Path, root_name: &str) -> Result<(Span, Encoding), Error> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let limit = format!("{} MiB", MAX_FILE_BYTES >> 20);
        return Err(Error::new(path, exceeded("the file size", limit)));
    }
    let (text, encoding) = text::decode_xml(bytes, path)?;
    let format = if is_json(path) { "Tiled" } else { "TMX" };
    let refuse = |why| {
        let cause = format!("this is not a {format} {root_name}: {why}");
        Err(Error::new(path, cause).at_line(1))
    };
    match text.trim_start().chars().next() {
        // A pack holds a JSON file as XML, under its own name.
        Some('<') => Ok((text.into(), encoding)),
        None => refuse("the file is empty"),
        _ if has_extension(path, "ldtk") || has_extension(path, "ldtkl") => {
            refuse(tiled_json::IS_LDTK)
        }
        _ if is_json(path) => Ok((
            tiled_json::translate(text, path, root_name)?,
            Encoding::Utf8,
        )),
        Some('{') => refuse("it looks like JSON, so its name must end in .tmj, .tsj, .tj or .json"),
        Some(_) => refuse("it is not XML"),
    }
}
