//! A map with everything that it refers to resolved.
