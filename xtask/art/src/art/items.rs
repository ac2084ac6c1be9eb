//! The things of one tile that are placed as objects: coin, spring, beetle and saw.

use std::f32::consts::TAU;

use super::palette::{INK, letter};
use super::picture::{Picture, TILE, from_middle};
use super::sheet::{Sheet, Tile};

const COIN_FACE: &str = "
    ..cccy..
    .cyyyyy.
    cyycoyyo
    cyycoyyo
    cyycoyyo
    cyycoyyo
    yyycoyyo
    .yyyyyo.
    ..oooo..";

const COIN_TURNED: &str = "..cy.. .cyyo. cycoyO cycoyO cycoyO cycoyO yycoyO .yyoO. ..oO..";
const COIN_EDGE: &str = "cy wy wy cy cy yo yo yo oO";

const SPRING_REST: &str = "
    .ppppppppprr.
    prrrwrrrwrrrR
    RRRRRRRRRRRRR
    ...sssssSS...
    ....kkkkk....
    ...sssssSS...
    .SSSSSSSSSzz.";

const SPRING_FIRED: &str = "
    .ppppppppprr.
    prrrwrrrwrrrR
    RRRRRRRRRRRRR
    ....ssS......
    ......ssS....
    ....SSz......
    ....ssS......
    ......ssS....
    ....SSz......
    ....ssS......
    ......ssS....
    ....SSz......
    .SSSSSSSSSzz.";

const BEETLE: &str = "
    ...uuuv......t
    .uuwuvvvv...t.
    .uuvvvVvvv.tt.
    uuvVvvvvvZzzz.
    uvvvvvvvVZkkzk
    vvvvvVvvVZwkzw
    VvvvvvvVVZwwzw
    .VVVVVVVZZZZZ.";

const BEETLE_LEGS: [&str; 2] = [".oo..oo...oo..", "...oo..oo..oo."];

/// An octagon inside the saw's teeth.
const SAW_SHAPE: [[i32; 2]; 8] = [
    [6, 3],
    [10, 3],
    [13, 6],
    [13, 10],
    [10, 13],
    [6, 13],
    [3, 10],
    [3, 6],
];

pub fn sheet() -> Sheet {
    let mut sheet = Sheet::new("items", [TILE, TILE], 4);
    let outlined = |rows| Picture::drawn(rows).outlined(INK);

    let turned = outlined(COIN_TURNED);
    let spin = [
        (outlined(COIN_FACE), 320),
        (turned.clone(), 90),
        (outlined(COIN_EDGE), 90),
        (turned.mirrored(), 90),
    ];
    let floating =
        spin.map(|(coin, time)| (coin.standing_in(TILE, 11).cropped(0, -2, TILE, TILE), time));
    sheet.animate([0, 0], floating, |tile| {
        tile.class("coin").rectangle([2, 2, 12, 12])
    });

    let fired = sheet.id([1, 1]);
    let spring = Tile::new(outlined(SPRING_REST))
        .class("spring")
        .rectangle([1, 8, 14, 8]);
    sheet.put([0, 1], spring.property("active_tile", "int", fired));
    sheet.put([1, 1], Tile::new(outlined(SPRING_FIRED)));

    let walk = (0..4).map(|step| (beetle(step), 130));
    sheet.animate([0, 2], walk, |tile| {
        tile.class("enemy").rectangle([2, 6, 12, 10])
    });

    let spin = (0..4).map(|step| (saw(step as f32 / 4.0), 40));
    sheet.animate([0, 3], spin, |tile| {
        tile.class("hazard").polygon(&SAW_SHAPE)
    });
    sheet
}

pub fn beetle(step: i32) -> Picture {
    let legs = Picture::drawn(BEETLE_LEGS[step as usize / 2]);
    let figure = Picture::new(14, 10).with(&legs, 0, 8).with(&legs, 0, 9);
    figure
        .with(&Picture::drawn(BEETLE), 0, step % 2)
        .outlined(INK)
}

/// The blade, turned by this share of a tooth.
fn saw(turn: f32) -> Picture {
    let blade = Picture::from_fn(14, 14, |x, y| {
        let [dx, dy] = from_middle(14, x, y);
        let tooth = (dy.atan2(dx) / TAU * 8.0 - turn).rem_euclid(1.0);
        letter(match dx.hypot(dy) {
            ..1.0 => 'k',
            ..2.3 => 'r',
            ..3.2 => 'z',
            ..4.9 if dx + dy < 0.0 => 's',
            ..4.9 => 'S',
            radius if radius < 5.0 + 2.6 * tooth => 'w',
            _ => '.',
        })
    });
    blade.outlined(INK)
}
