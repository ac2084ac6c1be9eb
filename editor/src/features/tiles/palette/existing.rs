//! Finding the tileset that an image already has.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jumpline_level::document::{Map, TilesetSource};
use jumpline_level::edit::Documents;
use jumpline_level::files::{has_extension, normalize, resolve};
use jumpline_level::level::Level;
use walkdir::WalkDir;

/// How deep in a game's folder to look. A `game.toml` may lie in a folder as vast as a home.
const GAME_DEPTH: usize = 3;

/// A tileset that is cut from the image.
pub(super) enum Existing {
    /// The level has it, at this index among its tilesets.
    InLevel(usize),
    File(PathBuf),
}

impl Existing {
    /// Looks in the level, then at what its game uses, then beside the image and around the game.
    pub(super) fn find(image: &Path, level: &Level, documents: &Documents) -> Option<Self> {
        let image = real(image);
        let mut own = level.tilesets().iter().map(|slot| slot.tileset.image());
        if let Some(index) = own.position(|own| own.is_some_and(|own| real(own.path()) == image)) {
            return Some(Self::InLevel(index));
        }
        let files = &**level.files();
        let picture_of = |tsx: &Path| {
            let file = documents.current_tileset(tsx).ok()?;
            Some(real(&resolve(files, tsx, &file.image()?.source)))
        };
        let open = documents.iter().map(|document| document.path().to_owned());
        let game = level.game().and_then(|game| game.path().parent());
        let mut seen = BTreeSet::new();
        let found = used_by_game(level, documents)
            .chain(open)
            .chain(within(image.parent(), 1))
            .chain(within(level.path().parent(), 1))
            .chain(within(game, GAME_DEPTH))
            .filter(|path| has_extension(path, "tsx") && seen.insert(path.clone()))
            .find(|tsx| picture_of(tsx).as_ref() == Some(&image));
        found.map(Self::File)
    }
}

/// One spelling for a file, whichever links lead to it.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| normalize(path))
}

/// The tileset files of the game's levels, which are read only as far as they are needed.
fn used_by_game(level: &Level, documents: &Documents) -> impl Iterator<Item = PathBuf> {
    let files = &**level.files();
    let paths = level.game().map(|game| game.map_paths(files));
    let maps = paths.into_iter().flatten().filter_map(move |path| {
        let open = documents.map(&path).cloned();
        open.or_else(|| Map::load(files, &path).ok())
    });
    maps.flat_map(move |map| {
        Vec::from_iter(map.tilesets().iter().filter_map(|own| match &own.source {
            TilesetSource::External(source) => Some(resolve(files, map.path(), source)),
            _ => None,
        }))
    })
}

fn within(folder: Option<&Path>, depth: usize) -> impl Iterator<Item = PathBuf> {
    let walk = move |folder| WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    let entries = folder.into_iter().flat_map(walk).flatten();
    entries.map(walkdir::DirEntry::into_path)
}
