//! The template with art: one level of the sample game, and just the files that it uses.

use std::path::Path;

use jumpline_level::Error;
use jumpline_level::document::{CellRect, LayerKind, Map};
use jumpline_level::edit::{LayerFields, MapEdit};
use jumpline_level::game_file::GameEdit;

use super::{Contents, FIRST_LEVEL, NewGame, SAMPLE, scaling};

/// The tile size that the sample is drawn for.
const DRAWN_FOR: f64 = 32.0;
/// The view that its backdrops are drawn for.
const BACKDROP_VIEW: [f64; 2] = [800.0, 480.0];
const TILESETS: [&str; 5] = ["dawn", "items", "landmarks", "lift", "player"];
const ICON: &str = "icon.png";
const MUSIC: &str = "music/dawn.ogg";

pub(super) fn contents(game: &NewGame, folder: &Path) -> Result<Contents, Error> {
    let scale = f64::from(game.tile_size) / DRAWN_FOR;
    let mut files = Vec::new();
    for name in [ICON, MUSIC] {
        files.push((folder.join(name), stock(name)?.to_vec()));
    }
    for name in TILESETS {
        let [tsx, png] = ["tsx", "png"].map(|extension| format!("art/{name}.{extension}"));
        let (tileset, size) = scaling::tileset(stock(&tsx)?, tsx.as_ref(), scale)?;
        let image = scaling::image(stock(&png)?, png.as_ref(), |_| size)?;
        files.extend([(folder.join(tsx), tileset), (folder.join(png), image)]);
    }

    // A backdrop must fill the view. It grows by whole dots, which are 2 px as it is drawn.
    let filling = f64::from(game.view()[1]) / BACKDROP_VIEW[1];
    let backdrop_scale = match filling > scale {
        true => (filling * 2.0).ceil() / 2.0,
        false => scale,
    };
    let path = folder.join(FIRST_LEVEL);
    let tmx = scaling::map(stock("levels/starter.tmx")?, &path, scale, backdrop_scale)?;
    let map = filling_view(Map::parse(&tmx, &path)?, game)?;
    let map = with_backdrop_placed(map, game, backdrop_scale)?;
    for part in ["sky", "light", "clouds", "mountains", "forest"] {
        let name = format!("art/backdrops/dawn_{part}.png");
        let size = |old: [u32; 2]| old.map(|side| scaling::side(side.into(), backdrop_scale));
        let image = scaling::image(stock(&name)?, name.as_ref(), size)?;
        files.push((folder.join(name), image));
    }
    let run = stock("levels/starter.run")?.to_vec();
    files.push((path.with_extension("run"), run));

    let named = |name: &str| Some(name.to_owned());
    Ok(Contents {
        documents: vec![map.into()],
        other_files: files,
        settings: vec![
            GameEdit::SetIcon { path: named(ICON) },
            GameEdit::SetMusic { path: named(MUSIC) },
            GameEdit::SetPlayerTileset {
                path: named("art/player.tsx"),
            },
        ],
    })
}

fn stock(name: &str) -> Result<&'static [u8], Error> {
    let bytes = SAMPLE.get_file(name).map(|file| file.contents());
    bytes.ok_or_else(|| Error::new(name, "the sample game has no such file"))
}

/// Adds sky above, and ground to the right, until the level is no smaller than the view.
fn filling_view(map: Map, game: &NewGame) -> Result<Map, Error> {
    let size = [map.header().width, map.header().height];
    let view = game.view_in_tiles();
    let [right, top] = [0, 1].map(|axis| view[axis].saturating_sub(size[axis]));
    let mut edits = vec![MapEdit::ResizeMap {
        left: 0,
        top: top as i32,
        right: right as i32,
        bottom: 0,
    }];
    let ground = map.all_layers().find(|layer| layer.name == "Ground");
    let ground = ground.and_then(|layer| Some((layer.key, layer.tiles()?)));
    if let Some((key, tiles)) = ground.filter(|_| right > 0) {
        let edge = size[0] as i32;
        edits.extend((0..size[1] as i32).map(|row| MapEdit::FillTiles {
            layer: key.into(),
            area: CellRect::new([edge, row + top as i32], [right, 1]),
            gid: tiles.get(edge - 1, row),
        }));
    }
    edits.iter().try_fold(map, |map, edit| map.apply(edit))
}

/// Puts the middle of each picture in the middle of the view, as that is at the bottom left.
fn with_backdrop_placed(map: Map, game: &NewGame, scale: f64) -> Result<Map, Error> {
    let [width, height] = game.view().map(f64::from);
    let camera = [width / 2.0, map.size_in_pixels()[1] - height / 2.0];
    let layers = map.all_layers();
    let pictures = layers.filter(|layer| matches!(layer.kind, LayerKind::Image(_)));
    let edits = Vec::from_iter(pictures.map(|layer| {
        let offset = |axis: usize| {
            let corner = -BACKDROP_VIEW[axis] * scale / 2.0;
            scaling::tidy(corner + camera[axis] * layer.parallax[axis])
        };
        MapEdit::SetLayer {
            layer: layer.key.into(),
            fields: LayerFields {
                offset: Some([0, 1].map(offset)),
                ..LayerFields::default()
            },
        }
    }));
    edits.iter().try_fold(map, |map, edit| map.apply(edit))
}
