//! When two states are alike enough to keep only the first.

use jumpline_physics::{Controller, Length};

use super::digest::digest;
use super::objective::Objective;
use super::resolution::Resolution;
use super::scale::cell_of;
use super::survey::{Survey, has_hold};
use super::trail::Node;

/// How many times larger a bucket is again far from everything, where only flights pass.
const OPEN_AIR_GROWTH: i64 = 3;

impl Resolution {
    /// The side of a bucket, where the player has footing.
    pub fn cell(self, survey: &Survey<'_>) -> Length {
        survey.scale.cell / (1 << self.rank)
    }

    /// The bucket of `node`. A state on the `brink` is the last that can still jump, and is kept
    /// beside the others of its bucket: the longest jumps start there.
    pub fn bucket(
        self,
        survey: &Survey<'_>,
        node: &Node,
        [brink, is_in_the_open]: [bool; 2],
        objective: &impl Objective,
    ) -> Bucket {
        let state = &node.state;
        let Some(player) = state.platformer().map(crate::Platformer::controller) else {
            return Bucket(0);
        };
        let traits = [
            self.drift_class(survey, player) as u8,
            self.rise_class(survey, player) as u8,
            player.stance() as u8,
            player.air_jumps_left().min(4) as u8,
            u8::from(player.can_jump()) | u8::from(player.can_wall_jump()) << 1,
            u8::from(player.can_dash()) | (player.dashes_left().min(4) as u8) << 1,
            u8::from(survey.holding_jump_matters(player)),
            u8::from(brink),
        ];
        let is_poised = match self.timing == 0 {
            true => brink || (has_hold(player) && survey.is_steady(player)),
            false => player.can_jump(),
        };
        let timing =
            survey
                .movers
                .timing(state, player.rect(), (is_poised, objective.boarded()), self);
        let growth = match (player.can_jump(), timing != 0) {
            (false, false) if is_in_the_open => self.air * OPEN_AIR_GROWTH,
            (false, _) => self.air,
            // Near a mover, its phases already give each stretch of floor many states.
            (true, true) if self.timing == 0 => self.air,
            (true, _) => 1,
        };
        let cell = self.cell(survey) * growth;
        let [column, row] = cell_of(player.feet(), cell);
        let words = (
            state.room(),
            column,
            row * 64 + growth,
            u64::from_le_bytes(traits),
            timing,
            objective.distinction(node),
        );
        Bucket(digest(&words))
    }

    fn drift_class(self, survey: &Survey<'_>, player: &Controller) -> i64 {
        let (speed, run) = (player.velocity().x.0, survey.tuning.run_speed.0.max(1));
        if self.drift_classes == 0 && !player.can_jump() {
            return if speed.abs() * 3 < run {
                0
            } else {
                speed.signum()
            };
        }
        // Rest and a full run are classes of their own: the one can wait, the other jumps furthest.
        let classes = self.drift_classes.max(1);
        speed.signum() * (1 + speed.abs() * classes / run).min(3 * classes + 1)
    }

    fn rise_class(self, survey: &Survey<'_>, player: &Controller) -> i64 {
        let jump = survey.tuning.jump_speed.0.max(1);
        let class = (player.velocity().y.0 * self.rise_classes).div_euclid(jump);
        // All fast falls end alike, but a spring throws higher than a jump.
        class.clamp(-4 * self.rise_classes, self.rise_classes - 1)
    }
}

/// A hash of what sets a state apart. Two buckets that collide only cost the search one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bucket(u64);
