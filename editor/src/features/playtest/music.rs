//! Which music the game would be playing.

use std::path::PathBuf;

use jumpline_game::player::level_music;

use super::playthrough::Playthrough;

/// That of the last room to have had its own, or of the level, or else of the game.
pub(super) fn at_playhead(playthrough: &Playthrough) -> Option<PathBuf> {
    let stage = playthrough.stage();
    let entered = playthrough.entries().map(|entry| entry.event.room);
    let mut rooms = entered.chain([stage.room_id()]);
    let own = rooms.find_map(|room| level_music(stage.room(room).level()));
    own.or_else(|| {
        let game = stage.level().game()?;
        let reference = game.music().filter(|it| !it.is_empty())?;
        Some(game.resolve(&**stage.level().files(), reference))
    })
}
