//! Hands a tileset to the `tiled` crate in a form that it reads safely.
//!
//! `tiled` has no limits, follows templates without end, and refuses a whole tileset for one odd
//! property or for an attribute that old files lack. So it sees only the elements that it is asked
//! about, with defaults filled in. Properties and shapes come from the document, like a map's.

use std::fmt::Write;
use std::io::{self, Cursor};
use std::path::Path;

use roxmltree::Node;

use crate::document::TilesetFile;

/// The elements that `tiled` sees, and the attributes that it demands of each.
const ELEMENTS: &[(&str, &[(&str, &str)])] = &[
    (
        "tileset",
        &[("columns", "0"), ("tilewidth", "0"), ("tileheight", "0")],
    ),
    ("tileoffset", &[("x", "0"), ("y", "0")]),
    ("image", &[("source", ""), ("width", "0"), ("height", "0")]),
    ("tile", &[]),
    ("animation", &[]),
    ("frame", &[("duration", "0")]),
    ("wangsets", &[]),
    (
        "wangset",
        &[("name", ""), ("type", "mixed"), ("tile", "-1")],
    ),
    (
        "wangcolor",
        &[
            ("name", ""),
            ("color", "#ff0000"),
            ("tile", "-1"),
            ("probability", "1"),
        ],
    ),
    ("wangtile", &[]),
];

/// The one file that `tiled` can read.
struct OneFile(String);

impl tiled::ResourceReader for OneFile {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, _: &Path) -> io::Result<Self::Resource> {
        Ok(Cursor::new(std::mem::take(&mut self.0)))
    }
}

/// The tileset, whose image paths are as written and whose tiles are those that the file lists.
pub(super) fn read(file: &TilesetFile) -> Result<tiled::Tileset, String> {
    let xml = file.to_xml();
    let document = roxmltree::Document::parse(&xml).map_err(|error| error.to_string())?;
    let mut text = String::new();
    write_element(document.root_element(), &mut text);
    let mut loader = tiled::Loader::with_reader(OneFile(text));
    loader
        .load_tsx_tileset("tileset")
        .map_err(|error| error.to_string())
}

fn write_element(node: Node, out: &mut String) {
    let tag = node.tag_name().name();
    let Some((_, defaults)) = ELEMENTS.iter().find(|(name, _)| *name == tag) else {
        return;
    };
    // Before Tiled 1.5 this was one hexadecimal number, for colours that `tiled` does not read.
    if node.attribute("wangid").is_some_and(|id| !id.contains(',')) {
        return;
    }
    let given = node
        .attributes()
        .map(|attribute| (attribute.name(), attribute.value()));
    let given = given.filter(|(name, value)| !value.is_empty() && *name != "tilecount");
    let lacks = |name: &str| node.attribute(name).is_none_or(str::is_empty);
    let defaults = defaults.iter().copied().filter(|(name, _)| lacks(name));
    // `tiled` allocates an entry for every tile that is counted, whether or not it exists.
    let count = (tag == "tileset").then_some(("tilecount", "0"));
    out.extend(["<", tag]);
    for (name, value) in given.chain(defaults).chain(count) {
        let value = value
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;");
        _ = write!(out, " {name}=\"{value}\"");
    }
    out.push('>');
    for child in node.children() {
        write_element(child, out);
    }
    out.extend(["</", tag, ">"]);
}
