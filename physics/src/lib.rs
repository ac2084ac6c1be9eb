//! Exact, deterministic 2D platformer movement in integers.
