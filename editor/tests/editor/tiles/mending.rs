//! Terrain with every tool, and the mending of its edges.

use egui::{Key, Modifiers};
use jumpline::{ActionId, Camera};
use jumpline_level::level::Level;

use super::*;

const AROUND: [[i32; 2]; 8] = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
];
/// The sample's tiles: ground on its own, a slope up to the right, and the tile under that.
const LONE: u32 = 39;
const SLOPE: u32 = 48;
const BASE: u32 = 60;

fn id_at(level: &Level, [x, y]: [i32; 2]) -> Option<u32> {
    let grid = level.layers().iter().find_map(|layer| layer.tiles())?;
    Some(level.tile(grid.get(x, y))?.id())
}

fn marks_at(level: &Level, cell: [i32; 2]) -> Option<[u8; 8]> {
    let (id, ground) = (
        id_at(level, cell)?,
        &level.tilesets()[0].tileset.terrains()[0],
    );
    ground
        .tiles
        .get(&id)
        .copied()
        .or((id == LONE).then_some([0; 8]))
}

/// Checks that each tile of ground reaches toward just its neighbours, and beyond the edges.
#[track_caller]
fn assert_joined([width, height]: [i32; 2], marks: impl Fn([i32; 2]) -> Option<[u8; 8]>) {
    for [x, y] in (0..height).flat_map(|y| (0..width).map(move |x| [x, y])) {
        let is_ground = |side: usize| {
            let [x, y] = [x + AROUND[side % 8][0], y + AROUND[side % 8][1]];
            marks([x.clamp(0, width - 1), y.clamp(0, height - 1)]).is_some()
        };
        let reaches = |side: usize| {
            is_ground(side)
                && (side.is_multiple_of(2) || is_ground(side - 1) && is_ground(side + 1))
        };
        let wanted = std::array::from_fn(|side| u8::from(reaches(side)));
        assert_eq!(marks([x, y]).unwrap_or(wanted), wanted, "at {x}, {y}");
    }
}

impl Session {
    /// The ground as text, without its empty right and bottom, once it is seen to be joined up.
    #[track_caller]
    fn ground(&self) -> String {
        assert_joined([16, 8], |cell| marks_at(self.level(), cell));
        let letter = |x, y| if self.gid(x, y).is_empty() { '.' } else { '#' };
        let row = |y| {
            String::from_iter((0..16).map(|x| letter(x, y)))
                .trim_end_matches('.')
                .to_owned()
        };
        Vec::from_iter((0..8).map(row))
            .join("/")
            .trim_end_matches('/')
            .to_owned()
    }

    fn rectangle(&mut self, [left, top]: [i32; 2], [right, bottom]: [i32; 2]) {
        self.key(Key::U);
        self.drag(at(left, top), at(right, bottom));
    }

    fn select_cells(&mut self, [left, top]: [i32; 2], [right, bottom]: [i32; 2]) {
        self.key(Key::M);
        self.drag(at(left, top), at(right, bottom));
    }

    fn choose_sample_tile(&mut self, id: u32) {
        let sheet = self.harness.get_by_label("Tiles of day").rect();
        let tile =
            sheet.min + vec2((id % 12) as f32 + 0.5, (id / 12) as f32 + 0.5) * sheet.width() / 12.0;
        self.frames(40);
        self.drag_in_window(tile, tile, PointerButton::Primary);
    }
}

/// The terrain is in hand, and a block of it is painted from 1, 1 to 4, 3.
fn with_block() -> Session {
    let mut s = with_sample_art(&layer("Ground", &[]));
    s.click_label("Terrain Ground");
    s.rectangle([1, 1], [4, 3]);
    s
}

type Gesture = fn(&mut Session);

/// What is done to that block with the rectangle in hand, and the ground that it leaves.
const GESTURES: [(Gesture, &str); 12] = [
    (
        |s| {
            s.key(Key::T);
            s.click(at(6, 2))
        },
        "/.####/.####.#/.####",
    ),
    (
        |s| {
            s.key(Key::T);
            s.key(Key::Equals);
            s.drag(at(6, 3), at(7, 3))
        },
        "/.####/.#######/.#######",
    ),
    (
        |s| {
            s.key(Key::L);
            s.drag(at(5, 1), at(7, 3))
        },
        "/.#####/.####.#/.####..#",
    ),
    (
        |s| s.with(Modifiers::ALT, |s| s.drag(at(2, 1), at(3, 2))),
        "/.#..#/.#..#/.####",
    ),
    (
        |s| {
            s.chord(Modifiers::SHIFT, Key::U);
            s.drag(at(5, 1), at(9, 4))
        },
        "/.####.###/.#########/.#########/......###",
    ),
    (
        |s| {
            s.select_cells([0, 2], [6, 2]);
            s.key(Key::F);
            s.click(at(5, 2))
        },
        "/.####/.######/.####",
    ),
    (
        |s| {
            s.key(Key::F);
            s.with(Modifiers::ALT, |s| s.click(at(1, 1)))
        },
        "",
    ),
    (
        |s| {
            s.key(Key::E);
            s.key(Key::Equals);
            s.click(at(3, 2))
        },
        "/.#..#/.#..#/.####",
    ),
    (
        |s| {
            s.select_cells([3, 1], [4, 2]);
            s.key(Key::Delete)
        },
        "/.##/.##/.####",
    ),
    (
        |s| {
            s.select_cells([3, 1], [4, 2]);
            s.drag(at(3, 1), at(5, 2))
        },
        "/.##/.##..##/.######",
    ),
    (
        |s| {
            s.select_cells([1, 1], [4, 4]);
            s.key(Key::Y)
        },
        "//.####/.####/.####",
    ),
    (
        |s| {
            s.select_cells([2, 2], [3, 2]);
            s.chord(Modifiers::COMMAND, Key::C);
            s.chord(Modifiers::COMMAND, Key::V);
            s.click(at(6, 1))
        },
        "/.######/.####/.####",
    ),
];

#[test]
fn every_tool_leaves_the_ground_joined_up_in_one_step() {
    let mut s = with_block();
    let before = s.bytes();
    for (gesture, ground) in GESTURES {
        gesture(&mut s);
        assert_eq!((&*s.ground(), s.steps().len()), (ground, 2));
        let grid = s.level().layers()[0].tiles().unwrap();
        assert!(grid.cells().all(|(_, gid)| gid.flags() == 0), "{ground}");
        s.undo();
        assert_eq!(s.bytes(), before);
        for key in [Key::Escape, Key::T, Key::Minus, Key::U] {
            s.key(key);
        }
    }
}

#[test]
fn the_ground_stays_joined_up_through_random_gestures() {
    let (mut s, mut random) = (with_block(), fastrand::Rng::with_seed(7));
    for _ in 0..40 {
        let [from, to, other] = [(); 3].map(|()| at(random.i32(0..16), random.i32(0..8)));
        let tool = random
            .choice([Key::T, Key::L, Key::U, Key::E, Key::M])
            .unwrap();
        s.key(tool);
        let modifiers = [Modifiers::NONE, Modifiers::NONE, Modifiers::ALT][random.usize(..3)];
        s.with(modifiers, |s| s.drag(from, to));
        if tool == Key::M {
            s.drag(from, other);
            s.key(Key::Escape);
        }
        assert_joined([16, 8], |cell| marks_at(s.level(), cell));
    }
    assert!(s.steps().len() > 20);
}

#[test]
fn tiles_that_are_laid_by_hand_stay_and_mending_can_be_turned_off() {
    let mut s = with_block();
    let ids = |s: &Session| [4, 5, 6].map(|x| id_at(s.level(), [x, 2]));
    s.choose_sample_tile(1);
    s.key(Key::B);
    s.drag(at(5, 2), at(6, 2));
    assert_eq!(ids(&s), [Some(14), Some(1), Some(1)]);
    s.key(Key::E);
    s.action(ActionId::MEND_TERRAIN);
    s.click(at(6, 2));
    assert_eq!(ids(&s), [Some(14), Some(1), None]);
}

#[test]
fn a_slope_gets_its_base_and_the_ground_closes_again_when_it_goes() {
    let mut s = with_block();
    s.rectangle([4, 0], [4, 0]);
    let (before, top_of) = (s.ground(), |s: &Session, cell| {
        marks_at(s.level(), cell).unwrap()
    });
    s.choose_sample_tile(SLOPE);
    s.key(Key::B);
    s.click(at(3, 0));
    assert_eq!(id_at(s.level(), [3, 1]), Some(BASE));
    assert_eq!(
        [
            top_of(&s, [4, 0])[6],
            top_of(&s, [4, 1])[7],
            top_of(&s, [2, 1])[2]
        ],
        [1; 3]
    );
    s.key(Key::E);
    s.click(at(3, 0));
    assert_eq!(s.ground(), before);

    // Its low side is air, so a wall there keeps its face.
    s.key(Key::B);
    s.click(at(5, 2));
    assert_eq!(s.gid(5, 2).number() - 1, SLOPE);
    assert_eq!(top_of(&s, [4, 2])[2], 0);
}

/// Two square rooms side by side, the second of which numbers the tiles from 201.
fn two_rooms(size: u32) -> Session {
    let world = format!(
        r#"{{"maps": [{{"fileName": "a.tmx", "x": 0, "y": 0}}, {{"fileName": "b.tmx", "x": {}, "y": 0}}]}}"#,
        size * 32
    );
    let room = |first: u32| {
        let empty = format!(
            r#"<layer name="Ground" width="{size}" height="{size}"><data encoding="csv">{}</data></layer>"#,
            vec!["0"; (size * size) as usize].join(",")
        );
        map(&empty)
            .replace(
                r#"width="16" height="8" tile"#,
                &format!(r#"width="{size}" height="{size}" tile"#),
            )
            .replace(r#"firstgid="1""#, &format!(r#"firstgid="{first}""#))
    };
    let files = [
        ("w.world", world.into_bytes()),
        ("a.tmx", room(1).into_bytes()),
        ("b.tmx", room(201).into_bytes()),
        (
            "t.tsx",
            include_bytes!("../../../../assets/art/day.tsx").into(),
        ),
        (
            "day.png",
            include_bytes!("../../../../assets/art/day.png").into(),
        ),
    ];
    let mut s = Session::with_files(
        &files.each_ref().map(|(name, bytes)| (*name, &bytes[..])),
        "w.world",
    );
    let center = s.on_canvas([f64::from(size) * 32.0, 128.0]);
    s.tab_mut().camera = Camera { center, zoom: 0.8 };
    s.frames(2);
    s
}

#[test]
fn edges_mend_across_rooms_in_the_same_step() {
    // The larger fill is made on another thread.
    for size in [8, 100] {
        let (mut s, edge) = (two_rooms(size as u32), size);
        let assert_whole = |s: &Session| {
            assert_joined([2 * edge, edge], |[x, y]| match x < edge {
                true => marks_at(s.room_level("a.tmx"), [x, y]),
                false => marks_at(s.room_level("b.tmx"), [x - edge, y]),
            });
        };
        s.key(Key::U);
        s.click_world(at(edge + 2, 1));
        s.drag_world(at(edge, 2), at(edge + 2, 4));
        assert_whole(&s);
        let alone = s.room_level("b.tmx").map().to_bytes();
        s.click_world(at(edge - 3, 1));
        s.key(Key::F);
        s.click_world(at(edge - 3, 3));
        assert_whole(&s);
        assert_ne!(s.room_level("b.tmx").map().to_bytes(), alone);
        s.key(Key::E);
        s.click_world(at(edge - 1, 3));
        assert_whole(&s);
        assert_eq!(
            s.steps()[s.steps().len() - 2..],
            ["Fill Terrain", "Erase Tiles"]
        );
        s.undo();
        s.undo();
        assert_eq!(s.room_level("b.tmx").map().to_bytes(), alone);
    }
}
