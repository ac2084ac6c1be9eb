//! A rough distance to a target from anywhere, which decides what the search tries first.
//!
//! It goes round walls, and prefers to climb where there is something to climb on. It may be wrong in
//! any way: a bad heuristic slows the search down, and never changes what can be found.

mod field;
mod going;
mod grid;
mod lift;
mod rooms;
mod terrain;

pub(super) use field::{Field, Path, Paths};
pub(super) use going::{Bar, Going, STEP};
pub(super) use lift::Lift;
pub(super) use terrain::Terrain;
