//! The bucket fill.

use jumpline_level::document::CellRect;

use crate::features::tiles::cells::Cell;
use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{TileKit, TileLayer};
use crate::workspace::Workspace;

/// Repeats the stamp over the cells like `start` that it is joined to, or over `all` that are selected.
pub(super) fn fill(
    kit: &TileKit,
    target: &TileLayer,
    start: Cell,
    all: bool,
    workspace: &mut Workspace,
) {
    let Some(level) = workspace.level() else {
        return;
    };
    let mut area = target.paintable;
    if level.map().header().infinite && kit.region.is_none() {
        // The empty space of an infinite map ends where its contents do.
        let contents = level.bounds().expanded(-0.5);
        area = target.between(contents.min, contents.max);
    }
    if !area.contains(start) || !is_manageable(area.cell_count(), workspace) {
        return;
    }
    let filled = if all {
        area.cells().collect()
    } else {
        flood(target, area, start)
    };
    let tiles = filled
        .into_iter()
        .map(|cell| (cell, kit.stamp.repeated(start, cell)));
    workspace.extend_map(
        "Fill Tiles",
        [target.paint(tiles.filter(|(_, gid)| !gid.is_empty()))],
    );
}

/// Goes a run of cells at a time, so that neighbours in the result are neighbours in memory.
fn flood(target: &TileLayer, area: CellRect, start: Cell) -> Vec<Cell> {
    let like = target.get(start);
    let index = |[x, y]: Cell| (y - area.y) as usize * area.width as usize + (x - area.x) as usize;
    let mut seen = vec![false; area.cell_count() as usize];
    let (mut filled, mut seeds) = (Vec::new(), vec![start]);
    while let Some([x, y]) = seeds.pop() {
        let is_open =
            |cell: Cell| area.contains(cell) && !seen[index(cell)] && target.get(cell) == like;
        let Some(left) = (area.x..=x).rev().take_while(|x| is_open([*x, y])).last() else {
            continue;
        };
        let right = (x..).take_while(|x| is_open([*x, y])).last().unwrap_or(x);
        for row in [y - 1, y + 1] {
            let starts_run = |x: &i32| is_open([*x, row]) && (*x == left || !is_open([x - 1, row]));
            seeds.extend((left..=right).filter(starts_run).map(|x| [x, row]));
        }
        seen[index([left, y])..=index([right, y])].fill(true);
        filled.extend((left..=right).map(|x| [x, y]));
    }
    filled
}
