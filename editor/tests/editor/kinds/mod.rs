//! Mechanics in the window: the mark, the cards of kinds, parts, and the game's own kinds.

mod cards;
mod mark;
mod own;
mod parts;

use egui::Key;
use egui_kittest::kittest::Queryable;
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

/// A marked game with these objects, of which the one at [`ON_BLOCK`] is selected.
fn inspecting(objects: &str) -> Session {
    let mut session = game("jumpline = 2\n", [objects, ""]);
    session.click(ON_BLOCK);
    session
}

/// The value of a part that is in force.
fn text_of(object: &ResolvedObject, name: &str) -> String {
    object.parts.get(name).expect("it has the part").to_string()
}

fn errors(session: &Session) -> Vec<&str> {
    let problems = session.workspace().stage().unwrap().all_problems();
    let errors = problems.filter(|it| it.is_error() && !it.message.contains("goal"));
    errors.map(|it| &*it.message).collect()
}

fn has_text(session: &Session, text: &str) -> bool {
    (session.harness.query_all_by_label_contains(text).next()).is_some()
}

/// Finds a kind's card by its name, and clicks it.
fn choose(session: &mut Session, kind: &str) {
    session.fill("Search objects", kind);
    let label = match kind {
        "npc" => kind.to_uppercase(),
        _ => kind[..1].to_uppercase() + &kind[1..],
    };
    reach(session, &format!("Place {label}"));
}

/// Scrolls a control into view, and clicks it.
#[track_caller]
fn reach(session: &mut Session, label: &str) {
    session.scroll_to(label);
    session.click_label(label);
}

fn add_part(session: &mut Session, search: &str) {
    reach(session, "Add a part");
    session.type_text(search);
    session.key(Key::Enter);
    session.frames(2);
}
