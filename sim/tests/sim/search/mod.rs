//! The route search: its verdicts, its routes, and its map of the reach.

pub mod cases;
mod corpus;
mod exhaustive;
mod generated;
mod limits;
mod oracle;
mod planted;
mod precision;
mod reach;
mod routes;
mod stateful;
pub mod support;
pub mod tally;
mod verdicts;
