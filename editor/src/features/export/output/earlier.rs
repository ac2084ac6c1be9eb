//! Which game the exports in a folder belong to, and whether they are untouched.
//!
//! The files themselves tell: a pack names its game, the zip holds a copy of each of the others,
//! and text carries a [seal] for when the zip has been taken away.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use jumpline_game::pack::{APP_PACK, Pack, SIGNATURE};
use jumpline_game::player::save_id;
use jumpline_level::Digest;
use jumpline_level::files::MAX_FILE_BYTES;
use jumpline_level::game_file::{FILE_NAME, GameFile};
use zip::{DateTime, ZipArchive};

use super::super::game_id::is_same_game;
use super::{Output, seal};

pub(super) struct EarlierExports(Vec<Export>);

/// A file that names its game: a pack, a program with one, or an export's zip.
struct Export {
    game: GameFile,
    digest: Digest,
    /// The files in a zip, by name.
    zipped: BTreeMap<String, Digest>,
}

impl EarlierExports {
    pub(super) fn in_folder(folder: &Path) -> Self {
        // With a `.`, an empty path is a folder too.
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten();
        let exports = (entries.flatten())
            // The export that is being written is there already, under hidden names.
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
            .flat_map(|entry| [entry.path(), entry.path().join(APP_PACK)])
            .filter(|path| path.is_file() && seal::ends_signed(path).unwrap_or(false))
            .filter_map(|path| Export::read(&fs::read(path).ok()?));
        Self(exports.collect())
    }

    /// Lets `game` put `new` in place of `old`, or says why not.
    pub(super) fn allow(&self, game: &GameFile, old: &[u8], new: &Output) -> Result<(), String> {
        let digest = Digest::of(old);
        let copies = Vec::from_iter(self.0.iter().filter_map(|it| it.zipped.get(&new.name)));
        let is_owner =
            |it: &&Export| it.digest == digest || it.zipped.get(&new.name) == Some(&digest);
        let mut owners = Vec::from_iter(self.0.iter().filter(is_owner));
        // Only text has a seal. With no copy to compare, a program or a pack is taken at its word.
        let is_runtime = old.starts_with(b"\0asm") && seal::is_signed(old);
        let is_untouched = copies.contains(&&digest)
            || (copies.is_empty() && (is_runtime || !owners.is_empty()))
            || seal::is_intact(old);
        if !(is_untouched || old.is_empty() || old == new.bytes) {
            let cause = "this is in the way: no export wrote it, or it has been edited since";
            return Err(cause.into());
        }
        if owners.is_empty() {
            owners.extend(&self.0);
        }
        match owners.first() {
            Some(other) if !owners.iter().any(|it| is_same_game(&it.game, game)) => Err(format!(
                "this is in the way: it belongs to the export of another game, {:?} with the id {:?}",
                other.game.title().unwrap_or("Untitled"),
                save_id(&other.game)
            )),
            _ => Ok(()),
        }
    }
}

impl Export {
    fn read(bytes: &[u8]) -> Option<Self> {
        let (mut game, mut zipped) = (game_in(bytes), BTreeMap::new());
        if game.is_none() && bytes.ends_with(SIGNATURE.as_bytes()) {
            let mut zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
            for index in 0..zip.len() {
                let (entry, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
                // An export dates nothing, so a file with a date was put in by hand.
                if entry.last_modified() != Some(DateTime::default()) {
                    return None;
                }
                let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
                (entry.take(4 * MAX_FILE_BYTES).read_to_end(&mut bytes)).ok()?;
                game = game.or_else(|| game_in(&bytes));
                zipped.insert(name, Digest::of(bytes));
            }
        }
        Some(Self {
            game: game?,
            digest: Digest::of(bytes),
            zipped,
        })
    }
}

/// A zip is read from its end, so this finds the pack in a program too.
fn game_in(bytes: &[u8]) -> Option<GameFile> {
    let name = Path::new(FILE_NAME);
    let pack = seal::is_signed(bytes).then(|| Pack::parse(bytes, name));
    GameFile::load(&pack?.ok()?, name).ok()
}
