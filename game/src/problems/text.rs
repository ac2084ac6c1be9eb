//! Text that the game's font cannot show, wherever a player would meet it.

use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::files::Files;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::{Face, Level};
use jumpline_level::world::World;

use crate::face::coverage::Coverage;
use crate::wording::{self, Text};

fn unshown(face: &Face, texts: Vec<Text<'_>>) -> Vec<Problem> {
    let Some(font) = Coverage::of(face) else {
        return Vec::new();
    };
    let problems = texts.into_iter().filter_map(|text| {
        let lacking = match text.is_sign {
            true => font.lacks(&text.words),
            false => font.lacks_in_menus(&text.words),
        };
        let problem = font.problem(&lacking, &text.owner)?;
        Some(match text.object {
            Some(object) => problem.on(object.key).at(object.bounds.center()),
            None => problem,
        })
    });
    problems.collect()
}

/// The text of `game.toml` that cannot be shown.
pub(super) fn of_game(files: &Arc<dyn Files>, game: &GameFile, face: &Face) -> Vec<Problem> {
    unshown(face, wording::of_game(&**files, game, face))
}

/// The signs, the speech and the name of a level or a room that the game's font cannot show.
pub fn of_text(level: &Level) -> Vec<Problem> {
    let mut problems = unshown(level.face(), wording::of_level(level));
    // A map that is in no game has nowhere to name a font, and may be another engine's.
    if level.game().is_none() {
        problems
            .iter_mut()
            .for_each(|it| it.severity = jumpline_level::Severity::Warning);
    }
    problems
}

/// As [`of_text`], for each room of a world, under the room's name.
pub fn of_world_text(world: &World) -> Vec<Problem> {
    let problems = world.rooms().iter().flat_map(|room| {
        (room.level.iter().flat_map(of_text)).map(move |problem| problem.in_room(room))
    });
    problems.collect()
}
