//! The arrow over a thing that a press of up would fire.

use jumpline_level::game_file::keys;
use jumpline_level::level::Bounds;
use jumpline_level::vocabulary::NEEDS;
use jumpline_physics::{Length, Rect};

use super::{Depth, DrawList, Play, area, moved, palette};
use crate::look::is_used;

pub(super) fn draw(list: &mut DrawList, play: &Play, player: Rect) {
    let level = play.stage.level();
    let Some(view) = (play.current.view(&play.stage)).filter(|_| level.kinds().has_mechanics())
    else {
        return;
    };
    let mut usable = None::<Rect>;
    view.things_in(player.expanded(Length::PIXEL), |thing| {
        let parts = &thing.entity.parts.properties;
        let reach = thing.entity.body.map_or(Length::ZERO, |_| Length::PIXEL);
        if is_used(parts)
            && thing.overlaps(player.expanded(reach))
            && view.is_there(&thing)
            && NEEDS
                .condition(parts)
                .is_none_or(|needs| view.holds(&needs))
        {
            usable = Some(usable.map_or(thing.bounds(), |it| it.union(thing.bounds())));
        }
    });
    let Some(usable) = usable.map(area) else {
        return;
    };
    // Over a large thing it stays near the player, and so in sight.
    let (player, unit) = (area(player), level.tile_size()[1] / 32.0);
    let near = player.expanded(40.0 * unit);
    let top = usable.min[1].clamp(near.min[1], player.min[1]);
    let x = usable.center()[0].clamp(near.min[0], near.max[0]);
    let y = top - (15.0 + 2.0 * (play.tick() / 9.0).sin()) * unit;
    let dark = palette::own_color(level.face(), &keys::DARK, palette::BACKGROUND);
    list.set_depth(Depth::Effects);
    list.disc([x, y], 10.0 * unit, dark);
    list.disc(
        [x, y],
        8.5 * unit,
        palette::own_color(level.face(), &keys::TEXT, palette::GOAL),
    );
    let head = [[-5.5, 0.0], [0.0, -6.0], [5.5, 0.0]];
    list.polygon(&head.map(|it| moved([x, y], it.map(|it| it * unit))), dark);
    list.rect(
        Bounds::new(x - 2.0 * unit, y - unit, 4.0 * unit, 6.0 * unit),
        dark,
    );
}
