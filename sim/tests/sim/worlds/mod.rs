//! Worlds of rooms: their edges, what lasts from room to room, saved progress, and the search.

pub mod drawing;
mod edges;
mod editing;
mod problems;
mod progress;
mod puzzles;
mod rules;
mod searching;
