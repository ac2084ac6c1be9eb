//! What a new level takes from the one on show, so that it belongs to the same game.

use std::path::Path;

use jumpline_level::document::{LayerKind, reference};
use jumpline_level::edit::{LayerFields, LayerRef, MapEdit, MapFields, NewLayer};
use jumpline_level::level::{Level, ResolvedLayer};

const BACKDROP: &str = "Backdrop";

/// The edits that give a new map at `path` the tilesets of `model`.
pub(super) fn tilesets(model: &Level, path: &Path) -> Vec<MapEdit> {
    let files = model
        .tilesets()
        .iter()
        .filter_map(|slot| slot.tileset.path());
    let link = |file| MapEdit::AddTileset {
        source: reference(path, file),
    };
    files.filter(|file| file.is_file()).map(link).collect()
}

/// The edits that give it the colour and the backdrop of `model`, and its tile layers, empty.
pub(super) fn scenery(model: &Level, path: &Path) -> Vec<MapEdit> {
    let header = model.map().header();
    let fields = MapFields {
        background: Some(header.background),
        parallax_origin: Some(header.parallax_origin),
        ..MapFields::default()
    };
    let add = |kind, parent, index, fields| MapEdit::AddLayer {
        kind,
        parent,
        index,
        fields,
    };
    let mut edits = vec![MapEdit::SetMap { fields }];
    let shown = || model.layers().iter().filter(|layer| layer.visible);
    // Each goes behind all that is there, so the frontmost comes first.
    for layer in shown().rev().filter(|layer| layer.tiles().is_some()) {
        edits.push(add(NewLayer::Tiles, None, Some(0), looks_of(layer, path)));
    }
    let is_picture = |layer: &&ResolvedLayer| {
        matches!(
            layer.source().kind,
            LayerKind::Image(_) | LayerKind::Group(_)
        )
    };
    let backdrop = shown()
        .take_while(is_picture)
        .filter(|it| it.image.is_some());
    for (count, layer) in backdrop.enumerate() {
        if count == 0 {
            let group = LayerFields {
                name: Some(BACKDROP.into()),
                locked: Some(true),
                ..LayerFields::default()
            };
            edits.push(add(NewLayer::Group, None, Some(0), group));
        }
        let parent = Some(LayerRef::Name(BACKDROP.into()));
        edits.push(add(NewLayer::Image, parent, None, looks_of(layer, path)));
    }
    edits
}

/// A layer's own look together with that of its groups.
fn looks_of(layer: &ResolvedLayer, path: &Path) -> LayerFields {
    let source = layer.source();
    LayerFields {
        name: Some(source.name.clone()),
        class: Some(source.class.clone()),
        opacity: Some(layer.opacity),
        tint: Some(source.tint),
        offset: Some(layer.offset),
        parallax: Some(layer.parallax),
        image: (layer.image.as_ref()).map(|image| reference(path, image.path())),
        repeat: match &source.kind {
            LayerKind::Image(image) => Some(image.repeat),
            _ => None,
        },
        ..LayerFields::default()
    }
}
