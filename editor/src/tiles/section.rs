//! A section: all that shows in a rectangle of cells, on every layer, to put down in any level.

use jumpline_level::document::{CellRect, Gid, LayerKind, Property};
use jumpline_level::edit::{LayerFields, LayerRef, MapEdit, NewLayer, Owner};
use jumpline_level::level::{Bounds, Level, ResolvedLayer, Role};
use serde::{Deserialize, Serialize};

use super::cells::{self, Cell};
use super::{Stamp, Target};
use crate::Point;
use crate::objects::{path_of, preview_additions, target_layer};
use crate::workspace::Workspace;

#[derive(Clone)]
pub(super) struct Section {
    pub size: [u32; 2],
    pub contents: Contents,
    /// One for each of the contents' layers.
    pub stamps: Vec<Stamp>,
}

/// All of a section but its tiles.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Contents {
    /// The tile layers, back to front.
    pub layers: Vec<Sheet>,
    /// The objects as TMX, if there are any.
    objects: Option<String>,
    /// Where its top left was, among those objects.
    corner: Point,
}

/// What a tile layer is found by in another level, or made from if it is not there.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sheet {
    name: String,
    role: Option<String>,
}

impl Section {
    /// The visible tiles in `area`, and the objects whose middle is in it. A level has one spawn,
    /// so that stays behind.
    pub fn of(level: &Level, area: CellRect) -> Self {
        let captured = |layer: &ResolvedLayer| {
            let stamp = Target::of(layer, level, None)?.capture(area);
            let role = layer.source().properties.get("role");
            let sheet = Sheet {
                name: layer.source().name.clone(),
                role: role.map(ToString::to_string),
            };
            (layer.visible && !stamp.is_empty()).then_some((sheet, stamp))
        };
        let (layers, stamps) = level.layers().iter().filter_map(captured).unzip();

        let bounds = bounds(level, area);
        let mut objects = level.objects_in(bounds);
        objects.retain(|object| {
            bounds.contains(object.bounds.center())
                && !matches!(object.role, Role::Spawn | Role::Path)
                && level.layer(object.layer).is_some_and(|layer| layer.visible)
        });
        let paths = objects.iter().filter_map(|mover| path_of(level, mover));
        let keys = Vec::from_iter(objects.iter().copied().chain(paths).map(|it| it.key));
        let contents = Contents {
            layers,
            objects: (!keys.is_empty()).then(|| level.map().copy_objects(&keys)),
            corner: bounds.min,
        };
        Self {
            size: [area.width, area.height],
            contents,
            stamps,
        }
    }

    /// Where it lands when it is held by its middle over `point`.
    pub fn area_around(&self, level: &Level, point: Point) -> CellRect {
        let reach = f64::from(cells::REACH);
        let cell = |axis: usize| (point[axis] / level.tile_size()[axis]).clamp(-reach, reach);
        let corner = |axis: usize| cell(axis).floor() as i32 - self.size[axis] as i32 / 2;
        cells::rect([corner(0), corner(1)], self.size)
    }

    /// Its tiles when it is over `area`, layer by layer.
    pub fn tiles(&self, area: CellRect) -> impl Iterator<Item = (Cell, Gid)> {
        let stamps = self.stamps.iter();
        stamps.flat_map(move |stamp| stamp.over(area, [area.x, area.y]))
    }

    /// Adds it to the current level as one step: each layer's tiles to the layer of that name.
    pub fn put_down(&self, workspace: &mut Workspace, area: CellRect) {
        let Some(level) = workspace.level().cloned() else {
            return;
        };
        let is_objects = |kind: &LayerKind| matches!(kind, LayerKind::Objects(_));
        let top_level = level.map().layers().iter();
        let mut index = top_level.take_while(|it| !is_objects(&it.kind)).count();
        let mut edits = Vec::new();
        for (sheet, stamp) in self.contents.layers.iter().zip(&self.stamps) {
            let tiles = stamp.over(area, [area.x, area.y]);
            let is_namesake = |layer: &&ResolvedLayer| {
                layer.tiles().is_some() && layer.source().name == sheet.name
            };
            match level.layers().iter().find(is_namesake) {
                Some(layer) if layer.locked => workspace.notices.warn(format!(
                    "The layer \"{}\" is locked, so its tiles were left out",
                    sheet.name
                )),
                Some(layer) => {
                    edits.extend(Target::of(layer, &level, None).map(|it| it.paint(tiles)))
                }
                None => {
                    edits.extend(sheet.adding(&level, index, tiles));
                    index += 1;
                }
            }
        }
        if let Some(tmx) = &self.contents.objects {
            let (from, to) = (self.contents.corner, bounds(&level, area).min);
            edits.extend(target_layer(workspace).pasting(tmx, [to[0] - from[0], to[1] - from[1]]));
        }
        preview_additions(workspace, "Paste Section", edits);
    }
}

impl Sheet {
    /// The edits that make this layer, at `index` among the top ones, with those of `tiles` that fit.
    fn adding(
        &self,
        level: &Level,
        index: usize,
        tiles: impl Iterator<Item = (Cell, Gid)>,
    ) -> impl Iterator<Item = MapEdit> {
        let (header, layer) = (level.map().header(), LayerRef::Name(self.name.clone()));
        let extent = cells::extent(header.infinite, [header.width, header.height]);
        let add = MapEdit::AddLayer {
            kind: NewLayer::Tiles,
            parent: None,
            index: Some(index),
            fields: LayerFields {
                name: Some(self.name.clone()),
                ..LayerFields::default()
            },
        };
        let cast = self.role.as_deref().map(|role| MapEdit::SetProperty {
            owner: Owner::Layer(layer.clone()),
            property: Property::new("role", role),
        });
        let cells = tiles.filter(|(cell, _)| extent.contains(*cell)).collect();
        [add, MapEdit::SetTiles { layer, cells }]
            .into_iter()
            .chain(cast)
    }
}

/// Where some cells are on the map.
pub(super) fn bounds(level: &Level, area: CellRect) -> Bounds {
    let [width, height] = level.tile_size();
    let corner = |x: i32, y: i32| [f64::from(x) * width, f64::from(y) * height];
    Bounds::between(
        corner(area.x, area.y),
        corner(area.columns().end, area.rows().end),
    )
}
