//! Puts a game's files into a pack, with nothing in it about the designer's disk or way of working.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use jumpline_game::pack::{Pack, disguised};
use jumpline_level::aseprite::{self, Aseprite};
use jumpline_level::class_defaults::ClassDefaults;
use jumpline_level::document::reference;
use jumpline_level::files::{Disk, Files, absolute, folder_of, normalize};
use jumpline_level::game_file::{FILE_NAME, GameEdit, GameFile, Scalar};
use jumpline_level::vocabulary::TO;
use jumpline_level::world::{Room, World, WorldFile};
use jumpline_level::{Error, text};
use serde_json::{Map, Value};

use super::doors::Doors;
use super::references::{Key, Kind, Reference, Xml};

/// The folder of a pack that takes the files from outside the game's own.
const COLLECTED: &str = "collected";
/// What a pack calls the defaults of a Tiled project.
const PROJECT: &str = "classes.tiled-project";
/// Stands for a path out of the game to a file that does not ship. Rules would take an empty
/// property for one that is switched off.
const OMITTED: &str = "omitted";

pub(super) fn pack(game: &GameFile) -> Result<Pack, Error> {
    let mut packer = Packer {
        game,
        pending: Vec::new(),
        placed: BTreeSet::new(),
        doors: Doors::default(),
        pack: Pack::default(),
    };
    let game_file = packer.game_file()?;
    packer.pack.insert(Path::new(FILE_NAME), game_file);
    while let Some((file, kind, place)) = packer.pending.pop() {
        let map = (kind == Kind::Map).then_some(&*file);
        let bytes = match Xml::load(&file, kind)? {
            Some(xml) => xml.stripped(|reference| packer.follow(reference, map, &place)),
            None if kind == Kind::Image => picture(&file)?,
            None => Disk.read(&file)?,
        };
        packer.pack.insert(&place, bytes);
    }
    Ok(packer.pack)
}

/// An Aseprite file ships as a PNG under its own name, since the web runtime reads no such files.
fn picture(file: &Path) -> Result<Vec<u8>, Error> {
    let bytes = Disk.read(file)?;
    if !aseprite::is_aseprite(&bytes) {
        return Ok(bytes);
    }
    let pixels = Aseprite::parse(&bytes).and_then(|it| it.picture());
    (pixels.and_then(|it| aseprite::to_png(&it))).map_err(|cause| Error::new(file, cause))
}

struct Packer<'a> {
    game: &'a GameFile,
    /// Files still to be packed, each with its place in the pack.
    pending: Vec<(PathBuf, Kind, PathBuf)>,
    placed: BTreeSet<PathBuf>,
    doors: Doors,
    pack: Pack,
}

impl Packer<'_> {
    fn game_file(&mut self) -> Result<Vec<u8>, Error> {
        let (mut game, mut levels) = (self.game.clone(), Vec::new());
        for (key, written) in Key::all_in(self.game) {
            let file = self.game.resolve(&Disk, written);
            // Players' progress is saved under a level's path as it is written.
            let stays = matches!(key, Key::Level(_)) && !self.is_telling(written);
            let place = match key {
                _ if stays => plain(written),
                Key::Level(_) => (self.within(&file)).unwrap_or_else(|| collected(written, &file)),
                _ => self.place(&file, Path::new(FILE_NAME)),
            };
            if !stays {
                game = game.apply(&key.set_to(reference(Path::new(FILE_NAME), &place)))?;
            }
            if matches!(key, Key::Level(_) | Key::Backdrop) {
                levels.push((file.clone(), place.clone()));
            }
            match key.kind(&file) {
                Kind::World => self.add_world(&file, &place)?,
                kind => self.add(file, kind, place),
            }
        }
        self.add_class_defaults(&levels);
        for kind in self.game.kinds() {
            let mut parts = kind.parts.iter().map(|(property, _)| property);
            let to = parts.find(|property| property.name == TO.name);
            if let Some(to) = to.and_then(|it| self.doors.packed(None, it.value.as_str()?)) {
                game = game.apply(&GameEdit::SetKindKey {
                    kind: kind.name.clone(),
                    key: TO.name.into(),
                    value: Some(Scalar::Text(to)),
                })?;
            }
        }
        self.stripped(&game)
    }

    /// Packs what each level's Tiled project says of its classes, and no more of it. That goes beside
    /// the level's place, where it is the nearest to be found.
    fn add_class_defaults(&mut self, levels: &[(PathBuf, PathBuf)]) {
        let defaults = Vec::from_iter(
            levels
                .iter()
                .map(|(file, _)| ClassDefaults::find(&Disk, file)),
        );
        if !defaults.iter().all(ClassDefaults::is_empty) {
            for ((_, place), defaults) in levels.iter().zip(defaults) {
                (self.pack).insert(&place.with_file_name(PROJECT), defaults.to_bytes());
            }
        }
    }

    /// Packs a world as a plain list of its rooms, in their order. Its patterns could take other
    /// files of the pack, and they and its other keys may tell of rooms that do not ship.
    fn add_world(&mut self, file: &Path, place: &Path) -> Result<(), Error> {
        let file = WorldFile::load(&Disk, file)?;
        let world = World::new(Arc::new(Disk), file, Some(self.game.clone()))?;
        let mut names = Vec::new();
        for room in world.rooms() {
            let name = self.name_in_pack(room, place);
            let own_place = normalize(&folder_of(place).join(plain(&name)));
            self.add(room.path.clone(), Kind::Map, own_place);
            names.push(name);
        }
        self.doors.add(&world, &names);
        let rooms = world.rooms().iter().zip(&names).map(|(room, name)| {
            let size = [room.bounds.width(), room.bounds.height()];
            (&**name, room.position, size)
        });
        let bytes = WorldFile::of_rooms(place, rooms)?.to_bytes();
        self.pack.insert(place, bytes);
        Ok(())
    }

    /// What the world at `place` calls a room. That is the name that it has now, under which
    /// players' progress is saved, unless it tells of the folders around the game.
    fn name_in_pack(&self, room: &Room, place: &Path) -> String {
        let shortest = reference(&absolute(self.game.path()), &absolute(&room.path));
        let name = plain(&room.name);
        let is_harmless = name.components().count() == 1
            || normalize(&folder_of(place).join(&name)) == Path::new(&shortest);
        match is_harmless && !is_rooted(&room.name) {
            true => room.name.clone(),
            false => reference(place, &self.place(&room.path, place)),
        }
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
    /// If that is a map, `map` is where it is on the disk.
    fn follow(&mut self, named: &Reference, map: Option<&Path>, from: &Path) -> Option<String> {
        let door = self.doors.packed(map, &named.written);
        if named.kind == Kind::Door || named.kind == Kind::Mention && door.is_some() {
            return door;
        }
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
