//! Puts a game's files into a pack, with nothing in it about the designer's disk or way of working.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use jumpline_game::pack::{Pack, disguised};
use jumpline_level::document::reference;
use jumpline_level::files::{Disk, Files, absolute, folder_of, normalize};
use jumpline_level::game_file::{FILE_NAME, GameFile};
use jumpline_level::{Error, text};
use serde_json::{Map, Value};

use super::references::{Key, Kind, Reference, Xml};

/// The folder of a pack that takes the files from outside the game's own.
const COLLECTED: &str = "collected";
/// Stands for a path out of the game to a file that does not ship. Rules would take an empty
/// property for one that is switched off.
const OMITTED: &str = "omitted";

pub(super) fn pack(game: &GameFile) -> Result<Pack, Error> {
    let mut packer = Packer {
        game,
        pending: Vec::new(),
        placed: BTreeSet::new(),
    };
    let mut pack = Pack::default();
    pack.insert(Path::new(FILE_NAME), packer.game_file()?);
    while let Some((file, kind, place)) = packer.pending.pop() {
        let bytes = match Xml::load(&file, kind)? {
            Some(xml) => xml.stripped(|reference| packer.follow(reference, &place)),
            None => Disk.read(&file)?,
        };
        pack.insert(&place, bytes);
    }
    Ok(pack)
}

struct Packer<'a> {
    game: &'a GameFile,
    /// Files still to be packed, each with its place in the pack.
    pending: Vec<(PathBuf, Kind, PathBuf)>,
    placed: BTreeSet<PathBuf>,
}

impl Packer<'_> {
    fn game_file(&mut self) -> Result<Vec<u8>, Error> {
        let mut game = self.game.clone();
        for (key, written) in Key::all_in(self.game) {
            let file = self.game.resolve(&Disk, written);
            let place = match key {
                // Players' progress is saved under a level's path as it is written.
                Key::Level(_) if !self.is_telling(written) => {
                    self.add(file, Kind::Map, plain(written));
                    continue;
                }
                Key::Level(_) => (self.within(&file)).unwrap_or_else(|| collected(written, &file)),
                _ => self.place(&file, Path::new(FILE_NAME)),
            };
            game = game.apply(&key.set_to(reference(Path::new(FILE_NAME), &place)))?;
            self.add(file, key.kind(), place);
        }
        self.stripped(&game)
    }

    /// The game file's values alone, less those that only an export reads.
    fn stripped(&self, game: &GameFile) -> Result<Vec<u8>, Error> {
        let (bytes, path) = (game.to_bytes(), game.path());
        let keys = toml_edit::de::from_str(&text::decode(&bytes, path)?.0);
        let mut keys: Map<String, Value> = keys.map_err(|cause| Error::new(path, cause))?;
        keys.retain(|key, _| !key.eq_ignore_ascii_case("allowed_folders"));
        let mut tables = keys.iter_mut();
        if let Some((_, Value::Object(renamed))) =
            tables.find(|(key, _)| key.eq_ignore_ascii_case("renamed"))
        {
            let hide = |path: &str| match self.is_telling(path) {
                true => disguised(path),
                false => path.to_owned(),
            };
            let hidden = renamed.iter().filter_map(|(former, present)| {
                Some((hide(former), hide(present.as_str()?).into()))
            });
            *renamed = hidden.collect();
        }
        let text = toml_edit::ser::to_string_pretty(&keys);
        Ok(text.map_err(|cause| Error::new(path, cause))?.into_bytes())
    }

    /// Packs the file that `named` means, and gives the path to write for it in the file at `from`.
    fn follow(&mut self, named: &Reference, from: &Path) -> Option<String> {
        if named.kind == Kind::Mention {
            let stays = !is_rooted(&named.written)
                && normalize(&folder_of(from).join(plain(&named.written)))
                    == self.within(&named.file).unwrap_or_default();
            return (!stays).then(|| OMITTED.to_owned());
        }
        let place = self.place(&named.file, from);
        let written = reference(from, &place);
        self.add(named.file.clone(), named.kind, place);
        Some(written)
    }

    /// Where in the pack the file at `from` finds `file`.
    fn place(&self, file: &Path, from: &Path) -> PathBuf {
        // From a level above the game's folder, the way back in would name that folder.
        let up = from
            .components()
            .take_while(|it| *it == Component::ParentDir);
        let up = PathBuf::from_iter(up);
        let within = self.within(file).filter(|_| up.as_os_str().is_empty());
        within.unwrap_or_else(|| {
            let folder = reference(self.game.path(), folder_of(file));
            up.join(collected(&folder, file))
        })
    }

    fn add(&mut self, file: PathBuf, kind: Kind, place: PathBuf) {
        if self.placed.insert(place.clone()) {
            self.pending.push((file, kind, place));
        }
    }

    /// The path of a file from the game's folder, if it is in there.
    fn within(&self, file: &Path) -> Option<PathBuf> {
        let home = absolute(folder_of(self.game.path()));
        absolute(file).strip_prefix(home).ok().map(Path::to_owned)
    }

    /// Whether a path in `game.toml` names the game's folder, or one above it.
    fn is_telling(&self, written: &str) -> bool {
        let (game, path) = (self.game.path(), plain(written));
        let shortest = reference(&absolute(game), &absolute(&folder_of(game).join(&path)));
        is_rooted(written) || path != Path::new(&shortest)
    }
}

/// A place for a file from outside. Rules and titles go by its name, so it keeps that.
fn collected(origin: &str, file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default();
    Path::new(COLLECTED).join(disguised(origin)).join(name)
}

fn plain(written: &str) -> PathBuf {
    normalize(Path::new(&written.replace('\\', "/")))
}

/// Whether a path starts from a root, a drive, a home folder or a URL's scheme, on any platform.
fn is_rooted(written: &str) -> bool {
    let first = written.split(['/', '\\']).next().unwrap_or_default();
    first.is_empty() || first == "~" || first.contains(':')
}
