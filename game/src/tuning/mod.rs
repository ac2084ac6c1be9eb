//! Tuning keys, and where their values come from.
