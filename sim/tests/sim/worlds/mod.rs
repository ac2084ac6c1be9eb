//! Worlds of rooms: their edges, what lasts from room to room, saved progress, and the search.

mod drawing;
mod edges;
mod editing;
mod problems;
mod progress;
mod rules;
mod searching;
