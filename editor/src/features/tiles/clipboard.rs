//! Tiles as text, so that they can be pasted in another level or another window.

use jumpline_level::document::{CellRect, Gid, Map};
use jumpline_level::edit::MapEdit;
use jumpline_level::level::Level;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::cells::{self, Cell};
use super::section::{Contents, Section};
use super::stamp::Stamp;
use crate::workspace::Workspace;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Clip {
    /// The version of this format, under a name that tells it from other JSON.
    jumpline_tiles: u32,
    size: [u32; 2],
    /// Row by row, and for a section, layer by layer.
    gids: Vec<u32>,
    /// A map with the tilesets that the gids count in, as TMX.
    tilesets: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    section: Option<Contents>,
}

pub(super) enum Pasted {
    Stamp(Stamp),
    Section(Section),
}

pub(super) fn copy(stamp: &Stamp, level: &Level) -> String {
    serde_json::to_string(&Clip::of(stamp, level)).unwrap_or_default()
}

pub(super) fn copy_section(section: Section, level: &Level) -> String {
    let clip = Clip::new(section.size, &section.stamps, Some(section.contents), level);
    serde_json::to_string(&clip).unwrap_or_default()
}

fn distinct(stamps: &[Stamp]) -> Vec<Gid> {
    stamps.iter().flat_map(Stamp::distinct).copied().collect()
}

/// The tiles in `text`, unless it holds something else.
pub(super) fn paste(workspace: &mut Workspace, text: &str) -> Option<Pasted> {
    serde_json::from_str::<Clip>(text).ok()?.paste(workspace)
}

impl Clip {
    pub(super) fn of(stamp: &Stamp, level: &Level) -> Self {
        Self::new(stamp.size(), std::slice::from_ref(stamp), None, level)
    }

    fn new(size: [u32; 2], stamps: &[Stamp], section: Option<Contents>, level: &Level) -> Self {
        let gids = stamps.iter().flat_map(Stamp::gids);
        Self {
            jumpline_tiles: 2,
            size,
            gids: gids.map(|gid| gid.0).collect(),
            tilesets: level.map().copy_tilesets(&distinct(stamps)),
            section,
        }
    }

    /// A stamp for each of its layers, in its own numbering, unless it is malformed.
    fn stamps(&self) -> Option<Vec<Stamp>> {
        let area = CellRect::new([0, 0], self.size);
        let count = area.cell_count();
        let layers = self.section.as_ref().map_or(1, |it| it.layers.len());
        let is_sound = (1..=cells::MAX_CELLS).contains(&count)
            && count * layers as u64 == self.gids.len() as u64;
        let stamp = |gids: &[u32]| {
            let at = |[x, y]: Cell| Gid(gids[y as usize * area.width as usize + x as usize]);
            let mut stamp = Stamp::of(area, at);
            stamp.is_lifted = true;
            stamp
        };
        is_sound.then(|| self.gids.chunks(count as usize).map(stamp).collect())
    }

    /// Its first stamp, with a level to draw it from, which shares the art that `like` has read.
    pub(super) fn sample(&self, like: &Level) -> Option<(Stamp, Level)> {
        let map = Map::parse(self.tilesets.as_bytes(), like.path()).ok()?;
        Some((self.stamps()?.into_iter().next()?, like.with_map(map)))
    }

    /// Its tiles, numbered for the current level, which gets the tilesets that it lacks.
    pub(super) fn paste(self, workspace: &mut Workspace) -> Option<Pasted> {
        let stamps = self.stamps()?;
        let (tmx, gids) = (self.tilesets, distinct(&stamps));
        let paste = MapEdit::PasteTiles {
            tmx,
            gids: gids.clone(),
        };
        let created = workspace.edit_map("Add Tileset", [paste])?;
        let new = FxHashMap::from_iter(gids.into_iter().zip(created.tiles));
        let mut stamps = (stamps.iter()).map(|stamp| stamp.mapped(|gid| new.get(&gid).copied()));
        Some(match self.section {
            None => Pasted::Stamp(stamps.next()?),
            Some(contents) => Pasted::Section(Section {
                size: self.size,
                contents,
                stamps: stamps.collect(),
            }),
        })
    }
}
