//! Playing levels: the rules, runs, frames, recordings and edits, through the public API.

mod blobs;
mod corpus;
mod editing;
mod frames;
mod recording;
mod report;
mod rules;
mod runs;
mod starts;
mod stomps;
mod tuning;
