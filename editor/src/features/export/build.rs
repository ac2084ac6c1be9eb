//! An export from start to finish: inspect, pack, prove, write.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_game::pack::Pack;
use jumpline_game::{player, wording};
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{FILE_NAME, GameFile};
use jumpline_level::save::SaveError;
use jumpline_level::{Error, Problem};

use super::bundle::{Bundle, file_name, quoted};
use super::inspection::Inspection;
use super::issue::{Issue, Remedy};
use super::output::{self, Output};
use super::own_classes::OwnClasses;
use super::progress::Progress;
use super::proof::{Proof, Unproven};
use super::{desktop, packing, web, web_runtime};

/// What kind of export to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    #[default]
    Desktop,
    Web,
}

/// What to export, and where to.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// A game's folder, or the `game.toml` in it.
    pub(crate) game: PathBuf,
    pub(crate) out: PathBuf,
    pub(crate) target: Target,
    pub(crate) runtime: Option<PathBuf>,
    /// For a runtime with classes of its own that cannot run here: the same code in a program that can.
    pub(crate) prover: Option<PathBuf>,
    /// Whether to build the web runtime from Jumpline's source.
    pub(crate) builds_web_runtime: bool,
    /// Whether a warning blocks the export too.
    pub(crate) is_strict: bool,
    pub(crate) unproven: Unproven,
    /// Whether to replace files that are not this game's last export, as it was written.
    pub(crate) is_forced: bool,
}

/// What came of an export.
pub(crate) struct Report {
    /// Warnings first, so that errors are what a terminal shows last.
    pub(crate) issues: Vec<Issue>,
    /// None if the export was refused or cancelled.
    pub(crate) written: Option<Written>,
}

pub(crate) struct Written {
    pub(crate) folder: PathBuf,
    /// Each file's name, with its size in bytes.
    pub(crate) files: Vec<(String, usize)>,
    /// The game, if it is a program for this platform.
    pub(crate) program: Option<PathBuf>,
    /// What to know before handing it out.
    pub(crate) advice: Option<String>,
    /// The command that uploads the zip to itch.io.
    pub(crate) upload: String,
}

impl Request {
    pub(crate) fn run(&self, progress: &Progress<'_>) -> Report {
        let mut issues = Vec::new();
        let written = self.export(&mut issues, progress).unwrap_or_else(|issue| {
            issues.push(*issue);
            None
        });
        issues.sort_by_key(Issue::is_error);
        Report { issues, written }
    }

    /// What is quick to refuse comes before the proof, which may take minutes.
    fn export(
        &self,
        issues: &mut Vec<Issue>,
        progress: &Progress<'_>,
    ) -> Result<Option<Written>, Box<Issue>> {
        let must_stop =
            |issues: &[Issue]| progress.is_cancelled() || issues.iter().any(Issue::is_error);
        progress.begin("Reading the game");
        let game = GameFile::load(&Disk, &self.game_file()?)?;
        let classes = self.own_classes(progress)?;
        let inspection = Inspection::full(&game, &classes, progress);
        issues.extend(inspection.issues);
        if must_stop(issues) {
            return Ok(None);
        }

        progress.begin("Packing the game");
        let mut pack = packing::pack(&game)?;
        if self.target == Target::Web {
            wording::pack_font(&mut pack, &(Arc::new(Disk) as _), &game)?;
        }
        let pack = pack
            .to_bytes()
            .map_err(|cause| Error::new(game.path(), cause))?;
        // From here on the pack is the one that a runtime reads from these bytes.
        let unpacked = Pack::parse(&pack, Path::new(web::PACK))?;
        let title = game.title().filter(|title| !title.trim().is_empty());
        let title = title.unwrap_or("Untitled");
        let mut bundle = match self.target {
            Target::Desktop => desktop::bundle(&unpacked, &game, title, self.runtime.as_deref())
                .map_err(|error| self.bad_runtime(error))?,
            Target::Web => self.page(pack, &game, title, progress)?,
        };
        bundle.add_notices(inspection.credits);
        if self.target == Target::Web
            && let Some(cause) = web::past_limits(&bundle.sizes())
        {
            let issue = Issue::from(Problem::error(cause));
            return Err(issue.with([Remedy::ExportDownload]).into());
        }

        let proof = Proof {
            game: &game,
            classes: &classes,
            unproven: &self.unproven,
            progress,
        };
        issues.extend(proof.of_pack(unpacked)?);
        if must_stop(issues) || self.is_strict && !issues.is_empty() {
            return Ok(None);
        }

        progress.begin("Writing the files");
        let name = format!("{}-{}.zip", file_name(title), bundle.channel);
        let zip = Output::zip(name, &bundle.files).map_err(|cause| Error::new(&self.out, cause))?;
        if progress.is_cancelled() {
            return Ok(None);
        }
        let path = quoted(&self.out.join(&zip.name));
        bundle.files.push(zip);
        let first = &bundle.files[0];
        let is_outdated = |name: &str| self.target == Target::Web && web::is_part(name);
        match output::write_all(&self.out, &bundle.files, is_outdated, &game, self.is_forced) {
            Ok(()) => Ok(Some(Written {
                folder: self.out.clone(),
                files: bundle.sizes(),
                program: desktop::runs_here(first.bytes()).then(|| self.out.join(&first.name)),
                advice: desktop::advice(first.bytes()),
                upload: format!("butler push {path} USER/GAME:{}", bundle.channel),
            })),
            Err(SaveError::InTheWay(error)) => {
                Err(Issue::from(error).with([Remedy::ReplaceFiles]).into())
            }
            Err(SaveError::Failed(error)) => Err(error.into()),
        }
    }

    fn own_classes(&self, progress: &Progress<'_>) -> Result<OwnClasses, Box<Issue>> {
        let program = match (&self.runtime, self.target) {
            (None, _) => return Ok(OwnClasses::default()),
            (Some(file), Target::Desktop) => Ok(file.clone()),
            (Some(folder), Target::Web) => {
                web_runtime::named(folder).map(|it| it.join(web::MODULE))
            }
        };
        let program = program.map_err(|error| self.bad_runtime(error))?;
        let bytes = Disk.read(&program);
        let bytes = bytes.map_err(|error| self.bad_runtime(error))?;
        OwnClasses::of(&program, bytes, self.prover.as_deref(), progress)
    }

    fn page(
        &self,
        pack: Vec<u8>,
        game: &GameFile,
        title: &str,
        progress: &Progress<'_>,
    ) -> Result<Bundle, Box<Issue>> {
        let runtime = match &self.runtime {
            Some(given) => web_runtime::named(given)?,
            None if self.builds_web_runtime => web_runtime::build(progress)?,
            None => web_runtime::nearest()?,
        };
        let bundle = web::bundle(pack, game, title, &icon(game)?, &runtime);
        bundle.map_err(|error| self.bad_runtime(error))
    }

    fn bad_runtime(&self, error: Error) -> Box<Issue> {
        let remedy = match self.runtime {
            Some(_) => Remedy::UseOwnRuntime,
            None => Remedy::ExportDownload,
        };
        Issue::from(error).with([remedy]).into()
    }

    fn game_file(&self) -> Result<PathBuf, Error> {
        if self.game.ends_with(FILE_NAME) {
            Ok(self.game.clone())
        } else if self.game.is_file() {
            let cause = "this is a file: name a game's folder, the one with game.toml in it";
            Err(Error::new(&self.game, cause))
        } else {
            Ok(self.game.join(FILE_NAME))
        }
    }
}

fn icon(game: &GameFile) -> Result<Vec<u8>, Error> {
    match game.icon() {
        Some(icon) => Disk.read(&game.resolve(&Disk, icon)),
        None => Ok(player::DEFAULT_ICON.to_vec()),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::atomic::{AtomicBool, Ordering};

    use jumpline_game::pack::RUNTIME_MARK;

    use super::*;

    #[test]
    fn a_cancel_at_any_step_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let level = r#"<map width="9" height="9" tilewidth="32" tileheight="32"/>"#;
        for (name, text) in [
            (FILE_NAME, "id = 'a'\nlevels = ['a.tmx']"),
            ("a.tmx", level),
            ("runtime", &format!("\x7fELF {RUNTIME_MARK}")),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let request = Request {
            game: folder.path().to_owned(),
            out: folder.path().join("out"),
            target: Target::Desktop,
            runtime: Some(folder.path().join("runtime")),
            prover: None,
            builds_web_runtime: false,
            is_strict: false,
            unproven: Unproven::Any,
            is_forced: false,
        };
        for moment in [
            "Reading", "Checking", "Packing", "Proving", "Writing", "Never",
        ] {
            let cancel = &AtomicBool::new(false);
            let report = request.run(&Progress {
                tell: &|step| {
                    _ = cancel.fetch_or(step.doing.starts_with(moment), Ordering::Relaxed)
                },
                cancel,
            });
            assert_eq!(
                request.out.exists(),
                moment == "Never",
                "{:?}",
                report.issues
            );
        }
    }
}
