//! The simulation, through its public API. A test is an ASCII level and a run.

mod analysis;
mod level;
mod mechanics;
mod play;
mod search;
mod worlds;
