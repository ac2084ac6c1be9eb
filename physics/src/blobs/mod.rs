//! Discs that drift, absorb one another, and move only by throwing away part of themselves.

mod tuning;

pub use tuning::Tuning;
