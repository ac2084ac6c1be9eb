//! Adds a kind of object to the game: a teleporter.
//!
//! In the editor, give a rectangle the class `teleporter` and the number properties `to_x` and `to_y`.
//! To try it, `cargo run --example custom_class -- game/examples/custom_class.tmx`.
//! `docs/rust.md` shows how to ship a game with it.

use std::process::ExitCode;

use jumpline_game::{Behaviour, StageOptions, Touch, player};
use jumpline_level::level::ResolvedObject;
use jumpline_physics::Vec2;

#[derive(Debug)]
struct Teleporter {
    destination: Vec2,
}

impl Teleporter {
    fn from_object(object: &ResolvedObject) -> Result<Self, String> {
        let number = |name| {
            object
                .number(name)
                .ok_or(format!("`{name}` must be a number"))
        };
        let destination = Vec2::from_px(number("to_x")?, number("to_y")?);
        Ok(Self { destination })
    }
}

impl Behaviour for Teleporter {
    fn touch(&self, touch: &mut Touch<'_>) {
        touch.teleport(self.destination);
        // Plays the sound that `game.toml` names `teleport`, if there is one.
        touch.report("teleport");
    }
}

fn main() -> ExitCode {
    player::main(StageOptions::default().with_class("teleporter", Teleporter::from_object))
}
