//! Tiled's JSON, translated to the XML that Tiled would write for the same map, tileset or template.
//!
//! So there is one reader, with one set of limits, and both formats mean the same by construction.

mod map;
mod members;
mod properties;
mod tileset;

use std::path::Path;

use super::limits::{MAX_ATTRIBUTES, MAX_DEPTH, MAX_OBJECTS, MAX_TAGS, exceeded};
use super::xml::{Origin, Span, Writer};
use crate::Error;
use crate::json::{Flaw, Json};
use members::Members;

/// Why an LDtk file cannot be read as one of Tiled's.
pub(super) const IS_LDTK: &str =
    "it is from LDtk; make a game of its project with `jumpline import` or File > Import";

/// The XML for `text`, which must be a `root_name`. Its faults point into `text`.
pub(super) fn translate(text: String, path: &Path, root_name: &str) -> Result<Span, Error> {
    let mut translator = Translator {
        xml: Writer::new(),
        marks: Vec::new(),
        tags: 0,
        objects: 0,
    };
    (translator.root(Json::root(&text, path)?, root_name))
        .map_err(|flaw| flaw.in_file(&text, path))?;
    let Translator { xml, marks, .. } = translator;
    Ok(Span::new(xml.finish(), Some(Origin { text, marks })))
}

struct Translator {
    xml: Writer,
    /// One for each tag and attribute.
    marks: Vec<[u32; 2]>,
    tags: usize,
    objects: usize,
}

impl Translator {
    fn root(&mut self, root: Json, wanted: &str) -> Result<(), Flaw> {
        let refuse = |why: &str| Err(root.flaw(format!("this is not a Tiled {wanted}: {why}")));
        if !root.is_object() {
            return refuse("it is not a JSON object");
        }
        let mut members = Members::of(root)?;
        if members.has("defs") || members.has("layerInstances") {
            return refuse(IS_LDTK);
        }
        // Files from before Tiled 1.0, and from other writers, do not say what they are.
        let telling = match wanted {
            "map" => "layers",
            "template" => "object",
            _ => "tilewidth",
        };
        match members.take_text("type")?.filter(|own| !own.is_empty()) {
            Some(own) if own != wanted => refuse(&format!("its type is \"{own:.40}\"")),
            None if wanted == "tileset" && members.has("layers") => refuse("it is a map"),
            None if !members.has(telling) => refuse(&format!("it has no `{telling}`")),
            _ if wanted == "map" => self.map(members),
            _ if wanted == "template" => self.template(members),
            _ => self.tileset(members),
        }
    }

    /// Notes that what is written next comes from `source`.
    fn mark(&mut self, source: Json) {
        (self.marks).push([self.xml.offset(), source.offset].map(|offset| offset as u32));
    }

    /// Opens an element. The limits are the XML reader's, met here before their memory is spent.
    fn open(&mut self, name: &'static str, source: Json) -> Result<(), Flaw> {
        self.tags += 1;
        self.objects += usize::from(name == "object");
        let counts = [
            ("the number of objects", self.objects, MAX_OBJECTS),
            ("the number of elements", self.tags, MAX_TAGS),
            (
                "the number of values",
                self.marks.len() - (self.tags - 1),
                MAX_ATTRIBUTES,
            ),
            ("the nesting of elements", self.xml.depth(), MAX_DEPTH),
        ];
        if let Some((what, _, limit)) = counts.iter().find(|(_, count, limit)| count > limit) {
            return Err(source.flaw(exceeded(what, limit)));
        }
        self.mark(source);
        self.xml.open(name);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Flaw> {
        self.xml.close();
        Ok(())
    }

    fn set_text(&mut self, name: &str, text: &str, source: Json) -> Result<(), Flaw> {
        self.mark(source);
        let written = self.xml.set_text(name, text);
        written.map(drop).map_err(|fault| source.flaw(fault.cause))
    }

    fn set(&mut self, name: &str, value: Json) -> Result<(), Flaw> {
        match value.text {
            "true" => self.set_text(name, "1", value),
            "false" => self.set_text(name, "0", value),
            _ => self.set_text(name, &value.to_text()?, value),
        }
    }

    /// Opens an element whose attributes are all that is left of `members`, so that even what
    /// means nothing to Tiled is kept. Those in `order` come first.
    fn open_with(&mut self, name: &'static str, members: Members, order: &str) -> Result<(), Flaw> {
        self.open(name, members.whole)?;
        (members.into_attributes(order)).try_for_each(|(name, value)| self.set(&name, value))
    }

    /// An element with no children, if there is an object to make it of.
    fn leaf(&mut self, name: &'static str, object: Option<Json>, order: &str) -> Result<(), Flaw> {
        let Some(object) = object else { return Ok(()) };
        self.open_with(name, Members::of(object)?, order)?;
        self.close()
    }

    /// Translates each object of a list, if there is one.
    fn each<'a>(
        &mut self,
        list: Option<Json<'a>>,
        mut translate: impl FnMut(&mut Self, Members<'a>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        list.map_or(Ok(()), |list| {
            list.each_item(|item| translate(self, Members::of(item)?))
        })
    }

    /// As [`each`](Self::each), within an element that an empty list does not get.
    fn each_within<'a>(
        &mut self,
        name: &'static str,
        list: Option<Json<'a>>,
        translate: impl FnMut(&mut Self, Members<'a>) -> Result<(), Flaw>,
    ) -> Result<(), Flaw> {
        let Some(list) = list.filter(|list| !members::is_empty(*list)) else {
            return Ok(());
        };
        self.open(name, list)?;
        self.each(Some(list), translate)?;
        self.close()
    }
}
