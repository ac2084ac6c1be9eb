//! Every colour: those of the sprites, which never change, and those of each time of day and each cave.

/// A colour as `0xRRGGBB`.
pub type Color = u32;

/// The letters of three shades of one colour, from dark to light.
pub type Shades = [char; 3];

pub const INK: Color = 0x1b1a2e;

/// The colour that a letter stands for in a drawing. A capital is the darker of a pair.
pub fn letter(letter: char) -> Option<Color> {
    Some(match letter {
        'k' => INK,
        'w' => 0xfff8ec,
        // Green, for the player.
        'l' => 0xaef2bc,
        'g' => 0x58d68d,
        'G' => 0x2e9a6c,
        // Red.
        'p' => 0xff9d9a,
        'r' => 0xe8505b,
        'R' => 0xa52f4f,
        // Gold.
        'c' => 0xfff1a8,
        'y' => 0xffd452,
        'o' => 0xf0983a,
        'O' => 0xb8602c,
        // Wood.
        't' => 0xe0ae72,
        'b' => 0xb57a4e,
        'B' => 0x7d4b3c,
        // Steel and stone.
        's' => 0xc9d6e6,
        'S' => 0x8496b2,
        'z' => 0x4b6380,
        'Z' => 0x33425c,
        // Violet.
        'u' => 0xd3a6f5,
        'v' => 0xa66be0,
        'V' => 0x6b42a8,
        // Water and ice.
        'i' => 0xd2f7ff,
        'a' => 0x62c8f0,
        'A' => 0x2f74c8,
        _ => return None,
    })
}

/// The ground at a time of day, or in a cave. Each list of shades runs from dark to light.
pub struct Mood {
    pub name: &'static str,
    pub leaf: [Color; 4],
    pub rock: [Color; 5],
    /// The back of a cave.
    pub wall: [Color; 2],
}

/// The open air at one time of day.
pub struct Outdoors {
    pub mood: Mood,
    /// From the top down. A level's background colour is the first.
    pub sky: [Color; 6],
    pub cloud: [Color; 2],
    pub mountain: [Color; 3],
    pub forest: [Color; 3],
    pub light: Light,
}

pub struct Cave {
    pub mood: Mood,
    /// The far distance, from its roof and floor to its middle.
    pub gloom: [Color; 3],
    /// The far pillars and the near ones, each with its lit edge.
    pub pillars: [[Color; 2]; 2],
}

/// What lights the sky.
#[derive(Clone, Copy, PartialEq)]
pub enum Light {
    Moon,
    LowSun,
    HighSun,
}

impl Mood {
    /// As [`letter`], with `1` to `4` for the leaves and `5` to `9` for the rock.
    pub fn letter(&self, symbol: char) -> Option<Color> {
        let shades = self.leaf.into_iter().chain(self.rock);
        let shade = ('1'..='9').zip(shades).find(|(digit, _)| *digit == symbol);
        shade.map(|(_, color)| color).or_else(|| letter(symbol))
    }
}

pub const NIGHT: Outdoors = Outdoors {
    mood: Mood {
        name: "night",
        leaf: [0x173c50, 0x246478, 0x3692a0, 0x7fd4d0],
        rock: [0x151a2a, 0x283248, 0x384a66, 0x4b6380, 0x6a86a3],
        wall: [0x121724, 0x192031],
    },
    sky: [0x101418, 0x121822, 0x151e2c, 0x1b293e, 0x21324d, 0x283c5a],
    cloud: [0x1a2538, 0x223048],
    mountain: [0x151f31, 0x1a273c, 0x2c3f60],
    forest: [0x0c121b, 0x0f1723, 0x121b2a],
    light: Light::Moon,
};

pub const DAWN: Outdoors = Outdoors {
    mood: Mood {
        name: "dawn",
        leaf: [0x6e2f3c, 0xbd5a3c, 0xe8934a, 0xffd07a],
        rock: [0x26172f, 0x3f2542, 0x663a56, 0x94556a, 0xc4807c],
        wall: [0x22152b, 0x2d1b36],
    },
    sky: [0x4a4178, 0x6b528c, 0x9a6596, 0xcf8094, 0xf0a592, 0xffcfa0],
    cloud: [0xb87498, 0xf2ad9f],
    mountain: [0xa5709a, 0xbd7f9c, 0xf0b8ac],
    forest: [0x6a4c80, 0x7f588a, 0x916292],
    light: Light::LowSun,
};

pub const DAY: Outdoors = Outdoors {
    mood: Mood {
        name: "day",
        leaf: [0x24503c, 0x478a3c, 0x7cbb3f, 0xc2e35c],
        rock: [0x2f1f2c, 0x54353a, 0x7d4b3c, 0xa66a45, 0xcf9560],
        wall: [0x2b1c29, 0x38252f],
    },
    sky: [0x5aaeea, 0x6cbcf0, 0x82caf4, 0x9bd8f6, 0xb7e5f7, 0xd4f1f6],
    cloud: [0xcbe8f8, 0xf6fcff],
    mountain: [0x86b4dc, 0x9cc8e6, 0xeaf6fc],
    forest: [0x5a9fb0, 0x6db2bc, 0x84c4c6],
    light: Light::HighSun,
};

pub const TIMES_OF_DAY: [&Outdoors; 3] = [&NIGHT, &DAWN, &DAY];

pub const CAVES: [Cave; 2] = [
    Cave {
        mood: Mood {
            name: "burrow",
            leaf: [0x1f3a30, 0x3a6b3e, 0x62993f, 0xa9cf62],
            rock: [0x1d1520, 0x3a2a2e, 0x574038, 0x7a5a44, 0xa37e58],
            wall: [0x16121a, 0x211a21],
        },
        gloom: [0x182022, 0x1d2a29, 0x243530],
        pillars: [[0x171d20, 0x1c2526], [0x111118, 0x18181f]],
    },
    Cave {
        mood: Mood {
            name: "grotto",
            leaf: [0x3b2260, 0x7a44a0, 0xb46ad0, 0xf0b4f0],
            rock: [0x141330, 0x272652, 0x383b74, 0x4e5896, 0x7384bd],
            wall: [0x110f26, 0x191735],
        },
        gloom: [0x151734, 0x191f42, 0x1e2950],
        pillars: [[0x141530, 0x191c3c], [0x0c0b1c, 0x14132b]],
    },
];
