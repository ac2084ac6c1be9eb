//! The `jumpline-game` program, as a user runs it.
#![cfg(test)]

mod cli;
#[cfg(target_os = "linux")]
mod screen;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
#[path = "../common/worlds.rs"]
mod worlds;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A floor with the spawn in the middle, and a goal a few steps to one side.
fn level(goal_x: u32) -> String {
    format!(
        r#"<map orientation="orthogonal" width="25" height="15" tilewidth="32" tileheight="32">
 <objectgroup>
  <object id="1" type="solid" x="0" y="400" width="800" height="80"/>
  <object id="2" type="spawn" x="400" y="400"><point/></object>
  <object id="3" type="goal" x="{goal_x}" y="340" width="32" height="60"/>
 </objectgroup>
</map>"#
    )
}

/// A game whose levels are won by walking right, left and left.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(
            "game.toml",
            "title = 'Walk'\nlevels = ['a.tmx', 'b.tmx', 'c.tmx']\n",
        );
        for (name, goal_x) in [("a.tmx", 500), ("b.tmx", 270), ("c.tmx", 270)] {
            folder.write(name, level(goal_x));
        }
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// The program, run in this folder with its saves here, and with no display or sound.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jumpline-game"));
        command.args(args.split_whitespace()).current_dir(&self.0);
        for name in ["HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.0.path());
        }
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "PULSE_SERVER",
            "PULSE_RUNTIME_PATH",
        ] {
            command.env_remove(name);
        }
        command
    }
}
