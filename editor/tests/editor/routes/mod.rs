//! Tests of the `routes` feature.
