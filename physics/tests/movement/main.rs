//! Bodies and controllers, from the outside.

mod cases;
mod feel;
mod index;
mod ladders;
mod motions;
mod movers;
mod properties;
mod scene;
mod slopes;
mod triggers;
mod tuning;
