//! Tests of the `playtest` feature.
