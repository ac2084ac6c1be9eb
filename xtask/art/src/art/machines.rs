//! The sprites of what is built: locks, doors, gates, levers, blocks and the cannon.

use super::palette::{INK, Shades, letter};
use super::picture::{Picture, TILE, from_middle};
use super::sheet::Sheet;

const STEEL: Shades = ['z', 'S', 's'];
const GOLD: Shades = ['O', 'o', 'y'];
const RED: Shades = ['R', 'r', 'p'];
const BLUE: Shades = ['A', 'a', 'i'];
const GREEN: Shades = ['G', 'g', 'l'];

const KEYHOLE: &str = "
    ..333322..
    .33222221.
    3322kk2221
    322kkkk221
    322kkkk221
    3222kk2221
    2222kk2211
    .222kk211.
    ..111111..";

const LEVER: &str = "
    .332........
    33221.......
    32221.......
    .211s.......
    ....sS......
    ....sS......
    .....sS.....
    .....sS.....";

const LEVER_FOOT: &str = "...ssSSSz... ..sS3221Sz.. .sSS2211SSz. .zzzzzzzzzz.";

const PLATES: [&str; 2] = [
    "..ccyyyyyyyo.. ..yooooooooO.. sSSSSSSSSSSSSz",
    ".............. ..llgggggggG.. sSSSSSSSSSSSSz",
];

const CANNON: &str = "
    ..zSSSz.....sS
    .zSssSSSSSSSsS
    zSsSSSSSSSSoSz
    zSSzzzzzzzzOSz
    zzzzzzzzzzzOSz
    ZzzzzzzzzzzOzZ
    ZZzzzZZZZZZOzZ
    .ZZZZZZZZZZZzZ
    ..ZZZZZ.....ZZ";

const CARRIAGE: &str = "...tbbbbB..... ..tbbyobbB.... .tbbboObbbB... tbbbbbbbbbbB.. BBBBBBBBBBBB..";
const FLASH: &str = ".y yc cw ww ww cw yc .y";
const SHOTS: [&str; 2] = [
    ".ccyo. cwcyor ccyyor yyyorr ooorrR .rrRR.",
    ".yyoo. ycyoor yyyorr ooorrR orrrRR .rRRR.",
];

const CRUMBLE: &str = "
    ccttttcttttttb
    tttttbBttttbbb
    ttbbbBtttbbbbB
    BBbbBBBtbbbBBB
    ttBBttbBBBBttb
    tbbBtbbbBttbbB
    .bB.tbbB.tbbB.
    .....bB...BB..";

const CRACKED: &str = "
    kkkkkkkkkkkkkkkk
    kcccccckccccccok
    kcttttkcttttttOk
    kcttttkcttttttOk
    kctttttkctttkkOk
    kktttttkcttkccOk
    kckkttkkkkkcttOk
    kcccktkccckcttOk
    kctttkkcttkcttOk
    kcttttkctttkttOk
    kctttkcttttkctOk
    kcttkctttttckkOk
    kcttkcttttttcckk
    kctttkctttttttOk
    koOOOkOOOOOOOOOk
    kkkkkkkkkkkkkkkk";

pub fn sprites() -> Vec<Sheet> {
    let outlined = |rows| Picture::drawn(rows).outlined(INK);
    let [plate, pressed] = PLATES.map(|rows| vec![outlined(rows).raised(-1)]);
    let fired = cannon(-1).with(&Picture::drawn(FLASH), 14, 2);
    vec![
        Sheet::still("lock", lock(STEEL)),
        Sheet::still("sun_lock", lock(GOLD)),
        Sheet::sprite(
            "door",
            [
                ("on", vec![door(true)], 100),
                ("off", vec![door(false)], 100),
            ],
        ),
        gate("gate", STEEL),
        gate("red_gate", RED),
        gate("blue_gate", BLUE),
        gate("green_gate", GREEN),
        lever("lever", STEEL),
        lever("red_lever", RED),
        lever("blue_lever", BLUE),
        lever("green_lever", GREEN),
        Sheet::sprite("plate", [("idle", plate, 100), ("on", pressed, 100)]),
        Sheet::sprite(
            "cannon",
            [("idle", vec![cannon(0)], 100), ("fired", vec![fired], 150)],
        ),
        Sheet::sprite("shot", [("idle", SHOTS.map(outlined).into(), 80)]),
        Sheet::still("crate", wooden_crate()),
        Sheet::still("crumble", outlined(CRUMBLE)).repeating(),
        Sheet::still("cracked", Picture::drawn(CRACKED)).repeating(),
    ]
}

/// A door of planks, two tiles high, with bands of metal and a keyhole.
fn lock(shades @ [dark, middle, light]: Shades) -> Picture {
    let door = Picture::from_fn(TILE, 2 * TILE, |x, y| {
        letter(match (x, y) {
            (0 | 15, _) | (_, 0 | 31) => 'k',
            (_, 3 | 25) => light,
            (3 | 12, 4 | 26) | (_, 5 | 27) => dark,
            (_, 4 | 26) => middle,
            (5 | 10 | 14, _) | (_, 6 | 28) => 'B',
            _ => 'b',
        })
    });
    door.with(&Picture::painted(KEYHOLE, shades).outlined(INK), 2, 10)
}

/// The mouth of a burrow in a wooden frame, lit from within or boarded up.
fn door(is_open: bool) -> Picture {
    let arch = Picture::from_fn(20, 25, |x, y| {
        let [dx, dy] = from_middle(20, x, y);
        let board = (y + x / 5) % 7;
        letter(match dx.hypot(dy.min(0.0)) {
            ..8.5 if !is_open && board < 3 => ['t', 'b', 'B'][board as usize],
            ..4.0 if is_open && y > 12 => 'o',
            ..5.5 if is_open && y > 8 => 'O',
            ..7.0 => 'k',
            ..8.5 => 'B',
            ..10.0 if dx < 0.0 => 't',
            ..10.0 => 'b',
            _ => '.',
        })
    });
    arch.outlined(INK).raised(-1)
}

/// Bars that fill a box of any size. While they are open, only its corners show.
fn gate(name: &'static str, [dark, middle, light]: Shades) -> Sheet {
    let bars = Picture::from_fn(TILE, TILE, |x, y| {
        letter(match (x % 5, y % 8) {
            (_, 3) if (1..15).contains(&x) => middle,
            (_, 4) if (1..15).contains(&x) => dark,
            (0, _) => 'k',
            (1, _) => light,
            (2, _) => middle,
            (3, _) => dark,
            _ => 'k',
        })
    });
    let corners = Picture::from_fn(TILE, TILE, |x, y| {
        let [x, y] = [x, y].map(|at| at.min(TILE - 1 - at));
        letter(dark).filter(|_| x.min(y) == 1 && x.max(y) < 5)
    });
    Sheet::sprite(name, [("on", vec![bars], 100), ("off", vec![corners], 100)]).repeating()
}

fn lever(name: &'static str, shades: Shades) -> Sheet {
    let handle = Picture::painted(LEVER, shades);
    let [off, on] = [handle.clone(), handle.mirrored()].map(|handle| {
        let lever = handle
            .raised(4)
            .with(&Picture::painted(LEVER_FOOT, shades), 0, 8);
        vec![lever.outlined(INK).raised(-1)]
    });
    Sheet::sprite(name, [("idle", off, 100), ("on", on, 100)])
}

/// It faces right, with its barrel this many dots from its place.
fn cannon(recoil: i32) -> Picture {
    Picture::new(14, 15)
        .with(&Picture::drawn(CANNON), recoil, 2)
        .with(&Picture::drawn(CARRIAGE), 0, 10)
        .outlined(INK)
        .raised(-1)
}

fn wooden_crate() -> Picture {
    let boards = Picture::from_fn(14, 14, |x, y| {
        letter(match (x, y) {
            (1 | 12, 1 | 12) => 's',
            (0, _) | (_, 0) => 't',
            (13, _) | (_, 13) => 'B',
            (1 | 12, _) | (_, 1 | 12) => 'b',
            (2 | 11, _) | (_, 2 | 11) => 'k',
            _ if x + y == 12 => 't',
            _ if (x + y - 13).abs() < 2 => 'b',
            _ => 'B',
        })
    });
    boards.outlined(INK)
}
