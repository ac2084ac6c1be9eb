//! An export from start to finish: check, bundle, write.

use std::path::{Path, PathBuf};

use jumpline_game::pack::SIGNATURE;
use jumpline_level::{Error, Problem, Severity, game_file};

use super::gather::gather;
use super::output::{self, Output};
use super::{desktop, web};

const NOTICES_NAME: &str = "LICENSES.txt";
/// Written by `cargo xtask notices`.
const NOTICES: &str = include_str!("notices.txt");
const LONGEST_NAME: usize = 48;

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
}

/// What came of an export.
pub(crate) struct Report {
    /// Warnings first, so that errors are what a terminal shows last.
    pub(crate) problems: Vec<Problem>,
    /// None if the problems blocked the export.
    pub(crate) written: Option<Written>,
}

pub(crate) struct Written {
    pub(crate) folder: PathBuf,
    /// Each file's name, with its size in bytes.
    pub(crate) files: Vec<(String, usize)>,
    /// The command that uploads the zip to itch.io.
    pub(crate) upload: String,
}

/// The files that play the game on one platform.
pub(super) struct Bundle {
    /// The platform's name, as itch.io knows it.
    pub(super) channel: &'static str,
    pub(super) files: Vec<Output>,
    pub(super) problems: Vec<Problem>,
}

impl Request {
    pub(crate) fn run(&self) -> Report {
        let mut problems = Vec::new();
        let written = self.export(&mut problems).unwrap_or_else(|error| {
            problems.push(error.into());
            None
        });
        problems.sort_by_key(|problem| problem.severity);
        Report { problems, written }
    }

    fn export(&self, problems: &mut Vec<Problem>) -> Result<Option<Written>, Error> {
        let mut game = gather(self.folder()?)?;
        problems.append(&mut game.problems);
        if problems.iter().any(|it| it.severity == Severity::Error) {
            return Ok(None);
        }
        let (name, runtime) = (file_name(&game.title), self.runtime.as_deref());
        let mut bundle = match self.target {
            Target::Desktop => desktop::bundle(&game, &name, runtime)?,
            Target::Web => web::bundle(&game, runtime)?,
        };
        problems.append(&mut bundle.problems);
        if self.is_strict && !problems.is_empty() {
            return Ok(None);
        }

        let Bundle {
            channel, mut files, ..
        } = bundle;
        let notices = format!("{SIGNATURE}\n\n{}{NOTICES}", game.credits);
        files.push(Output::data(NOTICES_NAME, notices));
        let zip = Output::zip(format!("{name}-{channel}.zip"), &files);
        let zip = zip.map_err(|cause| Error::new(&self.out, cause))?;
        let upload = format!(
            "butler push {} USER/GAME:{channel}",
            quoted(&self.out.join(&zip.name))
        );
        files.push(zip);
        let replacing = output::Replacing {
            game: &game_file::GameFile::load(&game.pack, game_file::FILE_NAME.as_ref())?,
            force: false,
        };
        output::write_all(&self.out, &files, replacing)?;
        let files = (files.iter()).map(|file| (file.name.clone(), file.size()));
        Ok(Some(Written {
            folder: self.out.clone(),
            files: files.collect(),
            upload,
        }))
    }

    fn folder(&self) -> Result<&Path, Error> {
        match self.game.parent() {
            Some(folder) if self.game.ends_with(game_file::FILE_NAME) => Ok(folder),
            _ if self.game.is_file() => {
                let cause = "this is a file: name a game's folder, the one with game.toml in it";
                Err(Error::new(&self.game, cause))
            }
            _ => Ok(&self.game),
        }
    }
}

/// A title as a name that every file system takes, and that means nothing to a shell or a URL.
fn file_name(title: &str) -> String {
    let title = title.replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let options = sanitize_filename::OptionsForCheck {
        windows: true,
        truncate: true,
    };
    match name.trim_end_matches('-') {
        "" => "Game".to_owned(),
        name if sanitize_filename::is_sanitized_with_options(name, options) => name.to_owned(),
        reserved => format!("{reserved}-game"),
    }
}

/// A path as one word for this platform's shell.
pub(crate) fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') {
        format!("./{text}")
    } else {
        text.into_owned()
    };
    if text
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A size for people to read.
pub(crate) fn size_text(bytes: usize) -> String {
    indicatif::DecimalBytes(bytes as u64).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_makes_a_safe_name() {
        for (title, name) in [
            ("Sprout", "Sprout"),
            ("../<b>Tom & \"Jo's\" 1/2</b>", "b-Tom-Jos-1-2-b"),
            ("Été à Paris", "Été-à-Paris"),
            ("nul", "nul-game"),
            ("?!", "Game"),
            (&"𠀀".repeat(300), &"𠀀".repeat(LONGEST_NAME)),
        ] {
            assert_eq!(file_name(title), name);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_a_quoted_path_back_unchanged() {
        let path = "my game's $HOME/`x`;\".zip";
        let script = format!("printf %s {}", quoted(Path::new(path)));
        let shell = std::process::Command::new("sh")
            .args(["-c", &script])
            .output();
        assert_eq!(shell.unwrap().stdout, path.as_bytes());
    }

    #[test]
    fn the_notices_account_for_every_locked_package() {
        let lock = include_str!("../../../Cargo.lock");
        let listed: Vec<_> = NOTICES
            .lines()
            .filter_map(|line| line.strip_prefix("* "))
            .collect();
        let packages = lock
            .split("[[package]]")
            .filter(|entry| entry.contains("\nsource = "));
        let packages: Vec<_> = packages
            .map(|entry| Vec::from_iter(entry.split('"')))
            .collect();
        assert!(packages.len() > 100);
        for quoted in packages {
            let start = format!("{} {} (", quoted[1], quoted[3]);
            let is_listed = listed.iter().any(|line| line.starts_with(&start));
            assert!(
                is_listed,
                "{start}..) is missing: run `cargo xtask notices`"
            );
        }
    }
}
