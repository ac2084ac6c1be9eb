//! The logo and the HUD's icons.

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Rect, TextureFilter, TextureHandle, TextureOptions,
    pos2,
};
use jumpline_level::game_file::Key;
use jumpline_level::level::Image;

use super::Canvas;
use crate::face::check_picture;

const FILTER: TextureOptions = TextureOptions {
    minification: TextureFilter::Linear,
    ..TextureOptions::NEAREST
};

impl Canvas {
    /// The image that the game gives for `key`, if it can be drawn.
    pub(crate) fn picture(&self, key: &Key) -> Option<TextureHandle> {
        let image = self.face.image(key)?;
        let [width, height] = image.size();
        self.cut_out(key, image, [0, 0, width, height])
    }

    /// The `part` of an image, kept on the graphics card for as long as it stands for `key`.
    pub(crate) fn cut_out(
        &self,
        key: &Key,
        image: &Image,
        part: [u32; 4],
    ) -> Option<TextureHandle> {
        type Kept = ((u64, [u32; 4]), Option<TextureHandle>);
        let (ctx, slot, wanted) = (
            self.painter.ctx(),
            Id::unique(("face", &key.path)),
            (image.id(), part),
        );
        let kept = ctx.data(|data| data.get_temp::<Kept>(slot));
        if let Some((_, texture)) = kept.filter(|(known, _)| *known == wanted) {
            return texture;
        }
        let texture = upload(ctx, image, part);
        ctx.data_mut(|data| data.insert_temp::<Kept>(slot, (wanted, texture.clone())));
        texture
    }

    /// Draws a picture in the middle of `room`, as large as fits. It is enlarged only by a whole
    /// number, so that its pixels stay even.
    pub(crate) fn draw_picture(&self, picture: &TextureHandle, room: Rect, tint: Color32) {
        let density = self.painter.pixels_per_point();
        let fit = (room.size() * self.scale * density / picture.resolution_vec2()).min_elem();
        let pixels = picture.resolution_vec2() * if fit >= 1.0 { fit.floor() } else { fit };
        let size = pixels / density;
        let corner = self.point(room.center() - size / self.scale / 2.0);
        let mut mesh = Mesh::with_texture(picture.id());
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        mesh.add_rect_with_uv(Rect::from_min_size(corner, size), whole, tint);
        self.painter.add(mesh);
    }
}

/// A clear margin is left off, so that a frame of a sprite fills an icon's room.
fn upload(
    ctx: &Context,
    image: &Image,
    [left, top, width, height]: [u32; 4],
) -> Option<TextureHandle> {
    check_picture(image).ok()?;
    let pixels = image.pixels()?;
    let columns = left..left.saturating_add(width).min(pixels.width());
    let rows = top..top.saturating_add(height).min(pixels.height());
    let is_seen = |x, y| pixels[(x, y)][3] > 0;
    let mut used_columns = columns
        .clone()
        .filter(|&x| rows.clone().any(|y| is_seen(x, y)));
    let mut used_rows = rows
        .clone()
        .filter(|&y| columns.clone().any(|x| is_seen(x, y)));
    let (left, top) = (used_columns.next()?, used_rows.next()?);
    let (right, bottom) = (
        used_columns.next_back().unwrap_or(left),
        used_rows.next_back().unwrap_or(top),
    );
    let used = (top..=bottom).flat_map(|y| (left..=right).flat_map(move |x| pixels[(x, y)].0));
    let size = [right - left + 1, bottom - top + 1].map(|side| side as usize);
    let texels = ColorImage::from_rgba_unmultiplied(size, &Vec::from_iter(used));
    Some(ctx.load_texture("face", texels, FILTER))
}
