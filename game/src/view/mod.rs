//! The camera, effects and painting.
