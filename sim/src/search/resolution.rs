//! The resolutions that a search goes through.

/// How finely one pass of the search tells states apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Resolution {
    /// Its place in [`Resolution::ALL`]. Each halves the buckets of the one before.
    pub rank: usize,
    /// The ticks for which keys are held before they may change.
    pub hold: u32,
    /// How many times larger a bucket is in the air.
    pub air: i64,
    /// Classes of sideways speed between rest and a full run, in the air.
    pub drift_classes: i64,
    /// Classes of vertical speed between rest and a jump.
    pub rise_classes: i64,
    /// The rank by which it tells the phases of movers apart.
    pub timing: usize,
    /// How many of the nearest movers count.
    pub movers: usize,
}

impl Resolution {
    pub const COARSE: Self = Self {
        rank: 0,
        hold: 4,
        air: 2,
        drift_classes: 0,
        rise_classes: 2,
        timing: 0,
        movers: 1,
    };
    pub const FINE: Self = Self {
        rank: 1,
        timing: 1,
        rise_classes: 3,
        ..Self::COARSE
    };
    /// For the fine map, where the coarse one has tried each mover's phases already.
    pub const FINE_IN_SPACE: Self = Self {
        timing: 0,
        ..Self::FINE
    };
    const FINER: Self = Self {
        rank: 2,
        timing: 2,
        hold: 2,
        air: 2,
        drift_classes: 1,
        rise_classes: 6,
        movers: 2,
    };
    const FINEST: Self = Self {
        rank: 3,
        timing: 3,
        hold: 1,
        air: 1,
        drift_classes: 3,
        rise_classes: 16,
        movers: 2,
    };
    pub const ALL: [Self; 4] = [Self::COARSE, Self::FINE, Self::FINER, Self::FINEST];

    /// More for one that tells more apart, in space or in time.
    pub fn fineness(self) -> u8 {
        (self.rank + self.timing) as u8
    }

    pub fn is_coarse(self) -> bool {
        self.rank == Self::COARSE.rank
    }
}
