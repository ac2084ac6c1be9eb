//! Image layers, which may repeat along either axis.

use std::ops::Range;

use image::{Rgba, RgbaImage};
use jumpline_level::level::Bounds;

use super::layer_pass::LayerPass;
use super::texture::{Cutout, Texture};
use super::{Color, DrawList};

/// With more copies than this in sight each is a speck, and the layer is drawn as one colour.
const MOST_COPIES: f64 = 40_000.0;

pub(super) fn draw(list: &mut DrawList, pass: LayerPass, repeat: [bool; 2]) {
    let Some(image) = &pass.layer.image else {
        return;
    };
    let cutout = Cutout::of_image(image);
    let is_missing = matches!(cutout.texture, Texture::Made { .. });
    let size = match image.size() {
        [0, _] | [_, 0] => pass.level.tile_size(),
        size => size.map(f64::from),
    };
    let visible = pass.visible(list.viewport());
    // One placeholder says that the image is missing; a wall of them would hide the level.
    let [columns, rows] = [0, 1].map(|axis| match repeat[axis] && !is_missing {
        true => (visible.min[axis] / size[axis]).floor()..(visible.max[axis] / size[axis]).ceil(),
        false => 0.0..1.0,
    });
    let copies = |column: f64, row: f64, wide: f64, high: f64| {
        let area = Bounds::new(
            column * size[0],
            row * size[1],
            wide * size[0],
            high * size[1],
        );
        area.translated(pass.origin())
    };
    let (wide, high) = (columns.end - columns.start, rows.end - rows.start);
    if wide * high > MOST_COPIES && list.viewport().zoom() < 1.0 {
        let color = mean_color(&cutout).tinted(pass.tint);
        return list.rect(copies(columns.start, rows.start, wide, high), color);
    }
    for row in steps(&rows) {
        for column in steps(&columns) {
            list.sprite(&cutout, copies(column, row, 1.0, 1.0).corners(), pass.tint);
        }
    }
}

fn steps(range: &Range<f64>) -> impl Iterator<Item = f64> {
    (range.start as i64..range.end as i64).map(|step| step as f64)
}

fn mean_color(cutout: &Cutout) -> Color {
    const SAMPLES: u32 = 8;
    let Texture::File(image) = &cutout.texture else {
        return Color::rgba([0; 4]);
    };
    let sample = |pixels: &RgbaImage| {
        let (width, height) = pixels.dimensions();
        let grid = RgbaImage::from_fn(SAMPLES, SAMPLES, |x, y| {
            let pixel = pixels.get_pixel_checked(x * width / SAMPLES, y * height / SAMPLES);
            pixel.copied().unwrap_or(Rgba([0; 4]))
        });
        image::imageops::thumbnail(&grid, 1, 1)[(0, 0)].0
    };
    Color::rgba(image.pixels().map_or([0; 4], sample))
}
