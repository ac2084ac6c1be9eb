//! Finds the web runtime, or builds it from the source that this editor was built from.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use jumpline_level::{Digest, Error, Problem};

use super::issue::{Issue, Remedy};
use super::progress::Progress;
use super::subprocess::{self, Ending};
use super::web::MODULE;
use crate::Host;

const FOLDER: &str = "web-runtime";
const TARGET: &str = "wasm32-unknown-unknown";
const FROM_A_RELEASE: &str =
    "take the `web-runtime` folder from a release archive, and put it beside the editor";
/// A failed build says why in about this many of its last lines.
const LINES_OF_CAUSE: usize = 12;

/// The folder that the designer named, by itself or by a file in it.
pub(super) fn named(path: &Path) -> Result<PathBuf, Error> {
    let folder = match path.is_file() {
        true => path.with_file_name(""),
        false => path.to_owned(),
    };
    let cause = "the web runtime is not here; name a folder that `cargo xtask web` wrote, or the \
                 `web-runtime` of a release archive";
    let is_there = folder.join(MODULE).is_file();
    (is_there.then_some(folder)).ok_or_else(|| Error::new(path, cause))
}

/// A release archive has the runtime beside the editor; in a checkout it is one folder up.
pub(super) fn nearest() -> Result<PathBuf, Box<Issue>> {
    let editor = env::current_exe().unwrap_or_default();
    let modified = |file: &Path| fs::metadata(file).and_then(|it| it.modified()).ok();
    // One that an earlier editor built may not play levels as this one proves them.
    let built = own_folder().filter(|it| modified(&it.join(MODULE)) > modified(&editor));
    let near = editor.ancestors().skip(1).take(2).map(|it| it.join(FOLDER));
    let mut places = built.into_iter().chain(near);
    places.find(|it| it.join(MODULE).is_file()).ok_or_else(|| {
        let problem = Problem::error(format!(
            "A web page needs the web runtime, which this editor does not have yet. Building it \
             takes a few minutes, once. Without Rust, {FROM_A_RELEASE}."
        ));
        let remedies = [Remedy::BuildWebRuntime, Remedy::ExportDownload];
        Issue::from(problem).with(remedies).into()
    })
}

/// Builds the runtime where [`nearest`] finds it from then on.
pub(super) fn build(progress: &Progress<'_>) -> Result<PathBuf, Box<Issue>> {
    let editor_crate = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = editor_crate.parent().unwrap_or(editor_crate);
    Build { source, progress }.run().map_err(|cause| {
        let problem = Problem::error(format!("The web runtime cannot be built. {cause}"));
        let remedies = [Remedy::BuildWebRuntime, Remedy::ExportDownload];
        Issue::from(problem).with(remedies).into()
    })
}

/// Each copy of the editor has its own, since they may be of different releases.
fn own_folder() -> Option<PathBuf> {
    let editor = Digest::of(env::current_exe().ok()?.as_os_str().as_encoded_bytes());
    Some((Host::desktop().data_dir?).join(format!("{FOLDER}-{editor}")))
}

struct Build<'a> {
    /// Jumpline's checkout.
    source: &'a Path,
    progress: &'a Progress<'a>,
}

impl Build<'_> {
    fn run(&self) -> Result<PathBuf, String> {
        if !self.source.join("xtask").is_dir() {
            return Err(format!(
                "Jumpline's source is no longer in {}. Put it back, or {FROM_A_RELEASE}.",
                self.source.display()
            ));
        }
        self.add_target()?;
        let folder = own_folder().ok_or("There is no home folder to keep it in.")?;
        let failed = |cause| format!("{}: {cause}", folder.display());

        (self.progress).begin("Building the web runtime, which takes a few minutes");
        self.tool(Command::new("cargo").args(["--locked", "web-module"]))?;
        self.progress.begin("Finishing the web runtime");
        // Under another name until it is whole.
        let draft = folder.with_extension("new");
        self.tool(Command::new("cargo").args(["xtask", "web"]).arg(&draft))?;
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(failed)?;
        }
        fs::rename(draft, &folder).map_err(failed)?;
        Ok(folder)
    }

    fn add_target(&self) -> Result<(), String> {
        let ask = ["--print", "target-libdir", "--target", TARGET];
        let library = self.tool(Command::new("rustc").args(ask));
        let library = library.map_err(|cause| {
            format!("It needs Rust: install that, or {FROM_A_RELEASE}.\n{cause}")
        })?;
        if Path::new(&library).is_dir() {
            return Ok(());
        }
        self.progress.begin("Adding WebAssembly to Rust");
        let added = self.tool(Command::new("rustup").args(["target", "add", TARGET]));
        added.map(drop).map_err(|cause| {
            format!(
                "Rust lacks the target {TARGET}, and rustup did not add it. If your Rust came \
                 from a package manager, install its package for that target.\n{cause}"
            )
        })
    }

    /// What a tool prints, or why it failed.
    fn tool(&self, command: &mut Command) -> Result<String, String> {
        let name = command.get_program().display().to_string();
        match subprocess::run(command.current_dir(self.source), self.progress) {
            Ok(Ending { status, output, .. }) if status.success() => Ok(output),
            Ok(Ending { errors, .. }) => {
                let lines = Vec::from_iter(errors.lines());
                let last = &lines[lines.len().saturating_sub(LINES_OF_CAUSE)..];
                Err(format!("`{name}` failed:\n{}", last.join("\n")))
            }
            Err(cause) => Err(format!("`{name}` did not start: {cause}.")),
        }
    }
}
