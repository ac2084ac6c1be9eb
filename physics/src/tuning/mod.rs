//! The numbers that decide how the player moves.

mod jump;
mod key;

pub(crate) use key::{Field, tuning_table};
pub use key::{Key, KeyError, Preset, Unit};

use crate::{Length, Ratio, SlopeLimit, Vec2};

tuning_table! {
    /// How a [`Controller`](crate::Controller) moves. Speeds are lengths per tick, and times are ticks.
    pub struct Tuning {
        "Body" {
            /// The width of the player's box.
            player_width: Length = Pixels(1..=100_000), 24, 24;
            /// The height of the player's box.
            player_height: Length = Pixels(1..=100_000), 32, 32;
            /// The steepest slope that can be walked on. Anything steeper is a wall.
            max_slope: SlopeLimit = Degrees(0..=85), 50, 50;
        }
        "Run" {
            /// The top speed of a run.
            run_speed: Length = Speed(0..=100_000), 240, 240;
            /// The time from rest to top speed on the ground. 0 is instant.
            acceleration_time: u16 = Seconds(0..=10), 0, 0.1;
            /// The time that friction takes to stop a run on the ground. 0 is instant.
            stop_time: u16 = Seconds(0..=10), 0, 0.067;
            /// The time to stop a run on the ground by holding the other way. 0 is instant.
            turn_time: u16 = Seconds(0..=10), 0, 0.05;
            /// The time from rest to top speed in the air. 0 is instant.
            air_acceleration_time: u16 = Seconds(0..=10), 0, 0.133;
            /// The time that drag takes to stop a run in the air. 0 is instant.
            air_stop_time: u16 = Seconds(0..=10), 0, 0.167;
            /// The time to stop a run in the air by holding the other way. 0 is instant.
            air_turn_time: u16 = Seconds(0..=10), 0, 0.083;
            /// With left and right both held, the later press wins. Otherwise they cancel.
            later_press_wins: bool = Switch(0..=1), 0, 1;
        }
        "Jump" {
            /// The upward speed at the start of a jump.
            jump_speed: Length = Speed(0..=100_000), 560, 560;
            /// The downward pull.
            gravity: Length = Acceleration(0..=10_000_000), 1500, 1500;
            /// The fastest that the player falls. 0 is no limit.
            max_fall_speed: Length = Speed(0..=100_000), 0, 850;
            /// The share of its upward speed that a jump keeps when the button is let go. 1 is off.
            jump_cut: Ratio = Ratio(0..=1), 1, 0.5;
            /// The share of gravity at the top of a jump while the button is held. 1 is off.
            apex_gravity: Ratio = Ratio(0.05..=1), 1, 0.5;
            /// A jump is at its top while it rises or falls slower than this.
            apex_speed: Length = Speed(0..=100_000), 60, 60;
            /// How many more jumps can be made before landing.
            air_jumps: u16 = Count(0..=1000), 0, 0;
            /// The share of a moving floor's sideways and upward speed that a jump takes along. 0 is off.
            platform_boost: Ratio = Ratio(0..=2), 1, 1;
            /// Down and jump drops through a one-way platform.
            drop_through: bool = Switch(0..=1), 1, 1;
        }
        "Forgiveness" {
            /// How long after leaving a ledge a jump still works. 0 is off.
            coyote_time: u16 = Seconds(0..=10), 0, 0.1;
            /// How long before landing a press of jump still counts. 0 is off.
            jump_buffer: u16 = Seconds(0..=10), 0, 0.08;
            /// How far the player is nudged sideways when the head clips a corner. 0 is off.
            corner_correction: Length = Pixels(0..=100_000), 0, 8;
            /// The highest step that is walked onto without a jump. 0 is off.
            step_up: Length = Pixels(0..=100_000), 0, 8;
        }
        "Walls" {
            /// Holding towards a wall slows a fall.
            wall_slide: bool = Switch(0..=1), 0, 0;
            /// The fastest that the player slides down a wall.
            wall_slide_speed: Length = Speed(0..=100_000), 120, 120;
            /// The player can jump off walls.
            wall_jump: bool = Switch(0..=1), 0, 0;
            /// The speed away from the wall at the start of a wall jump.
            wall_jump_speed: Length = Speed(0..=100_000), 260, 260;
            /// How long a wall jump overrules left and right.
            wall_jump_time: u16 = Seconds(0..=10), 0.15, 0.15;
        }
        "Dash" {
            /// The player can dash: on the ground, and once in the air.
            dash: bool = Switch(0..=1), 0, 0;
            /// How many dashes there are between footings.
            dashes: u16 = Count(1..=1000), 1, 1;
            /// The ways that the held keys can aim a dash: 2, 4 or 8.
            dash_directions: u16 = Count(2..=8), 2, 2;
            /// The speed of a dash.
            dash_speed: Length = Speed(0..=100_000), 640, 640;
            /// How long a dash lasts.
            dash_time: u16 = Seconds(0.01..=10), 0.15, 0.15;
            /// The wait from the end of one dash to the next.
            dash_cooldown: u16 = Seconds(0..=10), 0.2, 0.2;
        }
        "Ladders and bounces" {
            /// Up and down take hold of a ladder.
            ladders: bool = Switch(0..=1), 1, 1;
            /// The speed on a ladder.
            climb_speed: Length = Speed(0..=100_000), 150, 150;
            /// The launch speed of a spring that has no `speed` of its own.
            spring_speed: Length = Speed(0..=100_000), 900, 900;
            /// The upward speed after stomping on an enemy.
            stomp_speed: Length = Speed(0..=100_000), 450, 450;
        }
        "Swimming" {
            /// The player swims. Water turns this on.
            swim: bool = Switch(0..=1), 0, 0;
            /// How fast the player swims up or down.
            swim_speed: Length = Speed(0..=100_000), 150, 150;
        }
        "Health" {
            /// How much damage it takes to kill the player.
            health: u16 = Count(1..=10_000), 1, 1;
            /// For how long the player cannot be hurt again.
            invulnerable_time: u16 = Seconds(0..=60), 1, 1;
            /// How fast a hit throws the player away and up. 0 is off.
            knockback_speed: Length = Speed(0..=100_000), 280, 280;
        }
    }
}

impl Tuning {
    /// The size of the player's box.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.player_width, self.player_height)
    }
}

impl Preset {
    /// This preset's movement, for tiles of [`Self::TILE_HEIGHT`].
    pub fn tuning(self) -> Tuning {
        Tuning::from_values(|key| key.default_in(self, Self::TILE_HEIGHT))
    }
}
