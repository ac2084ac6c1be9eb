//! Tiled's files as lossless documents.
