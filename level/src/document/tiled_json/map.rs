//! Maps and templates, with their layers, cells and objects.

use super::Translator;
use super::members::Members;
use super::properties::Properties;
use crate::document::limits::{MAX_NESTING, exceeded};
use crate::json::{Flaw, Json};

const MAP_ORDER: &str = "version tiledversion class orientation renderorder compressionlevel width \
                         height tilewidth tileheight infinite";
const LAYER_ORDER: &str = "draworder color id name class x y width height visible locked opacity";
const OBJECT_ORDER: &str = "id template name type class gid x y width height rotation visible";

impl Translator {
    pub(super) fn map(&mut self, mut map: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut map);
        let [settings, tilesets, layers] =
            ["editorsettings", "tilesets", "layers"].map(|key| map.take(key));
        map.drop_defaults(&[("compressionlevel", "-1")]);
        self.open_with("map", map, MAP_ORDER)?;
        self.editor_settings(settings)?;
        self.properties(properties)?;
        self.each(tilesets, Self::tileset)?;
        self.each(layers, Self::layer)?;
        self.close()
    }

    pub(super) fn template(&mut self, mut template: Members) -> Result<(), Flaw> {
        let [tileset, object] = ["tileset", "object"].map(|key| template.take(key));
        self.open_with("template", template, "")?;
        tileset.map_or(Ok(()), |tileset| self.tileset(Members::of(tileset)?))?;
        object.map_or(Ok(()), |object| self.object(Members::of(object)?))?;
        self.close()
    }

    pub(super) fn editor_settings(&mut self, settings: Option<Json>) -> Result<(), Flaw> {
        let Some(settings) = settings else {
            return Ok(());
        };
        let members = Members::of(settings)?;
        self.open("editorsettings", settings)?;
        self.leaf("chunksize", members.get("chunksize"), "width")?;
        self.leaf("export", members.get("export"), "target")?;
        self.close()
    }

    fn layer(&mut self, mut layer: Members) -> Result<(), Flaw> {
        // Each level of nesting reads its text once more.
        if self.xml.depth() > MAX_NESTING + 1 {
            return Err((layer.whole).flaw(exceeded("the nesting of groups", MAX_NESTING)));
        }
        match layer.take_text("type")?.as_deref() {
            Some("tilelayer") => self.tile_layer(layer),
            Some("objectgroup") => self.object_layer(layer),
            Some("imagelayer") => {
                let image = Self::take_image(&mut layer);
                self.open_layer("imagelayer", layer)?;
                self.image(image)?;
                self.close()
            }
            Some("group") => {
                let layers = layer.take("layers");
                self.open_layer("group", layer)?;
                self.each(layers, Self::layer)?;
                self.close()
            }
            _ => Err((layer.whole)
                .flaw("a layer's `type` must be tilelayer, objectgroup, imagelayer or group")),
        }
    }

    fn open_layer(&mut self, name: &'static str, mut layer: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut layer);
        layer.drop_defaults(&[
            ("x", "0"),
            ("y", "0"),
            ("opacity", "1"),
            ("visible", "true"),
            ("draworder", "\"topdown\""),
            ("name", "\"\""),
        ]);
        self.open_with(name, layer, LAYER_ORDER)?;
        self.properties(properties)
    }

    fn tile_layer(&mut self, mut layer: Members) -> Result<(), Flaw> {
        let [data, chunks, encoding, compression] =
            ["data", "chunks", "encoding", "compression"].map(|key| layer.take(key));
        let [width, height] = ["width", "height"].map(|key| layer.get(key));
        let start = ["startx", "starty"].map(|key| layer.take(key));
        let whole = layer.whole;
        self.open_layer("layer", layer)?;
        self.open("data", data.or(chunks).unwrap_or(whole))?;
        let is_text = data.map_or(encoding.is_some(), Json::is_string);
        match encoding.filter(|_| is_text) {
            Some(encoding) => self.set("encoding", encoding)?,
            None => self.set_text("encoding", if is_text { "base64" } else { "csv" }, whole)?,
        }
        let compression = compression.filter(|name| is_text && name.text != "\"\"");
        compression.map_or(Ok(()), |name| self.set("compression", name))?;
        match (data, start, width.zip(height)) {
            // The first infinite maps kept one block of cells, which starts where it must.
            (Some(data), [Some(x), Some(y)], Some(size)) if [x.text, y.text] != ["0"; 2] => {
                self.open("chunk", data)?;
                let area = [("x", x), ("y", y), ("width", size.0), ("height", size.1)];
                (area.into_iter()).try_for_each(|(name, value)| self.set(name, value))?;
                self.cells(data, width)?;
                self.close()?;
            }
            (Some(data), ..) => self.cells(data, width)?,
            (None, ..) => self.each(chunks, Self::chunk)?,
        }
        self.close()?;
        self.close()
    }

    fn chunk(&mut self, mut chunk: Members) -> Result<(), Flaw> {
        let (data, width) = (chunk.take("data"), chunk.get("width"));
        self.open_with("chunk", chunk, "x y width")?;
        data.map_or(Ok(()), |data| self.cells(data, width))?;
        self.close()
    }

    /// Writes base64 as it is, and a list of numbers with a line for each row.
    fn cells(&mut self, data: Json, width: Option<Json>) -> Result<(), Flaw> {
        self.mark(data);
        if data.is_string() {
            let written = self.xml.content(&data.to_text()?);
            return written.map(drop).map_err(|fault| data.flaw(fault.cause));
        } else if !data.is_list() {
            return Err(data.flaw("a layer's `data` must be a list of numbers, or base64"));
        }
        let width = width.and_then(|width| width.text.parse::<usize>().ok());
        let width = width.filter(|width| *width > 0).unwrap_or(usize::MAX);
        let cells = data.text[1..data.text.len() - 1].split(',');
        let cells = cells.map(str::trim_ascii).filter(|cell| !cell.is_empty());
        for (index, cell) in cells.enumerate() {
            let number = cell.strip_suffix(".0").unwrap_or(cell);
            if number.parse::<u32>().is_err() {
                let cause = format!("a cell must be a whole number from 0 to {}", u32::MAX);
                return Err(data.part(cell).flaw(cause));
            }
            self.xml.cell(index, width, number);
        }
        self.xml.plain_content("\n");
        Ok(())
    }

    pub(super) fn object_layer(&mut self, mut layer: Members) -> Result<(), Flaw> {
        let objects = layer.take("objects");
        layer.take("type");
        self.open_layer("objectgroup", layer)?;
        self.each(objects, Self::object)?;
        self.close()
    }

    fn object(&mut self, mut object: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut object);
        let plain = ["ellipse", "capsule", "point"].map(|name| (name, object.take(name)));
        let lines = ["polygon", "polyline"].map(|name| (name, object.take(name)));
        let text = object.take("text");
        object.drop_defaults(&[("name", "\"\""), ("type", "\"\""), ("class", "\"\"")]);
        // With a template, whatever is written overrides it.
        if !object.has("template") {
            object.drop_defaults(&[
                ("width", "0"),
                ("height", "0"),
                ("rotation", "0"),
                ("opacity", "1"),
                ("visible", "true"),
            ]);
        }
        self.open_with("object", object, OBJECT_ORDER)?;
        self.properties(properties)?;
        for (name, flag) in plain {
            if let Some(flag) = flag.filter(|flag| flag.text == "true") {
                self.open(name, flag)?;
                self.close()?;
            }
        }
        for (name, points) in lines {
            points.map_or(Ok(()), |points| self.line(name, points))?;
        }
        text.map_or(Ok(()), |text| self.text(Members::of(text)?))?;
        self.close()
    }

    fn line(&mut self, name: &'static str, points: Json) -> Result<(), Flaw> {
        let mut spelled = String::new();
        points.each_item(|point| {
            let members = Members::of(point)?;
            let along = |axis| members.get(axis).map_or(Ok("0".into()), Json::to_text);
            spelled.extend([&along("x")?, ",", &along("y")?, " "]);
            Ok(())
        })?;
        self.open(name, points)?;
        self.set_text("points", spelled.trim_end(), points)?;
        self.close()
    }

    fn text(&mut self, mut text: Members) -> Result<(), Flaw> {
        let (words, whole) = (text.take_text("text")?, text.whole);
        self.open_with("text", text, "fontfamily pixelsize wrap color")?;
        let written = self.xml.content(&words.unwrap_or_default());
        written.map_err(|fault| whole.flaw(fault.cause))?;
        self.close()
    }
}
