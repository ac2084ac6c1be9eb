//! Lights up all that has a clue.

use egui::{Color32, Mesh, Stroke, vec2};
use jumpline_level::document::Gid;
use jumpline_level::level::{Bounds, Clue, Level, ResolvedLayer};
use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::theme;
use crate::workspace::Tab;

/// More cells and objects in view would take longer than a frame.
const MOST_THINGS: usize = 200_000;
const LIGHT: Color32 = theme::WARNING;

pub(super) fn light_up(tab: &Tab, clue: &Clue, canvas: &mut Canvas<'_>) {
    canvas
        .painter
        .rect_filled(canvas.rect, 0, Color32::from_black_alpha(110));
    let rooms = tab.rooms_in(canvas.visible()).into_iter();
    let rooms = rooms.filter_map(|room| Some((room.level.as_ref()?, tab.offset_of(room.id))));
    let alone = tab.world().is_none().then(|| (tab.level(), [0.0; 2]));
    let mut budget = MOST_THINGS;
    let mut levels = rooms.chain(alone);
    let is_whole = levels.all(|(level, offset)| {
        in_level(level, clue, &canvas.shifted(offset), &mut budget).is_some()
    });
    if !is_whole {
        canvas.tag(
            canvas.rect.center_top() + vec2(0.0, 24.0),
            "Zoom in to see all of it",
        );
    }
}

/// Gives nothing once it has looked at `budget` things.
fn in_level(level: &Level, clue: &Clue, canvas: &Canvas<'_>, budget: &mut usize) -> Option<()> {
    let (mut fills, fill) = (Mesh::default(), LIGHT.gamma_multiply(0.55));
    for layer in level.layers() {
        for run in runs(level, layer, clue, canvas.visible(), budget)? {
            fills.add_colored_rect(canvas.screen_rect(run), fill);
        }
    }
    let mut objects = level.objects_in(canvas.visible());
    *budget = budget.checked_sub(objects.len())?;
    objects.retain(|object| level.object_has(object, clue));
    for object in &objects {
        fills.add_colored_rect(canvas.screen_rect(object.bounds), LIGHT.gamma_multiply(0.3));
    }
    canvas.painter.add(fills);
    canvas.outlines(
        objects.iter().map(|it| it.outline.clone()),
        Stroke::new(2.0, LIGHT),
    );
    Some(())
}

/// The cells of `layer` in `view` that have `clue`, joined along rows.
fn runs(
    level: &Level,
    layer: &ResolvedLayer,
    clue: &Clue,
    view: Bounds,
    budget: &mut usize,
) -> Option<Vec<Bounds>> {
    let [width, height] = level.tile_size();
    let (mut known, mut runs) = (FxHashMap::<u32, bool>::default(), Vec::<Bounds>::new());
    let chunks = layer.tiles().into_iter().flat_map(|grid| grid.chunks());
    let is_in_view = |at: &_| {
        level
            .chunk_bounds(layer.key, *at)
            .is_some_and(|it| it.intersects(view))
    };
    for chunk in chunks.map(|(at, _)| at).filter(is_in_view) {
        for ([x, y], gid) in level.chunk_cells(layer.key, chunk) {
            *budget = budget.checked_sub(1)?;
            let has_it = || level.cell_has(layer.key, Gid(gid.number()), clue);
            if !*known.entry(gid.number()).or_insert_with(has_it) {
                continue;
            }
            let cell = Bounds::new(f64::from(x) * width, f64::from(y) * height, width, height);
            let cell = cell.translated(layer.offset);
            match runs
                .last_mut()
                .filter(|run| [run.max[0], run.min[1]] == cell.min)
            {
                Some(run) => run.max = cell.max,
                None => runs.push(cell),
            }
        }
    }
    Some(runs)
}
