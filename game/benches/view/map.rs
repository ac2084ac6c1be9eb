//! The map that is measured: storeys of ground between two more layers, with objects all over.

use std::error::Error;
use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{ImageFormat, Rgba, RgbaImage};
use jumpline_level::files::Memory;
use jumpline_level::level::Level;

/// Rows from one floor to the next.
const STOREY: u32 = 16;

pub fn generate(side: u32) -> Result<Level, Box<dyn Error>> {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut map = format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>"#
    );
    for name in ["Sky", "Ground", "Leaves"] {
        write!(
            map,
            r#"<layer name="{name}" width="{side}" height="{side}"><data encoding="csv">"#
        )?;
        for cell in 0..side * side {
            let is_filled = match name {
                "Sky" => true,
                "Ground" => cell / side % STOREY >= STOREY - 6,
                _ => dice.u8(..3) == 0,
            };
            write!(map, "{},", if is_filled { dice.u32(1..=64) } else { 0 })?;
        }
        map.pop();
        map += "</data></layer>";
    }
    let floor = |storey: u32| (storey * STOREY + STOREY - 6) * 16;
    write!(
        map,
        r#"<objectgroup><object id="1" type="spawn" x="200" y="{}"/>"#,
        floor(3)
    )?;
    for id in 2..=(side * side).div_ceil(105).max(2) {
        let class = ["solid", "one_way", "coin", "coin", "hazard", "ladder"][dice.usize(..6)];
        let (x, y) = (
            dice.u32(..side) * 16,
            floor(dice.u32(..side.div_ceil(STOREY))) - dice.u32(4..9) * 16,
        );
        let width = if class == "coin" { 16 } else { 48 };
        write!(
            map,
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="16"/>"#
        )?;
    }
    map += "</objectgroup></map>";

    let mut tiles = Cursor::new(Vec::new());
    let pixel = |x: u32, y: u32| {
        Rgba([
            x as u8 * 2,
            y as u8 * 2,
            90,
            if (x + y) % 32 < 24 { 255 } else { 0 },
        ])
    };
    RgbaImage::from_fn(128, 128, pixel).write_to(&mut tiles, ImageFormat::Png)?;
    let files: Memory = [("big.tmx", map.as_bytes()), ("tiles.png", tiles.get_ref())]
        .into_iter()
        .collect();
    Ok(Level::load(Arc::new(files), Path::new("big.tmx"), None)?)
}
