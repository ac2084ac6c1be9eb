//! A section: all that shows in a rectangle of cells, on every layer, to put down in any level.

use jumpline_level::document::{CellRect, Gid, LayerKey, LayerKind};
use jumpline_level::edit::{LayerFields, MapEdit, NewLayer};
use jumpline_level::level::{Bounds, Level, ResolvedLayer, Role};
use jumpline_level::vocabulary::ROLE;
use serde::{Deserialize, Serialize};

use super::cells::{self, Cell};
use super::{Stamp, TileKit, TileLayer};
use crate::Point;
use crate::object_edits::{path_of, target_layer};
use crate::workspace::Workspace;

const LABEL: &str = "Paste Section";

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
            let stamp = TileLayer::of(layer, level, None)?.capture(area);
            let role = layer.source().properties.get(ROLE.name);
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
        cells::around([0, 1].map(|axis| cell(axis).floor() as i32), self.size)
    }

    /// Its tiles when it is over `area`, layer by layer.
    pub fn tiles(&self, area: CellRect) -> impl Iterator<Item = (Cell, Gid)> {
        let stamps = self.stamps.iter();
        stamps.flat_map(move |stamp| stamp.over(area, [area.x, area.y]))
    }

    /// Adds it to the current level, as the open gesture's effect.
    pub fn put_down(&self, kit: &TileKit, workspace: &mut Workspace, area: CellRect) {
        let sheets = &self.contents.layers;
        let mut layers = Vec::new();
        for (index, (sheet, stamp)) in sheets.iter().zip(&self.stamps).enumerate() {
            let earlier = sheets[..index].iter().filter(|it| it.name == sheet.name);
            let target = sheet.target(workspace, earlier.count());
            let surface = target.and_then(|target| kit.surface(target, workspace));
            layers.extend(surface.map(|surface| (surface, stamp.clone())));
        }
        let cell_count = area.cell_count() * layers.len() as u64;
        let tiles = move || {
            Vec::from_iter(layers.iter().flat_map(|(surface, stamp)| {
                surface.edits(|draft| draft.put_lifted(stamp.over(area, [area.x, area.y])))
            }))
        };
        let objects = self.contents.objects.as_ref().zip(workspace.level());
        let objects = objects.into_iter().flat_map(|(tmx, level)| {
            let (from, to) = (self.contents.corner, bounds(level, area).min);
            target_layer(workspace).pasting(tmx, [to[0] - from[0], to[1] - from[1]])
        });
        let objects = workspace.on_map(objects);
        workspace.paste_cells(LABEL, cell_count, tiles, objects);
    }
}

impl Sheet {
    /// The tile layer of this name that has `nth` such layers behind it, added if need be.
    fn target(&self, workspace: &mut Workspace, nth: usize) -> Option<TileLayer> {
        let layers = workspace.level()?.layers().iter();
        let mut namesakes =
            layers.filter(|it| it.tiles().is_some() && it.source().name == self.name);
        let key = match namesakes.nth(nth) {
            Some(layer) => layer.key,
            None => self.add(workspace)?,
        };
        let level = workspace.level()?;
        TileLayer::of(level.layer(key)?, level, None).filter(|target| target.is_open(workspace))
    }

    /// Adds this layer, just behind the objects.
    fn add(&self, workspace: &mut Workspace) -> Option<LayerKey> {
        let top_level = workspace.level()?.map().layers().iter();
        let behind = top_level.take_while(|it| !matches!(it.kind, LayerKind::Objects(_)));
        let add = MapEdit::AddLayer {
            kind: NewLayer::Tiles,
            parent: None,
            index: Some(behind.count()),
            fields: LayerFields {
                name: Some(self.name.clone()),
                ..LayerFields::default()
            },
        };
        let key = *workspace.extend_map(LABEL, [add])?.layers.first()?;
        let cast = (self.role.as_deref()).map(|role| MapEdit::property(key, &ROLE, Some(role)));
        workspace.extend_map(LABEL, cast);
        Some(key)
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
