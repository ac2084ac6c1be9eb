//! Reads a level's objects as blobs.

use std::f64::consts::FRAC_PI_4;

use jumpline_level::Problem;
use jumpline_level::level::{ResolvedObject, Role};
use jumpline_level::vocabulary::{PLAYER, VX, VY};
use jumpline_physics::blobs::{Blob, BlobId, Mass};
use jumpline_physics::{Rect, Vec2};
use rustc_hash::FxHashSet;

use crate::Stage;

/// The blobs that a level starts with, in order of id.
pub(super) struct Cast<'a>(Vec<Member<'a>>);

pub(super) struct Member<'a> {
    object: &'a ResolvedObject,
    pub blob: Blob,
}

impl<'a> Cast<'a> {
    /// A blob has its object's id. One whose object has none, or shares it, gets a new one.
    pub fn of(stage: &'a Stage) -> Self {
        let objects: Vec<_> = stage.level().objects_with(Role::Blob).collect();
        let mut spare = objects
            .iter()
            .map(|object| u64::from(object.id))
            .max()
            .unwrap_or(0);
        let mut taken = FxHashSet::from_iter([0]);
        let member = |object: &'a ResolvedObject| {
            let is_own = taken.insert(object.id);
            spare += u64::from(!is_own);
            let id = BlobId(if is_own { object.id.into() } else { spare });
            let [[left, top], _, [right, bottom], _] = object.corners();
            let center = Vec2::from_px((left + right) / 2.0, (top + bottom) / 2.0);
            let mass = Mass::of_area(
                FRAC_PI_4 * object.size[0] * object.size[1],
                &stage.settings().blobs,
            );
            let velocity = [&VX, &VY].map(|speed| speed.number(&object.properties).unwrap_or(0.0));
            Member {
                object,
                blob: Blob::new(id, mass, center, velocity),
            }
        };
        let mut members: Vec<_> = objects.into_iter().map(member).collect();
        members.sort_by_key(|member| member.blob.id());
        Self(members)
    }

    pub fn blobs(&self) -> impl Iterator<Item = Blob> {
        self.0.iter().map(|member| member.blob)
    }

    pub fn players(&self) -> impl Iterator<Item = &Member<'a>> {
        self.0
            .iter()
            .filter(|member| PLAYER.bool(&member.object.properties) == Some(true))
    }

    pub fn problems(&self, stage: &Stage) -> Vec<Problem> {
        let mut players = self.players();
        let mut problems = match players.next() {
            None => vec![Problem::error(
                "This blob level has no player: set `player` to true on one blob.",
            )],
            Some(first) => {
                let first = first.blob.id().0;
                let message = format!(
                    "is a second player, after blob {first}: a blob level has exactly one player"
                );
                players
                    .map(|extra| extra.problem(Problem::error, &message))
                    .collect()
            }
        };
        let faults = self
            .0
            .iter()
            .filter_map(|member| Some(member.problem(Problem::warning, member.fault(stage)?)));
        problems.extend(faults);
        problems
    }
}

impl Member<'_> {
    fn fault(&self, stage: &Stage) -> Option<&'static str> {
        let center = self.blob.position();
        if self.blob.mass() == Mass::ZERO {
            Some("has no size, and is left out")
        } else if !stage.bounds().contains(center) {
            Some("starts outside the map")
        } else {
            let is_buried = stage.world().blocks(Rect::from_corners(center, center), 0);
            is_buried.then_some("starts inside a solid")
        }
    }

    fn problem(&self, severity: fn(String) -> Problem, fault: &str) -> Problem {
        severity(format!("Blob {} {fault}.", self.blob.id().0))
            .at(self.blob.position().px())
            .on(self.object.key)
    }
}
