//! The numbers that decide how blobs behave.

use crate::tuning::tuning_table;
use crate::{Length, Ratio};

tuning_table! {
    /// How blobs behave. Speeds are lengths per tick, and times are ticks.
    pub struct Tuning {
        "Blobs" {
            /// The mass of each square pixel of a blob.
            blob_density: Ratio = Ratio(0.01..=100), 1, 1;
            /// The share of its mass that the player throws away in one push.
            blob_eject_share: Ratio = Ratio(0.0001..=0.4), 0.02, 0.02;
            /// How much faster than the player, and the other way, the thrown mass leaves.
            blob_exhaust_speed: Length = Speed(0..=100_000), 480, 480;
            /// The time from one push to the next while thrust is held.
            blob_eject_time: u16 = Seconds(0.01..=10), 0.167, 0.167;
        }
    }
}
