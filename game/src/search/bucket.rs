//! When two states are alike enough to keep only the first.

use jumpline_physics::{Controller, Length, Stance};

use super::survey::{Survey, cell_of};
use crate::State;
use crate::fingerprint::fingerprint;

/// How finely one pass of the search tells states apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Resolution {
    /// Its place in [`Resolution::ALL`]. Each halves the buckets of the one before.
    pub rank: usize,
    /// The ticks for which keys are held before they may change.
    pub hold: u32,
    /// Classes of sideways speed between rest and a full run, in the air.
    drift_classes: i64,
    /// Classes of vertical speed between rest and a jump.
    rise_classes: i64,
    /// How many of the nearest movers count.
    pub movers: usize,
}

impl Resolution {
    pub const COARSE: Self = Self::new(0, 4, 0, 2, 1);
    pub const FINE: Self = Self::new(1, 4, 1, 3, 1);
    pub const ALL: [Self; 4] = [
        Self::COARSE,
        Self::FINE,
        Self::new(2, 2, 2, 8, 2),
        Self::new(3, 1, 4, 24, 2),
    ];

    const fn new(rank: usize, hold: u32, drift: i64, rise: i64, movers: usize) -> Self {
        Self {
            rank,
            hold,
            drift_classes: drift,
            rise_classes: rise,
            movers,
        }
    }

    /// The side of a bucket.
    pub fn cell(self, survey: &Survey<'_>) -> Length {
        survey.scale.cell / (1 << self.rank)
    }

    /// The bucket of `state`. A state on the `brink` is the last that can still jump, and is kept
    /// beside the others of its bucket: the longest jumps start there.
    pub fn bucket(self, survey: &Survey<'_>, state: &State, brink: bool) -> Bucket {
        let Some(player) = state.platformer().map(crate::Platformer::controller) else {
            return Bucket(0);
        };
        let traits = [
            self.drift_class(survey, player) as u8,
            self.rise_class(survey, player) as u8,
            player.stance() as u8,
            player.air_jumps_left().min(4) as u8,
            u8::from(player.can_jump()) | u8::from(player.can_wall_jump()) << 1,
            u8::from(player.can_dash()),
            u8::from(player.holding_jump_matters()),
            u8::from(brink),
        ];
        let [column, row] = cell_of(player.feet(), self.cell(survey));
        let is_supported = player.can_jump() || player.stance() == Stance::Climbing;
        let timing = survey
            .movers
            .timing(state, player.rect(), is_supported, self);
        let words = (column, row, u64::from_le_bytes(traits), timing);
        Bucket(fingerprint(&words))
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
