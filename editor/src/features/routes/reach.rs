//! The floors that can be reached, shaded by what the player must have first, and their legend.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Shape, Stroke, vec2};
use jumpline_game::InRoom;
use jumpline_game::search::{Reach, Surface, Tier};
use jumpline_level::world::RoomId;

use super::overlay::{HALO, MOST_MARKS, Overlay};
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

/// The floors of each room that has any, with the place of each one's tier, which only rises.
pub(super) struct Floors(BTreeMap<RoomId, Vec<(usize, Surface)>>);

impl Floors {
    pub(super) fn of(reach: &Reach) -> Self {
        let tiers = reach.tiers.iter().map(|tier| &tier.surfaces);
        let tiers = tiers.chain(reach.tiers.is_empty().then_some(&reach.surfaces));
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        for (tier, surfaces) in tiers.enumerate() {
            for &surface in surfaces {
                rooms.entry(surface.room).or_default().push((tier, surface));
            }
        }
        Self(rooms)
    }

    pub(super) fn has_any_in(&self, room: RoomId) -> bool {
        self.0.contains_key(&room)
    }
}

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

/// From afar, a room takes the colour of what it needs to be entered, and its floors are thin lines.
pub(super) fn shade(overlay: &Overlay<'_>) {
    let Overlay { canvas, answer, .. } = overlay;
    let colors = colors(&answer.report.reach.tiers);
    let color_of = |tier: usize| overlay.tint(colors.get(tier).copied().unwrap_or(theme::GOOD));
    let (near, is_world) = (canvas.rect.expand(BAND), answer.stage.rooms().is_some());
    let (mut tints, mut shapes, mut count) = (Mesh::default(), Vec::new(), 0);
    for (&room, floors) in &answer.floors.0 {
        let stage = answer.stage.room(room);
        let area = overlay.area(InRoom {
            room,
            at: stage.bounds(),
        });
        // A plain level's floors may lie outside its map.
        let Some(area) = area.filter(|area| !is_world || near.intersects(*area)) else {
            continue;
        };
        let tile = stage.level().tile_size()[1] * canvas.camera.zoom;
        let is_far = is_world && canvas.shows_specks(stage.level());
        if let Some(&(first, _)) = floors.first().filter(|_| is_far) {
            let is_tiny = area.size().max_elem() < ROOM_FOR_FLOORS;
            let strength = if is_tiny { 0.45 } else { 0.2 };
            tints.add_colored_rect(area, color_of(first).gamma_multiply(strength));
            if is_tiny {
                continue;
            }
        }
        for &(tier, Surface { left, right, .. }) in floors {
            let ends = overlay.place(room, left).zip(overlay.place(room, right));
            let is_seen =
                |&(left, right): &(Pos2, Pos2)| near.intersects(Rect::from_two_pos(left, right));
            match ends.filter(is_seen).filter(|_| count < MOST_MARKS) {
                Some((left, right)) if is_world && tile < ROOM_FOR_A_BAND => {
                    let line = [left, right].map(|end| end + vec2(0.0, 2.5));
                    shapes.push(Shape::line_segment(line, (3.0, color_of(tier))));
                }
                Some((left, right)) => shapes.extend(band(left, right, color_of(tier))),
                None => continue,
            }
            count += 1;
        }
    }
    canvas.painter.add(tints);
    canvas.painter.extend(shapes);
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
