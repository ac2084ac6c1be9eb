//! The sprites of the animals, friend or foe.

use std::f32::consts::TAU;

use super::items::beetle;
use super::palette::{INK, letter};
use super::picture::{Picture, from_middle};
use super::sheet::Sheet;

const FLAT_BEETLE: &str = "..uuuvvvvv.... uuvVvvvVvvZzzz oVVVVVVVVVoZZo";

const SNAIL: &str = "
    ....yyyoo..........
    ..yyooooooO........
    .yooOOOOoooO.......
    .yoOooooOooO.......
    yooOoyyooOooO..cc..
    yooOoyOooOooO.cccc.
    yooOooOOOoooO.cccc.
    .oooOooooooO.cpccR.
    .OoooOOOOOO.ccccc..
    ..OOOOOOOOccccct...
    cccccccccccccttt...
    .tttttttttttttt....";

const SNAIL_EYES: [&str; 2] = ["ww.ww wk.wk .c.c. .c.c.", "..... ww.ww wk.wk .c.c."];

const MOLE: &str = "
    ....yyyyo....
    ...ycyyyyww..
    ..yyyyyyywwo.
    ..ooooooooo..
    ..SSSSSSSSS..
    ..SSSkSSSkS..
    .zSSSSSSssspp
    .zSSSSSssssrp
    .zzSSSSSsww..
    zzzSSsssSSS..
    zppSsssssSpp.
    zppSsssssSpp.
    .zzzSsssSSz..
    ..ppp...ppp..";

const PIKE: &str = "
    .....RRRr.........
    ...rrrrrrrrpp.....
    .rrRrrRrrrrrwkpp..
    rrrRrrRrrRrrwwrrrr
    RrrrrrrrrRrrkwkwk.
    .RRpppppppppkkkk..
    ...RRppRRpppwpwp..
    ......RR..........";

const PIKE_TAILS: [&str; 2] = [
    "r... rr.. Rrr. .Rrr .Rrr Rrr. RR.. R...",
    ".... ..r. .rr. .Rrr .Rrr .Rr. ..R. ....",
];

pub fn sprites() -> Vec<Sheet> {
    let walk = Vec::from_iter((0..4).map(beetle));
    let flat = Picture::drawn(FLAT_BEETLE).outlined(INK);
    let snail = SNAIL_EYES.map(|eyes| {
        let snail = Picture::drawn(SNAIL).with(&Picture::drawn(eyes), 14, 0);
        standing(&snail).mirrored()
    });
    let mole = Picture::drawn(MOLE);
    let nodding = Picture::new(13, 14)
        .with(&mole.cropped(0, 9, 13, 5), 0, 9)
        .with(&mole.cropped(0, 0, 13, 9), 0, 1);
    let pike = PIKE_TAILS.map(|tail| {
        Picture::new(21, 8)
            .with(&Picture::drawn(tail), 0, 0)
            .with(&Picture::drawn(PIKE), 3, 0)
            .outlined(INK)
    });
    vec![
        Sheet::sprite(
            "walker",
            [
                ("idle", vec![beetle(0)], 100),
                ("moving", walk, 130),
                ("fired", vec![flat], 300),
            ],
        ),
        Sheet::sprite("snail", [("idle", snail.into(), 700)]),
        Sheet::sprite(
            "mole",
            [("idle", vec![standing(&mole), standing(&nodding)], 500)],
        ),
        Sheet::sprite("pike", [("idle", pike.into(), 200)]),
        Sheet::sprite("urchin", [("idle", vec![urchin(7.0), urchin(6.2)], 450)]),
    ]
}

/// Outlined on all sides but the one that it stands on.
fn standing(figure: &Picture) -> Picture {
    figure.outlined(INK).raised(-1)
}

fn urchin(reach: f32) -> Picture {
    let ball = Picture::from_fn(13, 13, |x, y| {
        let [dx, dy] = from_middle(13, x, y);
        let is_spine = (dy.atan2(dx) / TAU * 8.0 + 0.1).rem_euclid(1.0) < 0.2;
        letter(match dx.hypot(dy) {
            _ if dx.abs() == 1.0 && dy == 0.0 => 'w',
            ..4.2 if dx + dy < -2.0 => 'r',
            ..4.2 => 'R',
            radius if is_spine && radius < reach => 'w',
            _ => '.',
        })
    });
    ball.outlined(INK)
}
