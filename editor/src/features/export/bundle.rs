//! The files that an export writes, and how they are named.

use std::path::Path;

use jumpline_game::pack::SIGNATURE;

use super::credits::Credits;
use super::output::Output;

const NOTICES_NAME: &str = "LICENSES.txt";
/// Written by `cargo xtask notices`.
const NOTICES: &str = include_str!("notices.txt");
const LONGEST_NAME: usize = 48;

/// The files that play the game on one platform.
pub(super) struct Bundle {
    /// The platform's name, as itch.io knows it.
    pub(super) channel: &'static str,
    pub(super) files: Vec<Output>,
}

impl Bundle {
    /// Adds the licence notices, with the game's credits at their top.
    pub(super) fn add_notices(&mut self, credits: Vec<Credits>) {
        let mut notices = format!("{SIGNATURE}\n\n");
        for Credits { text, original } in credits {
            if !text.is_empty() {
                notices.extend([text.trim_end(), "\n\n"]);
            }
            if let Some((name, bytes)) = original {
                let name = self.free_name(&name);
                notices += &format!("See also {name}, which is beside this file.\n\n");
                self.files.push(Output::data(name, bytes));
            }
        }
        (self.files).push(Output::data(NOTICES_NAME, notices + NOTICES));
    }

    fn free_name(&self, wanted: &str) -> String {
        let is_taken = |name: &str| {
            let mut taken = self.files.iter().map(|it| &*it.name).chain([NOTICES_NAME]);
            taken.any(|taken| taken.eq_ignore_ascii_case(name))
        };
        let numbered = (2..).map(|number| format!("{number}-{wanted}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }

    /// Each file's name, with its size in bytes.
    pub(super) fn sizes(&self) -> Vec<(String, usize)> {
        let files = self.files.iter();
        files.map(|file| (file.name.clone(), file.size())).collect()
    }
}

/// Whether `words` stand anywhere in a program.
pub(super) fn holds(program: &[u8], words: &str) -> bool {
    memchr::memmem::find(program, words.as_bytes()).is_some()
}

/// A title as a name that every file system takes, and that means nothing to a shell or a URL.
pub(super) fn file_name(title: &str) -> String {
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
        let lock = include_str!("../../../../Cargo.lock");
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
