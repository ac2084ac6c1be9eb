//! Tests of the `blobs` feature.
