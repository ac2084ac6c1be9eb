//! Which game the exports in a folder belong to, and whether they are untouched.
//!
//! The files themselves tell: a pack names its game, the zip holds a copy of each of the others,
//! and text carries a [seal] for when the zip has been taken away.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use jumpline_game::pack::Pack;
use jumpline_game::player::save_id;
use jumpline_level::Digest;
use jumpline_level::files::MAX_FILE_BYTES;
use jumpline_level::game_file::{FILE_NAME, GameFile};
use zip::{DateTime, ZipArchive};

use super::seal;

pub(super) struct EarlierExports(Vec<Export>);

/// Some files that are known to have been exported from a game.
struct Export {
    game: GameFile,
    files: Vec<Digest>,
}

impl EarlierExports {
    pub(super) fn in_folder(folder: &Path) -> Self {
        // With a `.`, an empty path is a folder too.
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten();
        let exports = (entries.flatten())
            // The export that is being written is there already, under hidden names.
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .map(|entry| entry.path())
            .filter(|path| path.is_file() && seal::ends_signed(path).unwrap_or(false))
            .filter_map(|path| Export::carried_by(&fs::read(path).ok()?));
        Self(exports.collect())
    }

    /// Lets `game` put `new` in place of `old`, or says why not.
    pub(super) fn allow(&self, game: &GameFile, old: &[u8], new: &[u8]) -> Result<(), String> {
        let digest = Digest::of(old);
        let mut owners = Vec::from_iter(self.0.iter().filter(|it| it.files.contains(&digest)));
        if owners.is_empty() {
            let is_runtime = old.starts_with(b"\0asm") && seal::is_signed(old);
            if !(old == new || old.is_empty() || is_runtime || seal::is_intact(old)) {
                let cause = "this is in the way: no export wrote it, or it has been edited since";
                return Err(cause.into());
            }
            owners.extend(&self.0);
        }
        match owners.first() {
            Some(other) if !owners.iter().any(|owner| owner.is_of(game)) => Err(format!(
                "this is in the way: it belongs to the export of another game, {:?} with the id {:?}",
                other.game.title().unwrap_or("Untitled"),
                save_id(&other.game)
            )),
            _ => Ok(()),
        }
    }
}

impl Export {
    /// What a pack, a program or an export's zip vouches for: itself, and the files in it.
    fn carried_by(bytes: &[u8]) -> Option<Self> {
        let alone = game_in(bytes).map(|game| Self {
            game,
            files: Vec::new(),
        });
        let mut export = alone.or_else(|| Self::zipped(bytes))?;
        export.files.push(Digest::of(bytes));
        Some(export)
    }

    fn zipped(bytes: &[u8]) -> Option<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
        let (mut game, mut files) = (None, Vec::new());
        for index in 0..zip.len() {
            let (entry, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
            // An export dates nothing, so a file with a date was put in by hand.
            if entry.last_modified() != Some(DateTime::default()) {
                return None;
            }
            (entry.take(4 * MAX_FILE_BYTES).read_to_end(&mut bytes)).ok()?;
            game = game.or_else(|| game_in(&bytes));
            files.push(Digest::of(bytes));
        }
        Some(Self { game: game?, files })
    }

    /// A game that was exported with no id has been given one since, so its title counts too.
    fn is_of(&self, game: &GameFile) -> bool {
        let has_title = || game.title().is_some() && self.game.title() == game.title();
        save_id(&self.game) == save_id(game) || (self.game.id().is_none() && has_title())
    }
}

/// A zip is read from its end, so this finds the pack in a program too.
fn game_in(bytes: &[u8]) -> Option<GameFile> {
    let name = Path::new(FILE_NAME);
    let pack = seal::is_signed(bytes).then(|| Pack::parse(bytes, name));
    GameFile::load(&pack?.ok()?, name).ok()
}
