//! The sprites of the glowcap, and of the moonleaf that opens in its light.

use super::palette::{INK, Shades, letter};
use super::picture::{Picture, TILE};
use super::sheet::Sheet;

const GLOWCAP: &str = "
    ....333222....
    ..3332222322..
    .332232222221.
    32222222322221
    22322222222111
    .111111111111.
    .....wssS.....
    .....wssS.....
    ....wsssSS....";

const RAYS: [&str; 2] = [
    ".........ii......... ...i............i... ....i..........i.... . i..................i",
    "......i......i...... . .i................i. ..i..............i..",
];

pub fn sprites() -> Vec<Sheet> {
    let lit = RAYS.map(|rays| glowcap(['a', 'i', 'w']).with(&Picture::drawn(rays), 0, 0));
    vec![
        Sheet::sprite(
            "glowcap",
            [
                ("idle", vec![glowcap(['V', 'A', 'a'])], 100),
                ("on", lit.into(), 160),
            ],
        ),
        Sheet::sprite(
            "moonleaf",
            [("on", vec![moonleaf()], 100), ("off", vec![folded()], 100)],
        ),
    ]
}

fn glowcap(shades: Shades) -> Picture {
    let cap = Picture::painted(GLOWCAP, shades);
    cap.outlined(INK).raised(-1).standing_in(20, 14)
}

/// Whether a dot is within a leaf that is three tiles long, flat on top and pointed at both ends.
fn is_in_leaf(x: i32, y: i32) -> bool {
    let from_tip = x.min(3 * TILE - 3 - x);
    from_tip >= 0 && (0..6).contains(&y) && y * y <= 2 * from_tip
}

fn moonleaf() -> Picture {
    let leaf = Picture::from_fn(3 * TILE - 2, 6, |x, y| {
        let is_vein = (x.min(3 * TILE - 3 - x) + y) % 6 == 0;
        let shade = match y {
            0 => 'w',
            _ if !is_in_leaf(x, y + 1) => 'A',
            _ if is_vein || y == 1 => 'i',
            _ => 'a',
        };
        letter(shade).filter(|_| is_in_leaf(x, y))
    });
    leaf.outlined(INK)
}

/// A dotted line that shows where the leaf will be.
fn folded() -> Picture {
    let rim = Picture::from_fn(3 * TILE - 2, 6, |x, y| {
        let is_rim = is_in_leaf(x, y) && (y == 0 || !is_in_leaf(x, y + 1));
        letter('a').filter(|_| is_rim && x % 3 != 2)
    });
    rim.cropped(-1, -1, 3 * TILE, 8)
}
