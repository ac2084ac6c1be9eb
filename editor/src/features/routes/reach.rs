//! The floors that can be reached, shaded by what the player must have first, and their legend.

use egui::{Align2, Color32, FontId, Rect, Shape, Stroke, vec2};
use jumpline_game::search::{Surface, Tier};

use super::live_search::LiveSearch;
use super::overlay::{HALO, MOST_MARKS, tint};
use crate::canvas::Canvas;
use crate::theme;

/// The height of the band over a floor, and of a line of the legend, in points.
const BAND: f32 = 7.0;
const LINE: f32 = 19.0;
/// The legend takes at most this share of the canvas's height.
const LEGEND_SHARE: f32 = 0.45;
/// For the tiers that have no flag, best first.
const SPARE_COLORS: [Color32; 8] = [
    theme::GOOD,
    theme::CYAN,
    Color32::from_rgb(0xff, 0x94, 0xbd),
    Color32::from_rgb(0xff, 0x9a, 0x3d),
    theme::TEXT,
    Color32::from_rgb(0x52, 0x8f, 0xf7),
    Color32::from_rgb(0xb8, 0xe0, 0x4a),
    theme::VIOLET,
];

/// Each tier has its flag's colour, unless an earlier one has. The rest get colours unlike those.
pub(super) fn colors(tiers: &[Tier]) -> Vec<Color32> {
    tell_apart(
        tiers
            .iter()
            .map(|it| it.flag.as_ref().map(theme::flag_color)),
    )
}

fn tell_apart(wishes: impl IntoIterator<Item = Option<Color32>>) -> Vec<Color32> {
    let mut colors = Vec::new();
    for wish in wishes {
        colors.push(wish.filter(|_| !colors.contains(&wish)));
    }
    let is_like =
        |a: Color32, b: Color32| (0..3).all(|channel| a[channel].abs_diff(b[channel]) < 64);
    let mut spare = Vec::from(SPARE_COLORS);
    spare.sort_by_key(|&spare| colors.iter().flatten().any(|&it| is_like(it, spare)));
    let mut spare = spare.into_iter().cycle();
    let colors = colors.into_iter();
    colors
        .filter_map(|it| it.or_else(|| spare.next()))
        .collect()
}

pub(super) fn shade(canvas: &Canvas<'_>, check: &LiveSearch) {
    let Some(answer) = &check.answer else { return };
    let reach = &answer.report.reach;
    if reach.tiers.is_empty() {
        return bands(canvas, &reach.surfaces, tint(check, theme::GOOD));
    }
    for (tier, color) in reach.tiers.iter().zip(colors(&reach.tiers)) {
        bands(canvas, &tier.surfaces, tint(check, color));
    }
}

fn bands(canvas: &Canvas<'_>, surfaces: &[Surface], color: Color32) {
    let near = canvas.rect.expand(BAND);
    let surfaces = (surfaces.iter())
        .map(|surface| [surface.left, surface.right].map(|end| canvas.to_screen(end.px())))
        .filter(|&[left, right]| near.intersects(Rect::from_two_pos(left, right)));
    for [left, right] in surfaces.take(MOST_MARKS) {
        let up = vec2(0.0, -BAND);
        let band = vec![left + up, right + up, right, left];
        let fill = color.gamma_multiply(0.35);
        (canvas.painter).add(Shape::convex_polygon(band, fill, Stroke::NONE));
        // Below the floor's edge, where the route, which runs along that, leaves it in sight.
        let line = [left, right].map(|end| end + vec2(0.0, 3.0));
        canvas.painter.line_segment(line, (6.0, HALO));
        canvas.painter.line_segment(line, (4.0, color));
    }
}

/// Says what each colour means, in the bottom right corner.
pub(super) fn legend(canvas: &Canvas<'_>, check: &LiveSearch) {
    let tiers = check.answer.as_ref().map(|it| &it.report.reach.tiers);
    let Some(tiers) = tiers.filter(|tiers| !tiers.is_empty()) else {
        return;
    };
    let labels = tiers.iter().map(|tier| tier.label.clone());
    let mut rows = Vec::from_iter(labels.zip(colors(tiers)));
    let most = ((canvas.rect.height() * LEGEND_SHARE / LINE) as usize).max(2);
    if rows.len() > most {
        let more = format!("And {} more, in the Routes panel", rows.len() + 1 - most);
        rows.splice(most - 1.., [(more, Color32::TRANSPARENT)]);
    }
    let (painter, padding, swatch) = (canvas.painter, vec2(9.0, 5.0), vec2(16.0, 5.0));
    let lay_out = |(label, color)| {
        let font = FontId::proportional(12.0);
        (painter.layout_no_wrap(label, font, theme::TEXT), color)
    };
    let rows = Vec::from_iter(rows.into_iter().map(lay_out));
    let indent = swatch.x + 8.0;
    let widths = rows.iter().map(|(text, _)| indent + text.size().x);
    let size = vec2(widths.fold(0.0, f32::max), LINE * rows.len() as f32) + 2.0 * padding;
    let frame = Align2::RIGHT_BOTTOM.align_size_within_rect(size, canvas.rect.shrink(10.0));
    painter.rect_filled(frame, theme::RADIUS, Color32::from_black_alpha(205));
    let mut at = frame.min + padding + vec2(0.0, LINE / 2.0);
    for (text, color) in rows {
        let patch = Align2::LEFT_CENTER.anchor_size(at, swatch);
        painter.rect_filled(patch, 2, tint(check, color));
        painter.galley(at + vec2(indent, -text.size().y / 2.0), text, theme::TEXT);
        at.y += LINE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_keeps_its_colour_and_no_two_tiers_share_one() {
        let green = Color32::from_rgb(0x4c, 0xc9, 0x6b);
        let colors = tell_apart([None, Some(green), Some(green), None]);
        assert_eq!(colors[1], green);
        assert!(
            !colors.contains(&theme::GOOD),
            "it looks like the green key"
        );
        assert!((1..4).all(|index| !colors[..index].contains(&colors[index])));
        assert_eq!(tell_apart([None; 20])[0], theme::GOOD);
    }
}
