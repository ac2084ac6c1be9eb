//! What the map has on it. It tells of nothing that the player has not been able to see.

use std::collections::BTreeSet;

use egui::{Pos2, Rect, pos2};
use jumpline_level::level::{Bounds, Point};
use jumpline_level::vocabulary::FADE;
use jumpline_level::world::{Join, RoomId};
use jumpline_physics::SolidKind;

use super::layout::lay_out;
use crate::draw::{area, rect};
use crate::look::has;
use crate::program::game::room_title;
use crate::{Stage, State};

/// The visited rooms, in pixels of the world.
pub(in crate::program) struct Chart {
    /// The player's room is the last.
    pub(super) rooms: Vec<Rect>,
    pub(super) extent: Rect,
    /// That of the player's room.
    pub(super) title: String,
    pub(in crate::program) player: Pos2,
    pub(in crate::program) checkpoint: Option<Pos2>,
    pub(in crate::program) openings: Vec<Opening>,
    pub(in crate::program) doors: Vec<Pos2>,
}

/// A stretch of a room's edge that the player fits through.
pub(in crate::program) struct Opening {
    /// It has no thickness.
    pub(in crate::program) line: Rect,
    pub(in crate::program) is_explored: bool,
}

impl Chart {
    /// None for a plain level.
    pub(in crate::program) fn new(
        stage: &Stage,
        state: &State,
        visited: &BTreeSet<RoomId>,
    ) -> Option<Self> {
        let (world, game) = (stage.rooms()?, state.platformer()?);
        let boxes = lay_out(world, visited);
        let place = |room: RoomId, point: Point| {
            let (charted, own) = (boxes.get(&room)?, stage.room(room).level().bounds());
            let [x, y] = [0, 1].map(|axis| {
                let point = point[axis] - own.min[axis] + charted.min[axis];
                point.clamp(charted.min[axis], charted.max[axis]) as f32
            });
            Some(pos2(x, y))
        };
        let span = |room, Bounds { min, max }| {
            Some(Rect::from_min_max(place(room, min)?, place(room, max)?))
        };
        let (mut openings, mut known_doors) = (Vec::new(), Vec::new());
        for &room in visited {
            for join in world.joins(room) {
                let is_explored = visited.contains(&join.other);
                let gaps = gaps(stage.room(room), join, is_explored).into_iter();
                let lines = gaps.filter_map(|gap| span(room, gap));
                openings.extend(lines.map(|line| Opening { line, is_explored }));
            }
            let used = stage.room(room).entities().filter(|thing| {
                let to = thing.destination().map(|it| it.room);
                to.is_some_and(|to| to != room && visited.contains(&to))
            });
            known_doors.extend(used.filter_map(|door| place(room, door.bounds.center().px())));
        }
        let mut order = Vec::from_iter(&boxes);
        order.sort_by_key(|(room, _)| **room == state.room());
        let rooms = Vec::from_iter(order.into_iter().map(|(_, Bounds { min, max })| {
            let [min, max] = [min, max].map(|[x, y]| pos2(*x as f32, *y as f32));
            Rect::from_min_max(min, max)
        }));
        let mut respawn = game.respawn_point().at.px();
        respawn[1] -= game.controller().rect().height().px() / 2.0;
        Some(Self {
            extent: rooms.iter().copied().reduce(Rect::union)?,
            rooms,
            title: room_title(stage, state.room()),
            player: place(state.room(), game.controller().rect().center().px())?,
            checkpoint: game.checkpoint().and_then(|it| place(it.room(), respawn)),
            openings,
            doors: known_doors,
        })
    }

    pub(super) fn own_room(&self) -> Rect {
        self.rooms.last().copied().unwrap_or(self.extent)
    }
}

/// The parts of a shared edge that no wall closes. A secret counts as a wall until it is explored.
fn gaps(room: &Stage, join: &Join, is_explored: bool) -> Vec<Bounds> {
    let (bounds, tuning) = (room.level().bounds(), &room.settings().movement);
    let (along, edge) = (join.side.along(), join.side.line(bounds));
    let body = [tuning.player_width, tuning.player_height][along];
    let line = |from: f64, to: f64| match along {
        0 => Bounds::between([from, edge], [to, edge]),
        _ => Bounds::between([edge, from], [edge, to]),
    };
    let [first, last] = join.span;
    let (strip, mut walls) = (rect(line(first, last).expanded(0.5)), Vec::new());
    room.world().pieces_in(strip, 0, |piece| {
        if piece.kind == SolidKind::Solid {
            walls.push(area(piece.bounds()));
        }
    });
    room.entities_in(strip, |thing| {
        if !is_explored && has(&thing.parts.properties, &FADE) {
            walls.push(area(thing.bounds));
        }
    });
    walls.sort_by(|a, b| a.min[along].total_cmp(&b.min[along]));
    let walls = walls.iter().map(|wall| [wall.min[along], wall.max[along]]);
    let (mut from, mut gaps) = (first, Vec::new());
    for [start, end] in walls.chain([[last, last]]) {
        // Half the body is enough, since the box of a slope closes more than the slope does.
        if start.min(last) - from >= body.px() / 2.0 {
            gaps.push(line(from, start.min(last)));
        }
        from = from.max(end);
    }
    gaps
}
