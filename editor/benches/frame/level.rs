//! The level that the frames are measured on.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

pub const TILE: f64 = 32.0;
pub const FILE_NAME: &str = "level.tmx";
/// A tileset beside the level, which it does not use.
pub const SPARE_TILESET: &str = "spare.tsx";
/// A tile of the terrain, which the middle of the map has for the brush to pick.
const TERRAIN_GID: u32 = 17;

/// Whether a cell has a tile.
type Pattern = fn(u32, u32) -> bool;

/// A square map with three tile layers, and objects spread evenly over it.
#[derive(Clone, Copy)]
pub struct Size {
    pub tiles: u32,
    /// The objects stand in this many rows and columns.
    pub objects_across: u32,
}

impl Size {
    pub fn pixels(self) -> f64 {
        f64::from(self.tiles) * TILE
    }

    pub fn write_to(self, folder: &Path) -> Result<(), Box<dyn Error>> {
        let art = image::RgbaImage::from_fn(128, 128, |x, y| {
            [(x * 2) as u8, (y * 2) as u8, 128, 255].into()
        });
        art.save(folder.join("art.png"))?;
        // The sample game's tileset has the terrain.
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/art");
        for name in ["day.tsx", "day.png"] {
            fs::copy(sample.join(name), folder.join(name))?;
        }

        fs::copy(sample.join("day.tsx"), folder.join(SPARE_TILESET))?;

        let Self {
            tiles,
            objects_across,
        } = self;
        let mut tmx = format!(
            r#"<map orientation="orthogonal" width="{tiles}" height="{tiles}" tilewidth="32" tileheight="32">
<tileset firstgid="1" name="art" tilewidth="32" tileheight="32" tilecount="16" columns="4"><image source="art.png" width="128" height="128"/></tileset>
<tileset firstgid="17" source="day.tsx"/>
"#
        );
        let layers: [(&str, Pattern); 3] = [
            ("Background", |_, _| true),
            ("Ground", |x, y| y % 16 == 15 && x % 32 < 28),
            ("Decoration", |x, y| (x * 7 + y * 13) % 11 == 0),
        ];
        for (name, is_filled) in layers {
            write_layer(&mut tmx, name, [tiles; 2], |x, y| match is_filled(x, y) {
                _ if name == "Ground" && [x, y] == [tiles / 2; 2] => TERRAIN_GID,
                true => 1 + (x + y) % 16,
                false => 0,
            })?;
        }
        tmx.push_str("<objectgroup name=\"Objects\">\n");
        let spacing = (self.pixels() / f64::from(objects_across)) as u32;
        for index in 0..objects_across * objects_across {
            let [x, y] =
                [index % objects_across, index / objects_across].map(|place| place * spacing);
            let (id, class) = (
                index + 2,
                ["solid", "coin", "solid", "hazard"][index as usize % 4],
            );
            writeln!(
                tmx,
                r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="96" height="32"/>"#
            )?;
        }
        tmx.push_str("<object id=\"1\" type=\"spawn\" x=\"160\" y=\"480\"><point/></object>\n</objectgroup>\n</map>\n");
        Ok(fs::write(folder.join(FILE_NAME), tmx)?)
    }
}

/// Adds a CSV tile layer, with the id that `tile_at` gives for each cell.
pub fn write_layer(
    tmx: &mut String,
    name: &str,
    [width, height]: [u32; 2],
    tile_at: impl Fn(u32, u32) -> u32,
) -> std::fmt::Result {
    writeln!(
        tmx,
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">"#
    )?;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        write!(tmx, "{},", tile_at(x, y))?;
    }
    tmx.pop();
    tmx.push_str("\n</data></layer>\n");
    Ok(())
}
