//! Tilesets, with their tiles and terrains.

use std::collections::BTreeMap;

use super::Translator;
use super::members::{Members, is_empty};
use super::properties::{Properties, by_key};
use crate::json::{Flaw, Json};

const TILESET_ORDER: &str = "firstgid source version tiledversion name class tilewidth tileheight \
                             spacing margin tilecount columns";

/// The elements within a tileset that have only attributes, and the order of those.
const LEAVES: [(&str, &str); 3] = [
    ("tileoffset", "x"),
    ("grid", "orientation width"),
    ("transformations", "hflip vflip rotate"),
];

impl Translator {
    pub(super) fn tileset(&mut self, mut tileset: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut tileset);
        let image = Self::take_image(&mut tileset);
        let leaves = LEAVES.map(|(name, order)| (name, tileset.take(name), order));
        let [settings, terrains, tiles, wang_sets] =
            ["editorsettings", "terrains", "tiles", "wangsets"].map(|key| tileset.take(key));
        let of_tiles = Properties {
            values: tileset.take("tileproperties"),
            types: tileset.take("tilepropertytypes"),
        };
        tileset.take("type");
        tileset.drop_defaults(&[("margin", "0"), ("spacing", "0")]);
        self.open_with("tileset", tileset, TILESET_ORDER)?;
        self.editor_settings(settings)?;
        for (name, leaf, order) in leaves {
            self.leaf(name, leaf, order)?;
        }
        self.properties(properties)?;
        self.image(image)?;
        self.each_within("terraintypes", terrains, |this, terrain| {
            this.with_properties("terrain", terrain)
        })?;
        match tiles.filter(|tiles| !is_empty(*tiles)) {
            Some(tiles) if tiles.is_list() => self.each(Some(tiles), Self::tile)?,
            by_id => self.tiles_by_id(by_id, of_tiles)?,
        }
        self.each_within("wangsets", wang_sets, Self::wang_set)?;
        self.close()
    }

    /// The members of `owner` that TMX keeps in an element of their own.
    pub(super) fn take_image<'a>(owner: &mut Members<'a>) -> Members<'a> {
        owner.take_as(&[
            ("image", "source"),
            ("transparentcolor", "trans"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
        ])
    }

    pub(super) fn image(&mut self, mut image: Members) -> Result<(), Flaw> {
        image.drop_defaults(&[("source", "\"\"")]);
        if !image.has("source") {
            return Ok(());
        }
        self.open_with("image", image, "")?;
        self.close()
    }

    fn with_properties(&mut self, name: &'static str, mut owner: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut owner);
        self.open_with(name, owner, "name class color tile")?;
        self.properties(properties)?;
        self.close()
    }

    fn tile(&mut self, mut tile: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut tile);
        self.open("tile", tile.whole)?;
        self.finish_tile(tile, properties)
    }

    /// Before Tiled 1.2, tiles and their properties were in objects whose keys are the tiles' ids.
    fn tiles_by_id(&mut self, tiles: Option<Json>, properties: Properties) -> Result<(), Flaw> {
        let (tiles, values) = (by_key(tiles)?, by_key(properties.values)?);
        let types = by_key(properties.types)?;
        let ids = values.iter().chain(&tiles);
        let in_order = BTreeMap::from_iter(ids.map(|(id, source)| ((id.len(), id), *source)));
        for ((_, id), source) in in_order {
            let nothing = Json {
                text: "{}",
                ..source
            };
            let mut tile = Members::of(tiles.get(id).copied().unwrap_or(nothing))?;
            tile.take("id");
            let own = Properties::take_from(&mut tile);
            let properties = Properties {
                values: values.get(id).copied().or(own.values),
                types: types.get(id).copied().or(own.types),
            };
            self.open("tile", source)?;
            self.set_text("id", id, source)?;
            self.finish_tile(tile, properties)?;
        }
        Ok(())
    }

    fn finish_tile(&mut self, mut tile: Members, properties: Properties) -> Result<(), Flaw> {
        let image = Self::take_image(&mut tile);
        let [corners, shapes, frames] =
            ["terrain", "objectgroup", "animation"].map(|key| tile.take(key));
        let mut attributes = tile.into_attributes("id type class x y width height");
        attributes.try_for_each(|(name, value)| self.set(&name, value))?;
        if let Some(corners) = corners {
            self.set_text("terrain", &joined(corners).replace("-1", ""), corners)?;
        }
        self.properties(properties)?;
        self.image(image)?;
        shapes.map_or(Ok(()), |shapes| self.object_layer(Members::of(shapes)?))?;
        self.each_within("animation", frames, |this, frame| {
            this.open_with("frame", frame, "tileid")?;
            this.close()
        })?;
        self.close()
    }

    fn wang_set(&mut self, mut set: Members) -> Result<(), Flaw> {
        let properties = Properties::take_from(&mut set);
        let tiles = set.take("wangtiles");
        let colors = [
            ("wangcolor", set.take("colors")),
            ("wangedgecolor", set.take("edgecolors")),
            ("wangcornercolor", set.take("cornercolors")),
        ];
        self.open_with("wangset", set, "name class type")?;
        for (name, colors) in colors {
            self.each(colors, |this, color| this.with_properties(name, color))?;
        }
        self.each(tiles, |this, mut tile| {
            let sides = tile.take("wangid");
            this.open_with("wangtile", tile, "tileid")?;
            sides.map_or(Ok(()), |sides| {
                this.set_text("wangid", &joined(sides), sides)
            })?;
            this.close()
        })?;
        self.properties(properties)?;
        self.close()
    }
}

/// A list of numbers, with only commas between them.
fn joined(list: Json) -> String {
    let pieces = list.text.trim_matches(['[', ']']).split_ascii_whitespace();
    pieces.collect()
}
