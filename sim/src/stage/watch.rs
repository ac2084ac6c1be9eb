//! The few things that must be looked at on every tick, wherever the player is.

use std::collections::BTreeMap;

use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use super::colliders::{Colliders, List};
use super::entity::Way;
use super::{Entity, Source, Stream};
use crate::parts::Drive;

#[derive(Debug, Default)]
pub(crate) struct Watch {
    /// The crates that may move, or hold something, without being pushed.
    pub crates: Vec<Entity>,
    /// The streams whose shots may not leave, or may be stopped by something that comes and goes.
    pub streams: Vec<WatchedStream>,
    /// Each condition that things move under, once.
    pub drives: Vec<Drive>,
    /// The enemies that walk out of the map, with the tick at which each has.
    pub deserters: Vec<(Source, u32)>,
}

impl Watch {
    pub(super) fn of(colliders: &Colliders, map: Rect) -> Self {
        let drives = colliders
            .list(List::Driven)
            .filter_map(|it| it.parts.motion.drive.clone());
        let drives = BTreeMap::from_iter(drives.map(|drive| (drive.clock, drive)));
        let deserter = |walker: &Entity| {
            let is_out = |tick| walker.bounds_at(tick).min.y > map.max.y;
            (walker.parts.is_enemy() && is_out(u32::MAX))
                .then(|| (walker.source, first(u32::MAX, is_out)))
        };
        let crates = colliders
            .list(List::Crates)
            .filter(|it| is_restless(colliders, it));
        let streams = colliders
            .list(List::Streams)
            .filter(|it| is_uncertain(colliders, it));
        Self {
            crates: crates.cloned().collect(),
            streams: streams.map(|it| WatchedStream::of(colliders, it)).collect(),
            drives: drives.into_values().collect(),
            deserters: colliders.list(List::Walkers).filter_map(deserter).collect(),
        }
    }
}

/// A stream, with the stretches of its line on which a shot could be stopped.
#[derive(Debug)]
pub(crate) struct WatchedStream {
    pub shots: Entity,
    /// For each age of a shot. Crates that have moved are left out, since they look for shots themselves.
    is_at_risk: Vec<bool>,
}

impl WatchedStream {
    fn of(colliders: &Colliders, shots: &Entity) -> Self {
        let is_at_risk = shots
            .stream()
            .map(|stream| risks(colliders, shots.bounds, stream));
        Self {
            shots: shots.clone(),
            is_at_risk: is_at_risk.unwrap_or_default(),
        }
    }

    /// Whether a shot of this age needs to be looked at.
    #[inline]
    pub fn may_stop_at(&self, age: u32) -> bool {
        self.is_at_risk.get(age as usize) != Some(&false)
    }
}

/// For each age of a shot that starts at `start`, whether it has yet to leave or comes by any solid's reach.
fn risks(colliders: &Colliders, start: Rect, stream: &Stream) -> Vec<bool> {
    let (emitter, life) = (&stream.emitter, stream.life);
    if matches!(emitter.way(), Way::Pushed) {
        return vec![true; life as usize];
    }
    // One that leaves as the level starts is first seen at the age of 1.
    let mut risks = Vec::from_iter((0..life).map(|age| age <= 1));
    let muzzles = emitter.motion().map_or(start, |motion| motion.reach(start));
    let between = |from, to| {
        muzzles
            .translated(stream.flight(from))
            .swept(stream.flight(to - from))
    };
    let mut add = |solid: Rect| {
        let arrives = first(life, |age| between(0, age).touches(solid));
        let has_left = first(life, |age| !between(age - 1, life).touches(solid));
        risks[arrives as usize..has_left.max(arrives) as usize].fill(true);
    };
    colliders.world.reaches_in(stream.reach, |kind, reach| {
        if kind == SolidKind::Solid {
            add(reach);
        }
    });
    colliders.bodies.visit(stream.reach, |other| {
        if other.source != emitter.source && other.body == Some(SolidKind::Solid) {
            add(other.reach());
        }
    });
    risks
}

fn is_restless(colliders: &Colliders, own: &Entity) -> bool {
    let (around, sunk) = (
        own.bounds.expanded(Length(3)),
        own.bounds.translated(Vec2::new(Length::ZERO, Length(1))),
    );
    let (mut is_held, mut is_disturbed) = (false, false);
    colliders.world.pieces_in(around, 0, |piece| {
        is_held |= piece.is_box() && piece.overlaps(sunk) && piece.kind != SolidKind::Ladder;
        is_disturbed |= piece.overlaps(own.bounds);
    });
    colliders
        .world
        .movers_in(around, |_, _| is_disturbed = true);
    colliders.bodies.visit(around, |other| {
        let is_plain_crate = matches!(other.way(), Way::Pushed) && !other.parts.can_be_absent();
        is_held |= other.source != own.source && other.bounds.overlaps(sunk);
        is_disturbed |= other.source != own.source && !is_plain_crate;
    });
    colliders.sensors.visit(around, |other| {
        is_disturbed |= other.parts.flags.holds.is_some() || other.parts.feel.acts();
    });
    is_disturbed || !is_held
}

fn is_uncertain(colliders: &Colliders, shots: &Entity) -> bool {
    let Some(stream) = shots.stream() else {
        return false;
    };
    let mut is_uncertain = stream.emitter.moves() || stream.emitter.parts.can_be_absent();
    colliders
        .world
        .movers_in(stream.reach, |_, _| is_uncertain = true);
    colliders.bodies.visit(stream.reach, |other| {
        is_uncertain |= other.source != shots.source
            && other.body == Some(SolidKind::Solid)
            && !other.is_fixture()
            && other.reach().overlaps(stream.reach);
    });
    is_uncertain
}

/// The first tick after 0 of which something is true that then stays true, or else `last`.
fn first(last: u32, is_true: impl Fn(u32) -> bool) -> u32 {
    let (mut before, mut from) = (0, last);
    while from - before > 1 {
        let middle = u32::midpoint(before, from);
        *(if is_true(middle) {
            &mut from
        } else {
            &mut before
        }) = middle;
    }
    from
}
