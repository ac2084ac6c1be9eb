//! The colours that particles take from a thing's art.

use jumpline_level::level::{Level, Tile, Tileset};

use super::{Color, sprites};
use crate::Source;
use crate::cue::Cue;
use crate::look::Look;

/// A tile is looked at in this many places along each side.
const PROBES: u32 = 9;

/// Some of a tile's opaque pixels, so each colour is about as common as it is in the tile.
fn of_tile(tile: &Tile) -> Vec<Color> {
    let Some((picture, pixels)) = tile
        .picture()
        .and_then(|it| Some((it.rect, it.image.pixels()?)))
    else {
        return Vec::new();
    };
    let place = |axis: usize, step: u32| {
        let within = u64::from(picture[axis + 2]) * u64::from(2 * step + 1) / u64::from(2 * PROBES);
        picture[axis].saturating_add(within as u32)
    };
    let probes =
        (0..PROBES * PROBES).map(|index| [place(0, index % PROBES), place(1, index / PROBES)]);
    let probed = probes.filter_map(|[x, y]| Some(pixels.get_pixel_checked(x, y)?.0));
    let opaque = probed.filter(|pixel| pixel[3] >= 128);
    opaque
        .map(|[red, green, blue, _]| Color::rgba([red, green, blue, u8::MAX]))
        .collect()
}

fn of_sprite(sprite: Option<&Tileset>) -> Vec<Color> {
    let tile = sprite.and_then(Tileset::resting_tile);
    tile.map(|tile| of_tile(&tile.at_time(0)))
        .unwrap_or_default()
}

/// Those of the player's sprite. There are none if the player has the built-in look.
pub(super) fn of_player(level: &Level) -> Vec<Color> {
    of_sprite(level.player_tileset())
}

/// Those of a thing's tile or sprite. There are none if it has the built-in look.
pub(super) fn of_thing(level: &Level, thing: Source) -> Vec<Color> {
    let colors = match thing {
        Source::Object { key, .. } => level.object(key).map(|object| match &object.tile {
            Some(tile) => of_tile(tile),
            None => {
                let kind = object.kind.as_deref();
                of_sprite(sprites::of(
                    level,
                    kind,
                    Look::of(object.role, kind, &object.parts),
                ))
            }
        }),
        Source::Cell { layer, x, y, .. } => {
            let cells = level.layer(layer).and_then(|layer| layer.tiles());
            cells.and_then(|cells| Some(of_tile(&level.tile(cells.get(x, y))?)))
        }
    };
    colors.unwrap_or_default()
}

/// Those of the thing that did something. A shot has its emitter's source, but a sprite of its own.
pub(super) fn of_cue(level: &Level, cue: &Cue) -> Vec<Color> {
    match cue.look {
        Some(Look::Shot) => of_sprite(sprites::of(level, cue.parts.kind.as_deref(), cue.look)),
        _ => of_thing(level, cue.source),
    }
}
