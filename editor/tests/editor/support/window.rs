//! The real program in a real window, on an X server of its own.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// A process that ends with the test.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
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

/// A window at the top left of a 1280x720 screen, so that its pixels are the screen's.
pub struct Window {
    // Fields drop in order, and the program must go before its server.
    program: Running,
    _server: Running,
    display: String,
    id: String,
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
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '));
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next();
        let display = format!(":{}", number.expect("Xvfb started").unwrap());
        program
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env_remove("WAYLAND_DISPLAY");

        let mut window = Self {
            program: Running::start(program),
            _server: server,
            display,
            id: String::new(),
        };
        let find = |window: &Self| {
            window.xdotool(&["search", "--onlyvisible", "--limit", "1", "--name", title])
        };
        window.wait_for(|| find(&window).is_some());
        window.id = find(&window).unwrap();
        window.run(&[
            "windowmove",
            &window.id,
            "0",
            "0",
            "windowfocus",
            "--sync",
            &window.id,
        ]);
        window
    }

    /// Presses a key as xdotool spells it: `r`, `F5`, `ctrl+s`.
    pub fn key(&self, key: &str) {
        self.run(&["key", key]);
    }

    pub fn hold(&self, key: &str) {
        self.run(&["keydown", key]);
    }

    pub fn let_go(&self, key: &str) {
        self.run(&["keyup", key]);
    }

    pub fn drag(&self, from: [i32; 2], to: [i32; 2]) {
        for (at, button) in [(from, "mousedown"), (to, "mouseup")] {
            let [x, y] = at.map(|value| value.to_string());
            self.run(&["mousemove", &x, &y, button, "1"]);
        }
    }

    pub fn title(&self) -> String {
        self.xdotool(&["getwindowname", &self.id])
            .unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_for(&self, mut done: impl FnMut() -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !done() {
            assert!(
                Instant::now() < deadline,
                "gave up; the title is {:?}",
                self.title()
            );
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    /// Ends the program at once, as a crash would.
    pub fn kill(mut self) {
        self.program.0.kill().unwrap();
    }

    fn run(&self, args: &[&str]) {
        assert!(self.xdotool(args).is_some(), "xdotool {args:?} failed");
    }

    fn xdotool(&self, args: &[&str]) -> Option<String> {
        let output = Command::new("xdotool")
            .args(args)
            .env("DISPLAY", &self.display)
            .output();
        let output = output.expect("xdotool is needed");
        output
            .status
            .success()
            .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
