//! A private X server, and a keyboard for the programs on it.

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
        command.args("-displayfd 1 -screen 0 1024x600x24 -nolisten tcp -noreset".split(' '));
        let mut server = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        Self {
            display: format!(":{}", lines.next().unwrap().unwrap()),
            _server: server,
        }
    }

    /// Starts a program, and gives the keyboard to its window, which has this title.
    pub fn open(&self, program: &mut Command, title: &str) -> Running {
        let running = Running::start(program.env("DISPLAY", &self.display));
        let focus = [
            "search",
            "--onlyvisible",
            "--name",
            title,
            "windowfocus",
            "--sync",
        ];
        wait_for("the window", || self.xdotool(&focus));
        running
    }

    /// Presses keys as xdotool spells it: `key Return`, `keydown Left`.
    pub fn keys(&self, keys: &str) {
        assert!(self.xdotool(&Vec::from_iter(keys.split(' '))));
    }

    fn xdotool(&self, args: &[&str]) -> bool {
        let mut command = Command::new("xdotool");
        let status = command.args(args).env("DISPLAY", &self.display).status();
        status.expect("xdotool is needed").success()
    }
}
