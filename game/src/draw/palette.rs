//! The colours of whatever has no art.

use super::Color;

/// Behind a map that names no background colour.
pub const BACKGROUND: Color = Color::rgb(0x10_14_18);
/// Solids.
pub const SOLID: Color = Color::rgb(0x4b_63_80);
/// The top of a one-way solid.
pub const ONE_WAY: Color = Color::rgb(0x8f_b0_d6);
/// The player.
pub const PLAYER: Color = Color::rgb(0x58_d6_8d);
/// Spikes and saws.
pub const HAZARD: Color = Color::rgb(0xef_53_5e);
/// Coins.
pub const COIN: Color = Color::rgb(0xff_cd_4a);
/// Springs.
pub const SPRING: Color = Color::rgb(0xff_96_4a);
/// Ladders.
pub const LADDER: Color = Color::rgb(0xb9_8d_5c);
/// The flag of the checkpoint that the player would return to.
pub const CHECKPOINT: Color = Color::rgb(0x4f_c9_f0);
/// The goal.
pub const GOAL: Color = Color::rgb(0xf4_f1_de);
/// Enemies.
pub const ENEMY: Color = Color::rgb(0xb5_73_f0);
/// Poles, coils, dust and text.
pub const PALE: Color = Color::rgb(0xc9_d4_e0);
