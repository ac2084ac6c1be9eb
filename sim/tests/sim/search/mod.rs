//! The route search: its verdicts, its routes, and its map of the reach.

mod corpus;
mod generated;
mod limits;
mod reach;
mod routes;
pub mod support;
mod verdicts;
