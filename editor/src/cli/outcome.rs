//! How a command ends, and the exit code that says so.

use std::io::{self, Write};
use std::process::ExitCode;

use jumpline_level::save::SaveError;

/// How a command that did its work ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Exit 0.
    Success,
    /// A check found something: exit 1.
    Findings,
}

/// Why a command could not do its work: exit 2.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A file could not be read, understood or written.
    #[error(transparent)]
    File(#[from] jumpline_level::Error),
    /// A cause that belongs to no file.
    #[error("{0}")]
    Usage(String),
    /// Standard output could not be written. Errors from other files must name them, as `File`.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        Self::File(error.into())
    }
}

/// Reports a failure on standard error, and gives the exit code.
pub(super) fn exit_code(result: Result<Outcome, Failure>) -> ExitCode {
    match result {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        // The reader, such as `head`, has all that it wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            // With standard error closed too, the exit code is all that is left to say.
            let _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(2)
        }
    }
}
