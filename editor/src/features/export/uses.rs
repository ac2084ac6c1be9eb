//! Every file that a game uses, and what names it.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::world::{WorldFile, is_world};

use super::issue::Issue;
use super::references::{Key, Kind, Use, Xml};

/// Follows every path from `game.toml` on. A world, map, tileset or template that cannot be read is an issue.
pub(super) fn of_game(game: &GameFile, issues: &mut Vec<Issue>) -> Vec<Use> {
    let mut pending = VecDeque::from_iter(Key::all_in(game).map(|(key, written)| Use {
        file: game.resolve(&Disk, written),
        kind: key.kind(written.as_ref()),
        referrer: (game.path().to_owned(), None),
        level: None,
    }));
    let (mut uses, mut visited) = (Vec::new(), BTreeSet::new());
    while let Some(used) = pending.pop_front() {
        if visited.insert((used.file.clone(), used.kind)) {
            match used.within() {
                Ok(more) => pending.extend(more),
                Err(error) => issues.push(Issue::from(error).in_level(used.level.as_deref())),
            }
        }
        uses.push(used);
    }
    uses
}

/// A file of the game that names the one which `is_sought` knows.
pub(crate) fn user_of(game: &GameFile, is_sought: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    let mut uses = of_game(game, &mut Vec::new()).into_iter();
    Some(uses.find(|used| is_sought(&used.file))?.referrer.0)
}

impl Use {
    /// The files that its own file names.
    fn within(&self) -> Result<BTreeSet<Self>, Error> {
        let named = if self.kind == Kind::World {
            let rooms = WorldFile::load(&Disk, &self.file)?
                .rooms(&Disk)?
                .into_iter();
            let maps = rooms.filter(|room| !is_world(&room.path));
            Vec::from_iter(maps.map(|room| (room.path, Kind::Map)))
        } else {
            let xml = Xml::load(&self.file, self.kind)?.into_iter();
            let all = xml.flat_map(|xml| xml.references);
            Vec::from_iter(
                all.filter(|it| it.kind != Kind::Door)
                    .map(|it| (it.file, it.kind)),
            )
        };
        let own = matches!(self.kind, Kind::World | Kind::Map).then_some(&self.file);
        let uses = named.into_iter().map(|(file, kind)| Self {
            file,
            kind,
            referrer: (self.file.clone(), Some(self.kind)),
            level: own.or(self.level.as_ref()).cloned(),
        });
        Ok(uses.collect())
    }
}
