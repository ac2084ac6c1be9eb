//! The sprites of what is picked up, and the HUD's icons for those that it counts.

use super::palette::{INK, Shades, letter};
use super::picture::{Picture, from_middle};
use super::sheet::Sheet;

const KEY: &str = "
    .wss........
    ws.sS.......
    s...Swssssss
    sS.SSSSSSSSz
    .SSz....S.Sz
    ........z.z.";

const SUN_KEY: &str = "
    y..y..y......
    ..ccy........
    .cwcyo.......
    yccryoccccccy
    .yyyyoooooooO
    ..ooo....o.oO
    y..y..y..O.O.";

const ACORN: &str = "
    ....B...
    ..bbBbB.
    .bBbbBbB
    bbBbBBBB
    .cyyyoo.
    .cyyyoo.
    .yyyooO.
    ..yooO..
    ...oO...";

const GUST: &str = "w..w... .w..w.. ..w..w. ...w..w ..w..w. .w..w.. w..w...";
const WING: &str = "...w... ..www.. .ww.ww. w..w..w ..www.. .ww.ww. w.....w";

const SPARK: &str = ".w. www .w.";

pub fn icons() -> [(&'static str, Picture); 3] {
    [("key", KEY), ("sun_key", SUN_KEY), ("acorn", ACORN)]
        .map(|(name, rows)| (name, Picture::drawn(rows).outlined(INK)))
}

pub fn sprites() -> Vec<Sheet> {
    let seeds = [
        ("gust_seed", seed(GUST, ['V', 'v', 'u'])),
        ("wing_seed", seed(WING, ['A', 'a', 'i'])),
    ];
    let all = icons().into_iter().chain(seeds);
    Vec::from_iter(
        all.map(|(name, picture)| Sheet::sprite(name, [("idle", bobbing(&picture), 170)])),
    )
}

/// A ball with an emblem on it.
fn seed(emblem: &str, [dark, middle, light]: Shades) -> Picture {
    let ball = Picture::from_fn(13, 13, |x, y| {
        let [dx, dy] = from_middle(13, x, y);
        letter(match dx.hypot(dy) {
            ..5.0 => dark,
            ..6.6 if dx + dy < 0.0 => light,
            ..6.6 => middle,
            _ => '.',
        })
    });
    ball.with(&Picture::drawn(emblem), 3, 3).outlined(INK)
}

/// It floats up and down, and a spark goes round it.
fn bobbing(picture: &Picture) -> Vec<Picture> {
    let [width, height] = [picture.width() + 4, picture.height() + 5];
    let frames = [
        (1, Some([0, 1])),
        (2, None),
        (3, None),
        (3, Some([width - 3, 0])),
        (2, None),
        (1, None),
    ];
    Vec::from_iter(frames.map(|(lift, spark)| {
        let frame = picture.raised(lift).standing_in(width, height);
        spark.into_iter().fold(frame, |frame, [x, y]| {
            frame.with(&Picture::drawn(SPARK), x, y)
        })
    }))
}
