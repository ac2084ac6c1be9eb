//! A game as a macOS `.app`. The runtime in it is unchanged, so the whole can be signed.

use std::io;

use jumpline_game::pack::{APP_PACK, APP_PROGRAM, Pack, SIGNATURE, disguised};
use jumpline_game::player::save_id;
use jumpline_level::game_file::GameFile;

use super::super::bundle::file_name;
use super::super::output::Output;
use super::icon::Icon;

pub(super) const ADVICE: &str =
    "macOS opens a downloaded app only once it is signed. The manual's page on shipping says how.";

pub(super) fn app(
    runtime: Vec<u8>,
    pack: &Pack,
    game: &GameFile,
    title: &str,
    icon: &Icon,
) -> io::Result<Vec<Output>> {
    let inside = |path: &str| format!("{}.app/{path}", file_name(title));
    let info = format!(
        include_str!("Info.plist"),
        signature = SIGNATURE,
        // An id may hold any character, and an identifier only a few.
        id = disguised(save_id(game)),
        title = html_escape::encode_text(title),
    );
    Ok(vec![
        Output::program(inside(APP_PROGRAM), runtime),
        Output::data(inside(APP_PACK), pack.to_bytes()?),
        Output::data(inside("Contents/Resources/game.icns"), icon.to_icns()?),
        Output::data(inside("Contents/Info.plist"), info),
    ])
}
