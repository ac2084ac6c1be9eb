//! The bucket fill.

use jumpline_level::document::CellRect;

use crate::features::tiles::TileKit;
use crate::features::tiles::brush::{Brush, Ink};
use crate::features::tiles::cells::Cell;
use crate::features::tiles::terrain::{Catalog, Surface};
use crate::features::tiles::tile_layer::is_manageable;
use crate::workspace::Workspace;

/// Paints the cells like `start` that it is joined to, or `all` that are selected. To a terrain, all
/// the tiles of one terrain are alike.
pub(super) fn fill(
    kit: &TileKit,
    surface: Surface,
    brush: Brush,
    start: Cell,
    all: bool,
    workspace: &mut Workspace,
) {
    let area = match workspace.level().filter(|_| kit.region.is_none()) {
        Some(level) => surface.layer.within(level),
        None => surface.layer.paintable,
    };
    if !area.contains(start) || !is_manageable(area.cell_count(), workspace) {
        return;
    }
    let is_terrain = matches!(brush.ink, Ink::Terrain(_));
    let label = if is_terrain {
        "Fill Terrain"
    } else {
        "Fill Tiles"
    };
    super::preview(
        workspace,
        label,
        surface,
        area.cell_count(),
        move |surface, draft| {
            if all {
                return brush.cover(draft, area.cells(), start);
            }
            let (catalog, first) = (
                Catalog::new(&surface.level, surface.preferred),
                surface.layer.get(start),
            );
            let terrain = catalog.terrain_of(first).filter(|_| is_terrain);
            let is_alike = |cell| {
                let gid = surface.layer.get(cell);
                gid == first || terrain.is_some() && catalog.terrain_of(gid) == terrain
            };
            brush.cover(draft, flood(area, start, is_alike).into_iter(), start);
        },
    );
}

/// Goes a run of cells at a time, so that neighbours in the result are neighbours in memory.
fn flood(area: CellRect, start: Cell, is_alike: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let index = |[x, y]: Cell| (y - area.y) as usize * area.width as usize + (x - area.x) as usize;
    let mut seen = vec![false; area.cell_count() as usize];
    let (mut filled, mut seeds) = (Vec::new(), vec![start]);
    while let Some([x, y]) = seeds.pop() {
        let is_open = |cell: Cell| area.contains(cell) && !seen[index(cell)] && is_alike(cell);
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
