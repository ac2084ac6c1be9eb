//! Names that nothing has yet.

use std::path::{Path, PathBuf};

/// `stem`, and then `stem` with 2, 3 and so on after `joiner`.
pub(crate) fn numbered(stem: &str, joiner: char) -> impl Iterator<Item = String> {
    let later = (2..).map(move |number| format!("{stem}{joiner}{number}"));
    std::iter::once(stem.to_owned()).chain(later)
}

/// A path in `folder` that does not exist and is not `taken`: `stem`, with a number if need be.
pub(crate) fn unused_path(
    folder: &Path,
    stem: &str,
    suffix: &str,
    taken: impl Fn(&Path) -> bool,
) -> PathBuf {
    let mut paths = numbered(stem, ' ').map(|name| folder.join(name + suffix));
    paths
        .find(|path| !path.exists() && !taken(path))
        .unwrap_or_default()
}
