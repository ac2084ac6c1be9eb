//! What the canvas leaves out of a playtest in a world, since it plays only the current room.

use jumpline_game::view::Shown;

use super::playthrough::Playthrough;
use super::transport::player_room;
use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::workspace::Tab;

/// The camera's slide over an edge, and the fade of a door, are over within this many ticks.
const PASSAGE_TICKS: u32 = 40;

/// In play, the way from one room into the next. While paused, a player who is in another room.
pub(super) fn draw(canvas: &mut Canvas<'_>, tab: &Tab, playthrough: &Playthrough, alpha: f32) {
    let Some(room) = player_room(playthrough, tab).filter(|_| tab.world().is_some()) else {
        return;
    };
    let canvas = canvas.shifted(tab.offset_of(room));
    let (Camera { center, zoom }, is_elsewhere) = (canvas.camera, room != tab.room_id());
    let is_passing = (playthrough.entries().next())
        .is_some_and(|entry| playthrough.playhead() - entry.tick <= PASSAGE_TICKS);
    if canvas.playing && (is_passing || is_elsewhere) {
        let (stage, director) = (playthrough.stage(), playthrough.director());
        let shown = Shown::new(canvas.rect, center, zoom);
        (canvas.view).paint_play(canvas.painter, shown, stage, director, alpha);
    } else if is_elsewhere {
        let moment = playthrough.moment(1.0).for_editing();
        (canvas.view).paint_player(canvas.painter, canvas.rect, center, zoom, &moment);
    }
}
