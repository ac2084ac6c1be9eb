//! The id for a game that has shipped without one.

use std::fs;

use jumpline_game::player::save_id;
use jumpline_level::files::{Disk, Files};
use jumpline_level::game_file::GameFile;
use jumpline_level::{Digest, Error};

use super::issue::{Issue, Remedy};

/// No release counts these in the name of a save's folder, but the save knows its game by them.
const MARKS: [char; 8] = ['+', '-', '.', '~', ':', '=', '_', '^'];
const MARK_COUNT: usize = 12;

pub(super) fn missing(game: &GameFile) -> Option<Issue> {
    if game.id().is_some_and(|id| !id.trim().is_empty()) {
        return None;
    }
    let id = suggested(game);
    let cause = format!(
        "the game has no `id`, so another game, or a new title, could take its players' saves. \
         Put this line at the top of the file. It keeps the saves that they have, and its marks \
         set this game apart from others of the same name:\nid = {}",
        toml_edit::Value::from(&id)
    );
    Some(Issue::from(Error::new(game.path(), cause)).with([Remedy::AddId(id)]))
}

/// The same for as long as the file is, and like no other game's.
fn suggested(game: &GameFile) -> String {
    let written = fs::metadata(game.path()).and_then(|file| file.modified());
    let digest = Digest::of(format!("{:?}", (Disk.identity(game.path()), written.ok())));
    let digits = digest.to_string();
    let digits = digits.chars().filter_map(|digit| digit.to_digit(16));
    let marks = digits.map(|digit| MARKS[digit as usize % MARKS.len()]);
    let marks = String::from_iter(marks.take(MARK_COUNT));
    format!("{} {marks}", save_id(game))
}

/// Whether `game` is the one that was exported as `earlier`, which may have had no id yet.
pub(super) fn is_same_game(earlier: &GameFile, game: &GameFile) -> bool {
    let (old, new) = (save_id(earlier), save_id(game));
    let has_title = game.title().is_some() && earlier.title() == game.title();
    let was_suggested = new.trim_end_matches(MARKS).strip_suffix(' ') == Some(old);
    old == new
        || (earlier.id().is_none_or(|id| id.trim().is_empty()) && (has_title || was_suggested))
}
