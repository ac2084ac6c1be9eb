//! Measurements of movement, taken with the real step function.
