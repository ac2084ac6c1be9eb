//! The player that designers ship.

fn main() {}
