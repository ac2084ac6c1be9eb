//! A new level in the making, and what it takes from another so that it belongs to the same game.

use std::path::PathBuf;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::{LayerKey, LayerKind, Map, Properties, Shape, Value, reference};
use jumpline_level::edit::{
    Documents, Edit, LayerFields, MapEdit, MapFields, NewLayer, ObjectFields,
};
use jumpline_level::files::Disk;
use jumpline_level::level::{Level, ResolvedLayer};

/// Adds an object whose left, top, width and height are in tiles. With no width, it is a point.
pub(super) fn block(class: &str, area: [f64; 4], tile_size: [u32; 2]) -> MapEdit {
    let ([x, y, width, height], [across, down]) = (area, tile_size.map(f64::from));
    MapEdit::AddObject {
        layer: None,
        fields: ObjectFields {
            class: Some(class.into()),
            x: Some(x * across),
            y: Some(y * down),
            width: Some(width * across),
            height: Some(height * down),
            shape: (width == 0.0).then_some(Shape::Point),
            ..ObjectFields::default()
        },
        properties: Properties::default(),
    }
}

pub(super) struct LevelBuilder {
    documents: Documents,
    path: PathBuf,
}

impl LevelBuilder {
    pub fn new(map: Map) -> Self {
        let path = map.path().to_owned();
        let mut documents = Documents::new(Arc::new(Disk));
        documents.insert_unsaved(map);
        Self { documents, path }
    }

    /// Gives the layer that the edit added, if any.
    pub fn apply(&mut self, edit: MapEdit) -> Result<Option<LayerKey>, Error> {
        let created = self.documents.apply(&[Edit::new(&self.path, edit)])?;
        Ok(created.layers.first().copied())
    }

    pub fn finish(mut self) -> Result<Map, Error> {
        self.documents.open_map(&self.path).cloned()
    }

    /// Takes the tilesets of `model`. On a grid of another size, only those that fit it will do.
    pub fn take_tilesets(&mut self, model: &Level, tile_size: [u32; 2]) -> Result<(), Error> {
        let is_same_grid = model.tile_size() == tile_size.map(f64::from);
        let tilesets = model.tilesets().iter().map(|slot| &slot.tileset);
        let fitting = tilesets.filter(|tileset| is_same_grid || tileset.tile_size() == tile_size);
        let files = fitting.filter_map(|tileset| tileset.path());
        for file in files.filter(|file| file.is_file()) {
            let source = reference(&self.path, file);
            self.apply(MapEdit::AddTileset { source })?;
        }
        Ok(())
    }

    /// Takes the colour and the backdrop of `model`, and its tile layers, empty.
    pub fn take_scenery(&mut self, model: &Level) -> Result<(), Error> {
        // Each goes behind all that is there, so the frontmost comes first.
        let shown = Vec::from_iter(model.layers().iter().filter(|layer| layer.visible));
        for layer in shown.iter().rev().filter(|layer| layer.tiles().is_some()) {
            self.add_like(layer, NewLayer::Tiles, None)?;
        }
        let is_picture = |kind: &_| matches!(kind, LayerKind::Image(_) | LayerKind::Group(_));
        let backdrop = shown.iter().take_while(|it| is_picture(&it.source().kind));
        let backdrop = Vec::from_iter(backdrop.filter(|layer| layer.image.is_some()));
        if !backdrop.is_empty() {
            let fields = LayerFields {
                name: Some("Backdrop".into()),
                locked: Some(true),
                ..LayerFields::default()
            };
            let group = self.add_behind(NewLayer::Group, None, fields)?;
            for layer in backdrop.iter().rev() {
                self.add_like(layer, NewLayer::Image, group)?;
            }
        }
        // Last, since the origin goes into the offsets of the layers.
        let header = model.map().header();
        let fields = MapFields {
            background: Some(header.background),
            parallax_origin: Some(header.parallax_origin),
            ..MapFields::default()
        };
        self.apply(MapEdit::SetMap { fields })?;
        Ok(())
    }

    fn add_behind(
        &mut self,
        kind: NewLayer,
        parent: Option<LayerKey>,
        fields: LayerFields,
    ) -> Result<Option<LayerKey>, Error> {
        self.apply(MapEdit::AddLayer {
            kind,
            parent: parent.map(Into::into),
            index: Some(0),
            fields,
        })
    }

    /// Adds a layer with the look of `model` and its groups, and with its role.
    fn add_like(
        &mut self,
        model: &ResolvedLayer,
        kind: NewLayer,
        parent: Option<LayerKey>,
    ) -> Result<(), Error> {
        let source = model.source();
        let fields = LayerFields {
            name: Some(source.name.clone()),
            class: Some(source.class.clone()),
            opacity: Some(model.opacity),
            tint: Some(source.tint),
            offset: Some(model.offset),
            parallax: Some(model.parallax),
            image: (model.image.as_ref()).map(|image| reference(&self.path, image.path())),
            repeat: match &source.kind {
                LayerKind::Image(image) => Some(image.repeat),
                _ => None,
            },
            ..LayerFields::default()
        };
        let Some(layer) = self.add_behind(kind, parent, fields)? else {
            return Ok(());
        };
        for property in &source.properties {
            // Files and objects would mean something else in another map.
            if matches!(property.value, Value::Bool(_) | Value::String(_)) {
                let (owner, property) = (layer.into(), property.clone());
                self.apply(MapEdit::SetProperty { owner, property })?;
            }
        }
        Ok(())
    }
}
