//! The images that sprites are cut from.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};
use jumpline_level::level::{Image, Tile};

use super::Color;

/// An image, cheap to clone, with an identity that a cache can key on.
#[derive(Clone)]
pub(crate) enum Texture {
    /// One of the level's own.
    File(Image),
    /// One that we painted. Its alpha is premultiplied.
    Made { id: u64, pixels: Arc<RgbaImage> },
}

/// Tells textures apart. An image that changes gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureKey {
    File(u64),
    Made(u64),
}

impl Texture {
    pub(crate) fn made(premultiplied: RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self::Made {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            pixels: Arc::new(premultiplied),
        }
    }

    pub(crate) fn key(&self) -> TextureKey {
        match self {
            Self::File(image) => TextureKey::File(image.id()),
            Self::Made { id, .. } => TextureKey::Made(*id),
        }
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        match self {
            Self::File(image) => image.size(),
            Self::Made { pixels, .. } => pixels.dimensions().into(),
        }
    }

    pub(crate) fn texels(&self) -> Option<Texels<'_>> {
        let (image, premultiplied) = match self {
            Self::File(image) => (image.pixels()?, false),
            Self::Made { pixels, .. } => (&**pixels, true),
        };
        Some(Texels {
            image,
            premultiplied,
        })
    }
}

/// A texture's decoded pixels.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    image: &'a RgbaImage,
    premultiplied: bool,
}

impl<'a> Texels<'a> {
    /// Those of an image whose alpha is not premultiplied.
    pub(crate) fn straight(image: &'a RgbaImage) -> Self {
        Self {
            image,
            premultiplied: false,
        }
    }

    pub(crate) fn size(self) -> [u32; 2] {
        self.image.dimensions().into()
    }

    /// Every pixel, row by row, if they are stored premultiplied.
    pub(crate) fn as_premultiplied(&self) -> Option<&[[u8; 4]]> {
        self.premultiplied.then(|| self.image.as_chunks().0)
    }

    /// One pixel, premultiplied. Outside the image it is clear.
    #[inline]
    pub(crate) fn get(self, x: u32, y: u32) -> [u8; 4] {
        match self.image.get_pixel_checked(x, y) {
            Some(pixel) if self.premultiplied => pixel.0,
            Some(pixel) => Color::rgba(pixel.0).premultiplied(),
            None => [0; 4],
        }
    }
}

/// A rectangle of a texture.
#[derive(Clone)]
pub(crate) struct Cutout {
    pub(crate) texture: Texture,
    /// Left, top, width and height, in texels.
    pub(crate) source: [u32; 4],
}

impl Cutout {
    /// A tile's picture, or the placeholder if it has none that can be read.
    pub(crate) fn of_tile(tile: &Tile) -> Self {
        match tile.picture() {
            Some(picture) if picture.image.can_be_drawn() => Self {
                texture: Texture::File(picture.image.clone()),
                source: picture.rect,
            },
            _ => Self::placeholder(),
        }
    }

    /// A whole image, or the placeholder if it cannot be read.
    pub(super) fn of_image(image: &Image) -> Self {
        let [width, height] = image.size();
        match image.can_be_drawn() {
            true => Self {
                texture: Texture::File(image.clone()),
                source: [0, 0, width, height],
            },
            false => Self::placeholder(),
        }
    }

    /// A crossed box, which stands for art that is missing.
    pub(super) fn placeholder() -> Self {
        const SIDE: u32 = 16;
        static CROSSED_BOX: LazyLock<Texture> = LazyLock::new(|| {
            Texture::made(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
                let on_edge = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
                let on_cross = x == y || x + y == SIDE - 1;
                let opacity = if on_edge || on_cross { 0.9 } else { 0.3 };
                Rgba(Color::rgb(0xd0_50_b8).faded(opacity).premultiplied())
            }))
        });
        Self {
            texture: CROSSED_BOX.clone(),
            source: [0, 0, SIDE, SIDE],
        }
    }
}
