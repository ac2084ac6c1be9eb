//! The classes that a game's own Rust adds. Only its program can play them, so the export asks that.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use jumpline_game::pack::has_own_classes;
use jumpline_game::{Behaviour, Run, Stage, StageOptions, Touch};
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files};

use super::issue::{Issue, Remedy};
use super::progress::Progress;
use super::{desktop, subprocess};

/// With a stock runtime there are none.
#[derive(Default)]
pub(super) struct OwnClasses {
    names: Vec<String>,
    /// The game's program, built for this computer.
    program: PathBuf,
}

/// What the game's program made of a level.
pub(super) struct Solution {
    pub(super) run: Option<Run>,
    /// What was wrong with the clear run, and why no route was found.
    pub(super) remarks: String,
}

impl OwnClasses {
    /// Those of `runtime`, which holds `bytes`. A `prover` is the same code, built for this computer.
    pub(super) fn of(
        runtime: &Path,
        mut bytes: Vec<u8>,
        prover: Option<&Path>,
        progress: &Progress<'_>,
    ) -> Result<Self, Box<Issue>> {
        let without_classes = |path| {
            let cause = "this program has no classes of its own; name one that calls \
                         `jumpline_game::player::main`";
            Issue::from(Error::new(path, cause)).into()
        };
        if !has_own_classes(&bytes) {
            return prover.map_or(Ok(Self::default()), |_| Err(without_classes(runtime)));
        }
        if let Some(prover) = prover {
            bytes = Disk.read(prover)?;
            if !has_own_classes(&bytes) {
                return Err(without_classes(prover));
            }
        }
        let program = prover.unwrap_or(runtime);
        let names = match desktop::runs_here(&bytes) {
            true => ask(program, progress, |it| it.arg("classes")).and_then(|ending| {
                let failed = || Error::new(program, format!("it ended with {}", ending.status));
                (ending.status.success().then_some(ending.output)).ok_or_else(failed)
            }),
            false => Err(Error::new(program, "it is for another platform")),
        };
        let names = names.map_err(|error| {
            let cause = format!(
                "only the game's own program can prove its levels, and this one does not run \
                 here: {}. Build it for this computer too, and name that with --prove-with",
                error.cause()
            );
            Issue::from(Error::new(program, cause)).with([Remedy::NameProver])
        })?;
        Ok(Self {
            names: names.lines().map(str::to_owned).collect(),
            program: program.to_owned(),
        })
    }

    pub(super) fn has(&self, class: &str) -> bool {
        (self.names.iter()).any(|name| name.eq_ignore_ascii_case(class))
    }

    pub(super) fn are_used_in(&self, stage: &Stage) -> bool {
        let mut objects = stage.each_room().flat_map(|room| room.level().objects());
        !self.names.is_empty() && objects.any(|object| self.has(&object.class))
    }

    /// The level at `path` as the runtime plays it, but that these classes do nothing.
    pub(super) fn stage(
        &self,
        files: Arc<dyn Files>,
        path: &Path,
        game: &Path,
    ) -> Result<Stage, Error> {
        let add = |options: StageOptions, name| options.with_class(name, |_| Ok(Inert));
        let options = self.names.iter().fold(StageOptions::default(), add);
        Stage::load(files, path, Some(game), &options)
    }

    pub(super) fn solve(
        &self,
        level: &Path,
        game: &Path,
        progress: &Progress<'_>,
    ) -> Result<Solution, Error> {
        let ending = ask(&self.program, progress, |command| {
            (command.args(["solve", "--game"]).arg(game).arg("--")).arg(level)
        })?;
        let remarks = ending.errors.trim_start_matches("error: ").to_owned();
        let run = match ending.status.code() {
            Some(0) => Some(Run::parse(ending.output.as_bytes(), &self.program)?),
            Some(1) => None,
            Some(2) => return Err(Error::new(level, remarks)),
            _ => {
                let (program, status) = (self.program.display(), ending.status);
                let cause = format!("{program} ended with {status}. {remarks}");
                return Err(Error::new(level, cause));
            }
        };
        Ok(Solution { run, remarks })
    }
}

fn ask(
    program: &Path,
    progress: &Progress<'_>,
    add_args: impl FnOnce(&mut Command) -> &mut Command,
) -> Result<subprocess::Ending, Error> {
    // A bare name would be sought on the search path.
    let ending = path::absolute(program)
        .and_then(|program| subprocess::run(add_args(&mut Command::new(program)), progress));
    ending.map_err(|cause| Error::new(program, cause))
}

#[derive(Debug)]
struct Inert;

impl Behaviour for Inert {
    fn touch(&self, _: &mut Touch<'_>) {}
}
