//! Every change that can be made to a map.

use std::sync::Arc;

use super::{
    Created, Documents, LayerFields, LayerRef, NewLayer, NewTileset, ObjectFields, ObjectRef,
    Owner, Stacking, TilesetEdit, automap, fitting, layers, map_tilesets, objects, parallax, paste,
    properties, recutting, resize, tiles,
};
use crate::Error;
use crate::automap::{Rules, Scope};
use crate::document::xml::Fault;
use crate::document::{CellRect, Color, Gid, Map, Properties, Property, RenderOrder, Value};
use crate::files::Memory;
use crate::vocabulary::Definition;

/// One change to a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum MapEdit {
    /// Adds an object in front of all in `layer`. With no layer, it goes on the frontmost plain
    /// object layer, which is made if need be.
    AddObject {
        layer: Option<LayerRef>,
        fields: ObjectFields,
        properties: Properties,
    },
    /// Changes an object's attributes or its shape.
    SetObject {
        object: ObjectRef,
        fields: ObjectFields,
    },
    /// Moves an object by so many pixels.
    MoveObject { object: ObjectRef, dx: f64, dy: f64 },
    /// Removes an object.
    RemoveObject { object: ObjectRef },
    /// Changes an object's place in its layer's stacking order.
    RestackObject { object: ObjectRef, to: Stacking },
    /// Puts an object in front of all in another layer. It keeps its key and its place in the world.
    MoveObjectToLayer { object: ObjectRef, layer: LayerRef },
    /// Adds the objects of [`Map::copy_objects`], moved by so many pixels. They get new ids, and
    /// their references, paths and gids are translated. Tilesets that they need are added.
    PasteObjects {
        layer: Option<LayerRef>,
        tmx: String,
        dx: f64,
        dy: f64,
    },
    /// Adds those tilesets of [`Map::copy_tilesets`] that the map lacks, and gives the `gids` of that
    /// other map as this one numbers them, in [`Created::tiles`].
    PasteTiles { tmx: String, gids: Vec<Gid> },
    /// Adds a property, or replaces the one of that name in any letter case.
    SetProperty { owner: Owner, property: Property },
    /// Removes a property, if there is one.
    RemoveProperty { owner: Owner, name: String },
    /// Renames a property.
    RenameProperty {
        owner: Owner,
        name: String,
        to: String,
    },
    /// Adds an empty layer at `index` in the group `parent`, or in front of all in it.
    AddLayer {
        kind: NewLayer,
        parent: Option<LayerRef>,
        index: Option<usize>,
        fields: LayerFields,
    },
    /// Changes a layer's attributes.
    SetLayer {
        layer: LayerRef,
        fields: LayerFields,
    },
    /// Moves a layer so that it ends up at `index` in the group `parent`, or at the top level.
    MoveLayer {
        layer: LayerRef,
        parent: Option<LayerRef>,
        index: usize,
    },
    /// Adds a copy of a layer and all it holds, just in front of it.
    DuplicateLayer { layer: LayerRef },
    /// Removes a layer and all it holds.
    RemoveLayer { layer: LayerRef },
    /// Paints cells, which must be within the layer.
    SetTiles {
        layer: LayerRef,
        cells: Vec<([i32; 2], Gid)>,
    },
    /// Paints a rectangle, which must be within the layer.
    FillTiles {
        layer: LayerRef,
        area: CellRect,
        gid: Gid,
    },
    /// Applies automapping rules. Layers and tilesets that their results need are added.
    Automap { rules: Rules, scope: Scope },
    /// Changes the map's attributes.
    SetMap { fields: MapFields },
    /// Adds so many cells on each side, or cuts them if negative. The contents stay together.
    ResizeMap {
        left: i32,
        top: i32,
        right: i32,
        bottom: i32,
    },
    /// Makes the map use the `.tsx` at `source`, from the map's folder, unless it does already.
    AddTileset { source: String },
    /// Adds a tileset that lives in the map itself.
    EmbedTileset { tileset: NewTileset },
    /// Removes a tileset, with the cells and tile objects that use it.
    RemoveTileset { index: usize },
    /// Gives a gid to the tiles that resized images have gained. Cells and tile objects are
    /// renumbered, so that none changes its look.
    FitTilesets,
    /// Embeds a copy of a tileset that has the columns which its image has gained.
    WidenTileset { index: usize },
    /// Follows a [`TilesetEdit::Recut`] of the tileset at `index`: cells and tile objects keep
    /// their tile's column and row, and are removed if the tileset no longer has that place.
    FollowRecut {
        index: usize,
        to: NewTileset,
        old_columns: u32,
    },
    /// Changes an embedded tileset.
    EditTileset { index: usize, edit: TilesetEdit },
}

/// Attributes to give a map. `None` leaves one as it is.
///
/// Build one with `..Default::default()`, since later releases may add fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapFields {
    /// Its class.
    pub class: Option<String>,
    /// The width of a cell in pixels.
    pub tile_width: Option<u32>,
    /// The height of a cell in pixels.
    pub tile_height: Option<u32>,
    /// The colour behind all layers, or `Some(None)` for none.
    pub background: Option<Option<Color>>,
    /// The order in which cells are drawn.
    pub render_order: Option<RenderOrder>,
    /// The point at which the view's centre sees all layers unshifted. It is not written, but
    /// folded into the offsets of the layers that the map has now.
    pub parallax_origin: Option<[f64; 2]>,
    /// Whether tiles may be anywhere. A map that is made finite grows to hold all its tiles.
    pub infinite: Option<bool>,
}

impl Map {
    /// The map after one edit. No other file is consulted: [`Documents::apply`] does that.
    pub fn apply(&self, edit: &MapEdit) -> Result<Self, Error> {
        let (mut map, nothing) = (self.clone(), Documents::new(Arc::new(Memory::default())));
        let applied = edit.apply(&mut map, &nothing, &mut Created::default());
        applied
            .map(|()| map)
            .map_err(|fault| Error::new(self.path(), fault.cause))
    }
}

impl MapEdit {
    /// Gives `owner` the property of the table that is `defined` so, or with no value removes it.
    pub fn property(
        owner: impl Into<Owner>,
        defined: &Definition,
        value: Option<impl Into<Value>>,
    ) -> Self {
        let owner = owner.into();
        match value.map(|value| defined.with(value)) {
            Some(property) => Self::SetProperty { owner, property },
            None => Self::RemoveProperty {
                owner,
                name: defined.name.into(),
            },
        }
    }

    /// On a fault, `map` may be half changed and must be dropped.
    pub(super) fn apply(
        &self,
        map: &mut Map,
        documents: &Documents,
        created: &mut Created,
    ) -> Result<(), Fault> {
        layers::complete_offsets(map)?;
        match self {
            Self::AddObject {
                layer,
                fields,
                properties,
            } => {
                let layer = objects::target_layer(map, layer.as_ref(), created)?;
                let key = objects::add(map, layer, fields, properties)?;
                created.objects.push(key);
                objects::settle_instance(map, documents, key, fields)
            }
            Self::SetObject { object, fields } => {
                let key = object.find(map)?;
                objects::set(map, key, fields)?;
                objects::settle_instance(map, documents, key, fields)
            }
            Self::MoveObject { object, dx, dy } => {
                objects::shift(map, object.find(map)?, [*dx, *dy])
            }
            Self::RemoveObject { object } => map.detach_object(object.find(map)?).map(drop),
            Self::RestackObject { object, to } => objects::restack(map, object.find(map)?, *to),
            Self::MoveObjectToLayer { object, layer } => {
                let layer = objects::target_layer(map, Some(layer), created)?;
                objects::move_to_layer(map, object.find(map)?, layer)
            }
            Self::PasteObjects { layer, tmx, dx, dy } => {
                let layer = objects::target_layer(map, layer.as_ref(), created)?;
                created
                    .objects
                    .extend(paste::paste(map, documents, layer, tmx, [*dx, *dy])?);
                Ok(())
            }
            Self::PasteTiles { tmx, gids } => {
                (created.tiles).extend(paste::paste_tiles(map, documents, tmx, gids)?);
                Ok(())
            }
            Self::SetProperty { owner, property } => {
                owner.update(map, |owner| properties::set(owner, property))
            }
            Self::RemoveProperty { owner, name } => {
                owner.update(map, |owner| properties::remove(owner, name))
            }
            Self::RenameProperty { owner, name, to } => {
                owner.update(map, |owner| properties::rename(owner, name, to))
            }
            Self::AddLayer {
                kind,
                parent,
                index,
                fields,
            } => {
                let parent = parent.as_ref().map(|parent| parent.find(map)).transpose()?;
                let key = layers::add(map, *kind, parent, *index, fields)?;
                created.layers.push(key);
                layers::measure_image(map, documents, key, fields)
            }
            Self::SetLayer { layer, fields } => {
                let key = layer.find(map)?;
                layers::set(map, key, fields)?;
                layers::measure_image(map, documents, key, fields)
            }
            Self::MoveLayer {
                layer,
                parent,
                index,
            } => {
                let parent = parent.as_ref().map(|parent| parent.find(map)).transpose()?;
                layers::reorder(map, layer.find(map)?, parent, *index)
            }
            Self::DuplicateLayer { layer } => layers::duplicate(map, layer.find(map)?, created),
            Self::RemoveLayer { layer } => layers::remove(map, layer.find(map)?),
            Self::SetTiles { layer, cells } => tiles::paint(map, layer, cells.iter().copied()),
            Self::FillTiles { layer, area, gid } => tiles::fill(map, layer, *area, *gid),
            Self::Automap { rules, scope } => automap::apply(map, documents, rules, scope, created),
            Self::SetMap { fields } => fields.apply(map),
            Self::ResizeMap {
                left,
                top,
                right,
                bottom,
            } => resize::resize(map, [*left, *top], [*right, *bottom]),
            Self::AddTileset { source } => map_tilesets::link(map, documents, source),
            Self::EmbedTileset { tileset } => {
                map_tilesets::push(map, documents, tileset.element()?).map(drop)
            }
            Self::RemoveTileset { index } => map_tilesets::remove(map, *index),
            Self::FitTilesets => fitting::fit(map, documents),
            Self::WidenTileset { index } => fitting::widen(map, documents, *index),
            Self::FollowRecut {
                index,
                to,
                old_columns,
            } => recutting::follow(map, *index, to, *old_columns),
            Self::EditTileset { index, edit } => map_tilesets::edit_embedded(map, *index, edit),
        }
    }
}

impl MapFields {
    fn apply(&self, map: &mut Map) -> Result<(), Fault> {
        map.update_root(|root| {
            for (name, size) in [
                ("tilewidth", self.tile_width),
                ("tileheight", self.tile_height),
            ] {
                size.into_iter().for_each(|size| root.set(name, size));
            }
            let mut setter = root.setter();
            setter.word("renderorder", self.render_order.map(RenderOrder::name), "");
            setter.color("backgroundcolor", self.background);
            setter.class("class", self.class.as_deref())
        })?;
        if let Some(origin) = self.parallax_origin {
            parallax::fold_origin(map, origin)?;
        }
        match self.infinite {
            Some(infinite) if infinite != map.header().infinite => {
                resize::set_infinite(map, infinite)
            }
            _ => Ok(()),
        }
    }
}
