//! Tests of the `tiles` feature.
