//! Tiles as text, so that they can be pasted in another level or another window.

use std::path::PathBuf;

use jumpline_level::document::{self, Gid};
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Level, TilesetSlot};
use serde::{Deserialize, Serialize};

use super::cells;
use super::section::{Contents, Section};
use super::stamp::Stamp;
use crate::workspace::Workspace;

#[derive(Serialize, Deserialize)]
struct Clip {
    /// The version of this format, under a name that tells it from other JSON.
    jumpline_tiles: u32,
    size: [u32; 2],
    /// Row by row, and for a section, layer by layer.
    gids: Vec<u32>,
    tilesets: Vec<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    section: Option<Contents>,
}

pub(super) enum Pasted {
    Stamp(Stamp),
    Section(Section),
}

/// A tileset of the level that the tiles came from.
#[derive(Serialize, Deserialize)]
struct Source {
    first_gid: u32,
    name: String,
    path: Option<PathBuf>,
}

impl Source {
    fn is(&self, slot: &TilesetSlot) -> bool {
        match (&self.path, slot.tileset.path()) {
            (Some(path), Some(other)) => path == other,
            _ => self.name == slot.tileset.name(),
        }
    }

    fn first_gid_in(&self, level: &Level) -> Option<u32> {
        Some(
            level
                .tilesets()
                .iter()
                .find(|slot| self.is(slot))?
                .first_gid,
        )
    }
}

impl Clip {
    fn source_of(&self, gid: Gid) -> Option<&Source> {
        let below = self
            .tilesets
            .iter()
            .filter(|source| (1..=gid.number()).contains(&source.first_gid));
        below.max_by_key(|source| source.first_gid)
    }
}

pub(super) fn copy(stamp: &Stamp, level: &Level) -> String {
    write(stamp.size(), std::slice::from_ref(stamp), None, level)
}

pub(super) fn copy_section(section: Section, level: &Level) -> String {
    write(section.size, &section.stamps, Some(section.contents), level)
}

fn write(size: [u32; 2], stamps: &[Stamp], section: Option<Contents>, level: &Level) -> String {
    let source = |slot: &TilesetSlot| Source {
        first_gid: slot.first_gid,
        name: slot.tileset.name().to_owned(),
        path: slot
            .tileset
            .path()
            .filter(|path| path.to_str().is_some())
            .map(PathBuf::from),
    };
    let mut clip = Clip {
        jumpline_tiles: 1,
        size,
        gids: stamps
            .iter()
            .flat_map(Stamp::gids)
            .map(|gid| gid.0)
            .collect(),
        tilesets: level.tilesets().iter().map(source).collect(),
        section,
    };
    let used: Vec<_> = stamps
        .iter()
        .flat_map(Stamp::distinct)
        .filter_map(|gid| Some(clip.source_of(*gid)?.first_gid))
        .collect();
    clip.tilesets
        .retain(|source| used.contains(&source.first_gid));
    serde_json::to_string(&clip).unwrap_or_default()
}

/// The tiles in `text`, numbered for the current level, which gets the tilesets that it lacks.
pub(super) fn paste(workspace: &mut Workspace, text: &str) -> Option<Pasted> {
    let clip: Clip = serde_json::from_str(text).ok()?;
    let area = cells::rect([0, 0], clip.size);
    let (count, layers) = (
        cells::count(area),
        clip.section.as_ref().map_or(1, |it| it.layers.len()),
    );
    if !(1..=cells::MAX_CELLS).contains(&count) || count * layers as u64 != clip.gids.len() as u64 {
        return None;
    }
    let level = workspace.level()?.clone();
    for source in clip
        .tilesets
        .iter()
        .filter(|source| source.first_gid_in(&level).is_none())
    {
        if let Some(path) = &source.path {
            let source = document::reference(level.path(), path);
            workspace.edit_map("Add Tileset", [MapEdit::AddTileset { source }]);
        } else {
            let name = &source.name;
            workspace.notices.warn(format!(
                "Tiles of \"{name}\" are left out: that tileset is embedded in the other level"
            ));
        }
    }
    let level = workspace.level()?;
    let translated = |gid: Gid| {
        let source = clip.source_of(gid)?;
        let number = source
            .first_gid_in(level)?
            .checked_add(gid.number() - source.first_gid)?;
        Some(gid.with_number(number))
    };
    let mut stamps = clip.gids.chunks(count as usize).map(|gids| {
        Stamp::of(area, |[x, y]| {
            let gid = gids[y as usize * area.width as usize + x as usize];
            translated(Gid(gid)).unwrap_or_default()
        })
    });
    Some(match clip.section.clone() {
        None => Pasted::Stamp(stamps.next()?),
        Some(contents) => Pasted::Section(Section {
            size: clip.size,
            contents,
            stamps: stamps.collect(),
        }),
    })
}
