//! The floors that can be reached, shaded by what the player must have first, and their legend.

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Shape, Stroke, vec2};
use jumpline_game::search::{Surface, Tier};
use jumpline_game::{InRoom, Stage};
use jumpline_level::level::Level;

use super::overlay::{MOST_MARKS, Overlay};
use super::way::HALO;
use crate::theme;

/// A room narrower and lower than this, in points, is only tinted.
const ROOM_FOR_FLOORS: f32 = 48.0;
/// Over tiles of fewer points than this, a band would hide all that stands on the floor.
const ROOM_FOR_A_BAND: f64 = 12.0;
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

/// The colour of each tier.
fn palette(overlay: &Overlay<'_>) -> impl Fn(usize) -> Color32 {
    let colors = colors(&overlay.answer.report.reach.tiers);
    move |tier| overlay.tint(colors.get(tier).copied().unwrap_or(theme::GOOD))
}

/// The rooms in view that have floors, each with its area on the screen.
fn rooms_in_view<'a>(
    overlay: &Overlay<'a>,
) -> impl Iterator<Item = (&'a Stage, Rect, &'a [(usize, Surface)])> {
    let (answer, near) = (overlay.answer, overlay.canvas.rect.expand(BAND));
    (answer.floors.0.iter()).filter_map(move |(&room, floors)| {
        let stage = answer.stage.room(room);
        let area = overlay.area(InRoom {
            room,
            at: stage.bounds(),
        })?;
        // A plain level's floors may lie outside its map.
        (answer.stage.rooms().is_none() || near.intersects(area)).then_some((
            stage,
            area,
            &floors[..],
        ))
    })
}

/// From afar, gives each of these rooms the colour of what it needs to be entered.
pub(super) fn tint_rooms(overlay: &Overlay<'_>, is_wanted: impl Fn(&Level) -> bool) {
    let (canvas, color_of, mut tints) = (overlay.canvas, palette(overlay), Mesh::default());
    for (stage, area, floors) in rooms_in_view(overlay) {
        let level = stage.level();
        if let Some(&(first, _)) = floors.first()
            && level.is_room()
            && canvas.shows_specks(level)
            && is_wanted(level)
        {
            let strength = if area.size().max_elem() < ROOM_FOR_FLOORS {
                0.35
            } else {
                0.2
            };
            tints.add_colored_rect(area, color_of(first).gamma_multiply(strength));
        }
    }
    canvas.painter.add(tints);
}

/// Draws a band over each floor, or from afar a thin line.
pub(super) fn shade(overlay: &Overlay<'_>) {
    let (canvas, color_of, mut count) = (overlay.canvas, palette(overlay), 0);
    let near = canvas.rect.expand(BAND);
    for (stage, area, floors) in rooms_in_view(overlay) {
        let level = stage.level();
        if level.is_room() && canvas.shows_specks(level) && area.size().max_elem() < ROOM_FOR_FLOORS
        {
            continue;
        }
        let is_far = level.is_room() && level.tile_size()[1] * canvas.camera.zoom < ROOM_FOR_A_BAND;
        let in_view = floors
            .iter()
            .filter_map(|&(tier, Surface { room, left, right })| {
                let [left, right] = [overlay.place(room, left)?, overlay.place(room, right)?];
                near.intersects(Rect::from_two_pos(left, right))
                    .then_some((tier, left, right))
            });
        for (tier, left, right) in in_view.take(MOST_MARKS - count) {
            count += 1;
            if is_far {
                let line = [left, right].map(|end| end + vec2(0.0, 2.5));
                canvas.painter.line_segment(line, (3.0, color_of(tier)));
            } else {
                canvas.painter.extend(band(left, right, color_of(tier)));
            }
        }
    }
}

fn band(left: Pos2, right: Pos2, color: Color32) -> [Shape; 3] {
    let up = vec2(0.0, -BAND);
    let band = vec![left + up, right + up, right, left];
    // Below the floor's edge, where the route, which runs along that, leaves it in sight.
    let line = [left, right].map(|end| end + vec2(0.0, 3.0));
    [
        Shape::convex_polygon(band, color.gamma_multiply(0.35), Stroke::NONE),
        Shape::line_segment(line, (6.0, HALO)),
        Shape::line_segment(line, (4.0, color)),
    ]
}

/// Says what each colour means, in the bottom right corner.
pub(super) fn legend(overlay: &Overlay<'_>) {
    let (canvas, tiers) = (overlay.canvas, &overlay.answer.report.reach.tiers);
    if tiers.is_empty() {
        return;
    }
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
        painter.rect_filled(patch, 2, overlay.tint(color));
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
