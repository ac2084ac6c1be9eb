//! Kinds, flags and parts. Each case is played with its things as objects, tile objects and cells.

mod cases;
mod mistakes;
mod parts;
mod proofs;
mod properties;
pub mod scene;
mod searching;
mod softlocks;
mod stock;
