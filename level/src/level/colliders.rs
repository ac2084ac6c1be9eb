//! What the player can touch, as outlines with roles.

use super::geometry::{self, Bounds, Outline};
use super::{Level, ResolvedObject, Role, Tile, TileShape, Travel};
use crate::document::{CHUNK_SIZE, ChunkPos, Gid, LayerKey};

/// One shape that the player stands on or reacts to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// A role that [is tangible](Role::is_tangible).
    pub role: Role,
    /// Where it is in the world. It is never a point.
    pub outline: Outline,
}

impl Collider {
    fn of_shape(role: Role, shape: &TileShape, outline: Outline) -> Self {
        let role = if role == Role::Solid && shape.one_way {
            Role::OneWay
        } else {
            role
        };
        Self { role, outline }
    }
}

impl Level {
    /// Every chunk of every tile layer.
    pub fn chunks(&self) -> impl Iterator<Item = (LayerKey, ChunkPos)> {
        let grids = self
            .layers()
            .iter()
            .filter_map(|layer| Some((layer.key, layer.tiles()?)));
        grids.flat_map(|(key, grid)| grid.chunks().map(move |(position, _)| (key, position)))
    }

    /// Visits the colliders of a chunk's cells row by row, each with its cell. They are not merged.
    pub fn chunk_colliders(
        &self,
        layer: LayerKey,
        position: ChunkPos,
        mut visit: impl FnMut([i32; 2], Collider),
    ) {
        for (cell, gid) in self.chunk_cells(layer, position) {
            self.cell_colliders(layer, cell, gid, |collider| visit(cell, collider));
        }
    }

    /// The cells of a chunk that are not empty, row by row.
    pub fn chunk_cells(
        &self,
        layer: LayerKey,
        position: ChunkPos,
    ) -> impl Iterator<Item = ([i32; 2], Gid)> {
        let chunk = (self.layer(layer)).and_then(|layer| layer.tiles()?.chunk(position));
        chunk
            .into_iter()
            .flat_map(move |chunk| chunk.cells(position))
    }

    /// Visits the colliders that `gid`, which the layer must use somewhere, has in a cell of it.
    pub fn cell_colliders(
        &self,
        layer: LayerKey,
        [x, y]: [i32; 2],
        gid: Gid,
        mut visit: impl FnMut(Collider),
    ) {
        let Some(layer) = self.layer(layer) else {
            return;
        };
        let Some(used) = layer.census.get(gid).filter(|used| used.role.is_tangible()) else {
            return;
        };
        let context = &self.0.context;
        let (role, cell) = (used.role, context.cell(x, y).translated(layer.offset));
        match &used.tile {
            Some(tile) if !tile.shapes().is_empty() => {
                let picture = context.picture_box(tile, gid, cell);
                let place = geometry::flipped(gid, context.size_of(tile), picture);
                for shape in tile.shapes() {
                    visit(Collider::of_shape(role, shape, shape.outline.mapped(place)));
                }
            }
            tile => {
                let bounds = (tile.as_ref()).map_or(cell, |tile| self.plain_box(tile, gid, cell));
                let outline = Outline::Rect(bounds);
                visit(Collider { role, outline });
            }
        }
    }

    /// A tile with no shapes fills its cell, or all the cells that its picture exactly covers.
    /// A picture that overhangs by less is grass or a shadow.
    fn plain_box(&self, tile: &Tile, gid: Gid, cell: Bounds) -> Bounds {
        let context = &self.0.context;
        let mut size = context.size_of(tile);
        if size == context.tile_size || tile.tileset().fits_grid() {
            return cell;
        }
        if gid.flip_diagonal() {
            size.reverse();
        }
        let covers_cells = (0..2).all(|axis| size[axis] % context.tile_size[axis] == 0.0);
        if covers_cells {
            Bounds::new(cell.min[0], cell.max[1] - size[1], size[0], size[1])
        } else {
            cell
        }
    }

    /// A box that holds every collider that a chunk of this layer can have.
    pub fn chunk_bounds(&self, layer: LayerKey, position: ChunkPos) -> Option<Bounds> {
        let ([x, y], [width, height]) = (position.origin(), self.tile_size());
        let [left, top] = self.0.context.cell(x, y).min;
        let side = f64::from(CHUNK_SIZE);
        let cells = Bounds::new(left, top, side * width, side * height);
        Some(
            cells
                .translated(self.layer(layer)?.offset)
                .expanded(self.tile_overhang()),
        )
    }

    /// An object's colliders. A tile object has its tile's shapes, and a point a tile-sized box above it.
    pub fn object_colliders(&self, object: &ResolvedObject) -> Vec<Collider> {
        let role = object.role;
        if !role.is_tangible() {
            return Vec::new();
        }
        if let Some((tile, gid)) = object.tile.as_ref().zip(object.gid)
            && !tile.shapes().is_empty()
        {
            let flip = geometry::flipped(gid, self.0.context.size_of(tile), object.picture_box());
            let place = geometry::placed(object.position, object.rotation);
            let collider = |shape| {
                Collider::of_shape(
                    role,
                    shape,
                    shape.outline.mapped(|point| place(flip(point))),
                )
            };
            return tile.shapes().iter().map(collider).collect();
        }
        let outline = match object.outline.clone().simplified() {
            Outline::Point(_) if matches!(role, Role::Solid | Role::OneWay) => return Vec::new(),
            Outline::Point([x, y]) => {
                let [width, height] = self.tile_size();
                Outline::Rect(Bounds::new(x - width / 2.0, y - height, width, height))
            }
            outline => outline,
        };
        vec![Collider { role, outline }]
    }

    /// How an object moves, if it does.
    pub fn travel(&self, object: &ResolvedObject) -> Option<Travel> {
        object.travel.as_deref().cloned()
    }
}
