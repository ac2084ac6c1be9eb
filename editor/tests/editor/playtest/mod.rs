//! Playing in the canvas, the timeline, guides, tuning and clear runs.

mod clear_runs;
mod future;
mod mechanics;
mod play;
mod render;
mod tuning;
mod window;
mod worlds;

use std::sync::Arc;

use egui::Key;
use jumpline_game::{Recording, Stage, StageOptions, State};
use jumpline_level::files::Disk;
use jumpline_level::level::Level;

use crate::support::{Session, map_with};
use jumpline::ActionId;

/// A floor that ends at x = 320, a platform from `landing` on, and a goal on it.
fn gap(landing: u32) -> String {
    map_with(&format!(
        r#"<object id="1" type="solid" x="0" y="480" width="320" height="160"/>
        <object id="2" type="solid" x="{landing}" y="480" width="384" height="64"/>
        <object id="3" type="spawn" x="128" y="480"><point/></object>
        <object id="4" type="goal" x="800" y="416" width="32" height="64"/>"#
    ))
}

/// Clears a gap to x = 448, and falls short of one to x = 608.
const LEAP: &str = "48 right\n50 right jump\n100 right\n";

impl Session {
    pub(crate) fn state(&self) -> &State {
        self.editor().playtest().state().expect("a playtest")
    }

    pub(crate) fn recording(&self) -> &Recording {
        self.editor().playtest().recording().expect("a playtest")
    }

    fn play_until(&mut self, done: impl Fn(&State) -> bool) {
        for _ in 0..600 {
            if done(self.state()) {
                return;
            }
            self.frames(1);
        }
        panic!("gave up at {:?}", self.state());
    }

    /// Plays the keys of [`LEAP`], more or less, until the player wins or dies.
    fn leap(&mut self) {
        self.key(Key::F5);
        self.hold(Key::ArrowRight);
        self.play_until(|state| state.position().x.px() > 308.0);
        self.hold(Key::Space);
        self.play_until(|state| state.status() != jumpline_game::Status::Playing);
        self.let_go(Key::Space);
        self.let_go(Key::ArrowRight);
    }

    /// Saves the level, and loads it afresh.
    fn saved_stage(&mut self) -> Stage {
        self.action(ActionId::SAVE);
        self.wait_until(|session| !session.workspace().is_unsaved(session.tab()));
        let level = Level::load(Arc::new(Disk), self.tab().path(), None).expect("a level");
        Stage::new(&level, &StageOptions::default()).expect("a stage")
    }
}
