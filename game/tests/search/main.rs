//! The route search: its verdicts, its routes, and its map of the reach.

mod corpus;
mod generated;
#[expect(dead_code, reason = "the tests of play use the rest")]
#[path = "../play/level.rs"]
mod level;
mod limits;
mod reach;
mod routes;
mod support;
mod verdicts;
