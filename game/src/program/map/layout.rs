//! Where each visited room goes on the map.
//!
//! Rooms keep their size, and those that share an edge stay together. A group that would hide
//! another goes below the rest, and wide empty stretches are closed up.

use std::collections::{BTreeMap, BTreeSet};

use jumpline_level::level::Bounds;
use jumpline_level::world::{RoomId, World};

/// The box of each room on the map, which starts near (0, 0).
pub(super) fn lay_out(world: &World, visited: &BTreeSet<RoomId>) -> BTreeMap<RoomId, Bounds> {
    let bounds = |room: RoomId| world.room(room).bounds;
    let (mut placed, mut displaced) = (BTreeMap::new(), Vec::new());
    for group in groups(world, visited) {
        let is_placed = |other| placed.contains_key(&other);
        let hides_another = group.iter().any(|&room| overlaps(world, room, is_placed));
        let boxes = group.into_iter().map(|room| (room, bounds(room)));
        match hides_another {
            true => displaced.push(Vec::from_iter(boxes)),
            false => placed.extend(boxes),
        }
    }
    let sides = visited
        .iter()
        .map(|&it| bounds(it).width().min(bounds(it).height()));
    let gap = sides.sum::<f64>() / visited.len() as f64 / 3.0;
    for axis in [0, 1] {
        close_up(&mut placed, axis, gap);
    }
    shelve(&mut placed, displaced, gap);
    placed
}

/// Whether a room lies on any of the chosen ones.
fn overlaps(world: &World, room: RoomId, is_chosen: impl Fn(RoomId) -> bool) -> bool {
    let inside = world.room(room).bounds.expanded(-0.5);
    world.rooms_in(inside).into_iter().any(is_chosen)
}

/// The visited rooms that are joined by their edges and do not overlap, the largest group first.
fn groups(world: &World, visited: &BTreeSet<RoomId>) -> Vec<BTreeSet<RoomId>> {
    let (mut left, mut groups) = (visited.clone(), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut group, mut pending) = (BTreeSet::from([first]), vec![first]);
        while let Some(room) = pending.pop() {
            for other in world.joins(room).iter().map(|join| join.other) {
                if left.contains(&other) && !overlaps(world, other, |it| group.contains(&it)) {
                    left.remove(&other);
                    group.insert(other);
                    pending.push(other);
                }
            }
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

/// Narrows to `gap` every stretch of one axis that no room lies on.
fn close_up(rooms: &mut BTreeMap<RoomId, Bounds>, axis: usize, gap: f64) {
    let mut boxes = Vec::from_iter(rooms.values_mut());
    boxes.sort_by(|a, b| a.min[axis].total_cmp(&b.min[axis]));
    let start = boxes.first().map_or(0.0, |first| first.min[axis]);
    let (mut reach, mut removed) = (start, start);
    for area in boxes {
        removed += (area.min[axis] - reach - gap).max(0.0);
        reach = reach.max(area.max[axis]);
        area.min[axis] -= removed;
        area.max[axis] -= removed;
    }
}

/// Puts groups in rows below the rooms that are placed.
fn shelve(placed: &mut BTreeMap<RoomId, Bounds>, groups: Vec<Vec<(RoomId, Bounds)>>, gap: f64) {
    let Some(above) = placed.values().copied().reduce(Bounds::union) else {
        return;
    };
    let boxes = groups
        .iter()
        .flatten()
        .map(|(_, area)| area.expanded(gap / 2.0));
    let surface: f64 = boxes.map(|area| area.width() * area.height()).sum();
    // The page is about twice as wide as it is high.
    let widest = above.width().max((surface * 2.0).sqrt());
    let (mut x, mut top, mut bottom) = (0.0, above.max[1] + gap, 0.0_f64);
    for group in groups {
        let Some(whole) = group.iter().map(|(_, area)| *area).reduce(Bounds::union) else {
            continue;
        };
        if x > 0.0 && x + whole.width() > widest {
            (x, top) = (0.0, bottom + gap);
        }
        let shift = [x - whole.min[0], top - whole.min[1]];
        placed.extend((group.into_iter()).map(|(room, area)| (room, area.translated(shift))));
        (x, bottom) = (x + whole.width() + gap, bottom.max(top + whole.height()));
    }
}
