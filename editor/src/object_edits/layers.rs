//! Moving objects to another layer.

use jumpline_level::document::LayerKey;
use jumpline_level::edit::{LayerFields, LayerRef, MapEdit, NewLayer};

use crate::geometry::difference;
use crate::workspace::Workspace;

/// Moves the selection to a layer, or to a new one. It keeps its order, and its place on the canvas.
pub(crate) fn move_to_layer(workspace: &mut Workspace, layer: Option<LayerKey>) {
    let Some(tab) = workspace.tab() else { return };
    let map = tab.level().map();
    let name = map.unused_layer_name("Objects");
    let target = layer.map_or_else(|| LayerRef::Name(name.clone()), LayerRef::from);
    let mut edits = Vec::from_iter(layer.is_none().then(|| MapEdit::AddLayer {
        kind: NewLayer::Objects,
        parent: None,
        index: None,
        fields: LayerFields {
            name: Some(name),
            ..LayerFields::default()
        },
    }));
    let layers = Vec::from_iter(map.all_layers().map(|it| it.key));
    let mut objects = Vec::from_iter(tab.selection.iter().filter_map(|key| map.object(key)));
    objects.sort_by_cached_key(|it| (layers.iter().position(|key| *key == it.layer), it.rank));
    let drift = layer.map_or([0.0; 2], |key| tab.drift(key));
    for moved in &objects {
        let [dx, dy] = difference(tab.drift(moved.layer), drift).map(f64::round);
        let (object, layer) = (|| moved.key.into(), target.clone());
        edits.push(MapEdit::MoveObjectToLayer {
            object: object(),
            layer,
        });
        edits.extend(([dx, dy] != [0.0; 2]).then(|| MapEdit::MoveObject {
            object: object(),
            dx,
            dy,
        }));
    }
    let keys = Vec::from_iter(objects.iter().map(|it| it.key));
    if workspace.edit_map("Move to layer", edits).is_some() {
        workspace.select(keys);
    }
}
