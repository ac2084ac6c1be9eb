//! The player, a sprout in a scarf. Each frame is put together from the same few parts.

use super::palette::{self, INK};
use super::picture::Picture;
use super::sheet::Sheet;

/// With its outline, the figure from scalp to feet fills the 24x32 pixel body.
const SIZE: [i32; 2] = [22, 22];

const HEAD: &str = "
    ..lllggg..
    .llgggggg.
    glgggggggg
    gggggggggg
    gggggggggg
    Gggggggggg
    Gggggggggg
    .GGgggggG.
    .RrrrrrrR.
    ..gglllg..
    ..Gglllg..";

const LOOK: &str = ".......... .......... .......... ....k...k. ....k...k. ...p..k..p";
const BLINK: &str = ".......... .......... .......... .......... ...kk...kk ...p..k..p";
const GAZE_UP: &str = ".......... .......... ....k...k. ....k...k. ...p..k..p";
const GASP: &str = ".......... .......... .......... ....k...k. ....k...k. ...p..R..p ......R...";
const GLANCE_BACK: &str = ".......... .......... .......... .k...k.... .k...k.... p..k..p...";
const FROM_BEHIND: &str = ". . . . . . . . ....RR.... ...grRgg.. ...grggg..";

const LEAF_UP: &str = "..ll.... .lggl.ll ...Gggg. ....G...";
const LEAF_NOD: &str = "........ .lll..l. .gggGggl ....G...";
const LEAF_BACK: &str = "........ lll.ll.. .gggGg.. ....G...";

const SCARF_DOWN: &str = "..... ..... ..... ....r ....R";
const SCARF_OUT: &str = "..... rr... .Rrrr ...RR .....";
const SCARF_WAVE: &str = "..... ..... ..rrr rrR.R .....";
const SCARF_UP: &str = ".r... .rr.. ..Rrr ....R .....";

// Arms and legs, from the shoulders down.
const STAND: &str = "............ ..g......G.. ..g......G.. ...gg..GG... ...gg..GG...";
const STRIDE: &str = "............ .gg......GG. ............ .ggg....GGG. .g.......GG.";
const REACH: &str = "............ ..g......G.. ............ ..ggg..GG... ........GG..";
const PASS: &str = "............ ............ ............ ....ggGG.... ....gg......";
const LEAP: &str = "..........G. ..g......GG. .g.......... ...gg..GGG.. ..gg........";
const FLAIL: &str = "gg........GG ..g......G.. ............ ..gg....GG.. ..g......G..";
const CLING: &str = "..........g. .........gg. ............ .....GG.ggg. ......G...g.";
const CLAMBER: &str = ".g.......... .gg......G.. .........GG. ...gg..GG... .......GG...";

struct Frame {
    face: &'static str,
    leaf: &'static str,
    scarf: &'static str,
    limbs: &'static str,
    /// How far the head is from its place.
    lean: [i32; 2],
}

const fn frame(
    face: &'static str,
    leaf: &'static str,
    scarf: &'static str,
    limbs: &'static str,
    lean: [i32; 2],
) -> Frame {
    Frame {
        face,
        leaf,
        scarf,
        limbs,
        lean,
    }
}

/// Each pose's class, and its frames with their milliseconds.
const POSES: [(&str, &[(Frame, u32)]); 7] = [
    (
        "idle",
        &[
            (frame(LOOK, LEAF_UP, SCARF_DOWN, STAND, [0, 0]), 600),
            (frame(LOOK, LEAF_NOD, SCARF_DOWN, STAND, [0, 1]), 500),
            (frame(LOOK, LEAF_UP, SCARF_DOWN, STAND, [0, 0]), 600),
            (frame(LOOK, LEAF_NOD, SCARF_DOWN, STAND, [0, 1]), 380),
            (frame(BLINK, LEAF_NOD, SCARF_DOWN, STAND, [0, 1]), 120),
        ],
    ),
    (
        "run",
        &[
            (frame(LOOK, LEAF_BACK, SCARF_OUT, STRIDE, [1, 0]), 90),
            (frame(LOOK, LEAF_UP, SCARF_OUT, REACH, [1, 1]), 70),
            (frame(LOOK, LEAF_NOD, SCARF_WAVE, PASS, [1, 0]), 80),
        ],
    ),
    (
        "jump",
        &[(frame(GAZE_UP, LEAF_NOD, SCARF_WAVE, LEAP, [0, 0]), 100)],
    ),
    (
        "fall",
        &[
            (frame(GASP, LEAF_UP, SCARF_UP, FLAIL, [0, 0]), 100),
            (frame(GASP, LEAF_UP, SCARF_OUT, FLAIL, [0, 0]), 100),
        ],
    ),
    (
        "climb",
        &[(frame(FROM_BEHIND, LEAF_UP, "", CLAMBER, [0, 0]), 140)],
    ),
    (
        "wall_slide",
        &[
            (frame(GLANCE_BACK, LEAF_UP, SCARF_UP, CLING, [0, 0]), 100),
            (frame(GLANCE_BACK, LEAF_BACK, SCARF_OUT, CLING, [0, 0]), 100),
        ],
    ),
    (
        "dash",
        &[(frame(BLINK, LEAF_BACK, SCARF_OUT, STRIDE, [2, 1]), 100)],
    ),
];

impl Frame {
    fn picture(&self) -> Picture {
        let [x, y] = self.lean;
        Picture::new(SIZE[0] - 2, SIZE[1] - 2)
            .with(&Picture::drawn(self.limbs), 4, 15)
            .with(&Picture::drawn(self.scarf), 1 + x, 12 + y)
            .with(&Picture::drawn(self.leaf), 5 + x, 3 + y)
            .with(&Picture::drawn(HEAD), 5 + x, 7 + y)
            .with(&Picture::drawn(self.face), 5 + x, 7 + y)
            .outlined(INK)
    }
}

pub fn sheet() -> Sheet {
    let mut sheet = Sheet::new("player", SIZE, 5);
    for (row, (class, frames)) in (0..).zip(POSES) {
        let mut frames: Vec<_> = frames
            .iter()
            .map(|(frame, time)| (frame.picture(), *time))
            .collect();
        if class == "climb" {
            // Hand over hand.
            frames.push((frames[0].0.mirrored(), frames[0].1));
        }
        sheet.animate([0, row], frames, |tile| tile.class(class));
    }
    sheet
}

/// The player's face on a patch of sky.
pub fn icon() -> Picture {
    let sky = Picture::from_fn(16, 16, |x, y| {
        let from_corner = x.min(15 - x) + y.min(15 - y);
        (from_corner >= 2).then_some(palette::DAY.sky[y as usize / 3])
    });
    let portrait = frame(LOOK, LEAF_UP, "", "", [0, 0]).picture();
    sky.with(&portrait.cropped(3, 2, 16, 16), 0, 0)
}
