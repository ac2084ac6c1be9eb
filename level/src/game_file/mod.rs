//! A game's `game.toml`.
