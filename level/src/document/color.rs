//! Colours as TMX writes them.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// An sRGB colour with straight alpha. Its text is `#RRGGBB`, or `#AARRGGBB` if it is not opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Color {
    /// Red.
    pub red: u8,
    /// Green.
    pub green: u8,
    /// Blue.
    pub blue: u8,
    /// Opacity: 255 is opaque.
    pub alpha: u8,
}

impl Color {
    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::from_rgba([red, green, blue, u8::MAX])
    }

    /// The colour with these red, green, blue and alpha parts.
    pub const fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self {
            red,
            green,
            blue,
            alpha,
        }
    }

    /// Red, green, blue and alpha.
    pub const fn to_rgba(self) -> [u8; 4] {
        [self.red, self.green, self.blue, self.alpha]
    }

    /// The colour that CSS calls `name`. Tiled reads such names, and never writes them.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphabetic());
        let known = color::parse_color(name).ok().filter(|_| is_word)?;
        let srgb = known.to_alpha_color::<color::Srgb>();
        Some(Self::from_rgba(srgb.to_rgba8().to_u8_array()))
    }

    /// The six digits of red, green and blue.
    pub(crate) fn rgb_digits(self) -> String {
        format!("{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(text).chars();
        let digits: Option<Vec<u8>> = digits.map(|c| Some(c.to_digit(16)? as u8)).collect();
        let byte = |high: u8, low: u8| high << 4 | low;
        match *digits.unwrap_or_default() {
            [r, g, b] => Ok(Self::rgb(byte(r, r), byte(g, g), byte(b, b))),
            [r, r2, g, g2, b, b2] => Ok(Self::rgb(byte(r, r2), byte(g, g2), byte(b, b2))),
            [a, a2, r, r2, g, g2, b, b2] => Ok(Self {
                alpha: byte(a, a2),
                ..Self::rgb(byte(r, r2), byte(g, g2), byte(b, b2))
            }),
            _ => Err("expected a colour, as #RRGGBB or #AARRGGBB".into()),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.alpha {
            u8::MAX => write!(f, "#{}", self.rgb_digits()),
            alpha => write!(f, "#{alpha:02x}{}", self.rgb_digits()),
        }
    }
}
