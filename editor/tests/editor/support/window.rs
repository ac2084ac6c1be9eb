//! The real program in a real window, on an X server of its own.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use super::screen::{Running, Screen, wait_for};

/// A window at the top left of a 1280x720 screen, so that its pixels are the screen's.
pub struct Window {
    // Fields drop in order, and the program must go before its server.
    program: Running,
    screen: Screen,
}

impl Window {
    /// Starts the editor in `dir`, with its own data in `.data` there.
    pub fn open(args: &[impl AsRef<OsStr>], dir: &Path) -> Self {
        let mut editor = Command::new(env!("CARGO_BIN_EXE_jumpline"));
        Self::of(
            editor
                .args(args)
                .current_dir(dir)
                .env("XDG_DATA_HOME", dir.join(".data")),
            "Jumpline",
        )
    }

    /// Starts any program, and waits for its window, whose title matches this pattern.
    pub fn of(program: &mut Command, title: &str) -> Self {
        let screen = Screen::new();
        Self {
            program: screen.open(program, title),
            screen,
        }
    }

    /// Presses a key as xdotool spells it: `r`, `F5`, `ctrl+s`.
    pub fn key(&self, key: &str) {
        self.screen.keys(&format!("key {key}"));
    }

    pub fn hold(&self, key: &str) {
        self.screen.keys(&format!("keydown {key}"));
    }

    pub fn let_go(&self, key: &str) {
        self.screen.keys(&format!("keyup {key}"));
    }

    pub fn drag(&self, from: [i32; 2], to: [i32; 2]) {
        for ([x, y], button) in [(from, "mousedown"), (to, "mouseup")] {
            self.screen.keys(&format!("mousemove {x} {y} {button} 1"));
        }
    }

    pub fn title(&self) -> String {
        let title = self.screen.xdotool("getwindowfocus getwindowname");
        title.unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for(&self, done: impl FnMut() -> bool) {
        wait_for("the program", done);
    }

    /// Ends the program at once, as a crash would.
    pub fn kill(mut self) {
        self.program.0.kill().unwrap();
    }
}
