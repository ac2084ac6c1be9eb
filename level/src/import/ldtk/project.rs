//! An LDtk project as its files have it, from release 0.4 on.
//!
//! Only what an import needs is read. Whatever some release lacks is optional, which is why these
//! types are ours: each crate that has them reads the files of one release.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::document::limits::exceeded;
use crate::files::{Files, resolve};
use crate::world::MAX_ROOMS;
use crate::{Error, json, text};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    world_layout: Option<String>,
    #[serde(default)]
    pub worlds: Vec<World>,
    pub default_grid_size: Option<u16>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    #[serde(default)]
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    #[serde(default)]
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub uid: i64,
    pub identifier: String,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
    #[serde(default)]
    pub auto_rule_groups: Vec<IgnoredAny>,
    #[serde(default)]
    pub parallax_factor_x: f64,
    #[serde(default)]
    pub parallax_factor_y: f64,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: f64,
    #[serde(default)]
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
pub(super) struct ValueDefinition {
    /// Before release 0.8, a value is its place in the list, counted from 1.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    pub uid: i64,
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(default)]
    pub pivot_x: f64,
    #[serde(default)]
    pub pivot_y: f64,
    pub tile_render_mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    /// The icons that are built into LDtk have none.
    pub rel_path: Option<String>,
    #[serde(default)]
    pub px_wid: u16,
    #[serde(default)]
    pub px_hei: u16,
    pub tile_grid_size: u16,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub world_x: Option<i32>,
    pub world_y: Option<i32>,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background_color: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    total_offset_x: Option<i32>,
    #[serde(rename = "__pxTotalOffsetY")]
    total_offset_y: Option<i32>,
    #[serde(default)]
    px_offset_x: i32,
    #[serde(default)]
    px_offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    int_grid_csv: Option<Vec<u32>>,
    int_grid: Option<Vec<SparseValue>>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

/// A cell of an int grid before release 0.8, whose values count from 0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SparseValue {
    coord_id: u32,
    v: i32,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    /// Its top left in its layer.
    pub px: [f64; 2],
    /// Its top left in its tileset's image.
    pub src: [u32; 2],
    /// Bit 0 flips it left to right, and bit 1 top to bottom.
    #[serde(default, rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    pub iid: Option<String>,
    pub def_uid: Option<i64>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    /// Where its pivot is in its layer.
    pub px: [f64; 2],
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

/// A part of a tileset's image.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRect {
    pub tileset_uid: i64,
    /// Before release 1.0, this stands for the four that follow.
    src_rect: Option<[u32; 4]>,
    x: Option<u32>,
    y: Option<u32>,
    w: Option<u32>,
    h: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub type_name: String,
    #[serde(default, rename = "__value")]
    pub value: Json,
}

impl Project {
    /// Reads the project at `path` and its levels' own files. All its levels are then in `worlds`.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let mut project: Self = read(files, path)?;
        if !project.levels.is_empty() {
            project.worlds.push(World {
                identifier: crate::files::stem_of(path),
                levels: std::mem::take(&mut project.levels),
                world_layout: project.world_layout.take(),
            });
        }
        project.worlds.retain(|world| !world.levels.is_empty());
        match project.levels().count() {
            0 => return Err(Error::new(path, "this project has no levels")),
            1..=MAX_ROOMS => {}
            _ => {
                return Err(Error::new(
                    path,
                    exceeded("the number of levels", MAX_ROOMS),
                ));
            }
        }
        let mut seen = BTreeSet::new();
        for level in project
            .worlds
            .iter_mut()
            .flat_map(|world| &mut world.levels)
        {
            let (Some(written), None) = (&level.external_rel_path, &level.layer_instances) else {
                continue;
            };
            let file = resolve(files, path, written);
            let file = files.in_any_case(&file).unwrap_or(file);
            if !seen.insert(files.identity(&file)) {
                return Err(Error::new(
                    path,
                    format!("two levels have the file {written}"),
                ));
            }
            // The project is saved more often than a level, so it has the last word on the rest.
            let own: Level = read(files, &file)?;
            level.layer_instances = own.layer_instances;
            level.field_instances = own.field_instances;
        }
        Ok(project)
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.worlds.iter().flat_map(|world| &world.levels)
    }
}

fn read<T: for<'a> Deserialize<'a>>(files: &dyn Files, path: &Path) -> Result<T, Error> {
    json::parse(&text::decode(&files.read(path)?, path)?.0, path)
}

impl Level {
    /// Its layers from back to front, which is the reverse of how LDtk lists them.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
        self.layer_instances.iter().flatten().rev()
    }

    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.layers().flat_map(|layer| &layer.entity_instances)
    }
}

impl Layer {
    pub fn offset(&self) -> [i32; 2] {
        [
            self.total_offset_x.unwrap_or(self.px_offset_x),
            self.total_offset_y.unwrap_or(self.px_offset_y),
        ]
    }

    /// Its tiles from back to front.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.auto_layer_tiles.iter().chain(&self.grid_tiles)
    }

    /// The column, row and value of each cell of an int grid that has one.
    pub fn values(&self) -> impl Iterator<Item = ([u32; 2], u32)> {
        let dense = (0..).zip(self.int_grid_csv.iter().flatten().copied());
        let has_dense = self.int_grid_csv.as_ref().is_some_and(|it| !it.is_empty());
        let sparse = self.int_grid.iter().flatten().filter(move |_| !has_dense);
        let sparse = sparse.map(|cell| (cell.coord_id, u32::try_from(cell.v).map_or(0, |v| v + 1)));
        let columns = self.columns.max(1);
        (dense.chain(sparse).filter(|(_, value)| *value != 0))
            .map(move |(index, value)| ([index % columns, index / columns], value))
    }
}

impl TileRect {
    /// Its x, y, width and height.
    pub fn rect(&self) -> Option<[u32; 4]> {
        self.src_rect
            .or_else(|| Some([self.x?, self.y?, self.w?, self.h?]))
    }
}
