//! Names to show, and names that nothing has yet.

use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::files::normalize;
use jumpline_level::level::Tile;
use jumpline_level::world::{RoomId, World};

/// `stem`, and then `stem` with 2, 3 and so on after `joiner`.
pub(crate) fn numbered(stem: &str, joiner: char) -> impl Iterator<Item = String> + use<> {
    let stem = stem.to_owned();
    let first = std::iter::once(stem.clone());
    first.chain((2..).map(move |number| format!("{stem}{joiner}{number}")))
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

/// What a room goes by in the editor: the name of its file, with no folder and no extension.
pub(crate) fn short_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

/// What a tile of a collection goes by: the name of its image.
pub(crate) fn tile_name(tile: &Tile) -> Option<&str> {
    let picture = tile
        .picture()
        .filter(|_| tile.tileset().image().is_none())?;
    picture.image.path().file_stem()?.to_str()
}

/// The path in `folder` for a file that is called `name`, if that is a fit name.
pub(crate) fn fit_path(folder: &Path, name: &str, extension: &str) -> Result<PathBuf, Error> {
    let stem = name.trim().trim_end_matches(&format!(".{extension}"));
    let file = format!("{stem}.{extension}");
    // A game must unpack on every system, so Windows' rules hold everywhere.
    let everywhere = sanitize_filename::OptionsForCheck {
        windows: true,
        truncate: true,
    };
    if stem.is_empty() || !sanitize_filename::is_sanitized_with_options(stem, everywhere) {
        let cause = r#"a name must not be empty or have any of / \ : * ? " < > |"#;
        return Err(Error::new(file, cause));
    }
    Ok(normalize(&folder.join(file)))
}

/// What a room of a world is called on the canvas. A plain level has no rooms.
pub(crate) fn room_name(world: Option<&World>, room: RoomId) -> Option<String> {
    Some(short_name(&world?.rooms().get(room.index())?.path))
}

/// ` in cave` for a room of a world, to end a phrase with, and otherwise nothing.
pub(crate) fn in_room(world: Option<&World>, room: RoomId) -> String {
    room_name(world, room).map_or_else(String::new, |name| format!(" in {name}"))
}
