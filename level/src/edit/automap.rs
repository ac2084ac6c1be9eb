//! Making the changes that automapping rules call for.

use rustc_hash::FxHashMap;

use super::new_ids::NewIds;
use super::{
    Created, Documents, LayerFields, NewLayer, Owner, fitting, layers, map_tilesets, properties,
    tiles,
};
use crate::automap::{Halt, Outcome, Placement, Rules, Scope, Target, cells_of};
use crate::document::xml::Fault;
use crate::document::{CellRect, Gid, LayerKey, Map, Object, ObjectKey, TilesetIdentity, paths};

pub(super) fn apply(
    map: &mut Map,
    documents: &Documents,
    rules: &Rules,
    scope: &Scope,
    created: &mut Created,
) -> Result<(), Fault> {
    let warnings = rules.problems().iter().filter(|it| !it.is_error());
    (created.warnings).extend(warnings.map(|it| it.message.clone()));
    let mut brought = None;
    loop {
        match rules.run(documents, map, scope) {
            Ok(outcome) => return carry_out(map, documents, outcome),
            Err(Halt::Refused(cause)) => return Err(cause.into()),
            Err(Halt::Lacks {
                rule_map,
                tileset,
                id,
            }) => {
                let is_it =
                    |own: &_| TilesetIdentity::of(own, documents, rule_map.path()) == *tileset;
                let index = rule_map.tilesets().iter().position(|it| is_it(&it.element));
                // Asked for twice, it did not come the first time.
                let index = index.filter(|_| brought.replace((tileset, id)) != Some((tileset, id)));
                let index = index.ok_or_else(|| {
                    format!(
                        "the map has no room for tile {id} of {}",
                        rule_map.path().display()
                    )
                })?;
                bring(map, documents, rule_map, index, id)?;
            }
        }
    }
}

/// The number in `map` for a tile of the rule map's tileset at `index`, which it is given if need be.
fn bring(
    map: &mut Map,
    documents: &Documents,
    rule_map: &Map,
    index: usize,
    id: u32,
) -> Result<u32, Fault> {
    let mut element = rule_map.tilesets()[index].element.clone().unindented();
    paths::rebase(rule_map.path(), map.path())(&mut element)?;
    let home = map_tilesets::find_or_push(map, documents, element)?;
    let own = &map.tilesets()[home];
    let number = own.first_gid.saturating_add(id);
    if map.tileset_index(Gid(number)) != Some(home) {
        let count = map_tilesets::gid_count(map, documents, own);
        fitting::reserve(map, home, count.max(id + 1))?;
    }
    Ok(number)
}

fn carry_out(map: &mut Map, documents: &Documents, mut outcome: Outcome<'_>) -> Result<(), Fault> {
    for layer in &mut outcome {
        if layer.key.is_none() && !(layer.cells.is_empty() && layer.placed.is_empty()) {
            layer.key = Some(add_layer(map, layer.target)?);
        }
        let Some(key) = layer.key else { continue };
        if !layer.cells.is_empty() {
            tiles::paint(map, &key.into(), layer.cells.iter().copied())?;
        }
        for property in layer.properties.iter().copied().flatten() {
            if !(map.existing_layer(key)?.properties.iter()).any(|own| own == property) {
                Owner::from(key).update(map, |owner| properties::set(owner, property))?;
            }
        }
    }
    // Last, since the tiles of objects may have the map renumbered.
    for layer in &outcome {
        let Some(key) = layer.key else { continue };
        if !layer.cleared.is_empty() {
            let old = map.clone();
            for object in old.objects_of(key) {
                let area = cells_of(object, &old, documents);
                let area = CellRect::new([area.x, area.y], [area.width.max(1), area.height.max(1)]);
                if layer.cleared.touches(area) {
                    map.detach_object(object.key)?;
                }
            }
        }
        if !(layer.lifted.is_empty() && layer.placed.is_empty()) {
            move_objects(map, documents, key, &layer.lifted, &layer.placed)?;
        }
    }
    Ok(())
}

fn add_layer(map: &mut Map, target: &Target) -> Result<LayerKey, Fault> {
    let kind = match target.holds_objects {
        true => NewLayer::Objects,
        false => NewLayer::Tiles,
    };
    let fields = LayerFields {
        name: Some(target.name.clone()),
        ..LayerFields::default()
    };
    layers::add(map, kind, None, None, &fields)
}

/// What tells the copy of an object from the other objects of its layer.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    /// The position and the size, in hundredths of a pixel.
    measures: [i64; 4],
    words: [Option<String>; 2],
    /// The id and the flips of its tile.
    tile: Option<Gid>,
}

impl Likeness {
    fn of(object: &Object, map: &Map, [dx, dy]: [f64; 2]) -> Self {
        let [width, height] = [object.width, object.height].map(Option::unwrap_or_default);
        let tile = object.gid.and_then(|gid| {
            let first = map.tilesets()[map.tileset_index(gid)?].first_gid;
            Some(gid.with_number(gid.number() - first))
        });
        Self {
            measures: [object.x + dx, object.y + dy, width, height]
                .map(|it| (it * 100.0).round() as i64),
            words: [object.name.clone(), object.class.clone()],
            tile,
        }
    }
}

/// Removes the copies that are `lifted`, and adds those to be `placed` that are not there yet.
fn move_objects(
    map: &mut Map,
    documents: &Documents,
    layer: LayerKey,
    lifted: &[Placement<'_>],
    placed: &[Placement<'_>],
) -> Result<(), Fault> {
    let tile = [map.header().tile_width, map.header().tile_height].map(f64::from);
    let shift_of = |it: &Placement<'_>| [0, 1].map(|axis| f64::from(it.shift[axis]) * tile[axis]);
    let standing = (map.objects_of(layer)).map(|it| (Likeness::of(it, map, [0.0; 2]), it.key));
    let mut standing = FxHashMap::<Likeness, ObjectKey>::from_iter(standing);
    for placement in lifted {
        for object in placement.objects() {
            let likeness = Likeness::of(object, placement.rule_map, shift_of(placement));
            if let Some(key) = standing.remove(&likeness) {
                map.detach_object(key)?;
            }
        }
    }
    for placement in placed {
        let (rule_map, shift @ [dx, dy]) = (placement.rule_map, shift_of(placement));
        let likeness = |object| Likeness::of(object, rule_map, shift);
        let new = Vec::from_iter(
            placement
                .objects()
                .filter(|it| !standing.contains_key(&likeness(it))),
        );
        let ids = NewIds::keeping_names(map, &new, false)?;
        for object in new {
            let mut element = ids.copy_of(object)?;
            paths::rebase(rule_map.path(), map.path())(&mut element)?;
            element.set_measure("x", object.x + dx);
            element.set_measure("y", object.y + dy);
            if let Some(gid) = object.gid {
                let index = (rule_map.tileset_index(gid)).ok_or("a rule's tile has no tileset")?;
                let id = gid.number() - rule_map.tilesets()[index].first_gid;
                element.set(
                    "gid",
                    gid.with_number(bring(map, documents, rule_map, index, id)?)
                        .0,
                );
            }
            standing.insert(likeness(object), map.push_object(layer, element)?);
        }
    }
    Ok(())
}
