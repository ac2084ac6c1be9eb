//! The `jumpline-game` command line.
