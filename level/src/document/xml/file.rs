//! From a file's bytes to a tree, and back.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::element::ElementBody;
use super::escape::character_reference;
use super::fragments::{Fragment, Fragments};
use super::guard::{self, Tag};
use super::skeleton::Skeleton;
use super::{Element, Node, Span};
use crate::text::Encoding;
use crate::{Error, Place};

/// All of a file but its root element: what surrounds it, and the habits that new text follows.
#[derive(Clone, Debug)]
pub(crate) struct Envelope {
    encoding: Encoding,
    /// The file declares a legacy encoding, so only ASCII means the same to every reader.
    ascii_only: bool,
    prolog: Span,
    epilog: Span,
    line_end: &'static str,
    /// One step of indentation, or `None` if elements do not get lines of their own.
    indent: Option<Span>,
}

impl Default for Envelope {
    /// As Tiled writes files.
    fn default() -> Self {
        Self {
            encoding: Encoding::Utf8,
            ascii_only: false,
            prolog: String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n").into(),
            epilog: String::from("\n").into(),
            line_end: "\n",
            indent: Some(String::from(" ").into()),
        }
    }
}

impl Envelope {
    /// Reads the text of a file whose root element must be called `root_name`.
    pub fn parse(
        source: Span,
        encoding: Encoding,
        path: &Path,
        root_name: &str,
    ) -> Result<(Self, Element), Error> {
        guard::check(&source).map_err(|fault| fault.in_file(path))?;
        let skeleton = Skeleton::of(&source);
        let parsed = parse_xml(&skeleton.text).map_err(|error| {
            // Only the whole text has the right line and column.
            malformed(&parse_xml(&source).err().unwrap_or(error), &source, path)
        })?;
        let range = skeleton.range_of(parsed.root_element());
        let root = build(&source, &skeleton, parsed.root_element(), None);
        if !root.is(root_name) {
            let cause = format!(
                "this is not a TMX {root_name}: it starts with <{}>",
                root.name()
            );
            return Err(root.fault(cause).in_file(path));
        }
        let prolog = source.slice(0..range.start);
        let first_line = source.split_once('\n').map(|(line, _)| line);
        let envelope = Self {
            encoding,
            ascii_only: matches!(encoding, Encoding::Declared(_)) && source.is_ascii(),
            prolog,
            epilog: source.slice(range.end..source.len()),
            line_end: if first_line.is_some_and(|line| line.ends_with('\r')) {
                "\r\n"
            } else {
                "\n"
            },
            indent: indentation_step(&root),
        };
        Ok((envelope, root))
    }

    fn to_spans(&self, root: &Element) -> Vec<Span> {
        let mut text = Fragments::default();
        text.share(&self.prolog);
        self.write(root, "", &mut text);
        text.share(&self.epilog);
        text.finish()
    }

    pub fn to_text(&self, root: &Element) -> String {
        let spans = self.to_spans(root);
        Vec::from_iter(spans.iter().map(|span| &**span)).concat()
    }

    pub fn to_fragments(&self, root: &Element) -> Vec<Fragment> {
        if self.ascii_only || self.encoding != Encoding::Utf8 {
            return vec![Fragment::Bytes(self.to_bytes(root))];
        }
        self.to_spans(root)
            .into_iter()
            .map(Fragment::Text)
            .collect()
    }

    pub fn to_bytes(&self, root: &Element) -> Vec<u8> {
        let mut text = self.to_text(root);
        if self.ascii_only && !text.is_ascii() {
            let spell = |c: char| {
                if c.is_ascii() {
                    c.into()
                } else {
                    character_reference(c)
                }
            };
            text = text.chars().map(spell).collect();
        }
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            other => other.encode(&text),
        }
    }

    /// Writes `element`, which stands on a line indented by `indent`.
    fn write(&self, element: &Element, indent: &str, out: &mut Fragments) {
        let Some(body) = &element.body else {
            return out.push_str(&element.tag);
        };
        match element.tag.strip_suffix("/>") {
            Some(open) => out.extend([open.trim_ascii_end(), ">"]),
            None => out.push_str(&element.tag),
        }
        let deeper = [indent, self.indent.as_deref().unwrap_or("")].concat();
        let mut inner: &str = &deeper;
        for node in &body.nodes {
            match node {
                Node::Element(child) => {
                    match &child.lead {
                        Some(lead) => {
                            out.push_str(lead);
                            inner = lead.rsplit_once('\n').map_or(inner, |(_, indent)| indent);
                        }
                        None => self.start_line(inner, out),
                    }
                    self.write(child, inner, out);
                }
                Node::Text(text) if self.line_end != "\n" => {
                    out.push_str(&text.replace('\n', self.line_end));
                }
                Node::Source(text) | Node::Text(text) => out.share(text),
                Node::Slot(_) => {}
            }
        }
        let ends_in_new_child =
            matches!(body.nodes.last(), Some(Node::Element(last)) if last.lead.is_none());
        match &body.end {
            Some(end) if !(ends_in_new_child && end.starts_with('<')) => out.push_str(end),
            _ => {
                self.start_line(indent, out);
                out.extend(["</", element.name(), ">"]);
            }
        }
    }

    fn start_line(&self, indent: &str, out: &mut Fragments) {
        if self.indent.is_some() {
            out.extend([self.line_end, indent]);
        }
    }
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, roxmltree::Error> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(text, options)
}

fn build(
    source: &Span,
    skeleton: &Skeleton<'_>,
    parsed: roxmltree::Node<'_, '_>,
    lead: Option<Span>,
) -> Element {
    let Range { start, end } = skeleton.range_of(parsed);
    let mut cursor = start + Tag::at_start_of(&source[start..end]).length;
    let tag = source.slice(start..cursor);
    if cursor == end {
        return Element {
            lead,
            tag,
            body: None,
        };
    }
    // Keeps what stands in a gap, and gives the offset of the white space that ends it.
    let keep = |gap: Range<usize>, nodes: &mut Vec<Node>| {
        let text_end = gap.start + source[gap.clone()].trim_ascii_end().len();
        if text_end > gap.start {
            nodes.push(Node::Source(source.slice(gap.start..text_end)));
        }
        text_end
    };
    let children = parsed.children().filter(roxmltree::Node::is_element);
    let mut nodes = Vec::with_capacity(children.clone().count());
    for child in children {
        let range = skeleton.range_of(child);
        let lead = source.slice(keep(cursor..range.start, &mut nodes)..range.start);
        nodes.push(Node::Element(build(source, skeleton, child, Some(lead))));
        cursor = range.end;
    }
    let end_tag = source[..end].rfind('<').unwrap_or(cursor);
    let end = Some(source.slice(keep(cursor..end_tag, &mut nodes)..end));
    Element {
        lead,
        tag,
        body: Some(Arc::new(ElementBody { nodes, end })),
    }
}

fn indentation_step(root: &Element) -> Option<Span> {
    let Some(lead) = root.children().next().and_then(|first| first.lead.as_ref()) else {
        return Envelope::default().indent;
    };
    Some(lead.slice(lead.rfind('\n')? + 1..lead.len()))
}

fn malformed(error: &roxmltree::Error, text: &str, path: &Path) -> Error {
    use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
    let position = error.pos();
    let mut place = Place {
        line: position.row as usize,
        column: Some(position.col as usize),
    };
    let rest = text
        .lines()
        .skip(place.line.saturating_sub(1))
        .find(|line| line.starts_with("<<<<<<<"));
    let cause = if matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
        place = Place::of_offset(text, text.len());
        "the XML ends too early: the file is truncated".to_owned()
    } else if rest.is_some() {
        "malformed XML: the file has an unresolved merge conflict".to_owned()
    } else {
        format!(
            "malformed XML: {}",
            error.to_string().replace(&format!(" at {position}"), "")
        )
    };
    Error::new(path, cause).at(place)
}
