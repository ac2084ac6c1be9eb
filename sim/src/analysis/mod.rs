//! What a designer wants to know about movement, found by playing it. Nothing here approximates.

mod coins;
mod forgiveness;
mod ground;
mod guides;
mod measure;

pub use coins::coin_spots;
pub use forgiveness::{Jump, Leeway};
pub use ground::footing;
pub use guides::{Guide, GuideEnd, GuideKind};
pub use measure::Abilities;
