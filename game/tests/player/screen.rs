//! A private X server, and a keyboard for the programs on it. The editor's tests use it too.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

/// A process that ends with the test.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let started = command.spawn();
        Self(started.unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program())))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_for(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !done() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(100));
    }
}

pub struct Screen {
    display: String,
    _server: Running,
}

impl Screen {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '));
        let mut server = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        Self {
            display: format!(":{}", lines.next().unwrap().unwrap()),
            _server: server,
        }
    }

    /// Starts a program here, and leaves its windows alone.
    pub fn start(&self, program: &mut Command) -> Running {
        program
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env_remove("WAYLAND_DISPLAY");
        Running::start(program)
    }

    /// Starts a program, and gives the keyboard to its window, whose title matches this pattern.
    /// The window goes to the top left, so that its pixels are the screen's.
    pub fn open(&self, program: &mut Command, title: &str) -> Running {
        let running = self.start(program);
        let focus = format!(
            "search --onlyvisible --limit 1 --name {title} windowmove 0 0 windowfocus --sync"
        );
        wait_for("the window", || self.xdotool(&focus).is_some());
        running
    }

    /// Presses keys and buttons as xdotool spells it: `key Return`, `keydown Left`.
    pub fn keys(&self, keys: &str) {
        assert!(self.xdotool(keys).is_some(), "xdotool {keys} failed");
    }

    /// What xdotool prints, if it succeeds.
    pub fn xdotool(&self, args: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        command.args(args.split(' ')).env("DISPLAY", &self.display);
        let output = command.output().expect("xdotool is needed");
        let printed = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        output.status.success().then_some(printed)
    }
}
