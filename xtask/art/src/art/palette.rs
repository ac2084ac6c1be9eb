//! Every colour: those of the sprites, which never change, and those of each time of day.

/// A colour as `0xRRGGBB`.
pub type Color = u32;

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
        _ => return None,
    })
}

/// A time of day. Each list of shades but the sky's runs from dark to light.
pub struct Mood {
    pub name: &'static str,
    pub leaf: [Color; 4],
    pub rock: [Color; 5],
    /// The back of a cave.
    pub wall: [Color; 2],
    /// From the top down. A level's background colour is the first.
    pub sky: [Color; 6],
    pub cloud: [Color; 2],
    pub mountain: [Color; 3],
    pub forest: [Color; 3],
    pub light: Light,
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

pub const NIGHT: Mood = Mood {
    name: "night",
    leaf: [0x173c50, 0x246478, 0x3692a0, 0x7fd4d0],
    rock: [0x151a2a, 0x283248, 0x384a66, 0x4b6380, 0x6a86a3],
    wall: [0x121724, 0x192031],
    sky: [0x101418, 0x121822, 0x151e2c, 0x1b293e, 0x21324d, 0x283c5a],
    cloud: [0x1a2538, 0x223048],
    mountain: [0x151f31, 0x1a273c, 0x2c3f60],
    forest: [0x0c121b, 0x0f1723, 0x121b2a],
    light: Light::Moon,
};

pub const DAWN: Mood = Mood {
    name: "dawn",
    leaf: [0x6e2f3c, 0xbd5a3c, 0xe8934a, 0xffd07a],
    rock: [0x26172f, 0x3f2542, 0x663a56, 0x94556a, 0xc4807c],
    wall: [0x22152b, 0x2d1b36],
    sky: [0x4a4178, 0x6b528c, 0x9a6596, 0xcf8094, 0xf0a592, 0xffcfa0],
    cloud: [0xb87498, 0xf2ad9f],
    mountain: [0xa5709a, 0xbd7f9c, 0xf0b8ac],
    forest: [0x6a4c80, 0x7f588a, 0x916292],
    light: Light::LowSun,
};

pub const DAY: Mood = Mood {
    name: "day",
    leaf: [0x24503c, 0x478a3c, 0x7cbb3f, 0xc2e35c],
    rock: [0x2f1f2c, 0x54353a, 0x7d4b3c, 0xa66a45, 0xcf9560],
    wall: [0x2b1c29, 0x38252f],
    sky: [0x5aaeea, 0x6cbcf0, 0x82caf4, 0x9bd8f6, 0xb7e5f7, 0xd4f1f6],
    cloud: [0xcbe8f8, 0xf6fcff],
    mountain: [0x86b4dc, 0x9cc8e6, 0xeaf6fc],
    forest: [0x5a9fb0, 0x6db2bc, 0x84c4c6],
    light: Light::HighSun,
};

pub const MOODS: [&Mood; 3] = [&NIGHT, &DAWN, &DAY];
