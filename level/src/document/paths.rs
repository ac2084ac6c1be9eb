//! The paths by which one file names another.

use std::path::{Component, Path, PathBuf};

use super::xml::{Element, Fault};
pub(crate) use crate::files::absolute;
use crate::files::normalize;

/// The path that the file `from_file` writes to name `to`: relative where that is possible, and
/// with `/` between its parts.
pub fn reference(from_file: &Path, to: &Path) -> String {
    let (mut folder, mut to) = (folder_of(from_file), normalize(to));
    if folder.has_root() != to.has_root() || folder.starts_with("..") {
        (folder, to) = (absolute(&folder), absolute(&to));
    }
    let drive = |path: &Path| match path.components().next() {
        Some(Component::Prefix(prefix)) => Some(prefix.as_os_str().to_ascii_lowercase()),
        _ => None,
    };
    let relative = pathdiff::diff_paths(&to, &folder).filter(|_| drive(&to) == drive(&folder));
    relative.unwrap_or(to).to_string_lossy().replace('\\', "/")
}

pub(crate) fn folder_of(file: &Path) -> PathBuf {
    normalize(file.parent().unwrap_or(Path::new("")))
}

/// The file that `written` means in `file`, unless it is empty, a URL or from a root.
pub(crate) fn target(file: &Path, written: &str) -> Option<PathBuf> {
    let written = written.replace('\\', "/");
    let first_part = written.split('/').next().unwrap_or("");
    let is_relative = !first_part.is_empty() && !first_part.contains(':');
    is_relative.then(|| normalize(&folder_of(file).join(written)))
}

/// The attribute of `element` that holds a path.
pub(crate) fn path_attribute(element: &Element) -> Option<&'static str> {
    match element.name() {
        "tileset" | "image" => Some("source"),
        "object" => Some("template"),
        "export" => Some("target"),
        "property" | "item" if element.get("type").as_deref() == Some("file") => Some("value"),
        _ => None,
    }
}

/// Adds every path within `element` to `found`, as written.
pub(crate) fn collect(element: &Element, found: &mut Vec<String>) {
    let written = path_attribute(element).and_then(|name| element.get(name));
    found.extend(written.filter(|path| !path.is_empty()).map(String::from));
    element.children().for_each(|child| collect(child, found));
}

/// Replaces each path within `element` for which `replacement` gives one.
pub(crate) fn rewrite(
    element: &mut Element,
    replacement: &impl Fn(&str) -> Option<String>,
) -> Result<(), Fault> {
    if let Some(name) = path_attribute(element)
        && let Some(path) = element.get(name).and_then(|written| replacement(&written))
    {
        element.set_text(name, &path)?;
    }
    element.update_children(|child| rewrite(child, replacement))
}

/// What a path must become when its file moves from one place to another, if it must change.
pub(crate) fn rebased(from: &Path, to: &Path) -> impl Fn(&str) -> Option<String> {
    let stays = folder_of(from) == folder_of(to);
    move |written| {
        let (old, new) = (
            target(from, written).filter(|_| !stays)?,
            target(to, written)?,
        );
        (absolute(&old) != absolute(&new)).then(|| reference(to, &old))
    }
}

/// What rewrites the paths within an element that moves between two files, to mean what they did.
pub(crate) fn rebase(from: &Path, to: &Path) -> impl Fn(&mut Element) -> Result<(), Fault> {
    let (stays, moved) = (folder_of(from) == folder_of(to), rebased(from, to));
    move |element| match stays {
        true => Ok(()),
        false => rewrite(element, &moved),
    }
}
