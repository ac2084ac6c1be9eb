//! Pictures for dialogs to show.

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::RgbaImage;

/// A texture with crisp pixels. `pixels` must be no larger than a graphics card takes.
pub(crate) fn texture(ctx: &Context, pixels: &RgbaImage) -> TextureHandle {
    let size = [pixels.width() as usize, pixels.height() as usize];
    let image = ColorImage::from_rgba_unmultiplied(size, pixels);
    ctx.load_texture("preview", image, TextureOptions::NEAREST)
}
