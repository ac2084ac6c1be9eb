//! A map with everything that it refers to resolved.

mod role;

pub use role::Role;
