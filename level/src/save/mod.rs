//! The one safe way to write a file.
