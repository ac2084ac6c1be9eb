//! Jumpline's simulation: the rules, runs, and the search for a route. It knows no window, sound or drawing.
//!
//! A [`Stage`] is a level made ready to play, and never changes. A [`State`] is the little that does.
//! [`step`] advances it by one tick, and nothing else moves the player.
//!
//! A game's own code depends on `jumpline-game`, which exports all of this, and has an example.

pub mod analysis;
mod blobs;
mod clock;
mod event;
mod fingerprint;
mod input;
mod json;
mod mode;
mod parts;
mod platformer;
mod problems;
mod recording;
mod replay;
mod run;
pub mod search;
mod stage;
mod state;
pub mod tuning;

pub use blobs::Blobs;
pub use clock::Clock;
pub use event::{Death, Entry, Event, EventKind, Status};
pub use input::{Aim, Input};
pub use mode::ModeState;
pub use parts::{Cycle, Parts, check_tuning};
pub use platformer::{Platformer, Progress, Sighting, View};
pub use recording::{Mark, Recording, Tally, TrailPoint};
pub use replay::{Replay, replay};
pub use run::{Run, Span};
pub use stage::{
    Behaviour, Entity, InRoom, MAX_LIVE_SHOTS, Opening, OpeningFault, Source, Stage, StageOptions,
    Touch,
};
pub use state::{State, report, report_on, step};
