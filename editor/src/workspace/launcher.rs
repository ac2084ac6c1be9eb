//! Starts other programs: the game, and the desktop's file manager.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Workspace;
use crate::job::Job;

/// A program to start, which then goes its own way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Launch {
    /// Its file, or its name on the search path.
    pub program: PathBuf,
    /// Its arguments.
    pub args: Vec<OsString>,
    /// What it reads on its standard input.
    pub input: Vec<u8>,
}

impl Launch {
    pub(crate) fn of(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            ..Self::default()
        }
    }

    /// The desktop's file manager, at `folder`.
    pub(crate) fn showing(folder: &Path) -> Self {
        let opener = match std::env::consts::OS {
            "windows" => "explorer",
            "macos" => "open",
            _ => "xdg-open",
        };
        Self {
            args: vec![folder.into()],
            ..Self::of(opener)
        }
    }

    /// Waits for the program to end, and says what went wrong, if anything did.
    fn run(&self) -> io::Result<()> {
        let mut command = Command::new(&self.program);
        command.args(&self.args).stdin(Stdio::piped());
        let mut child = (command.stdout(Stdio::null()).stderr(Stdio::piped())).spawn()?;
        if let Some(mut stdin) = child.stdin.take() {
            // A program that ends before it has read this says why by itself.
            _ = stdin.write_all(&self.input);
        }
        let output = child.wait_with_output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        match said.trim().trim_start_matches("error: ") {
            _ if output.status.success() => Ok(()),
            // Explorer ends with 1 when all is well.
            "" if cfg!(windows) && output.status.code() == Some(1) => Ok(()),
            "" => Err(io::Error::other(format!("it ended with {}", output.status))),
            cause => Err(io::Error::other(cause)),
        }
    }
}

#[derive(Default)]
pub(crate) struct Launcher {
    running: Vec<Job<Option<String>>>,
    withheld: Option<Launch>,
}

impl Workspace {
    /// Starts a program. If it fails, a notice says `failure` and then why.
    pub(crate) fn launch(&mut self, launch: Launch, failure: &'static str) {
        if !self.host.desktop {
            self.launcher.withheld = Some(launch);
            return;
        }
        let job = Job::run(self.ctx(), move || {
            let cause = launch.run().err()?;
            let name = launch.program.file_name()?.display();
            Some(format!("{failure}. {name}: {cause}"))
        });
        self.launcher.running.push(job);
    }

    /// The last program that was not started, because there is no desktop.
    pub fn withheld_launch(&self) -> Option<&Launch> {
        self.launcher.withheld.as_ref()
    }

    pub(crate) fn poll_launches(&mut self) {
        self.launcher.running.retain_mut(|job| {
            if let Some(failure) = job.poll().flatten() {
                self.notices.error(failure);
            }
            !job.is_finished()
        });
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_told_in_the_programs_own_words() {
        let outcome = |script: &str| {
            let launch = Launch {
                args: vec!["-c".into(), script.into()],
                input: b"error: no level".to_vec(),
                ..Launch::of("sh")
            };
            launch.run().map_err(|error| error.to_string())
        };
        assert_eq!(outcome("cat >&2"), Ok(()));
        assert_eq!(outcome("cat >&2; exit 2"), Err("no level".into()));
        assert_eq!(
            outcome("exit 3"),
            Err("it ended with exit status: 3".into())
        );
    }
}
