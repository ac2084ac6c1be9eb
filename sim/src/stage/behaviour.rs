//! What a game's own code can make of a touch.

use std::fmt::{self, Debug};

use jumpline_physics::{Controller, Length, Vec2};

use super::Entity;

/// What a custom class of object does. Add one with
/// [`StageOptions::with_class`](crate::StageOptions::with_class).
pub trait Behaviour: Debug + Send + Sync {
    /// Acts on a tick in which the player touches the object.
    ///
    /// Use nothing but `self` and `touch`, and keep no state: replays, rewinding and the route search
    /// call this again, and must get the same result.
    fn touch(&self, touch: &mut Touch<'_>);
}

/// The player meeting an entity: what can be known about it, and what can come of it.
pub struct Touch<'a>(pub(crate) &'a mut dyn Effects);

impl Debug for Touch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Touch({:?})", self.entity().source)
    }
}

/// What the rules let a [`Touch`] know and do.
pub(crate) trait Effects {
    fn player(&self) -> &Controller;
    fn entity(&self) -> &Entity;
    fn tick(&self) -> u32;
    fn win(&mut self);
    fn kill(&mut self);
    fn launch(&mut self, speed: Length);
    fn teleport(&mut self, feet: Vec2);
    fn remove(&mut self);
    fn report(&mut self, name: &'static str);
}

impl Touch<'_> {
    /// The player, after this tick's move.
    pub fn player(&self) -> &Controller {
        self.0.player()
    }

    /// The entity that is touched.
    pub fn entity(&self) -> &Entity {
        self.0.entity()
    }

    /// The tick that is being played. In a world, it counts from when the room was entered.
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// Wins the level.
    pub fn win(&mut self) {
        self.0.win();
    }

    /// Kills the player, as a hazard does.
    pub fn kill(&mut self) {
        self.0.kill();
    }

    /// Throws the player straight up, at `speed` per tick.
    pub fn launch(&mut self, speed: Length) {
        self.0.launch(speed);
    }

    /// Puts the player down elsewhere, at rest.
    pub fn teleport(&mut self, feet: Vec2) {
        self.0.teleport(feet);
    }

    /// Removes the entity until the player next dies.
    pub fn remove(&mut self) {
        self.0.remove();
    }

    /// Reports an [`EventKind::Custom`](crate::EventKind::Custom). The game plays the sound of that name in `game.toml`.
    pub fn report(&mut self, name: &'static str) {
        self.0.report(name);
    }
}
