//! Tiles as text, so that they can be pasted in another level or another window.

use jumpline_level::document::CellRect;
use jumpline_level::document::Gid;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::Level;
use rustc_hash::FxHashMap;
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
    write(stamp.size(), std::slice::from_ref(stamp), None, level)
}

pub(super) fn copy_section(section: Section, level: &Level) -> String {
    write(section.size, &section.stamps, Some(section.contents), level)
}

fn write(size: [u32; 2], stamps: &[Stamp], section: Option<Contents>, level: &Level) -> String {
    let clip = Clip {
        jumpline_tiles: 2,
        size,
        gids: stamps
            .iter()
            .flat_map(Stamp::gids)
            .map(|gid| gid.0)
            .collect(),
        tilesets: level.map().copy_tilesets(&distinct(stamps)),
        section,
    };
    serde_json::to_string(&clip).unwrap_or_default()
}

fn distinct(stamps: &[Stamp]) -> Vec<Gid> {
    stamps.iter().flat_map(Stamp::distinct).copied().collect()
}

/// The tiles in `text`, numbered for the current level, which gets the tilesets that it lacks.
pub(super) fn paste(workspace: &mut Workspace, text: &str) -> Option<Pasted> {
    let clip: Clip = serde_json::from_str(text).ok()?;
    let area = CellRect::new([0, 0], clip.size);
    let (count, layers) = (
        area.cell_count(),
        clip.section.as_ref().map_or(1, |it| it.layers.len()),
    );
    if !(1..=cells::MAX_CELLS).contains(&count) || count * layers as u64 != clip.gids.len() as u64 {
        return None;
    }
    let stamps = Vec::from_iter(clip.gids.chunks(count as usize).map(|gids| {
        Stamp::of(area, |[x, y]| {
            Gid(gids[y as usize * area.width as usize + x as usize])
        })
    }));
    let (tmx, gids) = (clip.tilesets, distinct(&stamps));
    let paste = MapEdit::PasteTiles {
        tmx,
        gids: gids.clone(),
    };
    let created = workspace.edit_map("Add Tileset", [paste])?;
    let new = FxHashMap::from_iter(gids.into_iter().zip(created.tiles));
    let mut stamps = (stamps.iter()).map(|stamp| stamp.mapped(|gid| new.get(&gid).copied()));
    Some(match clip.section {
        None => Pasted::Stamp(stamps.next()?),
        Some(contents) => Pasted::Section(Section {
            size: clip.size,
            contents,
            stamps: stamps.collect(),
        }),
    })
}
