//! The game that designers ship.
