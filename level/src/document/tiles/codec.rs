//! One rectangle of cells, read from and written to the element that stores it.

use std::io::{self, Read, Write};
use std::ops::Range;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::grid::GridBuilder;
use super::{CellRect, Gid, TileGrid, csv};
use crate::document::keyword::keywords;
use crate::document::xml::{Element, Fault, Node, Span, blank_markup};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

keywords! {
    /// How a file stores the cells of a tile layer.
    #[non_exhaustive]
    pub enum TileEncoding {
        /// Numbers with commas between them.
        Csv = "csv",
        /// An element for each cell.
        Xml = "xml",
        /// Base64.
        Base64 = "base64",
        /// Base64 of zlib.
        Zlib = "zlib",
        /// Base64 of gzip.
        Gzip = "gzip",
        /// Base64 of Zstandard.
        Zstd = "zstd",
    }
}

impl TileEncoding {
    /// The encoding that a `<data>` element declares.
    pub(super) fn read(data: &Element) -> Result<Self, Fault> {
        let word = |name| data.get(name).unwrap_or_default().to_ascii_lowercase();
        match (&*word("encoding"), &*word("compression")) {
            ("", _) => Ok(Self::Xml),
            ("csv", _) => Ok(Self::Csv),
            ("base64", "") => Ok(Self::Base64),
            ("base64", "zlib") => Ok(Self::Zlib),
            ("base64", "gzip") => Ok(Self::Gzip),
            ("base64", "zstd") => Ok(Self::Zstd),
            ("base64", other) => Err(data.fault(format!(
                "the compression {other:?} is not zlib, gzip or zstd"
            ))),
            (other, _) => Err(data.fault(format!("the encoding {other:?} is not csv or base64"))),
        }
    }

    /// Makes a `<data>` element declare this encoding.
    pub(crate) fn declare(self, data: &mut Element) {
        match self {
            Self::Xml => data.unset("encoding"),
            Self::Csv => data.set("encoding", "csv"),
            _ => data.set("encoding", "base64"),
        }
        match self {
            Self::Xml | Self::Csv | Self::Base64 => data.unset("compression"),
            _ => data.set("compression", self.name()),
        }
    }

    fn decompressor<'a>(self, bytes: &'a [u8]) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Self::Zlib => Box::new(ZlibDecoder::new(bytes)),
            Self::Gzip => Box::new(GzDecoder::new(bytes)),
            Self::Zstd => Box::new(StreamingDecoder::new(bytes).map_err(io::Error::other)?),
            _ => Box::new(bytes),
        })
    }

    fn compress(self, bytes: Vec<u8>) -> Vec<u8> {
        // The default level takes several times as long for a tenth less.
        let level = Compression::new(2);
        let compressed = match self {
            Self::Zlib => {
                let mut encoder = ZlibEncoder::new(Vec::new(), level);
                encoder.write_all(&bytes).and_then(|()| encoder.finish())
            }
            Self::Gzip => {
                let mut encoder = GzEncoder::new(Vec::new(), level);
                encoder.write_all(&bytes).and_then(|()| encoder.finish())
            }
            Self::Zstd => Ok(compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
            _ => Ok(bytes),
        };
        compressed.expect("writing to memory cannot fail")
    }
}

/// A rectangle of cells that one element stores: a finite layer's `<data>`, or a `<chunk>`.
#[derive(Clone, Copy)]
pub(super) struct StoredCells {
    pub area: CellRect,
    pub encoding: TileEncoding,
}

impl StoredCells {
    /// Reads the cells that `element` stores, which must be exactly as many as the block has.
    pub fn read(self, element: &Element, grid: &mut GridBuilder) -> Result<(), Fault> {
        match self.encoding {
            TileEncoding::Csv => self.read_csv(element, grid),
            TileEncoding::Xml => self.read_xml(element, grid),
            _ => self.read_base64(element, grid),
        }
    }

    fn read_rows(
        self,
        grid: &mut GridBuilder,
        mut fill: impl FnMut(&mut [Gid]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut row = vec![Gid::EMPTY; self.area.width as usize];
        for y in self.area.rows().take_while(|_| self.area.width > 0) {
            fill(&mut row)?;
            grid.put_row([self.area.x, y], &row);
        }
        Ok(())
    }

    fn wrong_length(self, element: &Element, amount: &str) -> Fault {
        let CellRect { width, height, .. } = self.area;
        element.fault(format!(
            "the layer data has the wrong length: {amount} than {width}x{height} cells"
        ))
    }

    fn read_csv(self, element: &Element, grid: &mut GridBuilder) -> Result<(), Fault> {
        let source = source_of(element);
        let text = blank_markup(&source);
        let mut values = csv::Reader::new(&text);
        self.read_rows(grid, |row| {
            if values.read_row(row) {
                Ok(())
            } else if values.is_done() {
                Err(self.wrong_length(element, "fewer"))
            } else {
                let cause = "expected a gid from 0 to 4294967295, and then a comma";
                Err(source.fault(values.offset(), cause))
            }
        })?;
        values
            .is_done()
            .then_some(())
            .ok_or_else(|| self.wrong_length(element, "more"))
    }

    fn read_xml(self, element: &Element, grid: &mut GridBuilder) -> Result<(), Fault> {
        let mut tiles = element.children_named("tile");
        self.read_rows(grid, |row| {
            for cell in row {
                let tile = tiles
                    .next()
                    .ok_or_else(|| self.wrong_length(element, "fewer"))?;
                *cell = Gid(tile.attributes().id("gid")?.unwrap_or(0));
            }
            Ok(())
        })?;
        tiles
            .next()
            .map_or(Ok(()), |_| Err(self.wrong_length(element, "more")))
    }

    fn read_base64(self, element: &Element, grid: &mut GridBuilder) -> Result<(), Fault> {
        let damaged = |error: &dyn std::fmt::Display| {
            element.fault(format!(
                "the {} layer data is damaged: {error}",
                self.encoding.name()
            ))
        };
        let source = source_of(element);
        let letters: String = blank_markup(&source).split_ascii_whitespace().collect();
        let packed = BASE64.decode(letters).map_err(|error| damaged(&error))?;
        let mut stream = self
            .encoding
            .decompressor(&packed)
            .map_err(|error| damaged(&error))?;
        // Reading row by row inflates no more than the block needs.
        let mut bytes = vec![[0; 4]; self.area.width as usize];
        self.read_rows(grid, |row| {
            stream
                .read_exact(bytes.as_flattened_mut())
                .map_err(|error| match error.kind() {
                    io::ErrorKind::UnexpectedEof => self.wrong_length(element, "fewer"),
                    _ => damaged(&error),
                })?;
            for (cell, bytes) in row.iter_mut().zip(&bytes) {
                *cell = Gid(u32::from_le_bytes(*bytes));
            }
            Ok(())
        })?;
        match stream.read(&mut [0]) {
            Ok(0) => Ok(()),
            Ok(_) => Err(self.wrong_length(element, "more")),
            Err(error) => Err(damaged(&error)),
        }
    }

    fn for_each_row(self, grid: &TileGrid, mut visit: impl FnMut(&[Gid])) {
        let mut row = vec![Gid::EMPTY; self.area.width as usize];
        for y in self.area.rows() {
            grid.read_row([self.area.x, y], &mut row);
            visit(&row);
        }
    }

    /// Replaces whatever `element` stores by the block's cells in `grid`.
    pub fn write(self, element: &mut Element, grid: &TileGrid) {
        match self.encoding {
            TileEncoding::Csv => {
                let mut text = String::new();
                self.for_each_row(grid, |row| csv::write_row(row, &mut text));
                element.set_spelled_content(text + "\n");
            }
            TileEncoding::Xml => {
                let (empty, mut tiles) = (Element::new("tile"), Vec::new());
                let tile = |gid: &Gid| match gid.0 {
                    0 => Node::Element(empty.clone()),
                    gid => Node::Element(empty.clone().with("gid", gid)),
                };
                self.for_each_row(grid, |row| tiles.extend(row.iter().map(tile)));
                element.set_nodes(tiles);
            }
            _ => element.set_spelled_content(format!("\n{}\n", self.to_base64(grid))),
        }
    }

    fn to_base64(self, grid: &TileGrid) -> String {
        let mut bytes = Vec::with_capacity(self.area.cell_count() as usize * 4);
        self.for_each_row(grid, |row| {
            bytes.extend(row.iter().flat_map(|gid| gid.0.to_le_bytes()))
        });
        BASE64.encode(self.encoding.compress(bytes))
    }

    /// Brings `element`, which was read as this block, up to date with `grid`, changing as little
    /// of its text as the encoding allows. `may_differ` says which rows need a look.
    pub fn splice(self, element: &mut Element, grid: &TileGrid, may_differ: impl Fn(i32) -> bool) {
        if self.encoding == TileEncoding::Xml {
            return self.splice_xml(element, grid);
        }
        let source = source_of(element);
        let text = blank_markup(&source);
        let (replaced, new) = if self.encoding == TileEncoding::Csv {
            self.splice_csv(&source, &text, grid, may_differ)
        } else {
            let start = text.len() - text.trim_ascii_start().len();
            (start..text.trim_ascii_end().len(), self.to_base64(grid))
        };
        // What stands before and after the change is shared with the source, not copied.
        let (before, after) = (0..replaced.start, replaced.end..source.len());
        let spliced = [source.slice(before), new.into(), source.slice(after)];
        let nodes = element.nodes_mut();
        if let Some(at) = nodes
            .iter()
            .position(|node| matches!(node, Node::Source(_)))
        {
            nodes.splice(at..=at, spliced.map(Node::Source));
        }
    }

    /// The stretch of `source` from its first changed gid to its last, and what replaces that.
    /// `text` is `source` with its markup blanked.
    fn splice_csv(
        self,
        source: &str,
        text: &str,
        grid: &TileGrid,
        may_differ: impl Fn(i32) -> bool,
    ) -> (Range<usize>, String) {
        let (mut replaced, mut new) = (None::<Range<usize>>, String::new());
        let (mut values, mut next) = (csv::Reader::new(text), self.area.y);
        let mut row = vec![Gid::EMPTY; self.area.width as usize];
        for y in self.area.rows().filter(|&y| may_differ(y)) {
            values.skip(y.abs_diff(next) as usize * row.len());
            next = y + 1;
            grid.read_row([self.area.x, y], &mut row);
            for gid in &row {
                if let Some((_, place)) = values.read().filter(|(old, _)| differ(*old, *gid)) {
                    let replaced = replaced.get_or_insert(place.start..place.start);
                    new.push_str(&source[replaced.end..place.start]);
                    new.push_str(itoa::Buffer::new().format(gid.0));
                    replaced.end = place.end;
                }
            }
        }
        (replaced.unwrap_or_default(), new)
    }

    fn splice_xml(self, element: &mut Element, grid: &TileGrid) {
        let mut tiles = element
            .nodes_mut()
            .iter_mut()
            .filter_map(|node| match node {
                Node::Element(tile) if tile.is("tile") => Some(tile),
                _ => None,
            });
        self.for_each_row(grid, |row| {
            for (new, tile) in row.iter().zip(&mut tiles) {
                let old = tile.attributes().id("gid").ok().flatten().unwrap_or(0);
                if differ(Gid(old), *new) {
                    tile.set("gid", new.0);
                }
            }
        });
    }
}

/// Whether two cells show different things. Flags on an empty cell show nothing.
pub(super) fn differ(a: Gid, b: Gid) -> bool {
    a != b && !(a.is_empty() && b.is_empty())
}

/// The text within `element`, as the file has it.
pub(super) fn source_of(element: &Element) -> Span {
    let source = element.nodes().iter().find_map(|node| match node {
        Node::Source(text) => Some(text.clone()),
        _ => None,
    });
    source.unwrap_or_else(|| String::new().into())
}
