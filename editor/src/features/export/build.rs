//! An export from start to finish: inspect, pack, prove, write.

use std::path::{Path, PathBuf};

use jumpline_game::pack::Pack;
use jumpline_game::player;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::{FILE_NAME, GameFile};
use jumpline_level::save::SaveError;
use jumpline_level::{Error, Problem};

use super::bundle::{file_name, quoted};
use super::inspection::Inspection;
use super::issue::{Issue, Remedy};
use super::output::{self, Output};
use super::progress::Progress;
use super::proof::{self, Unproven};
use super::{desktop, packing, web};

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
        let inspection = Inspection::full(&game, progress);
        issues.extend(inspection.issues);
        if must_stop(issues) {
            return Ok(None);
        }

        progress.begin("Packing the game");
        let pack = packing::pack(&game)?.to_bytes();
        let pack = pack.map_err(|cause| Error::new(game.path(), cause))?;
        // From here on the pack is the one that a runtime reads from these bytes.
        let unpacked = Pack::parse(&pack, Path::new(web::PACK))?;
        let title = game.title().filter(|title| !title.trim().is_empty());
        let title = title.unwrap_or("Untitled");
        let runtime = self.runtime.as_deref();
        let bundle = match self.target {
            Target::Desktop => desktop::bundle(&unpacked, &file_name(title), runtime),
            Target::Web => web::bundle(pack, &game, title, &icon(&game)?, runtime),
        };
        let fallback = runtime.map_or(Remedy::ExportDownload, |_| Remedy::UseOwnRuntime);
        let mut bundle = bundle.map_err(|error| Issue::from(error).with([fallback]))?;
        bundle.add_notices(inspection.credits);
        if self.target == Target::Web
            && let Some(cause) = web::past_limits(&bundle.sizes())
        {
            let issue = Issue::from(Problem::error(cause));
            return Err(issue.with([Remedy::ExportDownload]).into());
        }

        issues.extend(proof::prove(&game, unpacked, &self.unproven, progress)?);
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
        match output::write_all(&self.out, &bundle.files, &game, self.is_forced) {
            Ok(()) => Ok(Some(Written {
                folder: self.out.clone(),
                files: bundle.sizes(),
                program: desktop::runs_here(&bundle).then(|| self.out.join(&bundle.files[0].name)),
                upload: format!("butler push {path} USER/GAME:{}", bundle.channel),
            })),
            Err(SaveError::InTheWay(error)) => {
                Err(Issue::from(error).with([Remedy::ReplaceFiles]).into())
            }
            Err(SaveError::Failed(error)) => Err(error.into()),
        }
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
            ("runtime", &format!("MZ {RUNTIME_MARK}")),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let request = Request {
            game: folder.path().to_owned(),
            out: folder.path().join("out"),
            target: Target::Desktop,
            runtime: Some(folder.path().join("runtime")),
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
