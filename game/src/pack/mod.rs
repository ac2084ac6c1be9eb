//! A game's files in one archive.
