//! Cutting a tileset in another way, so that each tile keeps its column and its row.

use super::{NewTileset, ObjectFields, fitting, map_tilesets};
use crate::document::xml::{Element, Fault};
use crate::document::{Cut, Gid, Map, Object, Shape};

impl NewTileset {
    /// How many columns and rows of tiles it has.
    pub fn grid(&self) -> [u32; 2] {
        let cut = Cut {
            tile_size: self.tile_size,
            margin: self.margin,
            spacing: self.spacing,
        };
        cut.grid(self.image_size)
    }

    /// Its tile in the place that `id` has among `old_columns` columns, if it has that place.
    pub fn id_in_place_of(&self, id: u32, old_columns: u32) -> Option<u32> {
        let [columns, rows] = self.grid();
        // A tileset whose image is lost may not know its columns, and then its ids stay.
        let old_columns = if old_columns == 0 {
            columns
        } else {
            old_columns
        };
        let (column, row) = (id.checked_rem(old_columns)?, id / old_columns);
        let id = row.checked_mul(columns)?.checked_add(column)?;
        (column < columns && row < rows).then_some(id)
    }
}

pub(super) fn recut(tileset: &mut Element, to: &NewTileset, old_columns: u32) -> Result<(), Fault> {
    if tileset.child("image").is_none() {
        return Err("a collection of images is not cut into tiles".into());
    }
    let new = to.element()?;
    let scale = [(0, "tilewidth"), (1, "tileheight")].map(|(axis, name)| {
        let old = tileset.attributes().id(name).ok().flatten();
        (old.filter(|old| *old > 0))
            .map_or(1.0, |old| f64::from(to.tile_size[axis]) / f64::from(old))
    });
    keep_places(tileset, &|id| to.id_in_place_of(id, old_columns))?;
    if scale != [1.0; 2] {
        scale_shapes(tileset, scale)?;
    }
    let own = [
        "name",
        "tilewidth",
        "tileheight",
        "spacing",
        "margin",
        "tilecount",
        "columns",
    ];
    copy_attributes(&new, tileset, &own)?;
    let image = new.child("image").ok_or("the tileset has no image")?;
    tileset.update_child("image", &[], |own| {
        copy_attributes(image, own, &["source", "trans", "width", "height"])
    })
}

fn copy_attributes(from: &Element, to: &mut Element, names: &[&str]) -> Result<(), Fault> {
    for name in names {
        match from.get(name) {
            value if value == to.get(name) => {}
            Some(value) => to.set_text(name, &value)?,
            None => to.unset(name),
        }
    }
    Ok(())
}

/// Gives each tile that the tileset names its new id, and forgets those that have none.
fn keep_places(element: &mut Element, new: &impl Fn(u32) -> Option<u32>) -> Result<(), Fault> {
    let named = |element: &Element| {
        let name = fitting::tile_attribute(element)?;
        Some((name, element.attributes().id(name).ok()??))
    };
    match named(element).map(|(name, id)| (name, id, new(id))) {
        Some((name, old, Some(id))) if id != old => element.set(name, id),
        Some((name, _, None)) => element.set(name, -1),
        _ => {}
    }
    let is_lost = |child: &Element| {
        matches!(child.name(), "tile" | "frame" | "wangtile" | "property")
            && named(child).is_some_and(|(_, id)| new(id).is_none())
    };
    if element.children().any(is_lost) {
        element.remove_children(is_lost);
    }
    element.update_children(|child| keep_places(child, new))
}

/// Keeps a slope a slope across the whole of its tile.
fn scale_shapes(element: &mut Element, scale: [f64; 2]) -> Result<(), Fault> {
    if !element.is("object") {
        return element.update_children(|child| scale_shapes(child, scale));
    }
    let old = Object::read(element.clone(), &mut Vec::new())?;
    let scaled = |points: &[[f64; 2]]| {
        Vec::from_iter(points.iter().map(|[x, y]| [x * scale[0], y * scale[1]]))
    };
    let fields = ObjectFields {
        x: Some(old.x * scale[0]),
        y: Some(old.y * scale[1]),
        width: old.width.map(|width| width * scale[0]),
        height: old.height.map(|height| height * scale[1]),
        shape: match &old.shape {
            Some(Shape::Polygon(points)) => Some(Shape::Polygon(scaled(points))),
            Some(Shape::Polyline(points)) => Some(Shape::Polyline(scaled(points))),
            _ => None,
        },
        ..ObjectFields::default()
    };
    fields.write(element)
}

/// Gives the cells and tile objects of the tileset at `index` their ids in `to`.
pub(super) fn follow(
    map: &mut Map,
    index: usize,
    to: &NewTileset,
    old_columns: u32,
) -> Result<(), Fault> {
    let (first, [columns, rows]) = (map.existing_tileset(index)?.first_gid, to.grid());
    fitting::reserve(map, index, columns.saturating_mul(rows))?;
    let old = map.clone();
    // `None` for another tileset's tile, and `Some(None)` for one that is cut off.
    let new_id = |gid: Gid| {
        let is_own = old.tileset_index(gid) == Some(index);
        is_own.then(|| to.id_in_place_of(gid.number() - first, old_columns))
    };
    map_tilesets::erase(map, |gid| new_id(gid) == Some(None))?;
    fitting::renumber(map, |number| {
        let id = new_id(Gid(number)).flatten();
        Ok(id.map_or(number, |id| first.saturating_add(id)))
    })
}
