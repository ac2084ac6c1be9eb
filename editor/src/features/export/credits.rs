//! The credits and licences that ship with a game.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use jumpline_game::pack::SIGNATURE;
use jumpline_level::files::{Disk, Files, absolute, folder_of, normalize};
use jumpline_level::game_file::GameFile;
use jumpline_level::{Error, Problem};

use super::issue::Issue;
use super::references::{Kind, Use};

/// A name with one of these words is about credits.
const SUBJECTS: &str = "acknowledgements acknowledgments attribution attributions authors \
    contributors copying copyright credit credits licence licences license licenses notice notices \
    ofl thanks unlicense";
/// The other words that it may have. Any more, and it may be private, as `license-key.txt` is.
const QUALIFIERS: &str = "and art assets audio code font fonts game graphics music party sfx sound \
    sounds sprites third tiles apache bsd by cc gpl lesser lgpl mit mpl nc sa zlib";
const TEXT_EXTENSIONS: &str = "txt text md markdown rst";
const DOCUMENT_EXTENSIONS: &str = "doc docx htm html odt pdf rtf";

/// One file of credits.
pub(super) struct Credits {
    /// Empty for a document such as a PDF.
    pub(super) text: String,
    /// The name and bytes of a file that is not Unicode text. Nothing tells which code page that is
    /// in, so it also ships as it is, with every artist's name whole.
    pub(super) original: Option<(String, Vec<u8>)>,
}

impl Credits {
    /// None for the notices of an earlier export.
    pub(super) fn load(path: &Path) -> Result<Option<Self>, Error> {
        let bytes = Disk.read(path)?;
        let assumed = str::from_utf8(&bytes).map_or(WINDOWS_1252, |_| UTF_8);
        let (text, encoding, is_malformed) = assumed.decode(&bytes);
        let is_text = !has_extension(path, DOCUMENT_EXTENSIONS) && !text.contains('\0');
        let is_exact = is_text && !is_malformed && encoding != WINDOWS_1252;
        let text = if is_text { text.into() } else { String::new() };
        let name = path.file_name().unwrap_or_default().display().to_string();
        let original = (!is_exact).then_some((name, bytes));
        Ok((!text.starts_with(SIGNATURE)).then_some(Self { text, original }))
    }
}

/// The files of credits in the game's folder, and beside the files that it uses.
pub(super) fn find(game: &GameFile, uses: &[Use], issues: &mut Vec<Issue>) -> Vec<Use> {
    let home = folder_of(game.path());
    // An art pack keeps its licence a folder or two above its pictures.
    let mut folders = BTreeSet::from([home.to_owned()]);
    for folder in BTreeSet::from_iter(uses.iter().map(|used| folder_of(&used.file))) {
        match absolute(folder).strip_prefix(absolute(home)) {
            Ok(within) => folders.extend(within.ancestors().map(|folder| home.join(folder))),
            Err(_) => _ = folders.insert(folder.to_owned()),
        }
    }
    let mut found = Vec::new();
    for path in folders.iter().flat_map(|folder| entries(folder)) {
        match Name::of(&path) {
            Name::Credits if path.is_dir() => {
                let is_text = |path: &PathBuf| has_extension(path, TEXT_EXTENSIONS);
                found.extend(entries(&path).into_iter().filter(is_text));
            }
            Name::Credits => found.push(path),
            Name::Doubtful => {
                let cause = "this does not ship, as its name may be that of a private file; if \
                             players should have it, name it CREDITS or LICENSE";
                issues.push(Problem::warning(Error::new(path, cause).to_string()).into());
            }
            Name::Other => {}
        }
    }
    let mut seen = BTreeSet::new();
    found.retain(|file| seen.insert(file.clone()));
    let used = |file| Use {
        file,
        kind: Kind::Credits,
        referrer: (game.path().to_owned(), None),
        level: None,
    };
    found.into_iter().map(used).collect()
}

fn entries(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| normalize(&entry.path())).collect()
}

/// What a file's name says that it is.
enum Name {
    Credits,
    Doubtful,
    Other,
}

impl Name {
    fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors hide their own copies, or mark them so.
        if name.starts_with(['.', '#', '~']) || name.ends_with('~') {
            return Name::Other;
        }
        let words = name.split(|c: char| !c.is_alphabetic());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let lists = [SUBJECTS, QUALIFIERS, TEXT_EXTENSIONS, DOCUMENT_EXTENSIONS];
        let is_known = |word: &&str| lists.iter().any(|list| is_among(word, list));
        if !words.iter().any(|word| is_among(word, SUBJECTS)) {
            Name::Other
        } else if words.iter().all(is_known) {
            Name::Credits
        } else if has_extension(path, TEXT_EXTENSIONS) {
            Name::Doubtful
        } else {
            Name::Other
        }
    }
}

fn has_extension(path: &Path, list: &str) -> bool {
    (path.extension()).is_some_and(|extension| is_among(&extension.to_string_lossy(), list))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}
