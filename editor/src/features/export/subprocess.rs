//! Runs a program whose answer an export needs, and ends it on a cancel.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use super::progress::Progress;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How a program ended, and what it printed.
pub(super) struct Ending {
    pub(super) status: ExitStatus,
    pub(super) output: String,
    pub(super) errors: String,
}

pub(super) fn run(command: &mut Command, progress: &Progress<'_>) -> io::Result<Ending> {
    // Files never fill up as pipes do, so nothing has to read them meanwhile.
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut child = (command.stdin(Stdio::null()))
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?)
        .spawn()?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if progress.is_cancelled() => child.kill()?,
            None => {}
        }
        thread::sleep(POLL_INTERVAL);
    };
    Ok(Ending {
        status,
        output: text_of(output)?,
        errors: text_of(errors)?,
    })
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    #[test]
    fn a_cancel_ends_the_program() {
        let progress = Progress {
            tell: &|_| {},
            cancel: &AtomicBool::new(true),
        };
        let ending = run(Command::new("sleep").arg("60"), &progress).unwrap();
        assert_eq!(ending.status.code(), None);
    }
}
