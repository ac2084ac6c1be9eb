//! Where bytes come from: a disk, a pack, or memory. Nothing else in this crate reads a file.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::Error;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// How a rule map names the tileset of special tiles that is built into Tiled. [`Disk`] and
/// [`Memory`] have one of this name too.
pub const AUTOMAP_TILES: &str = ":/automap-tiles.tsx";

fn built_in(path: &Path) -> Option<&'static [u8]> {
    match path.strip_prefix(":").ok()?.to_str()? {
        "automap-tiles.tsx" => Some(include_bytes!("built_in/automap-tiles.tsx")),
        "automap-tiles.png" => Some(include_bytes!("built_in/automap-tiles.png")),
        _ => None,
    }
}

/// A source of files.
pub trait Files: Debug + Send + Sync {
    /// All the bytes of the file at `path`.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error>;

    /// Whether there is a file at `path`.
    fn exists(&self, path: &Path) -> bool;

    /// The file whose path differs from `path` in letter case at most, if there is one.
    fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        self.exists(path).then(|| path.to_owned())
    }

    /// One name for all the paths that lead to a file, through links or not.
    fn identity(&self, path: &Path) -> PathBuf {
        normalize(path)
    }

    /// The names of the files and folders in `folder`, in order, where they can be listed.
    fn names_in(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

/// The machine's own file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        if let Some(bytes) = built_in(path) {
            return Ok(bytes.into());
        }
        read_from_disk(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => not_found(self, path),
            _ => Error::new(path, error),
        })
    }

    fn exists(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        on_disk_in_any_case(path).filter(|found| found.is_file())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let whole = absolute(path);
        // A file that is not there yet may still be in a linked folder.
        let resolved = |start: &Path| {
            let rest = whole.strip_prefix(start).ok()?;
            Some(normalize(&start.canonicalize().ok()?.join(rest)))
        };
        whole.ancestors().find_map(resolved).unwrap_or(whole)
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten();
        let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
        names.sort();
        names
    }
}

fn on_disk_in_any_case(path: &Path) -> Option<PathBuf> {
    if path.as_os_str().is_empty() || path.exists() {
        return Some(path.to_owned());
    }
    let (folder, wanted) = (on_disk_in_any_case(path.parent()?)?, path.file_name()?);
    let mut names = Disk.names_in(&folder).into_iter();
    Some(folder.join(names.find(|name| same_but_for_case(name, wanted))?))
}

fn same_but_for_case(a: &OsStr, b: &OsStr) -> bool {
    a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase()
}

fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::other("this is a folder, not a file"));
    }
    let mut bytes = Vec::new();
    if metadata.len() <= MAX_FILE_BYTES {
        bytes.reserve_exact(metadata.len() as usize);
        // A pipe has no length, so the limit holds for what is read too.
        File::open(path)?
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
    }
    if metadata.len().max(bytes.len() as u64) > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        let cause = format!("the file size is over the limit of {limit} MiB");
        return Err(io::Error::other(cause));
    }
    Ok(bytes)
}

fn not_found(files: &dyn Files, path: &Path) -> Error {
    let hint = files.in_any_case(path).map(|other| {
        format!(
            ", but {} differs from it only in letter case",
            other.display()
        )
    });
    Error::new(path, format!("file not found{}", hint.unwrap_or_default()))
}

/// Files held in memory. Clones share the bytes.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<PathBuf, Arc<[u8]>>);

impl Memory {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        self.0
            .insert(normalize(path.as_ref()), bytes.as_ref().into());
    }

    /// Every file, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.0.iter().map(|(path, bytes)| (&**path, &**bytes))
    }
}

impl<P: AsRef<Path>, B: AsRef<[u8]>> FromIterator<(P, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut memory = Self::default();
        for (path, bytes) in files {
            memory.insert(path, bytes);
        }
        memory
    }
}

impl Files for Memory {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = self.0.get(&normalize(path)).map(|bytes| &**bytes);
        (bytes.or(built_in(path)))
            .map(<[u8]>::to_vec)
            .ok_or_else(|| not_found(self, path))
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.contains_key(&normalize(path))
    }

    fn in_any_case(&self, path: &Path) -> Option<PathBuf> {
        let path = normalize(path);
        let is_like = |other: &&PathBuf| same_but_for_case(other.as_os_str(), path.as_os_str());
        let alike = self.0.keys().filter(is_like);
        alike.min_by_key(|other| **other != path).cloned()
    }

    fn names_in(&self, folder: &Path) -> Vec<OsString> {
        names_among(self.0.keys().map(PathBuf::as_path), folder)
    }
}

/// [`Files::names_in`], for a source that holds just the files at `paths`.
pub fn names_among<'a>(paths: impl Iterator<Item = &'a Path>, folder: &Path) -> Vec<OsString> {
    let folder = normalize(folder);
    let name = |path: &'a Path| match path.strip_prefix(&folder).ok()?.components().next()? {
        Component::Normal(name) => Some(name),
        _ => None,
    };
    let names = BTreeSet::from_iter(paths.filter_map(name));
    names.into_iter().map(OsStr::to_owned).collect()
}

/// Folds `.` and `..` away without asking the disk, as Tiled does, so that a file has one name.
pub fn normalize(path: &Path) -> PathBuf {
    // Here the current folder is the empty path, as `Path::parent` has it.
    Some(path_clean::clean(path))
        .filter(|clean| clean != Path::new("."))
        .unwrap_or_default()
}

/// `path` from the root, without following links.
pub fn absolute(path: &Path) -> PathBuf {
    normalize(&std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()))
}

/// The folder that `file` is in, as a path that can be opened.
pub fn folder_of(file: &Path) -> &Path {
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// The folders that hold `path`, nearest first.
pub(crate) fn folders_above(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // A relative path does not name the folders above it, so climb with `..`.
    let climb = |folder: &PathBuf| Some(normalize(&folder.join("..")));
    std::iter::successors(climb(&path.to_owned()), climb).take(absolute(path).components().count())
}

/// The first `.tiled-project` in `folder`.
pub(crate) fn tiled_project_in(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
    let is_project = |name: &OsString| {
        let name = name.to_string_lossy();
        // On a disk that is not its own, macOS keeps a file's attributes in `._NAME`.
        name.to_lowercase().ends_with(".tiled-project") && !name.starts_with("._")
    };
    let name = files.names_in(folder).into_iter().find(is_project)?;
    Some(folder.join(name))
}

/// Whether the name of `file` ends in `extension`, in any letter case.
pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The name of `file` without its extension.
pub fn stem_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

/// The file that `reference` means when the file `referrer` names it.
///
/// A reference written with Windows separators is found with either kind.
pub fn resolve(files: &dyn Files, referrer: &Path, reference: &str) -> PathBuf {
    let resource = Path::new(reference.strip_prefix("qrc").unwrap_or(reference));
    if built_in(resource).is_some() {
        return resource.into();
    }
    let folder = referrer.parent().unwrap_or(Path::new(""));
    let as_written = normalize(&folder.join(reference));
    if reference.contains('\\') && !files.exists(&as_written) {
        normalize(&folder.join(reference.replace('\\', "/")))
    } else {
        as_written
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_start_from_the_referring_file() {
        let files = Memory::from_iter([("m/s/t.tsx", "")]);
        for (referrer, reference, expected) in [
            ("m/s/t.tsx", "../t.png", "m/t.png"),
            ("m/a.tmx", r"s\t.tsx", "m/s/t.tsx"),
            ("a.tmx", "./../../t.png", "../../t.png"),
            ("/a.tmx", "../t.png", "/t.png"),
        ] {
            let found = resolve(&files, Path::new(referrer), reference);
            assert_eq!(found, Path::new(expected));
        }
    }

    #[test]
    fn a_file_past_the_limit_is_refused_unread() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
        let error = Disk.read(file.path()).unwrap_err();
        assert!(error.cause().contains("limit of 512 MiB"), "{error}");
    }
}
