//! The colours of whatever has no art.

use jumpline_level::formula::Flag;
use jumpline_level::game_file::Key;
use jumpline_level::level::Face;

use super::Color;

/// Behind a map that names no background colour.
pub const BACKGROUND: Color = Color::rgb(0x10_14_18);
/// Solids.
pub const SOLID: Color = Color::rgb(0x4b_63_80);
/// The top of a one-way solid.
pub const ONE_WAY: Color = Color::rgb(0x8f_b0_d6);
/// The player.
pub const PLAYER: Color = Color::rgb(0x58_d6_8d);
/// Spikes and saws.
pub const HAZARD: Color = Color::rgb(0xef_53_5e);
/// Coins.
pub const COIN: Color = Color::rgb(0xff_cd_4a);
/// Springs.
pub const SPRING: Color = Color::rgb(0xff_96_4a);
/// Ladders.
pub const LADDER: Color = Color::rgb(0xb9_8d_5c);
/// The flag of the checkpoint that the player would return to.
pub const CHECKPOINT: Color = Color::rgb(0x4f_c9_f0);
/// The goal.
pub const GOAL: Color = Color::rgb(0xf4_f1_de);
/// Enemies.
pub const ENEMY: Color = Color::rgb(0xb5_73_f0);
/// Poles, coils, dust and text.
pub const PALE: Color = Color::rgb(0xc9_d4_e0);
/// Walkers.
pub const WALKER: Color = Color::rgb(0xf0_7a_4e);
/// Cannons, conveyors and other machines.
pub const STEEL: Color = Color::rgb(0x78_86_9c);
/// Blocks that crumble.
pub const SAND: Color = Color::rgb(0xcf_ab_74);
/// Blocks that break.
pub const BRICK: Color = Color::rgb(0xc4_68_4c);
/// Blocks that come and go.
pub const BLINK: Color = Color::rgb(0xf0_7a_c8);
/// Ice.
pub const ICE: Color = Color::rgb(0xa4_dc_f2);
/// Water.
pub const WATER: Color = Color::rgb(0x34_8c_e8);
/// Portals and abilities.
pub const MAGIC: Color = Color::rgb(0x9d_86_ff);
/// Refills.
pub const REFILL: Color = Color::rgb(0x5a_f0_c0);
/// Hearts.
pub const HEART: Color = Color::rgb(0xff_5c_7a);
/// Those who talk.
pub const NPC: Color = Color::rgb(0x5b_9b_e6);

/// Colours that are easy to tell apart, each with the words that ask for it.
const FLAG_COLORS: [(Color, &[&str]); 12] = [
    (Color::rgb(0xf2_5c_54), &["red", "ruby", "crimson"]),
    (Color::rgb(0xff_9a_3d), &["orange", "amber", "copper"]),
    (Color::rgb(0xff_d1_4f), &["yellow", "gold", "golden"]),
    (Color::rgb(0xb8_e0_4a), &["lime"]),
    (Color::rgb(0x4c_c9_6b), &["green", "emerald"]),
    (Color::rgb(0x2f_d1_b5), &["teal", "turquoise"]),
    (Color::rgb(0x5c_d6_f5), &["cyan", "aqua"]),
    (Color::rgb(0x52_8f_f7), &["blue", "sapphire"]),
    (Color::rgb(0xa8_7a_f5), &["purple", "violet"]),
    (Color::rgb(0xe0_62_e0), &["magenta"]),
    (Color::rgb(0xff_94_bd), &["pink", "rose"]),
    (Color::rgb(0xc2_8c_5a), &["brown", "bronze"]),
];

/// Colours that a flag has only if it asks for them.
const FLAG_GREYS: [(Color, &[&str]); 3] = [
    (Color::rgb(0xf2_f4_f7), &["white"]),
    (Color::rgb(0xae_b8_c4), &["silver", "grey", "gray"]),
    (Color::rgb(0x5a_5f_6e), &["black", "iron"]),
];

/// The colour of a flag, and of the things that it wires. It depends on the flag's name alone.
///
/// A name with a colour in it, such as `red_key`, has that colour. Names that differ only in a
/// number at the end, such as `key` and `key_2`, differ in colour until the colours run out.
pub fn flag_color(flag: &Flag) -> Color {
    /// Shares no factor with the number of colours, and keeps neighbours far apart.
    const STRIDE: usize = 5;
    let name = flag.name().to_lowercase();
    let named = |word: &str| {
        let mut colors = FLAG_COLORS.iter().chain(&FLAG_GREYS);
        colors.find(|(_, names)| names.contains(&word))
    };
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    if let Some((color, _)) = words.find_map(named) {
        return *color;
    }
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number: usize = name[stem.len()..].parse().unwrap_or(1);
    let first = match stem.trim_end_matches('_') {
        "key" => 2,
        "switch" => 6,
        stem => (u64::from(jumpline_level::Digest::of(stem.as_bytes())) % 251) as usize,
    };
    let steps = number % FLAG_COLORS.len() + FLAG_COLORS.len() - 1;
    FLAG_COLORS[(first + steps * STRIDE) % FLAG_COLORS.len()].0
}

/// The game's colour for `key`, or `usual` if it sets none.
pub(crate) fn own_color(face: &Face, key: &Key, usual: Color) -> Color {
    let opaque = |[red, green, blue]: [u8; 3]| Color::rgba([red, green, blue, u8::MAX]);
    face.color(key).map_or(usual, opaque)
}
