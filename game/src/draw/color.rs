//! Colours.

use jumpline_level::document::BlendMode;

/// An sRGB colour whose alpha is not multiplied in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 4]);

impl Color {
    /// As a tint, this changes nothing.
    pub const WHITE: Self = Self::rgb(0xff_ff_ff);

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// A colour from its red, green, blue and alpha.
    pub const fn rgba(channels: [u8; 4]) -> Self {
        Self(channels)
    }

    /// Red, green, blue and alpha.
    pub const fn channels(self) -> [u8; 4] {
        self.0
    }

    /// This colour with its alpha multiplied by `opacity`.
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        let alpha = f32::from(alpha) * opacity.clamp(0.0, 1.0);
        Self([red, green, blue, (alpha + 0.5) as u8])
    }

    /// The colour a `share` of the way from this one to `other`.
    #[must_use]
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// This colour seen through `tint`.
    pub(crate) fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|channel| {
            scale(self.0[channel], tint.0[channel])
        }))
    }

    /// The channels with alpha multiplied in, as blending needs them.
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        match self.0 {
            opaque @ [.., u8::MAX] => opaque,
            [red, green, blue, alpha] => {
                let [red, green, blue] = [red, green, blue].map(|value| scale(value, alpha));
                [red, green, blue, alpha]
            }
        }
    }
}

/// `value * factor / 255`, rounded.
fn scale(value: u8, factor: u8) -> u8 {
    let product = u32::from(value) * u32::from(factor) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// Lays one premultiplied pixel over another.
pub(super) fn blend(below: &mut [u8], above: [u8; 4]) {
    match above[3] {
        0 => {}
        u8::MAX => below.copy_from_slice(&above),
        alpha => {
            for (below, above) in below.iter_mut().zip(above) {
                *below = above.saturating_add(scale(*below, u8::MAX - alpha));
            }
        }
    }
}

/// Combines one premultiplied pixel with another, by the formulas of SVG that Tiled uses.
#[inline]
pub(super) fn blend_as(mode: BlendMode, below: &mut [u8; 4], above: [u8; 4]) {
    let [clear_below, clear_above] = [below[3], above[3]].map(|alpha| u8::MAX - alpha);
    let each = |mix: &dyn Fn(u8, u8) -> u8| std::array::from_fn(|at| mix(below[at], above[at]));
    *below = match mode {
        BlendMode::Normal => return blend(below, above),
        BlendMode::Add => each(&u8::saturating_add),
        BlendMode::Multiply => each(&|below, above| {
            let alone = scale(above, clear_below).saturating_add(scale(below, clear_above));
            alone.saturating_add(scale(below, above))
        }),
        BlendMode::Screen => each(&|below, above| above + scale(below, u8::MAX - above)),
    };
}
