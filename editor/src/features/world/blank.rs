//! An empty map that belongs with another.

use std::path::Path;

use jumpline_level::Error;
use jumpline_level::document::{Gid, LayerKind, Map};
use jumpline_level::edit::{Document, Documents, Edit, MapEdit, MapFields, Owner};
use jumpline_level::level::Level;
use jumpline_level::vocabulary::JUMPLINE;

/// A map for `path` of `size` cells, with the tile size, tilesets, layers, backdrop and mark of
/// `model`. Its gids mean what they do there.
pub(super) fn like(model: &Level, path: &Path, size: [u32; 2]) -> Result<Map, Error> {
    let mut documents = Documents::new(model.files().clone());
    documents.insert_unsaved(Document::from(model.map().clone()).moved_to(path)?);
    let mut apply = |edits: fn(&Map, [u32; 2]) -> Vec<MapEdit>| {
        let edits = edits(documents.open_map(path)?, size).into_iter();
        documents.apply(&Vec::from_iter(edits.map(|edit| Edit::new(path, edit))))?;
        Ok::<_, Error>(())
    };
    apply(|map, _| emptying(map))?;
    apply(|map, [width, height]| {
        vec![MapEdit::ResizeMap {
            left: 0,
            top: 0,
            right: width as i32 - map.header().width as i32,
            bottom: height as i32 - map.header().height as i32,
        }]
    })?;
    documents.open_map(path).cloned()
}

fn emptying(map: &Map) -> Vec<MapEdit> {
    let objects = map.objects().map(|it| MapEdit::RemoveObject {
        object: it.key.into(),
    });
    let layers = map.all_layers().filter_map(|layer| match &layer.kind {
        LayerKind::Tiles(tiles) => Some(MapEdit::SetTiles {
            layer: layer.key.into(),
            cells: tiles
                .grid
                .cells()
                .map(|(cell, _)| (cell, Gid::EMPTY))
                .collect(),
        }),
        // A picture that neither scrolls nor repeats was painted for that one room.
        LayerKind::Image(image) if image.repeat == [false; 2] && layer.parallax == [1.0; 2] => {
            Some(MapEdit::RemoveLayer {
                layer: layer.key.into(),
            })
        }
        _ => None,
    });
    let own = (map.properties().iter()).filter(|it| !it.name.eq_ignore_ascii_case(JUMPLINE.name));
    let properties = own.map(|it| MapEdit::RemoveProperty {
        owner: Owner::Map,
        name: it.name.to_string(),
    });
    let fields = MapFields {
        infinite: Some(false),
        ..MapFields::default()
    };
    let all = objects.chain(layers).chain(properties);
    all.chain([MapEdit::SetMap { fields }]).collect()
}
