//! Mechanics in the window: the mark, the cards of kinds, parts, and the game's own kinds.

mod mark;

use jumpline_level::level::ResolvedObject;

use crate::support::{Session, map_with};

/// Solid 1, around [`ON_BLOCK`].
const BLOCK: &str = r#"<object id="1" type="solid" x="64" y="64" width="128" height="64"/>"#;
const ON_BLOCK: [f64; 2] = [128.0, 96.0];

/// A game that begins with `head`, open at the first of its two levels.
fn game(head: &str, objects: [&str; 2]) -> Session {
    let toml = format!("levels = [\"a.tmx\", \"b.tmx\"]\n{head}");
    let [a, b] = objects.map(map_with);
    let files = [("game.toml", &toml), ("a.tmx", &a), ("b.tmx", &b)];
    Session::with_files(&files.map(|(name, text)| (name, text.as_bytes())), "a.tmx")
}

fn game_text(session: &Session) -> String {
    String::from_utf8(session.level().game().unwrap().to_bytes()).unwrap()
}

fn object(session: &Session, id: u32) -> &ResolvedObject {
    session.level().object_by_id(id).expect("the object exists")
}
