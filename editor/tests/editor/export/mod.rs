//! Tests of the `export` feature.
