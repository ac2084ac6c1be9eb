//! Where the levels of an LDtk world go as rooms.

use std::collections::BTreeMap;

use super::project::World;
use crate::import::draft::Draft;

/// The space between the rooms of one depth and those of the next, in tiles.
const DEPTH_GAP: i64 = 16;

/// The top left of each level, given the `sizes` that they have as maps of whole tiles.
pub(super) fn positions(
    world: &World,
    sizes: &[[i64; 2]],
    tile_size: i64,
    draft: &mut Draft,
) -> Vec<[i64; 2]> {
    let places = world
        .levels
        .iter()
        .map(|it| Some([it.world_x?, it.world_y?].map(i64::from)));
    match (
        world.world_layout.as_deref(),
        places.collect::<Option<Vec<_>>>(),
    ) {
        (Some("LinearVertical"), _) => in_a_line(sizes, 1),
        (Some("LinearHorizontal"), _) | (_, None) => in_a_line(sizes, 0),
        (_, Some(mut positions)) => {
            for axis in 0..2 {
                keep_joined(world, sizes, axis, &mut positions);
            }
            if part_depths(world, sizes, tile_size, &mut positions) {
                draft.note_change(
                    "Levels at another depth are below the rest, since rooms cannot be stacked.",
                );
            }
            positions
        }
    }
}

fn in_a_line(sizes: &[[i64; 2]], axis: usize) -> Vec<[i64; 2]> {
    let mut next = [0; 2];
    let place = |size: &[i64; 2]| {
        let own = next;
        next[axis] += size[axis];
        own
    };
    sizes.iter().map(place).collect()
}

/// A level that ends within a tile grows as a map, so those that touched it move along.
fn keep_joined(world: &World, sizes: &[[i64; 2]], axis: usize, positions: &mut [[i64; 2]]) {
    let mut order = Vec::from_iter(0..positions.len());
    order.sort_by_key(|index| positions[*index][axis]);
    let mut moved_edges = BTreeMap::new();
    for index in order {
        let level = &world.levels[index];
        let start = &mut positions[index][axis];
        let end = *start + i64::from([level.px_wid, level.px_hei][axis]);
        *start = *moved_edges
            .get(&(level.world_depth, *start))
            .unwrap_or(start);
        let edge = moved_edges.entry((level.world_depth, end)).or_insert(end);
        *edge = (*start + sizes[index][axis]).max(*edge);
    }
}

/// Moves each depth but the nearest to 0 below the one before, and says whether there are any.
fn part_depths(
    world: &World,
    sizes: &[[i64; 2]],
    tile_size: i64,
    positions: &mut [[i64; 2]],
) -> bool {
    let mut depths = BTreeMap::<_, Vec<usize>>::new();
    for (index, level) in world.levels.iter().enumerate() {
        let depth = level.world_depth;
        depths
            .entry((depth.unsigned_abs(), depth))
            .or_default()
            .push(index);
    }
    let mut floor = None;
    for rooms in depths.values() {
        let top = rooms.iter().map(|index| positions[*index][1]).min();
        let drop = floor
            .zip(top)
            .map_or(0, |(floor, top)| floor + DEPTH_GAP * tile_size - top);
        rooms.iter().for_each(|index| positions[*index][1] += drop);
        floor = rooms
            .iter()
            .map(|index| positions[*index][1] + sizes[*index][1])
            .max();
    }
    depths.len() > 1
}
