//! Tests of the `files` feature.
