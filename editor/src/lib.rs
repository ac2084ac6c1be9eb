//! The Jumpline editor.
//!
//! This library is the inside of the `jumpline` program, open so that its tests and benchmarks can
//! drive it. It is not a stable API: build on `jumpline-game`, `jumpline-level` and
//! `jumpline-physics` instead.

pub mod cli;
