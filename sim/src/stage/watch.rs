//! The few things that must be looked at on every tick, wherever the player is.

use std::collections::BTreeMap;

use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use super::colliders::{Colliders, List};
use super::entity::Way;
use super::{Entity, Source};
use crate::parts::Drive;

#[derive(Debug, Default)]
pub(crate) struct Watch {
    /// The crates that may move, or hold something, without being pushed.
    pub crates: Vec<Entity>,
    /// The streams whose shots may not leave, or may be stopped by something that comes and goes.
    pub streams: Vec<Entity>,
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
            let is_out = |&tick: &u32| walker.bounds_at(tick).min.y > map.max.y;
            (walker.parts.is_enemy() && is_out(&u32::MAX)).then(|| (walker.source, first(is_out)))
        };
        let crates = colliders
            .list(List::Crates)
            .filter(|it| is_restless(colliders, it));
        let streams = colliders
            .list(List::Streams)
            .filter(|it| is_uncertain(colliders, it));
        Self {
            crates: crates.cloned().collect(),
            streams: streams.cloned().collect(),
            drives: drives.into_values().collect(),
            deserters: colliders.list(List::Walkers).filter_map(deserter).collect(),
        }
    }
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

/// The first tick of which something is true that then stays true.
fn first(is_true: impl Fn(&u32) -> bool) -> u32 {
    let (mut before, mut from) = (0, u32::MAX);
    while from - before > 1 {
        let middle = u32::midpoint(before, from);
        *(if is_true(&middle) {
            &mut from
        } else {
            &mut before
        }) = middle;
    }
    from
}
