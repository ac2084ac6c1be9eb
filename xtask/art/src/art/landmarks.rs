//! The large things that are placed as objects: goal, checkpoint, stone block and lift.

use std::f32::consts::TAU;

use super::palette::{INK, letter};
use super::picture::{Picture, TILE, from_middle};
use super::sheet::{Sheet, Tile};

const SIDE: i32 = 2 * TILE;

const KEYSTONE: &str = ".ccyy. cwcyyo ccyyyo .yyoo. ..oo..";
const SPARK: &str = ".w. www .w.";

const POLE_TOP: &str = "cy yo";
const POLE_FOOT: &str = ".ssSS. sSSSSz";
const FURLED_FLAG: &str = "Sz.. SSz. SSz. SSzz SzSz SzSz Sz.z z...";

const STONE_FACE: &str = "
    ZZZ..........ZZZ
    .ZZZZ......ZZZZ.
    .wwZZZ....ZZZww.
    .wwkk......kkww.
    .wwkk......kkww.
    ................
    ................
    ................
    ...ZZZZZZZZZZ...
    ..ZwwZwwwwZwwZ..
    ..ZZZZZZZZZZZZ..";

const LIFT_HALF: &str = "
    ssssttttttttttBttttttttt
    sySSbbbbBbbbbbBbbBbbbbbb
    SSSzbBBbbbbBbbBbbbbbBBbb
    .zzzBBBBBBBBBBBBBBBBBBBB
    ......SSSz..............
    .......Sz...............";

const ROTOR: [&str; 3] = ["wwssyosSSS", "..wsyosS..", "....yo...."];

pub fn sheet() -> Sheet {
    let mut sheet = Sheet::new("landmarks", [SIDE, SIDE], 4);
    let glow = (0..4).map(|step| (gate(step), 140));
    sheet.animate([0, 0], glow, |tile| {
        tile.class("goal").rectangle([10, 8, 12, 24])
    });

    let flying = sheet.id([0, 1]);
    sheet.animate(
        [0, 1],
        (0..4).map(|step| (flagpole(&flag(step)), 120)),
        |tile| tile,
    );
    let furled = Tile::new(flagpole(&Picture::drawn(FURLED_FLAG))).class("checkpoint");
    sheet.put(
        [0, 2],
        furled
            .rectangle([8, 0, 16, SIDE])
            .property("active_tile", "int", flying),
    );

    sheet.put([1, 2], Tile::new(stone_block()).class("solid"));
    sheet
}

/// A one-way platform, three tiles wide, that hovers on two rotors.
pub fn lift_sheet() -> Sheet {
    let half = |rotor| {
        Picture::new(23, 7)
            .with(&Picture::drawn(LIFT_HALF), 0, 0)
            .with(&Picture::drawn(rotor), 3, 6)
    };
    let frames = ROTOR.map(half).map(|half| {
        let lift = Picture::new(46, 7)
            .with(&half, 0, 0)
            .with(&half.mirrored(), 23, 0);
        (lift.outlined(INK).cropped(0, 0, 3 * TILE, TILE), 50)
    });
    let mut sheet = Sheet::new("lift", [3 * TILE, TILE], 3);
    sheet.animate([0, 0], frames, |tile| {
        tile.class("solid")
            .property("one_way", "bool", true)
            .rectangle([0, 0, 3 * TILE, 6])
    });
    sheet
}

/// A stone arch with daylight behind it.
fn gate(step: i32) -> Picture {
    let arch = Picture::from_fn(26, 28, |x, y| {
        let [dx, dy] = from_middle(26, x, y);
        let radius = dx.hypot(dy.min(0.0));
        let joint = if dy < 0.0 {
            (dy.atan2(dx) / TAU * 10.0).rem_euclid(1.0) < 0.14
        } else {
            y % 5 == 3
        };
        let ripple = (dx.hypot((dy - 5.0) * 0.6) + step as f32).rem_euclid(4.0) < 2.0;
        letter(match radius {
            ..4.5 if ripple => 'w',
            ..4.5 => 'c',
            ..7.0 if ripple => 'c',
            ..7.0 => 'y',
            ..8.0 => 'o',
            ..9.0 => 'Z',
            ..13.0 if joint => 'z',
            ..11.8 => 'S',
            ..13.0 => 's',
            _ => '.',
        })
    });
    let gate =
        Picture::new(26, 31)
            .with(&arch, 0, 3)
            .with(&Picture::drawn(KEYSTONE).outlined(INK), 9, 1);
    let gate = gate.outlined(INK).cropped(-2, 0, SIDE, SIDE);
    let [x, y] = [[0, 9], [28, 5], [2, 2], [29, 11]][step as usize];
    gate.with(&Picture::drawn(SPARK), x, y)
}

fn flag(step: i32) -> Picture {
    Picture::from_fn(13, 11, |x, y| {
        let wave = (TAU * (x as f32 / 10.0 - step as f32 / 4.0)).sin();
        let from_middle = (y as f32 - 4.5 - wave * x.min(5) as f32 / 5.0).abs();
        let color = if wave > 0.6 && x > 2 { 'R' } else { 'r' };
        letter(color).filter(|_| from_middle < 4.3 - x as f32 * 0.28)
    })
}

fn flagpole(flag: &Picture) -> Picture {
    let pole = Picture::from_fn(2, 26, |x, _| letter(if x == 0 { 't' } else { 'b' }));
    Picture::new(SIDE - 2, SIDE - 1)
        .with(&pole, 14, 4)
        .with(&Picture::drawn(POLE_TOP), 14, 2)
        .with(&Picture::drawn(POLE_FOOT), 12, 29)
        .with(flag, 16, 5)
        .outlined(INK)
        .cropped(0, 0, SIDE, SIDE)
}

fn stone_block() -> Picture {
    let side = SIDE - 2;
    let block = Picture::from_fn(side, side, |x, y| {
        let (lit, shaded) = (x.min(y), (side - 1 - x).min(side - 1 - y));
        let is_rivet = [x, y]
            .iter()
            .all(|at| [4, 5, side - 6, side - 5].contains(at));
        letter(match (lit, shaded) {
            (_, ..2) => 'z',
            (..2, _) => 's',
            _ if is_rivet && (x + y) % 2 == 0 => 'z',
            _ if is_rivet => 's',
            _ => 'S',
        })
    });
    block.with(&Picture::drawn(STONE_FACE), 7, 10).outlined(INK)
}
